#include "world/user_glsl.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/rename.h"
#include "gpu/resolution.h"
#include "gpu/uniform.h"
#include "world/declaration.h"

enum { MAX_OWN_KEYS = 16 };

param_table user_glsl_table(const user_glsl *user_glsl) {
    return (param_table){user_glsl->owner, user_glsl->params, user_glsl->count};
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
static void match_declared_type(const user_glsl *user_glsl, param *param) {
    token name = code_declaration(&user_glsl->code, "uniform", param->name);
    if (name.length == 0 || param->type != PARAM_NUMBER) {
        return;
    }
    token type = {""};
    for (token at = token_at(user_glsl->code.text); at.start < name.start; at = token_after(at)) {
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

static mpmrt_status add_param(user_glsl *user_glsl, errors *errors, param param) {
    static const struct param of_objects[] = {{"kind"}, {"when"}, {"run"}, {"remove"}};
    if (user_glsl->count == MAX_USER_GLSL_PARAMS) {
        return REFUSE(errors, "a %s may have %d parameters", user_glsl->owner,
                      MAX_USER_GLSL_PARAMS);
    }
    if (has_param(user_glsl_table(user_glsl), param.name) ||
        has_param(PARAM_TABLE("", of_objects), param.name)) {
        return REFUSE(errors, "the %s already has a field or method %s", user_glsl->owner,
                      param.name);
    }
    match_declared_type(user_glsl, &param);
    param.offset = user_glsl->count * sizeof user_glsl->values.of[0];
    user_glsl->params[user_glsl->count++] = param;
    return MPMRT_OK;
}

static mpmrt_status take_param(void *user, errors *errors, const declaration *declared) {
    user_glsl *user_glsl = user;
    param param;
    TRY(declaration_to_param(declared, errors, &user_glsl->strings, &param));
    param.type = strcmp(declared->keyword, "PARAM") == 0 ? PARAM_NUMBER : PARAM_VECTOR;
    if (param.flags & PARAM_OPTIONAL) {
        return REFUSE(errors, "the default of %s must be a number or REQUIRED", param.name);
    }
    TRY(add_param(user_glsl, errors, param));
    user_glsl->is_point[user_glsl->count - 1] = strcmp(declared->keyword, "POINT") == 0;
    return MPMRT_OK;
}

/* A direction that is y unless it is given, and that 2D lacks. */
static mpmrt_status take_axis(void *user, errors *errors, const declaration *declared) {
    user_glsl *user_glsl = user;
    param axis = {"axis", PARAM_VECTOR, 0, 0, ANY, "", "", PARAM_LIVE | PARAM_OPTIONAL};
    (void)declared;
    return user_glsl->dimension == 3 ? add_param(user_glsl, errors, axis) : MPMRT_OK;
}

static mpmrt_status add_given_param(user_glsl *user_glsl, errors *errors, const char *name,
                                    mpmrt_value value) {
    param param = {.range = ANY, .unit = "", .meaning = "", .flags = PARAM_LIVE};
    TRY(check_name(errors, "parameter", name));
    TRY(list_keep_string(&user_glsl->strings, errors, name, strlen(name), &param.name));
    if (value.kind == MPMRT_KIND_ARRAY || value.kind == MPMRT_KIND_BOOLEAN) {
        param.type = value.kind == MPMRT_KIND_ARRAY ? PARAM_VECTOR : PARAM_BOOLEAN;
    }
    return add_param(user_glsl, errors, param);
}

/* Copies to `given` the settings that are not the owner's, without "params." in their keys. */
static mpmrt_status gather_values(user_glsl *user_glsl, errors *errors, param_table own,
                                  const mpmrt_entry *settings, mpmrt_entry *given) {
    for (; settings && settings->key; settings++) {
        const char *name = key_within(settings->key, "params");
        if (name && !user_glsl->is_closed && !has_param(user_glsl_table(user_glsl), name)) {
            TRY(add_given_param(user_glsl, errors, name, settings->value));
        }
        if (name || !has_param(own, settings->key)) {
            *given++ = (mpmrt_entry){name ? name : settings->key, settings->value};
        }
    }
    return MPMRT_OK;
}

/* The owner's keys join the table, as groups that store nothing, for a misspelling to be near. */
static mpmrt_status store_values(user_glsl *user_glsl, errors *errors, param_table own,
                                 const mpmrt_entry *given) {
    param all[MAX_USER_GLSL_PARAMS + MAX_OWN_KEYS];
    size_t count = user_glsl->count;
    memcpy(all, user_glsl->params, count * sizeof *all);
    for (size_t i = 0; i < own.count; i++) {
        if (!has_param(user_glsl_table(user_glsl), own.params[i].name)) {
            all[count++] = (param){own.params[i].name, PARAM_GROUP};
        }
    }
    return params_create((param_table){user_glsl->owner, all, count}, errors, given,
                         user_glsl->dimension, &user_glsl->values);
}

mpmrt_status user_glsl_read(user_glsl *user_glsl, errors *errors, code_settings glsl,
                            param_table own, const mpmrt_entry *settings) {
    static const declaration_kind kinds[] = {
        {"PARAM", PARAM_FORM, take_param},
        {"VECTOR", "VECTOR(name, default, \"unit\", \"meaning\")", take_param},
        {"POINT", "POINT(name, default, \"unit\", \"meaning\")", take_param},
        {"HAS_AXIS", "", take_axis},
        {0}};
    user_glsl->owner = own.owner;
    snprintf(user_glsl->path, sizeof user_glsl->path, "user/%s", user_glsl->tag);
    TRY(code_create(errors, glsl, &user_glsl->code));
    TRY(declarations_read(&user_glsl->code, errors, kinds, user_glsl));
    mpmrt_entry *given = calloc(entries_count(settings) + 1, sizeof *given);
    mpmrt_status status =
        given ? gather_values(user_glsl, errors, own, settings, given) : OUT_OF_MEMORY(errors);
    status = status ? status : store_values(user_glsl, errors, own, given);
    free(given);
    TRY(status);
    for (size_t i = 0; i < user_glsl->count; i++) {
        token declared = code_declaration(&user_glsl->code, "uniform", user_glsl->params[i].name);
        user_glsl->declares_uniform[i] = declared.length > 0;
        if ((user_glsl->params[i].flags & PARAM_OPTIONAL) && !user_glsl->values.of[i].vector.size) {
            user_glsl->values.of[i].vector = (vector){{0, 1, 0}, 3};
        }
    }
    return code_rename(&user_glsl->code, errors, user_glsl->tag, user_glsl_table(user_glsl));
}

void user_glsl_free(user_glsl *user_glsl) {
    code_free(&user_glsl->code);
    list_free(&user_glsl->strings, free);
}

mpmrt_status user_glsl_require(const user_glsl *user_glsl, errors *errors, const char *name,
                               const char *signature) {
    char renamed[KERNEL_NAME_SIZE];
    snprintf(renamed, sizeof renamed, "%s_%s", name, user_glsl->tag);
    return code_require(&user_glsl->code, errors, renamed, signature);
}

vector user_glsl_corner(const user_glsl *user_glsl, const settings *settings) {
    return vector_subtract(settings->domain.min, user_glsl->relative_to);
}

mpmrt_status user_glsl_check_resolution(const user_glsl *user_glsl, errors *errors, unsigned axes,
                                        const settings *settings) {
    const bounds *domain = &settings->domain;
    vector min = user_glsl_corner(user_glsl, settings);
    vector max = vector_subtract(domain->max, user_glsl->relative_to);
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
                  user_glsl->owner, "xyz"[axis], spacing, settings -> dx);
}

mpmrt_status user_glsl_assign(user_glsl *user_glsl, errors *errors, param_table own,
                              const mpmrt_entry *settings, bool *changed) {
    for (const mpmrt_entry *entry = settings; entry && entry->key; entry++) {
        if (has_param(own, entry->key) && !has_param(user_glsl_table(user_glsl), entry->key)) {
            return REFUSE(errors, "%s cannot be assigned: it is fixed when the %s is made",
                          entry->key, own.owner);
        }
    }
    user_glsl_values values = user_glsl->values;
    TRY(params_assign(user_glsl_table(user_glsl), errors, settings, user_glsl->dimension, &values));
    *changed = !params_equal(user_glsl_table(user_glsl), &user_glsl->values, &values);
    user_glsl->values = values;
    return MPMRT_OK;
}

/* ---- In a shader ----------------------------------------------------------------------------- */

void user_glsl_write_glsl(const user_glsl *user_glsl, text *glsl) {
    static const char *const types[] = {
        [PARAM_NUMBER] = "float", [PARAM_BOOLEAN] = "bool", [PARAM_VECTOR] = "vecd"};
    for (size_t i = 0; i < user_glsl->count; i++) {
        if (!user_glsl->declares_uniform[i]) {
            text_add(glsl, "uniform %s %s_%sp;\n", types[user_glsl->params[i].type],
                     user_glsl->params[i].name, user_glsl->tag);
        }
    }
    text_add(glsl, "#include \"%s\"\n", user_glsl->path);
}

static void name_uniform(const user_glsl *user_glsl, size_t index, char name[KERNEL_NAME_SIZE]) {
    snprintf(name, KERNEL_NAME_SIZE, "%.40s_%.16sp", user_glsl->params[index].name, user_glsl->tag);
}

static mpmrt_status check_uniform(const user_glsl *user_glsl, errors *errors,
                                  const kernel_uniform *uniform) {
    const uniform_type *type = uniform_type_of(uniform->type);
    for (size_t i = 0; i < user_glsl->count; i++) {
        char name[KERNEL_NAME_SIZE];
        name_uniform(user_glsl, i, name);
        int width = user_glsl->params[i].type == PARAM_VECTOR ? user_glsl->dimension : 1;
        if (strcmp(name, uniform->name) == 0 && (!type || type->width * uniform->count != width)) {
            return REFUSE(errors, "the uniform %s is declared with a type that its value lacks",
                          user_glsl->params[i].name);
        }
    }
    const char *tag = strstr(uniform->name, user_glsl->tag);
    if (!tag || (tag[strlen(user_glsl->tag)] && !strchr(".[", tag[strlen(user_glsl->tag)]))) {
        return MPMRT_OK;
    }
    if (!code_initialises(&user_glsl->code, uniform->name)) {
        return REFUSE(errors, "the uniform %.*s has no value: give it one in params",
                      (int)(tag - 1 - uniform->name), uniform->name);
    }
    return MPMRT_OK;
}

mpmrt_status user_glsl_check_uniforms(const user_glsl *user_glsl, const kernel *kernel) {
    for (int i = 0; i < kernel->uniform_count; i++) {
        TRY(check_uniform(user_glsl, kernel->gpu->errors, &kernel->uniforms[i]));
    }
    return MPMRT_OK;
}

void user_glsl_bind(const user_glsl *user_glsl, kernel *kernel) {
    for (size_t i = 0; i < user_glsl->count; i++) {
        char name[KERNEL_NAME_SIZE];
        name_uniform(user_glsl, i, name);
        if (user_glsl->is_point[i]) {
            kernel_offer_all(
                kernel, name,
                vector_subtract(user_glsl->values.of[i].vector, user_glsl->relative_to).at);
        } else if (user_glsl->params[i].type == PARAM_VECTOR) {
            kernel_offer_all(kernel, name, user_glsl->values.of[i].vector.at);
        } else if (user_glsl->params[i].type == PARAM_BOOLEAN) {
            kernel_offer(kernel, name, user_glsl->values.of[i].boolean);
        } else if (user_glsl->params[i].type == PARAM_INTEGER) {
            kernel_offer(kernel, name, (double)user_glsl->values.of[i].integer);
        } else {
            kernel_offer(kernel, name, user_glsl->values.of[i].number);
        }
    }
}

void user_glsl_serialize(codec *codec, user_glsl *user_glsl) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, user_glsl_table(user_glsl), &user_glsl->values);
}
