/* The meshes of a glTF scene in their stored pose: morphed by their weights, and then placed by
 * their nodes or their skins' joints. Animations are not played. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "io/geometry.h"
#include "io/meshes/draco.h"
#include "io/meshes/gltf_file.h"
#include "io/meshes/transform.h"

enum { TRIANGLES = 4, STRIP, FAN }; /* a primitive's mode; lower ones are points and lines */

typedef struct node_pose {
    transform in_world;
    bool has_parent, is_shown;
} node_pose;

typedef struct scene {
    gltf file;
    geometry *geometry;
    node_pose *poses; /* one for each node */
} scene;

/* A primitive of one node's mesh, and the arrays that are allocated to read it. */
typedef struct primitive {
    const json_t *node, *mesh, *json;
    draco_mesh *compressed;
    mpmrt_array positions, indices;
    mpmrt_array offsets;                                    /* of one morph target */
    mpmrt_array binds, joints, weights, posed, weight_sums; /* of its skin */
    double handedness;                                      /* negative if the pose mirrors it */
} primitive;

/* ---- Nodes ----------------------------------------------------------------------------------- */

static bool is_list_of_numbers(const json_t *list, size_t count) {
    bool is_good = json_is_array(list) && json_array_size(list) == count;
    for (size_t i = 0; is_good && i < count; i++) {
        is_good = json_is_number(json_array_get(list, i));
    }
    return is_good;
}

/* Leaves the numbers alone if the node has no such key. */
static mpmrt_status take_numbers(const scene *scene, const json_t *node, const char *key,
                                 size_t count, double *numbers) {
    const json_t *list = GET(node, key);
    if (list && !is_list_of_numbers(list, count)) {
        return DAMAGED(&scene->file, "a node's %s is not %zu numbers", key, count);
    }
    for (size_t i = 0; list && i < count; i++) {
        numbers[i] = json_number_value(json_array_get(list, i));
    }
    return MPMRT_OK;
}

static mpmrt_status read_transform(const scene *scene, const json_t *node, transform *local) {
    double matrix[16] = {0};
    double translation[3] = {0};
    double rotation[4] = {0, 0, 0, 1};
    double scale[3] = {1, 1, 1};
    TRY(take_numbers(scene, node, "matrix", 16, matrix));
    TRY(take_numbers(scene, node, "translation", 3, translation));
    TRY(take_numbers(scene, node, "rotation", 4, rotation));
    TRY(take_numbers(scene, node, "scale", 3, scale));
    *local = GET(node, "matrix") ? transform_of_matrix(matrix)
                                 : transform_of(translation, rotation, scale);
    return MPMRT_OK;
}

static mpmrt_status find_pose(const scene *scene, const json_t *index, node_pose **found) {
    TRY(gltf_item(&scene->file, "nodes", index, &(json_t *){NULL}));
    *found = &scene->poses[(size_t)json_number_value(index)];
    return MPMRT_OK;
}

/* Computes the world transforms, parents first. `order` is a queue with room for every node. */
static mpmrt_status pose_nodes(scene *scene, const json_t *nodes, size_t *order) {
    size_t count = json_array_size(nodes);
    size_t placed = 0;
    node_pose *child = NULL;
    for (size_t i = 0; i < count; i++) {
        const json_t *children = GET(json_array_get(nodes, i), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            TRY(find_pose(scene, json_array_get(children, j), &child));
            if (child->has_parent) {
                return DAMAGED(&scene->file, "a node has two parents, or its nodes form a loop");
            }
            child->has_parent = true;
        }
        TRY(read_transform(scene, json_array_get(nodes, i), &scene->poses[i].in_world));
    }
    for (size_t i = 0; i < count; i++) {
        order[placed] = i;
        placed += !scene->poses[i].has_parent;
    }
    for (size_t i = 0; i < placed; i++) {
        const node_pose *parent = &scene->poses[order[i]];
        const json_t *children = GET(json_array_get(nodes, order[i]), "children");
        for (size_t j = 0; j < json_array_size(children); j++) {
            TRY(find_pose(scene, json_array_get(children, j), &child));
            child->in_world = transform_compose(&parent->in_world, &child->in_world);
            child->is_shown |= parent->is_shown;
            order[placed++] = (size_t)(child - scene->poses);
        }
    }
    return placed == count ? MPMRT_OK : DAMAGED(&scene->file, "its nodes form a loop");
}

