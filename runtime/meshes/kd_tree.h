/* A k-d tree for nearest-neighbour searches on the host. */
#pragma once

#include "base/array.h"

/* The median split, which builds a BVH too. */
typedef struct tree_item {
    float middle[3];
    uint32_t index;
} tree_item;

/* Reorders the items so that none before `rank` is further along their widest axis than any from
 * there on, and returns that axis. */
int split_items(tree_item *items, size_t count, size_t rank);

enum { MOST_NEAREST = 64 };

typedef struct kd_tree {
    vector origin; /* items are relative to this point, so floats suffice */
    size_t count;
    tree_item *items; /* each of any 2^n equal runs is one node */
    struct split *splits;
} kd_tree;

typedef struct nearest {
    int count;
    uint32_t indices[MOST_NEAREST]; /* nearest first */
    float squares[MOST_NEAREST];    /* their squared distances */
} nearest;

/* Free the tree whatever this returns. */
mpmrt_status kd_tree_create(const mpmrt_array *points, errors *errors, kd_tree *tree);
void kd_tree_free(kd_tree *tree);

/* Finds up to `most` points, including any at `place` itself. */
nearest kd_tree_search(const kd_tree *tree, vector place, int most);
