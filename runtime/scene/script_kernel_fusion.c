#include "scene/script_kernel_fusion.h"

#include <stdio.h>
#include <string.h>

#include "compute/arguments.h"
#include "scene/force.h"

/* The storage blocks that the particle pass, which has the most, leaves for kernels. */
static int spare_blocks(const world *world) {
    enum { SOLVER_BLOCKS = 11 };
    const particles *particles = &world->particles;
    int spare = world->gpu->max_bindings - SOLVER_BLOCKS;
    for (int bank = 0; bank < MAX_BANKS; bank++) {
        spare -= bank == 0 || particles->live[bank].id;
    }
    FOR_EACH(const force, each, world_parts(world, "forces")) {
        spare -= count_blocks(&each->user_glsl.code);
    }
    return spare;
}

/* The kernels of a scope act in their order, so those after one that is not fused are not either.
 */
bool script_kernel_is_fused(const script_kernel *script) {
    const world *world = script->world;
    const list *kernels = world_parts(world, "kernels");
    if (world->settings.solver != SOLVER_MPM || first_coupled_sph(world)) {
        return false;
    }
    int blocks = 0;
    for (size_t rank = 0; rank < kernels->count && rank < MAX_FUSED; rank++) {
        const script_kernel *each = kernels->items[rank];
        blocks += each->scope == script->scope ? each->blocks : 0;
        if (each == script || (each->scope == script->scope && each->needs_own_pass)) {
            return !each->needs_own_pass && (blocks == 0 || blocks <= spare_blocks(world));
        }
    }
    return false;
}

bool script_kernels_interrupt(const world *world) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (!script_kernel_is_fused(each)) {
            return true;
        }
    }
    return false;
}

int fused_count(const world *world, script_kernel_scope scope) {
    int count = 0;
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        count += each->scope == scope && script_kernel_is_fused(each);
    }
    return count;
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

/* ---- Channels -------------------------------------------------------------------------------- */

bool has_channel(const world *world, const char *name, const script_kernel *end) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (each == end || (each->scope == TO_CHANNEL && strcmp(each->name, name) == 0)) {
            return each != end;
        }
    }
    return false;
}

static mpmrt_status refuse_unfused(const script_kernel *script) {
    return REFUSE(script->world->errors,
                  "the kernel at %s:%d uses the channel %s, so it must be compiled into the "
                  "substep. It needs when = 'substep', and neither it nor an earlier kernel of its "
                  "kind may need a pass of its own, as one that writes a buffer, names pressure or "
                  "assigns mass does (docs/glsl.md lists the cases)",
                  script->glsl.code.origin, script->glsl.code.line,
                  (const char *)script->channels.items[0]);
}

mpmrt_status script_kernel_check_channels(const script_kernel *script) {
    bool is_channel = script->scope == TO_CHANNEL;
    FOR_EACH(const char, name, &script->channels) {
        if (!has_channel(script->world, name, is_channel ? script : NULL)) {
            return REFUSE(script->world->errors, "the %s at %s:%d uses the channel %s, %s",
                          script->glsl.owner, script->glsl.code.origin, script->glsl.code.line,
                          name,
                          is_channel ? "which must be made before it, and not removed"
                                     : "which has been removed");
        }
    }
    return script->channels.count == 0 || script_kernel_is_fused(script) ? MPMRT_OK
                                                                         : refuse_unfused(script);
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

mpmrt_status fused_write_glsl(system_state *system, program *program) {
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

mpmrt_status fused_bind(system_state *system, kernel *kernel) {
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
