#include "scene/script_kernel_fusion.h"

#include <stdio.h>
#include <string.h>

#include "compute/arguments.h"

int fused_count(const world *world, script_kernel_scope scope) {
    int count = 0;
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        count += each->scope == scope && script_kernel_is_fused(each);
    }
    return count;
}

static bool mentions(const script_kernel *script, const char *word) {
    return code_has_word(&script->glsl.code, word);
}

bool fused_kernels_push(const world *world) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (each->scope == OVER_PARTICLES && each->names_velocity && script_kernel_is_fused(each)) {
            return true;
        }
    }
    return false;
}

/* A kernel fails with one of two causes and names no particle there; see
 * solvers/mpm/script/faults.glsl. */
kernel_fault fused_fault(const world *world, const step_status *status) {
    const list *kernels = world_parts(world, "kernels");
    uint32_t cause = status->failure % CAUSES;
    bool is_kernels = status->failure != UINT32_MAX && status->culprits[cause] == UINT32_MAX &&
                      (cause == FAILED_FORCE || cause == FAILED_NOT_FINITE);
    for (int i = 0; is_kernels && i < MAX_FUSED * KERNEL_FAULTS; i++) {
        if (status->kernel_culprits[i]) {
            int rank = i / KERNEL_FAULTS;
            return (kernel_fault){kernels->items[rank], rank,
                                  &status->kernel_culprits[i - i % KERNEL_FAULTS]};
        }
    }
    return (kernel_fault){0};
}

/* ---- In shaders ------------------------------------------------------------------------------ */

static bool needs_response(const script_kernel *script) {
    return mentions(script, "deformation") || mentions(script, "volume_ratio") ||
           mentions(script, "density") || mentions(script, "stress");
}

static void write_scope(const list *kernels, script_kernel_scope scope, program *program,
                        text *glsl) {
    text calls = {0};
    for (size_t rank = 0; rank < kernels->count; rank++) {
        const script_kernel *each = kernels->items[rank];
        if (each->scope == scope && script_kernel_is_fused(each)) {
            text_add(glsl, "layout(std430) buffer;\nuniform vecd kernel_corner%zu;\n", rank);
            embedded_file file = code_file(&each->glsl.code, each->glsl.path);
            file.text = each->tagged.chars;
            program_add_file(program, file);
            user_glsl_write_glsl(&each->glsl, glsl);
            text_add(&calls, " X(%zu, %s_%s, %s)", rank, scope == TO_CHANNEL ? "scatter" : "update",
                     each->glsl.tag, needs_response(each) ? "true" : "false");
        }
    }
    text_add(glsl, "#define EACH_KERNEL(X)%s\n", text_string(&calls));
    glsl->failed |= calls.failed;
    text_free(&calls);
}

static void write_channels(const list *kernels, text *glsl) {
    int count = 0;
    text_add(glsl, "#define EACH_CHANNEL(X)");
    FOR_EACH(const script_kernel, each, kernels) {
        if (each->scope == TO_CHANNEL) {
            text_add(glsl, " X(%s, %s, %d)", each->is_vector ? "vecd" : "float", each->name,
                     count++);
        }
    }
    text_add(glsl, "\n#define CHANNEL_COUNT %d\n", count);
}

static mpmrt_status write_glsl(system_state *system, program *program) {
    write_channels(&system->parts, &program->glsl[GENERATED_CHANNELS]);
    write_scope(&system->parts, TO_CHANNEL, program, &program->glsl[GENERATED_SCATTERS]);
    write_scope(&system->parts, OVER_NODES, program, &program->glsl[GENERATED_NODE_KERNELS]);
    write_scope(&system->parts, OVER_PARTICLES, program,
                &program->glsl[GENERATED_PARTICLE_KERNELS]);
    return MPMRT_OK;
}

static mpmrt_status bind_buffers(const script_kernel *script, kernel *kernel) {
    for (const mpmrt_entry *given = script->buffers; given->key; given++) {
        char name[KERNEL_NAME_SIZE];
        snprintf(name, sizeof name, "%s_%s", given->key, script->glsl.tag);
        for (int i = 0; i < kernel->block_count; i++) {
            const kernel_block *block = &kernel->blocks[i];
            TRY(strcmp(block->name, name) == 0
                    ? argument_bind(kernel, block, &script->world->host->registry, given->value)
                    : MPMRT_OK);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status bind(system_state *system, kernel *kernel) {
    for (size_t rank = 0; rank < system->parts.count && rank < MAX_FUSED; rank++) {
        const user_glsl *glsl = &((const script_kernel *)system->parts.items[rank])->glsl;
        char name[KERNEL_NAME_SIZE];
        snprintf(name, sizeof name, "kernel_corner%zu", rank);
        kernel_offer_all(kernel, name, user_glsl_corner(glsl, &system->world->settings).at);
        user_glsl_bind(glsl, kernel);
        TRY(bind_buffers(system->parts.items[rank], kernel));
    }
    return MPMRT_OK;
}

/* ---- The system ------------------------------------------------------------------------------ */

static mpmrt_status before_substeps(system_state *system) {
    FOR_EACH(const script_kernel, each, &system->parts) {
        TRY(script_kernel_check_channels(each));
    }
    return MPMRT_OK;
}

static int64_t max_substeps(const system_state *system, substeps next) {
    return script_kernels_interrupt(system->world) ? 1 : next.count;
}

const system_class kernels_system = {
    .name = "kernels",
    .parts = &script_kernel_parts,
    .write_glsl = write_glsl,
    .bind = bind,
    .before_substeps = before_substeps,
    .max_substeps = max_substeps,
};
