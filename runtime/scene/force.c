#include "scene/force.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "gpu/resolution.h"
#include "physics/heat/thermal.h"
#include "physics/magnetism/magnetic.h"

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
    USER_GLSL_PARAMS(offsetof(request, relative_to)),
    CODE_PARAMS("glsl", offsetof(request, glsl), 0),
};

/* ---- In shaders ------------------------------------------------------------------------------ */

static bool is_load(const force *force) {
    return strcmp(force->kind, "load") == 0;
}

static void write_force(const force *force, text *glsl) {
    int slot = force->slot;
    user_glsl_write_glsl(&force->user_glsl, glsl);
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

static bool is_coupled(const world *world) {
    return layout_has(&world->particles.layout, "air_drag") ||
           layout_has(&world->particles.layout, "net_push") ||
           layout_has(&world->particles.layout, "guest_push") ||
           layout_has(&world->particles.layout, "magnetic_pull");
}

size_t forces_count(const world *world) {
    return world->forces.count + materials_have(world, is_buoyant) + is_coupled(world);
}

void forces_write_glsl(const world *world, text *glsl) {
    for (size_t i = 0; i < world->forces.count; i++) {
        write_force(world->forces.items[i], glsl);
    }
    bool has_buoyancy = materials_have(world, is_buoyant);
    text_add(glsl, "%s", has_buoyancy ? "#include \"physics/heat/buoyancy.glsl\"\n" : "");
    text_add(glsl, "#define FORCE_COUNT %zu\n#define EACH_FORCE(X)", forces_count(world));
    for (size_t i = 0; i < world->forces.count; i++) {
        text_add(glsl, " X(force%d)", ((const force *)world->forces.items[i])->slot);
    }
    text_add(glsl, "%s%s\n", has_buoyancy ? " X(buoyancy)" : "",
             is_coupled(world) ? " X(coupling)" : "");
}

void forces_bind(const world *world, kernel *kernel) {
    kernel_bind(kernel, "load_members", &world->load_members);
    kernel_set(kernel, "has_magnetism", strongest_source(world) > 0);
    kernel_set(kernel, "has_nets", world->nets.count > 0);
    kernel_set(kernel, "guests_have_led", world->guests_have_led);
    kernel_set(kernel, "has_air", (double)world->airs.count);
    kernel_set_all(kernel, "air_gravity", world->settings.gravity.at);
    kernel_set(kernel, "air_temperature", world->settings.ambient_temperature);
    for (size_t i = 0; i < world->forces.count; i++) {
        const force *force = world->forces.items[i];
        char name[KERNEL_NAME_SIZE];
        user_glsl_bind(&force->user_glsl, kernel);
        if (force->region) {
            snprintf(name, sizeof name, "force_region%d", force->slot);
            kernel_set(kernel, name, force->region->key[1]);
        }
        snprintf(name, sizeof name, "force_corner%d", force->slot);
        kernel_set_all(kernel, name, user_glsl_corner(&force->user_glsl, &world->settings).at);
        snprintf(name, sizeof name, "force_members%d", force->slot);
        kernel_set(kernel, name, force->members);
    }
}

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

static mpmrt_status read_code(force *force, request *request, const mpmrt_entry *settings) {
    errors *errors = force->world->errors;
    user_glsl *user_glsl = &force->user_glsl;
    if ((bool)request->kind.kind == (bool)request->glsl.text.kind) {
        return REFUSE(errors, "a force needs either a kind, such as 'wind', or glsl");
    }
    TRY(request->kind.kind ? find_kind(errors, request->kind.text, &request->glsl) : MPMRT_OK);
    if (request->kind.kind) {
        snprintf(force->kind, sizeof force->kind, "%s", request->kind.text);
    }
    user_glsl->dimension = force->world->settings.dimension;
    user_glsl->is_closed = request->kind.kind;
    if (request->kind.kind && entries_find(settings, "relative_to").kind) {
        return REFUSE(errors, "relative_to goes with glsl, and not with a kind");
    }
    user_glsl->relative_to =
        request->kind.kind ? force->world->settings.domain.min : request->relative_to;
    snprintf(user_glsl->tag, sizeof user_glsl->tag, NAME_TAG "f%d", force->slot);
    TRY(user_glsl_read(user_glsl, errors, request->glsl, PARAM_TABLE("force", params), settings));
    if (request->kind.kind) {
        snprintf(force->title, sizeof force->title, "%s force", force->kind);
    } else {
        snprintf(force->title, sizeof force->title, "force at %.280s:%d", user_glsl->code.origin,
                 user_glsl->code.line);
    }
    TRY(code_forbid(&user_glsl->code, errors, "buffer", "a force has no buffers"));
    TRY(user_glsl_require(user_glsl, errors, "acceleration",
                          "vecd acceleration(vecd x, vecd v, float t)"));
    char function[KERNEL_NAME_SIZE];
    snprintf(function, sizeof function, "acceleration_%s", user_glsl->tag);
    return user_glsl_check_resolution(user_glsl, errors,
                                      axes_of_first_argument(&user_glsl->code, function),
                                      &force->world->settings);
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
    char defines[64];
    kernel *kernel = NULL;
    uint32_t count = 0;
    snprintf(defines, sizeof defines, "#define SLOT %d\n#define REACHES force_reaches%d",
             load->slot, load->slot);
    TRY(buffer_grow(&world->load_members, world->particles.ids_used * sizeof(uint32_t)));
    TRY(buffer_reserve(&world->scratch, sizeof count));
    TRY(world_kernel(world, "scene/mark_load.comp", defines, &kernel));
    buffer_clear(&world->scratch);
    kernel_bind(kernel, "outcome", &world->scratch);
    kernel_set(kernel, "marking", false);
    kernel_run(kernel, world->load_members.size / sizeof(uint32_t));
    kernel_set(kernel, "marking", true);
    kernel_run(kernel, world->particles.count);
    buffer_read(&world->scratch, 0, sizeof count, &count);
    load->members = count;
    return count > 0 ? MPMRT_OK
                     : REFUSE(world->errors, "the load reaches no particle: add the material "
                                             "first, and let the shape cover some of it");
}

/* The force is in the world's list. Compiling now shows a mistake at the call that has it. */
static mpmrt_status try_force(force *force) {
    kernel *kernel = NULL;
    TRY(world_kernel(force->world, "particles/extrema.comp", "", &kernel));
    TRY(user_glsl_check_uniforms(&force->user_glsl, kernel));
    return is_load(force) ? choose_members(force) : MPMRT_OK;
}

static int free_slot(const world *world) {
    uint64_t taken = 0;
    for (size_t i = 0; i < world->forces.count; i++) {
        taken |= 1ULL << ((const force *)world->forces.items[i])->slot;
    }
    return __builtin_ctzll(~taken);
}

void force_free(void *object) {
    force *force = object;
    region_free(force->world, force->region);
    user_glsl_free(&force->user_glsl);
    free(force);
}

static void withdraw(force *force) {
    list_remove(&force->world->forces, force);
    program_reset(&force->world->program);
    force_free(force);
}

mpmrt_status force_create(world *world, const mpmrt_entry *settings, force **created) {
    if (world->forces.count == MAX_FORCES) {
        return REFUSE(world->errors, "a simulation may have %d forces at a time", MAX_FORCES);
    }
    TRY(list_reserve(&world->forces, world->errors));
    force *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (force){world, world->forces_made, free_slot(world), "glsl"};
    list_append(&world->forces, made);
    program_reset(&world->program);
    mpmrt_status status = read_force(made, settings);
    status = status ? status : try_force(made);
    if (status) {
        withdraw(made);
        return status;
    }
    world->forces_made++;
    world_touch(world);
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
        world_touch(force->world);
    }
    return MPMRT_OK;
}

static void force_remove(void *force) {
    world_touch(((struct force *)force)->world);
    withdraw(force);
}

const object_class force_class = {"force", force_report, force_assign, NULL, force_remove};
