/* A field is, for each layer:
 *     the corner and the side of its top cells;  their counts, and where its triangles begin;
 *     the low corner of its box, and where the next layer begins or 0;  the high corner;
 *     words: one for each cell, top cells first, and then the leaves' lists;  the triangles.
 * A cell's word is the place of its children's words or, with LEAF, of its list. */
#include "meshes/bake.h"

#include <stdlib.h>

#include "gpu/map.h"
#include "meshes/flatness.h"
#include "meshes/simplify.h"
#include "meshes/tree.h"

enum { HEADER_QUADS = 4, MOST_TOP_CELLS = 32768, MOST_CELLS = 1500000 };

static const uint32_t LEAF = 1U << 31;

/* In cells of the grid: how far the field is accurate, and how far detail may be smoothed. */
static const double BAND = 4, DETAIL = 0.03;

/* As in meshes/bake.comp. */
typedef struct cell {
    float middle[3];
    float side;
    uint32_t nearest;
    uint32_t count;  /* of its triangles; SPLIT or UNFINISHED */
    uint32_t inside; /* what its list begins with, apart from the count; or UNKNOWN */
    uint32_t place;  /* of its word; for a leaf in the end, of its list among the lists */
    uint32_t method, padding[3];
} cell;

enum { SPLIT = 0, UNFINISHED = INT32_MAX, UNKNOWN = INT32_MAX };

typedef struct oven {
    recipe recipe;
    errors *errors;
    tree tree;
    kernel *kernel;

    dynarray cells, leaves; /* those of the present level, and all leaves so far */
    dynarray words;         /* of the cells */
    size_t list_words;
} oven;

static mpmrt_status choose_kernel(oven *oven, const char *defines) {
    TRY(kernel_get(oven->tree.nodes.gpu, (shader){"meshes/bake.comp", defines}, &oven->kernel));
    tree_bind(&oven->tree, oven->kernel);
    kernel_set(oven->kernel, "is_solid", oven->recipe.is_solid);
    kernel_set(oven->kernel, "is_flat", oven->recipe.dimension == 2);
    kernel_set(oven->kernel, "grid_cell", oven->recipe.cell);
    kernel_set(oven->kernel, "band", BAND);
    kernel_set(oven->kernel, "offset", oven->recipe.offset);
    return MPMRT_OK;
}

static mpmrt_status run_kernel(const oven *oven, const dynarray *cells) {
    TRY(map_items(oven->kernel, cells->items, sizeof(cell), cells->count));
    for (size_t i = 0; i < cells->count; i++) {
        if (((const cell *)cells->items)[i].count == UNFINISHED) {
            return tree_refuse_walk(oven->errors);
        }
    }
    return MPMRT_OK;
}

/* ---- The octree ------------------------------------------------------------------------------ */

static void add_cell(oven *oven, vector middle, double side, uint32_t inside) {
    cell made = {{(float)middle.at[0], (float)middle.at[1], (float)middle.at[2]},
                 (float)side,
                 .inside = inside,
                 .place = (uint32_t)oven->words.count};
    dynarray_add(&oven->cells, &made);
    dynarray_add(&oven->words, &(uint32_t){0});
}

/* They are shifted by odd amounts, so that no face of a tidy mesh runs through their middles. */
static void add_top_cells(oven *oven, bounds box, quad header[HEADER_QUADS]) {
    static const double shifts[3] = {0.2871, 0.1193, 0.3559};
    bounds room = bounds_grown(box, oven->recipe.offset + BAND * oven->recipe.cell);
    double counts[3] = {INFINITY, 1, 1};
    double side = oven->recipe.cell;
    for (int axis = 0; axis < oven->recipe.dimension && axis < 3; axis++) {
        room.min.at[axis] -= shifts[axis] * side;
    }
    while (counts[0] * counts[1] * counts[2] > MOST_TOP_CELLS || side < 4 * oven->recipe.cell) {
        side *= 2;
        for (int axis = 0; axis < oven->recipe.dimension && axis < 3; axis++) {
            counts[axis] = ceil(bounds_size(room).at[axis] / side);
        }
    }
    room.min.at[2] = oven->recipe.dimension == 2 ? -side / 2 : room.min.at[2];
    header[0] = quad_of(room.min, side);
    header[1] = (quad){.words = {(uint32_t)counts[0], (uint32_t)counts[1], (uint32_t)counts[2]}};
    const uint32_t *whole = header[1].words;
    for (uint32_t i = 0; i < whole[0] * whole[1] * whole[2]; i++) {
        uint32_t at[3] = {i / whole[2] / whole[1], i / whole[2] % whole[1], i % whole[2]};
        vector steps = {{at[0] + 0.5, at[1] + 0.5, at[2] + 0.5}};
        add_cell(oven, vector_add_scaled(room.min, side, steps), side, UNKNOWN);
    }
}

static void split(oven *oven, const cell *parent) {
    ((uint32_t *)oven->words.items)[parent->place] = (uint32_t)oven->words.count;
    for (int child = 0; child < 1 << oven->recipe.dimension; child++) {
        vector middle = {{parent->middle[0], parent->middle[1], parent->middle[2]}};
        for (int axis = 0; axis < oven->recipe.dimension && axis < 3; axis++) {
            middle.at[axis] += (child >> axis & 1 ? 0.25 : -0.25) * parent->side;
        }
        add_cell(oven, middle, parent->side / 2, parent->inside);
    }
}

