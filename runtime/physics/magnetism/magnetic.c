#include "physics/magnetism/magnetic.h"

#include "physics/magnetism/shared.h"

#define AT(name) #name, PARAM_NUMBER, offsetof(magnetic, name)

static const param params[] = {
    {AT(susceptibility), 0, RANGE(-0.9, 1e4), "", "M / H in a weak field", UNSET},
    {AT(saturation), 0, POSITIVE, "A/m",
     "the greatest magnetisation that a field induces; by default, no limit", UNSET},
    {AT(remanence), 0, NON_NEGATIVE, "A/m", "a solid's magnetisation without a field", UNSET},
    {"magnetised_along", PARAM_VECTOR, offsetof(magnetic, magnetised_along), 0, ANY, "",
     "the direction of the remanence at rest; by default, x", PARAM_LIVE | PARAM_DIRECTION},
};

static const param settings_params[] = {
    {"magnetic_field", PARAM_VECTOR, 0, 0, ANY, "A/m", "a uniform magnetic field H", PARAM_LIVE},
};

const extension magnetic_extension = {
    OF_MATERIAL_VALUES, sizeof(magnetic), {"", params, COUNT_OF(params)}};
const extension applied_field_extension = {
    OF_SETTINGS, sizeof(vector), {"", settings_params, COUNT_OF(settings_params)}};

static mpmrt_status check_values(const model *model, const material_values *values,
                                 errors *errors) {
    static const param_need needs[] = {{"saturation", "susceptibility"}, {0}};
    const magnetic *magnetic = values_extension(model, values, &magnetic_extension);
    if (magnetic->remanence > 0 && model->keeps_only_volume) {
        return REFUSE(
            errors,
            "remanence is for a solid, whose turning it follows, and the model '%s' is not one",
            model->name);
    }
    return check_needs(magnetic_extension.params, magnetic, needs, errors);
}

static void add_columns(const material *material, layout *layout) {
    const magnetic *magnetic = magnetic_of(material);
    if (value_or(magnetic->susceptibility, 0) != 0 || magnetic->remanence > 0) {
        layout_add(layout, "magnetic_pull");
        layout_add(layout, "field_strength");
    }
    if (magnetic->remanence > 0) {
        layout_add(layout, "couple");
    }
}

static void fill_row(const material *material, void *row) {
    const magnetic *magnetic = magnetic_of(material);
    const double *along = magnetic->magnetised_along.at;
    *(magnetic_row *)row = (magnetic_row){(float)value_or(magnetic->susceptibility, 0),
                                          (float)value_or(magnetic->saturation, 1e30),
                                          (float)value_or(magnetic->remanence, 0),
                                          {(float)along[0], (float)along[1], (float)along[2]}};
}

const material_hooks magnetic_hooks = {
    .row_glsl = "Magnetic magnetic;",
    .row_size = sizeof(magnetic_row),
    .fill_row = fill_row,
    .check_values = check_values,
    .add_columns = add_columns,
};
