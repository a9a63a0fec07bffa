// The passes of position-based fluids (Macklin and Mueller 2013). STAGE names the function to run.
// The density constraint is fill - 1 <= 0. A particle's point starts where its old velocity takes
// it, and SHIFT is how far it has been moved from there.
layout(local_size_x = 128) in;

#define WITH_PRESSURE 0
#include "solvers/common/gauges.glsl"
#include "solvers/common/pairs.glsl"
#include "solvers/common/records.glsl"
#include "world/tally.glsl"

// A second copy of the points, so that a pass can change its own while it reads the neighbours'.
layout(std430) restrict buffer given_points {
    ivec4 copies[];
};

VIEW(isamplerBuffer, given_points, ivec4)
#define COPY(i) FETCH(given_points, ivec4, copies, i)

// In w is the sum of the particle's multipliers so far, negated once most_shift has limited it.
const int SHIFT = EXTRA;

const float SOFTENING = 0.1; // for coincident particles, whose gradients vanish

// Half the lists' margin over the kernel, so that no unlisted particle can come within reach.
uniform float most_shift;
uniform float relaxation; // the share of Jacobi's correction that is made
uniform bool is_first, is_last;
uniform bool has_one_mass; // all particles have the same
uniform float xsph, confinement_gain;

vecd old_velocity(uint i) {
    return get_velocity(record_of(i));
}

Hidden hidden_after_shift(uint i) {
    if (plane_count(i) == 0) {
        return Hidden(0.0, vec3(0.0));
    }
    vecd moved = cells_per_speed * old_velocity(i) + vecd(READ(SHIFT, i));
    return hidden_by_solids(i, moved, cells_per_speed);
}

ivecd fixed_point(vecd shift) {
    return ivecd(roundEven(shift / point_unit));
}

// Adds a move and a multiplier to what SHIFT was `before`, and returns the point, moved.
ivec4 shift_further(uint i, vec4 before, vecd move, float multiplier) {
    vecd shift = vecd(before) + move;
    float kept = most_shift / max(length(shift), most_shift), sum = abs(before.w) + multiplier;
    if (kept < 1.0 && before.w >= 0.0) {
        atomicAdd(status.clamps, 1u);
    }
    bool is_limited = kept < 1.0 || before.w < 0.0;
    WORK(SHIFT, i) = vec4(widen(kept * shift), is_limited ? -max(sum, 1e-30) : sum);
    return POINT(i) + ivec4(widen(fixed_point(kept * shift) - fixed_point(vecd(before))), 0);
}

// Moves the point's copy as the forces and viscosity call for. The host then swaps the two.
void predict(uint i) {
    Solved solved = pair_forces(i);
    store_pushes_and_rows(i, solved);
    vecd move = cells_per_speed * (solved.velocity - old_velocity(i));
    copies[i] = shift_further(i, vec4(0.0), move, 0.0);
}

// Stores what the substep comes to, if no more corrections follow.
void conclude(uint i, float fill) {
    vec4 shift = READ(SHIFT, i);
    vec3 velocity = widen(old_velocity(i)) + shift.xyz / cells_per_speed;
    float pressure = abs(shift.w) / (gradient_scale() * cells_per_speed * cells_per_speed);
    WORK(DRIFT, i) = vec4(velocity, pressure);
    WORK(RESULT, i) = vec4(velocity, 1.0 / max(fill, 1.0) - 1.0);
}

// Finds the Lagrange multiplier of the particle's constraint, with the gradients weighted by
// inverse mass. It goes into the w of the point's copy, so that a correction loads one value for
// each neighbour. STATE takes the move that it gives the particle itself, and the volume over the
// mass.
void find_multiplier(uint i) {
    ivec4 own = POINT(i);
    float per_mass = 1.0 / READ(MOTION, i).w, volume = volume_of(own);
    float fill = 0.0, compliance = 0.0, arrived = 0.0;
    vecd gradient = vecd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        vecd offset = offset_between(ivecd(point), ivecd(own));
        vec2 kernel = volume_of(point) * kernel_at(offset);
        fill += kernel.x;
        arrived += is_new_point(point) ? kernel.x : 0.0;
        gradient += kernel.y * offset;
        float per_other_mass = per_mass;
        if (!has_one_mass) {
            per_other_mass = 1.0 / READ(MOTION, j).w;
        }
        compliance += kernel.y * kernel.y * dot(offset, offset) * per_other_mass;
    }
    Hidden hidden = hidden_after_shift(i);
    fill += hidden.share;
    gradient += along_normals(i, hidden.slopes);
    compliance += (dot(gradient, gradient) + SOFTENING) * per_mass;
    float slack =
        is_first ? slack_after(i, fill, arrived, sqrt(relaxation)) : READ(PROPERTIES, i).z;
    if (is_first) {
        WORK(PROPERTIES, i).z = slack;
    }
    float excess = volume > 0.0 ? max(fill - 1.0 - slack, 0.0) : 0.0;
    float multiplier = relaxation * excess / compliance;
    copies[i] = ivec4(own.xyz, floatBitsToInt(multiplier));
    WORK(STATE, i) = vec4(widen(-per_mass * multiplier * gradient), volume * per_mass);
    if (is_last) {
        conclude(i, fill);
    }
    if (is_last && volume > 0.0) {
        gauge_error(fill - 1.0, excess);
    }
}

// One Jacobi iteration: moves the point by its own constraint and its neighbours' at once.
void correct(uint i) {
    ivec4 own = COPY(i);
    vecd force = vecd(0.0);
    EACH_NEIGHBOUR(j, i) {
        ivec4 copy = COPY(j);
        vecd offset = offset_between(ivecd(copy), ivecd(own));
        force -= intBitsToFloat(copy.w) * kernel_at(offset).y * offset;
    }
    vec4 state = READ(STATE, i);
    float per_volume = intBitsToFloat(own.w) / max(volume_of(POINT(i)), 1e-30);
    if (plane_count(i) > 0) {
        WORK(PUSHES, i).xyz -=
            state.w * per_volume * hidden_after_shift(i).slopes / cells_per_speed;
    }
    points[i] = shift_further(i, READ(SHIFT, i), vecd(state) + state.w * force, per_volume);
}

void find_curl(uint i) {
    vec3 curl = vec3(0.0);
    EACH_NEIGHBOUR(j, i) {
        vecd offset = offset_between(ivecd(POINT(j)), ivecd(POINT(i)));
        vec3 slope = widen(volume_of(POINT(j)) * kernel_at(offset).y * offset);
        curl += cross(slope, READ(DRIFT, j).xyz - READ(DRIFT, i).xyz);
    }
    WORK(STATE, i) = vec4(curl, length(curl));
}

// XSPH smoothing and vorticity confinement.
void adjust_velocity(uint i) {
    if (volume_of(POINT(i)) <= 0.0) {
        return;
    }
    vec4 motion = vec4(READ(DRIFT, i).xyz, READ(MOTION, i).w), curl = READ(STATE, i);
    vec3 smoothing = vec3(0.0), to_core = vec3(0.0);
    EACH_NEIGHBOUR(j, i) {
        vec4 other = vec4(READ(DRIFT, j).xyz, READ(MOTION, j).w);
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
