#include "constitutive/material_table.h"

#include <stdlib.h>

#include "constitutive/liquids.h"
#include "constitutive/solids.h"

typedef struct material_row {
    MATERIAL_ROW_MEMBERS
} material_row;

static material_row row_of(const material *material) {
    const model *model = material->model;
    const material_values *values = &material->state.values;
    double opacity = value_or(values->opacity, model->keeps_only_volume ? 0.06 : 1);
    material_row row = {.model = model->number,
                        .color = (uint32_t)lround(255 * opacity) << 24,
                        .density = (float)values->density,
                        .max_speed = limit_for_gpu(values->max_speed),
                        .surface_tension = (float)surface_tension_of(material),
                        .interfacial_tension = (float)interfacial_tension_of(material),
                        .grain_size = (float)value_or(values->grain_size, 0),
                        .is_coupled_sph = material->state.is_coupled_sph,
                        .averaged = (float)averaged_share(material),
                        .bulk_share = (float)material->moduli.bulk,
                        .is_continuous = is_continuous(material),
                        .splits = may_split(material)};
    for (int i = 0; i < 3; i++) {
        row.color |= (uint32_t)lround(255 * values->color.at[i]) << (8 * i);
    }
    for (int i = 0, word = 0; i < model->own_count; i++) {
        for (int k = 0; k < words_of(model_own_param(model, i)); k++) {
            row.params[word++] = limit_for_gpu(values->own[i].at[k]);
        }
    }
    return row;
}

void material_mark_stale(material *material) {
    material_set *set = material_set_of(material->world);
    if (set->table_is_current && !material->is_stale) {
        material->is_stale = true;
        material->next_stale = set->first_stale;
        set->first_stale = material;
    }
}

/* `row` is room for the `size` bytes of one row. */
static void upload_row(const material_set *set, material *material, char *row, size_t size) {
    *(material_row *)row = row_of(material);
    char *rest = row + sizeof(material_row);
    FOR_EACH_MATERIAL_HOOK(material->model->systems, fill_row) {
        hooks->fill_row(material, rest);
        rest += hooks->row_size;
    }
    buffer_write(&set->table, material->index * size, size, row);
    material->is_stale = false;
}

static mpmrt_status upload_stale(material_set *set) {
    const world *world = set->base.world;
    size_t size = sizeof(material_row);
    FOR_EACH_MATERIAL_HOOK(world->host->systems, fill_row) {
        size += hooks->row_size;
    }
    set->table_is_current &= world->materials.count * size <= set->table.size;
    TRY(set->table_is_current ? MPMRT_OK
                              : buffer_reserve_ahead(&set->table, world->materials.count * size));
    char *row = calloc(1, size);
    if (!row) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (material *each = set->table_is_current ? set->first_stale : NULL; each;
         each = each->next_stale) {
        upload_row(set, each, row, size);
    }
    for (size_t i = 0; !set->table_is_current && i < world->materials.count; i++) {
        upload_row(set, world->materials.items[i], row, size);
    }
    free(row);
    set->first_stale = NULL;
    set->table_is_current = true;
    return MPMRT_OK;
}

mpmrt_status materials_bind(system_state *system, kernel *kernel) {
    material_set *set = (material_set *)system;
    const material *only = system->world->program.only_material;
    TRY(set->table_is_current && !set->first_stale ? MPMRT_OK : upload_stale(set));
    kernel_offer_buffer(kernel, "material_table", &set->table);
    kernel_offer(kernel, "only_material", only ? only->index : 0);
    return MPMRT_OK;
}

mpmrt_status material_upload_row(const material *material, buffer *table) {
    material_row row = row_of(material);
    TRY(buffer_allocate(table, sizeof row));
    buffer_write(table, 0, sizeof row, &row);
    return MPMRT_OK;
}

void materials_set_only_row(const world *world, kernel *kernel) {
    const material *only = only_material(world);
    if (only) {
        material_row row = row_of(only);
        double params[MAX_MODEL_PARAMS];
        for (int i = 0; i < MAX_MODEL_PARAMS; i++) {
            params[i] = row.params[i];
        }
        kernel_offer(kernel, "only_row.density", row.density);
        kernel_offer_all(kernel, "only_row.params", params);
    }
}
