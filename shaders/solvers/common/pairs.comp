// The forces between neighbours, equal and opposite: viscosity and, WITH_PRESSURE, the pressure
// that STATE holds over the square of the cover, beside the speed of sound. Between a
// guest and a resident it is the guest's EXTRA. A resident's result is its gain alone.
layout(local_size_x = 128) in;

#include "solvers/common/cover.glsl"

uniform float dx, artificial_viscosity;

// Monaghan's, for a pair that approaches, as a pressure.
float artificial_pressure(vecd offset, vecd slip, float impedance) {
    const float LENGTH = 0.5 * SMOOTHING_RADIUS;
    float closing = max(-dot(slip, offset), 0.0) / (dot(offset, offset) + 0.01 * LENGTH * LENGTH);
    return artificial_viscosity * impedance * LENGTH * closing;
}

// The speed that each face gives by viscosity. None holds back a liquid that has parted from it.
vec3 viscous_pushes(uint i, vecd velocity, float rate, float cover) {
    vec3 pushes = vec3(0.0);
    for (int k = 0; k < face_count(i); k++) {
        vec4 plane = GIVEN(PLANES + k, i);
        if (plane.w < 0.5 * SMOOTHING_RADIUS && plane.w > 0.0) {
            float leaving = dot(velocity - vecd(GIVEN(CARRIED + k, i)), vecd(plane));
            pushes[k] = -min(rate * mirrored_drag(plane.w), 1.0) * leaving;
        }
    }
    return max(pushes, pushes * inwardness(cover + hidden_by_solids(i, vecd(0.0), 0.0).share));
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    vec4 motion = GIVEN(MOTION, i), state = GIVEN(STATE, i);
    float viscosity = GIVEN(TRAITS, i).x;
    float contact = bool(HAS_RESIDENTS) ? GIVEN(EXTRA, i).x : 0.0;
    vecd force = vecd(0.0);
    matd gradient = matd(0.0);
    float cover = volume_of(own) * kernel_at(vecd(0.0)).x;
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vecd slip = vecd(motion) - vecd(GIVEN(MOTION, j)), slope = kernel_at(offset).y * offset;
#if WITH_PRESSURE
        vec4 other = GIVEN(STATE, j);
        float pressure = is_resident(own)     ? GIVEN(EXTRA, j).x
                         : is_resident(point) ? contact
                                              : state.x + other.x;
        pressure += artificial_pressure(offset, slip, min(state.y, other.y));
        vecd pair = -pressure * slope - viscous_drag(offset, viscosity, other.z) / dx * slip;
#else
        vecd pair = -viscous_drag(offset, viscosity, GIVEN(TRAITS, j).x) / dx * slip;
#endif
        force += volume_of(point) * pair;
        cover += j == i ? 0.0 : volume_of(point) * kernel_at(offset).x;
        gradient -= outerProduct(volume_of(point) * slope, slip);
    }
    float per_force = cells_per_speed * volume_of(own) / motion.w;
    if (is_resident(own)) {
        WORK(RESULT, i) = vec4(widen(per_force * force), 0.0);
        return;
    }
    gradient *= gradient_scale();
    vec3 pushes = viscous_pushes(i, vecd(motion), per_force * viscosity / dx, cover);
#if WITH_PRESSURE
    pushes -= per_force * state.x * GIVEN(PUSHES, i).xyz; // the slopes of the hidden share
#endif
    vecd velocity = vecd(motion) + per_force * force + along_faces(i, pushes);
    WORK(PUSHES, i).xyz = pushes;
#if WITH_PRESSURE
    WORK(DRIFT, i) = vec4(widen(velocity), 0.0);
#endif
    WORK(RESULT, i) = vec4(widen(velocity), bool(WITH_PRESSURE) ? state.w : 0.0);
    for (int axis = 0; axis < DIM; axis++) {
        WORK(ROWS + axis, i) = vec4(widen(gradient[axis] / dx), 0.0);
    }
}
