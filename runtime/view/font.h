/* DejaVu Sans, as a TrueType file. C++ does not mangle these names, since they are variables. */
#pragma once

extern const unsigned char font_start[], font_end[];
