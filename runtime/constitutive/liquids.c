#include "constitutive/liquids.h"

#include <string.h>

static bool is_simple_liquid(const material *material) {
    return material->model->is_liquid && material->model->keeps_only_volume;
}

static double liquid_param(const material *material, const char *name, double fallback) {
    double value = model_number(material->model, &material->state.values, name);
    return is_simple_liquid(material) ? value_or(value, fallback) : fallback;
}

double surface_tension_of(const material *material) {
    return liquid_param(material, "surface_tension", 0);
}

double interfacial_tension_of(const material *material) {
    return liquid_param(material, "interfacial_tension", surface_tension_of(material));
}

static bool has_surface_tension(const material *material, const layout *layout) {
    return surface_tension_of(material) > 0 ||
           (is_simple_liquid(material) && layout_varies(layout, "surface_tension"));
}

void liquid_extend_layout(const material *material, layout *layout) {
    bool pulls = has_surface_tension(material, layout) || interfacial_tension_of(material) > 0;
    if (pulls && solver_of(material) == SOLVER_MPM) {
        layout_add(layout, "pull");
    }
}

liquids liquids_of(const world *world, bool of_coupled_sph) {
    liquids found = {.least_viscosity = INFINITY};
    double least_tension = INFINITY;
    double least_density = INFINITY;
    FOR_EACH(const material, each, &world->materials) {
        bool counts = each->state.used && each->state.is_coupled_sph == of_coupled_sph;
        if (!counts || !is_simple_liquid(each)) {
            found.has_others |= counts;
            continue;
        }
        found.has_tension |= has_surface_tension(each, &world->particles.layout);
        found.top_tension = fmax(found.top_tension, interfacial_tension_of(each));
        found.top_density = fmax(found.top_density, each->state.values.density);
        found.least_viscosity = fmin(found.least_viscosity, liquid_param(each, "viscosity", 0));
        least_tension = fmin(least_tension, interfacial_tension_of(each));
        least_density = fmin(least_density, each->state.values.density);
    }
    found.has_interfaces = least_tension < found.top_tension;
    found.demixes = least_density < found.top_density && world->settings.demixing;
    found.has_tension |= found.has_interfaces;
    return found;
}

int automatic_bulk_modulus(const material *material) {
    for (int i = 0; i < material->model->own_count; i++) {
        const char *name = model_own_param(material->model, i)->name;
        if (material->state.automatic >> i & 1 && strcmp(name, "shear_modulus") != 0 &&
            !layout_varies(&material->world->particles.layout, name)) {
            return i;
        }
    }
    return -1;
}

/* A fixed time step could not shrink for the faster sound, and SPH's pressure would jump. */
bool follows_loads(const material *material) {
    return material->model->is_liquid && material->state.used && !material->state.follows_scene &&
           solver_of(material) == SOLVER_MPM && isnan(material->world->settings.dt) &&
           automatic_bulk_modulus(material) >= 0;
}
