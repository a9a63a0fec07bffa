#include "scene/emitter.h"

#include <stdlib.h>
#include <string.h>

#include "constitutive/material_use.h"
#include "particles/balance.h"
#include "particles/origins.h"
#include "scene/append.h"
#include "scene/materials/material_object.h"

typedef struct request {
    emitter_state state;
    mpmrt_value shape, material;
} request;

static const param params[] = {
    {"velocity", PARAM_VECTOR, offsetof(request, state.velocity), 0, ANY, "m/s",
     "the velocity of new particles", PARAM_REQUIRED | PARAM_LIVE},
    {"rate", PARAM_NUMBER, offsetof(request, state.rate), 0, NON_NEGATIVE, "kg/s",
     "the mass flow, where 0 pauses it; by default, all that its outlet carries",
     PARAM_OPTIONAL | PARAM_LIVE | PARAM_CLEARABLE},
    {"temperature", PARAM_NUMBER, offsetof(request, state.temperature), 0, POSITIVE, "K",
     "the temperature of new particles; by default, the material's",
     PARAM_OPTIONAL | PARAM_LIVE | PARAM_CLEARABLE},
    {"shape", PARAM_VALUE, offsetof(request, shape), 0, ANY, "", "a shape, such as a box",
     PARAM_REQUIRED, .kinds = KIND(HANDLE)},
    {"material", PARAM_VALUE, offsetof(request, material), 0, ANY, "",
     "a material of this simulation", PARAM_REQUIRED, .kinds = KIND(HANDLE)},
};

static double density_of(const emitter *emitter) {
    return emitter->material->state.values.density;
}

static double temperature_of(const emitter *emitter) {
    return value_or(emitter->state.temperature, emitter->material->state.values.temperature);
}

static double particle_volume(const world *world) {
    return pow(world->settings.dx / 2, world->settings.dimension);
}

static double full_rate(const emitter *emitter, double area, vector velocity) {
    return density_of(emitter) * area * vector_length(velocity);
}

/* The given rate is capped, since the material may have become lighter since it was checked. */
static double rate_of(const emitter *emitter) {
    const emitter_state *state = &emitter->state;
    return fmin(state->rate, full_rate(emitter, emitter->nozzle.area, state->velocity));
}

/* The share of the rate that the opening has room for. */
static double passing_share(const emitter *emitter, const opening *opening) {
    double most =
        opening->share * full_rate(emitter, emitter->nozzle.area, emitter->state.velocity);
    return most < rate_of(emitter) ? most / rate_of(emitter) : 1;
}

/* ---- Changing -------------------------------------------------------------------------------- */

/* An emitter that has flowed may be stopped by a velocity of 0, whatever its rate. */
static mpmrt_status check_rate(const emitter *emitter, const emitter_state *state, double area) {
    const double AREA_TOLERANCE = 1.002;
    double most = full_rate(emitter, area, state->velocity);
    if (state->rate > most * AREA_TOLERANCE && (most > 0 || emitter->nozzle.area == 0)) {
        return REFUSE(emitter->world->errors,
                      "rate must be at most %.4g kg/s, all that flows through the shape at %.4g "
                      "m/s, but is %g; raise the velocity, or widen the shape",
                      most, vector_length(state->velocity), state->rate);
    }
    return MPMRT_OK;
}

/* Measures a new nozzle if the direction has changed. On failure, the emitter is unchanged. */
static mpmrt_status set_state(emitter *emitter, emitter_state state, bool checks_rate) {
    world *world = emitter->world;
    double speed = vector_length(state.velocity);
    nozzle made = {vector_direction(state.velocity), 0, world_buffer(world, "emitters")};
    bool has_turned =
        speed > 0 && vector_length(vector_subtract(made.direction, emitter->nozzle.direction)) > 0;
    mpmrt_status status = has_turned ? nozzle_measure(world, emitter->shape, &made) : MPMRT_OK;
    if (!status && checks_rate) {
        status = check_rate(emitter, &state, (has_turned ? made : emitter->nozzle).area);
    }
    if (!status && is_set(state.temperature)) {
        status = world_add_column(world, "temperature");
    }
    if (!status && has_turned) {
        nozzle old = emitter->nozzle;
        emitter->nozzle = made;
        made = old;
    }
    buffer_release(&made.points);
    emitter->state = status ? emitter->state : state;
    return status;
}

