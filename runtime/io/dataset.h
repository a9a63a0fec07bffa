/* What is exported: points with named fields, and perhaps triangles between them. */
#pragma once

#include "io/output.h"

enum { MAX_DATASET_FIELDS = 128 };

typedef struct dataset_field {
    char name[64]; /* letters, digits and underscores */
    mpmrt_array rows;
    bool is_vector; /* its components are along the axes */
} dataset_field;

typedef struct dataset {
    double time;
    dataset_field fields[MAX_DATASET_FIELDS];
    int count;
    mpmrt_array triangles; /* vertex indices from 0; of width 0 for a point cloud */
} dataset;

void dataset_free(void *dataset);

/* NULL if there is no such field. Every format but NPZ and CSV needs "position". */
const dataset_field *dataset_find(const dataset *dataset, const char *name);

/* Such as "_x" or "_xy", for a component of a field; "" for a scalar. */
typedef struct suffix {
    char chars[4];
} suffix;

suffix component_suffix(int width, int component);

/* The `contents` of these writers is a dataset. */
file_writer write_vtu, write_npz, write_ply, write_obj, write_csv;
