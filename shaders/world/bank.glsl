// A bank holds a uvec4 for each particle in each of its lanes. It is a storage block, unless the
// particles are so many that they need wide buffers (runtime/gpu/wide.h).
#include "lib/fetch.glsl"

#ifdef WIDE_BLOCK
// A pass may fetch past the last particle, and ignore what it gets, but a pointer must not stray.
#define BANK(block, array) WIDE_BLOCK(block)
#define BANK_FETCH(block, array, lane, i)                                                          \
    WIDE_LOAD(block, lane *particle_capacity + min(i, particle_capacity - 1u))
#define BANK_STORE(block, array, lane, i, words)                                                   \
    WIDE_STORE(block, lane *particle_capacity + i, words)
#define BANK_STORE_WORD(block, array, lane, i, k, word)                                            \
    BANK_STORE(block, array, lane, i, with_word(BANK_FETCH(block, array, lane, i), k, word))

uvec4 with_word(uvec4 words, int k, uint word) {
    words[k] = word;
    return words;
}
#else
#define BANK(block, array)                                                                         \
    layout(std430) restrict buffer block {                                                         \
        uvec4 array[];                                                                             \
    };                                                                                             \
    VIEW(usamplerBuffer, block, uvec4)
#define BANK_FETCH(block, array, lane, i) FETCH(block, uvec4, array, lane *particle_capacity + i)
#define BANK_STORE(block, array, lane, i, words) array[lane * particle_capacity + i] = words
#define BANK_STORE_WORD(block, array, lane, i, k, word)                                            \
    array[lane * particle_capacity + i][k] = word
#endif
