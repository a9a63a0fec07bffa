#include "world/world.h"

#include <stdlib.h>

#include "base/dither.h"
#include "base/random.h"

void world_free(void *object) {
    world *world = object;
    if (world->solver) {
        world->solver_class->free(world->solver);
    }
    while (world->systems.count > 0) { /* backwards, since a system may use earlier systems */
        system_state *system = world->systems.items[world->systems.count - 1];
        const system_class *class = system->class;
        list_free(&system->parts, class->parts ? class->parts->free : NULL);
        if (class->free) {
            class->free(system);
        }
        free(system);
        world->systems.count--;
    }
    list_free(&world->systems, NULL);
    particles_free(&world->particles);
    dynarray_free(&world->origins);
    dynarray_free(&world->resting);
    buffer_release(&world->held.blocks);
    buffer_release(&world->scratch);
    program_reset(&world->program);
    timer_free(&world->timer);
    free(world);
}

static mpmrt_status start(world *world) {
    for (system_list class = world->host->systems; *class; class ++) {
        TRY(list_reserve(&world->systems, world->errors));
        system_state *system = calloc(1, (*class)->size ? (*class)->size : sizeof *system);
        if (!system) {
            return OUT_OF_MEMORY(world->errors);
        }
        *system = (system_state){*class, world};
        list_append(&world->systems, system);
        if ((*class)->init) {
            (*class)->init(system);
        }
    }
    TRY(world->solver_class->create(world, world->solver_class->method, &world->solver));
    return world_apply_settings(world, &world->settings);
}

mpmrt_status world_create(host *host, const settings *settings, const solver_class *solver_class,
                          world **created) {
    world *world = malloc(sizeof *world);
    if (!world) {
        return OUT_OF_MEMORY(&host->errors);
    }
    *world = (struct world){host,
                            host->gpu,
                            &host->errors,
                            *settings,
                            .origins = DYNARRAY_OF(origin),
                            .resting = DYNARRAY_OF(uint32_t),
                            .solver_class = solver_class,
                            .revision = 1};
    world->last_dt = isnan(settings->dt) ? settings->dx / 1000 : settings->dt; /* at 1000 m/s */
    world->scratch = world_buffer(world, "scratch");
    world->held.blocks = world_buffer(world, "held_grid");
    layout basic = layout_basic(host->systems, settings->dimension);
    particles_init(&world->particles, host->gpu, &world->memory, &basic);
    program_reset(&world->program);
    timer_init(&world->timer, host->gpu);
    mpmrt_status status = start(world);
    if (status) {
        world_free(world);
        return status;
    }
    *created = world;
    return MPMRT_OK;
}

mpmrt_status world_check_idle(const world *world) {
    if (world->in_callback) {
        return REFUSE(world->errors,
                      "the simulation is calling this function, and cannot be used from inside it");
    }
    return MPMRT_OK;
}

mpmrt_status check_interrupt(host *host) {
    if (atomic_exchange(&host->interrupted, false)) {
        return FAIL(&host->errors, MPMRT_INTERRUPTED, "interrupted");
    }
    return MPMRT_OK;
}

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

/* ---- Systems --------------------------------------------------------------------------------- */

void *world_system(const world *world, const char *name) {
    return world->systems.items[system_index(world->host->systems, name)];
}

int64_t parts_made(const system_state *system, bool by_script) {
    const part_class *parts = system->class->parts;
    return parts && parts->count_made ? parts->count_made(system->world, by_script)
                                      : system->parts_made;
}

void world_remove(world *world, const object_class *class, void *part) {
    registry *registry = &world->host->registry;
    registry_slot *slot = NULL;
    for (uint32_t i = 0; i < registry->capacity; i++) {
        registry_slot *each = &registry->slots[i];
        slot = each->class && each->object == part ? each : slot;
    }
    class->remove(part);
    if (slot) {
        registry_release(registry, slot);
    } else if (class->free) {
        class->free(part);
    }
}

mpmrt_status world_apply_settings(world *world, const settings *next) {
    FOR_EACH_SYSTEM(world, apply_settings) {
        TRY(system->class->apply_settings(system, next));
    }
    return MPMRT_OK;
}

mpmrt_status world_refresh(world *world) {
    FOR_EACH_SYSTEM(world, refresh) {
        TRY(system->class->refresh(system));
    }
    return MPMRT_OK;
}

scene_signature signature_of(const world *world) {
    scene_signature signature = world->opening;
    for (size_t i = 0; world->steps == 0 && i < world->systems.count; i++) {
        signature.made[i] = parts_made(world->systems.items[i], true);
    }
    return signature;
}

/* ---- Changes --------------------------------------------------------------------------------- */

mpmrt_status world_reserve(world *world, const layout *layout, size_t count) {
    particles *particles = &world->particles;
    int columns = particles->layout.column_count;
    banking banking = particles->banking;
    TRY(particles_reserve(particles, layout, count));
    if (columns != layout->column_count || banking.access != particles->banking.access ||
        banking.lanes_per_bank != particles->banking.lanes_per_bank) {
        program_reset(&world->program);
    }
    return MPMRT_OK;
}

void world_extend_layout(const world *world, layout *layout) {
    FOR_EACH_SYSTEM(world, add_columns) {
        system->class->add_columns(system, layout);
    }
}

