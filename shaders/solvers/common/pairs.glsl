// The equal and opposite forces between neighbours: viscosity and, WITH_PRESSURE, the pressure that
// solvers/sph/density.comp leaves in STATE. Between an SPH and an MPM particle, the pressure is the
// SPH particle's EXTRA.
#include "solvers/common/neighbourhood.glsl"
#include "world/position.glsl"

uniform float artificial_viscosity;

// Monaghan's artificial viscosity, as a pressure between two particles that approach.
float artificial_pressure(vecd offset, vecd slip, float impedance) {
    const float LENGTH = 0.5 * SMOOTHING_RADIUS;
    float closing = max(-dot(slip, offset), 0.0) / (dot(offset, offset) + 0.01 * LENGTH * LENGTH);
    return artificial_viscosity * LENGTH * impedance * closing;
}

// The speed that each plane gives by viscosity. A plane does not pull on a liquid that has left it.
vec3 viscous_pushes(uint i, vecd velocity, float rate, float fill) {
    vec3 pushes = vec3(0.0);
    for (int k = 0; k < plane_count(i); k++) {
        vec4 plane = READ(PLANES + k, i);
        if (plane.w < 0.5 * SMOOTHING_RADIUS && plane.w > 0.0) {
            float leaving = dot(velocity - plane_velocity(i, k), vecd(plane));
            pushes[k] = -min(rate * mirrored_drag(plane.w), 1.0) * leaving;
        }
    }
    return max(pushes, pushes * interior_share(fill + hidden_by_solids(i, vecd(0.0), 0.0).share));
}

// For an MPM particle, the velocity is only its gain.
Solved pair_forces(uint i) {
    ivec4 own = POINT(i);
    vec4 motion = READ(MOTION, i), state = READ(STATE, i);
    float viscosity = READ(PROPERTIES, i).x;
    float contact = bool(COUPLED) ? READ(EXTRA, i).x : 0.0;
    vecd force = vecd(0.0);
    matd gradient = matd(0.0);
    float fill = 0.0;
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vecd slip = vecd(motion) - vecd(READ(MOTION, j));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        vecd slope = kernel.y * offset;
#if WITH_PRESSURE
        vec4 other = READ(STATE, j);
        float pressure = is_mpm_point(own)     ? READ(EXTRA, j).x
                         : is_mpm_point(point) ? contact
                                               : state.x + other.x;
        pressure += artificial_pressure(offset, slip, min(state.y, other.y));
        force -= pressure * slope;
        force -= kernel.y * drag_per_slope(viscosity, other.z, 1.0 / dx) * slip;
#else
        force -= kernel.y * drag_per_slope(viscosity, READ(PROPERTIES, j).x, 1.0 / dx) * slip;
#endif
        fill += kernel.x;
        gradient -= outerProduct(slope, slip);
    }
    float per_force = cells_per_speed * volume_of(own) / motion.w;
    if (is_mpm_point(own)) {
        return Solved(per_force * force, vecd(0.0), matd(0.0), vec3(0.0), 0.0, 0.0);
    }
    vec3 pushes = vec3(0.0);
    if (plane_count(i) > 0) {
        pushes = viscous_pushes(i, vecd(motion), per_force * viscosity / dx, fill);
#if WITH_PRESSURE
        pushes -= per_force * state.x * READ(PUSHES, i).xyz; // the slopes of the hidden share
#endif
    }
    vecd velocity = vecd(motion) + per_force * force + along_normals(i, pushes);
    return Solved(velocity, velocity, gradient * gradient_scale() / dx, pushes,
                  bool(WITH_PRESSURE) ? state.w : 0.0, 0.0);
}
