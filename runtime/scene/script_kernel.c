#include "scene/script_kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "compute/arguments.h"
#include "constitutive/material_use.h"
#include "gpu/resolution.h"
#include "particles/balance.h"
#include "particles/field_copy.h"
#include "particles/fields.h"
#include "particles/grid.h"
#include "scene/force.h"
#include "scene/update_shared.h"

enum { WHEN_NOW, WHEN_LATER, WHEN_SUBSTEP };

/* Fields that need a pass of their own, and so are worked out only for code that names them. */
static const struct {
    const char *name, *block;
    field_name field;
} costly[] = {{"pressure", "pressure_rows", FIELD_PRESSURE},
              {"acceleration", "acceleration_rows", FIELD_ACCELERATION},
              {"displacement", "displacement_rows", FIELD_DISPLACEMENT}};

typedef struct request {
    code_settings glsl;
    int when;
    vector relative_to;
    mpmrt_value name;
} request;

static const char *const when_names[] = {"now", "later", "substep", NULL};
static const param params[] = {
    {"when", PARAM_CHOICE, offsetof(request, when), WHEN_NOW, .choices = when_names},
    {"buffers", PARAM_GROUP, .meaning = "a table of block = buffer"},
    USER_GLSL_PARAMS(offsetof(request, relative_to)),
    CODE_PARAMS("glsl", offsetof(request, glsl), PARAM_REQUIRED),
};

static const param channel_params[] = {
    {"name", PARAM_VALUE, offsetof(request, name), 0, ANY, "", "the channel's name", PARAM_REQUIRED,
     .kinds = KIND(TEXT)},
    USER_GLSL_PARAMS(offsetof(request, relative_to)),
    CODE_PARAMS("glsl", offsetof(request, glsl), PARAM_REQUIRED),
};

static param_table own_params(const script_kernel *script) {
    return script->scope == TO_CHANNEL ? PARAM_TABLE("channel", channel_params)
                                       : PARAM_TABLE("kernel", params);
}

static const char *const faults[KERNEL_FAULTS] = {
    [FAULT_NOT_FINITE] = "a value that is NaN or infinite",
    [FAULT_OUTSIDE] = "a position outside the domain",
    [FAULT_NOT_POSITIVE] = "a mass, volume_ratio or temperature that is not above 0",
    [FAULT_NO_MATERIAL] = "a material that the simulation does not have",
    [FAULT_READ_ONLY] =
        ("another id, body, density, pressure, stress, acceleration, displacement, "
         "plastic_strain, damage, grid or varied parameter, which can only be read"),
    [FAULT_UNFORESEEN] =
        "another mass, material or temperature, other than by an assignment such as p.mass =",
    [FAULT_NOT_VELOCITY] = "another position or mass, which can only be read",
};

static bool mentions(const script_kernel *script, const char *word) {
    return code_has_word(&script->glsl.code, word);
}

static bool assigns(const script_kernel *script, const char *member) {
    return code_assigns(&script->glsl.code, member);
}

static int count_blocks(const code *code) {
    int count = 0;
    EACH_USE(use, code, "buffer") {
        count++;
    }
    return count;
}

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

mpmrt_status script_kernel_blame(const script_kernel *script, const uint32_t *culprits) {
    const code *code = &script->glsl.code;
    for (size_t fault = 0; fault < COUNT_OF(faults); fault++) {
        if (culprits[fault]) {
            char who[32] = "a node";
            if (script->scope != OVER_NODES) {
                snprintf(who, sizeof who, "particle %u", ~culprits[fault]);
            }
            return REFUSE(script->world->errors, "at t = %.9g s, the %s at %s:%d gives %s %s",
                          script->world->time, script->glsl.owner, code->origin, code->line, who,
                          faults[fault]);
        }
    }
    return MPMRT_OK;
}

/* Whether the code initialises a variable at its top level. Each particle or node expects to find
 * that value, but in the solver's passes one thread takes many of them in turn. */