/* Marks the roots of the default scene, or else of the first; with no scenes, every node. */
static mpmrt_status show_nodes(scene *scene, size_t count) {
    const json_t *root = scene->file.root;
    const json_t *shown = json_array_get(GET(root, "scenes"), gltf_size(root, "scene"));
    if (!shown && json_array_size(GET(root, "scenes")) > 0) {
        return DAMAGED(&scene->file, "its default scene is missing");
    }
    for (size_t i = 0; !shown && i < count; i++) {
        scene->poses[i].is_shown = true;
    }
    for (size_t i = 0; i < json_array_size(GET(shown, "nodes")); i++) {
        node_pose *top = NULL;
        TRY(find_pose(scene, json_array_get(GET(shown, "nodes"), i), &top));
        top->is_shown = true;
    }
    return MPMRT_OK;
}

/* ---- Vertices -------------------------------------------------------------------------------- */

static const json_t *compression_of(const primitive *primitive) {
    return GET(GET(primitive->json, "extensions"), "KHR_draco_mesh_compression");
}

static mpmrt_status check_length(const scene *scene, const primitive *primitive,
                                 const mpmrt_array *rows) {
    return rows->count == primitive->positions.count
               ? MPMRT_OK
               : DAMAGED(&scene->file, "a mesh's attributes differ in length");
}

/* Replaces the contents of `rows` by an attribute. */
static mpmrt_status read_attribute(scene *scene, const primitive *primitive, const char *name,
                                   int width, mpmrt_array *rows) {
    const json_t *index = GET(GET(primitive->json, "attributes"), name);
    const json_t *ids = GET(compression_of(primitive), "attributes");
    mpmrt_array_free(rows);
    if (!GET(ids, name)) {
        TRY(gltf_read(&scene->file, index, width, rows));
        return check_length(scene, primitive, rows);
    }
    json_t *accessor = NULL;
    TRY(gltf_item(&scene->file, "accessors", index, &accessor));
    *rows = (mpmrt_array){MPMRT_DOUBLE, width, draco_count_vertices(primitive->compressed)};
    TRY(array_allocate(rows, scene->file.input->errors));
    if (!draco_read(primitive->compressed, (uint32_t)gltf_size(ids, name), width, rows->data)) {
        return DAMAGED(&scene->file, "a compressed mesh lacks %s", name);
    }
    gltf_normalize(accessor, rows);
    return check_length(scene, primitive, rows);
}

static void add_to_row(mpmrt_array *rows, size_t row, double factor, vector term) {
    for (int axis = 0; axis < 3; axis++) {
        array_set(rows, row, axis, array_get(rows, row, axis) + factor * term.at[axis]);
    }
}

/* A node's weights replace its mesh's. */
static mpmrt_status morph(scene *scene, primitive *primitive) {
    const json_t *owner = GET(primitive->node, "weights") ? primitive->node : primitive->mesh;
    const json_t *targets = GET(primitive->json, "targets");
    const json_t *weights = GET(owner, "weights");
    if (weights && json_array_size(targets) > 0 &&
        !is_list_of_numbers(weights, json_array_size(targets))) {
        return DAMAGED(&scene->file, "a mesh does not have one weight for each morph target");
    }
    mpmrt_array *offsets = &primitive->offsets;
    for (size_t i = 0; i < json_array_size(targets); i++) {
        double weight = json_number_value(json_array_get(weights, i));
        const json_t *index = GET(json_array_get(targets, i), "POSITION");
        if (weight == 0 || !index) {
            continue;
        }
        mpmrt_array_free(offsets);
        TRY(gltf_read(&scene->file, index, 3, offsets));
        TRY(check_length(scene, primitive, offsets));
        for (size_t row = 0; row < offsets->count; row++) {
            add_to_row(&primitive->positions, row, weight, array_vector(offsets, row));
        }
    }
    return MPMRT_OK;
}

static mpmrt_status find_joint(const scene *scene, const primitive *primitive, const json_t *skin,
                               double number, placement *joint) {
    size_t index = scalar_holds(MPMRT_UINT, number) ? (size_t)number : SIZE_MAX;
    const mpmrt_array *binds = &primitive->binds;
    if (index >= json_array_size(GET(skin, "joints"))) {
        return DAMAGED(&scene->file, "a skin has no joint %g", number);
    }
    node_pose *node = NULL;
    TRY(find_pose(scene, json_array_get(GET(skin, "joints"), index), &node));
    transform skinning = node->in_world;
    if (binds->width && index >= binds->count) {
        return DAMAGED(&scene->file, "a joint has no inverse bind matrix");
    }
    if (binds->width) {
        transform bind = transform_of_matrix((const double *)binds->data + 16 * index);
        skinning = transform_compose(&skinning, &bind);
    }
    *joint = placement_of(&skinning);
    return MPMRT_OK;
}

