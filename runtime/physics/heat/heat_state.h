/* What heat adds to a world: its settings, the time that it lags by, and the script's transitions.
 */
#pragma once

#include "world/world.h"

typedef struct heat_settings {
    double heat_speed;
    double ambient_temperature, heat_transfer, emissivity;
    double wall_temperature[MAX_FACES]; /* NaN where a wall insulates */
    mpmrt_value all_temperatures;       /* one for all walls, until it is copied to each */
} heat_settings;

extern const extension heat_settings_extension;

static inline heat_settings *heat_settings_of(const settings *settings) {
    return settings_extension(settings, &heat_settings_extension);
}

/* Whether bare surfaces exchange heat with empty space. */
static inline bool surfaces_cool(const heat_settings *heat) {
    return heat->heat_transfer > 0 || heat->emissivity > 0;
}

mpmrt_status heat_check_settings(settings *settings, errors *errors, const mpmrt_entry *entries);

/* Whether these settings make the particles gain or lose heat. */
bool settings_have_heat(const settings *settings);

/* Heat is off, and costs nothing, until something in the scene is hot, cold or can change. */
static inline bool heat_is_on(const world *world) {
    return layout_has(&world->particles.layout, "temperature");
}

enum { MAX_TRANSITIONS = 256 };

/* A change of material at a temperature, as sim:transition declares it. */
typedef struct transition {
    uint32_t from, to; /* indices of materials */
    bool is_rising;
    double temperature;
    double latent_heat; /* in J/kg, the warmer material's excess; NaN if it is not given */
} transition;

typedef struct heat_state {
    system_state base;          /* its parts are the heaters */
    int64_t next_update;        /* the number of a substep */
    int64_t pending_substeps;   /* since the last update */
    double pending_seconds;     /* of heat flow, in those substeps */
    unsigned compiled_features; /* the heat_feature bits that the generated GLSL allows for */
    size_t transition_count;
    transition transitions[MAX_TRANSITIONS];
} heat_state;

static inline heat_state *heat_of(const world *world) {
    return world_system(world, "heat");
}

mpmrt_status heat_serialize(system_state *system, codec *codec);
