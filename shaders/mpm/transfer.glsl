// APIC transfers between a particle and the tile (Jiang et al. 2015; Hu et al. 2018).
#include "mpm/tile.glsl"
#include "sim/material.glsl"

// What the grid holds around a particle.
struct Flow {
    vecd velocity;
    matd gradient; // per cell
    float fill;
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
    for (int x = 0; x < planes; x++) {
        vec4 plane = vec4(0.0);
        vec3 plane_dy = vec3(0.0), plane_dz = vec3(0.0);
        for (int y = 0; y < SUPPORT; y++) {
            vec4 line = vec4(0.0);
            vec3 line_dz = vec3(0.0);
            for (int z = 0; z < SUPPORT_Z; z++) {
                vec4 node = tile_node(first + x * STRIDE.x + y * STRIDE.y + z);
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
    return Flow(vecd(value), matd(mat3(value_dx, value_dy, value_dz)), value.w);
}

// Adds the nearest count to a channel. Truncating would act as drag.
void add(int channel, int at, float amount) {
    float whole = roundEven(amount);
    atomicAdd(tile_sums[channel * PLANE + at], int(whole));
#if WIDE_SUMS
    float rest = (amount - whole) * fine_scale;
    atomicAdd(tile_sums[(CHANNELS + channel) * PLANE + at], int(roundEven(rest)));
#endif
}

// The same for an amount from 0 to 2^23, which an addition can round. Gives what was added.
float add_positive(int channel, int at, float weight, float amount) {
#if WIDE_SUMS
    add(channel, at, weight * amount);
    return weight * amount;
#else
    const float ROUNDER = 8388608.0;
    int shifted = floatBitsToInt(weight * amount + ROUNDER);
    atomicAdd(tile_sums[channel * PLANE + at], shifted - floatBitsToInt(ROUNDER));
    return intBitsToFloat(shifted | floatBitsToInt(ROUNDER)) - ROUNDER; // | keeps it from folding
#endif
}

// Deposits the velocity field `velocity + gradient * offset`. Momentum is taken from the rounded
// mass, so that a node's velocity is a true mean however light the node is.
void scatter(Support s, Size size, vecd velocity, matd gradient) {
    int first = tile_index(s.first);
    float mass = mass_scale * size.mass;
    float volume = volume_scale * size.share;
    mat3 steps = widen(velocity_scale * gradient);
    vec3 at_first = widen(velocity_scale * velocity) + steps * widen(s.to_first);
    for (int x = 0; x < planes; x++) {
        for (int y = 0; y < SUPPORT; y++) {
            vec3 at_line = at_first + float(x) * steps[0] + float(y) * steps[1];
            for (int z = 0; z < SUPPORT_Z; z++) {
                int at = first + x * STRIDE.x + y * STRIDE.y + z;
                float weight = s.weight[0].x * s.weight[1][y] * s.weight[2][z];
                vec3 momentum =
                    add_positive(MASS, at, weight, mass) * (at_line + float(z) * steps[2]);
                for (int axis = 0; axis < DIM; axis++) {
                    add(axis, at, momentum[axis]);
                }
                if (bool(VOLUME_CHANNEL)) {
                    add_positive(VOLUME, at, weight, volume);
                }
            }
        }
        next_plane(s);
    }
}
