#include "shapes/kinds.h"

#include <string.h>

#include "base/spelling.h"
#include "shapes/mesh.h"
#include "shapes/operations.h"
#include "shapes/polygon.h"
#include "shapes/sdf.h"

static const struct {
    const char *name;
    shape_constructor *create;
} kinds[] = {
    [SHAPE_BOX] = {"box", box_create},
    [SHAPE_SPHERE] = {"sphere", sphere_create},
    [SHAPE_CYLINDER] = {"cylinder", rod_create},
    [SHAPE_CAPSULE] = {"capsule", rod_create},
    [SHAPE_TORUS] = {"torus", torus_create},
    [SHAPE_PLANE] = {"plane", plane_create},
    [SHAPE_POLYGON] = {"polygon", polygon_create},
    [SHAPE_MESH] = {"mesh", mesh_create},
    [SHAPE_POINTS] = {"points", points_create},
    [SHAPE_SDF] = {"sdf", sdf_create},
    [SHAPE_UNION] = {"union", boolean_create},
    [SHAPE_DIFFERENCE] = {"difference", boolean_create},
    [SHAPE_INTERSECTION] = {"intersection", boolean_create},
    [SHAPE_SHELL] = {"shell", shell_create},
    /* These make a shape of one of the kinds above. */
    {"heightfield", heightfield_create},
    {"translate", translated_create},
    {"rotate", rotated_create},
    {"scale", scaled_create},
    {"fit", fitted_create},
};

const char *shape_kind_name(shape_kind kind) {
    return kinds[kind].name;
}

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
    args.kind = (shape_kind)index;
    args.entries = entries;
    return kinds[index].create(args, created);
}
