// Drag towards the wind's velocity.
VECTOR(velocity, 0, "m/s", "the wind's velocity")
PARAM(drag, 1, NON_NEGATIVE, "1/s", "the rate at which a particle takes up that velocity")

// The mean over a substep of the exact solution, which no drag can make unstable.
vecd acceleration(vecd x, vecd v, float t) {
    return -expm1(-drag * dt) / dt * (velocity - v);
}
