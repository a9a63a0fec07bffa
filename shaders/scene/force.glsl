// The scene's forces.
#include "constitutive/material.glsl"
#include "world/position.glsl"
#include "world/region.glsl"

uniform float time;
uniform uint random_seed;

// What the forces see of a particle.
struct Subject {
    vecd offset; // from the domain's near corner, which floats resolve wherever the domain is
    vecd velocity;
    float mass;
    uint material;
    uint id;
    float temperature;
    vecd coupled; // the acceleration that subsystems have left it: world/coupling_interval.h
};

// A column outlasts its subsystem.
uniform float has_air, has_magnetism, has_nets;
uniform bool guests_have_led;

vecd coupled_acceleration(Record r) {
    vecd sum = vecd(0.0);
#ifdef LANES_air_drag
    sum += has_air * get_air_drag(r);
#endif
// A net's contact is as stiff as the substep allows, so the substep must not follow from it.
#if defined(LANES_net_push) && !defined(SURVEYING)
    sum += has_nets * get_net_push(r);
#endif
#if GUESTS && !defined(SURVEYING)
    sum += guests_have_led ? get_guest_push(r) : vecd(0.0);
#endif
#ifdef LANES_magnetic_pull
    sum += has_magnetism * get_magnetic_pull(r);
#endif
    return sum;
}

vecd coupling(Subject s, float t) {
    return s.coupled;
}

Subject subject_of(Record r, Place place, vecd velocity) {
    uint material = material_of(r);
    return Subject(cells_in_domain(place) * dx, velocity, size_of(r, material).mass * cell_volume,
                   material, get_id(r), temperature_of(r), coupled_acceleration(r));
}

layout(std430) restrict buffer load_members {
    uint loads_of_id[];
};

bool bears_load(Subject s, int slot) {
    return s.id <= uint(loads_of_id.length()) && (loads_of_id[s.id - 1u] & (1u << slot)) != 0u;
}

// Defines FORCE_COUNT, and EACH_FORCE(X) over functions vecd force(Subject s, float t).
#include "generated/forces.glsl"

vecd total_acceleration(Subject s, float t) {
    vecd sum = vecd(0.0);
#define ADD_FORCE(force) sum += force(s, t);
    EACH_FORCE(ADD_FORCE)
    return sum;
}
