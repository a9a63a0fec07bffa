/* A baked field holds, for each layer of the mesh, these quads:
 *     0  the low corner and the side of the octree's top cells
 *     1  their counts along each axis, and the quad at which the triangles begin
 *     2  the low corner of the layer's box, and the offset of the next layer or 0
 *     3  the high corner of that box
 *     then a word for each cell, top cells first; the leaves' lists; and the triangles.
 * A cell's word is the index of its children's words or, with OCTREE_LEAF, of its list. */
#include "meshes/bake.h"

#include "base/random.h"
#include "gpu/map.h"
#include "meshes/bvh.h"

enum { MOST_TOP_CELLS = 32768, MOST_CELLS = 1500000 };

/* In grid cells: how far simplification may move the surface. */
static const double DETAIL = 0.03;

_Static_assert(sizeof(octree_cell) == 48, "the std430 stride of OctreeCell");

typedef struct baker {
    bake_settings settings;
    errors *errors;
    bvh bvh;
    kernel *kernel;

    dynarray cells, leaves; /* the cells of the present level, and all leaves so far */
    dynarray words;         /* one for each cell */
    size_t list_words;
} baker;

static void baker_free(baker *baker) {
    bvh_free(&baker->bvh);
    dynarray_free(&baker->cells);
    dynarray_free(&baker->leaves);
    dynarray_free(&baker->words);
}

static mpmrt_status choose_kernel(baker *baker, const char *defines) {
    TRY(kernel_get(baker->bvh.nodes.gpu, (shader){"meshes/bake.comp", defines}, &baker->kernel));
    bvh_bind(&baker->bvh, baker->kernel);
    kernel_bind(baker->kernel, "bvh_flatness", &baker->bvh.flatness);
    kernel_set(baker->kernel, "is_solid", baker->settings.is_solid);
    kernel_set(baker->kernel, "is_flat", baker->settings.dimension == 2);
    kernel_set(baker->kernel, "grid_cell", baker->settings.cell);
    kernel_set(baker->kernel, "band", EXACT_BAND);
    kernel_set(baker->kernel, "offset", baker->settings.offset);
    return MPMRT_OK;
}

static mpmrt_status run_kernel(const baker *baker, const dynarray *cells) {
    TRY(map_items(baker->kernel, cells->items, sizeof(octree_cell), cells->count));
    const octree_cell *all = cells->items;
    for (size_t i = 0; i < cells->count; i++) {
        TRY(all[i].count == CELL_UNFINISHED ? bvh_fail_traversal(baker->errors) : MPMRT_OK);
    }
    return MPMRT_OK;
}

/* ---- The octree ------------------------------------------------------------------------------ */

static void add_cell(baker *baker, vector middle, double side, uint32_t inside) {
    octree_cell made = {
        {(float)middle.at[0], (float)middle.at[1], (float)middle.at[2], (float)side},
        .inside = inside,
        .place = (uint32_t)baker->words.count};
    dynarray_add(&baker->cells, &made);
    dynarray_add(&baker->words, &(uint32_t){0});
}

/* The cells are shifted by odd amounts, so that no axis-aligned face runs through their centres. */
static void add_top_cells(baker *baker, bounds box, quad header[BAKED_HEADER_QUADS]) {
    static const double shifts[3] = {0.2871, 0.1193, 0.3559};
    bounds padded = bounds_grown(box, baker->settings.offset + EXACT_BAND * baker->settings.cell);
    double counts[3] = {INFINITY, 1, 1};
    double side = baker->settings.cell;
    for (int axis = 0; axis < baker->settings.dimension && axis < 3; axis++) {
        padded.min.at[axis] -= shifts[axis] * side;
    }
    while (counts[0] * counts[1] * counts[2] > MOST_TOP_CELLS || side < 4 * baker->settings.cell) {
        side *= 2;
        for (int axis = 0; axis < baker->settings.dimension && axis < 3; axis++) {
            counts[axis] = ceil(bounds_size(padded).at[axis] / side);
        }
    }
    padded.min.at[2] = baker->settings.dimension == 2 ? -side / 2 : padded.min.at[2];
    header[0] = quad_of(padded.min, side);
    header[1] = (quad){.words = {(uint32_t)counts[0], (uint32_t)counts[1], (uint32_t)counts[2]}};
    const uint32_t *whole = header[1].words;
    for (uint32_t i = 0; i < whole[0] * whole[1] * whole[2]; i++) {
        uint32_t at[3] = {i / whole[2] / whole[1], i / whole[2] % whole[1], i % whole[2]};
        vector steps = {{at[0] + 0.5, at[1] + 0.5, at[2] + 0.5}};
        add_cell(baker, vector_add_scaled(padded.min, side, steps), side, INSIDE_UNKNOWN);
    }
}

