// The stages of a V-cycle, which leaves in ESTIMATE a rough solution for RIGHT. Each level joins
// two cells along each axis. Two Jacobi sweeps with Chebyshev's weights come before and after it,
// which need no colouring and keep the cycle symmetric.
layout(local_size_x = 256) in;

// As in numerics/poisson.c. BOTTOM takes all the levels from `level` on, in one work group.
#define COARSEN 0
#define INVERT 1
#define SMOOTH 2
#define RESTRICT 3
#define PROLONG 4
#define SMOOTH_AGAIN 5
#define MULTIPLY 6
#define BOTTOM 7

#if STAGE == BOTTOM
#define POISSON_ACCESS coherent
#endif
#include "numerics/dispatch.glsl"
#include "numerics/poisson.glsl"

#if STAGE == BOTTOM // which reads what it has written
#define VALUE PLANE
#define LINKS(i) links[i]
#else
#define VALUE GIVEN_PLANE
VIEW(samplerBuffer, poisson_links, vec4)
#define LINKS(i) FETCH(poisson_links, vec4, links, i)
#endif

uniform ivec4 levels[24]; // the size, and in w the index of its first cell
uniform int level, last_level;

const float WEIGHTS[2] = float[](0.57, 1.73);

uint count_in(int n) {
    return uint(levels[n].x * levels[n].y * levels[n].z);
}

uint index_in(int n, ivecd cell) {
    return uint(levels[n].w) + flatten(cell, ivecd(levels[n]));
}

// What a stage multiplies by the matrix.
float operand(int stage, int n, ivecd cell) {
    uint i = index_in(n, cell);
    if (stage == SMOOTH) {
        return WEIGHTS[0] * VALUE(INVERSE, i) * VALUE(RIGHT, i);
    } else if (stage == PROLONG) {
        return VALUE(ESTIMATE, i) + VALUE(ESTIMATE, index_in(n + 1, cell / 2));
    }
    return VALUE(stage == RESTRICT ? ESTIMATE : stage == MULTIPLY ? DIRECTION : SPARE, i);
}

// By differences, so that a large common part is not lost in rounding.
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

ivecd corner_of(int k) {
    return ivecd(ivec3(k, k >> 1, k >> 2) & 1);
}

// Half of Galerkin's links are those of the same problem on cells twice the size.
void coarsen(int n, ivecd cell) {
    vec4 sum = vec4(0.0);
    for (int k = 0; k < 1 << DIM; k++) {
        ivecd child = 2 * cell + corner_of(k);
        if (all(lessThan(child, ivecd(levels[n - 1])))) {
            sum += vec4(1 - widen(corner_of(k)), 1.0) * LINKS(index_in(n - 1, child));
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
    for (int k = 0; k < 1 << DIM; k++) {
        ivecd child = 2 * cell + corner_of(k);
        uint i = index_in(n - 1, child);
        if (all(lessThan(child, ivecd(levels[n - 1]))) && VALUE(INVERSE, i) > 0.0) {
            sum += VALUE(RIGHT, i) - product(RESTRICT, n - 1, child);
        }
    }
    PLANE(RIGHT, index_in(n, cell)) = sum;
}

void sweep(int stage, int n, ivecd cell) {
    uint i = index_in(n, cell);
    float inverse = VALUE(INVERSE, i), result = 0.0;
    if (inverse > 0.0) {
        float weight = WEIGHTS[stage == SMOOTH_AGAIN ? 0 : 1], found = product(stage, n, cell);
        result = stage == MULTIPLY
                     ? found
                     : operand(stage, n, cell) + weight * inverse * (VALUE(RIGHT, i) - found);
    }
    PLANE(stage == PROLONG ? SPARE : stage == MULTIPLY ? PRODUCT : ESTIMATE, i) = result;
}

void run(int stage, int n, uint i) {
    ivecd cell = unflatten(i, ivecd(levels[n]));
    if (stage == COARSEN) {
        coarsen(n, cell);
    } else if (stage == INVERT) {
        invert(n, cell);
    } else if (stage == RESTRICT) {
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
#if STAGE == BOTTOM
    for (int n = level; n <= last_level; n++) {
        if (n > level) {
            RUN_IN_GROUP(RESTRICT, n)
        }
        RUN_IN_GROUP(SMOOTH, n)
    }
    for (int n = last_level - 1; n >= level; n--) {
        RUN_IN_GROUP(PROLONG, n)
        RUN_IN_GROUP(SMOOTH_AGAIN, n)
    }
#else
    if (thread_index() < count_in(level)) {
        run(STAGE, level, thread_index());
    }
#endif
}
