// Starts new particles: at rest, unstrained and at the domain's corner.
#include "numerics/dispatch.glsl"
#include "sim/material.glsl"
#include "sim/position.glsl"

layout(local_size_x = 256) in;

uniform uint first_particle, first_id, material, body;
uniform vecd velocity;
uniform float share, depth; // 0 for the default

void main() {
    uint i = first_particle + thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = empty_record();
    set_place(r, Place(ivecd(MARGIN), ivecd(0)));
    set_id(r, first_id + thread_index());
    set_material(r, material);
    reset_state(r, material);
    set_body(r, body);
    set_velocity(r, velocity);
#ifdef LANES_given_mass
    set_given_share(r, share);
    set_given_depth(r, depth);
#endif
    store_record(i, r, ALL_LANES);
}
