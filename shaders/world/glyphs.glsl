// The glyphs of a system's overlay.
#include "world/glyph_shared.h"

layout(std430) restrict buffer glyph_list {
    Glyph glyphs[];
};