/* Linear blend skinning: adds each vertex's terms for four joints to `posed` and `weight_sums`. */
static mpmrt_status add_influences(scene *scene, primitive *primitive, const json_t *skin) {
    double *sums = primitive->weight_sums.data;
    for (size_t i = 0; i < 4 * primitive->positions.count; i++) {
        size_t row = i / 4;
        double weight = array_get(&primitive->weights, row, (int)(i % 4));
        double number = array_get(&primitive->joints, row, (int)(i % 4));
        if (weight != 0) {
            placement joint;
            TRY(find_joint(scene, primitive, skin, number, &joint));
            vector moved = placement_apply(&joint, array_vector(&primitive->positions, row));
            add_to_row(&primitive->posed, row, weight, moved);
            primitive->handedness += weight * glm_mat3_det(joint.linear);
            sums[row] += weight;
        }
    }
    return MPMRT_OK;
}

/* A skinned mesh is placed by its joints alone; its own node's transform is ignored. */
static mpmrt_status apply_skin(scene *scene, primitive *primitive) {
    json_t *skin = NULL;
    TRY(gltf_item(&scene->file, "skins", GET(primitive->node, "skin"), &skin));
    const json_t *binds = GET(skin, "inverseBindMatrices");
    TRY(binds ? gltf_read(&scene->file, binds, 16, &primitive->binds) : MPMRT_OK);
    primitive->posed = (mpmrt_array){MPMRT_DOUBLE, 3, primitive->positions.count};
    TRY(array_allocate(&primitive->posed, scene->file.input->errors));
    mpmrt_array *sums = &primitive->weight_sums;
    *sums = (mpmrt_array){MPMRT_DOUBLE, 1, primitive->positions.count};
    TRY(array_allocate(sums, scene->file.input->errors));
    char name[32] = "JOINTS_0";
    for (int set = 0; GET(GET(primitive->json, "attributes"), name); set++) {
        TRY(read_attribute(scene, primitive, name, 4, &primitive->joints));
        snprintf(name, sizeof name, "WEIGHTS_%d", set);
        TRY(read_attribute(scene, primitive, name, 4, &primitive->weights));
        TRY(add_influences(scene, primitive, skin));
        snprintf(name, sizeof name, "JOINTS_%d", set + 1);
    }
    for (size_t row = 0; row < sums->count; row++) {
        /* The sum is 1 but for rounding, which would move a vertex that is far from the origin. */
        double sum = array_get(sums, row, 0);
        if (!(sum > 0)) {
            return BAD_FILE(scene->file.input, "a vertex of a skinned mesh has no joint's weight");
        }
        vector posed = vector_scale(array_vector(&primitive->posed, row), 1 / sum);
        dynarray_add(&scene->geometry->vertices, &posed);
    }
    return MPMRT_OK;
}

static mpmrt_status add_vertices(scene *scene, primitive *primitive, const transform *in_world) {
    mpmrt_array *positions = &primitive->positions;
    TRY(read_attribute(scene, primitive, "POSITION", 3, positions));
    TRY(input_check_count(scene->file.input,
                          (double)(scene->geometry->vertices.count + positions->count), "points",
                          MAX_POINTS));
    TRY(morph(scene, primitive));
    if (GET(primitive->node, "skin") && GET(GET(primitive->json, "attributes"), "JOINTS_0")) {
        return apply_skin(scene, primitive);
    }
    placement node = placement_of(in_world);
    primitive->handedness = glm_mat3_det(node.linear);
    for (size_t row = 0; row < positions->count; row++) {
        vector placed = placement_apply(&node, array_vector(positions, row));
        dynarray_add(&scene->geometry->vertices, &placed);
    }
    return MPMRT_OK;
}

/* ---- Faces ----------------------------------------------------------------------------------- */

static double corner_at(const primitive *primitive, size_t i) {
    return primitive->compressed      ? draco_corner(primitive->compressed, i)
           : primitive->indices.width ? array_get(&primitive->indices, i, 0)
                                      : (double)i;
}

