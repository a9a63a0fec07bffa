// The stages of a V-cycle, which leaves in ESTIMATE a rough solution for RIGHT. Each level joins
// two cells along each axis. The smoother is two Jacobi sweeps with Chebyshev's weights, which need
// no colouring and keep the cycle symmetric.
layout(local_size_x = 256) in;

#include "numerics/shared.h"

#if STAGE == MG_BOTTOM
#define POISSON_ACCESS coherent
#endif
#include "numerics/dispatch.glsl"
#include "numerics/poisson.glsl"

#if STAGE == MG_BOTTOM // which reads what it has written
#define VALUE PLANE
#define LINKS(i) links[i]
#else
#define VALUE GIVEN_PLANE
VIEW(samplerBuffer, poisson_links, vec4)
#define LINKS(i) FETCH(poisson_links, vec4, links, i)
#endif

uniform ivec4 levels[POISSON_LEVELS]; // the size, and in w the index of its first cell
uniform int level, last_level;

const float WEIGHTS[2] = float[](0.57, 1.73);

uint count_in(int n) {
    return uint(levels[n].x * levels[n].y * levels[n].z);
}

uint index_in(int n, ivecd cell) {
    return uint(levels[n].w) + flatten(cell, ivecd(levels[n]));
}

// The vector that a stage multiplies by the matrix. Smoothing folds its first sweep into this.
float operand(int stage, int n, ivecd cell) {
    uint i = index_in(n, cell);
    if (stage == MG_SMOOTH) {
        return WEIGHTS[0] * VALUE(INVERSE, i) * VALUE(RIGHT, i);
    } else if (stage == MG_PROLONG) {
        return VALUE(ESTIMATE, i) + VALUE(ESTIMATE, index_in(n + 1, cell / 2));
    }
    return VALUE(stage == MG_RESTRICT ? ESTIMATE : stage == MG_MULTIPLY ? DIRECTION : SPARE, i);
}

// The matrix times the operand, summed as differences so that a large common part cancels exactly.
float product(int stage, int n, ivecd cell) {
    ivecd size = ivecd(levels[n]);
    vec4 own = LINKS(index_in(n, cell));
    float x = operand(stage, n, cell), sum = own.w * x;
    for (int axis = 0; axis < DIM; axis++) {
        ivecd below = wrapped(cell - unit_along(axis), size);
        ivecd above = wrapped(cell + unit_along(axis), size);
        sum += own[axis] * (x - operand(stage, n, below)) +
               LINKS(index_in(n, above))[axis] * (x - operand(stage, n, above));
    }
    return sum;
}

// Halving Galerkin's coarse links gives those of the same problem on cells twice the size.
void coarsen(int n, ivecd cell) {
    vec4 sum = vec4(0.0);
    EACH_CORNER(k) {
        ivecd child = 2 * cell + corner_offset(k);
        if (all(lessThan(child, ivecd(levels[n - 1])))) {
            sum += vec4(1 - widen(corner_offset(k)), 1.0) * LINKS(index_in(n - 1, child));
        }
    }
    links[index_in(n, cell)] = 0.5 * sum * vec4(greaterThan(levels[n].xyz, ivec3(1)), 1.0);
}

void invert(int n, ivecd cell) {
    float sum = dot(LINKS(index_in(n, cell)), vec4(1.0));
    for (int axis = 0; axis < DIM; axis++) {
        sum += LINKS(index_in(n, wrapped(cell + unit_along(axis), ivecd(levels[n]))))[axis];
    }
    PLANE(INVERSE, index_in(n, cell)) = sum > 0.0 ? 1.0 / sum : 0.0;
}

void restrict_to(int n, ivecd cell) {
    float sum = 0.0;
    EACH_CORNER(k) {
        ivecd child = 2 * cell + corner_offset(k);
        uint i = index_in(n - 1, child);
        if (all(lessThan(child, ivecd(levels[n - 1]))) && VALUE(INVERSE, i) > 0.0) {
            sum += VALUE(RIGHT, i) - product(MG_RESTRICT, n - 1, child);
        }
    }
    PLANE(RIGHT, index_in(n, cell)) = sum;
}

void sweep(int stage, int n, ivecd cell) {
    uint i = index_in(n, cell);
    float inverse = VALUE(INVERSE, i), result = 0.0;
    if (inverse > 0.0) {
        float weight = WEIGHTS[stage == MG_POST_SMOOTH ? 0 : 1], found = product(stage, n, cell);
        result = stage == MG_MULTIPLY
                     ? found
                     : operand(stage, n, cell) + weight * inverse * (VALUE(RIGHT, i) - found);
    }
    PLANE(stage == MG_PROLONG ? SPARE : stage == MG_MULTIPLY ? PRODUCT : ESTIMATE, i) = result;
}

void run(int stage, int n, uint i) {
    ivecd cell = unflatten(i, ivecd(levels[n]));
    if (stage == MG_COARSEN) {
        coarsen(n, cell);
    } else if (stage == MG_INVERT) {
        invert(n, cell);
    } else if (stage == MG_RESTRICT) {
        restrict_to(n, cell);
    } else {
        sweep(stage, n, cell);
    }
}

#define RUN_IN_GROUP(stage, n)                                                                     \
    for (uint i = gl_LocalInvocationIndex; i < count_in(n); i += gl_WorkGroupSize.x) {             \
        run(stage, n, i);                                                                          \
    }                                                                                              \
    memoryBarrierBuffer();                                                                         \
    barrier();

void main() {
#if STAGE == MG_BOTTOM
    for (int n = level; n <= last_level; n++) {
        if (n > level) {
            RUN_IN_GROUP(MG_RESTRICT, n)
        }
        RUN_IN_GROUP(MG_SMOOTH, n)
    }
    for (int n = last_level - 1; n >= level; n--) {
        RUN_IN_GROUP(MG_PROLONG, n)
        RUN_IN_GROUP(MG_POST_SMOOTH, n)
    }
#else
    if (thread_index() < count_in(level)) {
        run(STAGE, level, thread_index());
    }
#endif
}
