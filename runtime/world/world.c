#include "world/world.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "constitutive/stiffness.h"
#include "physics/air/air.h"
#include "physics/heat/heater.h"
#include "physics/heat/thermal.h"
#include "physics/magnetism/magnet.h"
#include "rigid/moving_walls.h"
#include "scene/body.h"
#include "scene/emitter.h"
#include "scene/force.h"
#include "scene/script_kernel.h"
#include "step/clock.h"

static void system_state_free(void *object) {
    ((system_state *)object)->class->free(object);
    free(object);
}

static void world_free(void *object) {
    world *world = object;
    list_free(&world->systems, system_state_free);
    if (world->solver) {
        world->solver_class->free(world->solver);
    }
    particles_free(&world->particles);
    buffer_release(&world->held.blocks);
    dynarray_free(&world->origins);
    dynarray_free(&world->resting);
    buffer_release(&world->material_table);
    buffer_release(&world->load_members);
    buffer_release(&world->scratch);
    program_reset(&world->program);
    timer_free(&world->timer);
    list_free(&world->materials, material_free);
    roster_free(&world->roster);
    list_free(&world->forces, force_free);
    list_free(&world->script_kernels, script_kernel_free);
    list_free(&world->bodies, body_free);
    list_free(&world->emitters, emitter_free);
    list_free(&world->heaters, heater_free);
    list_free(&world->magnets, magnet_free);
    list_free(&world->nets, free);
    nets_free(&world->pool);
    list_free(&world->airs, air_free);
    list_free(&world->colliders, NULL);
    list_free(&world->all_colliders, collider_free);
    collider_table_free(&world->collider_table);
    regions_free(&world->regions);
    free(world);
}

mpmrt_status world_create(host *host, const settings *settings, const solver_class *solver_class,
                          world **created) {
    world *world = calloc(1, sizeof *world);
    if (!world) {
        return OUT_OF_MEMORY(&host->errors);
    }
    world->host = host;
    world->gpu = host->gpu;
    world->errors = &host->errors;
    world->settings = *settings;
    world->solver_class = solver_class;
    world->revision = 1;
    world->origins = DYNARRAY_OF(origin);
    world->resting = DYNARRAY_OF(uint32_t);
    world->last_dt = isnan(settings->dt) ? settings->dx / 1000 : settings->dt; /* at 1000 m/s */
    world->load_members = buffer_named(host->gpu, &world->memory, "loads");
    world->material_table = buffer_named(host->gpu, &world->memory, "materials");
    world->regions.numbers = buffer_named(host->gpu, &world->memory, "shapes");
    world->scratch = buffer_named(host->gpu, &world->memory, "scratch");
    world->held.blocks = buffer_named(host->gpu, &world->memory, "held_grid");
    particles_init(&world->particles, host->gpu, &world->memory, settings->dimension);
    collider_table_init(world);
    nets_init(&world->pool, world->gpu, &world->memory);
    timer_init(&world->timer, host->gpu);
    mpmrt_status status = solver_class->create(world, &world->solver);
    status = status ? status : heat_switch_on_for_parts(world);
    if (status) {
        world_free(world);
        return status;
    }
    *created = world;
    return MPMRT_OK;
}

mpmrt_status world_add_system(world *world, const system_class *class) {
    TRY(list_reserve(&world->systems, world->errors));
    system_state *made = calloc(1, class->size);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (system_state){class, world};
    class->init(made);
    list_append(&world->systems, made);
    return MPMRT_OK;
}

system_state *world_system(const world *world, const system_class *class) {
    for (size_t i = 0; i < world->systems.count; i++) {
        if (((system_state *)world->systems.items[i])->class == class) {
            return world->systems.items[i];
        }
    }
    return NULL;
}

mpmrt_status world_check_idle(const world *world) {
    if (world->in_callback) {
        return REFUSE(world->errors,
                      "the simulation is calling this function, and cannot be used from inside it");
    }
    return MPMRT_OK;
}

mpmrt_status world_reserve(world *world, const layout *layout, size_t count) {
    particles *particles = &world->particles;
    int columns = particles->layout.column_count;
    int lanes_per_bank = particles->lanes_per_bank;
    TRY(particles_reserve(particles, layout, count));
    if (columns != layout->column_count || lanes_per_bank != particles->lanes_per_bank) {
        program_reset(&world->program);
    }
    return MPMRT_OK;
}

