// Finds what a ray meets first, among the particles or, with AT_COLLIDERS, the colliders. One run
// finds the least distance, and the next, which is `naming`, the least id or index at that
// distance. Lengths are in cells, and positions are from the domain's near corner.
#include "lib/math.glsl"
#include "numerics/greatest.glsl"
#include "output/shared.h"
#include "world/position.glsl"

layout(local_size_x = 64) in;

layout(std430) restrict buffer outcome {
    uint nearest[2];
};

uniform vecd ray_from, ray_along;
uniform float ray_length;
uniform bool naming;

void note_hit(float travelled, uint target) {
    uint key = ~floatBitsToUint(travelled > 0.0 ? travelled : 0.0);
    if (travelled <= ray_length && !naming) {
        RAISE(nearest[RAY_DISTANCE], key)
    } else if (travelled <= ray_length && key == nearest[RAY_DISTANCE]) {
        RAISE(nearest[RAY_TARGET], ~target)
    }
}

#ifdef AT_COLLIDERS
#include "rigid/collider.glsl"

uniform float cell_metres;

// No stride is shorter, and a ray that heads for a surface so near has hit it. So no ray steps
// through an open surface.
const float LEAST_STRIDE = 1.0 / 256.0;

// Each thread traces one cell's length of the ray, against one collider.
void main() {
    uint c = thread_index() % collider_count;
    float start = float(thread_index() / collider_count), gone = 0.0;
    bool goes_on = start <= ray_length && !has_flag(c, IS_WALL | IS_SINK);
    while (goes_on) {
        vec4 surface = collider_at(c, cell_metres * (ray_from + (start + gone) * ray_along));
        float gap = surface.w / cell_metres, closing = -dot(vecd(surface), ray_along);
        bool has_hit = gap < -ON_SURFACE || (gap < LEAST_STRIDE && closing > 0.0);
        if (has_hit) {
            note_hit(start + gone + (gap > -LEAST_STRIDE ? gap / max(closing, 0.1) : 0.0), c);
        }
        gone += max(gap / 1.2, LEAST_STRIDE); // world/region.glsl's distances may be that long
        goes_on = !has_hit && gone < 1.0;
    }
}
#else
#include "constitutive/material.glsl"

const float BALL_RADIUS = 0.72; // in spacings: enough to close a square lattice

void main() {
    OWN_RECORD(i, r)
    Place place = place_of(r);
    float spacing = min(pow(size_of(r, get_material(r)).share, 1.0 / float(DIM)), 1.0);
    vecd offset = vecd(place.cell - MARGIN) - ray_from + vecd(place.fraction) / float(ONE_CELL);
    float middle = dot(offset, ray_along), radius = BALL_RADIUS * spacing;
    vecd miss = offset - middle * ray_along;
    float squared_half_chord = radius * radius - dot(miss, miss);
    if (squared_half_chord >= 0.0 && middle + sqrt(squared_half_chord) >= 0.0) {
        note_hit(middle - sqrt(squared_half_chord), get_id(r));
    }
}
#endif
