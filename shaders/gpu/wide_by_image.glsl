// Reaches a wide buffer of uvec4s (runtime/gpu/wide.h) through an image of it.
#define WIDE_BLOCK(block) layout(rgba32ui) restrict uniform uimageBuffer block##_wideblock;
#define WIDE_LOAD(block, i) imageLoad(block##_wideblock, int(i))
#define WIDE_STORE(block, i, value) imageStore(block##_wideblock, int(i), value)
