// One Jacobi iteration: moves each point by all its constraints at once, into a second buffer. The
// first run instead adds the move that forces and viscosity cause.
layout(local_size_x = 128) in;

#include "solvers/pbf/constraint.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 moved_points[];
};

uniform bool is_first;

ivecd fixed_point(vecd shift) {
    return ivecd(roundEven(shift / point_unit));
}

vecd correction(uint i, ivec4 own) {
    float multiplier = READ(STATE, i).x, per_force = volume_of(own) / READ(MOTION, i).w;
    vecd force = vecd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        force -= volume_of(point) * (multiplier + READ(STATE, j).x) * kernel_at(offset).y * offset;
    }
    vec3 pushes = -per_force * multiplier * hidden_after_shift(i).slopes;
    WORK(PUSHES, i).xyz += pushes / cells_per_speed;
    WORK(DRIFT, i).w += multiplier / (gradient_scale() * cells_per_speed * cells_per_speed);
    return per_force * force + along_normals(i, pushes);
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    vec4 before = is_first ? vec4(0.0) : READ(SHIFT, i);
    vecd shift = is_first ? cells_per_speed * vecd(READ(RESULT, i) - READ(DRIFT, i))
                          : vecd(before) + correction(i, own);
    float kept = most_shift / max(length(shift), most_shift);
    WORK(SHIFT, i) = vec4(widen(kept * shift), kept < 1.0 ? 1.0 : before.w);
    moved_points[i] = own + ivec4(widen(fixed_point(kept * shift) - fixed_point(vecd(before))), 0);
}