static void split(baker *baker, const octree_cell *parent) {
    ((uint32_t *)baker->words.items)[parent->place] = (uint32_t)baker->words.count;
    for (int child = 0; child < 1 << baker->settings.dimension; child++) {
        vector middle = {{parent->cube[0], parent->cube[1], parent->cube[2]}};
        for (int axis = 0; axis < baker->settings.dimension && axis < 3; axis++) {
            middle.at[axis] += (child >> axis & 1 ? 0.25 : -0.25) * parent->cube[3];
        }
        add_cell(baker, middle, parent->cube[3] / 2, parent->inside);
    }
}

/* Replaces the present level's cells with their children, or adds them to the leaves. */
static mpmrt_status refine(baker *baker) {
    SCOPED(dynarray_free) dynarray level = baker->cells;
    baker->cells = DYNARRAY_OF(octree_cell);
    octree_cell *cells = level.items;
    kernel_set(baker->kernel, "may_split", baker->words.count + 2 * level.count < MOST_CELLS);
    TRY(run_kernel(baker, &level));
    for (size_t i = 0; i < level.count && !baker->words.failed; i++) {
        if (cells[i].count == CELL_SPLIT) {
            split(baker, &cells[i]);
            continue;
        }
        ((uint32_t *)baker->words.items)[cells[i].place] =
            OCTREE_LEAF | (uint32_t)baker->list_words;
        cells[i].place = (uint32_t)baker->list_words;
        baker->list_words += 1 + cells[i].count;
        dynarray_add(&baker->leaves, &cells[i]);
    }
    return dynarray_check(&baker->leaves, baker->errors);
}

/* ---- Layers ---------------------------------------------------------------------------------- */

static mpmrt_status write_lists(baker *baker, uint32_t *words) {
    const uint32_t *of_cells = baker->words.items;
    size_t count = baker->words.count;
    SCOPED(buffer_release) buffer lists = buffer_named(baker->kernel->gpu, NULL, "distance field");
    TRY(choose_kernel(baker, "#define LISTING"));
    TRY(buffer_allocate(&lists, baker->list_words * sizeof *words));
    kernel_bind(baker->kernel, "leaf_lists", &lists);
    TRY(run_kernel(baker, &baker->leaves));
    buffer_read(&lists, 0, baker->list_words * sizeof *words, words + count);
    for (size_t i = 0; i < count; i++) {
        words[i] = of_cells[i] + (of_cells[i] & OCTREE_LEAF ? (uint32_t)count : 0);
    }
    return MPMRT_OK;
}

static mpmrt_status bake_layer(baker *baker, const trimesh *mesh, bool is_last, dynarray *quads) {
    bounds box = trimesh_bounds(mesh);
    quad header[BAKED_HEADER_QUADS];
    add_top_cells(baker, box, header);
    TRY(choose_kernel(baker, ""));
    while (baker->cells.count > 0 && !baker->cells.failed && !baker->words.failed) {
        TRY(refine(baker));
    }
    TRY(dynarray_check(&baker->cells, baker->errors));
    TRY(dynarray_check(&baker->words, baker->errors));
    size_t triangles = BAKED_HEADER_QUADS + (baker->words.count + baker->list_words + 3) / 4;
    size_t triangle_quads = QUADS_PER_TRIANGLE * baker->bvh.triangle_count;
    header[1].words[3] = (uint32_t)triangles;
    header[2] = quad_with_word(box.min, is_last ? 0 : triangles + triangle_quads);
    header[3] = quad_of(box.max, 0);
    size_t first = quads->count;
    for (size_t i = 0; i < triangles + triangle_quads; i++) {
        dynarray_add(quads, i < BAKED_HEADER_QUADS ? &header[i] : &(quad){0});
    }
    TRY(dynarray_check(quads, baker->errors));
    quad *start = (quad *)quads->items + first;
    buffer_read(&baker->bvh.triangles, 0, triangle_quads * sizeof(quad), start + triangles);
    return write_lists(baker, (uint32_t *)(start + BAKED_HEADER_QUADS));
}

