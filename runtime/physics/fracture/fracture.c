/* Materials that crack. This file has their parameters and checks. The damage grows inside each
 * substep, in physics/fracture/fracture.glsl. */
#include "constitutive/material_table.h"
#include "physics/fracture/shared.h"

typedef struct toughness {
    double fracture_energy, fracture_stress, fibre_strength;
} toughness;

#define AT(name) #name, PARAM_NUMBER, offsetof(toughness, name)

static const param params[] = {
    {AT(fracture_energy), 0, POSITIVE, "J/m^2",
     "the energy that a crack takes; by default, it does not crack", UNSET | PARAM_VARIES},
    {AT(fracture_stress), 0, POSITIVE, "Pa",
     "the tension at which a crack begins; by default, the most that the cells allow",
     UNSET | PARAM_VARIES},
    {AT(fibre_strength), 0, RANGE(1, 1000), "",
     "how many times stronger it is along its fibres; by default, 10", UNSET},
};

static const extension toughness_extension = {
    OF_MATERIAL_VALUES, sizeof(toughness), {"", params, COUNT_OF(params)}};

/* Whether the user has been told that the cells are too coarse for the material. */
static const extension warning_extension = {OF_MATERIAL, sizeof(bool)};

static const toughness *toughness_of(const material *material) {
    return material_extension(material, &toughness_extension);
}

static bool is_brittle(const material *material) {
    return is_set(toughness_of(material)->fracture_energy);
}

static mpmrt_status check_values(const model *model, const material_values *given, errors *errors) {
    static const param_need needs[] = {
        {"fracture_stress", "fracture_energy"}, {"fibre_strength", "fracture_energy"}, {0}};
    const toughness *toughness = values_extension(model, given, &toughness_extension);
    TRY(check_needs(toughness_extension.params, toughness, needs, errors));
    if (is_set(toughness->fracture_energy) && (model->keeps_only_volume || model->is_liquid)) {
        return REFUSE(errors, "fracture_energy is for a solid, and the model '%s' is not one",
                      model->name);
    }
    if (is_set(toughness->fibre_strength) && !model_direction(model)) {
        return REFUSE(errors, "fibre_strength needs a model with a direction, such as 'fibre'");
    }
    return MPMRT_OK;
}

static mpmrt_status check_varied(const material *material, const param *param) {
    return param->flags & PARAM_VARIES && param_named(toughness_extension.params, param->name) &&
                   !is_brittle(material)
               ? REFUSE(material->world->errors, "to vary %s, give %s a fracture_energy",
                        param->name, material->name)
               : MPMRT_OK;
}

static void add_columns(const material *material, layout *layout) {
    if (is_brittle(material)) {
        layout_add_state(layout, "damage");
        layout_add(layout, "crack");
    }
}

static void fill_row(const material *material, void *row) {
    const toughness *toughness = toughness_of(material);
    double fibre_strength =
        model_direction(material->model) ? value_or(toughness->fibre_strength, 10) : 1;
    *(toughness_row *)row =
        (toughness_row){(float)value_or(toughness->fracture_energy, 0),
                        limit_for_gpu(toughness->fracture_stress), (float)fibre_strength};
}

/* Warns, once, of cells that are too coarse. A band of cells that holds more elastic energy than a
 * crack takes cannot reach its strength, and one that holds more than crushing takes bursts. */
static void check_cell_size(material *material) {
    const model *model = material->model;
    const material_values *given = &material->state.values;
    bool *has_warned = material_extension(material, &warning_extension);
    double dx = material->world->settings.dx;
    double modulus = model_number(model, given, "youngs_modulus");
    double crushing_dx = 2 * model_number(model, given, "crushing_energy") * modulus /
                         pow(model_number(model, given, "compressive_strength"), 2) / CRACK_WIDTH;
    double wanted = toughness_of(material)->fracture_stress;
    double most = sqrt(modulus * toughness_of(material)->fracture_energy / (CRACK_WIDTH * dx));
    if (!*has_warned && dx > crushing_dx) {
        warn(material->world->errors,
             "%s will burst when it crushes: its crushing_energy needs a dx under %.3g m",
             material->name, crushing_dx);
    } else if (!*has_warned && wanted > most) {
        warn(material->world->errors,
             "%s cracks at about %.3g Pa, so that a crack takes its fracture_energy; its "
             "fracture_stress of %g Pa needs a dx under %.3g m",
             material->name, most, wanted, dx * pow(most / wanted, 2));
    }
    *has_warned |= dx > crushing_dx || wanted > most;
}

static mpmrt_status write_glsl(system_state *system, program *program) {
    text_add(&program->glsl[GENERATED_MATERIAL_ROW], "#include \"physics/fracture/shared.h\"\n");
    if (layout_has(&system->world->particles.layout, "crack")) {
        text_add(&program->glsl[GENERATED_STRESS], "#include \"physics/fracture/fracture.glsl\"\n");
    }
    return MPMRT_OK;
}

static const material_hooks hooks = {
    .row_glsl = "Toughness toughness;",
    .row_size = sizeof(toughness_row),
    .fill_row = fill_row,
    .check_values = check_values,
    .check_varied = check_varied,
    .add_columns = add_columns,
    .use = check_cell_size,
    .breaks = is_brittle,
};

const system_class fracture_system = {
    .name = "fracture",
    .extensions = {[OF_MATERIAL_VALUES] = &toughness_extension, [OF_MATERIAL] = &warning_extension},
    .columns = (const column_def[]){{"crack", "float", 1}, {0}},
    .materials = &hooks,
    .write_glsl = write_glsl,
};