static bool has_global_variable(const script_kernel *script) {
    int depth = 0;
    bool is_fixed = false;
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        char c = *at.start;
        while (c == '#' && at.start[at.length] &&
               (at.start[at.length] != '\n' || at.start[at.length - 1] == '\\')) {
            at.length++;
        }
        if (c == '=' && depth == 0 && !is_fixed) {
            return true;
        }
        depth += (c == '(' || c == '{') - (c == ')' || c == '}');
        is_fixed = (is_fixed && c != ';') ||
                   (depth == 0 && (token_is(at, "const") || token_is(at, "uniform")));
    }
    return false;
}

/* Whether any of the code's blocks is not readonly. */
static bool may_write_buffers(const script_kernel *script) {
    bool is_block = false;
    bool is_readonly = false;
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        if (is_block && !is_readonly && token_is(at, "{")) {
            return true;
        }
        bool ends = strchr(";{}", *at.start);
        is_block = !ends && (is_block || token_is(at, "buffer"));
        is_readonly = !ends && (is_readonly || token_is(at, "readonly"));
    }
    return false;
}

/* ---- Channels -------------------------------------------------------------------------------- */

/* Looks among the kernels that are listed before `end`, or among all if that is NULL. */
static bool has_channel(const world *world, const char *name, const script_kernel *end) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (each == end || (each->scope == TO_CHANNEL && strcmp(each->name, name) == 0)) {
            return each != end;
        }
    }
    return false;
}

/* A node has a channel as `.name`, and a particle as `grid.name`. */
static bool uses_channel(const script_kernel *script, const char *name) {
    token before = {""};
    for (token at = token_at(script->glsl.code.text); at.length > 0; at = token_after(at)) {
        if (token_is(at, ".") && token_is(token_after(at), name) &&
            (script->scope == OVER_NODES || token_is(before, "grid"))) {
            return true;
        }
        before = at;
    }
    return false;
}

static mpmrt_status list_channels_used(script_kernel *made) {
    FOR_EACH(const script_kernel, each, world_parts(made->world, "kernels")) {
        const char *kept = NULL;
        if (each->scope == TO_CHANNEL && uses_channel(made, each->name)) {
            TRY(list_keep_string(&made->channels, made->world->errors, each->name,
                                 strlen(each->name), &kept));
        }
    }
    return MPMRT_OK;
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

static mpmrt_status name_channel(script_kernel *made, const char *name) {
    const world *world = made->world;
    errors *errors = world->errors;
    size_t channels = 0;
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        channels += each->scope == TO_CHANNEL;
    }
    if (channels == MAX_CHANNELS || world_parts(world, "kernels")->count >= MAX_FUSED) {
        return REFUSE(errors,
                      "a simulation may have %d channels, among the first %d channels and kernels "
                      "that run in each substep",
                      MAX_CHANNELS, MAX_FUSED);
    }
    TRY(check_name(errors, "channel", name));
    if (name[0] < 'a' || name[0] > 'z') {
        return REFUSE(errors, "a channel's name must begin with a small letter, but is '%s'", name);
    }
    if (has_channel(world, name, NULL) || strcmp(name, "position") == 0 ||
        strcmp(name, "mass") == 0 || strcmp(name, "velocity") == 0) {
        return REFUSE(errors, "a node has %s already: give the channel another name", name);
    }
    return list_keep_string(&made->glsl.strings, errors, name, strlen(name), &made->name);
}

