#include "physics/magnetism/magnetism.h"

#include "base/array.h"
#include "physics/magnetism/lines.h"
#include "step/clock.h"

/* The limits on a coupling interval: the cells that anything magnetic may cross, and substeps. */
static const double MAX_TRAVEL = 0.5;
enum { MAX_SUBSTEPS = 64 };

typedef struct magnetism {
    magnetism_state state;
    magnetic_field field;
    bool has_warned;
} magnetism;

static void magnetism_init(system_state *system) {
    field_init(&((magnetism *)system)->field, system->world);
}

static void magnetism_free(system_state *system) {
    field_free(&((magnetism *)system)->field);
}

static bool has_free_magnet(const world *world) {
    bool found = false;
    FOR_EACH(const magnet, each, magnets_of(world)) {
        const collider *carrier = each->carrier;
        found = found || (carrier && carrier->region && is_free(&carrier->state.properties));
    }
    return found;
}

static bool is_acting(const world *world) {
    return (layout_has(&world->particles.layout, "magnetic_pull") || has_free_magnet(world)) &&
           strongest_source(world) > 0;
}

/* ---- Stepping -------------------------------------------------------------------------------- */

static double choose_span(const world *world, double speed, double acceleration, double dt) {
    double reach = MAX_TRAVEL * world->settings.dx;
    FOR_EACH(const magnet, each, magnets_of(world)) {
        if (each->carrier && each->carrier->region) {
            speed = fmax(speed, collider_speed(each->carrier));
            acceleration = fmax(acceleration, collider_acceleration(each->carrier));
        }
    }
    double span = 2 * reach / (speed + sqrt(speed * speed + 2 * acceleration * reach));
    return clock_fit_span(world, fmin(span, MAX_SUBSTEPS * dt), dt);
}

/* Sets each carrier's pull to the sum of its magnets' loads, or to zero if `loads` is NULL. */
static void pull_carriers(const world *world, const wrench *loads) {
    const list *magnets = magnets_of(world);
    FOR_EACH(const magnet, each, magnets) {
        if (each->carrier) {
            each->carrier->state.magnetic_force = each->carrier->state.magnetic_torque =
                (vector){0};
        }
    }
    for (size_t i = 0; loads && i < magnets->count; i++) {
        collider *carrier = ((const magnet *)magnets->items[i])->carrier;
        if (carrier) {
            collider_state *state = &carrier->state;
            state->magnetic_force = vector_add_scaled(state->magnetic_force, 1, loads[i].force);
            state->magnetic_torque = vector_add_scaled(state->magnetic_torque, 1, loads[i].torque);
        }
    }
}

/* Finds the forces at the middle of the interval, since those at its start would feed any swing. */
static mpmrt_status magnetism_before_substeps(system_state *system) {
    magnetism *self = (magnetism *)system;
    world *world = system->world;
    coupling_interval *interval = &self->state.interval;
    substeps next;
    field_totals totals;
    if (!is_acting(world)) {
        *interval = (coupling_interval){0};
        pull_carriers(world, NULL);
        return MPMRT_OK;
    }
    if (interval->span > 0) {
        return MPMRT_OK;
    }
    TRY(clock_plan(world, &next));
    timer_mark(&world->timer, "magnetism", 1);
    TRY(field_measure(&self->field, &totals));
    double span = choose_span(world, totals.speed, totals.acceleration, next.dt);
    TRY(field_commit(&self->field, fmax(span - next.dt, 0) / 2, &totals));
    timer_pause(&world->timer);
    wrench loads[MAX_MAGNETS] = {0};
    if (has_free_magnet(world)) {
        field_read_loads(&self->field, loads);
    }
    pull_carriers(world, loads);
    if (!self->field.has_converged) {
        world_note_unconverged(world, "the magnetic field", FIELD_TOLERANCE, FIELD_ITERATIONS,
                               &self->has_warned);
    }
    *interval =
        (coupling_interval){fmin(span, choose_span(world, 0, totals.acceleration / 2, next.dt))};
    world_touch(world);
    return gpu_check(world->gpu);
}

static int64_t magnetism_max_substeps(const system_state *system, substeps next) {
    return interval_max_substeps(magnetism_of(system->world)->interval, next);
}

static void magnetism_tick(system_state *system, substeps taken) {
    interval_tick(&magnetism_of(system->world)->interval, taken);
}

static mpmrt_status magnetism_after_substeps(system_state *system, bool must_sync) {
    coupling_interval *interval = &magnetism_of(system->world)->interval;
    if (interval_is_due(*interval, system->world->last_dt, must_sync)) {
        *interval = (coupling_interval){0};
    }
    return MPMRT_OK;
}

static mpmrt_status magnetism_draw(system_state *system, overlay *overlay) {
    magnetism *self = (magnetism *)system;
    if (overlay->field_lines == 0 || strongest_source(system->world) == 0) {
        return MPMRT_OK;
    }
    TRY(field_solve(&self->field));
    return field_trace_lines(&self->field, overlay);
}

/* ---- In the scene, the shaders and checkpoints ----------------------------------------------- */

/* The uniform field may change, so the forces are found again before the next substep. */
static mpmrt_status magnetism_apply_settings(system_state *system, const settings *next) {
    (void)next;
    ((magnetism_state *)system)->interval = (coupling_interval){0};
    return MPMRT_OK;
}

