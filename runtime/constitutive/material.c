#include "constitutive/material.h"

#include <stdlib.h>
#include <string.h>

void material_free(void *material) {
    struct material *freed = material;
    free(freed->name);
    free(freed->description);
    free(freed);
}

mpmrt_status material_check_param(const material *material, const char *name) {
    unsigned able = strcmp(name, "tensile_strength") == 0 ? BY_MPM : BY_ALL;
    return require_solver(material->world->errors, solver_of(material), able, "the %s of %s", name,
                          material->name);
}

material *material_reach(material *from) {
    material *last = from;
    from->is_reached = true;
    from->next_reached = NULL;
    for (const material *each = from; each; each = each->next_reached) {
        material *const *next = each->successors;
        for (int i = 0; i < MAX_SUCCESSORS; i++) {
            if (next[i] && !next[i]->is_reached) {
                last = last->next_reached = next[i];
                last->is_reached = true;
                last->next_reached = NULL;
            }
        }
    }
    for (material *each = from; each; each = each->next_reached) {
        each->is_reached = false;
    }
    return from;
}

const material *only_material(const world *world) {
    const material *found = NULL;
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && found) {
            return NULL;
        }
        found = each->state.used ? each : found;
    }
    return found;
}

const material *first_coupled_sph(const world *world) {
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.is_coupled_sph) {
            return each;
        }
    }
    return NULL;
}

bool materials_cap_speed(const world *world) {
    FOR_EACH(const material, each, &world->materials) {
        if (each->state.used && is_set(each->state.values.max_speed)) {
            return true;
        }
    }
    return layout_varies(&world->particles.layout, "max_speed");
}
