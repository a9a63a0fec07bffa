#include "constitutive/material_use.h"

#include "constitutive/liquids.h"
#include "constitutive/material_table.h"
#include "constitutive/model_glsl.h"
#include "constitutive/moduli.h"
#include "constitutive/solids.h"

void material_add_model_columns(const material *material, layout *layout) {
    int dimension = material->world->settings.dimension;
    if (!material->model->keeps_only_volume) {
        layout_add(layout, "strain_x");
        layout_add(layout, "strain_y");
        if (dimension == 3) {
            layout_add(layout, "strain_z");
        }
    }
    for (int i = 0; i < material->model->state_count; i++) {
        layout_add_state(layout, material->model->states[i].name);
    }
    if (material->state.is_guest) {
        layout_add(layout, "guest_push");
        layout_add(layout, "slack");
    }
    liquid_extend_layout(material, layout);
}

void material_extend_layout(material *material, layout *layout) {
    for (const struct material *each = material_reach(material); each; each = each->next_reached) {
        material_add_model_columns(each, layout);
        solid_extend_layout(each, layout);
        FOR_EACH_MATERIAL_HOOK(layout->systems, add_columns) {
            hooks->add_columns(each, layout);
        }
    }
}

static bool is_compiled(const program *program, const model *wanted) {
    FOR_EACH(const model, each, &program->used_models) {
        if (each == wanted) {
            return true;
        }
    }
    return false;
}

void material_use(material *material) {
    program *program = &material->world->program;
    for (struct material *each = material_reach(material); each; each = each->next_reached) {
        if (!each->state.used && (program->only_material || !is_compiled(program, each->model))) {
            program_reset(program);
        }
        each->state.used = true;
        FOR_EACH_MATERIAL_HOOK(each->model->systems, use) {
            hooks->use(each);
        }
    }
}

mpmrt_status materials_prepare(world *world, const list *group) {
    layout layout = world->particles.layout;
    FOR_EACH(material, each, group) {
        TRY(moduli_update(each));
    }
    FOR_EACH(material, each, group) {
        if (each->state.used) {
            material_extend_layout(each, &layout);
        }
    }
    if (layout.is_full || layout.column_count > world->particles.layout.column_count) {
        TRY(world_reserve(world, &layout, world->particles.count));
        world_touch(world);
    }
    FOR_EACH(material, each, group) {
        if (each->state.used) {
            material_use(each);
        }
    }
    return MPMRT_OK;
}

mpmrt_status materials_derive(world *world) {
    materials_mark_all_stale(world);
    FOR_EACH_MATERIAL_HOOK(world->host->systems, derive) {
        TRY(hooks->derive(world));
    }
    return MPMRT_OK;
}

mpmrt_status materials_expect_temperatures(world *world, material *material,
                                           const mpmrt_array *temperatures) {
    FOR_EACH_MATERIAL_HOOK(world->host->systems, expect_temperatures) {
        TRY(hooks->expect_temperatures(world, material, temperatures));
    }
    return MPMRT_OK;
}

mpmrt_status materials_write_glsl(system_state *system, program *program) {
    const world *world = system->world;
    text *glsl = &program->glsl[GENERATED_MODELS];
    program->only_material = only_material(world);
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && !is_compiled(program, each->model)) {
            TRY(list_reserve(&program->used_models, world->errors));
            list_append(&program->used_models, (void *)each->model);
        }
    }

    /* In the runtime's order, so that like scenes get one source whatever their own order. */
    text each_model = {0};
    FOR_EACH(const model, each, &world->host->models) {
        if (is_compiled(program, each)) {
            model_write_glsl(each, &world->particles.layout, glsl);
            text_add(&each_model, " X(%s)", each->tag);
            program_add_file(program, code_file(&each->code, each->path));
        }
    }
    text_add(glsl, "#define EACH_MODEL(X)%s\n", text_string(&each_model));
    glsl->failed |= each_model.failed;
    text_free(&each_model);
    varied_write_glsl(world->host->models.items[0], &world->particles.layout, glsl);
    text_add(&program->glsl[GENERATED_DEFINES],
             "#define MODEL_COUNT %zu\n#define MATERIAL_COUNT_IS_ONE %d\n",
             program->used_models.count, program->only_material != NULL);

    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#define SYSTEM_ROW_MEMBERS");
    FOR_EACH_MATERIAL_HOOK(world->host->systems, row_glsl) {
        text_add(&program->glsl[GENERATED_MATERIAL_ROW], " %s", hooks->row_glsl);
    }
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "\n");
    return MPMRT_OK;
}
