// One level of a reduction. Each thread combines one column of a run of rows.
#include "numerics/dispatch.glsl"
#include "numerics/folding.glsl"
#include "numerics/shared.h"

layout(local_size_x = 64) in;

layout(std430) restrict readonly buffer reduced_words {
    uint words[];
};
layout(std430) restrict writeonly buffer run_results {
    Binary64 results[];
};

uniform bool is_double, is_float, is_signed;
uniform int folding;
uniform uint count, width;

Binary64 value_at(uint i) {
    if (is_double) {
        return Binary64(words[2u * i], words[2u * i + 1u]);
    }
    uint word = words[i];
    return is_float    ? binary64_of(uintBitsToFloat(word))
           : is_signed ? binary64_of(int(word))
                       : binary64_of(word);
}

void main() {
    OWN_INDEX(first, thread_index() / width * REDUCE_RUN, count)
    uint column = thread_index() % width;
    Binary64 result = value_at(first * width + column);
    for (uint row = first + 1u; row < min(first + REDUCE_RUN, count); row++) {
        result = folded(folding, result, value_at(row * width + column));
    }
    results[thread_index()] = result;
}
