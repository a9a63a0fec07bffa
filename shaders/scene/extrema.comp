// Finds, for each material, the extremes that the time step and the scales of sums rest on.
#define CHOOSING_TIME_STEP true
#include "constitutive/edges.glsl"
#include "constitutive/tension.glsl"
#include "numerics/dispatch.glsl"
#include "scene/force.glsl"

layout(local_size_x = 256) in;

// Per material, the members of `extremes` in scene/extrema.h. Floats that are not negative
// order like their bits, and a least value is kept as the greatest complement. The last two are
// sums.
const int MEMBERS = 26, FIRST_SUM = MEMBERS - 2;
layout(std430) restrict buffer extremes {
    uint table[];
};

uniform uint per_thread;
uniform float ahead; // seconds

// The place from 1 of a force that is not finite, or 0.
uint unsound_force(Subject s) {
    uint place = 0u, found = 0u;
#define CHECK_FORCE(force)                                                                         \
    place++;                                                                                       \
    found = is_finite(dot(force(s, time), vecd(1.0))) ? found : place;
    EACH_FORCE(CHECK_FORCE)
    return found;
}

// Also further on, since a force that is passing through zero would allow any time step.
float greatest_acceleration(Subject s) {
    const vec3 SHARES = vec3(0.0, 0.382, 1.0);
    float greatest = 0.0;
    for (int k = 0; k < 3; k++) {
        Subject later = s;
        later.offset += SHARES[k] * ahead * s.velocity;
        float found = length(total_acceleration(later, time + SHARES[k] * ahead));
        greatest = is_finite(found) ? max(greatest, found) : greatest;
    }
    return greatest;
}

// Taken off a particle's resistance to damage, so that a crack shows just before it grows.
const float CRACK_WARNING = 0.3;

// From 0 to 1: how far a solid's finest motions would grow if no transfer damped them. They do at a
// crack, and as rubber is stretched from 1.2 to 1.6 times its length.
float instability(Record r, uint material, Point point) {
#if CRACKS
    if (point.damage > get_state_damage(r)) {
        return 1.0;
    }
#endif
    bool is_continuous = materials[material].is_continuous;
    return is_continuous ? smoothstep(1.5, 2.5, squared_stretch_bound(point.H)) : 0.0;
}

uint[MEMBERS] measure(Record r, uint material) {
    Point point = point_of(r);
    uint stretch = floatBitsToUint(longest_edge(r, material, point).excess);
    Size size = size_of(r, material);
#if CRACKS
    point.crack -= point.damage < 1.0 ? CRACK_WARNING : 0.0;
#endif
    Response response = respond(material, point);
    float speed = length(get_velocity(r));
    vec2 slow = abs(vec2(response.kinematic_viscosity, ripple_speed(r, material, dx)));
    float signal = signal_speed(response, dx) + slow.y;
    float shear = dx * largest(row_sums(get_affine(r)));
    vec3 stresses = row_sums(response.stress);
    float stress = largest(stresses) * plastic_volume_ratio(point) / density_of(r, material);
    float pressure = abs(trace(response.stress)) / max(abs(1.0 + volume_change(point.H)), 1e-8);
    bool sound = is_finite(speed + signal + shear) && is_sound(response, point);
    Subject subject = subject_of(r, place_of(r), get_velocity(r));
    uvec4 motion = floatBitsToUint(abs(vec4(speed, signal, shear, stress)));
    float share = is_gas(material) ? max(size.share, MOST_GAS_SHARE)
                                   : max(size.share, share_taken(size, material, point));
    uvec4 rest =
        floatBitsToUint(vec4(pressure / 3.0, share, size.mass, greatest_acceleration(subject)));
    uvec3 place = floatBitsToUint(max(widen(cells_in_domain(place_of(r))), 0.0));
    bool averages = bool(AVERAGES) && materials[material].averaged > 0.0;
    uint strain = averages ? floatBitsToUint(abs(volumetric_strain(point.H))) : 0u;
    uint bulk = averages ? floatBitsToUint(bulk_modulus_at(r, material, point)) : 0u;
    uint unstable = floatBitsToUint(instability(r, material, point) * response.wave_speed);
    float compression =
        is_liquid(material) ? clamp(0.5 - 256.0 * volume_change(point.H), 0.0, 15.0) : 0.0;
    return uint[](motion.x, motion.y, motion.z, motion.w, rest.x, rest.y, rest.z, ~rest.z, rest.w,
                  floatBitsToUint(slow.x), floatBitsToUint(slow.y), ~place.x, ~place.y, ~place.z,
                  place.x, place.y, place.z, strain, bulk, averages ? ~bulk : 0u, stretch, unstable,
                  sound ? 0u : ~get_id(r), unsound_force(subject), 1u, uint(compression));
}

// Most of a group's particles are of one material, which it first reduces by itself.
shared uint group_table[MEMBERS];

void publish(uint material, uint group_material, uint[MEMBERS] found) {
    for (int k = 0; k < MEMBERS; k++) {
        uint at = material * uint(MEMBERS) + uint(k);
        if (material == group_material && k < FIRST_SUM) {
            atomicMax(group_table[k], found[k]);
        } else if (material == group_material) {
            atomicAdd(group_table[k], found[k]);
        } else if (k >= FIRST_SUM) {
            atomicAdd(table[at], found[k]);
        } else if (found[k] > table[at]) {
            atomicMax(table[at], found[k]);
        }
    }
}

void measure_run(uint first, uint group_material) {
    uint i = first, end = min(first + 256u * per_thread, particle_count);
    while (i < end) {
        uint[MEMBERS] found;
        for (int k = 0; k < MEMBERS; k++) {
            found[k] = 0u;
        }
        uint material = material_of(load_record(i));
        for (; i < end && material_of(load_record(i)) == material; i += 256u) {
            uint[MEMBERS] own = measure(load_record(i), material);
            for (int k = 0; k < MEMBERS; k++) {
                found[k] = k < FIRST_SUM ? max(found[k], own[k]) : found[k] + own[k];
            }
        }
        publish(material, group_material, found);
    }
}

void main() {
    uint thread = gl_LocalInvocationIndex;
    uint first = group_index() * 256u * per_thread;
    uint group_material = material_of(load_record(min(first, particle_count - 1u)));
    if (thread < uint(MEMBERS)) {
        group_table[thread] = 0u;
    }
    barrier();
    measure_run(first + thread, group_material);
    barrier();
    uint at = group_material * uint(MEMBERS) + thread;
    if (thread < uint(FIRST_SUM)) {
        atomicMax(table[at], group_table[thread]);
    } else if (thread < uint(MEMBERS)) {
        atomicAdd(table[at], group_table[thread]);
    }
}
