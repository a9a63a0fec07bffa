// The acceleration of a particle by the script's forces and by the systems.
#include "constitutive/material.glsl"
#include "shapes/leaves.glsl"
#include "world/position.glsl"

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
    vecd coupled; // the acceleration that systems have left for it: world/coupling_interval.h
};

// A column of accelerations remains after its system has gone, so each column has a switch.
#define DECLARE_SWITCH(name, type, is_stiff) uniform bool applies_##name = true;
EACH_ACCELERATION(DECLARE_SWITCH)

#ifndef CHOOSING_TIME_STEP
#define CHOOSING_TIME_STEP false
#endif

vecd coupled_acceleration(Record r) {
    vecd sum = vecd(0.0);
#define ADD_COLUMN(name, type, is_stiff)                                                           \
    sum += applies_##name && !(is_stiff && CHOOSING_TIME_STEP) ? get_##name(r) : vecd(0.0);
    EACH_ACCELERATION(ADD_COLUMN)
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
    uint loads_of_id[]; // a bit for each load that the particle bears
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
