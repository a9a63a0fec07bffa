#include "meshes/tree.h"

#include <stdlib.h>

#include "gpu/map.h"
#include "meshes/split.h"

enum { LEAF = 4, COUNT_BITS = 3 }; /* as in tree.glsl */

/* With more, a sum over the edges costs more than one over the hierarchy. */
enum { MOST_RIM_EDGES = 256 };

/* Its left child follows it. */
typedef struct node {
    quad low;    /* and the node after all that are under it */
    quad high;   /* and its first triangle and their count, or its right child and 0 */
    quad middle; /* of its area, and the radius about that */
    quad area;   /* times the normal */
} node;

typedef struct builder {
    const soup *soup;
    tree_item *items;
    dynarray nodes, quads, flatness;
} builder;

typedef struct summary {
    bounds box;
    vector area, moment;
    double weight;
} summary;

static vector corner_of(const soup *soup, size_t index, int corner) {
    vector at = soup_vertex(
        soup, soup->triangles.count ? soup_triangle(soup, index)->corners[corner] : index);
    return (vector){{(float)at.at[0], (float)at.at[1], (float)at.at[2]}, 3};
}

static void add_triangle(builder *builder, size_t index, summary *sum) {
    vector at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = corner_of(builder->soup, index, i);
    }
    vector area = area_of(at[0], at[1], at[2]);
    double size = vector_length(area);
    sum->area = vector_add_scaled(sum->area, 1, area);
    sum->weight += size;
    const soup *soup = builder->soup;
    dynarray_add(&builder->flatness,
                 soup->triangles.count ? &soup_triangle(soup, index)->flatness : &(float){0});
    for (int i = 0; i < 3; i++) {
        quad corner = quad_of(at[i], size > 0 ? area.at[i] / size : 0);
        dynarray_add(&builder->quads, &corner);
        bounds_include(&sum->box, at[i]);
        sum->moment = vector_add_scaled(sum->moment, size / 3, at[i]);
    }
}

