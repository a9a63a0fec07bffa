// The velocities after the constraints are solved. STAGE names the function to run.
layout(local_size_x = 128) in;

#include "solvers/pbf/constraint.glsl"
#include "world/tally.glsl"

uniform float xsph, confinement_gain;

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
