// Starts new particles, unstrained: at the domain's corner or, if EMITTING, at an emitter's points.
#include "numerics/dispatch.glsl"
#include "particles/temperature.glsl"
#include "world/position.glsl"

layout(local_size_x = 256) in;

uniform uint first_particle, first_id, material, body, field;
uniform vecd velocity;
uniform float share, depth; // 0 for the default

#if EMITTING
layout(std430) restrict readonly buffer emitter_points {
    vec4 points[]; // in cells
};

uniform uint point_count, first_point;
uniform float temperature;
uniform float layers_due;  // the layers that have flowed out by now, from first_point's
uniform vecd layer_travel; // between one layer and the next, in cells

#if COLLIDERS
#include "rigid/sight.glsl"

layout(std430) restrict readonly buffer emitter_slots {
    uint slots[]; // those that are open, counted from first_point: scene/nozzle.h
};
#endif

// Each layer is as far downstream as it has flowed, so the layers make a lattice. A particle that
// this would take into or through a collider starts at its point.
Place first_place() {
#if COLLIDERS
    uint n = first_point + slots[thread_index()];
#else
    uint n = first_point + thread_index();
#endif
    float age = clamp(layers_due - float(n / point_count) - 0.5, -1.0, 1.0);
    vecd point = vecd(points[n % point_count]), cells = point + age * layer_travel;
#if COLLIDERS
    cells = is_in_sight(point, cells, IS_SINK) ? cells : point;
#endif
    vecd end = cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    cells = clamp(cells, vecd(0.0), 0.999999 * end);
    return Place(ivecd(floor(cells)) + MARGIN, ivecd(fract(cells) * float(ONE_CELL)));
}
#else
Place first_place() {
    return Place(ivecd(MARGIN), ivecd(0));
}
#endif

void main() {
    OWN_INDEX(i, first_particle + thread_index(), particle_count)
    Record r = empty_record();
    set_place(r, first_place());
    set_id(r, first_id + thread_index());
    set_material(r, material);
    reset_state(r, material);
    set_body(r, body - 1u);
    set_velocity(r, velocity);
    set_field(r, field);
    set_given_share(r, share);
    set_given_depth(r, depth);
#if EMITTING && HAS_temperature
    uint phase = material;
    impose_temperature(r, phase, temperature);
#endif
    store_record(i, r, ALL_LANES);
}
