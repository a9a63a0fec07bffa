#include "physics/heat/heat_state.h"

#include <string.h>

#include "constitutive/material_values.h"

#define AT(member) offsetof(heat_settings, member)
#define WALL_TEMPERATURE(name, face)                                                               \
    {                                                                                              \
        "wall_temperature." name, PARAM_NUMBER, AT(wall_temperature[face]), 0, POSITIVE, "K",      \
            "the wall's temperature; by default, it insulates",                                    \
            PARAM_OPTIONAL | PARAM_LIVE | PARAM_CLEARABLE                                          \
    }

static const param params[] = {
    WALL_TEMPERATURE("xmin", 0),
    WALL_TEMPERATURE("xmax", 1),
    WALL_TEMPERATURE("ymin", 2),
    WALL_TEMPERATURE("ymax", 3),
    WALL_TEMPERATURE("zmin", 4),
    WALL_TEMPERATURE("zmax", 5),
    {"wall_temperature", PARAM_VALUE, AT(all_temperatures), 0, ANY, "",
     "a number in K, or a table of them by face", PARAM_LIVE, .kinds = KIND(NUMBER) | KIND(NONE)},
    {"heat_speed", PARAM_NUMBER, AT(heat_speed), 1, NON_NEGATIVE, "",
     "seconds of heat flow in a second of motion", PARAM_LIVE},
    {"ambient_temperature", PARAM_NUMBER, AT(ambient_temperature), ROOM_KELVIN, POSITIVE, "K",
     "the temperature of empty space", PARAM_LIVE},
    {"heat_transfer", PARAM_NUMBER, AT(heat_transfer), 0, NON_NEGATIVE, "W/(m^2 K)",
     "the coefficient of heat loss from a bare surface to empty space", PARAM_LIVE},
    {"emissivity", PARAM_NUMBER, AT(emissivity), 0, RANGE(0, 1), "",
     "the emissivity of a bare surface", PARAM_LIVE},
};

const extension heat_settings_extension = {
    OF_SETTINGS, sizeof(heat_settings), {"", params, COUNT_OF(params)}};

/* Copies a temperature for all walls to each solid wall that is not given its own. */
mpmrt_status heat_check_settings(settings *settings, errors *errors, const mpmrt_entry *entries) {
    const param number = {"wall_temperature", PARAM_NUMBER, 0, 0, POSITIVE, "K"};
    heat_settings *heat = heat_settings_of(settings);
    bool is_for_all = false;
    double for_all = NAN;
    for (const mpmrt_entry *entry = entries; entry && entry->key; entry++) {
        is_for_all = is_for_all || strcmp(entry->key, number.name) == 0;
    }
    if (heat->all_temperatures.kind) {
        TRY(param_store(&number, errors, heat->all_temperatures, &(int){0}, &for_all));
        heat->all_temperatures = (mpmrt_value){0};
    }
    for (int face = 0; face < MAX_FACES; face++) {
        const char *name = params[face].name;
        bool has_wall = face < 2 * settings->dimension && is_solid(settings->walls[face]);
        bool is_given = entries_find(entries, name).kind;
        if (is_given && !has_wall) {
            return REFUSE(errors, "%s is given, but there is no wall there", name);
        }
        if (!is_given && is_for_all && has_wall) {
            heat->wall_temperature[face] = for_all;
        }
    }
    return MPMRT_OK;
}

bool settings_have_heat(const settings *settings) {
    const heat_settings *heat = heat_settings_of(settings);
    bool has_heat = surfaces_cool(heat) || heat->ambient_temperature != ROOM_KELVIN;
    for (int face = 0; face < MAX_FACES; face++) {
        has_heat = has_heat || is_set(heat->wall_temperature[face]);
    }
    return has_heat;
}

mpmrt_status heat_serialize(system_state *system, codec *codec) {
#define SETTING(name, count)                                                                       \
    { #name, offsetof(heat_settings, name), count, MEMBER_OPTIONAL }
    static const member settings[] = {SETTING(heat_speed, 1), SETTING(ambient_temperature, 1),
                                      SETTING(heat_transfer, 1), SETTING(emissivity, 1),
                                      SETTING(wall_temperature, MAX_FACES)};
    heat_state *heat = (heat_state *)system;
    world *world = system->world;
    int64_t materials = codec_is_writing(codec) ? (int64_t)world->materials.count
                                                : parts_made_in(codec, "materials");
    codec_enter(codec, "%s", "");
    codec_members(codec, settings, COUNT_OF(settings), heat_settings_of(&world->settings));

    codec_enter(codec, "heat.");
    if (!codec_has(codec, "owed")) { /* a file from before heat; the transitions stay */
        if (codec->mode == CODEC_LOAD) {
            heat->pending_substeps = heat->next_update = 0;
            heat->pending_seconds = 0;
        }
        return MPMRT_OK;
    }
    heat->pending_substeps = codec_count(codec, "waited", heat->pending_substeps, CODEC_MOST);
    heat->next_update = codec_count(codec, "due", heat->next_update, CODEC_MOST);
    heat->pending_seconds = codec_number(codec, "owed", heat->pending_seconds);
    size_t count =
        (size_t)codec_size(codec, "transitions", (int64_t)heat->transition_count, MAX_TRANSITIONS);
    heat->transition_count = codec->mode == CODEC_LOAD ? count : heat->transition_count;
    for (size_t i = 0; i < count; i++) {
        codec_enter(codec, "heat.transitions.%zu.", i + 1);
        transition *each = &heat->transitions[i];
        each->from = (uint32_t)codec_count(codec, "from", each->from, materials - 1);
        each->to = (uint32_t)codec_count(codec, "to", each->to, materials - 1);
        each->is_rising = codec_flag(codec, "is_rising", each->is_rising);
        each->temperature = codec_number(codec, "temperature", each->temperature);
        each->latent_heat = codec_number(codec, "latent_heat", each->latent_heat);
    }
    return MPMRT_OK;
}
