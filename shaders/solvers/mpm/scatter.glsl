// From a particle to the tile's sums (Hu et al. 2018).
#include "constitutive/material.glsl"
#include "solvers/mpm/tile_sums.glsl"

// A node, by its tile_index or its first sum_index.
struct Target {
    bool is_in_tile;
    int index;
};

#if BATCH > 0
int cell_sums[2 * PAIRS *
              PLANE]; // of the cell in hand, as if it were the first: solvers/mpm/batch.glsl

void deposit(int plane, Target at, int amount) {
    cell_sums[plane * PLANE + at.index] += amount;
}
#else
void deposit(int plane, Target at, int amount) {
    if (at.is_in_tile) {
        add_to_tile(plane, at.index, amount);
    } else {
        add_to_sum(plane, uint(at.index), amount);
    }
}
#endif

// Adds the nearest counts to a channel, and gives what was added.
float add(int channel, Target at, float amount) {
    Counts counts = counts_of(amount);
    deposit(channel, at, counts.whole);
    if (bool(WIDE_SUMS)) {
        deposit(CHANNELS + channel, at, counts.fine);
    }
    return counts.amount;
}

const float ROUNDER = 8388608.0;
uniform float rounder = ROUNDER; // which a compiler cannot cancel against the constant

// The same for an amount from 0 to 2^23, which an addition can round.
float add_positive(int channel, Target at, float weight, float amount) {
#if WIDE_SUMS
    return add(channel, at, weight * amount);
#else
    float shifted = weight * amount + ROUNDER;
    deposit(channel, at, floatBitsToInt(shifted) - floatBitsToInt(ROUNDER));
    return shifted - rounder;
#endif
}

// The velocity `value + gradient * offset`, for an offset in cells from a particle.
struct Affine {
    vecd value;
    matd gradient;
};

// The most that it comes to within a support.
float reach_of(Affine field) {
    return largest(abs(field.value) + 0.5 * float(SUPPORT) * row_sums(field.gradient));
}

// The same in counts, from the support's first node.
struct Ramp {
    vec3 at_first;
    mat3 steps;
};

Ramp ramp_of(Affine field, Support s) {
    mat3 steps = widen(velocity_scale * field.gradient);
    return Ramp(widen(velocity_scale * field.value) + steps * widen(s.to_first), steps);
}

// NVIDIA's compiler does not drop a product with zero.
vec3 stepped(vec3 from, int count, vec3 each) {
    return count == 0 ? from : from + float(count) * each;
}

void add_ramp(int channel, Target at, float mass, Ramp ramp, ivec3 node) {
    vec3 at_plane = ramp.at_first + float(node.x) * ramp.steps[0];
    vec3 momentum = mass * stepped(stepped(at_plane, node.y, ramp.steps[1]), node.z, ramp.steps[2]);
    for (int axis = 0; axis < DIM; axis++) {
        add(channel + axis, at, momentum[axis]);
    }
}

// What a particle adds to the channels LIQUID, DENSITY and TENSION, for each count of its volume.
vec3 mixture_shares(uint material) {
    vec3 shares = vec3(1.0, materials[material].density / top_density,
                       materials[material].interfacial_tension / top_tension);
    return is_simple_liquid(material) ? shares : vec3(0.0);
}

#define EACH_MIXTURE_CHANNEL(k)                                                                    \
    for (int k = 0; k < 3; k++)                                                                    \
        if (bool(ivec3(LIQUID_CHANNEL, DEMIXING, INTERFACES)[k]))

const ivec3 MIXTURE_CHANNELS = ivec3(LIQUID, DENSITY, TENSION);

// What a solid adds to its channels, for each count of its volume.
struct Solid {
    float damage;     // NOT_BRITTLE if it cannot crack
    float compliance; // 0 if it is not averaged
    float strain;
    vecd lag; // from its weights, on a held grid
};

