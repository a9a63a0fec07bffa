// Moves each point by all its constraints at once, into a second buffer. The first run only adds
// what the forces have changed.
layout(local_size_x = 128) in;

#include "solvers/pbf/constraint.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 moved_points[];
};

uniform bool is_first;

ivecd steps_of(vecd shift) {
    return ivecd(roundEven(shift / point_unit));
}

vecd correction(uint i, ivec4 own) {
    float multiplier = GIVEN(STATE, i).x, per_force = volume_of(own) / GIVEN(MOTION, i).w;
    vecd force = vecd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        force -= volume_of(point) * (multiplier + GIVEN(STATE, j).x) * kernel_at(offset).y * offset;
    }
    vec3 pushes = -per_force * multiplier * hidden_after_shift(i).slopes;
    WORK(PUSHES, i).xyz += pushes / cells_per_speed;
    WORK(DRIFT, i).w += multiplier / (gradient_scale() * cells_per_speed * cells_per_speed);
    return per_force * force + along_faces(i, pushes);
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    vec4 before = is_first ? vec4(0.0) : GIVEN(SHIFT, i);
    vecd shift = is_first ? cells_per_speed * vecd(GIVEN(RESULT, i) - GIVEN(DRIFT, i))
                          : vecd(before) + correction(i, own);
    float kept = most_shift / max(length(shift), most_shift);
    WORK(SHIFT, i) = vec4(widen(kept * shift), kept < 1.0 ? 1.0 : before.w);
    moved_points[i] = own + ivec4(widen(steps_of(kept * shift) - steps_of(vecd(before))), 0);
}
