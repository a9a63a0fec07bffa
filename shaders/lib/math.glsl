// Small functions that GLSL lacks.

const float FLOAT_MAX = 3.4028234e38;

// Tests the bits, since a driver may assume that comparisons never meet NaN.
bool is_finite(float x) {
    return (floatBitsToUint(x) & 0x7f800000u) != 0x7f800000u;
}

// Compares the bits, so that a NaN equals itself.
bool differs(vec3 a, vec3 b) {
    return floatBitsToUint(a) != floatBitsToUint(b);
}

float largest(vec2 v) {
    return max(v.x, v.y);
}

float largest(vec3 v) {
    return max(v.x, max(v.y, v.z));
}

float trace(mat3 m) {
    return m[0][0] + m[1][1] + m[2][2];
}

// The trace of a diagonal matrix, given as its entries.
float trace(vec3 v) {
    return v.x + v.y + v.z;
}

// The sum of the products of matching entries.
float contract(mat3 a, mat3 b) {
    return dot(a[0], b[0]) + dot(a[1], b[1]) + dot(a[2], b[2]);
}

mat3 deviator(mat3 m) {
    return m - mat3(trace(m) / 3.0);
}

vec3 deviator(vec3 v) {
    return v - trace(v) / 3.0;
}

// The sum of the magnitudes in each row.
vec2 row_sums(mat2 m) {
    return abs(m[0]) + abs(m[1]);
}

vec3 row_sums(mat3 m) {
    return abs(m[0]) + abs(m[1]) + abs(m[2]);
}

// A unit vector at right angles to the unit vector `axis`.
vec3 any_perpendicular(vec3 axis) {
    return normalize(abs(axis.z) < 0.9 ? vec3(-axis.y, axis.x, 0.0) : vec3(0.0, -axis.z, axis.y));
}

// log(1 + x), accurate for small x too.
float log1p(float x) {
    float s = x / (2.0 + x);
    float t = s * s;
    return abs(x) < 0.25 ? s * (2.0 + t * (2.0 / 3.0 + t * (0.4 + t * (2.0 / 7.0)))) : log(1.0 + x);
}

// exp(x) - 1, accurate for small x too.
float expm1(float x) {
    float tail = 1.0 / 6.0 + x * (1.0 / 24.0 + x * (1.0 / 120.0 + x * (1.0 / 720.0)));
    return abs(x) < 0.25 ? x * (1.0 + x * (0.5 + x * tail)) : exp(x) - 1.0;
}
