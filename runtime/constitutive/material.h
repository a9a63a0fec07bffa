/* A model with values for its parameters. */
#pragma once

#include "constitutive/model.h"
#include "world/world.h"

/* As constitutive/soften.h works it out. The rest means nothing unless it is on. */
typedef struct softening {
    bool is_on;
    double fall;                /* the speed that it is softened for */
    double stiffness, strength; /* the shares of them that are left */
    material_values real;
} softening;

/* What changes after a material is made. */
typedef struct material_state {
    material_values values; /* those that it runs with */
    softening softening;
    uint32_t provisional; /* a bit for each AUTO parameter that follows the scene until a step */
    uint32_t automatic;   /* a bit for each that the script has never given */
    double chosen_for;    /* the squared speed that they were chosen for, or 0 */
    bool used;            /* it has had particles, so shaders are compiled for it */
    bool is_guest;        /* it has chosen another solver than the world's */

} material_state;

/* Measured by constitutive/moduli.h. */
typedef struct moduli {
    double longitudinal; /* density * wave_speed^2, at rest; 0 if it has not been measured */
    double bulk, shear;  /* each over that */
    bool yields;         /* its model corrects a large strain */
    bool is_measured;
    material_values measured_for;
} moduli;

enum { MAX_SUCCESSORS = 3 };

typedef struct material {
    world *world;
    uint32_t index; /* its row in the table; users see this + 1 as its id */
    const model *model;
    char *name; /* by default, of its preset or else of its model */
    char *description;
    const struct preset *preset; /* NULL if it is made from a model */

    material_state state;
    moduli moduli;
    extension_block of_systems;

    /* What its particles can turn into, as the systems have worked it out. Any may be NULL. */
    struct material *successors[MAX_SUCCESSORS];

    struct material *next_reached, *next_stale;
    bool is_reached, is_stale;
    bool has_former_model; /* a checkpoint has given it the model that its preset once had */
    bool is_unclaimed;     /* the script has not made it, and gets it when it next makes its name */
    bool is_brought;       /* it was made as another phase of the one that it links to */
    bool is_known_stiff, is_known_soft; /* the user has been warned */
} material;

/* The members that one system adds to a material. */
static inline void *material_extension(const material *material, const extension *extension) {
    return extension->kind == OF_MATERIAL
               ? extension_in(&material->of_systems, material->model->systems, extension)
               : values_extension(material->model, &material->state.values, extension);
}

static inline int solver_of(const material *material) {
    return material->state.is_guest ? SOLVER_SPH : material->world->settings.solver;
}

/* Whether a system has made it as another phase, and the script has not asked for it. */
static inline bool is_stand_in(const material *material) {
    return material->is_brought && material->is_unclaimed;
}

void material_free(void *material);

/* Refuses a parameter that the solver can only take as 0. */
mpmrt_status material_check_param(const material *material, const char *name);

/* `materials` is the field of that name. */
material *material_in_row(const world *world, const mpmrt_array *materials, size_t row);

/* Gives `from`, whose `next_reached` leads through all that it can become, until the next call. */
material *material_reach(material *from);

/* The material in use, or NULL if there are several or none. */
const material *only_material(const world *world);

/* NULL if no material is one. */
const material *first_guest(const world *world);

/* Whether any particle may have a max_speed. */
bool materials_cap_speed(const world *world);
