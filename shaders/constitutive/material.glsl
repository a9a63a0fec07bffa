// A particle's kind of material, strain, state and size, and its response under the scene's models.
#include "constitutive/coupled_sph.glsl"
#include "constitutive/model.glsl"
#include "constitutive/volume.glsl"
#include "generated/layout.glsl"
#include "world/position.glsl"

// diag(0, 0, J - 1), built whole, since NVIDIA's compiler can lose a store to a matrix's entry.
mat3 strain_of_volume(float change) {
    return mat3(vec3(0.0), vec3(0.0), vec3(0.0, 0.0, change));
}

#if MODEL_COUNT == 1
#define IS_MODEL(name) true
#else
#define IS_MODEL(name) (materials[material].model == MODEL_##name)
#endif

uint material_of(Record r) {
    return bool(MATERIAL_COUNT_IS_ONE) ? only_material : get_material(r);
}

bool keeps_only_volume(uint material) {
#define OR_VOLUME(name) || (ONLY_VOLUME_##name && IS_MODEL(name))
    return false EACH_MODEL(OR_VOLUME);
}

// H with more volumetric strain, and the same shape.
mat3 dilated(mat3 H, float strain, uint material) {
    return keeps_only_volume(material) ? strain_of_volume(H[2][2] + expm1(strain) * (1.0 + H[2][2]))
                                       : H + expm1(strain / 3.0) * (H + mat3(1.0));
}

// A liquid is a model with a max_expansion.
bool is_liquid(uint material) {
#define OR_LIQUID(name) || (LIQUID_##name && IS_MODEL(name))
    return false EACH_MODEL(OR_LIQUID);
}

// A paste is a liquid that keeps a shear strain. A simple liquid keeps none.
bool is_paste(uint material) {
#define OR_PASTE(name) || (LIQUID_##name && !ONLY_VOLUME_##name && IS_MODEL(name))
    return false EACH_MODEL(OR_PASTE);
}

bool is_gas(uint material) {
#define OR_GAS(name) || (GAS_##name && IS_MODEL(name))
    return false EACH_MODEL(OR_GAS);
}

bool is_simple_liquid(uint material) {
    return is_liquid(material) && keeps_only_volume(material);
}

bool is_solid(uint material) {
    return !is_liquid(material) && !keeps_only_volume(material);
}

// Thermal expansion: a particle's volume at rest divided by its initial volume.
const bool SWELLS = bool(HAS_swelling);
#define swelling_of(r) (SWELLS ? exp(get_swelling(r)) : 1.0)

float given_density_of(Record r, uint material) {
    return own_or(get_vary0_density(r), ROW(material).density);
}

// The density at rest, after thermal expansion.
float density_of(Record r, uint material) {
    return given_density_of(r, material) / swelling_of(r);
}

// The share of a velocity that max_speed leaves.
float share_under_cap(Record r, uint material, vecd velocity) {
    float most = own_or(get_vary0_max_speed(r), materials[material].max_speed);
    return length(velocity) > most ? most / length(velocity) : 1.0;
}

// H[2][2] shares the position's lane; the rest of H is stored only in a scene with solids.
const uint LANES_shear = LANES_strain_x | LANES_strain_y | LANES_strain_z;

mat3 strain_of(Record r) {
    return mat3(widen(get_strain_x(r)), widen(get_strain_y(r)), get_strain_z(r), get_strain_zz(r));
}

void set_strain(inout Record r, mat3 H) {
    set_strain_zz(r, H[2][2]);
    set_strain_x(r, vecd(H[0]));
    set_strain_y(r, vecd(H[1]));
    set_strain_z(r, H[2].xy);
}

#define CRACKS HAS_crack

#define OR_STATE_LANES(name) | LANES_state_##name
const uint LANES_state = LANES_crack | LANES_dilation EACH_STATE(OR_STATE_LANES);

float temperature_of(Record r) {
    return get_temperature(r) > 0.0 ? get_temperature(r) : ROOM_TEMPERATURE;
}

