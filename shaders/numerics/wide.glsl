// Signed integers of 64 bits, as the low and the high word, for sums that must not depend on order.

const int LOW_BITS = 23;

// Splits a number into multiples of 2^LOW_BITS and a signed rest. Many of either fit in an int.
ivec2 split_units(float units) {
    float high = roundEven(units / float(1 << LOW_BITS));
    return ivec2(high, roundEven(units - high * float(1 << LOW_BITS)));
}

uvec2 wide_of(ivec2 parts) {
    uint carry;
    uint low = uaddCarry(uint(parts.x) << LOW_BITS, uint(parts.y), carry);
    return uvec2(low, uint((parts.x >> (32 - LOW_BITS)) + (parts.y >> 31)) + carry);
}

uvec2 wide_of(float units) {
    return wide_of(split_units(units));
}

uvec2 wide_sum(uvec2 a, uvec2 b) {
    uint carry, low = uaddCarry(a.x, b.x, carry);
    return uvec2(low, a.y + b.y + carry);
}

uvec2 wide_negated(uvec2 wide) {
    return uvec2(-wide.x, ~wide.y + uint(wide.x == 0u));
}

uvec2 wide_magnitude(uvec2 wide) {
    return int(wide.y) < 0 ? wide_negated(wide) : wide;
}

// These shift by 0 to 63 bits, and bring zeros in.
uvec2 shifted_up(uvec2 wide, int count) {
    wide = count < 32 ? wide : uvec2(0u, wide.x);
    count &= 31;
    return uvec2(wide.x << count, wide.y << count | wide.x >> 1 >> 31 - count);
}

uvec2 shifted_down(uvec2 wide, int count) {
    wide = count < 32 ? wide : uvec2(wide.y, 0u);
    count &= 31;
    return uvec2(wide.x >> count | wide.y << 1 << 31 - count, wide.y >> count);
}

float float_of(uvec2 wide) {
    vec2 words = vec2(wide_magnitude(wide));
    return (int(wide.y) < 0 ? -1.0 : 1.0) * (4294967296.0 * words.y + words.x);
}

// A 64-bit atomicAdd. It is a macro, since an atomic's target cannot be passed to a function.
#define ADD_WIDE(target, value)                                                                    \
    {                                                                                              \
        uvec2 added = value;                                                                       \
        uint carried = 0u;                                                                         \
        if (added.x != 0u) {                                                                       \
            uaddCarry(atomicAdd(target.x, added.x), added.x, carried);                             \
        }                                                                                          \
        if (added.y + carried != 0u) {                                                             \
            atomicAdd(target.y, added.y + carried);                                                \
        }                                                                                          \
    }
