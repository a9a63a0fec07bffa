// A push around an axis, by the right-hand rule. With a radius, it has Rankine's profile.
POINT(center, REQUIRED, "m", "a point on the axis")
PARAM(strength, REQUIRED, ANY, "m/s^2", "the push at the radius")
PARAM(radius, 0, NON_NEGATIVE, "m", "where it is strongest; at 0, it is as strong everywhere")
HAS_AXIS;

vecd acceleration(vecd x, vecd v, float t) {
#if DIM == 3
    vec3 around = cross(normalize(axis), x - center);
#else
    vec2 around = vec2(center.y - x.y, x.x - center.x);
#endif
    float r = length(around);
    float share = radius == 0.0 ? 1.0 : min(r, radius) / max(r, radius);
    return r == 0.0 ? vecd(0.0) : strength * share / r * around;
}
