/* Four 32-bit words, which a shader reads as a vec4 or a uvec4. */
#pragma once

#include "base/vector.h"

typedef union quad {
    float numbers[4];
    uint32_t words[4];
} quad;

static inline quad quad_of(vector v, double w) {
    return (quad){{(float)v.at[0], (float)v.at[1], (float)v.at[2], (float)w}};
}

static inline quad quad_with_word(vector v, size_t word) {
    quad made = quad_of(v, 0);
    made.words[3] = (uint32_t)word;
    return made;
}
