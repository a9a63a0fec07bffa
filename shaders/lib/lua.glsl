// Lua's operators and functions, where GLSL's differ or are undefined, for traced functions.
#include "lib/svd.glsl"

bool lua_is_nan(float x) {
    return (floatBitsToUint(x) & 0x7fffffffu) > 0x7f800000u;
}

// A GPU's quotient may be a little out, so that the floor of 6 / 3 would be 1.
float lua_floor_divide(float a, float b) {
    float q = floor(a / b), rest = fma(-q, b, a) * sign(b);
    return rest >= abs(b) ? q + 1.0 : rest < 0.0 ? q - 1.0 : q;
}

float lua_modulo(float a, float b) {
    float q = lua_floor_divide(a, b);
    return q == 0.0 ? a : fma(-q, b, a);
}

// The divisor is positive.
int lua_floor_divide(int a, int b) {
    return a < 0 ? ~(~a / b) : a / b;
}

int lua_modulo(int a, int b) {
    return a - b * lua_floor_divide(a, b);
}

float lua_power(float a, float b) {
    float at_zero = b > 0.0 ? 0.0 : uintBitsToFloat(0x7f800000u);
    float size = b == 0.0 ? 1.0 : a == 0.0 ? at_zero : pow(abs(a), b);
    float of_negative = fract(0.5 * b) == 0.0 ? size : -size;
    return a < 0.0 ? (b == floor(b) ? of_negative : uintBitsToFloat(0x7fc00000u)) : size;
}

// Drivers' arc tangents are good to only five digits. This is the polynomial of Cephes's atanf.
float lua_atan(float y, float x) {
    const float QUARTER_TURN = 1.57079633;
    bool is_steep = abs(y) > abs(x);
    float t = y == 0.0 ? 0.0 : is_steep ? abs(x / y) : abs(y / x);
    float u = t > 0.41421356 ? (t - 1.0) / (t + 1.0) : t, z = u * u;
    float tail = ((0.0805374450 * z - 0.138776856) * z + 0.199777106) * z - 0.333329492;
    float angle = u + u * z * tail + (t > 0.41421356 ? 0.5 * QUARTER_TURN : 0.0);
    angle = is_steep ? QUARTER_TURN - angle : angle;
    angle = x < 0.0 ? 2.0 * QUARTER_TURN - angle : angle;
    return y < 0.0 ? -angle : angle;
}

float lua_asin(float x) {
    return lua_atan(x, sqrt((1.0 - x) * (1.0 + x)));
}

float lua_acos(float x) {
    return lua_atan(sqrt((1.0 - x) * (1.0 + x)), x);
}

// A divisor that brings a matrix's entries near 1.
float lua_scale(mat3 m) {
    float size = largest(row_sums(m));
    return size > 1e-30 ? size : 1e-30;
}

// A script's matrix need not be that of a plane strain, even in 2D.
Svd lua_svd(mat3 H) {
    return svd(H, DIM == 2 && vec4(H[2].xy, H[0].z, H[1].z) == vec4(0.0));
}
