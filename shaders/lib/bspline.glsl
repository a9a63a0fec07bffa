// B-splines that span `support` nodes: 2 is linear, 3 quadratic and 4 cubic. Lengths are in node
// spacings. Pass a constant `support`, so that the compiler drops the other cases.

// The spline's value at each of three offsets from its centre.
vec3 bspline_at(vec3 offset, int support) {
    vec3 far = max(0.5 * float(support) - abs(offset), 0.0), near = max(far - 1.0, 0.0);
    return support == 2   ? far
           : support == 3 ? 0.5 * far * far - 1.5 * near * near
                          : (far * far * far - 4.0 * near * near * near) / 6.0;
}

// The derivative of the quadratic spline at each of three offsets.
vec3 quadratic_slope_at(vec3 offset) {
    vec3 far = max(1.5 - abs(offset), 0.0), near = max(far - 1.0, 0.0);
    return sign(offset) * (3.0 * near - far);
}

// The weights of a point's nodes along one axis. `f` runs from 0 to 1 as the point moves away from
// the first node.
vec4 quadratic_weights(float f) {
    float low = 0.5 * (1.0 - f) * (1.0 - f), high = 0.5 * f * f;
    return vec4(low, 1.0 - low - high, high, 0.0);
}

vec4 bspline_weights(float f, int support) {
    float g = 1.0 - f;
    vec2 middle = vec2(4.0 - 3.0 * f * f * (1.0 + g), 4.0 - 3.0 * g * g * (1.0 + f));
    return support == 2   ? vec4(g, f, 0.0, 0.0)
           : support == 3 ? quadratic_weights(f)
                          : vec4(g * g * g, middle, f * f * f) / 6.0;
}

// The derivatives of those weights by `f`.
vec4 bspline_slopes(float f, int support) {
    float g = 1.0 - f;
    return support == 2   ? vec4(-1.0, 1.0, 0.0, 0.0)
           : support == 3 ? vec4(-g, g - f, f, 0.0)
                          : 0.5 * vec4(-g * g, f * (3.0 * f - 4.0), g * (4.0 - 3.0 * g), f * f);
}

// The integral of the spline up to the offset `x`, from 0 to 1.
float bspline_below(float x, int support) {
    float reach = 0.5 * float(support);
    vec4 t = max(min(x, reach) + reach - vec4(0.0, 1.0, 2.0, 3.0), 0.0);
    return support == 2   ? dot(t * t, vec4(1.0, -2.0, 0.0, 0.0)) / 2.0
           : support == 3 ? dot(t * t * t, vec4(1.0, -3.0, 3.0, 0.0)) / 6.0
                          : dot(t * t * t * t, vec4(1.0, -4.0, 6.0, -4.0)) / 24.0;
}

// bspline_below(x, 3), with one rounding less.
float quadratic_below(float x) {
    vec3 t = max(min(x, 1.5) + vec3(1.5, 0.5, -0.5), 0.0);
    return dot(t * t * t, vec3(1.0, -3.0, 3.0)) / 6.0;
}
