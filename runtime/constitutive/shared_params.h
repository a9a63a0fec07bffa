/* The parameters that a material has whatever its model. */
#pragma once

#include "base/params.h"

enum { MAX_MODEL_PARAMS = 29 /* a direction counts as 3 */, SHARED_PARAMS = 34 };

#define ROOM_TEMPERATURE 293.15 /* as in constitutive/model.glsl */

typedef struct thermal {
    double conductivity, heat_capacity, temperature;
    double thermal_expansion, plastic_heating, buoyancy;
    double softens_from, softens_to, hot_stiffness, hot_viscosity;
    double melting_point, latent_heat, boiling_point, boiling_heat;
    double ignition_temperature, heat_of_combustion, fuel, burn_rate, smoke_yield;
    double explosive_energy, trigger_pressure, fuse_time;
} thermal;

typedef struct toughness {
    double fracture_energy, fracture_stress, fibre_strength;
} toughness;

typedef struct magnetic {
    double susceptibility, saturation, remanence;
    vector magnetised_along;
} magnetic;

/* What a model's table of parameters stores into. One that is not set is NaN. */
typedef struct material_values {
    double density;
    vector color;
    double opacity, max_speed, grain_size;
    thermal heat;
    toughness toughness;
    magnetic magnetic;
    vector own[MAX_MODEL_PARAMS]; /* a number is the first component */
} material_values;

extern const param shared_params[SHARED_PARAMS];

static inline param_table shared_table(void) {
    return PARAM_TABLE("material", shared_params);
}

static inline bool is_set(double value) {
    return !isnan(value);
}

static inline double value_or(double value, double fallback) {
    return is_set(value) ? value : fallback;
}

/* Whether the two differ in anything to do with heat. */
bool thermal_differs(const material_values *a, const material_values *b);

/* Refuses values that are each in range, and do not go together. */
mpmrt_status shared_check(const material_values *values, errors *errors);
