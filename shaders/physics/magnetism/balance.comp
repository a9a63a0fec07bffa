// Material that lies unevenly among the cells pushes itself. This removes the net force that the
// magnets' reaction does not balance, from each particle in proportion to its own force.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

const double LEAST_FORCE = 1024.0lf; // of a particle, in the sums' units: less is lost to rounding

void main() {
    OWN_RECORD(i, r)
    dvec3 excess = dvec3(double_of(totals.net_force[0]), double_of(totals.net_force[1]),
                         double_of(totals.net_force[2]));
    double gross = double_of(totals.gross_force) + LEAST_FORCE * double(particle_count);
    vec3 share = vec3(excess / gross);
    set_magnetic_pull(r, get_magnetic_pull(r) - length(get_magnetic_pull(r)) * vecd(share));
    store_record(i, r, LANES_magnetic_pull);
}