Point point_of(Record r) {
    Point p = blank_point();
    p.temperature = temperature_of(r);
    p.crack = get_crack(r);
    p.mpm_mean_shift = get_mean_shift(r);
    p.mpm_dilation = get_dilation(r);
    p.H = strain_of(r);
    p.L = widen(get_affine(r));
#define GET_STATE(name) p.name = get_state_##name(r);
    EACH_STATE(GET_STATE)
#define GET_VARIED(name) p.name = get_##name(r);
    EACH_VARIED(GET_VARIED)
    return p;
}

void set_state(inout Record r, Point p) {
    set_crack(r, p.crack);
    set_mean_shift(r, p.mpm_mean_shift);
    set_dilation(r, p.mpm_dilation);
#define SET_STATE(name) set_state_##name(r, p.name);
    EACH_STATE(SET_STATE)
}

void reset_state(inout Record r, uint material) {
    Point p = blank_point();
#define DEFAULT_STATE(name)                                                                        \
    if (IS_MODEL(name)) {                                                                          \
        default_state_##name(p);                                                                   \
    }
    EACH_MODEL(DEFAULT_STATE)
    set_state(r, p);
}

struct Response {
    mat3 stress; // Kirchhoff stress, per unloaded volume
    float wave_speed;
    float kinematic_viscosity;
    float uncracked; // the share of its model's energy that damage has left
};

// The work of one return mapping, per rest volume: von Mises stress times plastic strain.
float plastic_work(mat3 stress, Point before, Point after) {
#ifdef HAS_state_plastic_strain
    mat3 shear = deviator(stress);
    return sqrt(1.5 * contract(shear, shear)) * (after.plastic_strain - before.plastic_strain);
#else
    return 0.0;
#endif
}

// A system may damage the material around its model, by defining both functions and DAMAGES.
#include "generated/stress.glsl"
#ifndef DAMAGES
#define before_model(material, p)
#define after_model(material, fibres, trial, p, response)
#endif

// Runs the model, whose return mapping may correct H and advance the state in `p`. Only the call
// that begins a substep stores `p`, so a substep counts once however often stress is asked for.
Response respond(uint material, inout Point p) {
    Response response = Response(mat3(0.0), 0.0, 0.0, 1.0);
    vec3 fibres = vec3(0.0);
    mat3 own = p.H, shifted = bool(AVERAGES) && p.mpm_mean_shift != 0.0
                                  ? dilated(own, p.mpm_mean_shift, material)
                                  : own;
    p.H = shifted;
    before_model(material, p);
    Point trial = p;
#define RESPOND(name)                                                                              \
    if (IS_MODEL(name)) {                                                                          \
        Params_##name m = params_##name(material, p);                                              \
        response.stress = kirchhoff_stress_##name(m, p);                                           \
        response.wave_speed = wave_speed_##name(m, p);                                             \
        response.kinematic_viscosity = kinematic_viscosity_##name(m, p);                           \
        fibres = fibres_at_rest_##name(m);                                                         \
    }
    EACH_MODEL(RESPOND)
#if DILATES
    p.mpm_dilation += is_solid(material) ? plastic_dilation(trial, p) : 0.0;
    response.wave_speed *= sqrt(plastic_volume_ratio(p));
#endif

    after_model(material, fibres, trial, p, response);
#if AVERAGES
    if (p.mpm_mean_shift != 0.0) {
        if (differs(shifted, p.H)) {
            p.mpm_mean_shift *= share_unrelieved(shifted, p.H);
            own = dilated(p.H, -p.mpm_mean_shift, material);
        }
        p.H = own;
    }
#endif
    return response;
}

float wave_speed_of(uint material, Point p) {
    float speed = 0.0;
#define ASK_SPEED(name)                                                                            \
    speed = IS_MODEL(name) ? wave_speed_##name(params_##name(material, p), p) : speed;
    EACH_MODEL(ASK_SPEED)
    return speed;
}

