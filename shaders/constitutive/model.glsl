// What a model is given, and the models that the scene has.
#include "generated/layout.glsl"
#include "lib/dimension.glsl"
#include "lib/strain.glsl"
#include "world/cell.glsl"

// As in constitutive/material_table.c. One that does not change has itself as the other material,
// and a temperature that is never passed.
struct Thermal {
    float conductivity, capacity, base;
    float expansion, plastic_heating, buoyancy;
    float softens_from, softens_to, log_stiffness, log_viscosity;
    float warmer_above, colder_below;
    float lacks_above, lacks_below; // where it would change, if its solver could do that
    uint warmer, colder, spent;
    float ignition_temperature, trigger_pressure, burn_rate, fuel_heat, smoke;
    bool is_explosive, is_blast;
};

// An energy of 0 does not crack.
struct Toughness {
    float energy, stress, fibre_strength;
};

struct Magnetic {
    float susceptibility, saturation, remanence;
    float along[3];
};

struct MaterialRow {
    uint model;
    uint color;
    float density;
    float max_speed;
    float surface_tension;
    float interfacial_tension;
    float params[MAX_MODEL_PARAMS];
    Thermal heat;
    Toughness toughness;
    Magnetic magnetic;
    float grain_size; // 0 for its particles' own
    bool is_guest;
    float averaged;             // the share of its volumetric strain that is the grid's mean
    float bulk_share;           // its bulk modulus over density * wave_speed^2
    bool is_continuous, splits; // constitutive/solids.h
};

layout(std430) restrict readonly buffer material_table {
    MaterialRow materials[];
};

uniform uint only_material;

// A uniform costs less than a load.
#if MATERIAL_COUNT_IS_ONE && defined(ASKS_ONLY_OF_PARTICLES)
struct OnlyRow {
    float density, params[MAX_MODEL_PARAMS];
};

uniform OnlyRow only_row;
#define ROW(material) only_row
#else
#define ROW(material) materials[material]
#endif

uniform float dt;

const float ROOM_TEMPERATURE = 293.15;

// A particle's own value of a parameter is kept with these bits flipped, which are a NaN's, so that
// a word of 0 stands for none. As in particles/variation.h.
const uint OWN_VALUE_MARK = 0x7fc00001u;

float own_or(uint own, float usual) {
    return own == 0u ? usual : uintBitsToFloat(own ^ OWN_VALUE_MARK);
}

// What a model sees of a particle. One that keeps only its volume has H = diag(0, 0, J - 1).
#define DECLARE_STATE(name) float name;
#define DECLARE_VARIED(name) uint name;
struct Point {
    mat3 H; // F - I
    mat3 L; // the velocity gradient
    float dt;
    float temperature;
    float crack;                        // physics/fracture/fracture.glsl
    float mpm_mean_shift, mpm_dilation; // constitutive/volume.glsl
    EACH_STATE(DECLARE_STATE)
    EACH_VARIED(DECLARE_VARIED)
};

Point blank_point() {
#define ZERO_STATE(name) , 0.0
#define NOT_VARIED(name) , 0u
    return Point(mat3(0.0), mat3(0.0), dt, ROOM_TEMPERATURE, 0.0, 0.0,
                 0.0 EACH_STATE(ZERO_STATE) EACH_VARIED(NOT_VARIED));
}

// A stiffness or, if `is_viscous`, a viscosity at the point's temperature. It falls geometrically.
float softened(float value, bool is_viscous, uint material, Point p) {
#ifdef SOFTENS
    float from = materials[material].heat.softens_from, to = materials[material].heat.softens_to;
    float at_end = is_viscous ? materials[material].heat.log_viscosity
                              : materials[material].heat.log_stiffness;
    value *= value < FLOAT_MAX ? exp(at_end * clamp((p.temperature - from) / (to - from), 0.0, 1.0))
                               : 1.0;
#endif
    return value;
}

// Defines EACH_MODEL(X) over the suffixes that each model's names have been given.
#include "generated/models.glsl"
