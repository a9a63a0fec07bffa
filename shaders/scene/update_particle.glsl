// A particle as a script's kernel or channel sees it.
#include "constitutive/material.glsl"
#include "scene/update_values.glsl"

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

// The channels' values at a particle.
struct GridValues {
    float mpm_unused; // a struct may not be empty
    EACH_CHANNEL(DECLARE_CHANNEL)
};

GridValues no_grid_values() {
#define ZERO_CHANNEL(type, name, number) , type(0.0)
    return GridValues(0.0 EACH_CHANNEL(ZERO_CHANNEL));
}

struct Particle {
    uint id, material, body;
    vecd position, velocity, acceleration, displacement;
    matd affine, deformation;
    float mass, volume_ratio, density, pressure, temperature;
    mat3 stress;
    GridValues grid;
    EACH_STATE(DECLARE_STATE)
    EACH_ABSENT(DECLARE_STATE)
#define DECLARE_MEMBER(type, name) type name;
    EACH_VARIED_PARAM(DECLARE_MEMBER)
    EACH_OWN(DECLARE_MEMBER)
};

// Fills in what needs neither the position nor the model's response. The rest is zero.
Particle particle_of(Record r, Point point, vecd velocity, GridValues grid) {
#define LIST_STATE(name) , point.name
#define ZERO_MEMBER(type, name) , type(0.0)
#define LIST_OWN(type, name) , get_own_##name(r)
#define STATES EACH_STATE(LIST_STATE) EACH_ABSENT(ZERO_STATE)
#define OTHERS EACH_VARIED_PARAM(ZERO_MEMBER) EACH_OWN(LIST_OWN)
    uint material = material_of(r);
    float mass =
        get_given_mass(r) > 0.0 ? get_given_mass(r) : size_of(r, material).mass * cell_volume;
    Particle p = Particle(get_id(r), material + 1u, get_body(r) + 1u, vecd(0.0), velocity,
                          vecd(0.0), vecd(0.0), matd(point.L), matd(0.0), mass, 0.0, 0.0, 0.0,
                          point.temperature, mat3(0.0), grid STATES OTHERS);
#define SHOW_VARIED(name)                                                                          \
    if (IS_MODEL(name)) {                                                                          \
        SHOW_VARIED_##name(p, params_##name(material, point))                                      \
    }
    EACH_MODEL(SHOW_VARIED)
    return p;
}

// Adds the members that come from the model, as particles/fields.glsl has them.
Particle with_response(Particle p, Record r, Point point) {
    uint material = material_of(r);
    Response response = respond(material, point);
    p.deformation = keeps_only_volume(material) ? matd(pow(1.0 + point.H[2][2], 1.0 / float(DIM)))
                                                : matd(point.H) + matd(1.0);
    p.volume_ratio = 1.0 + volume_change(point.H);
    float per_volume = 1.0 / (p.volume_ratio == 0.0 ? 1e-8 : p.volume_ratio);
    p.density = density_of(r, material) * per_volume / plastic_volume_ratio(point);
    p.stress = response.stress * per_volume;
    return p;
}

// Whether a position is outside the domain by more than the rounding of a float.
bool leaves_domain(vecd position, vecd corner) {
    vecd size = dx * cells_in_domain(Place(domain_end_cell, domain_end_fraction));
    vecd offset = position - corner;
    vecd rounding = 4e-7 * (abs(corner) + size);
    return any(greaterThan(max(-offset, offset - size), rounding));
}

// `corner` is the domain's near one, as the kernel measures positions.
int fault_of(Particle before, Particle after, vecd corner) {
#define OR_SPOILS_STATE(name) || SPOILS(name)
#define OR_SPOILS_MEMBER(type, name) || SPOILS(name)
#define OR_CHANGES_STATE(name) || CHANGES(name)
#define OR_CHANGES_MEMBER(type, name) || CHANGES(name)
#define OR_CHANGES_CHANNEL(type, name, number) || CHANGES(grid.name)
    if (SPOILS(position) || SPOILS(velocity) || SPOILS(affine) || SPOILS(deformation) ||
        SPOILS(mass) || SPOILS(volume_ratio) ||
        SPOILS(temperature) EACH_STATE(OR_SPOILS_STATE) EACH_OWN(OR_SPOILS_MEMBER)) {
        return FAULT_NOT_FINITE;
    }
    if (CHANGES(id) || CHANGES(body) || CHANGES(density) || CHANGES(pressure) ||
        CHANGES(acceleration) || CHANGES(displacement) ||
        CHANGES(stress) EACH_ABSENT(OR_CHANGES_STATE) EACH_VARIED_PARAM(OR_CHANGES_MEMBER)
            EACH_CHANNEL(OR_CHANGES_CHANNEL)) {
        return FAULT_READ_ONLY;
    }
    if (CHANGES(position) && leaves_domain(after.position, corner)) {
        return FAULT_OUTSIDE;
    }
#define EMPTIES(member) (CHANGES(member) && after.member <= 0.0)
    bool empties = EMPTIES(mass) || EMPTIES(temperature) || EMPTIES(volume_ratio);
    return empties ? FAULT_NOT_POSITIVE : NO_FAULT;
}
