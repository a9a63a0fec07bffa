#include "sim/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/rename.h"
#include "gpu/source.h"
#include "sim/declaration.h"
#include "sim/fields.h"

static const param shared_params[SHARED_PARAMS] = {
    {"density", PARAM_NUMBER, offsetof(material_values, density), 1000, POSITIVE, "kg/m^3",
     "mass per volume at rest", PARAM_LIVE},
    {"color", PARAM_COLOR, offsetof(material_values, color), 0.7, RANGE(0, 1), "",
     "red, green and blue in pictures", PARAM_LIVE},
};

/* ---- Reading --------------------------------------------------------------------------------- */

static bool is_among(const char *name, const param *params, int count) {
    for (int i = 0; i < count; i++) {
        if (strcmp(params[i].name, name) == 0) {
            return true;
        }
    }
    return false;
}

static mpmrt_status take_param(void *user, errors *errors, const declaration *declared) {
    static const param of_materials[] = {{"id"}, {"name"}, {"model"}, {"preset"}, {"description"}};
    model *model = user;
    if (model->own_count == MAX_MODEL_PARAMS) {
        return REFUSE(errors, "a model may have %d parameters", MAX_MODEL_PARAMS);
    }
    param *param = &model->params[SHARED_PARAMS + model->own_count];
    TRY(declaration_to_param(declared, errors, &model->strings, param));
    if (is_among(param->name, model->params, SHARED_PARAMS + model->own_count) ||
        is_among(param->name, of_materials, COUNT_OF(of_materials))) {
        return REFUSE(errors, "a material of this model already has %s", param->name);
    }
    param->offset = offsetof(material_values, own) + (size_t)model->own_count++ * sizeof(double);
    return MPMRT_OK;
}

static mpmrt_status take_state(void *user, errors *errors, const declaration *declared) {
    static const param of_points[] = {{"H"}, {"L"}, {"dt"}, {"temperature"}};
    model *model = user;
    if (model->state_count == MAX_MODEL_STATES) {
        return REFUSE(errors, "a model may have %d states", MAX_MODEL_STATES);
    }
    param *state = &model->states[model->state_count];
    TRY(declaration_to_param(declared, errors, &model->strings, state));
    if (state->flags != PARAM_LIVE) {
        return REFUSE(errors, "the default of %s must be a number", state->name);
    }
    if (is_among(state->name, model->states, model->state_count) ||
        is_among(state->name, of_points, COUNT_OF(of_points)) || field_is_built_in(state->name)) {
        return REFUSE(errors, "a particle of this model already has %s", state->name);
    }
    model->state_count++;
    return MPMRT_OK;
}

static mpmrt_status take_only_volume(void *user, errors *errors, const declaration *declared) {
    (void)errors, (void)declared;
    ((model *)user)->keeps_only_volume = true;
    return MPMRT_OK;
}

static mpmrt_status read_code(model *model, errors *errors, code_settings glsl) {
    static const declaration_kind kinds[] = {
        {"PARAM", PARAM_FORM, take_param},
        {"STATE", "STATE(name, default, \"unit\", \"meaning\")", take_state},
        {"KEEPS_ONLY_VOLUME", "", take_only_volume},
        {0}};
    code *code = &model->code;
    TRY(code_create(errors, glsl, code));
    TRY(declarations_read(code, errors, kinds, model));
    TRY(code_require(code, errors, "kirchhoff_stress",
                     "mat3 kirchhoff_stress(Params m, inout Point p)"));
    TRY(code_require(code, errors, "wave_speed", "float wave_speed(Params m, Point p)"));
    TRY(code_forbid(code, errors, "uniform", "a model has no uniforms: declare a PARAM"));
    TRY(code_forbid(code, errors, "buffer", "a model has no buffers: declare a STATE"));
    model->is_liquid = code_has_function(code, "max_expansion");
    return code_rename(code, errors, model->tag, (param_table){0});
}

