#include "constitutive/material_use.h"

#include "constitutive/liquids.h"
#include "constitutive/material_table.h"
#include "constitutive/moduli.h"
#include "constitutive/solids.h"

void material_add_model_columns(const material *material, layout *layout) {
    if (!material->model->keeps_only_volume) {
        layout_add(layout, "strain_x");
        layout_add(layout, "strain_y");
        if (layout->dimension == 3) {
            layout_add(layout, "strain_z");
        }
    }
    for (int i = 0; i < material->model->state_count; i++) {
        layout_add_state(layout, material->model->states[i].name);
    }
    if (material->state.is_coupled_sph) {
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
