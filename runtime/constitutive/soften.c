#include "constitutive/soften.h"

#include <string.h>

/* A speed of sound is kept up to this many times the speed of a fall across the domain, which is
 * what an automatic modulus gives a liquid. Beyond that, the softened speed grows as this power of
 * the real one, so that steel stays stiffer than sand. */
static const double SOUND_OVER_FALL = 10, SOUND_POWER = 0.2;

/* A strength is lowered until it is at most this share of the softened modulus. */
static const double MOST_YIELD_STRAIN = 0.01;

/* ---- The rule -------------------------------------------------------------------------------- */

typedef enum role { KEPT, MODULUS, STRENGTH, HARDENING, ENERGY, CRACK_STRESS } role;

static bool names_strength(const char *name) {
    static const char *const words[] = {"stress", "strength", "yield", "cohesion", "pressure"};
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        if (strstr(name, words[i])) {
            return !strstr(name, "modulus");
        }
    }
    return false;
}

/* Classifies a parameter by its unit and name alone, so that users' models soften too. A liquid's
 * flow must not change, and an automatic modulus is soft already. */
static role role_of(const model *model, const material_state *state, const param *param) {
    ptrdiff_t own = param - model_own_param(model, 0);
    if (param->type != PARAM_NUMBER || model->is_gas || (own >= 0 && state->automatic >> own & 1)) {
        return KEPT;
    }
    if (model->is_liquid) {
        return strcmp(param->name, "bulk_modulus") == 0 ? MODULUS : KEPT;
    }
    if (strcmp(param->unit, "J/m^2") == 0) {
        return ENERGY;
    }
    if (own < 0 || strcmp(param->unit, "Pa") != 0) {
        return strcmp(param->name, "fracture_stress") == 0 ? CRACK_STRESS : KEPT;
    }
    return strstr(param->name, "hardening") ? HARDENING
           : names_strength(param->name)    ? STRENGTH
                                            : MODULUS;
}

/* The greatest real value under `limit` among the parameters in a role, or 0. */
static double greatest(const material *material, role role, double limit) {
    param_table table = model_table(material->model);
    double found = 0;
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (role_of(material->model, &material->state, param) == role) {
            double value = *param_value(&material->state.softening.real, param);
            found = value < limit ? fmax(found, value) : found;
        }
    }
    return found;
}

double real_sound_speed(const material *material) {
    const material_values *real = &material->state.softening.real;
    double young = model_number(material->model, real, "youngs_modulus");
    double nu = model_number(material->model, real, "poisson_ratio");
    double confined = nu < 0.5 ? young * (1 - nu) / ((1 + nu) * (1 - 2 * nu)) : NAN;
    return sqrt(fmax(confined, greatest(material, MODULUS, INFINITY)) / real->density);
}

/* A strength above the modulus is never reached, so it does not count. */
static void choose_shares(material *material) {
    softening *softening = &material->state.softening;
    double sound = real_sound_speed(material);
    double modulus = greatest(material, MODULUS, INFINITY);
    double strength =
        fmax(greatest(material, STRENGTH, modulus), greatest(material, CRACK_STRESS, modulus));
    double slowed =
        sound * pow(fmin(SOUND_OVER_FALL * softening->fall / sound, 1), 1 - SOUND_POWER);
    softening->stiffness = sound > 0 ? pow(slowed / sound, 2) : 1;
    strength = strength > 0 ? strength : greatest(material, HARDENING, INFINITY);
    double room = strength > 0 ? MOST_YIELD_STRAIN * modulus / strength : INFINITY;
    softening->strength = fmin(softening->stiffness * fmax(room, 1), 1);
}

/* The length of a crack's process zone, modulus * energy / stress^2, stays as it was, so a brittle
 * material stays brittle. No crack takes more than its real energy. */
double softened_share(const model *model, const material_state *state, const param *param) {
    const softening *softening = &state->softening;
    if (!softening->is_on) {
        return 1;
    }
    double energy = fmin(pow(softening->strength, 2) / softening->stiffness, 1);
    const double shares[] = {[KEPT] = 1,
                             [MODULUS] = softening->stiffness,
                             [STRENGTH] = softening->strength,
                             [HARDENING] = softening->strength,
                             [ENERGY] = energy,
                             [CRACK_STRESS] = sqrt(energy * softening->stiffness)};
    return shares[role_of(model, state, param)];
}

/* ---- A material's values --------------------------------------------------------------------- */

material_values material_real_values(const material *material) {
    const material_state *state = &material->state;
    param_table table = model_table(material->model);
    material_values real = state->values;
    for (const param *param = table.params; param < table.params + table.count; param++) {
        if (softened_share(material->model, state, param) != 1) {
            *param_value(&real, param) = *param_value(&state->softening.real, param);
        }
    }
    return real;
}

void material_set_real_values(material *material, const material_values *real) {
    material_state *state = &material->state;
    state->values = state->softening.real = *real;
    if (!state->softening.is_on) {
        return;
    }
    choose_shares(material);
    param_table table = model_table(material->model);
    for (const param *param = table.params; param < table.params + table.count; param++) {
        double share = softened_share(material->model, state, param);
        if (share != 1) {
            *param_value(&state->values, param) *= share;
        }
    }
}

void material_switch_softening(material *material, bool is_on) {
    softening *softening = &material->state.softening;
    if (is_on != softening->is_on) {
        material_values real = material_real_values(material);
        *softening = (struct softening){is_on, typical_speed(&material->world->settings)};
        material_set_real_values(material, &real);
    }
}

void softening_report(const material *material, report *report) {
    const material_state *state = &material->state;
    param_table table = model_table(material->model);
    bool is_any = false;
    report_add(report, "soften", MPMRT_BOOLEAN(state->softening.is_on));
    for (const param *param = table.params; param < table.params + table.count; param++) {
        const double *value = param_value(&state->values, param);
        if (softened_share(material->model, state, param) != 1 && fabs(*value) > 0) {
            report_at(report, MPMRT_NUMBER(*value), "softened.%s", param->name);
            is_any = true;
        }
    }
    if (!is_any) {
        report_add(report, "softened", (mpmrt_value){0});
    }
}
