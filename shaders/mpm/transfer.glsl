// Transfers between a particle and the tile (Jiang et al. 2015; Hu et al. 2018).
#include "mpm/tile.glsl"
#include "sim/material.glsl"

// What the grid holds around a particle.
struct Flow {
    vecd velocity;
    matd gradient; // per cell
    float fill;
    vecd before; // with FLIP, the velocity before any impulse
    float damage;
};

// SUPPORT, as a uniform so that the loops over x stay rolled. Unrolled, they hold a register for
// every node, and fewer threads fit on a multiprocessor.
uniform int planes = SUPPORT;

void next_plane(inout Support s) {
    s.weight[0] = s.weight[0].yzwx;
    s.slope[0] = s.slope[0].yzwx;
}

// One axis at a time: z, then y, then x.
Flow gather(Support s) {
    int first = tile_index(s.first);
    vec4 value = vec4(0.0);
    vec3 value_dx = vec3(0.0), value_dy = vec3(0.0), value_dz = vec3(0.0);
    vec3 before = vec3(0.0);
    float damage = 0.0;
    for (int x = 0; x < planes; x++) {
        vec4 plane = vec4(0.0);
        vec3 plane_dy = vec3(0.0), plane_dz = vec3(0.0);
        for (int y = 0; y < SUPPORT; y++) {
            vec4 line = vec4(0.0);
            vec3 line_dz = vec3(0.0);
            for (int z = 0; z < SUPPORT_Z; z++) {
                int at = first + x * STRIDE.x + y * STRIDE.y + z;
                vec4 node = tile_node(at);
#if FLIP
                before += s.weight[0].x * s.weight[1][y] * s.weight[2][z] * tile_vector(BEFORE, at);
#endif
#if FRACTURE
                damage += s.weight[0].x * s.weight[1][y] * s.weight[2][z] *
                          tile_values[MEAN_DAMAGE * PLANE + at];
#endif
                line += s.weight[2][z] * node;
                line_dz += s.slope[2][z] * node.xyz;
            }
            plane += s.weight[1][y] * line;
            plane_dy += s.slope[1][y] * line.xyz;
            plane_dz += s.weight[1][y] * line_dz;
        }
        value += s.weight[0].x * plane;
        value_dx += s.slope[0].x * plane.xyz;
        value_dy += s.weight[0].x * plane_dy;
        value_dz += s.weight[0].x * plane_dz;
        next_plane(s);
    }
    return Flow(vecd(value), matd(mat3(value_dx, value_dy, value_dz)), value.w, vecd(before),
                damage);
}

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

// The same for an amount from 0 to 2^23, which an addition can round.
float add_positive(int channel, int at, float weight, float amount) {
#if WIDE_SUMS
    return add(channel, at, weight * amount);
#else
    const float ROUNDER = 8388608.0;
    int shifted = floatBitsToInt(weight * amount + ROUNDER);
    deposit(channel, at, shifted - floatBitsToInt(ROUNDER));
    return intBitsToFloat(shifted | floatBitsToInt(ROUNDER)) - ROUNDER; // | keeps it from folding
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

// Only FLIP deposits `impulse`. Momentum is taken from the rounded mass, so that a node's velocity
// is a true mean however light the node is.
void scatter(Support s, uint material, Size size, Affine motion, Affine impulse, float damage) {
    int first = tile_index(s.first);
    float mass = mass_scale * size.mass;
    float volume = volume_scale * size.share;
    vec3 mixture = volume * mixture_shares(material);
    Ramp of_motion = ramp_of(motion, s), of_impulse = ramp_of(impulse, s);
    for (int x = 0; x < planes; x++) {
        for (int y = 0; y < SUPPORT; y++) {
            for (int z = 0; z < SUPPORT_Z; z++) {
                int at = first + x * STRIDE.x + y * STRIDE.y + z;
                float weight = s.weight[0].x * s.weight[1][y] * s.weight[2][z];
                float rounded = add_positive(MASS, at, weight, mass);
                add_ramp(0, at, rounded, of_motion, vec3(x, y, z));
#if FLIP
                add_ramp(IMPULSE, at, rounded, of_impulse, vec3(x, y, z));
#endif
                if (bool(VOLUME_CHANNEL)) {
                    add_positive(VOLUME, at, weight, volume);
                }
                EACH_MIXTURE_CHANNEL(c) {
                    add_positive(MIXTURE_CHANNELS[c], at, weight, mixture[c]);
                }
                if (bool(FRACTURE) && damage >= 0.0) {
                    float counts = add_positive(BRITTLE, at, weight, volume);
                    if (damage > 0.0) {
                        add_positive(DAMAGE, at, damage, counts);
                    }
                }
            }
        }
        next_plane(s);
    }
}
