// Reaches a wide buffer of uvec4s (runtime/gpu/wide.h) through its address. No bounds are checked.
#extension GL_NV_shader_buffer_load : require
#extension GL_NV_gpu_shader5 : require

// The sum is spelled out, so that the offset in bytes is sure to have 64 bits.
uvec2 wide_address(uvec2 start, uint i) {
    uint low = start.x + (i << 4);
    return uvec2(low, start.y + (i >> 28) + uint(low < start.x));
}

#define WIDE_BLOCK(block) uniform uvec2 block##_wideblock;
#define WIDE_LOAD(block, i) ((uvec4 *)packPtr(wide_address(block##_wideblock, i)))[0]
#define WIDE_STORE(block, i, value) WIDE_LOAD(block, i) = value
