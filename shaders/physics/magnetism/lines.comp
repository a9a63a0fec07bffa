// Lays out a lattice of points for probe.comp or, if `tracing`, follows the field from each seed.
layout(local_size_x = 64) in;

#include "numerics/dispatch.glsl"
#include "physics/magnetism/field_shared.h"
#include "physics/magnetism/points.glsl"
#include "world/glyphs.glsl"

layout(std430) restrict readonly buffer seed_list {
    vec4 seeds[];
};

const vec4 LINE_COLOR = vec4(0.25, 0.5, 0.85, 1.0);

uniform bool tracing;
uniform ivecd lattice_size;
uniform vecd domain_size;
uniform float lattice_spacing, stride;

vecd direction_at(vecd x) {
    vecd among = clamp(x, vecd(0.0), domain_size) / lattice_spacing, sum = vecd(0.0);
    EACH_CORNER(k) {
        uint point = flatten(ivecd(among) + corner_offset(k), lattice_size);
        sum += corner_weight(among, k) * vecd(points[point]);
    }
    return sum / max(length(sum), 1e-20);
}

// By the midpoint method. A line ends where it leaves the domain or meets a pole.
void trace(uint line) {
    float step = line % 2u == 0u ? stride : -stride;
    vecd x = vecd(seeds[line / 2u]);
    bool goes_on = true;
    for (uint k = 0u; k < LINE_STEPS; k++) {
        vecd here = direction_at(x), halfway = direction_at(x + 0.5 * step * here);
        goes_on = goes_on && x == clamp(x, vecd(0.0), domain_size) && dot(here, halfway) > 0.5;
        glyphs[line * LINE_STEPS + k] = Glyph(vec4(widen(x), goes_on ? stride : 0.0), LINE_COLOR);
        x += step * halfway;
    }
}

void main() {
    uint i = thread_index();
    if (i < thread_count && tracing) {
        trace(i);
    } else if (i < thread_count) {
        points[i] = vec4(widen(lattice_spacing * vecd(unflatten(i, lattice_size))), 0.0);
    }
}
