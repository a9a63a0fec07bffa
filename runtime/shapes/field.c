#include "shapes/field.h"

#include "shapes/mesh.h"
#include "shapes/polygon.h"

enum { MOST_LOOPED_CORNERS = 32 };

bool leaf_is_baked(const shape *leaf) {
    return leaf->kind == SHAPE_MESH || leaf->kind == SHAPE_POINTS ||
           (leaf->kind == SHAPE_POLYGON &&
            ((const polygon *)leaf->data)->count > MOST_LOOPED_CORNERS);
}

recipe field_recipe(const shape *leaf, double dx, double margin, bool is_unsigned) {
    return (recipe){shape_dimension(leaf), dx / leaf->frame.scale,
                    margin / leaf->frame.scale + leaf->size[0],
                    !is_unsigned && !leaf->is_open && leaf->kind != SHAPE_POINTS};
}

/* As a tube so long that its open ends hardly change the winding number. */
static mpmrt_status bake_polygon(gpu *gpu, const polygon *outline, recipe recipe, dynarray *quads) {
    soup tube = soup_empty();
    uint32_t count = 2 * (uint32_t)outline->count;
    for (uint32_t i = 0; i < count; i++) {
        const double *at = outline->corners[i / 2].at;
        dynarray_add(&tube.vertices, &(vector){{at[0], at[1], i % 2 ? 4 : -4}, 3});
        uint32_t next = (i + 1) % count;
        uint32_t after = (i + 2) % count;
        dynarray_add(&tube.triangles, &(triangle){{i, i % 2 ? next : after, i % 2 ? after : next}});
    }
    mpmrt_status status = soup_check(&tube, gpu->errors);
    status = status ? status : bake_soup(gpu, &tube, recipe, quads);
    soup_free(&tube);
    return status;
}

mpmrt_status field_bake(gpu *gpu, const shape *leaf, recipe recipe, dynarray *quads) {
    if (leaf->kind == SHAPE_POLYGON) {
        return bake_polygon(gpu, (const polygon *)leaf->data, recipe, quads);
    }
    const mesh *mesh = mesh_of(leaf);
    soup own = mesh_own_soup(mesh);
    return bake_soup(gpu, recipe.is_solid && mesh->is_open ? &mesh->capped : &own, recipe, quads);
}
