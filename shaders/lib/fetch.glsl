// Reads of a storage block as it was before the dispatch. llvmpipe loads from a block one word
// of one thread at a time, and from a texture several times as fast, so there FETCH reads a texture
// VIEW of the block.
#if SOFTWARE
#define VIEW(sampler, block, type) uniform sampler block##_##type;
#define FETCH(block, type, array, i) type(texelFetch(block##_##type, int(i)))
#else
#define VIEW(sampler, block, type)
#define FETCH(block, type, array, i) array[i]
#endif
