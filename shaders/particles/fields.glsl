// A particle's fields in SI units: the one place that unpacks and packs them.
#include "particles/coordinates.glsl"
#include "particles/temperature.glsl"

#define DECLARE_STATE_FIELD(name) float state_##name;
#define DECLARE_OWN_FIELD(type, name) type own_##name;
struct Fields {
    uint id;
    uint material;
    uint body;
    Place position;
    vecd velocity;
    matd affine;
    matd deformation;
    float mass;
    float volume_ratio;
    float density;
    mat3 stress;
    float pressure;
    float temperature;
    float first_temperature; // sets a new particle's temperature, with no thermal expansion
    Binary64 heat;
    float elastic_energy;
    float share;
    float rest_density;
    float plastic_strain, damage; // zeros, for a scene whose models lack these states
    vecd rounded_position;
    vec4 momentum_and_mass;
    EACH_STATE(DECLARE_STATE_FIELD)
    EACH_VARIED(DECLARE_VARIED)
    EACH_OWN(DECLARE_OWN_FIELD)
};

// These test each number alone, since a sum of large finite numbers may overflow.
bool own_is_finite(uint n) {
    return true;
}

bool own_is_finite(float x) {
    return is_finite(x);
}

bool own_is_finite(vecd v) {
    return is_finite(v.x) && is_finite(v.y) && is_finite(v[DIM - 1]);
}

bool own_is_finite(matd m) {
    return own_is_finite(m[0]) && own_is_finite(m[1]) && own_is_finite(m[DIM - 1]);
}

bool own_is_finite(Fields f) {
#define OWN_IS_FINITE(type, name) own_is_finite(f.own_##name) &&
    return EACH_OWN(OWN_IS_FINITE) true;
}

Fields unpack(Record r) {
    uint material = get_material(r);

    Size size = size_of(r, material);
    Point point = point_of(r);

    Fields p;
#define UNPACK_STATE(name) p.state_##name = point.name;
    EACH_STATE(UNPACK_STATE)
#define UNPACK_VARIED(name) p.name = point.name;
    EACH_VARIED(UNPACK_VARIED)
#define UNPACK_OWN(type, name) p.own_##name = get_own_##name(r);
    EACH_OWN(UNPACK_OWN)
#ifdef WITHOUT_MODELS // models take long to compile, even if their results go unused
    Response response = Response(mat3(0.0), 0.0, 0.0, 1.0);
    float energy = 0.0;
#else
    Response response = respond(material, point);
    float energy = response.uncracked * elastic_energy_density(material, point);
#endif
    p.id = get_id(r);
    p.material = material + 1u;
    p.body = get_body(r) + 1u;
    p.position = place_of(r);
    p.rounded_position = rounded_coordinates(p.position, domain_min);
    p.velocity = get_velocity(r);
    p.affine = get_affine(r);
    p.deformation = keeps_only_volume(material) ? matd(pow(1.0 + point.H[2][2], 1.0 / float(DIM)))
                                                : matd(point.H) + matd(1.0);
    p.mass = size.mass * cell_volume;
    p.mass = get_given_mass(r) > 0.0 ? get_given_mass(r) : p.mass;
    p.momentum_and_mass = p.mass * vec4(widen(p.velocity), 1.0);
    p.share = size.share;
    p.plastic_strain = p.damage = 0.0;
    p.volume_ratio = 1.0 + volume_change(point.H);
    float per_volume = 1.0 / (p.volume_ratio == 0.0 ? 1e-8 : p.volume_ratio); // dust can collapse
    p.rest_density = density_of(r, material);
    p.density = p.rest_density * per_volume / plastic_volume_ratio(point);
    p.stress = response.stress * per_volume;
    p.pressure = -trace(p.stress) / 3.0;
    p.temperature = point.temperature;
    p.first_temperature = 0.0;
    p.heat = binary64_of(times(heat_of(r, material), p.mass));
    p.elastic_energy = energy * plastic_volume_ratio(point) * p.mass / p.rest_density;
#if HAS_solved_pressure // the solver's pressure replaces the model's
    p.stress += mat3(p.pressure - get_solved_pressure(r));
    p.pressure = get_solved_pressure(r);
    p.elastic_energy = 0.0;
#endif
    return p;
}

// H after a change of deformation, volume ratio or material, in the new material's form.
mat3 strain_after(mat3 H, Fields before, Fields after) {
    bool was_volume = keeps_only_volume(before.material - 1u);
    bool is_volume = keeps_only_volume(after.material - 1u);
    if (after.deformation != before.deformation || (was_volume && !is_volume)) {
        float zz = DIM == 3 || was_volume ? 0.0 : H[2][2];
        H = widen(after.deformation - matd(1.0)) + strain_of_volume(zz);
    } else if (after.volume_ratio != before.volume_ratio && is_volume) {
        H = strain_of_volume(after.volume_ratio - 1.0);
    } else if (after.volume_ratio != before.volume_ratio) {
        float scale = pow(abs(after.volume_ratio / before.volume_ratio), 1.0 / float(DIM));
        H += widen((scale - 1.0) * before.deformation);
    }
    return is_volume ? strain_of_volume(volume_change(H)) : H;
}

// Call this last, since a new temperature may change the particle's phase, and so its material.
void pack_temperature(inout Record r, Fields before, Fields after) {
    uint material = after.material - 1u;
    if (after.first_temperature > 0.0 || after.temperature != before.temperature) {
        expand(r, material, after.temperature - before.temperature);
        impose_temperature(r, material,
                           after.first_temperature > 0.0 ? after.first_temperature
                                                         : after.temperature);
    }
    if (after.material != before.material) {
        set_excess_heat(r, uvec2(0u));
    }
}

// Stores only what differs from `before`, so that a field written as it was read keeps its bits.
void pack(inout Record r, Fields before, Fields after) {
    if (after.position != before.position) {
        set_place(r, after.position);
    }
    set_velocity(r, after.velocity);
    set_affine(r, after.affine);
    if (after.material != before.material || after.deformation != before.deformation ||
        after.volume_ratio != before.volume_ratio) {
        set_strain(r, strain_after(strain_of(r), before, after));
        set_material(r, after.material - 1u);
        set_mean_shift(r, 0.0);
    }
    if (materials[after.material - 1u].model != materials[before.material - 1u].model) {
        reset_state(r, after.material - 1u);
    }
#define PACK_STATE(name)                                                                           \
    if (after.state_##name != before.state_##name) {                                               \
        set_state_##name(r, after.state_##name);                                                   \
    }
    EACH_STATE(PACK_STATE)
#define PACK_VARIED(name) set_##name(r, after.material == before.material ? after.name : 0u);
    EACH_VARIED(PACK_VARIED)
#define PACK_OWN(type, name) set_own_##name(r, after.own_##name);
    EACH_OWN(PACK_OWN)
    if (after.mass != before.mass) {
        set_given_mass(r, after.mass);
    }
    pack_temperature(r, before, after);
}
