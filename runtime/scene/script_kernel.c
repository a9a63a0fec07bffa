#include "scene/script_kernel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/resolution.h"
#include "particles/field_names.h"
#include "particles/grid.h"
#include "scene/script_kernel_fusion.h"

enum { WHEN_NOW, WHEN_LATER, WHEN_SUBSTEP };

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

/* ---- Channels -------------------------------------------------------------------------------- */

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
        return REFUSE(errors, "a channel's name must begin with a lower-case letter, but is '%s'",
                      name);
    }
    if (is_of_glsl(name)) {
        return REFUSE(errors, "a channel cannot be named '%s', which is reserved in GLSL", name);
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
    for (size_t i = 0; i < COSTLY_FIELDS; i++) {
        TRY(code_forbid(&glsl->code, errors, costly_fields[i].name,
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

static mpmrt_status write_glsl(script_kernel *made) {
    for (size_t i = 0; i < COSTLY_FIELDS; i++) {
        text_add(&made->generated, "#define WITH_%s %d\n", costly_fields[i].name,
                 mentions(made, costly_fields[i].name));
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
    TRY(script_kernel_compile(made, &kernel));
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

/* ---- The system ------------------------------------------------------------------------------ */

bool script_kernels_have(const world *world, script_kernel_scope scope) {
    FOR_EACH(const script_kernel, each, world_parts(world, "kernels")) {
        if (each->scope == scope) {
            return true;
        }
    }
    return false;
}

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
    .parts = &(const part_class){"kernel", "kernels", &script_kernel_class, script_kernel_free,
                                 script_kernel_kind, script_kernel_serialize},
    .write_glsl = fused_write_glsl,
    .bind = fused_bind,
    .before_substeps = before_substeps,
    .max_substeps = max_substeps,
};
