// Material that lies unevenly among the cells pushes itself. This removes the net force that the
// magnets' reaction does not balance, from each particle in proportion to its own force.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

const float LEAST_FORCE = 1024.0; // of a particle, in the sums' units: less is lost to rounding

void main() {
    OWN_RECORD(i, r)
    vec3 excess = vec3(float_of(totals.net_force[0]), float_of(totals.net_force[1]),
                       float_of(totals.net_force[2]));
    float gross = float_of(totals.gross_force) + LEAST_FORCE * float(particle_count);
    vec3 share = excess / gross;
    set_magnetic_pull(r, get_magnetic_pull(r) - length(get_magnetic_pull(r)) * vecd(share));
    store_record(i, r, LANES_magnetic_pull);
}
