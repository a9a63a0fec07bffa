// The passes of position-based fluids (Macklin and Mueller 2013). STAGE names the function to run.
// The density constraint is fill - 1 <= 0. A particle's point starts where its old velocity takes
// it, and SHIFT is how far it has been moved from there.
layout(local_size_x = 128) in;

#include "solvers/common/gauges.glsl"
#include "solvers/common/neighbourhood.glsl"
#include "world/tally.glsl"

layout(std430) restrict writeonly buffer given_points {
    ivec4 moved_points[];
};

const int SHIFT = EXTRA;     // w is 1 once most_shift has limited it
const float SOFTENING = 0.1; // for coincident particles, whose gradients vanish

// Half the lists' margin over the kernel, so that no unlisted particle can come within reach.
uniform float most_shift;
uniform float relaxation; // the share of Jacobi's correction that is made
uniform bool is_first, is_last;
uniform float xsph, confinement_gain;

Hidden hidden_after_shift(uint i) {
    vecd moved = cells_per_speed * vecd(READ(DRIFT, i)) + vecd(READ(SHIFT, i));
    return hidden_by_solids(i, moved, cells_per_speed);
}

// Leaves in STATE each constraint's Lagrange multiplier over its particle's volume, and the fill.
// The gradients are weighted by inverse mass.
void find_multiplier(uint i) {
    ivec4 own = POINT(i);
    Hidden hidden = hidden_after_shift(i);
    float fill = own_fill(own) + hidden.share;
    float compliance = 0.0, arrived = 0.0;
    vecd gradient = along_normals(i, hidden.slopes);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        fill += j == i ? 0.0 : kernel.x;
        arrived += is_new_point(point) ? kernel.x : 0.0;
        gradient += kernel.y * offset;
        compliance += kernel.y * kernel.y * dot(offset, offset) / READ(MOTION, j).w;
    }
    compliance += (dot(gradient, gradient) + SOFTENING) / READ(MOTION, i).w;
    float slack =
        is_first ? slack_after(i, fill, arrived, sqrt(relaxation)) : READ(PROPERTIES, i).z;
    if (is_first) {
        WORK(PROPERTIES, i).z = slack;
    }
    bool takes_room = volume_of(own) > 0.0;
    float excess = takes_room ? max(fill - 1.0 - slack, 0.0) : 0.0;
    WORK(STATE, i).xy =
        vec2(takes_room ? relaxation * excess / (compliance * volume_of(own)) : 0.0, fill);
    if (is_last && takes_room) {
        gauge_error(fill - 1.0, excess);
    }
}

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

// One Jacobi iteration: moves each point by all its constraints at once, into a second buffer. The
// first run instead adds the move that forces and viscosity cause.
void correct(uint i) {
    ivec4 own = POINT(i);
    vec4 before = is_first ? vec4(0.0) : READ(SHIFT, i);
    vecd shift = is_first ? cells_per_speed * vecd(READ(RESULT, i) - READ(DRIFT, i))
                          : vecd(before) + correction(i, own);
    float kept = most_shift / max(length(shift), most_shift);
    WORK(SHIFT, i) = vec4(widen(kept * shift), kept < 1.0 ? 1.0 : before.w);
    moved_points[i] = own + ivec4(widen(fixed_point(kept * shift) - fixed_point(vecd(before))), 0);
}

void velocity_from_move(uint i) {
    vec3 velocity = READ(DRIFT, i).xyz + READ(SHIFT, i).xyz / cells_per_speed;
    WORK(DRIFT, i).xyz = WORK(MOTION, i).xyz = velocity;
    WORK(RESULT, i) = vec4(velocity, 1.0 / max(READ(STATE, i).y, 1.0) - 1.0);
    if (READ(SHIFT, i).w > 0.0) {
        atomicAdd(status.clamps, 1u);
    }
}

void find_curl(uint i) {
    vec3 curl = vec3(0.0);
    EACH_NEIGHBOUR(j, i) {
        vecd offset = offset_between(ivecd(POINT(j)), ivecd(POINT(i)));
        vec3 slope = widen(volume_of(POINT(j)) * kernel_at(offset).y * offset);
        curl += cross(slope, READ(MOTION, j).xyz - READ(MOTION, i).xyz);
    }
    WORK(STATE, i) = vec4(curl, length(curl));
}

// XSPH smoothing and vorticity confinement.
void adjust_velocity(uint i) {
    if (volume_of(POINT(i)) <= 0.0) {
        return;
    }
    vec4 motion = READ(MOTION, i), curl = READ(STATE, i);
    vec3 smoothing = vec3(0.0), to_core = vec3(0.0);
    EACH_NEIGHBOUR(j, i) {
        vec4 other = READ(MOTION, j);
        vecd offset = offset_between(ivecd(POINT(j)), ivecd(POINT(i)));
        vec2 kernel = volume_of(POINT(j)) * kernel_at(offset);
        float lighter = min(other.w / volume_of(POINT(j)) * volume_of(POINT(i)) / motion.w, 1.0);
        smoothing += (kernel.x > 0.0 ? kernel.x * lighter : 0.0) * (other.xyz - motion.xyz);
        to_core += (READ(STATE, j).w - curl.w) * widen(kernel.y * offset);
    }
    vec3 gain = vec3(0.0);
    if (confinement_gain > 0.0 && curl.w > 0.0) {
        gain = confinement_gain * cross(to_core / (length(to_core) + 0.01 * curl.w), curl.xyz);
        tally_momentum(FROM_FORCES, mass_scale * motion.w * vecd(gain));
    }
    WORK(RESULT, i).xyz = motion.xyz + xsph * smoothing + gain;
}

void main() {
    OWN_POINT(i)
    STAGE(i);
}
