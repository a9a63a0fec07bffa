#include "io/base64.h"

#include <string.h>

size_t base64_decode(char *text) {
    static const char digits[] = BASE64_DIGITS;
    size_t size = 0;
    unsigned bits = 0;
    int bit_count = 0;
    for (const char *at = text; *at; at++) {
        const char *digit = strchr(digits, *at);
        if (!digit && !strchr("= \t\r\n", *at)) {
            break;
        }
        bits = digit ? (bits & 0xFF) << 6 | (unsigned)(digit - digits) : bits;
        bit_count = digit ? bit_count + 6 : *at == '=' ? 0 : bit_count;
        if (bit_count >= 8) {
            bit_count -= 8;
            text[size++] = (char)(bits >> bit_count);
        }
    }
    return size;
}