static mpmrt_status add_faces(scene *scene, primitive *primitive, size_t first_vertex) {
    const json_t *json = primitive->json;
    size_t mode = GET(json, "mode") && !primitive->compressed ? gltf_size(json, "mode") : TRIANGLES;
    size_t count = primitive->positions.count;
    if (primitive->compressed) {
        count = draco_count_corners(primitive->compressed);
    } else if (GET(json, "indices")) {
        TRY(gltf_read(&scene->file, GET(json, "indices"), 1, &primitive->indices));
        count = primitive->indices.count;
    }
    if (mode > FAN) {
        return DAMAGED(&scene->file, "a mesh has an unknown mode");
    }
    if (mode == TRIANGLES && count % 3) {
        return DAMAGED(&scene->file, "a mesh has %zu corners, which are no whole triangles", count);
    }
    for (size_t i = 0; mode >= TRIANGLES && i + 2 < count; i += mode == TRIANGLES ? 3 : 1) {
        bool is_reversed = (primitive->handedness < 0) != (mode == STRIP && i % 2);
        size_t corners[3] = {mode == FAN ? 0 : i, i + 1 + is_reversed, i + 2 - is_reversed};
        for (int k = 0; k < 3; k++) {
            double corner = corner_at(primitive, corners[k]);
            if (!scalar_holds(MPMRT_UINT, corner) || corner >= (double)primitive->positions.count) {
                return DAMAGED(&scene->file, "a mesh has no vertex %g", corner);
            }
            dynarray_add(&scene->geometry->corners,
                         &(uint32_t){(uint32_t)((double)first_vertex + corner)});
        }
        dynarray_add(&scene->geometry->faces, &(uint32_t){3});
    }
    return input_check_count(scene->file.input, (double)scene->geometry->faces.count, "triangles",
                             MAX_TRIANGLES);
}

/* ---- The scene ------------------------------------------------------------------------------- */

static mpmrt_status add_primitive(scene *scene, primitive *primitive, const transform *in_world) {
    size_t first_vertex = scene->geometry->vertices.count;
    if (!GET(GET(primitive->json, "attributes"), "POSITION")) {
        return MPMRT_OK;
    }
    if (compression_of(primitive)) {
        bytes view;
        TRY(gltf_view(&scene->file, GET(compression_of(primitive), "bufferView"), &view));
        primitive->compressed = draco_decode(view.at, view.size);
        if (!primitive->compressed) {
            return BAD_FILE(scene->file.input, "Draco cannot decode one of its meshes");
        }
    }
    TRY(add_vertices(scene, primitive, in_world));
    return add_faces(scene, primitive, first_vertex);
}

static mpmrt_status add_mesh(scene *scene, const json_t *node, const transform *in_world) {
    json_t *mesh = NULL;
    TRY(gltf_item(&scene->file, "meshes", GET(node, "mesh"), &mesh));
    for (size_t i = 0; i < json_array_size(GET(mesh, "primitives")); i++) {
        primitive part = {node, mesh, json_array_get(GET(mesh, "primitives"), i)};
        mpmrt_status status = add_primitive(scene, &part, in_world);
        mpmrt_array *arrays[] = {&part.positions, &part.posed,  &part.indices, &part.binds,
                                 &part.offsets,   &part.joints, &part.weights, &part.weight_sums};
        for (size_t k = 0; k < COUNT_OF(arrays); k++) {
            mpmrt_array_free(arrays[k]);
        }
        draco_free(part.compressed);
        TRY(status);
    }
    return MPMRT_OK;
}

/* Most extensions affect only appearance, and can be ignored. These two hold geometry. */
static mpmrt_status check_extensions(const gltf *file) {
    static const char *const unread[][2] = {{"extensionsRequired", "_meshopt_compression"},
                                            {"extensionsUsed", "_mesh_gpu_instancing"}};
    for (size_t i = 0; i < COUNT_OF(unread); i++) {
        const json_t *names = GET(file->root, unread[i][0]);
        for (size_t j = 0; j < json_array_size(names); j++) {
            const char *name = json_string_value(json_array_get(names, j));
            if (name && strstr(name, unread[i][1])) {
                return BAD_FILE(file->input, "%.60s is not read; export it without that", name);
            }
        }
    }
    return MPMRT_OK;
}

static mpmrt_status add_nodes(scene *scene, const json_t *nodes, size_t *order) {
    TRY(check_extensions(&scene->file));
    TRY(show_nodes(scene, json_array_size(nodes)));
    TRY(pose_nodes(scene, nodes, order));
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i);
        if (scene->poses[i].is_shown && GET(node, "mesh")) {
            TRY(add_mesh(scene, node, &scene->poses[i].in_world));
        }
    }
    return MPMRT_OK;
}

mpmrt_status read_gltf(input *input, geometry *geometry) {
    scene scene = {.geometry = geometry};
    mpmrt_status status = gltf_open(input, &scene.file);
    const json_t *nodes = GET(scene.file.root, "nodes");
    size_t *order = calloc(json_array_size(nodes) + 1, sizeof *order);
    node_pose *poses = scene.poses = calloc(json_array_size(nodes) + 1, sizeof *poses);
    if (!status) {
        status = order && poses ? add_nodes(&scene, nodes, order) : OUT_OF_MEMORY(input->errors);
    }
    free(order);
    free(poses);
    gltf_close(&scene.file);
    return status;
}
