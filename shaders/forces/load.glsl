// A force that the particles in a shape share equally. The runtime divides it by their number, and
// by each one's mass.
VECTOR(total, REQUIRED, "N", "the force on all the particles together")

vecd acceleration(vecd x, vecd v, float t) {
    return total;
}
