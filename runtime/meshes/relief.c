#include "meshes/relief.h"

#include <stdlib.h>

#include "gpu/quad.h"

/* A search is made for each of millions of points, so it avoids fmin and fmax. */
static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double clamped(double x, double low, double high) {
    return lesser(greater(x, low), high);
}

/* ---- Squares --------------------------------------------------------------------------------- */

typedef struct square {
    int level, at[2];
} square;

static inline int squares_along(const relief *relief, int level, int axis) {
    return ((relief->cells[axis] - 1) >> level) + 1;
}

/* The grid line at which a square ends. The last ones are cut short. */
static inline int end_of(const relief *relief, square square, int axis) {
    int end = (square.at[axis] + 1) << square.level;
    return end < relief->cells[axis] ? end : relief->cells[axis];
}

static inline slab *slab_of(const relief *relief, square square) {
    return relief->slabs + relief->firsts[square.level] +
           (size_t)square.at[1] * (size_t)squares_along(relief, square.level, 0) + square.at[0];
}

/* ---- Building -------------------------------------------------------------------------------- */

static slab fit_slab(const relief *relief, const mpmrt_array *heights, square square) {
    int left = square.at[0] << square.level;
    int near = square.at[1] << square.level;
    int wide = end_of(relief, square, 0) - left;
    int deep = end_of(relief, square, 1) - near;
    ptrdiff_t row = heights->width;
    const double *at = (const double *)heights->data + near * row + left;
    double rise[2] = {0}; /* for each cell, on average */
    for (int z = 0; z <= deep; z++) {
        rise[0] += (at[z * row + wide] - at[z * row]) / wide / (deep + 1);
    }
    for (int x = 0; x <= wide; x++) {
        rise[1] += (at[deep * row + x] - at[x]) / deep / (wide + 1);
    }
    double least = INFINITY;
    double most = -INFINITY;
    for (int z = 0; z <= deep; z++) {
        for (int x = 0; x <= wide; x++) {
            double level =
                at[z * row + x] - rise[0] * (x - wide / 2.0) - rise[1] * (z - deep / 2.0);
            least = lesser(least, level);
            most = greater(most, level);
        }
    }
    return (slab){{rise[0] / relief->step[0], rise[1] / relief->step[1]},
                  (least + most) / 2,
                  copysign((most - least) / 2, at[0] + at[row + 1] - at[1] - at[row])};
}

mpmrt_status relief_create(const mpmrt_array *heights, bounds box, errors *errors, relief *relief) {
    int cells[2] = {heights->width - 1, (int)heights->count - 1};
    vector size = bounds_size(box);
    *relief = (struct relief){{box.min.at[0], box.min.at[2]},
                              {size.at[0] / cells[0], size.at[2] / cells[1]},
                              box.min.at[1],
                              {cells[0], cells[1]}};
    for (size_t count = 0; count != 1; relief->levels++) {
        int level = relief->levels;
        count = (size_t)squares_along(relief, level, 0) * (size_t)squares_along(relief, level, 1);
        relief->firsts[level + 1] = relief->firsts[level] + count;
    }
    relief->slabs = malloc(relief->firsts[relief->levels] * sizeof(slab));
    if (!relief->slabs) {
        return OUT_OF_MEMORY(errors);
    }
    slab *next = relief->slabs;
    for (int level = 0; level < relief->levels; level++) {
        for (int z = 0; z < squares_along(relief, level, 1); z++) {
            for (int x = 0; x < squares_along(relief, level, 0); x++) {
                *next++ = fit_slab(relief, heights, (square){level, {x, z}});
            }
        }
    }
    return MPMRT_OK;
}

void relief_free(relief *relief) {
    free(relief->slabs);
    relief->slabs = NULL;
}

static quad quad_from(double x, double y, double z, double w) {
    return quad_of((vector){{x, y, z}}, w);
}

mpmrt_status relief_encode(const relief *relief, double band, errors *errors, dynarray *quads) {
    const quad header[] = {
        quad_from(relief->low[0], relief->floor, relief->low[1], band),
        quad_from(relief->step[0], relief->step[1], relief->cells[0], relief->cells[1])};
    for (size_t i = 0; i < COUNT_OF(header); i++) {
        dynarray_add(quads, &header[i]);
    }
    for (int level = 0; level < relief->levels; level++) {
        size_t first = COUNT_OF(header) + (size_t)relief->levels + relief->firsts[level];
        dynarray_add(quads, &(quad){.words = {(uint32_t)first}});
    }
    for (size_t i = 0; i < relief->firsts[relief->levels]; i++) {
        const slab *slab = &relief->slabs[i];
        quad numbers = quad_from(slab->slope[0], slab->slope[1], slab->height, slab->spread);
        dynarray_add(quads, &numbers);
    }
    return dynarray_check(quads, errors);
}

