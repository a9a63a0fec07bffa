#include "sim/model.h"

#include <stdlib.h>
#include <string.h>

#include "base/embedded.h"
#include "base/spelling.h"
#include "sim/declaration.h"

static const param shared_params[SHARED_PARAMS] = {
    {"density", PARAM_NUMBER, offsetof(material_values, density), 1000, POSITIVE, "kg/m^3",
     "mass per volume at rest", PARAM_LIVE},
    {"color", PARAM_COLOR, offsetof(material_values, color), 0.7, RANGE(0, 1), "",
     "red, green and blue in pictures", PARAM_LIVE},
};

/* ---- Reading --------------------------------------------------------------------------------- */

static mpmrt_status keep(model *model, errors *errors, const char *text, size_t length,
                         const char **kept) {
    TRY(list_reserve(&model->strings, errors));
    char *copy = strndup(text, length);
    if (!copy) {
        return OUT_OF_MEMORY(errors);
    }
    list_append(&model->strings, copy);
    *kept = copy;
    return MPMRT_OK;
}

/* Reads a number that `ending` follows, and gives what comes after that, or NULL. */
static const char *read_number(const char *text, char ending, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end > text && *end == ending && isfinite(*number) ? end + 1 : NULL;
}

static bool read_range(const char *text, range *range) {
    static const struct {
        const char *name;
        struct range range;
    } named[] = {{"ANY", ANY}, {"POSITIVE", POSITIVE}, {"NON_NEGATIVE", NON_NEGATIVE}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcmp(text, named[i].name) == 0) {
            *range = named[i].range;
            return true;
        }
    }
    text = strncmp(text, "RANGE(", 6) == 0 ? read_number(text + 6, ',', &range->low) : NULL;
    return text && read_number(text, ')', &range->high) && range->low <= range->high;
}

static mpmrt_status add_param(model *model, errors *errors, const declaration *declared) {
    if (declared->count != 5) {
        return REFUSE(errors, "write PARAM(name, default, range, \"unit\", \"meaning\")");
    }
    if (model->own_count == MAX_MODEL_PARAMS) {
        return REFUSE(errors, "a model may have %d parameters", MAX_MODEL_PARAMS);
    }
    param *param = &model->params[SHARED_PARAMS + model->own_count];
    param->offset = offsetof(material_values, own) + (size_t)model->own_count++ * sizeof(double);
    param->flags = PARAM_LIVE;
    TRY(keep(model, errors, declared->arguments[0], ARGUMENT_SIZE, &param->name));
    TRY(keep(model, errors, declared->arguments[3], ARGUMENT_SIZE, &param->unit));
    TRY(keep(model, errors, declared->arguments[4], ARGUMENT_SIZE, &param->meaning));
    if (strcmp(declared->arguments[1], "AUTO") == 0) {
        param->flags |= PARAM_OPTIONAL;
    } else if (!read_number(declared->arguments[1], '\0', &param->fallback)) {
        return REFUSE(errors, "the default of %s must be a number", param->name);
    }
    if (!read_range(declared->arguments[2], &param->range)) {
        return REFUSE(errors,
                      "the range of %s must be ANY, POSITIVE, NON_NEGATIVE or RANGE(low, high)",
                      param->name);
    }
    return MPMRT_OK;
}

static mpmrt_status read_declarations(model *model, errors *errors) {
    enum { PARAM, KEEPS_ONLY_VOLUME };
    static const char *const keywords[] = {"PARAM", "KEEPS_ONLY_VOLUME", NULL};
    declaration_reader reader = {model->glsl, 1, keywords};
    declaration declared;
    do {
        mpmrt_status status = declaration_read(&reader, errors, &declared);
        if (!status && declared.keyword == PARAM) {
            status = add_param(model, errors, &declared);
        }
        if (status) {
            return FAIL(errors, status, "%s:%d: %s", model->path, declared.line, errors->message);
        }
        model->keeps_only_volume |= declared.keyword == KEEPS_ONLY_VOLUME;
    } while (declared.keyword >= 0);
    model->is_liquid = glsl_has_function(model->glsl, "max_expansion");
    return MPMRT_OK;
}

static mpmrt_status read_model(model *model, errors *errors, const embedded_file *file) {
    const char *name = strrchr(file->path, '/') + 1;
    const char *comment = file->text + strspn(file->text, "/ ");
    model->path = file->path;
    memcpy(model->params, shared_params, sizeof shared_params);
    TRY(keep(model, errors, name, strcspn(name, "."), &model->name));
    TRY(keep(model, errors, comment, strcspn(comment, "\r\n"), &model->description));
    model->glsl = strdup(file->text);
    return model->glsl ? read_declarations(model, errors) : OUT_OF_MEMORY(errors);
}

mpmrt_status models_load(list *models, errors *errors) {
    for (const embedded_file *file = embedded_shaders; file->path; file++) {
        if (strncmp(file->path, "materials/", strlen("materials/")) != 0) {
            continue;
        }
        TRY(list_reserve(models, errors));
        model *model = calloc(1, sizeof *model);
        if (!model) {
            return OUT_OF_MEMORY(errors);
        }
        list_append(models, model);
        TRY(read_model(model, errors, file));
    }
    return MPMRT_OK;
}

mpmrt_status models_find(const list *models, errors *errors, const char *name,
                         const model **found) {
    spelling spelling = spelling_begin(name);
    for (size_t i = 0; i < models->count; i++) {
        *found = models->items[i];
        if (strcmp((*found)->name, name) == 0) {
            return MPMRT_OK;
        }
        spelling_offer(&spelling, (*found)->name);
    }
    spelling_explain(&spelling, errors, "model");
    return MPMRT_ERROR_ARGUMENT;
}

void model_free(void *model) {
    struct model *freed = model;
    list_free(&freed->strings, free);
    free(freed->glsl);
    free(freed);
}

param_table model_table(const model *model) {
    return (param_table){"material", model->params, (size_t)(SHARED_PARAMS + model->own_count)};
}

/* ---- Writing --------------------------------------------------------------------------------- */

void model_write_glsl(const model *model, int number, text *glsl) {
    static const char *const optional[][2] = {{"kinematic_viscosity", "Params m, Point p"},
                                              {"energy_density", "Params m, Point p"},
                                              {"max_expansion", "Params m"}};
    const char *name = model->name;
    text_add(glsl, "const uint MODEL_%s = %du;\n", name, number);
    text_add(glsl, "const bool ONLY_VOLUME_%s = bool(%d), LIQUID_%s = bool(%d);\n", name,
             model->keeps_only_volume, name, model->is_liquid);
    text_add(glsl, "#define Params Params_%s\nstruct Params { float density;", name);
    for (int i = 0; i < model->own_count; i++) {
        text_add(glsl, " float %s;", model->params[SHARED_PARAMS + i].name);
    }
    text_add(glsl, " };\nParams params_%s(uint i) { return Params(materials[i].density", name);
    for (int i = 0; i < model->own_count; i++) {
        text_add(glsl, ", materials[i].params[%d]", i);
    }
    text_add(glsl, "); }\n#include \"%s\"\n", model->path);
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        if (!glsl_has_function(model->glsl, optional[i][0])) {
            text_add(glsl, "float %s(%s) { return 0.0; }\n", optional[i][0], optional[i][1]);
        }
    }
    text_add(glsl, "#undef Params\n");
}