// Whether a point enters the grid's mean of volumetric strain. One that has come apart does not.
bool is_averaged(uint material, Point p) {
#if CRACKS
    if (p.damage >= 1.0) {
        return false;
    }
#endif
    return bool(AVERAGES) && materials[material].averaged > 0.0 && gaps_of(p) <= 0.0;
}

// The tangent bulk modulus, for a solid whose volumetric strain is averaged.
float bulk_modulus_at(Record r, uint material, Point p) {
    float speed = wave_speed_of(material, p);
    return materials[material].bulk_share * density_of(r, material) * speed * speed;
}

// Compares bits, so that the compiler can drop the test for a model that changes nothing.
bool has_changed(Point a, Point b) {
    bool changed = differs(a.H, b.H) || differs(vec3(a.crack), vec3(b.crack));
#define COMPARE_STATE(name) changed = changed || differs(vec3(a.name), vec3(b.name));
    EACH_STATE(COMPARE_STATE)
    return changed;
}

bool is_sound(Response response, Point p) {
    float sum = dot(row_sums(response.stress), vec3(1.0)) + response.wave_speed;
#define ADD_STATE(name) sum += p.name;
    EACH_STATE(ADD_STATE)
    return is_finite(sum + response.kinematic_viscosity);
}

// The speed that limits the time step: that of waves, raised for the damping that viscosity adds.
// A lone particle is stable for dt < dx^2 / (4 nu), which the factor maps to a Courant number 0.6.
float signal_speed(Response response, float cell_size) {
    float viscous = 1.2 * response.kinematic_viscosity / cell_size;
    return viscous + length(vec2(viscous, response.wave_speed));
}

// The elastic energy per rest volume.
float elastic_energy_density(uint material, Point p) {
    float energy = 0.0;
#define ASK_ENERGY(name)                                                                           \
    energy = IS_MODEL(name) ? energy_density_##name(params_##name(material, p), p) : energy;
    EACH_MODEL(ASK_ENERGY)
    return energy;
}

struct Liquid {
    float max_expansion;
    float sound_speed; // at rest
};

Liquid liquid_of(uint material, Point p) {
    Liquid liquid = Liquid(0.0, 0.0);
    p.H = mat3(0.0);
#define ASK_LIMITS(name)                                                                           \
    if (LIQUID_##name && IS_MODEL(name)) {                                                         \
        Params_##name m = params_##name(material, p);                                              \
        liquid = Liquid(max_expansion_##name(m), wave_speed_##name(m, p));                         \
    }
    EACH_MODEL(ASK_LIMITS)
    return liquid;
}

uniform float cell_volume;

// A particle's volume and mass, in terms that do not depend on the size of a cell.
struct Size {
    float share; // of a cell's volume, at rest
    float mass;  // divided by the volume of a cell
};

// Each of the optional columns is 0 where it was not given.
Size size_of(Record r, uint material) {
    float density = given_density_of(r, material);
    Size size = Size(1.0 / float(1 << DIM), 0.0);
    float depth = 1.0;
    size.share = get_given_share(r) > 0.0 ? get_given_share(r) : size.share;
    depth = get_given_depth(r) > 0.0 ? get_given_depth(r) : depth;
    if (get_given_mass(r) > 0.0) {
        size.mass = get_given_mass(r) / cell_volume;
        size.share = size.mass / (density * depth) * swelling_of(r);
        return size;
    }
    return Size(size.share * swelling_of(r), density * size.share * depth);
}

// The volume in cells at which one particle of gas overfills its nodes.
const float MOST_GAS_SHARE = 8.0;

// The share of a cell that a particle fills. It is the present volume for a gas, and for a solid in
// a scene with separate bodies, whose contact depends on it. Otherwise it is the unloaded volume.
float share_taken(Size size, uint material, Point p) {
    if (is_gas(material)) {
        return min(size.share * (1.0 + p.H[2][2]), MOST_GAS_SHARE);
    }
#if HAS_field
    size.share *= is_solid(material) ? clamp(1.0 + volume_change(p.H), 0.1, 2.0) : 1.0;
#endif
    return size.share * plastic_volume_ratio(p);
}
