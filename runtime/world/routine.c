#include "world/routine.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/rename.h"
#include "gpu/resolution.h"
#include "gpu/uniform.h"
#include "world/declaration.h"

enum { MAX_OWN_KEYS = 16 };

param_table routine_table(const routine *routine) {
    return (param_table){routine->owner, routine->params, routine->count};
}

static bool has_param(param_table table, const char *name) {
    for (size_t i = 0; i < table.count; i++) {
        if (strcmp(table.params[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

/* ---- Making ---------------------------------------------------------------------------------- */

/* A number for a uniform that the code declares as int or uint must be one. */
static void match_declared_type(const routine *routine, param *param) {
    token name = code_declaration(&routine->code, "uniform", param->name);
    if (name.length == 0 || param->type != PARAM_NUMBER) {
        return;
    }
    token type = {""};
    for (token at = token_at(routine->code.text); at.start < name.start; at = token_after(at)) {
        type = token_is(at, "uniform") ? token_after(at) : type;
    }
    if (token_is(type, "int") || token_is(type, "uint")) {
        range whole = token_is(type, "int") ? (range)RANGE(INT32_MIN, INT32_MAX)
                                            : (range)RANGE(0, UINT32_MAX);
        param->type = PARAM_INTEGER;
        param->range.low = fmax(param->range.low, whole.low);
        param->range.high = fmin(param->range.high, whole.high);
    }
}

static mpmrt_status add_param(routine *routine, errors *errors, param param) {
    static const struct param of_objects[] = {{"kind"}, {"when"}, {"run"}, {"remove"}};
    if (routine->count == MAX_ROUTINE_PARAMS) {
        return REFUSE(errors, "a %s may have %d parameters", routine->owner, MAX_ROUTINE_PARAMS);
    }
    if (has_param(routine_table(routine), param.name) ||
        has_param(PARAM_TABLE("", of_objects), param.name)) {
        return REFUSE(errors, "the %s already has a field or method %s", routine->owner,
                      param.name);
    }
    match_declared_type(routine, &param);
    param.offset = routine->count * sizeof routine->values.of[0];
    routine->params[routine->count++] = param;
    return MPMRT_OK;
}

static mpmrt_status take_param(void *user, errors *errors, const declaration *declared) {
    routine *routine = user;
    param param;
    TRY(declaration_to_param(declared, errors, &routine->strings, &param));
    param.type = strcmp(declared->keyword, "PARAM") == 0 ? PARAM_NUMBER : PARAM_VECTOR;
    if (param.flags & PARAM_OPTIONAL) {
        return REFUSE(errors, "the default of %s must be a number or REQUIRED", param.name);
    }
    TRY(add_param(routine, errors, param));
    routine->is_point[routine->count - 1] = strcmp(declared->keyword, "POINT") == 0;
    return MPMRT_OK;
}

/* A direction that is y unless it is given, and that 2D lacks. */
static mpmrt_status take_axis(void *user, errors *errors, const declaration *declared) {
    routine *routine = user;
    param axis = {"axis", PARAM_VECTOR, 0, 0, ANY, "", "", PARAM_LIVE | PARAM_OPTIONAL};
    (void)declared;
    return routine->dimension == 3 ? add_param(routine, errors, axis) : MPMRT_OK;
}

static mpmrt_status add_given_param(routine *routine, errors *errors, const char *name,
                                    mpmrt_value value) {
    param param = {.range = ANY, .unit = "", .meaning = "", .flags = PARAM_LIVE};
    TRY(check_name(errors, "parameter", name));
    TRY(list_keep_string(&routine->strings, errors, name, strlen(name), &param.name));
    if (value.kind == MPMRT_KIND_ARRAY || value.kind == MPMRT_KIND_BOOLEAN) {
        param.type = value.kind == MPMRT_KIND_ARRAY ? PARAM_VECTOR : PARAM_BOOLEAN;
    }
    return add_param(routine, errors, param);
}

/* Copies to `given` the settings that are not the owner's, without "params." in their keys. */
static mpmrt_status gather_values(routine *routine, errors *errors, param_table own,
                                  const mpmrt_entry *settings, mpmrt_entry *given) {
    for (; settings && settings->key; settings++) {
        const char *name = key_within(settings->key, "params");
        if (name && !routine->is_closed && !has_param(routine_table(routine), name)) {
            TRY(add_given_param(routine, errors, name, settings->value));
        }
        if (name || !has_param(own, settings->key)) {
            *given++ = (mpmrt_entry){name ? name : settings->key, settings->value};
        }
    }
    return MPMRT_OK;
}

/* The owner's keys join the table, as groups that store nothing, for a misspelling to be near. */
static mpmrt_status store_values(routine *routine, errors *errors, param_table own,
                                 const mpmrt_entry *given) {
    param all[MAX_ROUTINE_PARAMS + MAX_OWN_KEYS];
    size_t count = routine->count;
    memcpy(all, routine->params, count * sizeof *all);
    for (size_t i = 0; i < own.count; i++) {
        if (!has_param(routine_table(routine), own.params[i].name)) {
            all[count++] = (param){own.params[i].name, PARAM_GROUP};
        }
    }
    return params_create((param_table){routine->owner, all, count}, errors, given,
                         routine->dimension, &routine->values);
}

mpmrt_status routine_read(routine *routine, errors *errors, code_settings glsl, param_table own,
                          const mpmrt_entry *settings) {
    static const declaration_kind kinds[] = {
        {"PARAM", PARAM_FORM, take_param},
        {"VECTOR", "VECTOR(name, default, \"unit\", \"meaning\")", take_param},
        {"POINT", "POINT(name, default, \"unit\", \"meaning\")", take_param},
        {"HAS_AXIS", "", take_axis},
        {0}};
    routine->owner = own.owner;
    snprintf(routine->path, sizeof routine->path, "user/%s", routine->tag);
    TRY(code_create(errors, glsl, &routine->code));
    TRY(declarations_read(&routine->code, errors, kinds, routine));
    mpmrt_entry *given = calloc(entries_count(settings) + 1, sizeof *given);
    mpmrt_status status =
        given ? gather_values(routine, errors, own, settings, given) : OUT_OF_MEMORY(errors);
    status = status ? status : store_values(routine, errors, own, given);
    free(given);
    TRY(status);
    for (size_t i = 0; i < routine->count; i++) {
        token declared = code_declaration(&routine->code, "uniform", routine->params[i].name);
        routine->declares_uniform[i] = declared.length > 0;
        if ((routine->params[i].flags & PARAM_OPTIONAL) && !routine->values.of[i].vector.size) {
            routine->values.of[i].vector = (vector){{0, 1, 0}, 3};
        }
    }
    return code_rename(&routine->code, errors, routine->tag, routine_table(routine));
}

void routine_free(routine *routine) {
    code_free(&routine->code);
    list_free(&routine->strings, free);
}

mpmrt_status routine_require(const routine *routine, errors *errors, const char *name,
                             const char *signature) {
    char renamed[KERNEL_NAME_SIZE];
    snprintf(renamed, sizeof renamed, "%s_%s", name, routine->tag);
    return code_require(&routine->code, errors, renamed, signature);
}

vector routine_corner(const routine *routine, const settings *settings) {
    return vector_subtract(settings->domain.min, routine->relative_to);
}

mpmrt_status routine_check_resolution(const routine *routine, errors *errors, unsigned axes,
                                      const settings *settings) {
    const bounds *domain = &settings->domain;
    vector min = routine_corner(routine, settings);
    vector max = vector_subtract(domain->max, routine->relative_to);
    /* No point would be near enough to all of a domain that is itself that long. */
    double length = vector_length(vector_subtract(domain->max, domain->min));
    double finest = fmax(FINEST_POSITION * settings->dx, 2 * FLT_EPSILON * length);
    double spacing = 0;
    int axis = unresolved_axis(axes, min, max, finest, &spacing);
    if (axis < 0) {
        return MPMRT_OK;
    }
    return REFUSE(errors,
                  "the %s reads positions along %c, where GLSL's floats are %g m apart and dx is "
                  "%g m; give relative_to = a point in the domain, and measure them from there",
                  routine->owner, "xyz"[axis], spacing, settings -> dx);
}

mpmrt_status routine_assign(routine *routine, errors *errors, param_table own,
                            const mpmrt_entry *settings, bool *changed) {
    for (const mpmrt_entry *entry = settings; entry && entry->key; entry++) {
        if (has_param(own, entry->key) && !has_param(routine_table(routine), entry->key)) {
            return REFUSE(errors, "%s cannot be assigned: it is fixed when the %s is made",
                          entry->key, own.owner);
        }
    }
    routine_values values = routine->values;
    TRY(params_assign(routine_table(routine), errors, settings, routine->dimension, &values));
    *changed = !params_equal(routine_table(routine), &routine->values, &values);
    routine->values = values;
    return MPMRT_OK;
}

/* ---- In a shader ----------------------------------------------------------------------------- */

void routine_write_glsl(const routine *routine, text *glsl) {
    static const char *const types[] = {
        [PARAM_NUMBER] = "float", [PARAM_BOOLEAN] = "bool", [PARAM_VECTOR] = "vecd"};
    for (size_t i = 0; i < routine->count; i++) {
        if (!routine->declares_uniform[i]) {
            text_add(glsl, "uniform %s %s_%sp;\n", types[routine->params[i].type],
                     routine->params[i].name, routine->tag);
        }
    }
    text_add(glsl, "#include \"%s\"\n", routine->path);
}

static void name_uniform(const routine *routine, size_t index, char name[KERNEL_NAME_SIZE]) {
    snprintf(name, KERNEL_NAME_SIZE, "%.40s_%.16sp", routine->params[index].name, routine->tag);
}

static mpmrt_status check_uniform(const routine *routine, errors *errors,
                                  const kernel_uniform *uniform) {
    const uniform_type *type = uniform_type_of(uniform->type);
    for (size_t i = 0; i < routine->count; i++) {
        char name[KERNEL_NAME_SIZE];
        name_uniform(routine, i, name);
        int width = routine->params[i].type == PARAM_VECTOR ? routine->dimension : 1;
        if (strcmp(name, uniform->name) == 0 && (!type || type->width * uniform->count != width)) {
            return REFUSE(errors, "the uniform %s is declared with a type that its value lacks",
                          routine->params[i].name);
        }
    }
    const char *tag = strstr(uniform->name, routine->tag);
    if (!tag || (tag[strlen(routine->tag)] && !strchr(".[", tag[strlen(routine->tag)]))) {
        return MPMRT_OK;
    }
    if (!code_initialises(&routine->code, uniform->name)) {
        return REFUSE(errors, "the uniform %.*s has no value: give it one in params",
                      (int)(tag - 1 - uniform->name), uniform->name);
    }
    return MPMRT_OK;
}

mpmrt_status routine_check_uniforms(const routine *routine, const kernel *kernel) {
    for (int i = 0; i < kernel->uniform_count; i++) {
        TRY(check_uniform(routine, kernel->gpu->errors, &kernel->uniforms[i]));
    }
    return MPMRT_OK;
}

void routine_bind(const routine *routine, kernel *kernel) {
    for (size_t i = 0; i < routine->count; i++) {
        char name[KERNEL_NAME_SIZE];
        name_uniform(routine, i, name);
        if (routine->is_point[i]) {
            kernel_set_all(kernel, name,
                           vector_subtract(routine->values.of[i].vector, routine->relative_to).at);
        } else if (routine->params[i].type == PARAM_VECTOR) {
            kernel_set_all(kernel, name, routine->values.of[i].vector.at);
        } else if (routine->params[i].type == PARAM_BOOLEAN) {
            kernel_set(kernel, name, routine->values.of[i].boolean);
        } else if (routine->params[i].type == PARAM_INTEGER) {
            kernel_set(kernel, name, (double)routine->values.of[i].integer);
        } else {
            kernel_set(kernel, name, routine->values.of[i].number);
        }
    }
}
