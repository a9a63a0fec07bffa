// One level of a reduction. Each thread combines one column of a run of rows.
#include "numerics/dispatch.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict readonly buffer reduced_words {
    uint words[];
};
layout(std430) restrict writeonly buffer run_results {
    double results[];
};

const uint RUN = 64u;
const int FLOAT = 0, DOUBLE = 1, INT = 2; // as in mpmrt.h
const int SUM = 0, MIN = 1;               // as in numerics/reduce.h

uniform int scalar, reduction;
uniform uint count, width;

double value_at(uint i) {
    if (scalar == DOUBLE) {
        return packDouble2x32(uvec2(words[2u * i], words[2u * i + 1u]));
    }
    uint word = words[i];
    return scalar == FLOAT ? double(uintBitsToFloat(word))
                           : (scalar == INT ? double(int(word)) : double(word));
}

// NaN wins.
double combine(double a, double b) {
    if (reduction == SUM || isnan(a) || isnan(b)) {
        return a + b;
    }
    return reduction == MIN ? min(a, b) : max(a, b);
}

void main() {
    uint first = thread_index() / width * RUN, column = thread_index() % width;
    if (first >= count) {
        return;
    }
    double result = value_at(first * width + column);
    for (uint row = first + 1u; row < min(first + RUN, count); row++) {
        result = combine(result, value_at(row * width + column));
    }
    results[thread_index()] = result;
}
