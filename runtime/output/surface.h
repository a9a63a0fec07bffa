/* Meshes of a world's particles and colliders, for other programs to draw. */
#pragma once

#include "io/dataset.h"
#include "meshes/soup.h"
#include "rigid/collider.h"

typedef struct surface {
    errors *errors;
    soup soup;
    double time;
} surface;

extern const object_class surface_class;

mpmrt_status surface_of_world(world *world, const mpmrt_entry *settings, surface **created);
mpmrt_status surface_of_collider(collider *collider, surface **created);

/* Its vertices as "position", their "normal", and its triangles. */
mpmrt_status surface_dataset(const surface *surface, dataset **made);
mpmrt_status surface_read(const surface *surface, const char *part, mpmrt_array *rows);
