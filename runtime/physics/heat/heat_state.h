/* What heat adds to a world: its settings, its own clock, and the script's transitions. */
#pragma once

#include "world/world.h"

typedef struct heat_settings {
    double heat_speed;
    double ambient_temperature, heat_transfer, emissivity;
    double wall_temperature[MAX_FACES]; /* NaN where a wall insulates */
    mpmrt_value all_temperatures;       /* as it is given, until it has gone to each wall */
} heat_settings;

extern const extension heat_settings_extension;

static inline heat_settings *heat_settings_of(const settings *settings) {
    return settings_extension(settings, &heat_settings_extension);
}

static inline bool meets_surroundings(const settings *settings) {
    return heat_settings_of(settings)->heat_transfer > 0 ||
           heat_settings_of(settings)->emissivity > 0;
}

mpmrt_status heat_check_settings(settings *settings, errors *errors, const mpmrt_entry *entries);

/* Whether these settings make the particles gain or lose heat. */
bool settings_have_heat(const settings *settings);

/* Until something in the scene is hot, cold or can change, heat costs nothing. */
static inline bool heat_is_on(const world *world) {
    return layout_has(&world->particles.layout, "temperature");
}

enum { MAX_TRANSITIONS = 256 };

/* A particle of one material becomes another when it passes a temperature. */
typedef struct transition {
    uint32_t from, to; /* their places among the materials */
    bool is_rising;
    double temperature;
    double latent_heat; /* that the warmer one has more, in J/kg; NaN if it is not given */
} transition;

typedef struct heat_state {
    system_state base; /* its parts are the heaters */
    int64_t due;       /* the substep at which heat next catches up */
    int64_t waited;    /* substeps since it last did */
    double owed;       /* the seconds of heat that those are */
    size_t transition_count;
    transition transitions[MAX_TRANSITIONS]; /* those that the script has declared */

    /* What the generated GLSL allows for, of the materials in use. */
    bool changes, softens, floats;
} heat_state;

static inline heat_state *heat_of(const world *world) {
    return world_system(world, "heat");
}

mpmrt_status heat_serialize(system_state *system, codec *codec);