/* The channel has the type that its function returns. */
static mpmrt_status read_scatter(script_kernel *made) {
    static const char FORM[] = "float scatter(Particle p), or vecd scatter(Particle p)";
    const user_glsl *glsl = &made->glsl;
    errors *errors = made->world->errors;
    char function[KERNEL_NAME_SIZE];
    snprintf(function, sizeof function, "scatter_%s", glsl->tag);
    TRY(user_glsl_require(glsl, errors, "scatter", FORM));
    TRY(code_forbid(&glsl->code, errors, "buffer", "a channel has no buffers"));
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
        TRY(code_forbid(&glsl->code, errors, costly[i].name,
                        "a channel cannot scatter pressure, acceleration or displacement"));
    }
    if (has_global_variable(made)) {
        return code_blame(&glsl->code, 1, errors,
                          REFUSE(errors, "a channel's global variables must be const"));
    }
    token type = token_at(glsl->code.text);
    while (type.length > 0 && !token_is(token_after(type), function)) {
        type = token_after(type);
    }
    made->is_vector =
        token_is(type, "vecd") || token_is(type, glsl->dimension == 2 ? "vec2" : "vec3");
    if (made->is_vector || token_is(type, "float")) {
        return MPMRT_OK;
    }
    return code_blame(&glsl->code, 1, errors, REFUSE(errors, "the function must be %s", FORM));
}

/* ---- Running --------------------------------------------------------------------------------- */

