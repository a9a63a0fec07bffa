/* Base64, as glTF and VTU files embed it. */
#pragma once

#include <stddef.h>

#define BASE64_DIGITS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"

/* Decodes in place, up to the first character that is neither base64 nor a blank, and returns the
 * number of bytes. The text may be several padded pieces in a row. */
size_t base64_decode(char *text);
