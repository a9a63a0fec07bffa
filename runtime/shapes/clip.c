#include "shapes/clip.h"

typedef struct simplex {
    vector corners[4];
    double values[4];
    double volume;
} simplex;

/* Splits an edge that crosses the plane, until each piece lies on one side. */
// NOLINTNEXTLINE(misc-no-recursion): each level puts one more corner on the plane
static void clip_simplex(const simplex *whole, int count, fragment *sum) {
    int in = -1;
    int out = -1;
    for (int i = 0; i < count; i++) {
        in = whole->values[i] < 0 ? i : in;
        out = whole->values[i] > 0 ? i : out;
    }
    if (in < 0) {
        return;
    }
    if (out < 0) {
        sum->volume += whole->volume;
        for (int i = 0; i < count; i++) {
            sum->moment = vector_add_scaled(sum->moment, whole->volume / count, whole->corners[i]);
        }
        return;
    }
    double along = whole->values[in] / (whole->values[in] - whole->values[out]);
    vector edge = vector_subtract(whole->corners[out], whole->corners[in]);
    for (int side = 0; side < 2; side++) {
        simplex piece = *whole;
        piece.corners[side ? in : out] = vector_add_scaled(whole->corners[in], along, edge);
        piece.values[side ? in : out] = 0;
        piece.volume *= side ? 1 - along : along;
        clip_simplex(&piece, count, sum);
    }
}

fragment whole_box(vector size) {
    return (fragment){size.at[0] * size.at[1] * (size.size == 3 ? size.at[2] : 1),
                      {.size = size.size}};
}

/* Cuts the box into simplices, one for each order of the axes, and clips those. */
fragment clip_box(vector size, half_space kept) {
    static const int orders[6][3] = {{0, 1, 2}, {1, 0, 2}, {0, 2, 1},
                                     {2, 0, 1}, {1, 2, 0}, {2, 1, 0}};
    int dimension = size.size == 3 ? 3 : 2;
    int count = dimension == 3 ? 6 : 2;
    fragment sum = {0, {.size = dimension}};
    for (int n = 0; n < count; n++) {
        simplex path = {{vector_scale(size, -0.5)}, .volume = whole_box(size).volume / count};
        for (int i = 0; i < dimension; i++) {
            path.corners[i + 1] = path.corners[i];
            path.corners[i + 1].at[orders[n][i]] *= -1;
        }
        for (int i = 0; i <= dimension; i++) {
            path.values[i] = half_space_at(kept, path.corners[i]);
        }
        clip_simplex(&path, dimension + 1, &sum);
    }
    return sum;
}