mpmrt_status world_add_column(world *world, const char *name) {
    if (layout_has(&world->particles.layout, name)) {
        return MPMRT_OK;
    }
    layout layout = world->particles.layout;
    layout_add(&layout, name);
    world_extend_layout(world, &layout);
    TRY(world_reserve(world, &layout, world->particles.count));
    world_touch(world);
    return MPMRT_OK;
}

/* ---- Kernels --------------------------------------------------------------------------------- */

static mpmrt_status generate(world *world) {
    program *program = &world->program;
    const settings *settings = &world->settings;
    const lattice *lattice = &settings->lattice;
    if (program->is_generated) {
        return MPMRT_OK;
    }
    program_reset(program); /* a failed attempt may have left some GLSL */
    text_add(&program->glsl[GENERATED_DEFINES],
             "#define DIM %d\n#define BLOCK %d\n#define MARGIN %d\n#define FRACTION_BITS %d\n"
             "#define SUPPORT %d\n#define PERIODIC %d\n",
             settings->dimension, lattice->block, lattice->margin, FRACTION_BITS,
             spline_support(settings), is_periodic(settings));
    text_add(&program->glsl[GENERATED_DEFINES], "%s", wide_glsl(world->particles.banking.access));
    layout_write_glsl(&world->particles.layout, world->particles.banking.lanes_per_bank,
                      &program->glsl[GENERATED_LAYOUT]);
    FOR_EACH_SYSTEM(world, write_glsl) {
        TRY(system->class->write_glsl(system, program));
    }
    return program_finish(program, world->errors);
}

static mpmrt_status bind_world(const world *world, kernel *kernel) {
    const settings *settings = &world->settings;
    double end_cell[3];
    double end_fraction[3];
    for (int axis = 0; axis < 3; axis++) {
        end_fraction[axis] =
            ldexp(modf(settings->lattice.end[axis], &end_cell[axis]), FRACTION_BITS);
    }
    particles_bind(&world->particles, kernel);
    kernel_offer_all(kernel, "block_span", settings->lattice.block_span);
    kernel_offer_all(kernel, "period", settings->lattice.period);
    kernel_offer_binary64(kernel, "domain_min", settings->domain.min);
    kernel_offer_all(kernel, "domain_end_cell", end_cell);
    kernel_offer_all(kernel, "domain_end_fraction", end_fraction);
    kernel_offer(kernel, "dx", settings->dx);
    kernel_offer_binary64(kernel, "exact_dx", (vector){{settings->dx}});
    kernel_offer_binary64(kernel, "cells_per_metre", (vector){{1 / settings->dx}});
    kernel_offer(kernel, "cell_volume", cell_volume(settings));
    kernel_offer(kernel, "dt", world->last_dt);
    kernel_offer(kernel, "time", world->time);
    kernel_offer(kernel, "move_dither", dither_at(world->steps));
    kernel_offer(kernel, "random_seed", (uint32_t)random_mix((uint64_t)settings->seed, 0));
    kernel_offer(kernel, "applies_guest_push", world->sph_has_stepped);
    FOR_EACH_SYSTEM(world, bind) {
        TRY(system->class->bind(system, kernel));
    }
    return MPMRT_OK;
}

bool world_request(world *world, const char *path, const char *defines) {
    return generate(world) || program_request(&world->program, world->gpu, path, defines);
}

void world_request_step(world *world) {
    if (world->solver_class->request_kernels) {
        world->solver_class->request_kernels(world->solver);
    }
    FOR_EACH_SYSTEM(world, request_kernels) {
        system->class->request_kernels(system);
    }
}

/* A step that lacks one kernel mostly lacks others too, which can compile at the same time. */
mpmrt_status world_kernel(world *world, const char *path, const char *defines, kernel **kernel) {
    TRY(generate(world));
    if (world->host->is_stepping && compiler_looks_ahead(world->gpu) &&
        !program_has(&world->program, world->gpu, path, defines)) {
        world_request_step(world);
    }
    TRY(program_find(&world->program, world->gpu, path, defines, kernel));
    return bind_world(world, *kernel);
}

mpmrt_status world_kernel_with(world *world, const char *path, const embedded_file *files,
                               kernel **kernel) {
    TRY(generate(world));
    TRY(program_compile(&world->program, world->gpu, (shader){path, "", {files}}, kernel));
    return bind_world(world, *kernel);
}

mpmrt_status world_kernel_with_outcome(world *world, const char *path, const char *defines,
                                       size_t size, kernel **kernel) {
    TRY(buffer_reserve(&world->scratch, size));
    TRY(world_kernel(world, path, defines, kernel));
    buffer_clear(&world->scratch);
    kernel_bind(*kernel, "outcome", &world->scratch);
    return MPMRT_OK;
}

/* A shader does this, since NVIDIA's driver copies a buffer at a small share of the GPU's speed. */
mpmrt_status world_back_up(world *world) {
    kernel *kernel = NULL;
    TRY(particles_reserve_spare(&world->particles));
    TRY(world_kernel(world, "world/back_up.comp", "", &kernel));
    kernel_run(kernel, world->particles.count);
    return MPMRT_OK;
}