static mpmrt_status refine(oven *oven, dynarray *level) {
    cell *cells = level->items;
    kernel_set(oven->kernel, "may_split", oven->words.count + 2 * level->count < MOST_CELLS);
    TRY(run_kernel(oven, level));
    for (size_t i = 0; i < level->count && !oven->words.failed; i++) {
        if (cells[i].count == SPLIT) {
            split(oven, &cells[i]);
            continue;
        }
        ((uint32_t *)oven->words.items)[cells[i].place] = LEAF | (uint32_t)oven->list_words;
        cells[i].place = (uint32_t)oven->list_words;
        oven->list_words += 1 + cells[i].count;
        dynarray_add(&oven->leaves, &cells[i]);
    }
    return dynarray_check(&oven->leaves, oven->errors);
}

static mpmrt_status grow_octree(oven *oven) {
    TRY(choose_kernel(oven, ""));
    mpmrt_status status = MPMRT_OK;
    while (!status && oven->cells.count > 0 && !oven->cells.failed && !oven->words.failed) {
        dynarray level = oven->cells;
        oven->cells = DYNARRAY_OF(cell);
        status = refine(oven, &level);
        dynarray_free(&level);
    }
    TRY(status);
    TRY(dynarray_check(&oven->cells, oven->errors));
    return dynarray_check(&oven->words, oven->errors);
}

/* ---- Layers ---------------------------------------------------------------------------------- */

static mpmrt_status write_lists(oven *oven, uint32_t *words) {
    const uint32_t *of_cells = oven->words.items;
    size_t count = oven->words.count;
    buffer lists = buffer_named(oven->tree.nodes.gpu, NULL, "distance field");
    TRY(choose_kernel(oven, "#define LISTING"));
    TRY(buffer_allocate(&lists, oven->list_words * sizeof *words));
    kernel_bind(oven->kernel, "leaf_lists", &lists);
    mpmrt_status status = run_kernel(oven, &oven->leaves);
    buffer_read(&lists, 0, oven->list_words * sizeof *words, words + count);
    buffer_release(&lists);
    for (size_t i = 0; i < count; i++) {
        words[i] = of_cells[i] + (of_cells[i] & LEAF ? (uint32_t)count : 0);
    }
    return status;
}

static mpmrt_status bake_layer(oven *oven, const soup *soup, bool is_last, dynarray *quads) {
    bounds box = soup_bounds(soup);
    quad header[HEADER_QUADS];
    add_top_cells(oven, box, header);
    TRY(grow_octree(oven));
    size_t triangles = HEADER_QUADS + (oven->words.count + oven->list_words + 3) / 4;
    size_t triangle_quads = QUADS_PER_TRIANGLE * oven->tree.triangle_count;
    header[1].words[3] = (uint32_t)triangles;
    header[2] = quad_with_word(box.min, is_last ? 0 : triangles + triangle_quads);
    header[3] = quad_of(box.max, 0);
    size_t first = quads->count;
    for (size_t i = 0; i < triangles + triangle_quads; i++) {
        dynarray_add(quads, i < HEADER_QUADS ? &header[i] : &(quad){0});
    }
    TRY(dynarray_check(quads, oven->errors));
    quad *own = (quad *)quads->items + first;
    buffer_read(&oven->tree.triangles, 0, triangle_quads * sizeof(quad), own + triangles);
    return write_lists(oven, (uint32_t *)(own + HEADER_QUADS));
}

/* Balls of the offset's radius about points a step apart leave a dent of step^2 / (8 radius). */
static mpmrt_status coarsen(const soup *whole, recipe recipe, uint32_t layer, errors *errors,
                            soup *coarse) {
    double detail = DETAIL * recipe.cell;
    if (whole->triangles.count == 0) {
        return soup_weld(whole, fmax(sqrt(recipe.offset * detail), detail) / 2, errors, coarse);
    }
    *coarse = soup_empty();
    for (size_t i = 0; i < whole->vertices.count; i++) {
        dynarray_add(&coarse->vertices, (const vector *)whole->vertices.items + i);
    }
    for (size_t i = 0; i < whole->triangles.count; i++) {
        if (!recipe.is_solid || soup_triangle(whole, i)->layer == layer) {
            dynarray_add(&coarse->triangles, soup_triangle(whole, i));
        }
    }
    TRY(soup_check(coarse, errors));
    TRY(soup_simplify(coarse, detail, errors));
    return soup_rate_flatness(coarse, errors);
}

mpmrt_status bake_soup(gpu *gpu, const soup *whole, recipe recipe, dynarray *quads) {
    uint32_t layers = 0; /* a bit for each */
    for (size_t i = 0; recipe.is_solid && i < whole->triangles.count; i++) {
        layers |= 1U << soup_triangle(whole, i)->layer;
    }
    mpmrt_status status = MPMRT_OK;
    for (layers += !layers; layers && !status; layers &= layers - 1) {
        soup coarse;
        oven oven = {recipe, gpu->errors, .cells = DYNARRAY_OF(cell), .leaves = DYNARRAY_OF(cell),
                     .words = DYNARRAY_OF(uint32_t)};
        status = coarsen(whole, recipe, (uint32_t)__builtin_ctz(layers), gpu->errors, &coarse);
        status = status ? status : tree_create(gpu, &coarse, &oven.tree);
        status = status ? status : bake_layer(&oven, &coarse, !(layers & (layers - 1)), quads);
        soup_free(&coarse);
        tree_free(&oven.tree);
        dynarray_free(&oven.cells);
        dynarray_free(&oven.leaves);
        dynarray_free(&oven.words);
    }
    return status;
}
