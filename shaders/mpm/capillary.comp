// Surface tension, one work group per block: how the area of the liquids' surfaces changes with
// each node's share of liquid. Particles are pushed down the slope of that potential
// (mpm/mixture.glsl).
//
// The area is the sum of the steepness of a level that steps across the surface. Since the force is
// that sum's derivative, it cannot feed the currents that a force from a curvature or from a
// surface stress stirs up. The level is smoothed first, or disorder would pin a surface in place.
layout(local_size_x = 64) in;

#define NODE_ACCESS
#include "mpm/neighbours.glsl"
#include "mpm/velocities.glsl"
#include "mpm/walls.glsl"
#include "numerics/dispatch.glsl"
#include "sim/collider.glsl"

// Each stage has fewer points along an axis than the one before.
const int SAMPLED = BLOCK + 6, SMOOTHED = BLOCK + 4, CELLS = BLOCK + 3, CURVED = BLOCK + 2;

#define COUNT(side) uint((side) * (side) * (DIM == 3 ? (side) : 1))
#define EACH_OF(n, side) for (uint n = gl_LocalInvocationIndex; n < COUNT(side); n += 64u)
#define AT(point, side) flatten(point, ivecd(side))
#define POINT(n, side) unflatten(n, ivecd(side))

// A level is a weighted mean: x is its sum, and y its weight. At a free surface it is the share of
// the open space that is liquid, so a liquid meets a solid at right angles. At an interface it is
// the liquids' mean tension.
shared vec2 sampled[COUNT(SAMPLED)], levels[COUNT(SMOOTHED)], potentials[COUNT(CURVED)];
shared vecd normals[COUNT(CELLS)];
shared uint slots_around[COUNT(3)];
shared uint colliders_near[MAX_COLLIDERS / 32u];

// The level bends to a stop here, so that disorder within a liquid is no surface. Any sharper a
// bend, and a surface would catch on the grid.
const float FULL = 0.95;

float bent(float level) {
    float s = min(level / FULL, 1.0);
    return (4.0 * s - s * s * s * s) / 3.0;
}

float bend_slope(float level) {
    float s = min(level / FULL, 1.0);
    return 4.0 * (1.0 - s * s * s) / (3.0 * FULL);
}

float smoothing_weight(uint k) {
    vec3 weights = mix(vec3(0.25), vec3(0.5), equal(widen(POINT(k, 3)), ivec3(1)));
    return weights.x * weights.y * (DIM == 3 ? weights.z : 1.0);
}

// A corner's part in the gradient across a cell.
vecd part_in_gradient(uint corner) {
    return vecd(2 * POINT(corner, 2) - 1) * 2.0 / float(CORNERS);
}

void look_around(Site site) {
    EACH_OF(k, 3) {
        Site beside = site_of_nodes(site.block + POINT(k, 3) - 1, site.field);
        bool exists = all(lessThan(uvecd(beside.block), uvecd(block_span)));
        slots_around[k] = exists ? find_slot(beside) : NOWHERE;
    }
#if COLLIDERS
    if (gl_LocalInvocationIndex < MAX_COLLIDERS / 32u) {
        colliders_near[gl_LocalInvocationIndex] = 0u;
    }
    barrier();
    vecd middle = dx * (vecd(BLOCK * site.block - MARGIN) + 0.5 * float(BLOCK - 1));
    float reach = dx * (0.5 * float(SAMPLED - 1) * sqrt(float(DIM)) + 0.5 * float(SUPPORT));
    for (uint c = gl_LocalInvocationIndex; c < collider_count; c += 64u) {
        if (!has_flag(c, IS_SINK) && collider_at(c, middle).w < 1.2 * reach) {
            atomicOr(colliders_near[c / 32u], 1u << (c % 32u));
        }
    }
#endif
}

