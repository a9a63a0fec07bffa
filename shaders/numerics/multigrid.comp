// Prepares the multigrid. The phase for a level inverts its diagonal, and makes the next one's
// links.
layout(local_size_x = GROUP_SIZE) in;

#include "numerics/relay.glsl"

#define LINK_ACCESS RELAYED
#include "numerics/multigrid_levels.glsl"

VIEW(samplerBuffer, poisson_links, vec4)
#define LINKS(i) FETCH(poisson_links, vec4, links, i)

void invert(int n, ivecd cell) {
    float sum = dot(LINKS(index_in(n, cell)), vec4(1.0));
    for (int axis = 0; axis < DIM; axis++) {
        sum += LINKS(index_in(n, wrapped(cell + unit_along(axis), ivecd(levels[n]))))[axis];
    }
    PLANE(INVERSE, index_in(n, cell)) = sum > 0.0 ? 1.0 / sum : 0.0;
}

// The middle of a coarse cell is half a fine cell farther from a leak, so half a link comes in
// series with it. That halves the leak of a side whose value is fixed, and leaves a weak one as it
// is.
float coarse_leak(vec4 fine) {
    float link = 2.0 * max(max(fine.x, fine.y), fine.z);
    return fine.w * (fine.w < link ? link / (link + fine.w) : 0.5);
}

// Halving Galerkin's coarse links gives those of the same problem on cells twice the size.
void coarsen(int n, ivecd cell) {
    vec4 sum = vec4(0.0);
    EACH_CORNER(k) {
        ivecd child = 2 * cell + corner_offset(k), nearest = min(child, ivecd(levels[n - 1]) - 1);
        vec4 fine = float(child == nearest) * LINKS(index_in(n - 1, nearest));
        sum += vec4(0.5 * vec3(1 - widen(corner_offset(k))) * fine.xyz, coarse_leak(fine));
    }
    links[index_in(n, cell)] = sum * vec4(greaterThan(levels[n].xyz, ivec3(1)), 1.0);
}

void run_job(Job job) {
    int n = job.argument;
    EACH_ITEM(job, i, count_in(n)) {
        invert(n, unflatten(i, ivecd(levels[n])));
    }
    EACH_ITEM(job, i, n < last_level ? count_in(n + 1) : 0u) {
        coarsen(n + 1, unflatten(i, ivecd(levels[n + 1])));
    }
}
