// The stages of a V-cycle, which leaves in ESTIMATE a rough solution for RIGHT. The smoother is two
// Jacobi sweeps with Chebyshev's weights, which need no colouring and keep the cycle symmetric.
#include "numerics/relay.glsl"

#define LINK_ACCESS readonly
#define POISSON_ACCESS RELAYED
#include "numerics/multigrid_levels.glsl"

VIEW(samplerBuffer, poisson_links, vec4)
#define LINKS(i) FETCH(poisson_links, vec4, links, i)

// These damp the eigenvalues from about 0.7 to 2 in 2D, and from 0.4 to 2 in 3D.
const float WEIGHTS[2] = float[](0.56, DIM == 3 ? 1.6 : 1.25);

// A GPU gives a thread to each child of a coarse cell.
const uint TEAM = bool(SOFTWARE) ? 1u : 1u << DIM;

uniform int bottom_level; // one work group runs it and all coarser levels, in shared memory

shared float bottom_planes[SPARE + 1u][BOTTOM_CELLS];
shared vec2 terms[GROUP_SIZE];

// Each function's `is_bottom` is a constant at the call, so it costs nothing.
float value_of(bool is_bottom, uint plane, uint i) {
    return is_bottom ? bottom_planes[min(plane, SPARE)][i - uint(levels[bottom_level].w)]
                     : GIVEN_PLANE(plane, i);
}

void store(bool is_bottom, uint plane, uint i, float value) {
    if (is_bottom) {
        bottom_planes[plane][i - uint(levels[bottom_level].w)] = value;
    } else {
        PLANE(plane, i) = value;
    }
}

// Also takes the first sweep, which starts from zero and so needs no neighbour.
void store_right(bool is_bottom, uint i, float right, float inverse) {
    store(is_bottom, RIGHT, i, right);
    store(is_bottom, SPARE, i, WEIGHTS[0] * inverse * right);
}

// The vector that a stage multiplies by the matrix.
float operand(bool is_bottom, int stage, int n, ivecd cell) {
    uint i = index_in(n, cell);
    if (stage == MG_PROLONG) {
        return value_of(is_bottom, ESTIMATE, i) +
               value_of(is_bottom, ESTIMATE, index_in(n + 1, cell / 2));
    }
    return value_of(is_bottom,
                    stage == MG_RESTRICT   ? ESTIMATE
                    : stage == CG_MULTIPLY ? DIRECTION
                                           : SPARE,
                    i);
}

// A cell's operand, and the matrix times the operand, which is summed as differences so that a
// large common part cancels exactly. Both are 0 in a cell that takes no part.
vec2 multiply(bool is_bottom, int stage, int n, ivecd cell, float inverse) {
    if (inverse == 0.0) {
        return vec2(0.0);
    }
    ivecd size = ivecd(levels[n]);
    vec4 own = LINKS(index_in(n, cell));
    float x = operand(is_bottom, stage, n, cell), sum = own.w * x;
    for (int axis = 0; axis < DIM; axis++) {
        ivecd below = wrapped(cell - unit_along(axis), size);
        ivecd above = wrapped(cell + unit_along(axis), size);
        sum += own[axis] * (x - operand(is_bottom, stage, n, below)) +
               LINKS(index_in(n, above))[axis] * (x - operand(is_bottom, stage, n, above));
    }
    return vec2(x, sum);
}

// Returns the thread's part of RIGHT . ESTIMATE.
float sweep(bool is_bottom, int stage, int n, Job job) {
    float weight = WEIGHTS[stage == MG_POST_SMOOTH ? 0 : 1], slope = 0.0;
    EACH_ITEM(job, item, count_in(n)) {
        uint i = uint(levels[n].w) + item;
        float inverse = value_of(is_bottom, INVERSE, i), right = value_of(is_bottom, RIGHT, i);
        vec2 found = multiply(is_bottom, stage, n, unflatten(item, ivecd(levels[n])), inverse);
        float result = found.x + weight * inverse * (right - found.y);
        store(is_bottom, stage == MG_PROLONG ? SPARE : ESTIMATE, i, result);
        slope += right * result;
    }
    return slope;
}

float residual_of(bool is_bottom, int n, ivecd cell) {
    ivecd nearest = min(cell, ivecd(levels[n]) - 1);
    uint i = index_in(n, nearest);
    float inverse = value_of(is_bottom, INVERSE, i);
    return float(cell == nearest && inverse > 0.0) *
           (value_of(is_bottom, RIGHT, i) -
            multiply(is_bottom, MG_RESTRICT, n, nearest, inverse).y);
}

float sum_in_team(float term) {
#if !SOFTWARE
    terms[gl_LocalInvocationIndex].x = term;
    barrier();
    for (uint k = 1u; k < TEAM; k++) {
        term += terms[gl_LocalInvocationIndex ^ k].x;
    }
    barrier();
#endif
    return term;
}

void restrict_to(bool is_bottom, int n, Job job) {
    uint thread = gl_LocalInvocationIndex, count = count_in(n);
    for (uint first = job.index * GROUP_SIZE; first < TEAM * count;
         first += job.count * GROUP_SIZE) {
        uint item = (first + thread) / TEAM, i = uint(levels[n].w) + item;
        float sum = 0.0, inverse = 0.0;
        if (item < count) {
            ivecd cell = unflatten(item, ivecd(levels[n]));
            inverse = value_of(is_bottom, INVERSE, i);
            for (uint k = 0u; k < 1u << DIM; k += TEAM) {
                int corner = int(k + thread % TEAM);
                sum += residual_of(is_bottom, n - 1, 2 * cell + corner_offset(corner));
            }
        }
        sum = sum_in_team(sum);
        if (item < count && thread % TEAM == 0u) {
            store_right(is_bottom, i, sum, inverse);
        }
    }
}

void run_bottom(Job job) {
    uint first = uint(levels[bottom_level].w);
    EACH_ITEM(job, item, plane_size - first) {
        store(true, INVERSE, first + item, GIVEN_PLANE(INVERSE, first + item));
        store_right(true, first + item, GIVEN_PLANE(RIGHT, first + item),
                    GIVEN_PLANE(INVERSE, first + item));
    }
    for (int n = bottom_level; n <= last_level; n++) {
        barrier();
        sweep(true, MG_SMOOTH, n, job);
        barrier();
        if (n < last_level) {
            restrict_to(true, n + 1, job);
        }
    }
    for (int n = last_level - 1; n >= bottom_level; n--) {
        sweep(true, MG_PROLONG, n, job);
        barrier();
        sweep(true, MG_POST_SMOOTH, n, job);
        barrier();
    }
    EACH_ITEM(job, item, count_in(bottom_level)) {
        PLANE(ESTIMATE, first + item) = value_of(true, ESTIMATE, first + item);
    }
}
