/* A model with values for its parameters. */
#pragma once

#include "sim/model.h"
#include "sim/world.h"

/* What changes after a material is made. */
typedef struct material_state {
    material_values values;
    uint32_t provisional; /* a bit for each AUTO parameter that follows the scene until a step */
    double chosen_for;    /* the squared speed that they were chosen for, or 0 */
    bool used;            /* it has had particles, so shaders are compiled for it */
} material_state;

typedef struct material {
    world *world;
    uint32_t index; /* its row in the table; users see this + 1 as its id */
    const model *model;
    char *name; /* by default, of its preset or else of its model */
    char *description;
    material_state state;
    bool is_known_stiff; /* the user has been warned */
} material;

extern const object_class material_class;

mpmrt_status material_create(world *world, const mpmrt_entry *settings, material **created);
void material_free(void *material);

/* Refuses a parameter that the solver can only take as 0. */
mpmrt_status material_check_param(const material *material, const char *name);

/* Adds the columns that the material's particles need. */
void material_extend_layout(const material *material, layout *layout);
void material_use(material *material);

/* The material in use, or NULL if there are several or none. */
const material *only_material(const world *world);

/* Whether any particle may have a max_speed. */
bool materials_cap_speed(const world *world);
