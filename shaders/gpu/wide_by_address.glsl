// Reaches a wide buffer of uvec4s (runtime/gpu/wide.h) through its address. No bounds are checked.
#extension GL_NV_shader_buffer_load : require
#extension GL_NV_gpu_shader5 : require

#define WIDE_BLOCK(block) uniform uvec2 block##_wideblock;
#define WIDE_LOAD(block, i) ((uvec4 *)packPtr(block##_wideblock))[i]
#define WIDE_STORE(block, i, value) ((uvec4 *)packPtr(block##_wideblock))[i] = value
