#include "constitutive/model_glsl.h"

#include <stdio.h>
#include <string.h>

#include "world/field_table.h"

/* `member` is that of a material's row. */
static void write_value(const layout *layout, const char *name, int component, const char *member,
                        text *glsl) {
    column_name column = varied_column(name, component);
    if (layout_has(layout, column.chars)) {
        text_add(glsl, "own_or(p.%s, ROW(i).%s)", column.chars, member);
    } else {
        text_add(glsl, "ROW(i).%s", member);
    }
}

/* Whether a kernel's `Particle` has the parameter. A field of that name comes first. */
static bool is_shown(const layout *layout, const char *name) {
    char state[COLUMN_NAME_SIZE + 8];
    snprintf(state, sizeof state, "state_%s", name);
    return layout_varies(layout, name) && !field_is_built_in(name) && !layout_has(layout, state);
}

/* Heat leaves a gas's pressures to its model, and does not make a liquid easier to compress. */
static bool is_stiffness(const model *model, const param *param) {
    return strcmp(param->unit, "Pa") == 0 && !model->is_gas &&
           !(model->is_liquid && strcmp(param->name, "bulk_modulus") == 0);
}

static void write_params(const model *model, const layout *layout, text *glsl) {
    text_add(glsl, "#define Params Params_%s\nstruct Params { float density;", model->tag);
    for (int i = 0; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        text_add(glsl, " %s %s;", words_of(param) > 1 ? "vec3" : "float", param->name);
    }
    text_add(glsl, " };\nParams params_%s(uint i, Point p) { return Params(", model->tag);
    write_value(layout, "density", 0, "density", glsl);
    for (int i = 0, word = 0; i < model->own_count; i++) {
        const param *param = model_own_param(model, i);
        bool is_viscous = strncmp(param->unit, "Pa s", 4) == 0;
        bool is_softened = is_viscous || is_stiffness(model, param);
        text_add(glsl, words_of(param) > 1 ? ", vec3(" : is_softened ? ", softened(" : ", (");
        for (int component = 0; component < words_of(param); component++) {
            char member[32];
            snprintf(member, sizeof member, "params[%d]", word++);
            write_value(layout, param->name, component, member, glsl);
            text_add(glsl, "%s", component + 1 < words_of(param) ? ", " : "");
        }
        text_add(glsl, is_softened ? ", bool(%d), i, p)" : ")", is_viscous);
    }
    text_add(glsl, "); }\n#define SHOW_VARIED_%s(to, m)", model->tag);
    for (int i = 0; i < model->own_count; i++) {
        const char *name = model_own_param(model, i)->name;
        if (is_shown(layout, name)) {
            text_add(glsl, " to.%s = m.%s;", name, name);
        }
    }
    text_add(glsl, "\n");
}

void varied_write_glsl(const model *any, const layout *layout, text *glsl) {
    text_add(glsl, "#define EACH_VARIED_PARAM(X)");
    for (int i = 0; i < layout->column_count; i++) {
        const char *name = layout_varied(layout, i);
        if (name && is_shown(layout, name) && !param_named(model_shared_table(any), name)) {
            bool is_vector = layout_has(layout, varied_column(name, 1).chars);
            text_add(glsl, " X(%s, %s)", is_vector ? "vec3" : "float", name);
        }
    }
    text_add(glsl, "\n");
}

void model_write_glsl(const model *model, const layout *layout, text *glsl) {
    static const char *const optional[][2] = {{"kinematic_viscosity", "Params m, Point p"},
                                              {"energy_density", "Params m, Point p"},
                                              {"max_expansion", "Params m"}};
    const char *tag = model->tag;
    text_add(glsl, "const uint MODEL_%s = %uu;\n", tag, model->number);
    text_add(glsl, "const bool ONLY_VOLUME_%s = bool(%d), LIQUID_%s = bool(%d);\n", tag,
             model->keeps_only_volume, tag, model->is_liquid);
    text_add(glsl, "const bool GAS_%s = bool(%d);\n", tag, model->is_gas);
    text_add(glsl, "void default_state_%s(inout Point p) {", tag);
    for (int i = 0; i < model->state_count; i++) {
        text_add(glsl, " p.%s = %.9e;", model->states[i].name, model->states[i].fallback);
    }
    text_add(glsl, " }\n");
    write_params(model, layout, glsl);
    const param *grain = model_direction(model);
    text_add(glsl, "vec3 fibres_at_rest_%s(Params m) { return %s%s; }\n", tag,
             grain ? "m." : "vec3(0.0)", grain ? grain->name : "");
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
