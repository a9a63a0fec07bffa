// The grid's sums. They are integers, so they do not depend on the order of their terms.
#include "solvers/mpm/pool.glsl"

// A block holds one plane of 64 sums per channel: momentum, mass and, if VOLUME_CHANNEL, rest
// volume. A mixture adds the volume of its liquids, and that times their density and their
// interfacial tension; FRACTURE, the volume of what can crack, and that times its damage;
// MEAN_STRAIN, the volume of the solids that are averaged times their compliance, and times their
// volumetric strain. FLIP keeps the impulse of stress and forces apart from the momentum. With
// WIDE_SUMS, as many planes again hold what rounding left over, in finer units.
#define MIXTURE (DEMIXING | SURFACE_TENSION)
const int MASS = DIM;
const int VOLUME = MASS + VOLUME_CHANNEL;
const int LIQUID = VOLUME + LIQUID_CHANNEL;
const int DENSITY = LIQUID + DEMIXING;
const int TENSION = DENSITY + INTERFACES;
const int BRITTLE = TENSION + FRACTURE;
const int DAMAGE = BRITTLE + FRACTURE;
const int COMPLIANCE = DAMAGE + MEAN_STRAIN;
const int STRAIN = COMPLIANCE + MEAN_STRAIN;
const int IMPULSE = STRAIN + 1;
const int CHANNELS = IMPULSE + FLIP * DIM;
const int PLANES = (1 + WIDE_SUMS) * CHANNELS;

layout(std430) restrict buffer grid_sums {
    int sums[];
};

uint sum_index(uint slot, int plane, uint node) {
    return (slot * uint(PLANES) + uint(plane)) * BLOCK_NODES + node;
}

uniform float mass_scale;     // counts per unit of Size.mass
uniform float volume_scale;   // counts per full cell
uniform float velocity_scale; // momentum counts per mass count, at 1 m/s
uniform float strain_scale;   // counts per volume count, at a volumetric strain of 1
uniform float least_bulk; // the modulus at which a solid adds as much to COMPLIANCE as to VOLUME
uniform float fine_scale; // fine counts per count
uniform uint count_limit; // of a node's mass or volume
uniform float top_density, top_tension; // at which a liquid adds as much to these as to LIQUID

// An amount, rounded to the nearest counts. Truncating would act as drag.
struct Counts {
    int whole, fine;
    float amount;
};

Counts counts_of(float amount) {
    float whole = roundEven(amount), fine = roundEven((amount - whole) * fine_scale);
    return Counts(int(whole), int(fine), bool(WIDE_SUMS) ? whole + fine / fine_scale : whole);
}

// To the node whose first sum_index is given.
void add_to_sum(int plane, uint index, int amount) {
    atomicAdd(sums[index + uint(plane) * BLOCK_NODES], amount);
}

struct Node {
    uint slot;
    uint place; // within its block
};

// With THIN_WALLS, the slots from block_count on are a second layer: solvers/mpm/sides.glsl.
uniform uint block_count;
const uint NODE_LAYERS = uint(1 + THIN_WALLS);

uint layer_start(uint slot) {
    return bool(THIN_WALLS) && slot >= block_count ? block_count : 0u;
}

Site site_in(uint slot) {
    return site_of(block_in_slot[slot - layer_start(slot)]);
}

ivecd point_of(Site site, uint place) {
    return BLOCK * site.block + unflatten(place, ivecd(BLOCK));
}

#ifdef ADDS_NO_SUMS
VIEW(usamplerBuffer, grid_sums, uint)
#define read_sum(i) int(FETCH(grid_sums, uint, sums, i))
#else
#define read_sum(i) sums[i]
#endif

// A node's sums, in counts. One that is loaded and never used costs nothing.
struct Sums {
    vecd momentum, impulse;
    float mass, volume;
    vec3 mixture;  // LIQUID, DENSITY and TENSION
    vec2 fracture; // BRITTLE and DAMAGE
    vec2 strain;   // COMPLIANCE and STRAIN
    uint fullest;  // of mass and volume, without the fine counts
    bool is_empty;
};

int plane_at(Node node, int plane) {
    return read_sum(sum_index(node.slot, plane, node.place));
}

float sum_at(Node node, int channel) {
    float sum = float(plane_at(node, channel));
#if WIDE_SUMS
    sum += float(plane_at(node, CHANNELS + channel)) / fine_scale;
#endif
    return sum;
}

vecd vector_at(Node node, int channel) {
    return vecd(vec3(sum_at(node, channel), sum_at(node, channel + 1),
                     DIM == 3 ? sum_at(node, channel + 2) : 0.0));
}

// Mass and volume.
vec2 amount_at(Node node) {
    return vec2(sum_at(node, MASS), sum_at(node, VOLUME));
}

Sums sums_at(Node node) {
    int bits = 0;
    for (int plane = 0; plane < PLANES; plane++) {
        bits |= plane_at(node, plane);
    }
    return Sums(vector_at(node, 0), bool(FLIP) ? vector_at(node, IMPULSE) : vecd(0.0),
                sum_at(node, MASS), sum_at(node, VOLUME),
                vec3(sum_at(node, LIQUID), sum_at(node, DENSITY), sum_at(node, TENSION)),
                vec2(sum_at(node, BRITTLE), sum_at(node, DAMAGE)),
                vec2(sum_at(node, COMPLIANCE), sum_at(node, STRAIN)),
                max(uint(plane_at(node, MASS)), uint(plane_at(node, VOLUME))), bits == 0);
}

// In m/s, with all that has been scattered.
vecd scattered_velocity(Sums s) {
    vecd momentum = bool(FLIP) ? s.momentum + s.impulse : s.momentum;
    return s.mass > 0.0 ? momentum / (s.mass * velocity_scale) : vecd(0.0);
}

void clear_sums(Node node) {
    for (int plane = 0; plane < PLANES; plane++) {
        sums[sum_index(node.slot, plane, node.place)] = 0;
    }
}
