// Material that lies unevenly among the cells pushes itself. So whatever the particles feel beyond
// the opposite of what the magnets feel from them is taken off, in proportion to their forces.
layout(local_size_x = 256) in;

#include "physics/magnetism/particle.glsl"

const double LEAST_FORCE = 1024.0lf; // of a particle, in the sums' units: less is lost to rounding

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    dvec3 excess = dvec3(double_of(net_force[0]), double_of(net_force[1]), double_of(net_force[2]));
    vec3 share = vec3(excess / (double_of(gross_force) + LEAST_FORCE * double(particle_count)));
    Record r = load_record(i);
    set_magnetic_pull(r, get_magnetic_pull(r) - length(get_magnetic_pull(r)) * vecd(share));
    store_record(i, r, LANES_magnetic_pull);
}
