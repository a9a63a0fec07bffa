/* DejaVu Sans, as a TrueType file, which the Makefile turns into C. C++ does not mangle these
 * names, since they are variables. */
#pragma once

extern const unsigned char font_bytes[];
extern const int font_size;
