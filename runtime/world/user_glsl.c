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

param_table user_glsl_table(const user_glsl *self) {
    return (param_table){self->owner, self->params, self->count};
}

/* ---- Making ---------------------------------------------------------------------------------- */

/* Makes a parameter an integer if the code declares its uniform as int or uint. */
static void match_declared_type(const user_glsl *self, param *param) {
    token name = code_declaration(&self->code, "uniform", param->name);
    if (name.length == 0 || param->type != PARAM_NUMBER) {
        return;
    }
    token type = {""};
    for (token at = token_at(self->code.text); at.start < name.start; at = token_after(at)) {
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

static mpmrt_status add_param(user_glsl *self, errors *errors, param param) {
    static const struct param of_objects[] = {{"kind"}, {"when"}, {"run"}, {"remove"}};
    if (self->count == MAX_USER_GLSL_PARAMS) {
        return REFUSE(errors, "a %s may have %d parameters", self->owner, MAX_USER_GLSL_PARAMS);
    }
    if (param_named(user_glsl_table(self), param.name) ||
        param_named(PARAM_TABLE("", of_objects), param.name)) {
        return REFUSE(errors, "the %s already has a field or method %s", self->owner, param.name);
    }
    match_declared_type(self, &param);
    param.offset = self->count * sizeof self->values.of[0];
    self->params[self->count++] = param;
    return MPMRT_OK;
}

static mpmrt_status take_param(void *user, errors *errors, const declaration *declared) {
    user_glsl *self = user;
    param param;
    TRY(declaration_to_param(declared, errors, &self->strings, &param));
    param.type = strcmp(declared->keyword, "PARAM") == 0 ? PARAM_NUMBER : PARAM_VECTOR;
    if (param.flags & PARAM_OPTIONAL) {
        return REFUSE(errors, "the default of %s must be a number or REQUIRED", param.name);
    }
    TRY(add_param(self, errors, param));
    self->is_point[self->count - 1] = strcmp(declared->keyword, "POINT") == 0;
    return MPMRT_OK;
}

/* HAS_AXIS declares the parameter `axis` in 3D, which is y unless it is given. */
static mpmrt_status take_axis(void *user, errors *errors, const declaration *declared) {
    user_glsl *self = user;
    param axis = {"axis", PARAM_VECTOR, 0, 0, ANY, "", "", PARAM_LIVE | PARAM_OPTIONAL};
    (void)declared;
    return self->dimension == 3 ? add_param(self, errors, axis) : MPMRT_OK;
}

static mpmrt_status add_given_param(user_glsl *self, errors *errors, const char *name,
                                    mpmrt_value value) {
    param param = {.range = ANY, .unit = "", .meaning = "", .flags = PARAM_LIVE};
    TRY(check_name(errors, "parameter", name));
    TRY(list_keep_string(&self->strings, errors, name, strlen(name), &param.name));
    if (value.kind == MPMRT_KIND_ARRAY || value.kind == MPMRT_KIND_BOOLEAN) {
        param.type = value.kind == MPMRT_KIND_ARRAY ? PARAM_VECTOR : PARAM_BOOLEAN;
    }
    return add_param(self, errors, param);
}

/* Copies to `given` the settings that are not the owner's, without "params." in their keys. */
static mpmrt_status gather_values(user_glsl *self, errors *errors, param_table own,
                                  const mpmrt_entry *settings, mpmrt_entry *given) {
    for (; settings && settings->key; settings++) {
        const char *name = key_within(settings->key, "params");
        if (name && !self->is_closed && !param_named(user_glsl_table(self), name)) {
            TRY(add_given_param(self, errors, name, settings->value));
        }
        if (name || !param_named(own, settings->key)) {
            *given++ = (mpmrt_entry){name ? name : settings->key, settings->value};
        }
    }
    return MPMRT_OK;
}

/* The owner's keys join the table, as groups that store nothing, so that misspellings get hints. */
static mpmrt_status store_values(user_glsl *self, errors *errors, param_table own,
                                 const mpmrt_entry *given) {
    param all[MAX_USER_GLSL_PARAMS + MAX_OWN_KEYS];
    size_t count = self->count;
    memcpy(all, self->params, count * sizeof *all);
    for (size_t i = 0; i < own.count; i++) {
        if (!param_named(user_glsl_table(self), own.params[i].name)) {
            all[count++] = (param){own.params[i].name, PARAM_GROUP};
        }
    }
    return params_create((param_table){self->owner, all, count}, errors, given, self->dimension,
                         &self->values);
}

mpmrt_status user_glsl_read(user_glsl *self, errors *errors, code_settings glsl, param_table own,
                            const mpmrt_entry *settings) {
    static const declaration_kind kinds[] = {
        {"PARAM", PARAM_FORM, take_param},
        {"VECTOR", "VECTOR(name, default, \"unit\", \"meaning\")", take_param},
        {"POINT", "POINT(name, default, \"unit\", \"meaning\")", take_param},
        {"HAS_AXIS", "", take_axis},
        {0}};
    self->owner = own.owner;
    snprintf(self->path, sizeof self->path, "user/%s", self->tag);
    TRY(code_create(errors, glsl, &self->code));
    TRY(declarations_read(&self->code, errors, kinds, self));
    mpmrt_entry *given = calloc(entries_count(settings) + 1, sizeof *given);
    mpmrt_status status =
        given ? gather_values(self, errors, own, settings, given) : OUT_OF_MEMORY(errors);
    status = status ? status : store_values(self, errors, own, given);
    free(given);
    TRY(status);
    for (size_t i = 0; i < self->count; i++) {
        token declared = code_declaration(&self->code, "uniform", self->params[i].name);
        self->declares_uniform[i] = declared.length > 0;
        if ((self->params[i].flags & PARAM_OPTIONAL) && !self->values.of[i].vector.size) {
            self->values.of[i].vector = (vector){{0, 1, 0}, 3};
        }
    }
    return code_rename(&self->code, errors, self->tag, user_glsl_table(self));
}

void user_glsl_free(user_glsl *self) {
    code_free(&self->code);
    list_free(&self->strings, free);
}

mpmrt_status user_glsl_require(const user_glsl *self, errors *errors, const char *name,
                               const char *signature) {
    char renamed[KERNEL_NAME_SIZE];
    snprintf(renamed, sizeof renamed, "%s_%s", name, self->tag);
    return code_require(&self->code, errors, renamed, signature);
}

vector user_glsl_corner(const user_glsl *self, const settings *settings) {
    return vector_subtract(settings->domain.min, self->relative_to);
}

mpmrt_status user_glsl_check_resolution(const user_glsl *self, errors *errors, unsigned axes,
                                        const settings *settings) {
    const bounds *domain = &settings->domain;
    vector min = user_glsl_corner(self, settings);
    vector max = vector_subtract(domain->max, self->relative_to);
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
                  self->owner, "xyz"[axis], spacing, settings -> dx);
}

mpmrt_status user_glsl_assign(user_glsl *self, errors *errors, param_table own,
                              const mpmrt_entry *settings, bool *changed) {
    for (const mpmrt_entry *entry = settings; entry && entry->key; entry++) {
        if (param_named(own, entry->key) && !param_named(user_glsl_table(self), entry->key)) {
            return REFUSE(errors, "%s cannot be assigned: it is fixed when the %s is made",
                          entry->key, own.owner);
        }
    }
    user_glsl_values values = self->values;
    TRY(params_assign(user_glsl_table(self), errors, settings, self->dimension, &values));
    *changed = !params_equal(user_glsl_table(self), &self->values, &values);
    self->values = values;
    return MPMRT_OK;
}

/* ---- In a shader ----------------------------------------------------------------------------- */

void user_glsl_write_glsl(const user_glsl *self, text *glsl) {
    static const char *const types[] = {
        [PARAM_NUMBER] = "float", [PARAM_BOOLEAN] = "bool", [PARAM_VECTOR] = "vecd"};
    for (size_t i = 0; i < self->count; i++) {
        if (!self->declares_uniform[i]) {
            text_add(glsl, "uniform %s %s_%sp;\n", types[self->params[i].type],
                     self->params[i].name, self->tag);
        }
    }
    text_add(glsl, "#include \"%s\"\n", self->path);
}

static void name_uniform(const user_glsl *self, size_t index, char name[KERNEL_NAME_SIZE]) {
    snprintf(name, KERNEL_NAME_SIZE, "%.40s_%.16sp", self->params[index].name, self->tag);
}

static mpmrt_status check_uniform(const user_glsl *self, errors *errors,
                                  const kernel_uniform *uniform) {
    const uniform_type *type = uniform_type_of(uniform->type);
    for (size_t i = 0; i < self->count; i++) {
        char name[KERNEL_NAME_SIZE];
        name_uniform(self, i, name);
        int width = self->params[i].type == PARAM_VECTOR ? self->dimension : 1;
        if (strcmp(name, uniform->name) == 0 && (!type || type->width * uniform->count != width)) {
            return REFUSE(errors, "the uniform %s is declared with a type that its value lacks",
                          self->params[i].name);
        }
    }
    const char *tag = strstr(uniform->name, self->tag);
    if (!tag || (tag[strlen(self->tag)] && !strchr(".[", tag[strlen(self->tag)]))) {
        return MPMRT_OK;
    }
    if (!code_initialises(&self->code, uniform->name)) {
        return REFUSE(errors, "the uniform %.*s has no value: give it one in params",
                      (int)(tag - 1 - uniform->name), uniform->name);
    }
    return MPMRT_OK;
}

mpmrt_status user_glsl_check_uniforms(const user_glsl *self, const kernel *kernel) {
    for (int i = 0; i < kernel->uniform_count; i++) {
        TRY(check_uniform(self, kernel->gpu->errors, &kernel->uniforms[i]));
    }
    return MPMRT_OK;
}

void user_glsl_bind(const user_glsl *self, kernel *kernel) {
    for (size_t i = 0; i < self->count; i++) {
        char name[KERNEL_NAME_SIZE];
        param_type type = self->params[i].type;
        const union user_glsl_value *value = &self->values.of[i];
        name_uniform(self, i, name);
        if (type == PARAM_VECTOR) {
            kernel_offer_all(kernel, name,
                             (self->is_point[i] ? vector_subtract(value->vector, self->relative_to)
                                                : value->vector)
                                 .at);
        } else {
            kernel_offer(kernel, name,
                         type == PARAM_BOOLEAN   ? value->boolean
                         : type == PARAM_INTEGER ? (double)value->integer
                                                 : value->number);
        }
    }
}

void user_glsl_serialize(codec *codec, user_glsl *self) {
    char prefix[sizeof codec->prefix];
    memcpy(prefix, codec->prefix, sizeof prefix);
    codec_enter(codec, "%sparams.", prefix);
    codec_params(codec, user_glsl_table(self), &self->values);
}
