// From the tile to a particle (Jiang et al. 2015).
#include "mpm/tile_values.glsl"

// What the grid holds around a particle.
struct Flow {
    vecd velocity;
    matd gradient; // per cell
    float fill;
    vecd before; // with FLIP, the velocity before any impulse
    float damage;
};

void next_plane(inout Support s) {
    s.weight[0] = s.weight[0].yzwx;
    s.slope[0] = s.slope[0].yzwx;
}

// One axis at a time: z, then y, then x.
Flow gather(Support s) {
    vec4 value = vec4(0.0);
    vec3 value_dx = vec3(0.0), value_dy = vec3(0.0), value_dz = vec3(0.0);
    vec3 before = vec3(0.0);
    float damage = 0.0;
    int x = 0;
    do {
        vec4 plane = vec4(0.0);
        vec3 plane_dy = vec3(0.0), plane_dz = vec3(0.0);
        for (int y = 0; y < SUPPORT; y++) {
            vec4 line = vec4(0.0);
            vec3 line_dz = vec3(0.0);
            for (int z = 0; z < SUPPORT_Z; z++) {
                NodeValues node = tile_values_at(s.first, ivec3(x, y, z));
                float weight = s.weight[0].x * s.weight[1][y] * s.weight[2][z];
#if FLIP
                before += weight * node.before;
#endif
#if FRACTURE
                damage += weight * node.damage;
#endif
                line += s.weight[2][z] * node.now;
                line_dz += s.slope[2][z] * node.now.xyz;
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
    } while (++x < planes);
    return Flow(vecd(value), matd(mat3(value_dx, value_dy, value_dz)), value.w, vecd(before),
                damage);
}
