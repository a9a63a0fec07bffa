#include "constitutive/model.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "gpu/rename.h"
#include "world/declaration.h"
#include "world/field_table.h"

/* ---- Declarations in a model's GLSL ---------------------------------------------------------- */

static mpmrt_status add_param(model *model, errors *errors, param param) {
    static const struct param material_keys[] = {
        {"id"}, {"name"}, {"model"}, {"preset"}, {"description"}, {"soften"}, {"softened"}};
    model->own_words += words_of(&param);
    if (model->own_words > MAX_MODEL_PARAMS) {
        return REFUSE(errors, "a model may have %d parameters", MAX_MODEL_PARAMS);
    }
    if (param_named(model_table(model), param.name) ||
        param_named(PARAM_TABLE("", material_keys), param.name)) {
        return REFUSE(errors, "a material of this model already has %s", param.name);
    }
    param.offset = offsetof(material_values, own) + (size_t)model->own_count * sizeof(vector);
    model->params[model->shared_count + model->own_count++] = param;
    return MPMRT_OK;
}

static mpmrt_status take_param(void *user, errors *errors, const declaration *declared) {
    model *model = user;
    param param;
    TRY(declaration_to_param(declared, errors, &model->strings, &param));
    return add_param(model, errors, param);
}

static mpmrt_status take_direction(void *user, errors *errors, const declaration *declared) {
    model *model = user;
    const char(*arguments)[ARGUMENT_SIZE] = declared->arguments;
    param param = {NULL, PARAM_VECTOR, 0, 0, ANY, "", NULL, PARAM_LIVE | PARAM_DIRECTION};
    TRY(check_name(errors, "direction", arguments[0]));
    TRY(list_keep_string(&model->strings, errors, arguments[0], ARGUMENT_SIZE, &param.name));
    TRY(list_keep_string(&model->strings, errors, arguments[1], ARGUMENT_SIZE, &param.meaning));
    return add_param(model, errors, param);
}

static mpmrt_status take_ceiling(void *user, errors *errors, const declaration *declared) {
    model *model = user;
    param_table own = {"", model_own_param(model, 0), (size_t)model->own_count};
    const param *pair[2];
    for (int i = 0; i < 2; i++) {
        pair[i] = param_named(own, declared->arguments[i]);
        if (!pair[i] || pair[i]->type != PARAM_NUMBER) {
            return REFUSE(errors, "no PARAM before this is named %s", declared->arguments[i]);
        }
    }
    model->ceilings[pair[0] - own.params] = pair[1];
    return MPMRT_OK;
}

static mpmrt_status take_state(void *user, errors *errors, const declaration *declared) {
    static const param point_members[] = {{"H"}, {"L"}, {"dt"}, {"temperature"}, {"crack"}};
    model *model = user;
    if (model->state_count == MAX_MODEL_STATES) {
        return REFUSE(errors, "a model may have %d states", MAX_MODEL_STATES);
    }
    param *state = &model->states[model->state_count];
    TRY(declaration_to_param(declared, errors, &model->strings, state));
    if (state->flags != PARAM_LIVE) {
        return REFUSE(errors, "the default of %s must be a number", state->name);
    }
    if (model_has_state(model, state->name) ||
        param_named(PARAM_TABLE("", point_members), state->name) ||
        field_is_built_in(state->name)) {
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

static mpmrt_status take_fills_space(void *user, errors *errors, const declaration *declared) {
    ((model *)user)->is_gas = true;
    return take_only_volume(user, errors, declared);
}

/* ---- The model ------------------------------------------------------------------------------- */

static mpmrt_status read_code(model *model, errors *errors, code_settings glsl) {
    static const declaration_kind kinds[] = {
        {"PARAM", PARAM_FORM, take_param},
        {"DIRECTION", "DIRECTION(name, \"meaning\")", take_direction},
        {"AT_MOST", "AT_MOST(parameter, another)", take_ceiling},
        {"STATE", "STATE(name, default, \"unit\", \"meaning\")", take_state},
        {"KEEPS_ONLY_VOLUME", "", take_only_volume},
        {"FILLS_SPACE", "", take_fills_space},
        {0}};
    code *code = &model->code;
    TRY(code_create(errors, glsl, code));
    TRY(declarations_read(code, errors, kinds, model));
    TRY(code_require(code, errors, "kirchhoff_stress",
                     "mat3 kirchhoff_stress(Params m, inout Point p)"));
    TRY(code_require(code, errors, "wave_speed", "float wave_speed(Params m, Point p)"));
    TRY(code_forbid(code, errors, "uniform", "a model has no uniforms: declare a PARAM"));
    TRY(code_forbid(code, errors, "buffer", "a model has no buffers: declare a STATE"));
    model->is_liquid = !model->is_gas && code_has_function(code, "max_expansion");
    return code_rename(code, errors, model->tag, (param_table){0});
}

static mpmrt_status read_model(model *model, errors *errors, const char *name,
                               const char *description, code_settings glsl) {
    const char *comment = glsl.text.text + strspn(glsl.text.text, "\xEF\xBB\xBF \t\r\n");
    comment = strncmp(comment, "//", 2) == 0 ? comment + strspn(comment, "/ ") : "";
    description = description ? description : comment;
    snprintf(model->tag, sizeof model->tag, NAME_TAG "m%u", model->number);
    snprintf(model->path, sizeof model->path, "user/%s", model->tag);
    model->shared_count = list_shared_params(model->systems, model->params);
    TRY(list_keep_string(&model->strings, errors, name, strlen(name), &model->name));
    size_t length = strcspn(description, "\r\n");
    while (length > 0 && strchr(" \t", description[length - 1])) {
        length--;
    }
    TRY(list_keep_string(&model->strings, errors, description, length, &model->description));
    return read_code(model, errors, glsl);
}

mpmrt_status model_create(system_list systems, errors *errors, const char *name,
                          const char *description, code_settings glsl, uint32_t number,
                          model **created) {
    model *made = calloc(1, sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(errors);
    }
    *made = (model){.number = number, .systems = systems};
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

double model_number(const model *model, const material_values *values, const char *name) {
    const param *param = param_named(model_table(model), name);
    return param ? *param_value(values, param) : NAN;
}

mpmrt_status model_check(const model *model, const material_values *values, errors *errors) {
    for (int i = 0; i < model->own_count; i++) {
        const param *ceiling = model->ceilings[i];
        double most = ceiling ? *param_value(values, ceiling) : NAN;
        if (ceiling && values->own[i].at[0] > most) {
            return REFUSE(errors, "%s must be at most %s, which is %.10g%s%s, but is %.10g",
                          model_own_param(model, i)->name, ceiling->name, most,
                          ceiling->unit[0] ? " " : "", ceiling->unit, values->own[i].at[0]);
        }
    }
    FOR_EACH_MATERIAL_HOOK(model->systems, check_values) {
        TRY(hooks->check_values(model, values, errors));
    }
    return MPMRT_OK;
}

const param *model_direction(const model *model) {
    for (int i = 0; i < model->own_count; i++) {
        if (model_own_param(model, i)->flags & PARAM_DIRECTION) {
            return model_own_param(model, i);
        }
    }
    return NULL;
}