// Separate bodies push by how far they overfill a node, which must follow them through a hold: a
// spring that lags gains energy. So their volume is weighed at their true place, to first order.
float lagged_volume(float volume, Solid solid, Support s, vecd to_node) {
    return bool(HOLDS & SEPARATE_BODIES)
               ? volume * (1.0 + dot(vecd(s.inverse_moment) * solid.lag, to_node))
               : volume;
}

const float NOT_BRITTLE = -1.0;

// What a particle scatters, in counts. Only FLIP deposits `impulse`.
struct Parcel {
    Support support;
    uint material;
    float mass, volume;
    Solid solid;
    Ramp motion, impulse;
};

Parcel parcel_of(Support s, uint material, Size size, Affine motion, Affine impulse, Solid solid) {
    return Parcel(s, material, mass_scale * size.mass, volume_scale * size.share, solid,
                  ramp_of(motion, s), ramp_of(impulse, s));
}

// Of the first SUPPORT values. An index that varies would put them in memory, and NVIDIA loses a
// rotation such as next_plane's when it is within a Parcel.
float pick(vec4 values, int n) {
    float later = SUPPORT == 3 || n == 2 ? values.z : values.w;
    return n == 0 ? values.x : SUPPORT == 2 || n == 1 ? values.y : later;
}

// Strain is taken from the rounded compliance, so that a node's tension is a true mean too.
void add_mean_strain(Target at, float weight, float volume, Solid solid) {
    float counts = add_positive(COMPLIANCE, at, weight, volume * solid.compliance);
    add(STRAIN, at, counts * (solid.strain / solid.compliance));
}

// Momentum is taken from the rounded mass, so that a node's velocity is a true mean however light
// the node is.
void scatter_plane(Parcel p, int x, bool to_tile) {
    vec3 mixture = p.volume * mixture_shares(p.material);
    float plane = pick(p.support.weight[0], x);
    for (int y = 0; y < SUPPORT; y++) {
        Line along_z = line_in_grid(p.support.first, x, y, sum_index(1u, 0, 0u));
        float line = plane * p.support.weight[1][y];
        for (int z = 0; z < SUPPORT_Z; z++) {
            ivec3 node = ivec3(x, y, z);
            int index = to_tile ? tile_index(p.support.first, node) : int(index_along(along_z, z));
            Target at = Target(to_tile, index);
            float weight = p.support.weight[2][z];
            float rounded = add_positive(MASS, at, weight, line * p.mass);
            add_ramp(0, at, rounded, p.motion, node);
#if FLIP
            add_ramp(IMPULSE, at, rounded, p.impulse, node);
#endif
            if (bool(VOLUME_CHANNEL)) {
                vecd to_node = p.support.to_first + vecd(node);
                add_positive(VOLUME, at, weight,
                             lagged_volume(line * p.volume, p.solid, p.support, to_node));
            }
            EACH_MIXTURE_CHANNEL(c) {
                add_positive(MIXTURE_CHANNELS[c], at, weight, line * mixture[c]);
            }
            if (bool(MEAN_STRAIN) && p.solid.compliance > 0.0) {
                add_mean_strain(at, weight, line * p.volume, p.solid);
            }
            if (bool(FRACTURE) && p.solid.damage >= 0.0) {
                float counts = add_positive(BRITTLE, at, weight, line * p.volume);
                if (p.solid.damage > 0.0) {
                    add_positive(DAMAGE, at, p.solid.damage, counts);
                }
            }
        }
    }
}

#if BATCH == 0
void scatter_planes(Parcel p, bool to_tile) {
    int x = 0;
    do {
        scatter_plane(p, x, to_tile);
    } while (++x < planes);
}

// Two copies, so that neither chooses at each node.
void scatter(Parcel p, uint particle) {
    if (has_tile()) {
        scatter_planes(p, true);
    } else {
        scatter_planes(p, false);
    }
}
#endif
