/* Meshes of a world's particles and colliders, for other programs to draw. */
#pragma once

#include "io/dataset.h"
#include "meshes/trimesh.h"
#include "rigid/collider.h"

typedef struct surface {
    errors *errors;
    trimesh mesh;
    double time;
} surface;

extern const object_class surface_class;

mpmrt_status surface_of_world(world *world, const mpmrt_entry *settings, surface **created);
mpmrt_status surface_of_collider(collider *collider, surface **created);

/* Makes a dataset of the surface's triangles, with the fields "position" and "normal". */
mpmrt_status surface_dataset(const surface *surface, dataset **made);
mpmrt_status surface_read(const surface *surface, const char *part, mpmrt_array *rows);
