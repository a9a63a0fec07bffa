/* The grid's velocities between two transfers of momentum (docs/method.md). Outside a run of
 * substeps they wait here, since each sort rebuilds the grid. */
#pragma once

#include "gpu/buffer.h"

/* How far a hold has come. With zeros, the next substep is one of plain APIC. */
typedef struct hold {
    bool goes_on;     /* the next substep adds to the held grid, and does not transfer */
    double left;      /* the share of the hold that is still to come */
    double unshifted; /* seconds since liquids were shifted, which is done at a hold's end */
} hold;

typedef struct held_grid {
    hold hold;
    buffer blocks;       /* as solvers/mpm/held_grid.comp packs them */
    size_t count, words; /* of the blocks, and of each */
} held_grid;

/* The words of a block, whose first is its number. */
size_t held_block_words(int dimension, bool has_thin_walls);

/* `to` has an empty buffer. */
mpmrt_status held_grid_copy(const held_grid *from, held_grid *to);

/* Allocates a row for each block, in the order of their numbers. */
mpmrt_status held_grid_download(const held_grid *held, mpmrt_array *rows);

/* Fills an empty one from such rows. */
mpmrt_status held_grid_upload(held_grid *held, const mpmrt_array *rows);
