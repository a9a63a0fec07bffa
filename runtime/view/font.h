/* DejaVu Sans, as a TrueType file. */
#pragma once

#ifdef __cplusplus
extern "C" {
#endif

extern const unsigned char font_start[], font_end[];

#ifdef __cplusplus
}
#endif
