// A pull towards a point. With a radius, it is the gravity of a uniform ball.
POINT(center, REQUIRED, "m", "the point that attracts")
PARAM(strength, REQUIRED, ANY, "m/s^2", "the pull at the radius; below 0, it repels")
PARAM(radius, 0, NON_NEGATIVE, "m", "where it is strongest; at 0, it is as strong everywhere")

vecd acceleration(vecd x, vecd v, float t) {
    float r = distance(x, center);
    float share = radius == 0.0 ? 1.0 : (r < radius ? r / radius : radius * radius / (r * r));
    return r > 0.0 ? strength * share / r * (center - x) : vecd(0.0);
}
