/* Randomness as a pure function of a seed and a counter, so that order never matters. */
#pragma once

#include <stdint.h>

/* The finaliser of SplitMix64 (Steele, Lea and Flood 2014), over a seed and a value. */
static inline uint64_t random_mix(uint64_t seed, uint64_t value) {
    uint64_t z = seed + (value + 1) * 0x9e3779b97f4a7c15U;
    z = (z ^ (z >> 30)) * 0xbf58476d1ce4e5b9U;
    z = (z ^ (z >> 27)) * 0x94d049bb133111ebU;
    return z ^ (z >> 31);
}

/* Uniform in [0, 1). */
static inline double random_unit(uint64_t seed, uint64_t value) {
    return (double)(random_mix(seed, value) >> 11) * 0x1p-53;
}
