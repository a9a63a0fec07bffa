// Runs a script's `update` on each particle, and leaves the result in the spare storage.
#define USES_SPARE
#include "particles/fields.glsl"
#include "particles/rows.glsl"
#include "scene/force.glsl"
#include "scene/update.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict readonly buffer pressure_rows {
    float row_pressure[];
};
layout(std430) restrict readonly buffer acceleration_rows {
    float row_acceleration[];
};

uniform uint material_count;
uniform dvecd relative_to;

// plastic_strain and damage read as 0 in a scene whose models have no such state.
#ifdef HAS_state_plastic_strain
#define IF_NO_STRAIN(X)
#else
#define IF_NO_STRAIN(X) X(plastic_strain)
#endif
#ifdef HAS_state_damage
#define EACH_ABSENT(X) IF_NO_STRAIN(X)
#else
#define EACH_ABSENT(X) IF_NO_STRAIN(X) X(damage)
#endif

struct Particle {
    uint id, material, body;
    vecd position, velocity, acceleration, displacement;
    matd affine, deformation;
    float mass, volume_ratio, density, pressure, temperature;
    mat3 stress;
    EACH_STATE(DECLARE_STATE)
    EACH_ABSENT(DECLARE_STATE)
#define DECLARE_PARAM(type, name) type name;
    EACH_VARIED_PARAM(DECLARE_PARAM)
};

// Defines UPDATE, ASSIGNS_MATERIAL and each WITH_<field>.
#include "generated/update.glsl"

#if WITH_displacement
layout(std430) restrict readonly buffer displacement_rows {
    float row_displacement[];
};
#endif

vecd shown_position(Fields f) {
    return vecd(f.position - relative_to);
}

// A particle as the script sees it.
Particle show(Fields f, Point point) {
#define LIST_STATE(name) , f.state_##name
#define STATES EACH_STATE(LIST_STATE) EACH_ABSENT(ZERO_STATE)
#define ZERO_PARAM(type, name) , type(0.0)
    Particle p = Particle(f.id, f.material, f.body, shown_position(f), f.velocity, vecd(0.0),
                          vecd(0.0), f.affine, f.deformation, f.mass, f.volume_ratio, f.density,
                          0.0, f.temperature, f.stress STATES EACH_VARIED_PARAM(ZERO_PARAM));
    uint material = f.material - 1u;
#define SHOW_VARIED(name)                                                                          \
    if (IS_MODEL(name)) {                                                                          \
        SHOW_VARIED_##name(p, params_##name(material, point))                                      \
    }
    EACH_MODEL(SHOW_VARIED)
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
Fields take(Fields f, Particle p) {
    f.position =
        mix(f.position, relative_to + dvecd(p.position), notEqual(p.position, shown_position(f)));
    f.material = p.material;
    f.velocity = p.velocity;
    f.affine = p.affine;
    f.deformation = p.deformation;
    f.mass = p.mass;
    f.temperature = p.temperature;
    f.volume_ratio = p.volume_ratio;
#define TAKE_STATE(name) f.state_##name = p.name;
    EACH_STATE(TAKE_STATE)
    return f;
}

bool is_finite(Particle p) {
    vecd sums = abs(p.position) + abs(p.velocity) + row_sums(p.affine) + row_sums(p.deformation);
    float sum = dot(sums, vecd(1.0)) + p.mass + p.volume_ratio + p.temperature;
    EACH_STATE(ADD_STATE)
    return is_finite(sum);
}

bool changes_read_only(Particle a, Particle b) {
#define ABSENT_DIFFERS(name) a.name != b.name ||
#define PARAM_DIFFERS(type, name) differs(vec3(a.name), vec3(b.name)) ||
    return EACH_ABSENT(ABSENT_DIFFERS) EACH_VARIED_PARAM(PARAM_DIFFERS) a.id != b.id ||
           a.body != b.body ||
           differs(vec3(a.density, a.pressure, 0.0), vec3(b.density, b.pressure, 0.0)) ||
           differs(widen(a.acceleration), widen(b.acceleration)) ||
           differs(widen(a.displacement), widen(b.displacement)) || differs(a.stress, b.stress);
}

// Whether a position is outside the domain by more than the rounding of a float.
bool leaves_domain(vecd position) {
    vecd size = dx * cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    vecd offset = position - domain_corner;
    vecd rounding = 4e-7 * (abs(domain_corner) + size);
    return any(greaterThan(max(-offset, offset - size), rounding));
}

bool has_fault(Particle before, Particle after) {
    bool new_mass = after.mass != before.mass, new_material = after.material != before.material;
    bool new_volume = after.volume_ratio != before.volume_ratio;
    uint id = before.id;
    return fault_if(!is_finite(after), FAULT_NOT_FINITE, id) ||
           fault_if(changes_read_only(before, after), FAULT_READ_ONLY, id) ||
           fault_if(leaves_domain(after.position), FAULT_OUTSIDE, id) ||
           fault_if(min(after.mass, after.temperature) <= 0.0 ||
                        (new_volume && after.volume_ratio <= 0.0),
                    FAULT_NOT_POSITIVE, id) ||
           fault_if(after.material - 1u >= material_count, FAULT_NO_MATERIAL, id) ||
           fault_if((new_mass && !bool(HAS_given_mass)) ||
                        (new_material && !bool(ASSIGNS_MATERIAL)) ||
                        (after.temperature != before.temperature && !bool(HAS_temperature)),
                    FAULT_UNFORESEEN, id);
}

void main() {
    OWN_RECORD(i, old)
    Record r = old;
    Fields fields = unpack(r);
    Particle before = show(fields, point_of(r)), after = before;
    UPDATE(after);
    if (has_fault(before, after)) {
        return;
    }
    pack(r, fields, take(fields, after));
    store_spare(i, r);
    if (r != old) {
        bool is_pushed = after.velocity != before.velocity || after.affine != before.affine ||
                         after.material != before.material;
        note_change(UPDATE_CHANGED | (after.position != before.position ? UPDATE_MOVED : 0u) |
                    (is_pushed ? UPDATE_PUSHED : 0u));
    }
}
