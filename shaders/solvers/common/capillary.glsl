// Surface tension's potential: the derivative of the surfaces' area by each node's share of liquid.
// A work group has a thread for each node of a block.
//
// The area is the sum of |grad level|, for a level that steps across the surface. A force that is
// that sum's derivative cannot feed the spurious currents that one from a curvature or a surface
// stress stirs up. The level is smoothed first, or disorder would pin a surface in place.
#include "lib/dimension.glsl"

// The includer defines the level at `offset` from the block's first node, and the spacing in cells.
vec2 sample_at(ivecd offset, bool is_free);
vecd node_spacing();

// The points along an axis in each stage. Each stage's stencil uses up some of the halo.
const int SAMPLED = BLOCK + 6, SMOOTHED = BLOCK + 4, CELLS = BLOCK + 3, CURVED = BLOCK + 2;

#define COUNT(side) uint((side) * (side) * (DIM == 3 ? (side) : 1))
#define EACH_OF(n, side) for (uint n = gl_LocalInvocationIndex; n < COUNT(side); n += 64u)
#define AT(point, side) flatten(point, ivecd(side))
#define NTH(n, side) unflatten(n, ivecd(side))

// A level is a weighted mean: x is its sum, and y its weight. At a free surface it is the share of
// the open space that is liquid, so a liquid meets a solid at right angles. At an interface it is
// the liquids' mean tension.
shared vec2 sampled[COUNT(SAMPLED)], levels[COUNT(SMOOTHED)], potentials[COUNT(CURVED)];
shared vecd normals[COUNT(CELLS)];

vec2 free_sample(float liquid, float open) {
    return vec2(liquid, max(open, min(liquid, 1.0)));
}

// The level saturates smoothly here, so that disorder within a liquid does not count as surface.
// With a sharper bend, a surface would catch on the grid.
const float FULL = 0.95;

float saturated(float level) {
    float s = min(level / FULL, 1.0);
    return (4.0 * s - s * s * s * s) / 3.0;
}

float saturation_slope(float level) {
    float s = min(level / FULL, 1.0);
    return 4.0 * (1.0 - s * s * s) / (3.0 * FULL);
}

// A surface's area does not change as it frays, so where no pressure holds them, particles drift
// off it. The area alone would even shed the tip of a sharp corner, since the curvature falls
// outwards. So this share of the energy is the sum of level (1 - level)^2 instead, which holds
// particles back and does not squeeze the liquid within.
#ifndef COHESION
#define COHESION 0.04 // more would stir a liquid that a grid moves
#endif

// MPM's particles fill the nodes unevenly. So there the cohesion ends where the level saturates, or
// it would act as a pressure within the liquid.
#ifndef FILLS_UNEVENLY
#define FILLS_UNEVENLY false
#endif

float cohesive_slope(float level) {
    const float END = FILLS_UNEVENLY ? FULL : 1.0;
    const float ACROSS_SURFACE = FILLS_UNEVENLY ? 0.2357 : 0.2465; // its sum, for nodes 1 apart
    float s = min(level / END, 1.0);
    return (1.0 - s) * (1.0 - 3.0 * s) /
           (END * ACROSS_SURFACE * length(node_spacing()) / sqrt(float(DIM)));
}

float smoothing_weight(uint k) {
    vec3 weights = mix(vec3(0.25), vec3(0.5), equal(widen(NTH(k, 3)), ivec3(1)));
    return weights.x * weights.y * (DIM == 3 ? weights.z : 1.0);
}

// A corner's weight in the gradient across a cell.
vecd gradient_weight(uint corner) {
    return vecd(2 * NTH(corner, 2) - 1) * 2.0 / (float(COUNT(2)) * node_spacing());
}

// Fills `levels`, whose x is the level itself and no longer its sum.
void smooth_samples() {
    EACH_OF(n, SMOOTHED) {
        vec2 sum = vec2(0.0);
        for (uint k = 0u; k < COUNT(3); k++) {
            sum += smoothing_weight(k) * sampled[AT(NTH(n, SMOOTHED) + NTH(k, 3), SAMPLED)];
        }
        levels[n] = vec2(sum.x / max(sum.y, 1e-6), sum.y);
    }
}

// Each cell's unit normal times its weight, which is the least of its corners' weights.
void find_normals(bool is_free) {
    EACH_OF(n, CELLS) {
        vecd gradient = vecd(0.0);
        float weight = 1.0;
        for (uint k = 0u; k < COUNT(2); k++) {
            vec2 level = levels[AT(NTH(n, CELLS) + NTH(k, 2), SMOOTHED)];
            gradient += gradient_weight(k) * (is_free ? saturated(level.x) : level.x);
            weight = min(weight, level.y);
        }
        normals[n] =
            weight * gradient * inversesqrt(dot(gradient, gradient) + (is_free ? 1e-5 : 1e-7));
    }
}

// The derivatives of the area by a level's sum and by its weight.
void find_potentials(bool is_free) {
    EACH_OF(n, CURVED) {
        float curvature = 0.0;
        for (uint k = 0u; k < COUNT(2); k++) {
            curvature -= dot(gradient_weight(k), normals[AT(NTH(n, CURVED) + NTH(k, 2), CELLS)]);
        }
        vec2 level = levels[AT(NTH(n, CURVED) + 1, SMOOTHED)];
        curvature *= (is_free ? saturation_slope(level.x) : 1.0) / max(level.y, 1e-6);
        if (is_free) {
            curvature = mix(curvature, cohesive_slope(level.x), COHESION);
        }
        potentials[n] = curvature * vec2(1.0, -level.x);
    }
}

// The potential at the thread's node. All threads of the group must call this.
vec2 potential_of(bool is_free) {
    barrier();
    EACH_OF(n, SAMPLED) {
        sampled[n] = sample_at(NTH(n, SAMPLED) - 3, is_free);
    }
    barrier();
    smooth_samples();
    barrier();
    find_normals(is_free);
    barrier();
    find_potentials(is_free);
    barrier();
    vec2 sum = vec2(0.0);
    for (uint k = 0u; k < COUNT(3); k++) {
        ivecd point = NTH(gl_LocalInvocationIndex, BLOCK) + NTH(k, 3);
        sum += smoothing_weight(k) * potentials[AT(point, CURVED)];
    }
    return sum;
}

// A liquid's potential is the dot product of this with (surface tension, interfacial tension, 1).
vec3 own_potential(float top_tension) {
    vec3 potential = vec3(potential_of(true).x, 0.0, 0.0);
#if INTERFACES
    potential.yz = potential_of(false) * vec2(1.0, top_tension);
#endif
    return potential;
}
