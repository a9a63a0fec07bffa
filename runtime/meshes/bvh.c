#include "meshes/bvh.h"

#include "gpu/map.h"
#include "meshes/kd_tree.h"

enum { LEAF = 4 }; /* the most triangles in one */

/* With more boundary edges, a sum over them costs more than one over the hierarchy. */
enum { MOST_BOUNDARY_EDGES = 256 };

/* A node's left child follows it. */
typedef struct node {
    quad low;    /* the box's low corner, and the next node that is not under this one */
    quad high;   /* its high corner, and the first triangle and count, or the right child and 0 */
    quad middle; /* the centroid of the triangles, and the radius about it */
    quad area;   /* their area times their normal */
} node;

typedef struct builder {
    const trimesh *mesh;
    tree_item *items;
    quad *corners; /* with `flatness`, in the order of the items */
    float *flatness;
    node *nodes;
    size_t node_count;
} builder;

/* Sums over the triangles under a node. */
typedef struct summary {
    bounds box;
    vector area, moment;
    double weight;
} summary;

static vector corner_of(const trimesh *mesh, size_t index, int corner) {
    vector at = trimesh_vertex(
        mesh, mesh->triangles.count ? trimesh_triangle(mesh, index)->corners[corner] : index);
    return (vector){{(float)at.at[0], (float)at.at[1], (float)at.at[2]}, 3};
}

static void add_triangle(builder *builder, size_t rank, summary *sum) {
    const trimesh *mesh = builder->mesh;
    size_t index = builder->items[rank].index;
    vector at[3] = {corner_of(mesh, index, 0), corner_of(mesh, index, 1),
                    corner_of(mesh, index, 2)};
    vector area = area_of(at[0], at[1], at[2]);
    double size = vector_length(area);
    sum->area = vector_add_scaled(sum->area, 1, area);
    sum->weight += size;
    builder->flatness[rank] = mesh->triangles.count ? trimesh_triangle(mesh, index)->flatness : 0;
    for (size_t i = 0; i < 3; i++) {
        builder->corners[3 * rank + i] = quad_of(at[i], size > 0 ? area.at[i] / size : 0);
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
    size_t index = builder->node_count++;
    size_t contents = first << BVH_COUNT_BITS | count;
    summary sum = {bounds_of_nothing(3)};
    for (size_t i = 0; count <= LEAF && i < count; i++) {
        add_triangle(builder, first + i, &sum);
    }
    if (count > LEAF) {
        size_t half = (count / 2 + LEAF - 1) / LEAF * LEAF;
        split_items(builder->items + first, count, half);
        summary left = add_node(builder, first, half);
        contents = builder->node_count << BVH_COUNT_BITS;
        summary right = add_node(builder, first + half, count - half);
        sum = (summary){
            bounds_union(left.box, right.box), vector_add_scaled(left.area, 1, right.area),
            vector_add_scaled(left.moment, 1, right.moment), left.weight + right.weight};
    }
    builder->nodes[index] = node_of(&sum, builder->node_count, contents);
    return sum;
}

static mpmrt_status upload(buffer *buffer, const void *data, size_t size) {
    TRY(buffer_allocate(buffer, size));
    buffer_write(buffer, 0, size, data);
    return MPMRT_OK;
}

mpmrt_status bvh_create(gpu *gpu, const trimesh *mesh, bvh *bvh) {
    size_t count = mesh->triangles.count ? mesh->triangles.count : mesh->vertices.count;
    buffer empty = buffer_named(gpu, NULL, "mesh");
    *bvh = (struct bvh){empty, empty, empty, count, empty, -1};
    SCRATCH(tree_item, items, count, gpu->errors);
    SCRATCH(quad, corners, 3 * count, gpu->errors);
    SCRATCH(float, flatness, count, gpu->errors);
    SCRATCH(node, nodes, 2 * (count / LEAF) + 1,
            gpu->errors); /* all leaves but the last are full */
    builder builder = {mesh, items, corners, flatness, nodes};
    for (uint32_t i = 0; i < count; i++) {
        bounds box = bounds_of_nothing(3);
        for (int corner = 0; corner < 3; corner++) {
            bounds_include(&box, corner_of(mesh, i, corner));
        }
        quad middle = quad_of(bounds_middle(box), 0);
        items[i] = (tree_item){{middle.numbers[0], middle.numbers[1], middle.numbers[2]}, i};
    }
    add_node(&builder, 0, count);
    TRY(upload(&bvh->nodes, nodes, builder.node_count * sizeof *nodes));
    TRY(upload(&bvh->flatness, flatness, count * sizeof *flatness));
    return upload(&bvh->triangles, corners, 3 * count * sizeof *corners);
}

mpmrt_status bvh_list_boundary(bvh *bvh, const trimesh *capped) {
    size_t count = capped->triangles.count - bvh->triangle_count;
    quad ends[2 * MOST_BOUNDARY_EDGES] = {0};
    for (size_t i = 0; i < 2 * count && count <= MOST_BOUNDARY_EDGES; i++) {
        /* A cap runs against the edge that it closes. */
        ends[i] = quad_of(corner_of(capped, bvh->triangle_count + i / 2, i % 2 == 0), 0);
    }
    TRY(upload(&bvh->boundary, ends, sizeof ends));
    bvh->boundary_edges = count <= MOST_BOUNDARY_EDGES ? (int)count : -1;
    return MPMRT_OK;
}

void bvh_free(bvh *bvh) {
    buffer_release(&bvh->boundary);
    buffer_release(&bvh->nodes);
    buffer_release(&bvh->triangles);
    buffer_release(&bvh->flatness);
}

void bvh_bind(const bvh *bvh, kernel *kernel) {
    kernel_bind(kernel, "bvh_nodes", &bvh->nodes);
    kernel_bind(kernel, "bvh_triangles", &bvh->triangles);
}

mpmrt_status bvh_fail_traversal(errors *errors) {
    return FAIL(errors, MPMRT_ERROR_DEVICE,
                "the mesh has too many long or coincident triangles in one place for this driver, "
                "which limits a shader's loops; remesh it, or use a GPU");
}

mpmrt_status bvh_query(bvh *bvh, quad *points, size_t count, bool with_winding) {
    gpu *gpu = bvh->nodes.gpu;
    TRY(bvh->query ? MPMRT_OK : kernel_get(gpu, (shader){"meshes/query.comp"}, &bvh->query));
    bvh_bind(bvh, bvh->query);
    kernel_bind(bvh->query, "bvh_boundary", bvh->boundary.id ? &bvh->boundary : &bvh->triangles);
    kernel_set(bvh->query, "boundary_edges", bvh->boundary_edges);
    kernel_set(bvh->query, "with_winding", with_winding);
    TRY(map_items(bvh->query, points, sizeof *points, count));
    for (size_t i = 0; i < count; i++) {
        TRY(points[i].numbers[0] < 0 ? bvh_fail_traversal(gpu->errors) : MPMRT_OK);
    }
    return MPMRT_OK;
}