/* Compiles the script's code into its shader, and binds its parameters and buffers. */
static mpmrt_status find_kernel(script_kernel *script, kernel **found) {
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
    kernel_offer_all(kernel, "relative_to", glsl->relative_to.at);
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
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
        TRY(mentions(script, costly[i].name) ? field_copy(world, costly[i].field, &inputs[i])
                                             : MPMRT_OK);
    }
    TRY(particles_reserve_spare(&world->particles));
    TRY(row_index_build(world, index));
    TRY(find_kernel(script, &kernel));
    row_index_bind(index, kernel);
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
        if (inputs[i]) {
            kernel_bind(kernel, costly[i].block, &inputs[i]->buffer);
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
    user_buffer *inputs[COUNT_OF(costly)] = {0};
    if (script->world->particles.count == 0) {
        return MPMRT_OK;
    }
    TRY(make_room(script));
    mpmrt_status status = update_particles(script, &index, inputs);
    row_index_release(&index);
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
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
    TRY(find_kernel(script, &kernel));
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

bool script_kernels_have(const world *world, script_kernel_scope scope) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (each->scope == scope) {
            return true;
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

mpmrt_status script_kernels_run(world *world, script_kernel_scope scope) {
    FOR_EACH(script_kernel, each, world_parts(world, "kernels")) {
        TRY(each->scope == scope && !script_kernel_is_fused(each) ? script_kernel_run(each)
                                                                  : MPMRT_OK);
    }
    return MPMRT_OK;
}

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status read_buffers(script_kernel *made, const mpmrt_entry *settings) {
    errors *errors = made->world->errors;
    for (size_t count = 0; settings->key; settings++) {
        const char *name = key_within(settings->key, "buffers");
        if (!name) {
            continue;
        }
        if (code_declaration(&made->glsl.code, "buffer", name).length == 0) {
            return REFUSE(errors, "buffers has %s, but the GLSL has no block of that name", name);
        }
        if (settings->value.kind != MPMRT_KIND_HANDLE || count == MAX_BUFFERS) {
            return REFUSE(errors, "buffers takes up to %d buffers and nothing else, but has %s",
                          MAX_BUFFERS, name);
        }
        made->buffers[count].value = settings->value;
        TRY(list_keep_string(&made->glsl.strings, errors, name, strlen(name),
                             &made->buffers[count++].key));
    }
    return MPMRT_OK;
}

static mpmrt_status tag_blocks(script_kernel *made) {
    const char *from = made->glsl.code.text;
    EACH_USE(use, &made->glsl.code, "buffer") {
        token name = token_after(use);
        if (token_is(token_after(name), "{")) {
            text_add(&made->tagged, "%.*s_%s", (int)(name.start + name.length - from), from,
                     made->glsl.tag);
            from = name.start + name.length;
        }
    }
    text_add(&made->tagged, "%s", from);
    return text_check(&made->tagged, made->world->errors);
}

static mpmrt_status write_glsl(script_kernel *made) {
    for (size_t i = 0; i < COUNT_OF(costly); i++) {
        text_add(&made->generated, "#define WITH_%s %d\n", costly[i].name,
                 mentions(made, costly[i].name));
    }
    text_add(&made->generated, "#define ASSIGNS_MATERIAL %d\n", assigns(made, "material"));
    if (made->scope == TO_CHANNEL) { /* this shader never runs, but shows the code's mistakes */
        text_add(&made->generated, "#define UPDATE(p) p.grid.%s = scatter_%s(p)\n", made->name,
                 made->glsl.tag);
    } else {
        text_add(&made->generated, "#define UPDATE update_%s\n", made->glsl.tag);
    }
    text_add(&made->generated, "layout(std430) buffer;\n");
    user_glsl_write_glsl(&made->glsl, &made->generated);
    return text_check(&made->generated, made->world->errors);
}

/* A buffer's writes must not be repeated when a run of substeps is replayed. The other reasons call
 * for work by the host: a further pass, or new columns and scales. */
static bool needs_own_pass(const script_kernel *script) {
    bool needs = may_write_buffers(script) || has_global_variable(script);
    for (size_t i = 0; script->scope == OVER_PARTICLES && i < COUNT_OF(costly); i++) {
        needs |= mentions(script, costly[i].name);
    }
    return needs || (script->scope == OVER_PARTICLES &&
                     (assigns(script, "mass") || assigns(script, "material") ||
                      assigns(script, "temperature")));
}

static int free_slot(const world *world) {
    for (int slot = 1;; slot++) {
        bool is_taken = false;
        FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
            is_taken |= each->slot == slot;
        }
        if (!is_taken) {
            return slot;
        }
    }
}

static mpmrt_status read_script_kernel(script_kernel *made, const mpmrt_entry *settings) {
    const world *world = made->world;
    errors *errors = world->errors;
    user_glsl *glsl = &made->glsl;
    bool is_channel = made->scope == TO_CHANNEL;
    request request;
    TRY(params_pick(own_params(made), errors, settings, world->settings.dimension, &request));
    made->when = is_channel ? WHEN_SUBSTEP : request.when;
    made->slot = made->when == WHEN_SUBSTEP ? free_slot(world) : 0;
    *glsl = (user_glsl){.dimension = world->settings.dimension, .relative_to = request.relative_to};
    snprintf(glsl->tag, sizeof glsl->tag, NAME_TAG "k%d", made->slot);
    TRY(is_channel ? name_channel(made, request.name.text) : MPMRT_OK);
    TRY(user_glsl_read(glsl, errors, request.glsl, own_params(made), settings));
    TRY(is_channel
            ? read_scatter(made)
            : user_glsl_require(glsl, errors, "update",
                                made->scope == OVER_NODES ? "void update(inout Node n)"
                                                          : "void update(inout Particle p)"));
    TRY(user_glsl_check_resolution(glsl, errors, axes_of_member(&glsl->code, "position"),
                                   &world->settings));
    bool deforms = assigns(made, "deformation") || assigns(made, "volume_ratio");
    TRY(require_solver(errors, world->settings.solver, deforms ? BY_MPM : BY_ALL,
                       "assigning deformation or volume_ratio"));
    made->needs_own_pass = !is_channel && needs_own_pass(made);
    made->blocks = count_blocks(&glsl->code);
    made->names_velocity = mentions(made, "velocity");
    TRY(read_buffers(made, settings));
    TRY(made->when == WHEN_SUBSTEP ? tag_blocks(made) : MPMRT_OK);
    return write_glsl(made);
}

/* Compiles the code, so that a mistake shows at the call that made it. */
static mpmrt_status try_script_kernel(script_kernel *made) {
    const code *code = &made->glsl.code;
    errors *errors = made->world->errors;
    kernel *kernel = NULL;
    TRY(list_channels_used(made));
    TRY(script_kernel_check_channels(made));
    TRY(find_kernel(made, &kernel));
    TRY(user_glsl_check_uniforms(&made->glsl, kernel));
    if (made->scope != TO_CHANNEL && !code_has_word(code, "inout")) {
        errors_set(errors, "the parameter of update must be inout, or its changes would be lost");
        return code_blame(code, 1, errors, MPMRT_ERROR_ARGUMENT);
    }
    return made->when == WHEN_NOW ? script_kernel_run(made) : MPMRT_OK;
}

/* Channels change the layout of the nodes, so a grid between stages is dropped. */
static void list_has_changed(const script_kernel *script) {
    world *world = script->world;
    program_reset(&world->program);
    world->stage = script->scope == TO_CHANNEL ? STAGE_NONE : world->stage;
}

/* A kernel is tried as a part of the world, since the shaders' structs have the channels. */
static mpmrt_status try_as_part(system_state *system, script_kernel *made) {
    system_add_part(system, made);
    program_reset(&system->world->program);
    mpmrt_status status = try_script_kernel(made);
    if (status) {
        list_remove(&system->parts, made);
        system->parts_made--;
        program_reset(&system->world->program);
    } else {
        list_has_changed(made);
    }
    return status;
}

static void script_kernel_free(void *object) {
    script_kernel *script = object;
    user_glsl_free(&script->glsl);
    text_free(&script->generated);
    text_free(&script->tagged);
    list_free(&script->channels, free);
    free(script);
}

mpmrt_status script_kernel_create(world *world, script_kernel_scope scope,
                                  const mpmrt_entry *settings, script_kernel **created) {
    TRY(require_solver(world->errors, world->settings.solver, scope == TO_CHANNEL ? BY_MPM : BY_ALL,
                       "a channel"));
    TRY(scope == OVER_PARTICLES ? MPMRT_OK : grid_check_solver(world));
    system_state *system = world_system(world, "kernels");
    TRY(list_reserve(&system->parts, world->errors));
    script_kernel *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (script_kernel){world, .scope = scope};
    mpmrt_status status = read_script_kernel(made, settings);
    if (!status) {
        status = made->when == WHEN_SUBSTEP ? try_as_part(system, made) : try_script_kernel(made);
    }
    if (status) {
        script_kernel_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

/* ---- The object ------------------------------------------------------------------------------ */

static mpmrt_status script_kernel_report(void *object, const char *key, report *report) {
    (void)key;
    const script_kernel *script = object;
    report_add(report, "when", MPMRT_TEXT(when_names[script->when]));
    if (script->scope == TO_CHANNEL) {
        report_add(report, "name", MPMRT_TEXT(script->name));
        report_add(report, "type", MPMRT_TEXT(script->is_vector ? "vector" : "float"));
    }
    params_report(user_glsl_table(&script->glsl), &script->glsl.values, report);
    return MPMRT_OK;
}

static mpmrt_status script_kernel_assign(void *object, const mpmrt_entry *settings) {
    script_kernel *script = object;
    return user_glsl_assign(&script->glsl, script->world->errors, own_params(script), settings,
                            &(bool){false});
}

/* A kernel that runs in every substep belongs to the world, and any other to its handle. */
static void script_kernel_release(void *object) {
    if (((script_kernel *)object)->when != WHEN_SUBSTEP) {
        script_kernel_free(object);
    }
}

static void script_kernel_remove(void *object) {
    script_kernel *script = object;
    list_remove(world_parts(script->world, "kernels"), script);
    list_has_changed(script);
    script->when = WHEN_LATER;
}

const object_class script_kernel_class = {"simulation kernel", script_kernel_report,
                                          script_kernel_assign, script_kernel_release,
                                          script_kernel_remove};

static const char *script_kernel_kind(const void *part) {
    static const char *const kinds[] = {"particles", "nodes", "channel"};
    return kinds[((const script_kernel *)part)->scope];
}

/* A snapshot leaves a kernel's parameters as they are, like the buffers that they go with. */
static mpmrt_status script_kernel_serialize(codec *codec, void *part) {
    if (!codec->is_snapshot) {
        user_glsl_serialize(codec, &((script_kernel *)part)->glsl);
    }
    return MPMRT_OK;
}

const part_class script_kernel_parts = {
    "kernel",           "kernels",          &script_kernel_class,
    script_kernel_free, script_kernel_kind, script_kernel_serialize};