static mpmrt_status read_model(model *model, errors *errors, const char *name,
                               const char *description, code_settings glsl) {
    const char *comment = glsl.text.text + strspn(glsl.text.text, "\xEF\xBB\xBF \t\r\n");
    comment = strncmp(comment, "//", 2) == 0 ? comment + strspn(comment, "/ ") : "";
    description = description ? description : comment;
    snprintf(model->tag, sizeof model->tag, NAME_TAG "m%u", model->number);
    snprintf(model->path, sizeof model->path, "user/%s", model->tag);
    memcpy(model->params, shared_params, sizeof shared_params);
    TRY(list_keep_string(&model->strings, errors, name, strlen(name), &model->name));
    size_t length = strcspn(description, "\r\n");
    while (length > 0 && strchr(" \t", description[length - 1])) {
        length--;
    }
    TRY(list_keep_string(&model->strings, errors, description, length, &model->description));
    return read_code(model, errors, glsl);
}

mpmrt_status model_create(errors *errors, const char *name, const char *description,
                          code_settings glsl, uint32_t number, model **created) {
    model *made = calloc(1, sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(errors);
    }
    made->number = number;
    mpmrt_status status = read_model(made, errors, name, description, glsl);
    if (status) {
        model_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

void model_free(void *model) {
    struct model *freed = model;
    list_free(&freed->strings, free);
    code_free(&freed->code);
    free(freed);
}

param_table model_table(const model *model) {
    return (param_table){"material", model->params, (size_t)(SHARED_PARAMS + model->own_count)};
}

/* ---- Writing --------------------------------------------------------------------------------- */

static void describe(const model *model, const char *group, const param *param, report *report) {
    double x = param->fallback;
    const mpmrt_entry entries[] = {
        {"default", param->type == PARAM_COLOR ? MPMRT_VECTOR(x, x, x) : MPMRT_NUMBER(x)},
        {"unit", MPMRT_TEXT(param->unit)},
        {"meaning", MPMRT_TEXT(param->meaning)},
        {"range.min", MPMRT_NUMBER(param->range.low)},
        {"range.max", MPMRT_NUMBER(param->range.high)},
        {"range.excludes_min", MPMRT_BOOLEAN(param->range.above_low)},
    };
    bool lacks_default = param->flags & (PARAM_OPTIONAL | PARAM_REQUIRED);
    for (size_t i = lacks_default; i < COUNT_OF(entries); i++) {
        report_at(report, entries[i].value, "%s.%s.%s.%s", model->name, group, param->name,
                  entries[i].key);
    }
}

void model_report(const model *model, report *report) {
    report_at(report, MPMRT_TEXT(model->description), "%s.description", model->name);
    for (int i = 0; i < SHARED_PARAMS + model->own_count; i++) {
        describe(model, "params", &model->params[i], report);
    }
    for (int i = 0; i < model->state_count; i++) {
        describe(model, "state", &model->states[i], report);
    }
}

static void write_params(const model *model, text *glsl) {
    text_add(glsl, "#define Params Params_%s\nstruct Params { float density;", model->tag);
    for (int i = 0; i < model->own_count; i++) {
        text_add(glsl, " float %s;", model->params[SHARED_PARAMS + i].name);
    }
    text_add(glsl, " };\nParams params_%s(uint i) { return Params(materials[i].density",
             model->tag);
    for (int i = 0; i < model->own_count; i++) {
        text_add(glsl, ", materials[i].params[%d]", i);
    }
    text_add(glsl, "); }\n");
}

void model_write_glsl(const model *model, text *glsl) {
    static const char *const optional[][2] = {{"kinematic_viscosity", "Params m, Point p"},
                                              {"energy_density", "Params m, Point p"},
                                              {"max_expansion", "Params m"}};
    const char *tag = model->tag;
    text_add(glsl, "const uint MODEL_%s = %uu;\n", tag, model->number);
    text_add(glsl, "const bool ONLY_VOLUME_%s = bool(%d), LIQUID_%s = bool(%d);\n", tag,
             model->keeps_only_volume, tag, model->is_liquid);
    text_add(glsl, "void default_state_%s(inout Point p) {", tag);
    for (int i = 0; i < model->state_count; i++) {
        text_add(glsl, " p.%s = %.9e;", model->states[i].name, model->states[i].fallback);
    }
    text_add(glsl, " }\n");
    write_params(model, glsl);
    text_add(glsl, "#include \"%s\"\n", model->path);
    for (size_t i = 0; i < COUNT_OF(optional); i++) {
        char name[64];
        snprintf(name, sizeof name, "%s_%s", optional[i][0], tag);
        if (!code_has_function(&model->code, name)) {
            text_add(glsl, "float %s(%s) { return 0.0; }\n", name, optional[i][1]);
        }
    }
    text_add(glsl, "#undef Params\n");
}
