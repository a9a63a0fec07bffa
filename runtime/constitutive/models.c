#include "constitutive/models.h"

#include <string.h>

#include "base/spelling.h"
#include "constitutive/model_glsl.h"

/* The last definition of a name, or NULL. */
static const model *latest(const list *models, const char *name) {
    for (size_t i = models->count; i > 0; i--) {
        const model *model = models->items[i - 1];
        if (strcmp(model->name, name) == 0) {
            return model;
        }
    }
    return NULL;
}

mpmrt_status models_find(const list *models, errors *errors, const char *name,
                         const model **found) {
    *found = latest(models, name);
    if (*found) {
        return MPMRT_OK;
    }
    spelling spelling = spelling_begin(name);
    FOR_EACH(const model, each, models) {
        if (each == latest(models, each->name)) {
            spelling_offer(&spelling, each->name);
        }
    }
    spelling_explain(&spelling, errors, "model");
    return MPMRT_ERROR_ARGUMENT;
}

mpmrt_status models_refuse_foreign(const list *models, errors *errors, const model *own,
                                   const char *key) {
    for (size_t i = 0; !param_named(model_table(own), key) && i < models->count; i++) {
        const model *other = models->items[i];
        const param *param = param_named(model_table(other), key);
        if (!param || other != latest(models, other->name)) {
            continue;
        }
        errors_set(errors, "the model '%s' has no %s. That is a parameter of '%s' (", own->name,
                   key, other->name);
        param_append_expected(errors, param, 0);
        errors_append(errors, "); '%s' has density", own->name);
        for (int k = 0; k < own->own_count; k++) {
            errors_append(errors, ", %s", model_own_param(own, k)->name);
        }
        return MPMRT_ERROR_ARGUMENT;
    }
    return MPMRT_OK;
}

void models_report(const list *models, report *report) {
    FOR_EACH(const model, each, models) {
        if (each == latest(models, each->name)) {
            report_at(report, MPMRT_TEXT(each->description), "%s.description", each->name);
            params_describe(model_table(each), each->name, "params", report);
            params_describe(model_state_table(each), each->name, "state", report);
        }
    }
}

mpmrt_status models_load(list *models, system_list systems, errors *errors) {
    TRY(systems_check(systems, errors));
    for (const embedded_file *file = embedded_shaders; file->path; file++) {
        char name[EMBEDDED_NAME_SIZE];
        model *made = NULL;
        if (embedded_name_in(file, "materials/", name)) {
            TRY(list_reserve(models, errors));
            TRY(model_create(systems, errors, name, NULL, code_of_file(file),
                             (uint32_t)models->count, &made));
            made->is_built_in = true;
            list_append(models, made);
        }
    }
    return MPMRT_OK;
}

/* ---- Users' models --------------------------------------------------------------------------- */

/* Shows a mistake in the GLSL at its definition, and not at some later call. A model may be written
 * for one dimension, so it need compile in only one. */
static mpmrt_status check_compiles(gpu *gpu, const model *model) {
    kernel *kernel = NULL;
    const char *path = "constitutive/check_model.comp";
    return model_kernel(gpu, model, path, 2, &kernel) ? model_kernel(gpu, model, path, 3, &kernel)
                                                      : MPMRT_OK;
}

typedef struct definition {
    code_settings glsl;
    mpmrt_value name, description;
} definition;

mpmrt_status models_define(list *models, gpu *gpu, const mpmrt_entry *settings) {
    static const param params[] = {
        {"name", PARAM_VALUE, offsetof(definition, name), 0, ANY, "", "a string", PARAM_REQUIRED,
         .kinds = KIND(TEXT)},
        {"description", PARAM_VALUE, offsetof(definition, description), 0, ANY, "", "a string",
         .kinds = KIND(TEXT)},
        CODE_PARAMS("glsl", offsetof(definition, glsl), PARAM_REQUIRED),
    };
    errors *errors = gpu->errors;
    definition given;
    TRY(params_create(PARAM_TABLE("model", params), errors, settings, 0, &given));
    TRY(check_name(errors, "model", given.name.text));
    const model *earlier = latest(models, given.name.text);
    if (earlier && earlier->is_built_in) {
        return REFUSE(errors, "the model '%s' is built in: choose another name", earlier->name);
    }
    model *made = NULL;
    TRY(list_reserve(models, errors));
    TRY(model_create(((const model *)models->items[0])->systems, errors, given.name.text,
                     given.description.kind ? given.description.text : NULL, given.glsl,
                     (uint32_t)models->count, &made));
    mpmrt_status status = check_compiles(gpu, made);
    if (status) {
        model_free(made);
        return status;
    }
    list_append(models, made);
    return MPMRT_OK;
}
