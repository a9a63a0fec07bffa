// Runs a script's `update` on each particle, and leaves the result in the spare storage.
#define USES_SPARE
#include "particles/fields.glsl"
#include "particles/rows.glsl"
#include "scene/force.glsl"
#include "scene/update.glsl"
#include "scene/update_particle.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer pressure_rows {
    float row_pressure[];
};
layout(std430) restrict readonly buffer acceleration_rows {
    float row_acceleration[];
};

uniform uint material_count;

// Defines UPDATE, ASSIGNS_MATERIAL and each WITH_<field>.
#include "generated/update.glsl"

#if WITH_displacement
layout(std430) restrict readonly buffer displacement_rows {
    float row_displacement[];
};
#endif

// A particle as the script sees it.
Particle show(Record r, Fields f) {
    Particle p = particle_of(r, point_of(r), f.velocity, no_grid_values());
    p.position = rounded_coordinates(f.position, exact_corner);
    p.mass = f.mass;
    p.deformation = f.deformation;
    p.volume_ratio = f.volume_ratio;
    p.density = f.density;
    p.stress = f.stress;
#if WITH_pressure
    p.pressure = row_pressure[row_of(f.id)];
#endif
    for (int axis = 0; axis < DIM; axis++) {
#if WITH_acceleration
        p.acceleration[axis] = row_acceleration[row_of(f.id) * uint(DIM) + uint(axis)];
#endif
#if WITH_displacement
        p.displacement[axis] = row_displacement[row_of(f.id) * uint(DIM) + uint(axis)];
#endif
    }
    return p;
}

// Takes the script's changes. A coordinate that it left alone keeps the bits that a float lacks.
Fields take(Fields f, Particle p, vecd shown) {
    for (int axis = 0; axis < DIM; axis++) {
        if (p.position[axis] != shown[axis]) {
            f.position = with_coordinate(f.position, axis, binary64_of(p.position[axis]),
                                         exact_corner[axis]);
        }
    }
    f.material = p.material;
    f.velocity = p.velocity;
    f.affine = p.affine;
    f.deformation = p.deformation;
    f.mass = p.mass;
    f.temperature = p.temperature;
    f.volume_ratio = p.volume_ratio;
#define TAKE_STATE(name) f.state_##name = p.name;
    EACH_STATE(TAKE_STATE)
#define TAKE_OWN(type, name) f.own_##name = p.name;
    EACH_OWN(TAKE_OWN)
    return f;
}

// Adds the faults that depend on the materials and columns that the host has made room for.
int any_fault_of(Particle before, Particle after) {
    int fault = fault_of(before, after, domain_corner);
    bool is_unforeseen = (CHANGES(mass) && !bool(HAS_given_mass)) ||
                         (CHANGES(material) && !bool(ASSIGNS_MATERIAL)) ||
                         (CHANGES(temperature) && !bool(HAS_temperature));
    if (fault == NO_FAULT && after.material - 1u >= material_count) {
        return FAULT_NO_MATERIAL;
    }
    return fault == NO_FAULT && is_unforeseen ? FAULT_UNFORESEEN : fault;
}

void main() {
    OWN_RECORD(i, old)
    Record r = old;
    Fields fields = unpack(r);
    Particle before = show(r, fields), after = before;
    UPDATE(after);
    if (note_fault(any_fault_of(before, after), before.id)) {
        return;
    }
    pack(r, fields, take(fields, after, before.position));
    store_spare(i, r);
    if (r != old) {
        bool is_pushed = after.velocity != before.velocity || after.affine != before.affine ||
                         after.material != before.material;
        note_change(UPDATE_CHANGED | (after.position != before.position ? UPDATE_MOVED : 0u) |
                    (is_pushed ? UPDATE_PUSHED : 0u));
    }
}
