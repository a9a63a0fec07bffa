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

double double_of(uvec2 wide) {
    return double(int(wide.y)) * 4294967296.0lf + double(wide.x);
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
