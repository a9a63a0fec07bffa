// The singular value decomposition of F = I + H, with no iteration to converge. It finds the axis
// of F F^T that is farthest from the other two, which is well defined even if those coincide, and
// then solves the plane across it (Scherzinger and Dohrmann 2008).
#include "lib/dimension.glsl"
#include "lib/strain.glsl"

// F = U diag(1 + change) V^T, with the greatest stretch first. U and V are rotations, so the last
// stretch is negative where F is inverted. The compiler drops a member that is not used.
struct Svd {
    mat3 U;
    vec3 change;
    mat3 V;
};

// The eigenvector of a symmetric matrix whose eigenvalue is farthest from the other two, or z if
// that is known to be one.
vec3 most_distinct_axis(mat3 A, bool is_plane) {
    mat3 D = deviator(deviator(A)); // the first leaves a trace as large as A's rounding
    float squared_size = contract(D, D);
    if (is_plane || squared_size < 1e-30) {
        return vec3(0.0, 0.0, 1.0);
    }
    D *= inversesqrt(squared_size / 6.0);

    // The eigenvalues now solve x^3 - 3 x = det D, and one is from sqrt(3) to 2 in magnitude.
    float det = determinant(D), x = 1.739 + 0.134 * abs(det);
    for (int i = 0; i < 2; i++) {
        x = (2.0 * x * x * x + abs(det)) / (3.0 * (x * x - 1.0));
    }
    D -= mat3(det < 0.0 ? -x : x);
    vec3 a = cross(D[1], D[2]), b = cross(D[2], D[0]), c = cross(D[0], D[1]);
    return normalize(a.x > max(b.y, c.z) ? a : (b.y > c.z ? b : c));
}

void put_greater_first(inout vec4 a, inout vec4 b) {
    vec4 greater = b.w > a.w ? b : a;
    b = b.w > a.w ? a : b;
    a = greater;
}

// The eigenvectors and eigenvalues of a symmetric matrix, with the greatest value first.
void find_eigenvectors(mat3 A, bool is_plane, out mat3 axes, out vec3 values) {
    vec3 n = most_distinct_axis(A, is_plane), a = any_perpendicular(n), b = cross(n, a);
    vec3 of_a = A * a;
    float aa = dot(a, of_a), ab = dot(b, of_a), bb = dot(b, A * b);
    float gap = 0.5 * (aa - bb), radius = length(vec2(gap, ab));
    float tangent = radius > 1e-18 ? ab / (gap + (gap < 0.0 ? -radius : radius)) : 0.0;
    float cosine = inversesqrt(1.0 + tangent * tangent);

    vec4 first = vec4(cosine * (a + tangent * b), aa + tangent * ab);
    vec4 second = vec4(cosine * (b - tangent * a), bb - tangent * ab);
    vec4 third = vec4(n, dot(n, A * n));
    put_greater_first(first, second);
    put_greater_first(second, third);
    put_greater_first(first, second);
    axes = mat3(first.xyz, second.xyz, cross(first.xyz, second.xyz));
    values = vec3(first.w, second.w, third.w);
}

void find_eigenvectors(mat3 A, out mat3 axes, out vec3 values) {
    find_eigenvectors(A, DIM == 2, axes, values);
}

// V, from the directions of F^T U.
mat3 right_axes(mat3 H, mat3 U) {
    vec3 a = U[0] + U[0] * H;
    a = length(a) > 1e-15 ? normalize(a) : U[0];
    vec3 across = any_perpendicular(a), further = cross(a, across), b = U[1] + U[1] * H;
    b = dot(b, across) * across + dot(b, further) * further;
    b = length(b) > 1e-15 ? normalize(b) : across;
    return mat3(a, b, cross(a, b));
}

Svd svd(mat3 H, bool is_plane) {
    Svd s;
    vec3 squared_change;
    find_eigenvectors(squared_stretch_change(H), is_plane, s.U, squared_change);
    vec3 stretch = sqrt(max(1.0 + squared_change, 0.0));
    s.change = max(squared_change, -1.0) / (1.0 + stretch);
    float J = 1.0 + volume_change(H);
    if (stretch.z < 0.5 || J < 0.0) { // squaring loses a small stretch, and any sign
        s.change.z = clamp(J / max(stretch.x * stretch.y, 1e-30), -stretch.y, stretch.y) - 1.0;
    }
    s.V = right_axes(H, s.U);
    return s;
}

Svd svd(mat3 H) {
    return svd(H, DIM == 2);
}

// The symmetric matrix with these eigenvectors and eigenvalues.
mat3 along_axes(mat3 axes, vec3 values) {
    return mat3(values.x * axes[0], values.y * axes[1], values.z * axes[2]) * transpose(axes);
}
