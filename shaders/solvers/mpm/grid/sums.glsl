// The grid's sums. They are integers, so they do not depend on the order of their terms.
#include "lib/math.glsl"
#include "solvers/mpm/grid/pool.glsl"

// A block has a plane of 64 sums for each channel, and momentum's come first. A channel that is
// switched off has the number of the one before it. With WIDE_SUMS, as many planes again hold what
// rounding left over, in finer units.
#define MIXTURE (DEMIXING | SURFACE_TENSION)
const int MASS = DIM;
const int VOLUME = MASS + VOLUME_CHANNEL;    // at rest
const int LIQUID = VOLUME + LIQUID_CHANNEL;  // the volume of a mixture's liquids,
const int DENSITY = LIQUID + DEMIXING;       // times their density,
const int TENSION = DENSITY + INTERFACES;    // and times their interfacial tension
const int BRITTLE = TENSION + FRACTURE;      // the volume of what can crack,
const int DAMAGE = BRITTLE + FRACTURE;       // and that times its damage
const int COMPLIANCE = DAMAGE + MEAN_STRAIN; // the volume of what is averaged, times compliance,
const int STRAIN = COMPLIANCE + MEAN_STRAIN; // and times volumetric strain
const int IMPULSE = STRAIN + 1;              // with FLIP, that of stress and forces
const int PLANES = SUM_PLANES, CHANNELS = PLANES / (1 + WIDE_SUMS);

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
uniform float top_density, top_tension; // at these, DENSITY and TENSION gain as much as LIQUID

// An amount, rounded to the nearest counts. Truncating would act as drag.
struct Counts {
    int whole, fine;
    float amount;
};

Counts counts_of(float amount) {
    float whole = roundEven(amount), fine = roundEven((amount - whole) * fine_scale);
    return Counts(int(whole), int(fine), bool(WIDE_SUMS) ? whole + fine / fine_scale : whole);
}

// `index` is the node's sum_index in plane 0.
void add_to_sum(int plane, uint index, int amount) {
    atomicAdd(sums[index + uint(plane) * BLOCK_NODES], amount);
}

struct Node {
    uint slot;
    uint place; // within its block
};

// Adds the nearest counts to a channel, and returns what was added.
float add_to_grid(Node node, int channel, float amount) {
    Counts counts = counts_of(amount);
    add_to_sum(channel, sum_index(node.slot, 0, node.place), counts.whole);
    if (bool(WIDE_SUMS)) {
        add_to_sum(CHANNELS + channel, sum_index(node.slot, 0, node.place), counts.fine);
    }
    return counts.amount;
}

void add_to_grid(Node node, int channel, vecd amounts) {
    for (int axis = 0; axis < DIM; axis++) {
        add_to_grid(node, channel + axis, amounts[axis]);
    }
}

// The velocity `value + gradient * r`, for an offset r in cells from a particle.
struct Affine {
    vecd value;
    matd gradient;
};

Affine sum_of(Affine a, Affine b) {
    return Affine(a.value + b.value, a.gradient + b.gradient);
}

// The largest component within a support, which must not exceed speed_limit.
float peak_of(Affine field) {
    return largest(abs(field.value) + 0.5 * float(SUPPORT) * row_sums(field.gradient));
}

// With THIN_WALLS, the slots from block_count on are the blocks' far sides (contact/sides.glsl).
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

// A node's sums, in counts. An unused member costs nothing.
struct Sums {
    vecd momentum, impulse;
    float mass, volume;
    vec3 mixture;  // LIQUID, DENSITY and TENSION
    vec2 fracture; // BRITTLE and DAMAGE
    vec2 strain;   // COMPLIANCE and STRAIN
    uint fullest;  // the greater of mass and volume, without the fine counts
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

// The node's mass and volume.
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

void clear_sums(Node node) {
    for (int plane = 0; plane < PLANES; plane++) {
        sums[sum_index(node.slot, plane, node.place)] = 0;
    }
}
