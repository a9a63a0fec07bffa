// Particles without stress, for studies of the transfers.
KEEPS_ONLY_VOLUME

mat3 kirchhoff_stress(Params m, inout Point p) {
    return mat3(0.0);
}

float wave_speed(Params m, Point p) {
    return 0.0;
}