/* ---- Searching ------------------------------------------------------------------------------- */

typedef struct search {
    const relief *relief;
    double across[2], y; /* the point, with x and z from the grid's corner */
    double least;        /* the square of the least distance so far */
} search;

/* A square's slab, its half sides, and the offset of the point from the slab's middle. */
typedef struct sighting {
    slab slab;
    double half[2], across[2], y;
} sighting;

static inline sighting sighting_of(const search *search, square square) {
    const relief *relief = search->relief;
    sighting seen = {*slab_of(relief, square)};
    for (int axis = 0; axis < 2; axis++) {
        int start = square.at[axis] << square.level;
        seen.half[axis] = (end_of(relief, square, axis) - start) * relief->step[axis] / 2;
        seen.across[axis] = search->across[axis] - start * relief->step[axis] - seen.half[axis];
    }
    seen.y = search->y - seen.slab.height;
    return seen;
}

static inline double squared_excess(double x, double limit) {
    double excess = greater(fabs(x) - limit, 0);
    return excess * excess;
}

/* A lower bound on the squared distance from a square's top: the better of that from the box around
 * the slab, and that along the slab's normal and within its plane. */
static double bound_for(const search *search, square square) {
    sighting seen = sighting_of(search, square);
    const double *slope = seen.slab.slope;
    double spread = fabs(seen.slab.spread);
    double upright = 1 / (1 + slope[0] * slope[0] + slope[1] * slope[1]);
    double above = seen.y - slope[0] * seen.across[0] - slope[1] * seen.across[1];
    double rise = fabs(slope[0]) * seen.half[0] + fabs(slope[1]) * seen.half[1];
    double from_box = squared_excess(seen.y, rise + spread);
    double from_slab = upright * squared_excess(above, spread);
    for (int axis = 0; axis < 2; axis++) {
        double lean = upright * slope[axis];
        from_box += squared_excess(seen.across[axis], seen.half[axis]);
        from_slab +=
            squared_excess(seen.across[axis] + above * lean, seen.half[axis] + spread * fabs(lean));
    }
    return greater(from_box, from_slab);
}

static inline double squared_from_segment(double x, double y, double z, const double edge[3]) {
    double length = edge[0] * edge[0] + edge[1] * edge[1] + edge[2] * edge[2];
    double along = clamped((x * edge[0] + y * edge[1] + z * edge[2]) / length, 0, 1);
    x -= along * edge[0];
    y -= along * edge[1];
    z -= along * edge[2];
    return x * x + y * y + z * z;
}

/* The squared distance from one of a cell's triangles, whose rim runs from the cell's low corner
 * along the axis `first`, and then along the other. */
static double squared_from_triangle(const sighting *seen, int first) {
    const slab *slab = &seen->slab;
    const double sides[2] = {2 * seen->half[first], 2 * seen->half[!first]};
    const double rises[2] = {slab->slope[first] * sides[0] - 2 * slab->spread,
                             slab->slope[!first] * sides[1] + 2 * slab->spread};
    const double slope[2] = {rises[0] / sides[0], rises[1] / sides[1]};
    double u = seen->across[first] + seen->half[first];
    double v = seen->across[!first] + seen->half[!first];
    double y = seen->y + (rises[0] + rises[1]) / 2 - slab->spread;
    double above = y - slope[0] * u - slope[1] * v;
    double drop = above / (1 + slope[0] * slope[0] + slope[1] * slope[1]);
    const double foot[2] = {(u + drop * slope[0]) / sides[0], (v + drop * slope[1]) / sides[1]};
    if (foot[1] >= 0 && foot[1] <= foot[0] && foot[0] <= 1) {
        return above * drop;
    }
    double one = squared_from_segment(u, y, v, (double[]){sides[0], rises[0], 0});
    double other =
        squared_from_segment(u - sides[0], y - rises[0], v, (double[]){0, rises[1], sides[1]});
    double diagonal =
        squared_from_segment(u, y, v, (double[]){sides[0], rises[0] + rises[1], sides[1]});
    return lesser(lesser(one, other), diagonal);
}

