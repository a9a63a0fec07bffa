// The same acceleration everywhere, like gravity.
VECTOR(acceleration, REQUIRED, "m/s^2", "the acceleration of each particle")

vecd acceleration(vecd x, vecd v, float t) {
    return acceleration;
}