/* ---- The object ------------------------------------------------------------------------------ */

static void emitter_free(void *object) {
    emitter *emitter = object;
    buffer_release(&emitter->nozzle.points);
    shape_release(emitter->shape);
    free(emitter);
}

/* The material counts as used from now on, so that no shader is compiled in the middle of a run. */
static mpmrt_status start(emitter *emitter, const mpmrt_entry *settings) {
    world *world = emitter->world;
    const registry *registry = &world->host->registry;
    system_state *system = world_system(world, "emitters");
    int dimension = world->settings.dimension;
    request request = {0};
    const shape *shape = NULL;
    TRY(params_create(PARAM_TABLE("emitter", params), world->errors, settings, dimension,
                      &request));
    TRY(shape_find(registry, request.shape.handle, dimension, &shape));
    TRY(shape_check_size(world, shape));
    TRY(registry_find(registry, request.material.handle, &material_class, world,
                      (void **)&emitter->material));
    emitter->shape = shape_keep(shape);
    TRY(list_reserve(&system->parts, world->errors));
    TRY(set_state(emitter, request.state, true));

    layout layout = world->particles.layout;
    layout_add_body(&layout, emitter->body);
    material_extend_layout(emitter->material, &layout);
    TRY(world_reserve(world, &layout, world->particles.count));
    material_use(emitter->material);
    system_add_part(system, emitter);
    world->bodies_made++;
    world_rearrange(world);
    world_end_hold(world);
    return MPMRT_OK;
}

mpmrt_status emitter_create(world *world, const mpmrt_entry *settings, void **created) {
    emitter *made = *created = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (emitter){world, .body = world->bodies_made + 1};
    mpmrt_status status = start(made, settings);
    if (status) {
        emitter_free(made);
    }
    return status;
}

static mpmrt_status emitter_report(void *object, const char *key, report *report) {
    const emitter *emitter = object;
    if (!key || strcmp(key, "flow") == 0) {
        opening opening;
        mpmrt_status status = nozzle_find_opening(emitter->world, &emitter->nozzle, &opening);
        mpmrt_array_free(&opening.has_room);
        TRY(status);
        report_add(report, "flow",
                   MPMRT_NUMBER(passing_share(emitter, &opening) * rate_of(emitter)));
    }
    report_vector(report, "velocity", emitter->state.velocity);
    report_add(report, "rate", MPMRT_NUMBER(rate_of(emitter)));
    report_add(report, "temperature", MPMRT_NUMBER(temperature_of(emitter)));
    report_add(report, "emitted", MPMRT_NUMBER(emitter->state.mass));
    report_add(report, "withheld", MPMRT_NUMBER(emitter->state.withheld));
    report_add(report, "id", MPMRT_INTEGER(emitter->body));
    return MPMRT_OK;
}

static mpmrt_status emitter_assign(void *object, const mpmrt_entry *settings) {
    emitter *emitter = object;
    world *world = emitter->world;
    request request = {emitter->state};
    vector before = emitter->state.velocity;
    TRY(refuse_measured(world->errors, settings,
                        (const char *[]){"flow", "emitted", "withheld", "id", NULL}));
    TRY(params_assign(PARAM_TABLE("emitter", params), world->errors, settings,
                      world->settings.dimension, &request));
    TRY(set_state(emitter, request.state, true));
    if (vector_length(before) != vector_length(request.state.velocity)) {
        world_touch(world);
    }
    return MPMRT_OK;
}

static void emitter_remove(void *object) {
    world *world = ((emitter *)object)->world;
    list_remove(world_parts(world, "emitters"), object);
    emitter_free(object);
    world_touch(world);
}

