// Numbers with the bits of the host's doubles, and IEEE 754's arithmetic on them, in integers. An
// operation takes about 70 instructions, so this serves what the host reads and writes, and
// numerics/pair.glsl serves the rest.
#include "numerics/pair.glsl"
#include "numerics/wide.glsl"

#define Binary64 uvec2 // the low word, and the high one

const uint SIGN_BIT = 1u << 31;
const Binary64 INFINITY64 = Binary64(0u, 0x7ff00000u), NAN64 = Binary64(0u, 0x7ff80000u);

// A finite number is its digits, a wide integer, times 2 to the power of its exponent.
const int NOT_FINITE = 2047, EXPONENT_BIAS = 1075;

int exponent_field(Binary64 x) {
    return int(x.y >> 20) & NOT_FINITE;
}

int exponent_of64(Binary64 x) {
    return max(exponent_field(x), 1) - EXPONENT_BIAS;
}

uvec2 digits_of64(Binary64 x) {
    return uvec2(x.x, (x.y & 0xfffffu) | uint(exponent_field(x) > 0) << 20);
}

Binary64 negated64(Binary64 x) {
    return Binary64(x.x, x.y ^ SIGN_BIT);
}

bool is_smaller64(Binary64 a, Binary64 b) { // in magnitude
    uint high = a.y & ~SIGN_BIT, other = b.y & ~SIGN_BIT;
    return high < other || (high == other && a.x < b.x);
}

bool is_nan64(Binary64 x) {
    return is_smaller64(INFINITY64, x);
}

// Neither may be NaN.
bool is_less64(Binary64 a, Binary64 b) {
    return (a.y ^ b.y) >= SIGN_BIT ? a.y > b.y
           : a.y >= SIGN_BIT       ? is_smaller64(b, a)
                                   : is_smaller64(a, b);
}

// Shifts down, and sets the last bit if any is lost, so that a tie is never feigned.
uvec2 with_sticky_bit(uvec2 digits, int count) {
    count = min(count, 63);
    uvec2 kept = shifted_down(digits, count);
    return uvec2(kept.x | uint(shifted_up(kept, count) != digits), kept.y);
}

// The number nearest to `digits`, which are below 2^63, times 2^exponent. `sign` is 0 or SIGN_BIT.
Binary64 rounded64(uint sign, uvec2 digits, int exponent) {
    const int SPARE_BITS = 10;
    int top = digits.y != 0u ? 32 + findMSB(digits.y) : findMSB(digits.x);
    int field = exponent + top + 1023;
    digits = with_sticky_bit(shifted_up(digits, 62 - top), max(1 - field, 0));
    uint under_half = (1u << SPARE_BITS - 1) - 1u, is_odd = digits.x >> SPARE_BITS & 1u;
    digits = shifted_down(wide_sum(digits, uvec2(under_half + is_odd, 0u)), SPARE_BITS);
    digits.y += top < 0 ? 0u : uint(max(field - 1, 0)) << 20;
    return (top >= 0 && field >= NOT_FINITE ? INFINITY64 : digits) | uvec2(0u, sign);
}

Binary64 plus64(Binary64 a, Binary64 b) {
    const int GUARD_BITS = 9;
    bool swaps = is_smaller64(a, b), subtracts = (a.y ^ b.y) >= SIGN_BIT;
    Binary64 large = swaps ? b : a, small = swaps ? a : b;
    uvec2 added = with_sticky_bit(shifted_up(digits_of64(small), GUARD_BITS),
                                  exponent_of64(large) - exponent_of64(small));
    uvec2 digits = wide_sum(shifted_up(digits_of64(large), GUARD_BITS),
                            subtracts ? wide_negated(added) : added);
    uint sign = subtracts && digits == uvec2(0u) ? 0u : large.y & SIGN_BIT;
    Binary64 sum = rounded64(sign, digits, exponent_of64(large) - GUARD_BITS);
    Binary64 not_finite = subtracts && exponent_field(small) == NOT_FINITE ? NAN64 : large;
    return exponent_field(large) == NOT_FINITE ? not_finite : sum;
}

// Neither factor may be subnormal. One that is infinite gives NaN.
Binary64 times64(Binary64 a, Binary64 b) {
    uvec2 x = shifted_up(digits_of64(a), 10), y = shifted_up(digits_of64(b), 11);
    uvec4 high, low;
    umulExtended(x.xxyy, y.xyxy, high, low);
    uvec2 middle = wide_sum(wide_sum(uvec2(high.x, 0u), uvec2(low.y, 0u)), uvec2(low.z, 0u));
    uvec2 digits = wide_sum(wide_sum(uvec2(low.w, high.w), uvec2(high.y, 0u)),
                            wide_sum(uvec2(high.z, 0u), uvec2(middle.y, 0u)));
    digits.x |= uint((low.x | middle.x) != 0u);
    Binary64 product =
        rounded64((a.y ^ b.y) & SIGN_BIT, digits, exponent_of64(a) + exponent_of64(b) + 64 - 21);
    return max(exponent_field(a), exponent_field(b)) == NOT_FINITE ? NAN64 : product;
}

// ---- Conversions --------------------------------------------------------------------------------

// A subnormal float counts as 0, as it does in a GPU's arithmetic.
Binary64 binary64_of(float x) {
    uint bits = floatBitsToUint(x), field = bits >> 23 & 0xffu;
    uint high = (field == 0xffu ? uint(NOT_FINITE) : field + 896u) << 20 | (bits & 0x7fffffu) >> 3;
    return (field == 0u ? uvec2(0u) : uvec2(bits << 29, high)) | uvec2(0u, bits & SIGN_BIT);
}

Binary64 binary64_of(Pair x) {
    return isinf(x.high) ? binary64_of(x.high) : plus64(binary64_of(x.high), binary64_of(x.low));
}

// A signed wide integer times 2^exponent.
Binary64 binary64_of(uvec2 wide, int exponent) {
    return rounded64(wide.y & SIGN_BIT, wide_magnitude(wide), exponent);
}

Binary64 binary64_of(uint n) {
    return binary64_of(uvec2(n, 0u), 0);
}

Binary64 binary64_of(int n) {
    return binary64_of(uvec2(n, n >> 31), 0);
}

// The high part is the nearest float. Beyond the range of floats, it is 0 or not finite.
Pair pair_of64(Binary64 x) {
    const int CUT = 22; // leaves 31 bits of the digits
    uvec2 digits = digits_of64(x);
    float power =
        uintBitsToFloat(uint(clamp(exponent_field(x) - 896, 0, 255)) << 23 | (x.y & SIGN_BIT));
    float top = float(with_sticky_bit(digits, CUT).x),
          rest = float(int(digits.x - (uint(top) << CUT)));
    precise float high = top / 1073741824.0 * power, low = rest / 4503599627370496.0 * power;
    return Pair(high, low);
}

// The signed wide integer nearest to x times 2^exponent, which must be below 2^52 in magnitude.
uvec2 wide_of64(Binary64 x, int exponent) {
    int lost = clamp(-exponent - exponent_of64(x), 1, 63);
    uvec2 twice = shifted_down(digits_of64(x), lost - 1);
    uvec2 magnitude = shifted_down(wide_sum(twice, uvec2(1u, 0u)), 1);
    return x.y >= SIGN_BIT ? wide_negated(magnitude) : magnitude;
}
