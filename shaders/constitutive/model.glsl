// The scene's constitutive models, and their inputs: the table of materials, and a Point.
#include "constitutive/shared.h"
#include "generated/layout.glsl"
#include "lib/dimension.glsl"
#include "lib/strain.glsl"
#include "world/cell.glsl"

// Declares the types of SYSTEM_ROW_MEMBERS.
#include "generated/material_row.glsl"

struct MaterialRow {
    MATERIAL_ROW_MEMBERS
    SYSTEM_ROW_MEMBERS
};

layout(std430) restrict readonly buffer material_table {
    MaterialRow materials[];
};

uniform uint only_material;

// A uniform costs less than a load, and serves a shader that looks up only particles' materials.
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

const float ROOM_TEMPERATURE = ROOM_KELVIN;

// A particle's own value of a parameter that varies, from its column, or else the material's.
float own_or(uint own, float usual) {
    return own == 0u ? usual : uintBitsToFloat(own ^ OWN_VALUE_MARK);
}

// What a model sees of a particle. If the model keeps only volume, H = diag(0, 0, J - 1).
#define DECLARE_STATE(name) float name;
#define DECLARE_VARIED(name) uint name;
struct Point {
    mat3 H; // F - I
    mat3 L; // the velocity gradient
    float dt;
    float temperature;
    float crack;                        // for a system that models damage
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

// A system may change a model's stiffnesses and viscosities, by defining `softened` and SOFTENS.
#include "generated/params.glsl"
#ifndef SOFTENS
#define softened(value, is_viscous, material, p) (value)
#endif

// Defines EACH_MODEL(X) over the suffixes that each model's names have been given.
#include "generated/models.glsl"
