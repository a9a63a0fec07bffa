/* A model with values for its parameters. */
#pragma once

#include "constitutive/model.h"
#include "constitutive/moduli.h"
#include "world/world.h"

/* What it can become: physics/heat/phase_links.h. */
typedef enum link_kind {
    LINK_MELT,
    LINK_FREEZE,
    LINK_BOIL,
    LINK_CONDENSE,
    PHASE_LINKS,
    LINK_BURN = PHASE_LINKS,
    LINK_BLAST,
    LINKS
} link_kind;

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
    bool has_own_heat;    /* the script has given it thermal values */
    bool has_brought;     /* heat has called for its other phases: physics/heat/preset_phases.h */
    uint32_t links[LINKS], made_after; /* ids of materials, or 0 */
} material_state;

typedef struct phase_change {
    struct material *to; /* NULL if there is none */
    double temperature, latent_heat;
} phase_change;

/* As physics/heat/phases.h works it out. */
typedef struct phase {
    phase_change warmer, colder;
    struct material *spent; /* what is left when it has burnt or exploded */
    double base;            /* its heat at 0 K, in J/kg */
    struct material
        *parent; /* while physics/heat/enthalpy.c works that out: the one that it counts from */
    double lead; /* its base less that one's */
} phase;

/* A preset that has a link to the material's own. */
typedef struct other_phase {
    const struct preset *preset; /* NULL if there is none */
    link_kind link;
    double temperature;
} other_phase;

static inline bool is_changeable(const phase *phase) {
    return phase->warmer.to || phase->colder.to || phase->spent;
}

typedef struct material {
    world *world;
    uint32_t index; /* its row in the table; users see this + 1 as its id */
    const model *model;
    char *name; /* by default, of its preset or else of its model */
    char *description;
    const struct preset *preset; /* NULL if it is made from a model */
    other_phase other_phases[2]; /* the colder and the warmer */
    material_state state;
    phase phase;
    moduli moduli;

    /* Its family is all that links and transitions join it to, either way: physics/heat/phases.c.
     */
    struct material *elder; /* leads to the head of the family, whose own is NULL */
    struct material *kin;   /* the next in the ring of its family */

    struct material *next_reached, *next_stale;
    bool is_reached, is_stale;
    bool has_former_model; /* a checkpoint has given it the model that its preset once had */
    bool is_unclaimed;     /* the script has not made it, and gets it when it next makes its name */
    bool is_brought;       /* it was made as another phase of the one that it links to */
    bool is_known_stiff, is_known_soft, is_known_unsound, is_known_coarse,
        is_known_unchanged; /* the user has been warned */
} material;

extern const object_class material_class;

static inline int solver_of(const material *material) {
    return material->state.is_guest ? SOLVER_SPH : material->world->settings.solver;
}

/* Whether only heat has asked for it. */
static inline bool is_stand_in(const material *material) {
    return material->is_brought && material->is_unclaimed;
}

mpmrt_status material_create(world *world, const mpmrt_entry *settings, material **created);
void material_free(void *material);

/* Adds one with its companions, and leaves the phases to the caller. If that or anything after it
 * fails, materials_truncate takes the world back to the `count` that it had. */
mpmrt_status material_append(world *world, const mpmrt_entry *settings, material **created);
void materials_truncate(world *world, size_t count);

/* As material_append, for another phase of `owner`. */
mpmrt_status material_append_phase(material *owner, const other_phase *other);

/* For the newest of its name. */
void material_leave_unclaimed(material *material);

/* Refuses a parameter that the solver can only take as 0. */
mpmrt_status material_check_param(const material *material, const char *name);

/* Adds the columns of its model alone. */
void material_add_model_columns(const material *material, layout *layout);

/* These two cover all that its particles can become. */
void material_extend_layout(material *material, layout *layout);
void material_use(material *material);

/* The material in use, or NULL if there are several or none. */
const material *only_material(const world *world);

/* NULL if no material is one. */
const material *first_guest(const world *world);

/* Whether any particle may have a max_speed. */
bool materials_cap_speed(const world *world);
