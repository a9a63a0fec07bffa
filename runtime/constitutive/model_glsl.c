#include "constitutive/model_glsl.h"

#include <stdio.h>
#include <string.h>

#include "world/field_table.h"

/* Writes the expression for one component of a parameter: the particle's own value if that varies,
 * and else `member` of the material's row. */
static void write_value(const layout *layout, const char *name, int component, const char *member,
                        text *glsl) {
    column_name column = varied_column(name, component);
    if (layout_has(layout, column.chars)) {
        text_add(glsl, "own_or(p.%s, ROW(i).%s)", column.chars, member);
    } else {
        text_add(glsl, "ROW(i).%s", member);
    }
}

/* Whether `Particle`, in a script's kernel, has the parameter. A field of that name hides it. */
static bool is_shown(const layout *layout, const char *name) {
    char state[COLUMN_NAME_SIZE + 8];
    snprintf(state, sizeof state, "state_%s", name);
    return layout_varies(layout, name) && !field_is_built_in(name) && !layout_has(layout, state);
}

/* Whether a system such as heat may scale the parameter as a stiffness. A gas's pressures and a
 * liquid's bulk modulus are exempt. */
static bool is_stiffness(const model *model, const param *param) {
    return strcmp(param->unit, "Pa") == 0 && !model->is_gas &&
           !(model->is_liquid && strcmp(param->name, "bulk_modulus") == 0);
}

/* Writes the model's struct Params, the function that loads it, and the macro SHOW_VARIED. */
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

/* Defines EACH_VARIED_PARAM(X) over the type and name of each model's own parameter that varies. A
 * shared parameter that does not vary reads as if no particle had a value of its own. */
static void write_varied(param_table shared, const layout *layout, text *glsl) {
    for (size_t i = 0; i < shared.count; i++) {
        if (!layout_varies(layout, shared.params[i].name)) {
            text_add(glsl, "#define get_%s(r) 0u\n", varied_column(shared.params[i].name, 0).chars);
        }
    }
    text_add(glsl, "#define EACH_VARIED_PARAM(X)");
    for (int i = 0; i < layout->column_count; i++) {
        const char *name = layout_varied(layout, i);
        if (name && is_shown(layout, name) && !param_named(shared, name)) {
            bool is_vector = layout_has(layout, varied_column(name, 1).chars);
            text_add(glsl, " X(%s, %s)", is_vector ? "vec3" : "float", name);
        }
    }
    text_add(glsl, "\n");
}

static void write_model(const model *model, const layout *layout, text *glsl) {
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
    const param *fibres = model_direction(model);
    text_add(glsl, "vec3 fibres_at_rest_%s(Params m) { return %s%s; }\n", tag,
             fibres ? "m." : "vec3(0.0)", fibres ? fibres->name : "");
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

static void write_models(const list *models, const layout *layout, program *program) {
    text *glsl = &program->glsl[GENERATED_MODELS];
    FOR_EACH(const model, each, models) {
        write_model(each, layout, glsl);
        program_add_file(program, code_file(&each->code, each->path));
    }
    text_add(glsl, "#define EACH_MODEL(X)");
    FOR_EACH(const model, each, models) {
        text_add(glsl, " X(%s)", each->tag);
    }
    text_add(glsl, "\n");
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#define SYSTEM_ROW_MEMBERS");
}

mpmrt_status materials_write_glsl(system_state *system, program *program) {
    const world *world = system->world;
    const layout *layout = &world->particles.layout;
    program->only_material = only_material(world);

    /* In the runtime's order, so that the order of a scene's materials leaves its source alone. */
    FOR_EACH(model, candidate, &world->host->models) {
        FOR_EACH(const material, each, &world->materials) {
            if (each->state.used && each->model == candidate) {
                TRY(list_reserve(&program->used_models, world->errors));
                list_append(&program->used_models, candidate);
                break;
            }
        }
    }
    write_models(&program->used_models, layout, program);
    write_varied(model_shared_table(world->host->models.items[0]), layout,
                 &program->glsl[GENERATED_MODELS]);
    text_add(&program->glsl[GENERATED_DEFINES],
             "#define MODEL_COUNT %zu\n#define MATERIAL_COUNT_IS_ONE %d\n",
             program->used_models.count, program->only_material != NULL);
    FOR_EACH_MATERIAL_HOOK(world->host->systems, row_glsl) {
        text_add(&program->glsl[GENERATED_MATERIAL_ROW], " %s", hooks->row_glsl);
    }
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "\n");
    return MPMRT_OK;
}

mpmrt_status model_kernel(gpu *gpu, const model *model, const char *path, int dimension,
                          kernel **kernel) {
    program alone = {0};
    program_reset(&alone);
    text_add(&alone.glsl[GENERATED_DEFINES], "#define DIM %d\n", dimension);
    text_add(&alone.glsl[GENERATED_LAYOUT], "#define EACH_VARIED(X)\n#define EACH_STATE(X)");
    for (int i = 0; i < model->state_count; i++) {
        text_add(&alone.glsl[GENERATED_LAYOUT], " X(%s)", model->states[i].name);
    }
    write_models(&(list){(void *[]){(void *)model}, 1}, &(layout){0}, &alone);
    TRY(program_finish(&alone, gpu->errors));
    mpmrt_status status = program_compile(&alone, gpu, (shader){path, ""}, kernel);
    program_reset(&alone);
    return status;
}
