#include "scene/script_kernel_pass.h"

#include "compute/arguments.h"
#include "constitutive/material_use.h"
#include "particles/balance.h"
#include "particles/fields.h"
#include "particles/grid.h"
#include "scene/script_kernel_fusion.h"
#include "scene/update_shared.h"

mpmrt_status script_kernel_compile(script_kernel *script, kernel **found) {
    world *world = script->world;
    const user_glsl *glsl = &script->glsl;
    const embedded_file files[] = {{"generated/update.glsl", script->generated.chars},
                                   code_file(&glsl->code, glsl->path),
                                   {0}};
    const char *path =
        script->scope == OVER_NODES ? "scene/update_nodes.comp" : "scene/update_particles.comp";
    TRY(world_kernel_with(world, path, files, found));
    kernel *kernel = *found;
    user_glsl_bind(glsl, kernel);
    kernel_offer_binary64(kernel, "exact_corner", user_glsl_corner(glsl, &world->settings));
    kernel_set_all(kernel, "domain_corner", user_glsl_corner(glsl, &world->settings).at);
    for (int i = 0; i < kernel->block_count; i++) {
        const kernel_block *block = &kernel->blocks[i];
        mpmrt_value given = entries_find(script->buffers, block->name);
        if (given.kind) {
            TRY(argument_bind(kernel, block, &world->host->registry, given));
        } else if (code_declaration(&glsl->code, "buffer", block->name).length > 0) {
            return REFUSE(world->errors, "the buffer for the block %s is missing from buffers",
                          block->name);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status dispatch(script_kernel *script, kernel *kernel, size_t count,
                             uint32_t *changes) {
    world *world = script->world;
    update_outcome outcome;
    TRY(buffer_reserve(&world->scratch, sizeof outcome));
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "update_outcome", &world->scratch);
    kernel_run(kernel, count);
    buffer_read(&world->scratch, 0, sizeof outcome, &outcome);
    *changes = outcome.changes;
    return script_kernel_blame(script, outcome.culprits);
}

/* Adds columns for what the code assigns: any particle may get any material, or its own mass. */
static mpmrt_status make_room(const script_kernel *script) {
    world *world = script->world;
    layout layout = world->particles.layout;
    size_t materials = assigns(script, "material") ? world->materials.count : 0;
    if (assigns(script, "mass")) {
        layout_add_sizes(&layout);
    }
    if (assigns(script, "temperature")) {
        layout_add(&layout, "temperature");
        world_extend_layout(world, &layout);
    }
    /* Goes round twice, since a later material may switch heat on for an earlier one. */
    for (size_t i = 0; i < 2 * materials; i++) {
        material_extend_layout(world->materials.items[i % materials], &layout);
    }
    bool grows = layout.column_count > world->particles.layout.column_count;
    TRY(world_reserve(world, &layout, world->particles.count));
    for (size_t i = 0; i < materials; i++) {
        grows |= !((material *)world->materials.items[i])->state.used;
        material_use(world->materials.items[i]);
    }
    if (grows) {
        world_touch(world);
    }
    return assigns(script, "temperature") ? materials_expect_temperatures(world, NULL, NULL)
                                          : MPMRT_OK;
}

/* The kernel fills the spare storage, which becomes the live one only if all is well. */
static mpmrt_status update_particles(script_kernel *script, row_index *index,
                                     user_buffer **inputs) {
    world *world = script->world;
    kernel *kernel = NULL;
    uint32_t changes = 0;
    TRY(world_refresh(world));
    if (mentions(script, "velocity") || mentions(script, "mass") || mentions(script, "material")) {
        TRY(ledger_before_change(world));
    }
    for (size_t i = 0; i < COSTLY_FIELDS; i++) {
        TRY(mentions(script, costly_fields[i].name)
                ? field_copy(world, costly_fields[i].field, &inputs[i])
                : MPMRT_OK);
    }
    TRY(particles_reserve_spare(&world->particles));
    TRY(row_index_build(world, index));
    TRY(script_kernel_compile(script, &kernel));
    row_index_bind(index, kernel);
    for (size_t i = 0; i < COSTLY_FIELDS; i++) {
        if (inputs[i]) {
            kernel_bind(kernel, costly_fields[i].block, &inputs[i]->buffer);
        }
    }
    kernel_set(kernel, "material_count", (double)world->materials.count);
    TRY(dispatch(script, kernel, world->particles.count, &changes));
    if (changes) {
        particles_swap(&world->particles);
        (changes & UPDATE_MOVED ? world_rearrange : world_touch)(world);
    }
    if (changes & (UPDATE_MOVED | UPDATE_PUSHED)) {
        world_end_hold(world);
    }
    return MPMRT_OK;
}

static mpmrt_status run_over_particles(script_kernel *script) {
    row_index index = {0};
    user_buffer *inputs[COSTLY_FIELDS] = {0};
    if (script->world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(make_room(script));
    mpmrt_status status = update_particles(script, &index, inputs);
    row_index_release(&index);
    for (size_t i = 0; i < COSTLY_FIELDS; i++) {
        if (inputs[i]) {
            user_buffer_class.free(inputs[i]);
        }
    }
    return status;
}

static mpmrt_status update_nodes(script_kernel *script, buffer *rows) {
    world *world = script->world;
    kernel *kernel = NULL;
    size_t count = 0;
    uint32_t changes = 0;
    TRY(grid_check_exists(world));
    TRY(world->solver_class->export_nodes(world->solver, rows, &count));
    TRY(script_kernel_compile(script, &kernel));
    kernel_bind(kernel, "node_rows", rows);
    kernel_set(kernel, "node_count", (double)count);
    kernel_set(kernel, "is_staggered", is_staggered(world));
    TRY(dispatch(script, kernel, count, &changes));
    return changes ? world->solver_class->import_nodes(world->solver, rows) : MPMRT_OK;
}

mpmrt_status script_kernel_run(script_kernel *script) {
    if (script->scope == TO_CHANNEL || script->channels.count > 0) {
        return REFUSE(script->world->errors,
                      "a channel, and a kernel that uses one, can run only within a substep");
    }
    if (script->scope == OVER_PARTICLES) {
        return run_over_particles(script);
    }
    buffer rows = world_buffer(script->world, "scratch");
    mpmrt_status status = update_nodes(script, &rows);
    buffer_release(&rows);
    return status;
}

mpmrt_status script_kernels_run(world *world, script_kernel_scope scope) {
    FOR_EACH(script_kernel, each, world_parts(world, "kernels")) {
        TRY(each->scope == scope && !script_kernel_is_fused(each) ? script_kernel_run(each)
                                                                  : MPMRT_OK);
    }
    return MPMRT_OK;
}
