// The forces between neighbours, equal and opposite: viscosity, surface tension and, WITH_PRESSURE,
// the pressure that STATE holds over the square of the cover, beside the speed of sound.
layout(local_size_x = 128) in;

#include "stepping/tension.glsl"

uniform float dx, artificial_viscosity;

// Monaghan's, for a pair that approaches, as a pressure.
float artificial_pressure(vecd offset, vecd slip, float impedance) {
    const float LENGTH = 0.5 * SMOOTHING_RADIUS;
    float closing = max(-dot(slip, offset), 0.0) / (dot(offset, offset) + 0.01 * LENGTH * LENGTH);
    return artificial_viscosity * impedance * LENGTH * closing;
}

void main() {
    OWN_POINT(i)
    ivec4 own = points[i];
    vec4 motion = WORK(MOTION, i), state = WORK(STATE, i), surface = WORK(SURFACE, i);
    float viscosity = WORK(TRAITS, i).x;
    vecd force = vecd(0.0);
    matd gradient = matd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = points[j];
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vecd slip = vecd(motion) - vecd(WORK(MOTION, j)), slope = kernel_at(offset).y * offset;
#if WITH_PRESSURE
        vec4 other = WORK(STATE, j);
        float pressure =
            state.x + other.x + artificial_pressure(offset, slip, min(state.y, other.y));
        vecd pair = -pressure * slope - viscous_drag(offset, viscosity, other.z) / dx * slip;
#else
        vecd pair = -viscous_drag(offset, viscosity, WORK(TRAITS, j).x) / dx * slip;
#endif
#if SURFACE_TENSION
        pair += tension_force(offset, surface, WORK(SURFACE, j)) / dx;
#endif
        force += volume_of(point) * pair;
        gradient -= outerProduct(volume_of(point) * slope, slip);
    }
    float per_force = cells_per_speed * volume_of(own) / motion.w;
    vecd velocity = vecd(motion) + per_force * force;
#if WITH_PRESSURE
    WORK(PUSHES, i).xyz *= -per_force * state.x; // it has held the slopes of the hidden share
    velocity += along_faces(i, WORK(PUSHES, i).xyz);
    WORK(DRIFT, i) = vec4(widen(velocity), 0.0);
#endif
    WORK(RESULT, i) = vec4(widen(velocity), bool(WITH_PRESSURE) ? state.w : 0.0);
    for (int axis = 0; axis < DIM; axis++) {
        WORK(ROWS + axis, i) = vec4(widen(gradient_scale() / dx * gradient[axis]), 0.0);
    }
}