const object_class emitter_class = {"emitter", emitter_report, emitter_assign, NULL,
                                    emitter_remove};

/* ---- Emitting -------------------------------------------------------------------------------- */

double emitters_top_speed(const world *world) {
    double speed = 0;
    FOR_EACH(const emitter, emitter, world_parts(world, "emitters")) {
        speed = fmax(speed, vector_length(emitter->state.velocity));
    }
    return speed;
}

static double particles_in(const emitter *emitter, double seconds) {
    return seconds * rate_of(emitter) / (density_of(emitter) * particle_volume(emitter->world));
}

/* The particles in a batch. Each batch costs a sort, so the size grows from a quarter of a layer to
 * a whole one, while the half that comes early stays under 1% of all that has flowed. */
static double batch_size(const emitter *emitter) {
    double speed = vector_length(emitter->state.velocity);
    double layer = speed > 0 ? particles_in(emitter, emitter->world->settings.dx / 2 / speed) : 0;
    return ceil(fmax(fmin(fmax((double)emitter->state.slots / 50, layer / 4), layer), 1));
}

/* Stops the solver at the substep at which a batch is due. */
static int64_t emitters_max_substeps(const system_state *system, substeps next) {
    FOR_EACH(const emitter, emitter, &system->parts) {
        double gain = particles_in(emitter, next.dt);
        double due = batch_size(emitter) / 2;
        double owed = emitter->state.owed;
        for (int64_t count = 1; count < next.count; count++) {
            owed += gain;
            next.count = owed >= due ? count : next.count;
        }
    }
    return next.count;
}

static void emitters_tick(system_state *system, substeps taken) {
    FOR_EACH(emitter, emitter, &system->parts) {
        double gain = particles_in(emitter, taken.dt);
        for (int64_t substep = 0; substep < taken.count; substep++) {
            emitter->state.owed += gain;
        }
    }
}

/* Adds `count` particles. They stand for `lacking` more, for which the opening has no room. */
static mpmrt_status emit(emitter *emitter, const opening *opening, size_t count, double lacking) {
    world *world = emitter->world;
    const nozzle *nozzle = &emitter->nozzle;
    emitter_state *state = &emitter->state;
    double points = (double)nozzle->point_count;
    size_t first = state->slots % nozzle->point_count;
    size_t slots = 0;
    double thickness = points * particle_volume(world) / nozzle->area / world->settings.dx;
    new_particles added = {emitter->material, world->particles.layout, count, emitter->body,
                           state->velocity};
    kernel *kernel = NULL;
    bool are_most_gone = world->origins.count > 2 * world->particles.count;
    TRY(are_most_gone ? origins_forget_removed(world) : MPMRT_OK);
    TRY(opening_list_slots(world, opening, first, count, &slots));
    double slots_due = state->owed * ((double)slots / ((double)count + lacking));
    TRY(append_begin(world, &added, true, &kernel));
    kernel_bind(kernel, "emitter_points", &nozzle->points);
    kernel_bind(kernel, "emitter_slots", &world->scratch);
    kernel_set(kernel, "temperature", temperature_of(emitter));
    kernel_set(kernel, "point_count", points);
    kernel_set(kernel, "first_point", (double)first);
    kernel_set(kernel, "layers_due", ((double)first + slots_due) / points);
    kernel_set_all(kernel, "layer_travel", vector_scale(nozzle->direction, thickness).at);
    kernel_run(kernel, count);
    mpmrt_status status = origins_record_placed(world, count);
    if (status) {
        append_undo(world, count);
        return status;
    }

    double mass = (double)count * density_of(emitter) * particle_volume(world);
    ledger_add(&world->ledger, FROM_EMITTERS, (amount){mass, vector_scale(state->velocity, mass)});
    state->owed -= (double)count;
    state->slots += slots;
    state->mass += mass;
    world_rearrange(world);
    world_end_hold(world);
    return MPMRT_OK;
}

/* Writes off particles that have no room. Without a rate, an emitter asks only for what fits, so it
 * warns only if it has emitted nothing. */