static node node_of(const summary *sum, size_t after, size_t contents) {
    vector middle =
        sum->weight > 0 ? vector_scale(sum->moment, 1 / sum->weight) : bounds_middle(sum->box);
    vector reach = {.size = 3};
    for (int axis = 0; axis < 3; axis++) {
        reach.at[axis] =
            fmax(middle.at[axis] - sum->box.min.at[axis], sum->box.max.at[axis] - middle.at[axis]);
    }
    return (node){quad_with_word(sum->box.min, after), quad_with_word(sum->box.max, contents),
                  quad_of(middle, vector_length(reach)), quad_of(sum->area, 0)};
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
static summary add_node(builder *builder, size_t first, size_t count) {
    tree_item *items = builder->items + first;
    size_t index = builder->nodes.count;
    size_t contents = first << COUNT_BITS | count;
    summary sum = {bounds_of_nothing(3)};
    dynarray_add(&builder->nodes, &(node){0});
    for (size_t i = 0; count <= LEAF && i < count; i++) {
        add_triangle(builder, items[i].index, &sum);
    }
    if (count > LEAF) {
        size_t half = (count / 2 + LEAF - 1) / LEAF * LEAF;
        split_items(items, count, half);
        summary left = add_node(builder, first, half);
        contents = builder->nodes.count << COUNT_BITS;
        summary right = add_node(builder, first + half, count - half);
        sum = (summary){
            bounds_union(left.box, right.box), vector_add_scaled(left.area, 1, right.area),
            vector_add_scaled(left.moment, 1, right.moment), left.weight + right.weight};
    }
    if (!builder->nodes.failed) {
        ((node *)builder->nodes.items)[index] = node_of(&sum, builder->nodes.count, contents);
    }
    return sum;
}

static mpmrt_status upload(buffer *buffer, const dynarray *items) {
    TRY(dynarray_check(items, buffer->gpu->errors));
    TRY(buffer_allocate(buffer, items->count * items->item_size));
    buffer_write(buffer, 0, items->count * items->item_size, items->items);
    return MPMRT_OK;
}

mpmrt_status tree_create(gpu *gpu, const soup *soup, tree *tree) {
    size_t count = soup->triangles.count ? soup->triangles.count : soup->vertices.count;
    buffer empty = buffer_named(gpu, NULL, "mesh");
    *tree = (struct tree){empty, empty, empty, count, empty, -1};
    builder builder = {soup, calloc(count, sizeof(tree_item)), DYNARRAY_OF(node), DYNARRAY_OF(quad),
                       DYNARRAY_OF(float)};
    if (!builder.items) {
        return OUT_OF_MEMORY(gpu->errors);
    }
    for (uint32_t i = 0; i < count; i++) {
        bounds box = bounds_of_nothing(3);
        for (int corner = 0; corner < 3; corner++) {
            bounds_include(&box, corner_of(soup, i, corner));
        }
        quad middle = quad_of(bounds_middle(box), 0);
        builder.items[i] =
            (tree_item){{middle.numbers[0], middle.numbers[1], middle.numbers[2]}, i};
    }
    add_node(&builder, 0, count);
    mpmrt_status status = upload(&tree->nodes, &builder.nodes);
    status = status ? status : upload(&tree->flatness, &builder.flatness);
    status = status ? status : upload(&tree->triangles, &builder.quads);
    free(builder.items);
    dynarray_free(&builder.nodes);
    dynarray_free(&builder.quads);
    dynarray_free(&builder.flatness);
    return status;
}

mpmrt_status tree_list_rim(tree *tree, const soup *capped) {
    size_t count = capped->triangles.count - tree->triangle_count;
    quad ends[2 * MOST_RIM_EDGES] = {0};
    for (size_t i = 0; i < 2 * count && count <= MOST_RIM_EDGES; i++) {
        /* A fan runs against the mesh. */
        ends[i] = quad_of(corner_of(capped, tree->triangle_count + i / 2, i % 2 == 0), 0);
    }
    TRY(buffer_allocate(&tree->rim, sizeof ends));
    buffer_write(&tree->rim, 0, sizeof ends, ends);
    tree->rim_edges = count <= MOST_RIM_EDGES ? (int)count : -1;
    return MPMRT_OK;
}

void tree_free(tree *tree) {
    buffer_release(&tree->rim);
    buffer_release(&tree->nodes);
    buffer_release(&tree->triangles);
    buffer_release(&tree->flatness);
}

void tree_bind(const tree *tree, kernel *kernel) {
    kernel_bind(kernel, "tree_nodes", &tree->nodes);
    kernel_bind(kernel, "tree_triangles", &tree->triangles);
    kernel_bind(kernel, "tree_flatness", &tree->flatness);
}

mpmrt_status tree_refuse_walk(errors *errors) {
    return FAIL(errors, MPMRT_ERROR_DEVICE,
                "the mesh has too many long or coincident triangles in one place for this driver, "
                "which limits a shader's loops; remesh it, or use a GPU");
}

mpmrt_status tree_query(tree *tree, quad *points, size_t count, bool winds) {
    gpu *gpu = tree->nodes.gpu;
    TRY(tree->query ? MPMRT_OK : kernel_get(gpu, (shader){"meshes/query.comp"}, &tree->query));
    tree_bind(tree, tree->query);
    kernel_bind(tree->query, "tree_rim", tree->rim.id ? &tree->rim : &tree->triangles);
    kernel_set(tree->query, "rim_edges", tree->rim_edges);
    kernel_set(tree->query, "winds", winds);
    TRY(map_items(tree->query, points, sizeof *points, count));
    for (size_t i = 0; i < count; i++) {
        TRY(points[i].numbers[0] < 0 ? tree_refuse_walk(gpu->errors) : MPMRT_OK);
    }
    return MPMRT_OK;
}
