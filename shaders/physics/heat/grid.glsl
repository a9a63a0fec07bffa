// Heat's grid. A link joins each particle to each of its nodes, with a conductance 4 k V w / dx^2,
// which gives Fourier's law since the quadratic spline's moment is 1/4. A node holds no heat: it
// has the temperature at which it gives as much as it gets. So energy is kept between any
// materials, nothing passes without conductivity, and the particles in one cell even out.
#include "numerics/lattice.glsl"
#include "numerics/table.glsl"
#include "physics/heat/grid_shared.h"
#include "physics/heat/heat.glsl"
#include "world/spline.glsl"

// Sums are of integer counts, so that their order does not matter.
const float TEMPERATURE_COUNTS = 32768.0, FILL_COUNTS = 65536.0;
const float BLAST_WEIGHT = 0.05; // a blast passes only through links of more weight than this

// A block has a plane of words for each sum. The first two have 64 bits, and so two planes each.
const uint CONDUCTANCE = 0u, WEIGHTED = 2u, FILL = 4u, BLAST = 5u;

uint sum_index(uint node, uint plane) {
    return (node / BLOCK_NODES * PLANES + plane) * BLOCK_NODES + node % BLOCK_NODES;
}

uniform float conductance_scale; // counts per W/(m K) in a full cell

float conductivity_of(Record r, uint material) {
    return own_or(get_vary0_conductivity(r), materials[material].heat.conductivity);
}

// Conductivity times volume, in counts.
float conductance_of(Record r, uint material) {
    float volume = size_of(r, material).mass / density_of(r, material);
    return conductance_scale * conductivity_of(r, material) * volume;
}

int temperature_counts(Record r) {
    return int(min(temperature_of(r), 65000.0) * TEMPERATURE_COUNTS + 0.5);
}

// ---- A particle's nodes ------------------------------------------------------------------------

struct Stencil {
    ivecd first; // the lowest node. The domain begins at block 1, so periods are whole blocks.
    vec4 weight[3];
    uvec4 slots[2]; // of the blocks at its corners
};

// Leaves the slots for find_stencil to look up.
Stencil stencil_of(Record r) {
    Place place = place_of(r);
    ivecd shifted = place.fraction - ONE_CELL / 2;
    vec3 f = widen(vecd(shifted & (ONE_CELL - 1))) / float(ONE_CELL);
    return Stencil(place.cell + (shifted >> FRACTION_BITS) - MARGIN + BLOCK,
                   vec4[](quadratic_weights(f.x), quadratic_weights(f.y),
                          DIM == 3 ? quadratic_weights(f.z) : vec4(1.0)),
                   uvec4[](uvec4(0u), uvec4(0u)));
}

bool reaches_corner(Stencil s, int corner) {
    return all(lessThanEqual(corner_offset(corner) * BLOCK, s.first % BLOCK + 2));
}

ivecd corner_block(Stencil s, int corner) {
    return wrap(s.first / BLOCK + corner_offset(corner), 1, period);
}

uvec2 probe_of(ivecd block) {
    return probe_of(flatten(block / BLOCK, block_span), block);
}

Stencil find_stencil(Record r) {
    Stencil s = stencil_of(r);
    EACH_CORNER(corner) {
        ivecd block = corner_block(s, corner);
        uint slot = reaches_corner(s, corner)
                        ? entries[find_number(flatten(block, block_span), probe_of(block))].y
                        : 0u;
        s.slots[0] += slot * uvec4(equal(ivec4(corner), ivec4(0, 1, 2, 3)));
        s.slots[1] += slot * uvec4(equal(ivec4(corner), ivec4(4, 5, 6, 7)));
    }
    return s;
}

#define EACH_NODE(k)                                                                               \
    for (int plane = 0; plane < 3; plane++)                                                        \
        for (int line = 0; line < 3; line++)                                                       \
            for (ivec3 k = ivec3(plane, line, 0); k.z < (DIM == 3 ? 3 : 1); k.z++)

float weight_at(Stencil s, ivec3 k) {
    return s.weight[0][k.x] * s.weight[1][k.y] * s.weight[2][k.z];
}

uint node_at(Stencil s, ivec3 k) {
    ivecd point = (s.first & (BLOCK - 1)) + ivecd(k);
    bvec3 is_beyond = greaterThanEqual(widen(point), ivec3(BLOCK));
    uvec4 four = is_beyond.z ? s.slots[1] : s.slots[0];
    uvec2 two = is_beyond.y ? four.zw : four.xy;
    return (is_beyond.x ? two.y : two.x) * BLOCK_NODES + flatten(point & (BLOCK - 1), ivecd(BLOCK));
}

// physics/heat/sides.comp puts each link beside a collider in one of the grid's layers, or cuts it.
const uint NO_NODE = 0xffffffffu;
uniform uint layer_size; // in nodes

int link_number(ivec3 k) {
    return 9 * k.z + 3 * k.y + k.x;
}

#if SIDES
#ifndef LINK_ACCESS
#define LINK_ACCESS readonly
#endif
layout(std430) restrict LINK_ACCESS buffer heat_links {
    uvec2 link_layers[]; // by particle: the low bit of each link's layer, and the high
};
#define layers_of(i) link_layers[i]
#else
#define layers_of(i) uvec2(0u)
#endif

uint linked_node(Stencil s, uvec2 layers, ivec3 k) {
    uvec2 bits = layers >> link_number(k) & 1u;
    uint layer = bits.x + 2u * bits.y;
    return layer < LAYERS ? layer * layer_size + node_at(s, k) : NO_NODE;
}

// Scatter and gather round a link's conductance to the same integer, which keeps energy exactly.
uint link_counts(float conductance, float weight) {
    return uint(conductance * weight + 0.5);
}