static void withhold(emitter *emitter, const opening *opening, double count) {
    world *world = emitter->world;
    emitter_state *state = &emitter->state;
    state->owed -= count;
    state->withheld += count * density_of(emitter) * particle_volume(world);
    if (count > 0 && (is_set(state->rate) || state->mass == 0) && !emitter->has_warned) {
        warn(world->errors,
             "at t = %.9g s, colliders cover %.0f%% of emitter %lld, which leaves room for %.4g of "
             "its %.4g kg/s; its field withheld counts the rest",
             world->time, 100 * (1 - opening->share), (long long)emitter->serial + 1,
             passing_share(emitter, opening) * rate_of(emitter), rate_of(emitter));
        emitter->has_warned = true;
    }
}

static mpmrt_status release(emitter *emitter, double due, opening *opening) {
    TRY(nozzle_find_opening(emitter->world, &emitter->nozzle, opening));
    double share = passing_share(emitter, opening);
    double count = share > 0 ? fmax(round(share * due), 1) : 0;
    double lacking = share > 0 ? count / share - count : emitter->state.owed;
    TRY(count > 0 ? emit(emitter, opening, (size_t)count, lacking) : MPMRT_OK);
    withhold(emitter, opening, lacking);
    return MPMRT_OK;
}

mpmrt_status emitters_release(world *world) {
    FOR_EACH(emitter, emitter, world_parts(world, "emitters")) {
        double early = batch_size(emitter) / 2;
        if (emitter->state.owed >= early && rate_of(emitter) > 0) {
            TRY(ledger_before_step(world));
            opening opening;
            mpmrt_status status = release(emitter, floor(emitter->state.owed + early), &opening);
            mpmrt_array_free(&opening.has_room);
            TRY(status);
        }
    }
    return MPMRT_OK;
}

/* ---- State ----------------------------------------------------------------------------------- */

static mpmrt_status emitter_serialize(codec *codec, void *part) {
    static const member members[] = {{"velocity", offsetof(emitter_state, velocity.at), 3},
                                     {"rate", offsetof(emitter_state, rate), 1},
                                     {"owed", offsetof(emitter_state, owed), 1},
                                     {"mass", offsetof(emitter_state, mass), 1}};
    emitter *emitter = part;
    emitter_state state = emitter->state;
    codec_members(codec, members, COUNT_OF(members), &state);
    state.slots = (uint64_t)codec_count(codec, "count", (int64_t)state.slots, CODEC_MOST);
    if (codec_has(codec, "temperature")) {
        state.temperature = codec_number(codec, "temperature", state.temperature);
    }
    state.withheld =
        codec_has(codec, "withheld") ? codec_number(codec, "withheld", state.withheld) : 0;
    emitter->body = (uint32_t)codec_count(codec, "body", emitter->body, UINT32_MAX);
    return codec->mode == CODEC_LOAD ? set_state(emitter, state, false) : MPMRT_OK;
}

/* An emitter that is newer than the restored state starts again, as the next body. */
static void emitter_rewind(void *part) {
    emitter *emitter = part;
    emitter->state = (emitter_state){emitter->state.velocity, emitter->state.rate,
                                     .temperature = emitter->state.temperature};
    emitter->body = ++emitter->world->bodies_made;
}

static const char *emitter_kind(const void *part) {
    return ((const emitter *)part)->material->name;
}

static mpmrt_status emitters_restored(system_state *system) {
    FOR_EACH(const emitter, each, &system->parts) {
        material_use(each->material);
        TRY(is_set(each->state.temperature) ? world_add_column(system->world, "temperature")
                                            : MPMRT_OK);
    }
    return MPMRT_OK;
}

const system_class emitters_system = {
    .name = "emitters",
    .parts = &(const part_class){"emitter", "emitters", &emitter_class, emitter_free, emitter_kind,
                                 emitter_serialize, emitter_rewind, .fills_domain = true},
    .max_substeps = emitters_max_substeps,
    .tick = emitters_tick,
    .restored = emitters_restored,
};
