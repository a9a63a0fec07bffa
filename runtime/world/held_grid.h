/* The grid's velocities between two transfers of momentum (docs/method.md). Outside a run of
 * substeps they wait here, since each sort rebuilds the grid. */
#pragma once

#include "gpu/buffer.h"

/* The progress of a hold, which lasts from one transfer to the next. Zeros mean plain APIC. */
typedef struct hold {
    bool goes_on;     /* the next substep adds to the held grid, and does not transfer */
    double left;      /* the share of the hold that is still to come */
    double unshifted; /* seconds since liquids were shifted, which is done at a hold's end */
} hold;

typedef struct held_grid {
    hold hold;
    buffer blocks;       /* packed by solvers/mpm/grid/held_grid.comp */
    size_t count, words; /* how many blocks there are, and the words of each */
} held_grid;

/* The size of a block in 32-bit words. The first word is the block's number. */
size_t held_block_words(int dimension, bool has_thin_walls);

/* `to` must have an empty buffer, which names the account for the copy. */
mpmrt_status held_grid_copy(const held_grid *from, held_grid *to);

/* Allocates a row for each block, in the order of their numbers. */
mpmrt_status held_grid_download(const held_grid *held, mpmrt_array *rows);

/* Fills an empty held grid from the rows of held_grid_download. */
mpmrt_status held_grid_upload(held_grid *held, const mpmrt_array *rows);
