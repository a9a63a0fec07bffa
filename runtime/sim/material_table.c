#include "sim/material_table.h"

#include <float.h>

#include "sim/liquids.h"

/* As in sim/model.glsl. */
typedef struct material_row {
    uint32_t model, color;
    float density, max_speed, surface_tension, interfacial_tension;
    float params[MAX_MODEL_PARAMS];
} material_row;

/* A limit that is not set is the greatest float. */
static float word_of(double value) {
    return isnan(value) ? FLT_MAX : (float)value;
}

static material_row row_of(const material *material) {
    const model *model = material->model;
    const material_values *values = &material->state.values;
    material_row row = {model->number,
                        0,
                        (float)values->density,
                        word_of(values->max_speed),
                        (float)surface_tension_of(material),
                        (float)interfacial_tension_of(material)};
    double opacity = model->keeps_only_volume ? 0.06 : 1;
    row.color = (uint32_t)lround(255 * (isnan(values->opacity) ? opacity : values->opacity)) << 24;
    for (int i = 0; i < 3; i++) {
        row.color |= (uint32_t)lround(255 * values->color.at[i]) << (8 * i);
    }
    for (int i = 0, word = 0; i < model->own_count; i++) {
        for (int k = 0; k < words_of(model_own_param(model, i)); k++) {
            row.params[word++] = word_of(values->own[i].at[k]);
        }
    }
    return row;
}

mpmrt_status materials_upload(world *world) {
    if (world->table_is_current) {
        return MPMRT_OK;
    }
    TRY(buffer_reserve(&world->material_table, world->materials.count * sizeof(material_row)));
    for (size_t i = 0; i < world->materials.count; i++) {
        material_row row = row_of(world->materials.items[i]);
        buffer_write(&world->material_table, i * sizeof row, sizeof row, &row);
    }
    world->table_is_current = true;
    return MPMRT_OK;
}
