#include "scene/force.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/array.h"
#include "base/random.h"
#include "base/spelling.h"
#include "compute/arguments.h"
#include "gpu/resolution.h"
#include "rigid/collider.h"
#include "scene/materials/material_object.h"

typedef struct request {
    code_settings glsl;
    mpmrt_value kind, shape, material;
    vector relative_to;
} request;

#define VALUE(key, meaning, kind)                                                                  \
    { #key, PARAM_VALUE, offsetof(request, key), 0, ANY, "", meaning, .kinds = KIND(kind) }

static const param params[] = {
    VALUE(kind, "the name of a kind, such as 'wind'", TEXT),
    VALUE(shape, "a shape, such as a box", HANDLE),
    VALUE(material, "a material of this simulation", HANDLE),
    {"buffers", PARAM_GROUP, .meaning = "a table of block = buffer, which the GLSL may only read"},
    USER_GLSL_PARAMS(offsetof(request, relative_to)),
    CODE_PARAMS("glsl", offsetof(request, glsl), 0),
};

/* ---- Making ---------------------------------------------------------------------------------- */

static mpmrt_status find_kind(errors *errors, const char *kind, code_settings *glsl) {
    spelling spelling = spelling_begin(kind);
    char names[16][EMBEDDED_NAME_SIZE];
    size_t count = 0;
    for (const embedded_file *file = embedded_shaders; file->path; file++) {
        if (count < COUNT_OF(names) && embedded_name_in(file, "forces/", names[count])) {
            if (strcmp(names[count], kind) == 0) {
                *glsl = code_of_file(file);
                return MPMRT_OK;
            }
            spelling_offer(&spelling, names[count++]);
        }
    }
    spelling_explain(&spelling, errors, "kind of force");
    return MPMRT_ERROR_ARGUMENT;
}

/* A force is called any number of times for each particle, so its blocks must be readonly. */
static mpmrt_status read_buffers(force *force, const mpmrt_entry *settings) {
    errors *errors = force->world->errors;
    const code *code = &force->user_glsl.code;
    int count = 0;
    int room = MAX_FORCE_BUFFERS;
    FOR_EACH(const struct force, other, world_parts(force->world, "forces")) {
        for (const mpmrt_entry *block = other->buffers; block->key; block++) {
            room--;
        }
    }
    for (; settings->key; settings++) {
        const char *name = key_within(settings->key, "buffers");
        if (!name) {
            continue;
        }
        if (count == room) {
            return REFUSE(errors,
                          "a simulation's forces may read %d buffers or lattices between them",
                          MAX_FORCE_BUFFERS);
        }
        TRY(check_name(errors, "block", name));
        if (code_declaration(code, "readonly", name).length == 0) {
            return REFUSE(errors, "buffers has %s, but the GLSL has no readonly block of that name",
                          name);
        }
        force->buffers[count].value = settings->value;
        TRY(list_keep_string(&force->user_glsl.strings, errors, name, strlen(name),
                             &force->buffers[count++].key));
    }
    EACH_USE(use, code, "buffer") {
        count--;
    }
    return count == 0 ? MPMRT_OK
                      : code_forbid(code, errors, "buffer",
                                    "each block of a force needs a buffer in buffers");
}

/* Finds the code, which is a built-in kind's or the script's own, and reads its parameters. */
static mpmrt_status read_code(force *force, request *request, const mpmrt_entry *settings) {
    const world *world = force->world;
    errors *errors = world->errors;
    user_glsl *glsl = &force->user_glsl;
    bool has_kind = request->kind.kind;
    if (has_kind == (bool)request->glsl.text.kind) {
        return REFUSE(errors, "a force needs either a kind, such as 'wind', or glsl");
    }
    TRY(has_kind ? find_kind(errors, request->kind.text, &request->glsl) : MPMRT_OK);
    if (has_kind && entries_find(settings, "relative_to").kind) {
        return REFUSE(errors, "relative_to goes with glsl, and not with a kind");
    }
    glsl->dimension = world->settings.dimension;
    glsl->is_closed = has_kind;
    glsl->relative_to = has_kind ? world->settings.domain.min : request->relative_to;
    snprintf(glsl->tag, sizeof glsl->tag, NAME_TAG "f%d", force->slot);
    TRY(user_glsl_read(glsl, errors, request->glsl, PARAM_TABLE("force", params), settings));
    if (has_kind) {
        snprintf(force->kind, sizeof force->kind, "%s", request->kind.text);
        snprintf(force->title, sizeof force->title, "%s force", force->kind);
    } else {
        snprintf(force->title, sizeof force->title, "force at %.280s:%d", glsl->code.origin,
                 glsl->code.line);
    }
    TRY(read_buffers(force, settings));
    TRY(user_glsl_require(glsl, errors, "acceleration",
                          "vecd acceleration(vecd x, vecd v, float t)"));
    char function[KERNEL_NAME_SIZE];
    snprintf(function, sizeof function, "acceleration_%s", glsl->tag);
    unsigned axes = axes_of_first_argument(&glsl->code, function);
    return user_glsl_check_resolution(glsl, errors, axes, &world->settings);
}

static mpmrt_status read_force(force *force, const mpmrt_entry *settings) {
    world *world = force->world;
    const registry *registry = &world->host->registry;
    request request;
    TRY(params_pick(PARAM_TABLE("force", params), world->errors, settings,
                    world->settings.dimension, &request));
    TRY(read_code(force, &request, settings));
    if (request.shape.kind) {
        const shape *shape = NULL;
        TRY(shape_find(registry, request.shape.handle, world->settings.dimension, &shape));
        TRY(region_create_filled(world, shape, world->settings.domain.min, &force->region));
    }
    return request.material.kind ? registry_find(registry, request.material.handle, &material_class,
                                                 world, (void **)&force->material)
                                 : MPMRT_OK;
}

/* Gives the load's bit to the particles that it reaches now, and takes it from every other id. */
static mpmrt_status choose_members(force *load) {
    world *world = load->world;
    buffer *members = &forces_of(world)->load_members;
    char defines[64];
    kernel *kernel = NULL;
    uint32_t count = 0;
    snprintf(defines, sizeof defines, "#define SLOT %d\n#define REACHES force_reaches%d",
             load->slot, load->slot);
    TRY(buffer_grow(members, world->particles.ids_used * sizeof(uint32_t)));
    TRY(world_kernel_with_outcome(world, "scene/mark_load.comp", defines, sizeof count, &kernel));
    kernel_set(kernel, "marking", false);
    kernel_run(kernel, members->size / sizeof(uint32_t));
    kernel_set(kernel, "marking", true);
    kernel_run(kernel, world->particles.count);
    buffer_read(&world->scratch, 0, sizeof count, &count);
    load->members = count;
    return count > 0 ? MPMRT_OK
                     : REFUSE(world->errors, "the load reaches no particle: add the material "
                                             "first, and let the shape cover some of it");
}

/* Compiles a shader with the new force, so that a mistake shows at the call that made it. */
static mpmrt_status try_force(force *force) {
    kernel *kernel = NULL;
    TRY(world_kernel(force->world, "scene/try_forces.comp", "", &kernel));
    TRY(user_glsl_check_uniforms(&force->user_glsl, kernel));
    return is_load(force) ? choose_members(force) : MPMRT_OK;
}

/* Tells the free bodies of the winds that they feel: those not restricted to a material. */
static mpmrt_status list_winds(system_state *system) {
    collider_table *table = system->world->collider_table;
    table->wind_count = 0;
    FOR_EACH(const force, each, &system->parts) {
        const user_glsl_values *values = &each->user_glsl.values;
        if (is_wind(each) && !each->material) {
            table->winds[table->wind_count++] = (wind){values->of[WIND_VELOCITY].vector,
                                                       values->of[WIND_DRAG].number, each->region};
        }
    }
    return MPMRT_OK;
}

static void forces_changed(world *world) {
    list_winds(&forces_of(world)->base);
    world_touch(world);
}

static int free_slot(const world *world) {
    uint64_t taken = 0;
    FOR_EACH(const force, each, world_parts(world, "forces")) {
        taken |= 1ULL << each->slot;
    }
    return __builtin_ctzll(~taken);
}

static void force_free(void *object) {
    force *force = object;
    region_free(force->world, force->region);
    user_glsl_free(&force->user_glsl);
    free(force);
}

static void withdraw(force *force) {
    list_remove(world_parts(force->world, "forces"), force);
    program_reset(&force->world->program);
    force_free(force);
}

mpmrt_status force_create(world *world, const mpmrt_entry *settings, void **created) {
    system_state *system = &forces_of(world)->base;
    if (system->parts.count == MAX_FORCES) {
        return REFUSE(world->errors, "a simulation may have %d forces at a time", MAX_FORCES);
    }
    TRY(list_reserve(&system->parts, world->errors));
    force *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (force){world, 0, free_slot(world), "glsl"};
    system_add_part(system, made);
    program_reset(&world->program);
    mpmrt_status status = read_force(made, settings);
    status = status ? status : try_force(made);
    if (status) {
        withdraw(made);
        system->parts_made--;
        return status;
    }
    forces_changed(world);
    *created = made;
    return MPMRT_OK;
}

/* ---- Fields ---------------------------------------------------------------------------------- */

static mpmrt_status force_report(void *object, const char *key, report *report) {
    const force *force = object;
    if (key && strcmp(key, "params") == 0) {
        params_describe(user_glsl_table(&force->user_glsl), "", "params", report);
    }
    report_add(report, "kind", MPMRT_TEXT(force->kind));
    params_report(user_glsl_table(&force->user_glsl), &force->user_glsl.values, report);
    return MPMRT_OK;
}

static mpmrt_status force_assign(void *object, const mpmrt_entry *settings) {
    force *force = object;
    bool changed = false;
    TRY(user_glsl_assign(&force->user_glsl, force->world->errors, PARAM_TABLE("force", params),
                         settings, &changed));
    if (changed) {
        forces_changed(force->world);
    }
    return MPMRT_OK;
}

static void force_remove(void *object) {
    world *world = ((force *)object)->world;
    withdraw(object);
    forces_changed(world);
}

const object_class force_class = {"force", force_report, force_assign, NULL, force_remove};

/* ---- In shaders ------------------------------------------------------------------------------ */

/* Writes force_reaches<slot>, which tests the shape and the material, and force<slot>. */
static void write_force(const force *force, text *glsl) {
    int slot = force->slot;
    /* Two forces may have blocks of the same name. */
    for (const mpmrt_entry *block = force->buffers; block->key; block++) {
        text_add(glsl, "#define %s %s_%s\n", block->key, block->key, force->user_glsl.tag);
    }
    user_glsl_write_glsl(&force->user_glsl, glsl);
    for (const mpmrt_entry *block = force->buffers; block->key; block++) {
        text_add(glsl, "#undef %s\n", block->key);
    }
    text_add(glsl, "uniform uint force_region%d;\nuniform vecd force_corner%d;\n", slot, slot);
    text_add(glsl, "bool force_reaches%d(Subject s) { return true", slot);
    if (force->region) {
        text_add(glsl, " && region_of_structure%u(force_region%d, s.offset).w <= 0.0",
                 force->region->key[0], slot);
    }
    if (force->material) {
        text_add(glsl, " && s.material == %uu", force->material->index);
    }
    text_add(glsl,
             "; }\nuniform float force_members%d;\nvecd force%d(Subject s, float t) { return ",
             slot, slot);
    text_add(glsl, is_load(force) ? "bears_load(s, %d) ? " : "force_reaches%d(s) ? ", slot);
    text_add(glsl, "acceleration_%s(force_corner%d + s.offset, s.velocity, t)",
             force->user_glsl.tag, slot);
    if (is_load(force)) {
        text_add(glsl, " / (force_members%d * s.mass)", slot);
    }
    text_add(glsl, " : vecd(0.0); }\n");
}

static const char *acceleration_of(const system_state *system) {
    return system->class->acceleration ? system->class->acceleration(system) : NULL;
}

size_t forces_count(const world *world) {
    size_t count = world_parts(world, "forces")->count +
                   layout_has_flag(&world->particles.layout, ACCELERATION);
    FOR_EACH(const system_state, system, &world->systems) {
        count += acceleration_of(system) != NULL;
    }
    return count;
}

static mpmrt_status forces_write_glsl(system_state *system, program *program) {
    const world *world = system->world;
    text *glsl = &program->glsl[GENERATED_FORCES];
    /* Without a shape of its own, no force is compiled again for a new shape of a collider. */
    FOR_EACH(const force, each, &system->parts) {
        text_add(glsl, "%s", each->region ? "#include \"world/region.glsl\"\n" : "");
    }
    FOR_EACH(const force, each, &system->parts) {
        write_force(each, glsl);
        program_add_file(program, code_file(&each->user_glsl.code, each->user_glsl.path));
    }
    FOR_EACH(const system_state, other, &world->systems) {
        text_add(glsl, "%s\n", acceleration_of(other) ? acceleration_of(other) : "");
    }
    text_add(glsl, "#define FORCE_COUNT %zu\n#define EACH_FORCE(X)", forces_count(world));
    FOR_EACH(const force, each, &system->parts) {
        text_add(glsl, " X(force%d)", each->slot);
    }
    FOR_EACH(const system_state, other, &world->systems) {
        if (acceleration_of(other)) {
            text_add(glsl, " X(%s_acceleration)", other->class->name);
        }
    }
    text_add(glsl, "%s\n",
             layout_has_flag(&world->particles.layout, ACCELERATION) ? " X(coupling)" : "");
    return MPMRT_OK;
}

static mpmrt_status bind_buffers(const force *force, kernel *kernel) {
    for (const mpmrt_entry *given = force->buffers; given->key; given++) {
        char name[KERNEL_NAME_SIZE];
        snprintf(name, sizeof name, "%.40s_%.16s", given->key, force->user_glsl.tag);
        for (int i = 0; i < kernel->block_count; i++) {
            const kernel_block *block = &kernel->blocks[i];
            TRY(strcmp(block->name, name) == 0
                    ? argument_bind(kernel, block, &force->world->host->registry, given->value)
                    : MPMRT_OK);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status forces_bind(system_state *system, kernel *kernel) {
    const world *world = system->world;
    kernel_offer_buffer(kernel, "load_members", &((forces *)system)->load_members);
    FOR_EACH(const force, force, &system->parts) {
        char name[KERNEL_NAME_SIZE];
        user_glsl_bind(&force->user_glsl, kernel);
        TRY(bind_buffers(force, kernel));
        if (force->region) {
            snprintf(name, sizeof name, "force_region%d", force->slot);
            kernel_offer(kernel, name, force->region->key[1]);
        }
        snprintf(name, sizeof name, "force_corner%d", force->slot);
        kernel_offer_all(kernel, name, user_glsl_corner(&force->user_glsl, &world->settings).at);
        snprintf(name, sizeof name, "force_members%d", force->slot);
        kernel_offer(kernel, name, force->members);
    }
    return MPMRT_OK;
}

/* ---- State ----------------------------------------------------------------------------------- */

/* Saves or loads which particles bear a load, as a flag for each id. */
static mpmrt_status serialize_bearers(codec *codec, force *load) {
    buffer *members = &forces_of(load->world)->load_members;
    mpmrt_value saved = codec_find(codec, "bearers");
    if (!codec_is_writing(codec) && (saved.kind != MPMRT_KIND_ARRAY || saved.array.width != 1)) {
        codec_blame(codec, "bearers");
    }
    if (codec->mode == CODEC_CHECK || codec->mode == CODEC_HASH) {
        return MPMRT_OK;
    }
    TRY(codec->mode == CODEC_LOAD ? buffer_grow(members, saved.array.count * sizeof(uint32_t))
                                  : MPMRT_OK);
    mpmrt_array bits = {MPMRT_UINT, 1, members->size / sizeof(uint32_t)};
    TRY(array_allocate(&bits, load->world->errors));
    uint32_t *words = bits.data;
    buffer_read(members, 0, members->size, words);
    for (size_t i = 0; i < bits.count; i++) {
        if (codec->mode == CODEC_SAVE) {
            words[i] = words[i] >> load->slot & 1;
        } else {
            uint32_t bears = i < saved.array.count && array_get(&saved.array, i, 0) != 0;
            words[i] = (words[i] & ~(1U << load->slot)) | bears << load->slot;
        }
    }
    if (codec->mode == CODEC_SAVE) {
        report_at(codec->saved, (mpmrt_value){MPMRT_KIND_ARRAY, .array = bits}, "%sbearers",
                  codec->prefix);
    } else {
        buffer_write(members, 0, members->size, words);
    }
    mpmrt_array_free(&bits);
    return MPMRT_OK;
}

/* Identifies a force's GLSL, since a snapshot may go into a simulation with other forces. */
static int64_t hash_of_code(const user_glsl *glsl) {
    uint64_t hash = 0;
    for (const char *c = glsl->code.text; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    for (size_t i = 0; i < glsl->count; i++) {
        hash = random_mix(hash, glsl->params[i].type);
    }
    return (int64_t)(hash >> 12);
}

static mpmrt_status force_serialize(codec *codec, void *part) {
    force *force = part;
    int64_t code = hash_of_code(&force->user_glsl);
    if (codec->is_snapshot && codec_size(codec, "code", code, CODEC_MOST) != code) {
        codec->has_other_parts = true;
        return MPMRT_OK;
    }
    force->members = codec_number(codec, "members", force->members);
    TRY(force->members > 0 ? serialize_bearers(codec, force) : MPMRT_OK);
    user_glsl_serialize(codec, &force->user_glsl);
    return MPMRT_OK;
}

static const char *force_kind(const void *part) {
    return ((const force *)part)->kind;
}

static void forces_init(system_state *system) {
    ((forces *)system)->load_members = world_buffer(system->world, "loads");
}

static void forces_free(system_state *system) {
    buffer_release(&((forces *)system)->load_members);
}

const system_class forces_system = {
    .name = "forces",
    .size = sizeof(forces),
    .parts = &(const part_class){"force", "forces", &force_class, force_free, force_kind,
                                 force_serialize},
    .init = forces_init,
    .free = forces_free,
    .write_glsl = forces_write_glsl,
    .bind = forces_bind,
    .restored = list_winds,
};
