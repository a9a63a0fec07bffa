#include "particles/variation.h"

#include <string.h>

#include "base/spelling.h"
#include "constitutive/models.h"
#include "constitutive/soften.h"
#include "particles/evaluate.h"
#include "particles/field_copy.h"

static int width_of(const world *world, const param *param) {
    return param->type == PARAM_VECTOR ? world->settings.dimension : words_of(param);
}

/* ---- The columns ----------------------------------------------------------------------------- */

static uint32_t word_of(double own) {
    float value = (float)own;
    uint32_t bits = 0;
    memcpy(&bits, &value, sizeof bits);
    return bits ^ OWN_VALUE_MARK;
}

/* NaN where the particle has no value of its own. */
static double own_in(const mpmrt_array *words, size_t row) {
    uint32_t bits = (uint32_t)array_get(words, row, 0) ^ OWN_VALUE_MARK;
    float own = 0;
    memcpy(&own, &bits, sizeof own);
    return own;
}

/* Allocates and reads a word for each particle. If there is no such column, the words are 0, which
 * stands for no value. Free them whatever this returns. */
static mpmrt_status read_words(world *world, column_name column, mpmrt_array *words) {
    *words = (mpmrt_array){MPMRT_UINT, 1, world->particles.count};
    TRY(array_allocate(words, world->errors));
    bool exists = layout_has(&world->particles.layout, column.chars);
    return exists ? field_copy_rows(world, (field_transfer){column.chars, *words}) : MPMRT_OK;
}

static mpmrt_status write_words(world *world, column_name column, mpmrt_array words) {
    return field_copy_rows(world, (field_transfer){column.chars, words, .is_write = true});
}

/* ---- A new body ------------------------------------------------------------------------------ */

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
    FOR_EACH_MATERIAL_HOOK(world->host->systems, check_varied) {
        TRY(hooks->check_varied(material, *found));
    }
    bool is_shared = index < material->model->shared_count;
    return (is_shared ? (*found)->flags & PARAM_VARIES : strcmp(name, "interfacial_tension") != 0)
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
            layout_add(layout, varied_column(name, k).chars);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status check_row(const variations *variations, const material_values *real,
                              size_t row) {
    const material *material = variations->material;
    errors *errors = material->world->errors;
    material_values values = *real;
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
    material_values real = material_real_values(variations->material);
    for (size_t row = 0; variations->count > 0 && row < positions->count; row++) {
        if (check_row(variations, &real, row)) {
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

static mpmrt_status write_component(const material *material, const variation *variation,
                                    int component) {
    world *world = material->world;
    double share = softened_share(material->model, &material->state, variation->param);
    mpmrt_array words = {MPMRT_UINT, 1, variation->values.count};
    TRY(array_allocate(&words, world->errors));
    for (size_t row = 0; row < words.count; row++) {
        array_set(&words, row, 0, word_of(share * array_get(&variation->values, row, component)));
    }
    mpmrt_status status =
        write_words(world, varied_column(variation->param->name, component), words);
    mpmrt_array_free(&words);
    return status;
}

mpmrt_status variations_write(const variations *variations) {
    for (int i = 0; i < variations->count; i++) {
        for (int component = 0; component < variations->each[i].values.width; component++) {
            TRY(write_component(variations->material, &variations->each[i], component));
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

/* The real value for a particle whose own is `own`, or NaN if it has none. */
static double real_value(const material *material, const char *parameter, int component,
                         double own) {
    const param *param = param_named(model_table(material->model), parameter);
    if (!param || component >= words_of(param)) {
        return 0;
    }
    double usual = value_or(param_value(&material->state.values, param)[component], INFINITY);
    return value_or(own, usual) / softened_share(material->model, &material->state, param);
}

mpmrt_status variation_fetch(world *world, const char *parameter, mpmrt_array *rows) {
    mpmrt_array materials;
    mpmrt_status status = field_read_stored(world, FIELD_MATERIAL, rows->count, &materials);
    for (int k = 0; !status && k < rows->width; k++) {
        mpmrt_array words;
        status = read_words(world, varied_column(parameter, k), &words);
        for (size_t row = 0; !status && row < rows->count; row++) {
            const material *material = material_in_row(world, &materials, row);
            array_set(rows, row, k, real_value(material, parameter, k, own_in(&words, row)));
        }
        mpmrt_array_free(&words);
    }
    mpmrt_array_free(&materials);
    return status;
}

/* ---- A change of the material ---------------------------------------------------------------- */

/* Refuses `values` if any particle's first parameter of the pair would exceed its second. */
static mpmrt_status check_ceiling(const material *material, const material_values *values,
                                  const param *const pair[2]) {
    world *world = material->world;
    mpmrt_array ids;
    mpmrt_array words[2] = {0};
    double shares[2];
    mpmrt_status status = field_read_stored(world, FIELD_MATERIAL, world->particles.count, &ids);
    for (int k = 0; k < 2; k++) {
        shares[k] = softened_share(material->model, &material->state, pair[k]);
        status = status ? status : read_words(world, varied_column(pair[k]->name, 0), &words[k]);
    }
    for (size_t row = 0; !status && row < ids.count; row++) {
        float real[2];
        for (int k = 0; k < 2; k++) {
            double usual = value_or(*param_value(values, pair[k]), INFINITY);
            real[k] = (float)value_or(own_in(&words[k], row) / shares[k], usual);
        }
        if (material_in_row(world, &ids, row) == material && real[0] > real[1]) {
            status = REFUSE(world->errors,
                            "%s must be at most %s, but with vary a particle would have %g and %g",
                            pair[0]->name, pair[1]->name, real[0], real[1]);
        }
    }
    mpmrt_array_free(&ids);
    mpmrt_array_free(&words[0]);
    mpmrt_array_free(&words[1]);
    return status;
}

mpmrt_status variation_check_values(const material *material, const material_values *values) {
    const model *model = material->model;
    const layout *layout = &material->world->particles.layout;
    for (int i = 0; i < model->own_count && material->world->particles.count > 0; i++) {
        const param *const pair[2] = {model_own_param(model, i), model->ceilings[i]};
        if (pair[1] &&
            (layout_varies(layout, pair[0]->name) || layout_varies(layout, pair[1]->name))) {
            TRY(check_ceiling(material, values, pair));
        }
    }
    return MPMRT_OK;
}

/* Multiplies the own values that the material's particles have in a column. */
static mpmrt_status scale_own(const material *material, column_name column, double factor) {
    world *world = material->world;
    mpmrt_array ids;
    mpmrt_array words = {0};
    mpmrt_status status = field_read_stored(world, FIELD_MATERIAL, world->particles.count, &ids);
    status = status ? status : read_words(world, column, &words);
    for (size_t row = 0; !status && row < words.count; row++) {
        if (material_in_row(world, &ids, row) == material && is_set(own_in(&words, row))) {
            array_set(&words, row, 0, word_of(factor * own_in(&words, row)));
        }
    }
    world_touch(world);
    status = status ? status : write_words(world, column, words);
    mpmrt_array_free(&ids);
    mpmrt_array_free(&words);
    return status;
}

mpmrt_status variation_soften_again(const material *material, const material_state *before) {
    const particles *particles = &material->world->particles;
    param_table table = model_table(material->model);
    for (const param *param = table.params; param < table.params + table.count; param++) {
        double factor = softened_share(material->model, &material->state, param) /
                        softened_share(material->model, before, param);
        if (factor != 1 && particles->count > 0 && layout_varies(&particles->layout, param->name)) {
            TRY(scale_own(material, varied_column(param->name, 0), factor));
        }
    }
    return MPMRT_OK;
}
