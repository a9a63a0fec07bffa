// Tests of the values that a script's kernel gives. They compare bits, so that the compiler drops
// the tests of a member that the kernel leaves alone, and with them the work of finding it.
#include "lib/dimension.glsl"
#include "lib/math.glsl"
#include "scene/update_shared.h"

// Defines CHANNEL_COUNT, and EACH_CHANNEL(X) over each channel's type, name and number.
#include "generated/channels.glsl"

bool is_changed(uint a, uint b) {
    return a != b;
}

bool is_finite(uint x) {
    return true;
}

bool is_changed(float a, float b) {
    return floatBitsToUint(a) != floatBitsToUint(b);
}

bool is_changed(vec2 a, vec2 b) {
    return floatBitsToUint(a) != floatBitsToUint(b);
}

bool is_changed(vec3 a, vec3 b) {
    return floatBitsToUint(a) != floatBitsToUint(b);
}

bool is_changed(mat2 a, mat2 b) {
    return is_changed(a[0], b[0]) || is_changed(a[1], b[1]);
}

bool is_changed(mat3 a, mat3 b) {
    return is_changed(a[0], b[0]) || is_changed(a[1], b[1]) || is_changed(a[2], b[2]);
}

bool is_finite(vecd x) {
    return is_finite(dot(abs(x), vecd(1.0)));
}

bool is_finite(matd x) {
    return is_finite(row_sums(x));
}

// These test a member of two structs that are named `before` and `after`.
#define CHANGES(member) is_changed(before.member, after.member)
#define SPOILS(member) (CHANGES(member) && !is_finite(after.member))
#define DECLARE_CHANNEL(type, name, number) type name;
