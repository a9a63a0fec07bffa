// The sums over a particle's nodes in equation (1): adds its contribution to each, in counts.
#include "constitutive/material.glsl"
#include "solvers/mpm/tile/sums.glsl"
#include "solvers/mpm/tile/support.glsl"

// A node, by its tile_index or its first sum_index.
struct Target {
    bool is_in_tile;
    int index;
};

#if BATCH > 0
int cell_sums[2 * PAIRS * PLANE]; // for the cell that batch.glsl sums, as if at the tile's origin

void add_counts(int plane, Target at, int amount) {
    cell_sums[plane * PLANE + at.index] += amount;
}
#else
void add_counts(int plane, Target at, int amount) {
    if (at.is_in_tile) {
        add_to_tile(plane, at.index, amount);
    } else {
        add_to_sum(plane, uint(at.index), amount);
    }
}
#endif

// Adds the nearest counts to a channel, and returns what was added.
float add(int channel, Target at, float amount) {
    Counts counts = counts_of(amount);
    add_counts(channel, at, counts.whole);
    if (bool(WIDE_SUMS)) {
        add_counts(CHANNELS + channel, at, counts.fine);
    }
    return counts.amount;
}

const float ROUNDER = 8388608.0;
uniform float rounder = ROUNDER; // a compiler cannot cancel a uniform against the constant

// A quicker `add` for a product from 0 to 2^23, which adding 2^23 rounds.
float add_positive(int channel, Target at, float weight, float amount) {
#if WIDE_SUMS
    return add(channel, at, weight * amount);
#else
    float shifted = weight * amount + ROUNDER;
    add_counts(channel, at, floatBitsToInt(shifted) - floatBitsToInt(ROUNDER));
    return shifted - rounder;
#endif
}

// An affine field in counts, from the support's first node.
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

const ivec3 MIXTURE_CHANNELS = ivec3(LIQUID, DENSITY, TENSION);

#define EACH_MIXTURE_CHANNEL(k)                                                                    \
    for (int k = 0; k < 3; k++)                                                                    \
        if (bool(ivec3(LIQUID_CHANNEL, DEMIXING, INTERFACES)[k]))

// What a particle adds to the mixture's channels, for each count of its volume.
vec3 mixture_shares(uint material) {
    vec3 shares = vec3(1.0, materials[material].density / top_density,
                       materials[material].interfacial_tension / top_tension);
    return is_simple_liquid(material) ? shares : vec3(0.0);
}

const float NOT_BRITTLE = -1.0;

// What a solid adds to its channels, for each count of its volume.
struct SolidTerms {
    float damage;     // NOT_BRITTLE if it cannot crack
    float compliance; // 0 if its strain is not averaged
    float strain;
    vecd lag; // from the place of its weights, on a held grid
};

// Separate bodies push by how far they overfill a node, which must follow them through a hold: a
// spring that lags gains energy. So their volume is weighed at their true place, to first order.
float lagged_volume(float volume, SolidTerms solid, Support s, vecd to_node) {
    return bool(HOLDS & SEPARATE_BODIES)
               ? volume * (1.0 + dot(vecd(s.inverse_moment) * solid.lag, to_node))
               : volume;
}

// All that a particle deposits, in counts. Only FLIP deposits `impulse`.
struct Contribution {
    Support support;
    FarNodes far;
    uint material;
    float mass, volume;
    SolidTerms solid;
    Ramp motion, impulse;
};

Contribution contribution_of(Support s, FarNodes far, uint material, Size size, Affine motion,
                             Affine impulse, SolidTerms solid) {
    return Contribution(s, far, material, mass_scale * size.mass, volume_scale * size.share, solid,
                        ramp_of(motion, s), ramp_of(impulse, s));
}

// Momentum is taken from the rounded mass, so that a node's velocity is a true mean however light
// the node is. Strain and damage follow their rounded weights for the same reason.
void deposit_plane(Contribution c, int x, bool to_tile) {
    vec3 mixture = c.volume * mixture_shares(c.material);
    float plane = pick(c.support.weight[0], x);
    for (int y = 0; y < SUPPORT; y++) {
        Line along_z = line_in_grid(c.support.first, c.far, x, y, sum_index(1u, 0, 0u));
        float line = plane * c.support.weight[1][y];
        for (int z = 0; z < SUPPORT_Z; z++) {
            ivec3 node = ivec3(x, y, z);
            int index = to_tile ? tile_index(c.support.first, node) : int(index_along(along_z, z));
            Target at = Target(to_tile, index);
            float weight = c.support.weight[2][z];
            float rounded = add_positive(MASS, at, weight, line * c.mass);
            add_ramp(0, at, rounded, c.motion, node);
#if FLIP
            add_ramp(IMPULSE, at, rounded, c.impulse, node);
#endif
            if (bool(VOLUME_CHANNEL)) {
                vecd to_node = c.support.to_first + vecd(node);
                add_positive(VOLUME, at, weight,
                             lagged_volume(line * c.volume, c.solid, c.support, to_node));
            }
            EACH_MIXTURE_CHANNEL(k) {
                add_positive(MIXTURE_CHANNELS[k], at, weight, line * mixture[k]);
            }
            if (bool(MEAN_STRAIN) && c.solid.compliance > 0.0) {
                float volume = line * c.volume;
                float counts = add_positive(COMPLIANCE, at, weight, volume * c.solid.compliance);
                add(STRAIN, at, counts * (c.solid.strain / c.solid.compliance));
            }
            if (bool(FRACTURE) && c.solid.damage >= 0.0) {
                float counts = add_positive(BRITTLE, at, weight, line * c.volume);
                if (c.solid.damage > 0.0) {
                    add_positive(DAMAGE, at, c.solid.damage, counts);
                }
            }
        }
    }
}

#if BATCH == 0
void deposit_planes(Contribution c, bool to_tile) {
    int x = 0;
    do {
        deposit_plane(c, x, to_tile);
    } while (++x < rolled_support);
}

// The loop is compiled twice, so that neither copy chooses its target at each node.
void deposit(Contribution c, uint particle) {
    if (fits_tile(c.support, c.far)) {
        deposit_planes(c, true);
    } else {
        deposit_planes(c, false);
    }
}
#endif
