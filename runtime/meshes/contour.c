/* Marching tetrahedra: every cube is cut into six along the same diagonal, so neighbours agree and
 * no case is ambiguous. */
#include "meshes/contour.h"

#include <stdlib.h>
#include <string.h>

#include "base/random.h"

typedef struct field_node {
    uint64_t key; /* the packed coordinates; 0 in a free slot */
    float value;
    uint32_t vertices[7]; /* on the edges to its cube's other corners, counted from 1 */
} field_node;

enum { KEY_BITS = 21, KEY_BIAS = 1 << 20 };

static uint64_t corner_step(int corner) {
    return (uint64_t)(corner & 1) | (uint64_t)(corner >> 1 & 1) << KEY_BITS |
           (uint64_t)(corner >> 2) << 2 * KEY_BITS;
}

static vector node_position(uint64_t key) {
    vector position = {.size = 3};
    for (int axis = 0; axis < 3; axis++) {
        position.at[axis] = (double)(key >> KEY_BITS * axis & ((1 << KEY_BITS) - 1)) - KEY_BIAS;
    }
    return position;
}

/* Returns the node's slot in the hash table, or the free slot where it belongs. */
static field_node *find(const node_field *field, uint64_t key) {
    size_t i = random_mix(key, 0) & (field->capacity - 1);
    while (field->nodes[i].key && field->nodes[i].key != key) {
        i = (i + 1) & (field->capacity - 1);
    }
    return &field->nodes[i];
}

static void grow(node_field *field) {
    size_t capacity = field->capacity ? 2 * field->capacity : 1024;
    node_field grown = {calloc(capacity, sizeof(field_node)), field->count, capacity};
    for (size_t i = 0; grown.nodes && i < field->capacity; i++) {
        if (field->nodes[i].key) {
            *find(&grown, field->nodes[i].key) = field->nodes[i];
        }
    }
    free(field->nodes);
    *field = grown.nodes ? grown : (node_field){.failed = true};
}

static void add_at(node_field *field, uint64_t key, float value) {
    if (!field->failed && 2 * field->count >= field->capacity) {
        grow(field);
    }
    if (!field->failed) {
        field_node *node = find(field, key);
        field->count += node->key == 0;
        node->key = key;
        node->value += value;
    }
}

void node_field_add(node_field *field, const int at[3], float value) {
    uint64_t key = 0;
    for (int axis = 0; axis < 3; axis++) {
        key |= (uint64_t)(at[axis] + KEY_BIAS) << KEY_BITS * axis;
    }
    add_at(field, key, value);
}

void node_field_free(node_field *field) {
    free(field->nodes);
}

/* ---- Marching -------------------------------------------------------------------------------- */

typedef struct cube {
    uint64_t key;
    field_node *corners[8];
    double level;
    trimesh *surface;
} cube;

/* Finds or adds the vertex on an edge. Of any two corners of a tetrahedron, one has all the bits of
 * the other, so a & b and a | b are the edge's ends. */
static uint32_t vertex_between(const cube *cube, int a, int b) {
    field_node *low = cube->corners[a & b];
    uint32_t *vertex = &low->vertices[(a ^ b) - 1];
    if (!*vertex) {
        double fraction = (cube->level - low->value) / (cube->corners[a | b]->value - low->value);
        vector from = node_position(cube->key + corner_step(a & b));
        vector way = vector_subtract(node_position(cube->key + corner_step(a | b)), from);
        /* The clamp keeps vertices from coinciding. */
        vector at = vector_add_scaled(from, fmin(fmax(fraction, 0.01), 0.99), way);
        dynarray_add(&cube->surface->vertices, &at);
        *vertex = (uint32_t)cube->surface->vertices.count;
    }
    return *vertex - 1;
}

static bool is_right_handed(const int corners[4]) {
    vector arms[3];
    for (int i = 0; i < 3; i++) {
        arms[i] = vector_subtract(node_position(corner_step(corners[i + 1])),
                                  node_position(corner_step(corners[0])));
    }
    return vector_dot(vector_cross(arms[0], arms[1]), arms[2]) > 0;
}

static void march_tetrahedron(const cube *cube, const int given[4]) {
    /* The edges that the surface crosses, by the number of inside corners, which come first. Their
     * order faces outward if the corners are right-handed. */
    static const int crossed[3][4][2] = {
        {{0, 1}, {0, 2}, {0, 3}}, {{0, 2}, {0, 3}, {1, 3}, {1, 2}}, {{0, 3}, {1, 3}, {2, 3}}};
    int corners[4];
    int inside = 0;
    for (int i = 0, outside = 0; i < 4; i++) {
        bool is_inside = cube->corners[given[i]]->value > cube->level;
        corners[is_inside ? inside++ : 3 - outside++] = given[i];
    }
    if (inside == 0 || inside == 4) {
        return;
    }
    uint32_t ring[4];
    int count = inside == 2 ? 4 : 3;
    bool is_forward = is_right_handed(corners);
    for (int i = 0; i < count; i++) {
        const int *edge = crossed[inside - 1][is_forward ? i : count - 1 - i];
        ring[i] = vertex_between(cube, corners[edge[0]], corners[edge[1]]);
    }
    for (int i = 2; i < count; i++) {
        dynarray_add(&cube->surface->triangles, &(triangle){{ring[0], ring[i - 1], ring[i]}});
    }
}

static void march_cube(const node_field *field, cube *cube) {
    static const int paths[6][2] = {{1, 3}, {1, 5}, {2, 3}, {2, 6}, {4, 5}, {4, 6}};
    int inside = 0;
    for (int corner = 0; corner < 8; corner++) {
        cube->corners[corner] = find(field, cube->key + corner_step(corner));
        inside += cube->corners[corner]->value > cube->level;
    }
    for (int i = 0; inside % 8 != 0 && i < 6; i++) {
        march_tetrahedron(cube, (int[]){0, paths[i][0], paths[i][1], 7});
    }
}

/* Adds the missing nodes around those that are inside, so that every crossed edge and cube begins
 * at a node that exists. */
static mpmrt_status surround(node_field *field, double level, errors *errors) {
    SCOPED(dynarray_free) dynarray inside = DYNARRAY_OF(uint64_t);
    for (size_t i = 0; i < field->capacity; i++) {
        memset(field->nodes[i].vertices, 0, sizeof field->nodes[i].vertices);
        if (field->nodes[i].value > level) {
            dynarray_add(&inside, &field->nodes[i].key);
        }
    }
    for (size_t i = 0; i < inside.count; i++) {
        for (int corner = 1; corner < 8; corner++) {
            add_at(field, ((const uint64_t *)inside.items)[i] - corner_step(corner), 0);
        }
    }
    return inside.failed || field->failed ? OUT_OF_MEMORY(errors) : MPMRT_OK;
}

mpmrt_status contour(node_field *field, double level, errors *errors, trimesh *surface) {
    TRY(surround(field, level, errors));
    for (size_t i = 0; i < field->capacity; i++) {
        if (field->nodes[i].key) {
            march_cube(field, &(cube){field->nodes[i].key, .level = level, .surface = surface});
        }
    }
    return trimesh_check(surface, errors);
}
