// The numbers of all of a world's shapes.

layout(std430) restrict readonly buffer region_numbers {
    uvec4 region_quads[];
};

vec4 region_quad(uint at) {
    return uintBitsToFloat(region_quads[at]);
}
