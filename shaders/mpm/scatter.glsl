// From a particle to the tile's sums (Hu et al. 2018).
#include "mpm/tile_sums.glsl"
#include "sim/material.glsl"

#if BATCH > 0
int cell_sums[2 * PAIRS * PLANE]; // of the cell in hand, as if it were the first: mpm/batch.glsl

void deposit(int plane, int at, int amount) {
    cell_sums[plane * PLANE + at] += amount;
}
#else
#define deposit add_to_tile
#endif

// Adds the nearest count to a channel, and gives what was added. Truncating would act as drag.
float add(int channel, int at, float amount) {
    float whole = roundEven(amount);
    deposit(channel, at, int(whole));
#if WIDE_SUMS
    float rest = roundEven((amount - whole) * fine_scale);
    deposit(CHANNELS + channel, at, int(rest));
    return whole + rest / fine_scale;
#else
    return whole;
#endif
}

const float ROUNDER = 8388608.0;
uniform float rounder = ROUNDER; // which a compiler cannot cancel against the constant

// The same for an amount from 0 to 2^23, which an addition can round.
float add_positive(int channel, int at, float weight, float amount) {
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

void add_ramp(int channel, int at, float mass, Ramp ramp, vec3 node) {
    vec3 at_line = ramp.at_first + node.x * ramp.steps[0] + node.y * ramp.steps[1];
    vec3 momentum = mass * (at_line + node.z * ramp.steps[2]);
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

// The damage that a particle scatters if it cannot crack.
const float NOT_BRITTLE = -1.0;

// What a particle scatters, in counts. Only FLIP deposits `impulse`.
struct Parcel {
    Support support;
    uint material;
    float mass, volume, damage;
    Ramp motion, impulse;
};

Parcel parcel_of(Support s, uint material, Size size, Affine motion, Affine impulse, float damage) {
    return Parcel(s, material, mass_scale * size.mass, volume_scale * size.share, damage,
                  ramp_of(motion, s), ramp_of(impulse, s));
}

// Of the first SUPPORT values. An index that varies would put them in memory, and NVIDIA loses a
// rotation such as next_plane's when it is within a Parcel.
float pick(vec4 values, int n) {
    float later = SUPPORT == 3 || n == 2 ? values.z : values.w;
    return n == 0 ? values.x : SUPPORT == 2 || n == 1 ? values.y : later;
}

// Momentum is taken from the rounded mass, so that a node's velocity is a true mean however light
// the node is.
void scatter_plane(Parcel p, int x) {
    int first = tile_index(p.support.first);
    vec3 mixture = p.volume * mixture_shares(p.material);
    for (int y = 0; y < SUPPORT; y++) {
        float line = pick(p.support.weight[0], x) * p.support.weight[1][y];
        for (int z = 0; z < SUPPORT_Z; z++) {
            int at = first + x * STRIDE.x + y * STRIDE.y + z;
            float weight = p.support.weight[2][z];
            vec3 node = vec3(x, y, z);
            float rounded = add_positive(MASS, at, weight, line * p.mass);
            add_ramp(0, at, rounded, p.motion, node);
#if FLIP
            add_ramp(IMPULSE, at, rounded, p.impulse, node);
#endif
            if (bool(VOLUME_CHANNEL)) {
                add_positive(VOLUME, at, weight, line * p.volume);
            }
            EACH_MIXTURE_CHANNEL(c) {
                add_positive(MIXTURE_CHANNELS[c], at, weight, line * mixture[c]);
            }
            if (bool(FRACTURE) && p.damage >= 0.0) {
                float counts = add_positive(BRITTLE, at, weight, line * p.volume);
                if (p.damage > 0.0) {
                    add_positive(DAMAGE, at, p.damage, counts);
                }
            }
        }
    }
}

#if BATCH == 0
void scatter(Parcel p, uint particle) {
    int x = 0;
    do {
        scatter_plane(p, x);
    } while (++x < planes);
}
#endif
