// The stages of conjugate gradients. The residual r is RIGHT, its preconditioned z is ESTIMATE, and
// p is DIRECTION. Each job leaves its part of a sum, and a later stage adds the parts in a fixed
// order.
layout(local_size_x = GROUP_SIZE) in;

#include "numerics/multigrid.glsl"

// The CG_SUMS sums, which are pairs: |r|^2 with the greatest |r|, at the start and now; r . z; and
// r . p with p . Ap.
const uint FIRST_RESIDUAL = 0u, RESIDUAL = 1u, SLOPE = 2u, LINE = 3u;

layout(std430) restrict RELAYED buffer poisson_progress {
    PoissonStatus status;
    vec2 parts[CG_SUMS][POISSON_JOBS];
};

const uint ROWS = bool(SOFTWARE) ? 8u : 32u;

uniform uint part_count, max_iterations;
uniform float share, enough;
uniform bool resumes;

shared vec2 row_totals[ROWS + 1u];

vec2 combine(uint sum, vec2 a, vec2 b) {
    return sum <= RESIDUAL ? vec2(a.x + b.x, max(a.y, b.y)) : a + b;
}

// Only the first thread has the result. `count` threads have a term.
vec2 reduce_in_group(uint sum, vec2 term, uint count) {
    uint thread = gl_LocalInvocationIndex;
    terms[thread] = term;
    barrier();
    if (thread < ROWS) {
        for (uint k = ROWS; k < count; k += ROWS) {
            term = combine(sum, term, terms[thread + k]);
        }
        row_totals[thread] = term;
    }
    barrier();
    if (thread == 0u) {
        for (uint k = 1u; k < ROWS; k++) {
            term = combine(sum, term, row_totals[k]);
        }
    }
    return term;
}

void leave_part(Job job, uint sum, vec2 term) {
    term = reduce_in_group(sum, term, GROUP_SIZE);
    if (gl_LocalInvocationIndex == 0u) {
        parts[sum][job.index] = term;
    }
}

vec2 total_of(uint sum) {
    vec2 term = vec2(0.0);
    for (uint k = gl_LocalInvocationIndex; k < part_count; k += GROUP_SIZE) {
        term = combine(sum, term, parts[sum][k]);
    }
    term = reduce_in_group(sum, term, min(gl_WorkGroupSize.x, POISSON_JOBS));
    if (gl_LocalInvocationIndex == 0u) {
        row_totals[ROWS] = term;
    }
    barrier();
    return row_totals[ROWS];
}

vec2 keep_residual(uint i, float left, vec2 norms) {
    store_right(false, i, left, GIVEN_PLANE(INVERSE, i));
    return combine(RESIDUAL, norms, vec2(left * left, abs(left)));
}

void begin(Job job, bool has_guess) {
    vec2 norms = vec2(0.0);
    EACH_ITEM(job, i, cell_count) {
        if (!resumes) {
            solution[i] = vec2(0.0);
        }
        // A failed solve may have left NaNs in the guess, which must not spoil this one.
        if (has_guess && !(GIVEN_PLANE(INVERSE, i) > 0.0 && abs(PLANE(DIRECTION, i)) < 1e15)) {
            PLANE(DIRECTION, i) = 0.0;
        }
        norms = keep_residual(i, GIVEN_PLANE(RIGHT, i), norms);
    }
    leave_part(job, FIRST_RESIDUAL, norms);
    if (gl_LocalInvocationIndex == 0u) {
        parts[RESIDUAL][job.index] = parts[FIRST_RESIDUAL][job.index];
    }
}

void judge(bool is_first) {
    vec2 first = total_of(FIRST_RESIDUAL), left = total_of(RESIDUAL);
    if (gl_LocalInvocationIndex > 0u) {
        return;
    }
    uint iterations = is_first ? 0u : status.iterations + 1u;
    bool has_converged =
        left.y <= enough || (left.y <= share * first.y && sqrt(left.x) <= share * sqrt(first.x));
    bool is_over = has_converged || iterations == max_iterations || isnan(left.x) || isinf(left.x);
    status.before = first.y;
    status.after = left.y;
    status.iterations = iterations;
    status.is_over = is_over;
    status.has_converged = has_converged;
    status.last_slope = is_first ? 0.0 : status.slope;
    if (is_over) {
        stop_relay();
    }
}

void turn(Job job) {
    float last_slope = status.last_slope, slope = total_of(SLOPE).x;
    EACH_ITEM(job, i, cell_count) {
        float kept = GIVEN_PLANE(DIRECTION, i);
        PLANE(DIRECTION, i) =
            GIVEN_PLANE(ESTIMATE, i) + (last_slope > 0.0 ? slope / last_slope * kept : 0.0);
    }
    if (job.index + gl_LocalInvocationIndex == 0u) {
        status.slope = slope;
    }
}

// Finds the sum LINE. If `multiplies`, it finds PRODUCT first.
void measure(Job job, bool multiplies) {
    vec2 line = vec2(0.0);
    EACH_ITEM(job, i, cell_count) {
        float right = GIVEN_PLANE(RIGHT, i);
        vec2 found = multiplies ? multiply(false, CG_MULTIPLY, 0, unflatten(i, ivecd(levels[0])),
                                           GIVEN_PLANE(INVERSE, i))
                                : vec2(GIVEN_PLANE(DIRECTION, i), GIVEN_PLANE(PRODUCT, i));
        if (multiplies) {
            PLANE(PRODUCT, i) = found.y;
        }
        line += found.x * vec2(right, found.y);
    }
    leave_part(job, LINE, line);
}

// Goes to the least error along the direction. A guess that is nearly level has almost no
// curvature, so its multiple is bounded.
void take_step(Job job, bool is_guess) {
    vec2 line = total_of(LINE), norms = vec2(0.0);
    float ratio = line.y > 0.0 ? line.x / line.y : 0.0;
    ratio = is_guess ? clamp(ratio, 0.0, 2.0) : ratio;
    EACH_ITEM(job, i, cell_count) {
        float left = GIVEN_PLANE(RIGHT, i) - ratio * GIVEN_PLANE(PRODUCT, i);
        Pair moved = plus(solution_in(i), exact_product(ratio, GIVEN_PLANE(DIRECTION, i)));
        norms = keep_residual(i, left, norms);
        solution[i] = vec2(moved.high, moved.low);
    }
    leave_part(job, RESIDUAL, norms);
}

void run_job(Job job) {
    int n = job.argument;
    if (job.stage == CG_BEGIN) {
        begin(job, bool(n));
    } else if (job.stage == CG_JUDGE) {
        judge(bool(n));
    } else if (job.stage == CG_TURN) {
        turn(job);
    } else if (job.stage == CG_MULTIPLY) {
        measure(job, true);
    } else if (job.stage == CG_MEASURE) {
        measure(job, false);
    } else if (job.stage == CG_STEP) {
        take_step(job, bool(n));
    } else if (job.stage == MG_SMOOTH) {
        sweep(false, MG_SMOOTH, n, job);
    } else if (job.stage == MG_RESTRICT) {
        restrict_to(false, n, job);
    } else if (job.stage == MG_BOTTOM) {
        run_bottom(job);
    } else if (job.stage == MG_PROLONG) {
        sweep(false, MG_PROLONG, n, job);
    } else {
        float slope = sweep(false, MG_POST_SMOOTH, n, job);
        if (n == 0) {
            leave_part(job, SLOPE, vec2(slope, 0.0));
        }
    }
}