// From the shapes themselves, since a node with no liquid may not exist.
float share_in_solids(ivecd point) {
    float free = 1.0 - share_in_walls(point);
#if COLLIDERS
    for (uint word = 0u; 32u * word < collider_count; word++) {
        for (uint bits = colliders_near[word]; bits != 0u; bits &= bits - 1u) {
            float distance =
                collider_at(32u * word + uint(findLSB(bits)), dx * vecd(point - MARGIN)).w;
            free *= share_below(distance / dx);
        }
    }
#endif
    return 1.0 - free;
}

void take_samples(Site site, bool is_free) {
    EACH_OF(n, SAMPLED) {
        ivecd shifted = POINT(n, SAMPLED) - 3 + BLOCK;
        Node node = Node(slots_around[AT(shifted / BLOCK, 3)], AT(shifted % BLOCK, BLOCK));
        vec4 mixture = node.slot == NOWHERE ? vec4(0.0) : nodes[mixture_index(node)];
        if (is_free) {
            float solid = mixture.w + share_in_solids(BLOCK * (site.block - 1) + shifted);
            sampled[n] = vec2(mixture.z, max(1.0 - solid, min(mixture.z, 1.0)));
        } else {
            sampled[n] = mixture.z * vec2(mixture.y / top_tension, 1.0);
        }
    }
}

// Leaves the level itself in x.
void smooth_samples() {
    EACH_OF(n, SMOOTHED) {
        vec2 sum = vec2(0.0);
        for (uint k = 0u; k < COUNT(3); k++) {
            sum += smoothing_weight(k) * sampled[AT(POINT(n, SMOOTHED) + POINT(k, 3), SAMPLED)];
        }
        levels[n] = vec2(sum.x / max(sum.y, 1e-6), sum.y);
    }
}

// Times each cell's weight, which vanishes with that of any corner.
void find_normals(bool is_free) {
    EACH_OF(n, CELLS) {
        vecd gradient = vecd(0.0);
        float weight = 1.0;
        for (uint k = 0u; k < uint(CORNERS); k++) {
            vec2 level = levels[AT(POINT(n, CELLS) + POINT(k, 2), SMOOTHED)];
            gradient += part_in_gradient(k) * (is_free ? bent(level.x) : level.x);
            weight = min(weight, level.y);
        }
        normals[n] =
            weight * gradient * inversesqrt(dot(gradient, gradient) + (is_free ? 1e-5 : 1e-7));
    }
}

// How the area changes with a level's sum, and with its weight.
void find_potentials(bool is_free) {
    EACH_OF(n, CURVED) {
        float curvature = 0.0;
        for (uint k = 0u; k < uint(CORNERS); k++) {
            curvature -=
                dot(part_in_gradient(k), normals[AT(POINT(n, CURVED) + POINT(k, 2), CELLS)]);
        }
        vec2 level = levels[AT(POINT(n, CURVED) + 1, SMOOTHED)];
        curvature *= (is_free ? bend_slope(level.x) : 1.0) / max(level.y, 1e-6);
        potentials[n] = curvature * vec2(1.0, -level.x);
    }
}

// For the thread's own node. All threads call it.
vec2 potential_of(Site site, bool is_free) {
    barrier();
    take_samples(site, is_free);
    barrier();
    smooth_samples();
    barrier();
    find_normals(is_free);
    barrier();
    find_potentials(is_free);
    barrier();
    vec2 sum = vec2(0.0);
    for (uint k = 0u; k < COUNT(3); k++) {
        ivecd point = POINT(gl_LocalInvocationIndex, BLOCK) + POINT(k, 3);
        sum += smoothing_weight(k) * potentials[AT(point, CURVED)];
    }
    return sum;
}

// A liquid's potential is this times its surface tension, its interfacial tension, and 1.
void main() {
    uint slot = group_index();
    if (slot >= block_count) {
        return;
    }
    Site site = site_in(slot);
    look_around(site);
    vec3 potential = vec3(potential_of(site, true).x, 0.0, 0.0);
#if INTERFACES
    potential.yz = potential_of(site, false) * vec2(1.0, top_tension);
#endif
    nodes[potential_index(Node(slot, gl_LocalInvocationIndex))] = vec4(potential, 0.0);
}
