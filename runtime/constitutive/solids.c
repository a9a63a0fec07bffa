#include "constitutive/solids.h"

#include "base/bounds.h"

/* An elastic solid locks above this ratio of bulk to shear modulus: a Poisson's ratio of 0.385. */
static const double LOCKING_RATIO = 4;

/* A liquid locks above this ratio of the speed of sound to that of a fall. An automatic modulus
 * gives half of it. */
static const double LOCKING_SOUND = 20;

/* The depth in cells from which a body needs no correction at light nodes. A beam 4 cells deep
 * bends 17% too far without it. If that error goes as 1 / depth, it is 2% at this depth. */
static const double BULKY_DEPTH = 32;

static bool is_elastic(const material *material) {
    return is_solid_material(material) && material->model->state_count == 0 &&
           !material->moduli.yields;
}

bool can_flow(const material *material) {
    bool breaks = false;
    FOR_EACH_MATERIAL_HOOK(material->model->systems, breaks) {
        breaks = breaks || hooks->breaks(material);
    }
    return breaks || !is_elastic(material);
}

/* Plastic flow keeps volume, or ties it to shear, so it locks at any Poisson's ratio, unless the
 * model's volume yields too, or its grains are free to part. */
static bool may_lock(const material *material) {
    const model *model = material->model;
    const moduli *moduli = &material->moduli;
    if (model->is_liquid) {
        double squared_sound = moduli->longitudinal / material->state.values.density;
        return squared_sound > pow(LOCKING_SOUND * typical_speed(&material->world->settings), 2);
    }
    bool flows = (moduli->yields || model_has_state(model, "plastic_strain")) &&
                 !model_has_state(model, "plastic_volume") &&
                 model_number(model, &material->state.values, "cohesion") != 0;
    return moduli->bulk > (flows ? 1 : LOCKING_RATIO) * moduli->shear;
}

/* Leaves each particle a bulk stiffness of its own that equals the shear modulus. */
double averaged_share(const material *material) {
    const moduli *moduli = &material->moduli;
    bool is_averaged = material->world->settings.transfer == TRANSFER_AUTO &&
                       moduli->bulk > moduli->shear && may_lock(material);
    return is_averaged ? 1 - moduli->shear / moduli->bulk : 0;
}

bool is_continuous(const material *material) {
    const model *model = material->model;
    return is_solid_material(material) && !model_has_state(model, "gained_volume") &&
           !model_has_state(model, "plastic_volume");
}

bool may_split(const material *material) {
    return material->world->settings.splitting && is_continuous(material);
}

/* Whether a body is thick along every axis, and fills too much of its bounding box to be made of
 * thin fins. A ball fills 0.52. */
static bool is_bulky(const mpmrt_array *positions, double spacing, double dx) {
    bounds box = bounds_of_nothing(positions->width);
    for (size_t row = 0; row < positions->count; row++) {
        bounds_include(&box, array_vector(positions, row));
    }
    double sites = 1;
    for (int axis = 0; axis < positions->width; axis++) {
        double depth = box.max.at[axis] - box.min.at[axis];
        sites *= depth < BULKY_DEPTH * dx ? INFINITY : depth / spacing + 1;
    }
    return (double)positions->count > sites / 2;
}

void solid_body_extend_layout(const material *material, const mpmrt_array *positions,
                              double per_side, layout *layout) {
    const settings *settings = &material->world->settings;
    if (settings->transfer == TRANSFER_AUTO && settings->spline == SPLINE_QUADRATIC &&
        is_continuous(material) && !is_bulky(positions, settings->dx / per_side, settings->dx)) {
        layout_add(layout, "light_nodes");
    }
}

void solid_extend_layout(const material *material, layout *layout) {
    if (averaged_share(material) > 0) {
        layout_add(layout, "mean_shift");
    }
    if (is_solid_material(material) && !is_elastic(material)) {
        layout_add(layout, "dilation");
    }
    if (may_split(material) && !is_elastic(material)) {
        layout_add(layout, "edges");
        layout_add(layout, "given_share");
    }
    if (material->world->settings.transfer == TRANSFER_AUTO &&
        (is_set(material->state.values.max_speed) || layout_varies(layout, "max_speed"))) {
        layout_add(layout, "capped");
    }
}