/* Bounds the normals of the triangles around a vertex. */
typedef struct cone {
    vector axis;
    double angle;
    uint64_t open_edges; /* a hash, which is 0 if the triangles close up around the vertex */
} cone;

static double angle_from(const cone *cone, vector normal) {
    return acos(fmin(vector_dot(vector_direction(cone->axis), normal), 1));
}

/* Sets each triangle's flatness, which is 0 at a boundary or a sharp edge. */
static mpmrt_status rate_flatness(trimesh *mesh, errors *errors) {
    enum { ADD_UP, WIDEN, RATE, PASSES };
    SCRATCH(cone, cones, mesh->vertices.count, errors);
    for (size_t i = 0; i < PASSES * mesh->triangles.count; i++) {
        size_t pass = i / mesh->triangles.count;
        triangle *face = trimesh_triangle(mesh, i % mesh->triangles.count);
        vector normal = vector_direction(triangle_area(mesh, face));
        double widest = 0;
        for (int corner = 0; corner < 3; corner++) {
            cone *cone = &cones[face->corners[corner]];
            if (pass == ADD_UP) {
                cone->axis = vector_add_scaled(cone->axis, 1, normal);
                cone->open_edges += random_mix(0, face->corners[(corner + 1) % 3]) -
                                    random_mix(0, face->corners[(corner + 2) % 3]);
            } else if (pass == WIDEN) {
                cone->angle = cone->open_edges ? M_PI : fmax(cone->angle, angle_from(cone, normal));
            } else {
                widest = fmax(widest, angle_from(cone, normal) + cone->angle);
            }
        }
        face->flatness = widest < M_PI / 4 ? (float)cos(widest) : 0;
    }
    return MPMRT_OK;
}

/* Simplifies one layer of a mesh, or thins out a point cloud. Balls of radius r about points a step
 * apart leave dents of step^2 / (8 r). */
static mpmrt_status coarsen(const trimesh *whole, bake_settings settings, uint32_t layer,
                            errors *errors, trimesh *coarse) {
    double detail = DETAIL * settings.cell;
    if (whole->triangles.count == 0) {
        return trimesh_weld(whole, fmax(sqrt(settings.offset * detail), detail) / 2, errors,
                            coarse);
    }
    TRY(dynarray_copy(&whole->vertices, errors, &coarse->vertices));
    for (size_t i = 0; i < whole->triangles.count; i++) {
        if (!settings.is_solid || trimesh_triangle(whole, i)->layer == layer) {
            dynarray_add(&coarse->triangles, trimesh_triangle(whole, i));
        }
    }
    TRY(trimesh_check(coarse, errors));
    TRY(trimesh_simplify(coarse, detail, errors));
    return rate_flatness(coarse, errors);
}

mpmrt_status bake_field(gpu *gpu, const trimesh *whole, bake_settings settings, dynarray *quads) {
    uint32_t layers = 0; /* a bit for each */
    for (size_t i = 0; settings.is_solid && i < whole->triangles.count; i++) {
        layers |= 1U << trimesh_triangle(whole, i)->layer;
    }
    for (layers += !layers; layers; layers &= layers - 1) {
        SCOPED(trimesh_free) trimesh coarse = trimesh_empty();
        SCOPED(baker_free) baker baker = {settings, gpu->errors};
        baker.cells = baker.leaves = DYNARRAY_OF(octree_cell);
        baker.words = DYNARRAY_OF(uint32_t);
        TRY(coarsen(whole, settings, (uint32_t)__builtin_ctz(layers), gpu->errors, &coarse));
        TRY(bvh_create(gpu, &coarse, &baker.bvh));
        TRY(bake_layer(&baker, &coarse, !(layers & (layers - 1)), quads));
    }
    return MPMRT_OK;
}
