#include "meshes/flatness.h"

#include <stdlib.h>

#include "base/random.h"

/* The normals of a vertex's triangles. */
typedef struct cone {
    vector axis;
    double angle;
    uint64_t loose; /* 0 if the triangles close up around it */
} cone;

static double angle_from(const cone *cone, vector normal) {
    return acos(fmin(vector_dot(vector_direction(cone->axis), normal), 1));
}

mpmrt_status soup_rate_flatness(soup *soup, errors *errors) {
    enum { ADD_UP, WIDEN, RATE, PASSES };
    cone *cones = calloc(soup->vertices.count, sizeof *cones);
    if (!cones) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < PASSES * soup->triangles.count; i++) {
        size_t pass = i / soup->triangles.count;
        triangle *own = soup_triangle(soup, i % soup->triangles.count);
        vector normal = vector_direction(soup_area(soup, own));
        double widest = 0;
        for (int corner = 0; corner < 3; corner++) {
            cone *cone = &cones[own->corners[corner]];
            if (pass == ADD_UP) {
                cone->axis = vector_add_scaled(cone->axis, 1, normal);
                cone->loose += random_mix(0, own->corners[(corner + 1) % 3]) -
                               random_mix(0, own->corners[(corner + 2) % 3]);
            } else if (pass == WIDEN) {
                cone->angle = cone->loose ? M_PI : fmax(cone->angle, angle_from(cone, normal));
            } else {
                widest = fmax(widest, angle_from(cone, normal) + cone->angle);
            }
        }
        own->flatness = widest < M_PI / 4 ? (float)cos(widest) : 0;
    }
    free(cones);
    return MPMRT_OK;
}
