#include "meshes/kd_tree.h"

#include <cglm/vec3.h>
#include <stdlib.h>

#include "base/bounds.h"

static int widest_axis(const tree_item *items, size_t count) {
    bounds box = bounds_of_nothing(3);
    for (size_t i = 0; i < count; i++) {
        bounds_include(&box,
                       (vector){{items[i].middle[0], items[i].middle[1], items[i].middle[2]}});
    }
    return vector_largest_axis(bounds_size(box));
}

/* Hoare's selection algorithm. */
static void select_rank(tree_item *items, ptrdiff_t count, ptrdiff_t rank, int axis) {
    for (ptrdiff_t low = 0, high = count - 1; low < high;) {
        float pivot = items[rank].middle[axis];
        ptrdiff_t i = low;
        ptrdiff_t j = high;
        while (i <= j) {
            for (; items[i].middle[axis] < pivot; i++) {
            }
            for (; pivot < items[j].middle[axis]; j--) {
            }
            if (i <= j) {
                tree_item swapped = items[i];
                items[i++] = items[j];
                items[j--] = swapped;
            }
        }
        low = j < rank ? i : low;
        high = rank < i ? j : high;
    }
}

int split_items(tree_item *items, size_t count, size_t rank) {
    int axis = widest_axis(items, count);
    select_rank(items, (ptrdiff_t)count, (ptrdiff_t)rank, axis);
    return axis;
}

enum { LEAF = 8 };

typedef struct split {
    float at;
    int axis;
} split;

/* A node of the tree, which is one of the 2^depth equal runs of its items. */
typedef struct run {
    size_t index;
    int depth;
} run;

static size_t first_of(const kd_tree *tree, run run) {
    return run.index * tree->count >> run.depth;
}

static size_t length_of(const kd_tree *tree, run own) {
    return first_of(tree, (run){own.index + 1, own.depth}) - first_of(tree, own);
}

static run half_of(run own, bool is_second) {
    return (run){2 * own.index + is_second, own.depth + 1};
}

static split *split_of(const kd_tree *tree, run run) {
    return &tree->splits[((size_t)1 << run.depth) + run.index];
}

static tree_item item_at(const kd_tree *tree, vector query, size_t index) {
    vector own = vector_subtract(query, tree->origin);
    return (tree_item){{(float)own.at[0], (float)own.at[1], (float)own.at[2]}, (uint32_t)index};
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
static void divide(kd_tree *tree, run run) {
    if (length_of(tree, run) > LEAF) {
        tree_item *items = tree->items + first_of(tree, run);
        size_t rank = length_of(tree, half_of(run, false));
        int axis = split_items(items, length_of(tree, run), rank);
        *split_of(tree, run) = (split){items[rank].middle[axis], axis};
        divide(tree, half_of(run, false));
        divide(tree, half_of(run, true));
    }
}

mpmrt_status kd_tree_create(const mpmrt_array *points, errors *errors, kd_tree *tree) {
    size_t count = points->count;
    *tree = (kd_tree){array_vector(points, count / 2), count, calloc(count, sizeof(tree_item)),
                      calloc(count / 2 + 2, sizeof(split))};
    if (!tree->items || !tree->splits) {
        return OUT_OF_MEMORY(errors);
    }
    for (size_t i = 0; i < count; i++) {
        tree->items[i] = item_at(tree, array_vector(points, i), i);
    }
    divide(tree, (run){0});
    return MPMRT_OK;
}

void kd_tree_free(kd_tree *tree) {
    free(tree->items);
    free(tree->splits);
}

static bool would_take(const nearest *found, int most, float square) {
    return found->count < most || square < found->squares[most - 1];
}

static void offer(nearest *found, int most, tree_item *query, tree_item *item) {
    float square = glm_vec3_distance2(item->middle, query->middle);
    if (would_take(found, most, square)) {
        int i = found->count < most ? found->count++ : most - 1;
        for (; i > 0 && found->squares[i - 1] > square; i--) {
            found->squares[i] = found->squares[i - 1];
            found->indices[i] = found->indices[i - 1];
        }
        found->squares[i] = square;
        found->indices[i] = item->index;
    }
}

// NOLINTNEXTLINE(misc-no-recursion): each level halves the count
static void search(const kd_tree *tree, run run, tree_item *query, int most, nearest *found) {
    if (length_of(tree, run) <= LEAF) {
        for (size_t i = 0; i < length_of(tree, run); i++) {
            offer(found, most, query, &tree->items[first_of(tree, run) + i]);
        }
        return;
    }
    const split *split = split_of(tree, run);
    float beyond = query->middle[split->axis] - split->at;
    search(tree, half_of(run, beyond >= 0), query, most, found);
    if (would_take(found, most, beyond * beyond)) {
        search(tree, half_of(run, beyond < 0), query, most, found);
    }
}

nearest kd_tree_search(const kd_tree *tree, vector query, int most) {
    tree_item own = item_at(tree, query, 0);
    nearest found = {0};
    search(tree, (run){0}, &own, most, &found);
    return found;
}