void world_extend_layout(const world *world, layout *layout) {
    colliders_extend_layout(world, layout);
    if (world->nets.count > 0) {
        layout_add(layout, "net_push", world->settings.dimension);
    }
    if (air_of(world)) {
        layout_add(layout, "air_drag", world->settings.dimension);
    }
}

void world_remove(world *world, const object_class *class, void *part) {
    registry *registry = &world->host->registry;
    registry_slot *slot = NULL;
    for (uint32_t i = 0; i < registry->capacity; i++) {
        slot = registry->slots[i].class && registry->slots[i].object == part ? &registry->slots[i]
                                                                             : slot;
    }
    class->remove(part);
    if (slot) {
        registry_release(registry, slot);
    } else if (class->free) {
        class->free(part);
    }
}

static mpmrt_status world_report(void *object, const char *key, report *report) {
    world *world = object;
    settings_report(&world->settings, report);
    report_add(report, "dimension", MPMRT_INTEGER(world->settings.dimension));
    report_add(report, "time", MPMRT_NUMBER(world->time));
    report_add(report, "steps", MPMRT_INTEGER(world->steps));
    report_add(report, "count", MPMRT_INTEGER((int64_t)world->particles.count));
    if (isnan(world->settings.dt) && (!key || strcmp(key, "dt") == 0)) {
        substeps next;
        TRY(clock_plan(world, &next));
        report_replace(report, "dt", next.dt);
    }
    return MPMRT_OK;
}

static mpmrt_status world_assign(void *object, const mpmrt_entry *entries) {
    static const char *const measured[] = {"time", "steps", "count", "dimension", NULL};
    world *world = object;
    settings settings = world->settings;
    bool changed = false;
    TRY(refuse_measured(world->errors, entries, measured));
    TRY(settings_assign(&settings, world->errors, entries, &changed));
    TRY(settings_have_heat(&settings) ? heat_switch_on(world) : MPMRT_OK);
    TRY(walls_glide(world, settings.wall_box));
    world->settings = settings;
    if (changed) {
        world->magnetic_turn = (turn){0};
        world_touch(world);
        materials_check_stiffness(world, 0);
    }
    return MPMRT_OK;
}

const object_class world_class = {"simulation", world_report, world_assign, world_free};

void world_note_unconverged(world *world, const char *solve, double tolerance, int64_t iterations,
                            bool *has_warned) {
    world->health.unconverged++;
    if (!*has_warned) {
        warn(world->errors,
             "at t = %.9g s, %s has not reached its tolerance of %g in max_iterations = %lld; "
             "health().unconverged counts such solves",
             world->time, solve, tolerance, (long long)iterations);
    }
    *has_warned = true;
}

void world_report_health(const world *world, report *report) {
    report_add(report, "retries", MPMRT_INTEGER(world->health.retries));
    report_add(report, "speed_caps", MPMRT_INTEGER(world->health.speed_caps));
    report_add(report, "clamps", MPMRT_INTEGER(world->health.clamps));
    report_add(report, "removed", MPMRT_INTEGER(world->health.removed));
    report_add(report, "unconverged", MPMRT_INTEGER(world->health.unconverged));
    report_add(report, "refused_splits", MPMRT_INTEGER(world->health.refused_splits));
    report_add(report, "refused_shifts", MPMRT_INTEGER(world->health.refused_shifts));
}

mpmrt_status world_hash(world *world, char hash[MPMRT_HASH_SIZE]) {
    uint32_t sums[4] = {0};
    if (world->particles.count > 0) {
        kernel *kernel = NULL;
        TRY(buffer_reserve(&world->scratch, sizeof sums));
        TRY(world_kernel(world, "save/hash.comp", "", &kernel));
        buffer_clear(&world->scratch);
        kernel_bind(kernel, "outcome", &world->scratch);
        kernel_run(kernel, world->particles.count);
        buffer_read(&world->scratch, 0, sizeof sums, sums);
    }
    snprintf(hash, MPMRT_HASH_SIZE, "%08x%08x%08x%08x", sums[0], sums[1], sums[2], sums[3]);
    return MPMRT_OK;
}
