// One digit of a radix sort. Each thread owns a run of keys: it first counts their digits and, once
// the counts have been scanned into places, moves them there in order.
#include "numerics/dispatch.glsl"
#include "numerics/shared.h"

layout(local_size_x = 64) in;

layout(std430) readonly buffer keys_from {
    uint old_keys[];
};
layout(std430) writeonly buffer keys_to {
    uint new_keys[];
};
layout(std430) readonly buffer values_from {
    uint old_values[];
};
layout(std430) writeonly buffer values_to {
    uint new_values[];
};
layout(std430) restrict buffer digit_places {
    uint places[]; // by digit, then by run
};

const uint DIGITS = 1u << SORT_DIGIT_BITS, SIGN = 0x80000000u;

uniform uint count, value_words, shift;
uniform bool is_float, is_signed, moving;

// Bits that order as the key does.
uint ordered(uint key) {
    return is_float && key >= SIGN ? ~key : is_signed ? key ^ SIGN : key;
}

void main() {
    uint runs = (count + SORT_RUN - 1u) / SORT_RUN;
    OWN_ITEM(run, runs)
    for (uint digit = 0u; !moving && digit < DIGITS; digit++) {
        places[digit * runs + run] = 0u;
    }
    for (uint i = run * SORT_RUN; i < min((run + 1u) * SORT_RUN, count); i++) {
        uint key = old_keys[i];
        uint place = places[(ordered(key) >> shift) % DIGITS * runs + run]++;
        if (moving) {
            new_keys[place] = key;
            for (uint k = 0u; k < value_words; k++) {
                new_values[place * value_words + k] = old_values[i * value_words + k];
            }
        }
    }
}
