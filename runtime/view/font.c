#include "view/font.h"

__asm__(".pushsection .rodata\n"
        ".globl font_start, font_end\n"
        ".hidden font_start, font_end\n"
        "font_start: .incbin \"" FONT_FILE "\"\n"
        "font_end:\n"
        ".popsection");
