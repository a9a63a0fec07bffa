// One level of a reduction. Each thread combines one column of a run of rows.
#include "numerics/dispatch.glsl"
#include "numerics/shared.h"

layout(local_size_x = 64) in;

layout(std430) restrict readonly buffer reduced_words {
    uint words[];
};
layout(std430) restrict writeonly buffer run_results {
    double results[];
};

uniform bool is_double, is_float, is_signed, is_sum, is_min;
uniform uint count, width;

double value_at(uint i) {
    if (is_double) {
        return packDouble2x32(uvec2(words[2u * i], words[2u * i + 1u]));
    }
    uint word = words[i];
    return is_float ? double(uintBitsToFloat(word)) : is_signed ? double(int(word)) : double(word);
}

// A NaN propagates.
double combine(double a, double b) {
    if (is_sum || isnan(a) || isnan(b)) {
        return a + b;
    }
    return is_min ? min(a, b) : max(a, b);
}

void main() {
    OWN_INDEX(first, thread_index() / width * REDUCE_RUN, count)
    uint column = thread_index() % width;
    double result = value_at(first * width + column);
    for (uint row = first + 1u; row < min(first + REDUCE_RUN, count); row++) {
        result = combine(result, value_at(row * width + column));
    }
    results[thread_index()] = result;
}
