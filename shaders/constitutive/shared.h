// What C and GLSL share about materials.
#pragma once
#include "base/shared.h"

#define ROOM_KELVIN 293.15

SHARED_INT(MAX_MODEL_PARAMS, 29); // floats, of which a direction takes 3
SHARED_INT(MAX_MODEL_STATES, 24);

// A particle's own value of a parameter is stored with these bits flipped. They are a NaN's, so
// that a word of 0 stands for no value.
SHARED_UINT(OWN_VALUE_MARK, 0x7fc00001);

// The start of a material's row on the GPU. The members that systems add come after these.
#define MATERIAL_ROW_MEMBERS                                                                       \
    uint model, color;                                                                             \
    float density, max_speed, surface_tension, interfacial_tension;                                \
    float params[MAX_MODEL_PARAMS];                                                                \
    float grain_size; /* 0 for the size of a particle */                                           \
    bool32 is_coupled_sph;                                                                         \
    float averaged;   /* the share of its volumetric strain that is the grid's mean */             \
    float bulk_share; /* its bulk modulus over density * wave_speed^2 */                           \
    bool32 is_continuous, splits;

// The result of constitutive/moduli.comp. The first two are divided by the longitudinal modulus.
SHARED_STRUCT(measured_moduli, MeasuredModuli) {
    float bulk, shear, longitudinal;
    bool32 yields;
};

// A specimen after one step. Components are in the order xx, yy, zz, xy, yz, xz.
SHARED_STRUCT(specimen_row, SpecimenRow) {
    float3x3 H;
    float strain[6]; // of this step; a shear is the sum of its two entries
    float stress[6], states[MAX_MODEL_STATES];
    bool32 has_met; // the stress is the one that was asked for
};
