#include "sim/variation.h"

#include <string.h>

#include "base/array.h"
#include "base/spelling.h"
#include "sim/evaluate.h"
#include "sim/fields.h"
#include "sim/fracture.h"
#include "sim/models.h"
#include "sim/transport.h"

static int width_of(const world *world, const param *param) {
    return param->type == PARAM_VECTOR ? world->settings.dimension : words_of(param);
}

static bool may_vary(const char *name) {
    static const char *const shared[] = {"density",        "color",         "max_speed",
                                         "conductivity",   "heat_capacity", "fracture_energy",
                                         "fracture_stress"};
    errors ignored;
    return param_named(shared_table(), name) ? FIND_NAMED(&ignored, "", name, shared) >= 0
                                             : strcmp(name, "interfacial_tension") != 0;
}

static mpmrt_status find_param(const material *material, const char *name, const param **found) {
    world *world = material->world;
    param_table table = model_table(material->model);
    TRY(models_refuse_foreign(&world->host->models, world->errors, material->model, name));
    int index = spelling_find(world->errors, "parameter to vary", name, table.params, table.count,
                              sizeof(param));
    if (index < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    *found = &table.params[index];
    if (strcmp(name, "temperature") == 0) {
        return REFUSE(world->errors, "give temperature a function of its own, outside vary");
    }
    if (strncmp(name, "fracture_", strlen("fracture_")) == 0 && index < SHARED_PARAMS &&
        !is_brittle(material)) {
        return REFUSE(world->errors, "to vary %s, give %s a fracture_energy", name, material->name);
    }
    return may_vary(name)
               ? MPMRT_OK
               : REFUSE(world->errors, "%s cannot vary: it belongs to a whole material", name);
}

mpmrt_status variations_read(const material *material, const mpmrt_entry *settings, layout *layout,
                             variations *variations) {
    world *world = material->world;
    variations->material = material;
    for (const mpmrt_entry *entry = settings; entry->key; entry++) {
        const char *name = key_within(entry->key, "vary");
        if (!name || entries_find(entry + 1, entry->key).kind) {
            continue;
        }
        const param expected = {entry->key, PARAM_VALUE, .meaning = "a function of position",
                                .kinds = KIND(FUNCTION)};
        const param *param = NULL;
        mpmrt_value given;
        TRY(find_param(material, name, &param));
        TRY(material_check_param(material, name));
        TRY(param_store(&expected, world->errors, entry->value, &(int){0}, &given));
        variations->each[variations->count++] = (variation){param, given.function};
        for (int k = 0; k < width_of(world, param); k++) {
            layout_add(layout, varied_column(name, k).chars, 1);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_row(const variations *variations, size_t row) {
    const material *material = variations->material;
    errors *errors = material->world->errors;
    material_values values = material->state.values;
    for (const variation *v = variations->each; v < variations->each + variations->count; v++) {
        size_t width = (size_t)v->values.width;
        double *first = (double *)v->values.data + row * width;
        mpmrt_value value =
            width == 1 ? MPMRT_NUMBER(*first) : MPMRT_ARRAY(MPMRT_DOUBLE, 1, width, first);
        TRY(param_store(v->param, errors, value, &(int){0}, &values));
    }
    return model_check(material->model, &values, errors);
}

mpmrt_status variations_evaluate(variations *variations, const mpmrt_array *positions) {
    world *world = variations->material->world;
    for (variation *v = variations->each; v < variations->each + variations->count; v++) {
        TRY(evaluate_at(world, v->function, v->param->name, positions, width_of(world, v->param),
                        &v->values));
    }
    for (size_t row = 0; variations->count > 0 && row < positions->count; row++) {
        if (check_row(variations, row)) {
            errors_append(world->errors, ", as vary gives it at {");
            for (int axis = 0; axis < positions->width; axis++) {
                errors_append(world->errors, "%s %g", axis ? "," : "",
                              array_get(positions, row, axis));
            }
            errors_append(world->errors, " }");
            return MPMRT_ERROR_ARGUMENT;
        }
    }
    return MPMRT_OK;
}

static mpmrt_status write_component(world *world, const variation *variation, int component) {
    mpmrt_array words = {MPMRT_UINT, 1, variation->values.count};
    TRY(array_allocate(&words, world->errors));
    for (size_t row = 0; row < words.count; row++) {
        float value = (float)array_get(&variation->values, row, component);
        uint32_t bits = 0;
        memcpy(&bits, &value, sizeof bits);
        array_set(&words, row, 0, bits ^ OWN_VALUE_MARK);
    }
    column_name column = varied_column(variation->param->name, component);
    mpmrt_status status = transport_in(world, column.chars, &words);
    mpmrt_array_free(&words);
    return status;
}

mpmrt_status variations_write(const variations *variations) {
    for (int i = 0; i < variations->count; i++) {
        for (int component = 0; component < variations->each[i].values.width; component++) {
            TRY(write_component(variations->material->world, &variations->each[i], component));
        }
    }
    return MPMRT_OK;
}

void variations_free(variations *variations) {
    for (int i = 0; i < variations->count; i++) {
        mpmrt_array_free(&variations->each[i].values);
    }
}

/* ---- Reading --------------------------------------------------------------------------------- */

static double usual_value(const material *material, const char *parameter, int component) {
    const param *param = param_named(model_table(material->model), parameter);
    if (!param || component >= words_of(param)) {
        return 0;
    }
    const double *value = (const double *)((const char *)&material->state.values + param->offset);
    return isnan(value[component]) ? INFINITY : value[component];
}

static mpmrt_status fetch_component(world *world, const char *parameter, int component,
                                    const mpmrt_array *materials, mpmrt_array *rows) {
    mpmrt_array words = {MPMRT_UINT, 1, rows->count};
    TRY(array_allocate(&words, world->errors));
    mpmrt_status status =
        transport_out(world, varied_column(parameter, component).chars, NULL, &words);
    for (size_t row = 0; !status && row < rows->count; row++) {
        uint32_t bits = (uint32_t)array_get(&words, row, 0) ^ OWN_VALUE_MARK;
        float own = 0;
        memcpy(&own, &bits, sizeof own);
        const material *material = material_in_row(world, materials, row);
        array_set(rows, row, component,
                  isnan(own) ? usual_value(material, parameter, component) : own);
    }
    mpmrt_array_free(&words);
    return status;
}

mpmrt_status variation_fetch(world *world, const char *parameter, mpmrt_array *rows) {
    mpmrt_array materials;
    TRY(field_read(world, FIELD_MATERIAL, &materials));
    mpmrt_status status = MPMRT_OK;
    for (int component = 0; !status && component < rows->width; component++) {
        status = fetch_component(world, parameter, component, &materials, rows);
    }
    mpmrt_array_free(&materials);
    return status;
}

/* ---- Assigning ------------------------------------------------------------------------------- */

static mpmrt_status check_pair(const material *material, const param *const pair[2],
                               mpmrt_array rows[3]) {
    world *world = material->world;
    TRY(field_read(world, FIELD_MATERIAL, &rows[2]));
    for (int k = 0; k < 2; k++) {
        rows[k] = (mpmrt_array){MPMRT_FLOAT, 1, rows[2].count};
        TRY(array_allocate(&rows[k], world->errors));
        bool varies = layout_varies(&world->particles.layout, pair[k]->name);
        TRY(varies ? fetch_component(world, pair[k]->name, 0, &rows[2], &rows[k]) : MPMRT_OK);
        for (size_t row = 0; !varies && row < rows[k].count; row++) {
            array_set(&rows[k], row, 0, usual_value(material, pair[k]->name, 0));
        }
    }
    for (size_t row = 0; row < rows[2].count; row++) {
        double value = array_get(&rows[0], row, 0);
        double most = array_get(&rows[1], row, 0);
        if (material_in_row(world, &rows[2], row) == material && value > most) {
            return REFUSE(world->errors,
                          "%s must be at most %s, but with vary a particle would have %g and %g",
                          pair[0]->name, pair[1]->name, value, most);
        }
    }
    return MPMRT_OK;
}

mpmrt_status variation_check_values(material *material, const material_values *values) {
    const model *model = material->model;
    const layout *layout = &material->world->particles.layout;
    material_values before = material->state.values;
    mpmrt_status status = MPMRT_OK;
    material->state.values = *values;
    for (int i = 0; !status && i < model->own_count && material->world->particles.count > 0; i++) {
        const param *const pair[2] = {model_own_param(model, i), model->ceilings[i]};
        mpmrt_array rows[3] = {0};
        if (pair[1] &&
            (layout_varies(layout, pair[0]->name) || layout_varies(layout, pair[1]->name))) {
            status = check_pair(material, pair, rows);
        }
        for (int k = 0; k < 3; k++) {
            mpmrt_array_free(&rows[k]);
        }
    }
    material->state.values = before;
    material->world->table_is_current = false;
    return status;
}
