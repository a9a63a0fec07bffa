#include "physics/fracture/fracture.h"

static const double CRACK_WIDTH = 2.3; /* as in physics/fracture/fracture.glsl */

const param *grain_of(const model *model) {
    for (int i = 0; i < model->own_count; i++) {
        if (model_own_param(model, i)->flags & PARAM_DIRECTION) {
            return model_own_param(model, i);
        }
    }
    return NULL;
}

mpmrt_status fracture_check(const material *material) {
    const model *model = material->model;
    errors *errors = material->world->errors;
    if (is_brittle(material) && (model->keeps_only_volume || model->is_liquid)) {
        return REFUSE(errors, "fracture_energy is for a solid, and the model '%s' is not one",
                      model->name);
    }
    if (is_set(material->state.values.toughness.fibre_strength) && !grain_of(model)) {
        return REFUSE(errors, "fibre_strength needs a model with a direction, such as 'fibre'");
    }
    return MPMRT_OK;
}

void fracture_extend_layout(const material *material, layout *layout) {
    if (is_brittle(material)) {
        layout_add_state(layout, "damage");
        layout_add(layout, "crack", 1);
    }
}

/* A band that holds more elastic energy than crushing takes snaps, and the rest becomes motion. */
static void check_crushing(material *material) {
    const material_values *values = &material->state.values;
    double widest = 2 * model_number(material->model, values, "crushing_energy") *
                    model_number(material->model, values, "youngs_modulus") /
                    pow(model_number(material->model, values, "compressive_strength"), 2);
    if (material->world->settings.dx > widest / CRACK_WIDTH && !material->is_known_coarse) {
        warn(material->world->errors,
             "%s will burst when it crushes: its crushing_energy needs a dx under %.3g m",
             material->name, widest / CRACK_WIDTH);
        material->is_known_coarse = true;
    }
}

void fracture_check_cells(material *material) {
    check_crushing(material);
    const material_values *values = &material->state.values;
    double dx = material->world->settings.dx;
    double modulus = model_number(material->model, values, "youngs_modulus");
    double wanted = values->toughness.fracture_stress;
    double most = sqrt(modulus * values->toughness.fracture_energy / (CRACK_WIDTH * dx));
    if (wanted > most && !material->is_known_coarse) {
        warn(material->world->errors,
             "%s cracks at about %.3g Pa, so that a crack takes its fracture_energy; its "
             "fracture_stress of %g Pa needs a dx under %.3g m",
             material->name, most, wanted, dx * pow(most / wanted, 2));
        material->is_known_coarse = true;
    }
}
