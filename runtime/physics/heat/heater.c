#include "physics/heat/heater.h"

#include <stdlib.h>

#include "constitutive/material_values.h"
#include "physics/heat/shared.h"
#include "step/clock.h"
#include "world/region.h"

enum { MAX_HEATERS = 256 };

typedef struct heater_state {
    double temperature, power; /* exactly one is NaN */
} heater_state;

typedef struct heater {
    PART_MEMBERS;
    region *region;
    heater_state state;
    bool has_warned;
} heater;

typedef struct request {
    heater_state state;
    mpmrt_value shape;
} request;

static const param params[] = {
    {"temperature", PARAM_NUMBER, offsetof(request, state.temperature), 0, POSITIVE, "K",
     "the temperature at which it holds material", PARAM_OPTIONAL | PARAM_LIVE},
    {"power", PARAM_NUMBER, offsetof(request, state.power), 0, ANY, "W",
     "the power that it gives, or takes if negative", PARAM_OPTIONAL | PARAM_LIVE},
    {"shape", PARAM_VALUE, offsetof(request, shape), 0, ANY, "", "a shape, such as a box",
     PARAM_REQUIRED, .kinds = KIND(HANDLE)},
};

/* The parameters that a heater_state holds. */
static const param_table state_params = {"heater", params, 2};

static mpmrt_status check_state(errors *errors, heater_state state) {
    return is_set(state.temperature) != is_set(state.power)
               ? MPMRT_OK
               : REFUSE(errors, "a heater needs either a temperature, in K, or a power, in W");
}

static void heater_free(void *object) {
    heater *heater = object;
    region_free(heater->world, heater->region);
    free(heater);
}

mpmrt_status heater_create(world *world, const mpmrt_entry *settings, void **created) {
    system_state *system = &heat_of(world)->base;
    request request;
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("heater", params), world->errors, settings, 0, &request));
    TRY(check_state(world->errors, request.state));
    TRY(shape_find(&world->host->registry, request.shape.handle, world->settings.dimension,
                   &shape));
    if (system->parts.count == MAX_HEATERS) {
        return REFUSE(world->errors, "a simulation may have %d heaters at a time", MAX_HEATERS);
    }
    TRY(list_reserve(&system->parts, world->errors));
    heater *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (heater){world, 0, NULL, request.state};
    mpmrt_status status =
        region_create_filled(world, shape, world->settings.domain.min, &made->region);
    status = status ? status : clock_catch_up(world);
    status = status ? status : world_add_column(world, "temperature");
    if (status) {
        heater_free(made);
        return status;
    }
    system_add_part(system, made);
    *created = made;
    return MPMRT_OK;
}

mpmrt_status heaters_upload(const world *world, buffer *table) {
    const list *heaters = world_parts(world, "heat");
    heater_row rows[MAX_HEATERS];
    if (heaters->count == 0) {
        return MPMRT_OK;
    }
    for (size_t i = 0; i < heaters->count; i++) {
        const heater *heater = heaters->items[i];
        rows[i] = (heater_row){{heater->region->key[0], heater->region->key[1]},
                               (float)value_or(heater->state.temperature, 0),
                               (float)value_or(heater->state.power, 0)};
    }
    TRY(buffer_reserve(table, sizeof rows));
    buffer_write(table, 0, heaters->count * sizeof *rows, rows);
    return MPMRT_OK;
}

void heaters_warn_of_unused_power(const world *world, const buffer *table) {
    const list *heaters = world_parts(world, "heat");
    heater_row rows[MAX_HEATERS];
    bool is_read = false;
    for (size_t i = 0; i < heaters->count; i++) {
        heater *heater = heaters->items[i];
        if (heater->has_warned || value_or(heater->state.power, 0) == 0) {
            continue;
        }
        if (!is_read) {
            buffer_read(table, 0, heaters->count * sizeof *rows, rows);
            is_read = true;
        }
        if ((rows[i].nearby[0] | rows[i].nearby[1]) == 0) {
            warn(world->errors,
                 "at t = %.9g s, heater %lld has no material in or beside it, and gives none of "
                 "its %g W while that lasts",
                 world->time, (long long)heater->serial + 1, heater->state.power);
            heater->has_warned = true;
        }
    }
}

static mpmrt_status heater_serialize(codec *codec, void *heater) {
    codec_params(codec, state_params, &((struct heater *)heater)->state);
    return MPMRT_OK;
}

static mpmrt_status heater_report(void *object, const char *key, report *report) {
    (void)key;
    params_report(state_params, &((const heater *)object)->state, report);
    return MPMRT_OK;
}

/* Assigning a temperature clears the power, and the reverse. */
static mpmrt_status heater_assign(void *object, const mpmrt_entry *settings) {
    heater *heater = object;
    world *world = heater->world;
    request request = {{NAN, NAN}};
    TRY(world_check_idle(world));
    TRY(params_assign(PARAM_TABLE("heater", params), world->errors, settings, 0, &request));
    TRY(check_state(world->errors, request.state));
    TRY(params_equal(state_params, &heater->state, &request.state) ? MPMRT_OK
                                                                   : clock_catch_up(world));
    heater->state = request.state;
    return MPMRT_OK;
}

static void heater_remove(void *object) {
    list_remove(world_parts(((heater *)object)->world, "heat"), object);
    heater_free(object);
}

const object_class heater_class = {"heater", heater_report, heater_assign, NULL, heater_remove};

const part_class heater_parts = {"heater", "heaters", &heater_class, heater_free,
                                 .serialize = heater_serialize};
