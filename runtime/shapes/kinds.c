#include "shapes/kinds.h"

#include <string.h>

#include "base/spelling.h"
#include "shapes/heightfield.h"
#include "shapes/mesh.h"
#include "shapes/operations.h"
#include "shapes/polygon.h"
#include "shapes/primitives.h"
#include "shapes/sdf.h"

static const struct {
    const char *name;
    shape_constructor *create;
    shape_kind kind; /* for primitives and booleans */
} kinds[] = {
    {"box", box_create, SHAPE_BOX},
    {"sphere", sphere_create, SHAPE_SPHERE},
    {"cylinder", rod_create, SHAPE_CYLINDER},
    {"capsule", rod_create, SHAPE_CAPSULE},
    {"torus", torus_create, SHAPE_TORUS},
    {"plane", plane_create, SHAPE_PLANE},
    {"polygon", polygon_create},
    {"mesh", mesh_create},
    {"points", points_create},
    {"heightfield", heightfield_create},
    {"sdf", sdf_create},
    {"union", boolean_create, SHAPE_UNION},
    {"difference", boolean_create, SHAPE_DIFFERENCE},
    {"intersection", boolean_create, SHAPE_INTERSECTION},
    {"shell", shell_create},
    {"translate", translated_create},
    {"rotate", rotated_create},
    {"scale", scaled_create},
    {"fit", fitted_create},
};

bool shape_needs_gpu(const char *name) {
    return name && strcmp(name, "sdf") == 0;
}

mpmrt_status shape_create(shape_args args, const char *name, const mpmrt_entry *entries,
                          shape **created) {
    int index = FIND_NAMED(args.errors, "shape", name, kinds);
    if (index < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    args.name = kinds[index].name;
    args.kind = kinds[index].kind;
    args.entries = entries;
    return kinds[index].create(args, created);
}
