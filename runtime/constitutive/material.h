/* A material is a constitutive model with values for its parameters. */
#pragma once

#include "base/array.h"
#include "constitutive/model.h"
#include "world/world.h"

/* How constitutive/soften.h has scaled a material. The rest means nothing unless `is_on`. */
typedef struct softening {
    bool is_on;
    double fall;                /* the speed of a fall across the domain, which it is fitted to */
    double stiffness, strength; /* the factors on the real moduli and on the real strengths */
    material_values real;
} softening;

/* What can change after a material is made. A mask has a bit for each of its own parameters. */
typedef struct material_state {
    material_values values; /* those that the simulation uses, after softening */
    softening softening;
    uint32_t follows_scene; /* the automatic moduli that follow the scene until the first substep */
    uint32_t automatic;     /* the AUTO parameters that the script has never given */
    double chosen_for;      /* the squared speed that the automatic moduli were chosen for, or 0 */
    bool used;              /* it has had particles, so shaders are compiled for it */
    bool is_coupled_sph;    /* SPH moves its particles, although the world's solver is MPM */
} material_state;

/* The elastic moduli at rest, which constitutive/moduli.h measures. */
typedef struct moduli {
    double longitudinal; /* density * wave_speed^2; 0 if it has not been measured */
    double bulk, shear;  /* each divided by the longitudinal modulus */
    bool yields;         /* the model's return mapping changes a large strain */
    bool is_measured;
    material_values measured_for;
} moduli;

enum { MAX_SUCCESSORS = 3 };

typedef struct material {
    world *world;
    uint32_t index; /* its row in the table; users see this + 1 as its id */
    const model *model;
    char *name; /* by default, that of its preset or else of its model */
    char *description;
    const struct preset *preset; /* NULL if it is made from a model */

    material_state state;
    moduli moduli;
    extension_block of_systems;

    /* What its particles can turn into directly. Systems set these, and any may be NULL. */
    struct material *successors[MAX_SUCCESSORS];

    struct material *next_reached, *next_stale; /* the lists of material_reach and of stale rows */
    bool is_reached, is_stale;
    bool has_former_model; /* a checkpoint has given it the model that its preset once had */
    bool is_unclaimed;     /* the script did not make it, and takes it over by making its name */
    bool is_preset_phase;  /* a system made it as another phase of a preset, as ice for water */
    bool has_warned_stiff, has_warned_soft;
} material;

/* The members that one system adds to a material. */
static inline void *material_extension(const material *material, const extension *extension) {
    return extension->kind == OF_MATERIAL
               ? extension_in(&material->of_systems, material->model->systems, extension)
               : values_extension(material->model, &material->state.values, extension);
}

static inline int solver_of(const material *material) {
    return material->state.is_coupled_sph ? SOLVER_SPH : material->world->settings.solver;
}

/* Whether the material is a preset's other phase that the script has not asked for. */
static inline bool is_unclaimed_phase(const material *material) {
    return material->is_preset_phase && material->is_unclaimed;
}

void material_free(void *material);

/* Refuses a parameter that the material's solver supports only at the value 0. */
mpmrt_status material_check_param(const material *material, const char *name);

/* The material of one particle, given the rows of the field `material`. */
static inline material *material_in_row(const world *world, const mpmrt_array *ids, size_t row) {
    return world->materials.items[(size_t)array_get(ids, row, 0) - 1];
}

/* Links `from` and all that it can turn into through `next_reached`, and returns `from`. The list
 * lasts until the next call. */
material *material_reach(material *from);

/* The material in use, or NULL if there are several or none. */
const material *only_material(const world *world);

/* The first material that SPH moves in a world of MPM, or NULL. */
const material *first_coupled_sph(const world *world);

/* Whether any particle may have a max_speed. */
bool materials_cap_speed(const world *world);