static void visit_cell(search *search, square cell) {
    sighting seen = sighting_of(search, cell);
    for (int first = 0; first < 2; first++) {
        search->least = lesser(search->least, squared_from_triangle(&seen, first));
    }
}

/* Visits those of the 2 x 2 squares from `first` that may hold a nearer point, nearest first. */
// NOLINTNEXTLINE(misc-no-recursion): each call is a level lower
static void visit_squares(search *search, square first) {
    square squares[4];
    double bounds[4];
    for (int n = 0; n < 4; n++) {
        squares[n] = (square){first.level, {first.at[0] + n % 2, first.at[1] + n / 2}};
        bool exists = squares[n].at[0] < squares_along(search->relief, first.level, 0) &&
                      squares[n].at[1] < squares_along(search->relief, first.level, 1);
        bounds[n] = exists ? bound_for(search, squares[n]) : INFINITY;
    }
    for (;;) {
        int best = 0;
        for (int n = 1; n < 4; n++) {
            best = bounds[n] < bounds[best] ? n : best;
        }
        if (!(bounds[best] < search->least)) {
            return;
        }
        bounds[best] = INFINITY;
        const int *at = squares[best].at;
        if (first.level == 0) {
            visit_cell(search, squares[best]);
        } else {
            visit_squares(search, (square){first.level - 1, {2 * at[0], 2 * at[1]}});
        }
    }
}

static int cell_at(const relief *relief, int axis, double across) {
    return (int)clamped(across / relief->step[axis], 0, relief->cells[axis] - 1);
}

/* The first of the smallest 2 x 2 squares that cover all cells within `reach` of the point. */
static square squares_around(const search *search, double reach) {
    square low = {0};
    int high[2];
    for (int axis = 0; axis < 2; axis++) {
        low.at[axis] = cell_at(search->relief, axis, search->across[axis] - reach);
        high[axis] = cell_at(search->relief, axis, search->across[axis] + reach);
    }
    for (; high[0] > low.at[0] + 1 || high[1] > low.at[1] + 1; low.level++) {
        for (int axis = 0; axis < 2; axis++) {
            low.at[axis] /= 2;
            high[axis] /= 2;
        }
    }
    return low;
}

/* The height of the top at a place within the grid. */
static double height_at(const relief *relief, const double across[2]) {
    square cell = {0, {cell_at(relief, 0, across[0]), cell_at(relief, 1, across[1])}};
    sighting seen = sighting_of(&(search){relief, {across[0], across[1]}}, cell);
    double off_diagonal = fabs(seen.across[0] / seen.half[0] - seen.across[1] / seen.half[1]);
    return seen.slab.height + seen.slab.slope[0] * seen.across[0] +
           seen.slab.slope[1] * seen.across[1] + seen.slab.spread * (1 - off_diagonal);
}

/* How far a point is behind the floor and the walls. */
static double depth_in_casing(const relief *relief, vector point) {
    double depth = point.at[1] - relief->floor;
    for (int axis = 0; axis < 2; axis++) {
        double across = point.at[axis ? 2 : 0] - relief->low[axis];
        depth = lesser(depth, lesser(across, relief->cells[axis] * relief->step[axis] - across));
    }
    return depth;
}

bool relief_encases(const relief *relief, vector point) {
    const double ROUNDING = 1e-9;
    return depth_in_casing(relief, point) > -ROUNDING;
}

double relief_distance(const relief *relief, vector point, bool has_casing) {
    search search = {
        relief, {point.at[0] - relief->low[0], point.at[2] - relief->low[1]}, point.at[1]};
    double within[2]; /* the nearest place within the grid */
    double aside = 0; /* the squared distance from there */
    for (int axis = 0; axis < 2; axis++) {
        within[axis] = clamped(search.across[axis], 0, relief->cells[axis] * relief->step[axis]);
        aside += squared_excess(search.across[axis] - within[axis], 0);
    }
    double above = search.y - height_at(relief, within);
    double depth = has_casing && above <= 0 ? depth_in_casing(relief, point) : INFINITY;
    if (depth <= 0) {
        double below = greater(relief->floor - search.y, 0);
        return sqrt(aside + below * below);
    }
    search.least = lesser(aside + above * above, depth * depth);
    visit_squares(&search, squares_around(&search, sqrt(search.least)));
    return copysign(sqrt(search.least), above);
}