static mpmrt_status magnetism_write_glsl(system_state *system, program *program) {
    (void)system;
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#include \"physics/magnetism/shared.h\"\n");
    return MPMRT_OK;
}

static mpmrt_status magnetism_bind(system_state *system, kernel *kernel) {
    if (layout_has(&system->world->particles.layout, "magnetic_pull")) {
        kernel_offer(kernel, "applies_magnetic_pull", strongest_source(system->world) > 0);
    }
    return MPMRT_OK;
}

static void magnetism_request_kernels(const system_state *system) {
    if (is_acting(system->world)) {
        field_request_kernels(&((const magnetism *)system)->field);
    }
}

static mpmrt_status magnetism_serialize(system_state *system, codec *codec) {
    codec_enter(codec, "%s", "");
    if (codec_has(codec, "magnetic_field")) {
        codec_numbers(codec, "magnetic_field", applied_field(&system->world->settings)->at, 3);
        codec_enter(codec, "magnetic_");
        interval_serialize(codec, &((magnetism_state *)system)->interval);
    }
    codec_enter(codec, "magnetic_");
    return field_serialize(&((magnetism *)system)->field, codec);
}

static const column_def columns[] = {{"magnetic_pull", "vecd", PER_AXIS, ACCELERATION},
                                     {"field_strength", "float", 1},
                                     {"couple", "vec3", 3},
                                     {0}};

const system_class magnetism_system = {
    .name = "magnetism",
    .size = sizeof(magnetism),
    .extensions = {&applied_field_extension, &magnetic_extension},
    .columns = columns,
    .parts = &magnet_parts,
    .materials = &magnetic_hooks,
    .init = magnetism_init,
    .free = magnetism_free,
    .apply_settings = magnetism_apply_settings,
    .write_glsl = magnetism_write_glsl,
    .bind = magnetism_bind,
    .request_kernels = magnetism_request_kernels,
    .before_substeps = magnetism_before_substeps,
    .max_substeps = magnetism_max_substeps,
    .tick = magnetism_tick,
    .after_substeps = magnetism_after_substeps,
    .serialize = magnetism_serialize,
    .draw = magnetism_draw,
};

/* ---- Queries --------------------------------------------------------------------------------- */

/* Warns without counting in health.unconverged, since a query must change no state. */
static mpmrt_status solve_now(world *world, magnetic_field **field) {
    *field = &((magnetism *)magnetism_of(world))->field;
    TRY(field_solve(*field));
    if (!(*field)->has_converged) {
        warn(world->errors, "the magnetic field has not reached its tolerance of %g",
             FIELD_TOLERANCE);
    }
    return MPMRT_OK;
}

static mpmrt_status probe(world *world, mpmrt_array *quads) {
    magnetic_field *field = NULL;
    size_t size = quads->count * array_row_size(quads);
    buffer points = world_buffer(world, "scratch");
    TRY(solve_now(world, &field));
    TRY(buffer_allocate(&points, size));
    buffer_write(&points, 0, size, quads->data);
    mpmrt_status status = field_probe(field, &points, quads->count);
    buffer_read(&points, 0, size, quads->data);
    buffer_release(&points);
    return status;
}

mpmrt_status magnetism_field_at(world *world, const mpmrt_array *points, mpmrt_array *rows) {
    const settings *settings = &world->settings;
    mpmrt_array quads = {MPMRT_FLOAT, 4, points->count};
    *rows = (mpmrt_array){MPMRT_FLOAT, settings->dimension, points->count};
    TRY(array_check(points, rows, world->errors, "points"));
    TRY(array_allocate(&quads, world->errors));
    bool has_field = points->count > 0 && strongest_source(world) > 0;
    for (size_t row = 0; has_field && row < points->count; row++) {
        vector x = vector_subtract(array_vector(points, row), settings->domain.min);
        for (int axis = 0; axis < x.size; axis++) {
            array_set(&quads, row, axis, x.at[axis]);
        }
    }
    mpmrt_status status = has_field ? probe(world, &quads) : MPMRT_OK;
    status = status ? status : array_allocate(rows, world->errors);
    for (size_t row = 0; !status && row < rows->count; row++) {
        for (int axis = 0; axis < rows->width; axis++) {
            array_set(rows, row, axis, array_get(&quads, row, axis));
        }
    }
    mpmrt_array_free(&quads);
    return status;
}

mpmrt_status magnetism_report_load(const magnet *magnet, report *report) {
    world *world = magnet->world;
    int dimension = world->settings.dimension;
    wrench loads[MAX_MAGNETS] = {0};
    magnetic_field *field = NULL;
    if (strongest_source(world) > 0) {
        TRY(solve_now(world, &field));
        TRY(field_sum_loads(field));
        field_read_loads(field, loads);
    }
    size_t index = 0;
    while (magnets_of(world)->items[index] != magnet) {
        index++;
    }
    wrench own = loads[index];
    own.force.size = dimension;
    own.torque.size = 3;
    report_vector(report, "force", own.force);
    if (dimension == 2) {
        report_add(report, "torque", MPMRT_NUMBER(own.torque.at[2]));
    } else {
        report_vector(report, "torque", own.torque);
    }
    return MPMRT_OK;
}
