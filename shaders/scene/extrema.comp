// Reduces the particles of each material to a ParticleExtrema.
#define CHOOSING_TIME_STEP true
#include "constitutive/edges.glsl"
#include "constitutive/tension.glsl"
#include "numerics/dispatch.glsl"
#include "scene/extrema_shared.h"
#include "scene/force.glsl"

layout(local_size_x = 256) in;

// Floats that are not negative order like their bits, and a minimum is kept as the maximum of the
// complements. So all words before the sums reduce as maxima of integers.
#define NO_WORD(member)
const int FIRST_SUM = 0 EACH_EXTREMUM(ONE_WORD, ONE_WORD, ONE_WORD, NO_WORD);
#define Words uint[EXTREMA_WORDS]

layout(std430) restrict buffer outcome {
    uint table[]; // Words for each material
};

uniform uint per_thread;
uniform float ahead; // seconds

uint find_bad_force(Subject s) {
    uint index = 0u, found = 0u;
#define CHECK_FORCE(force)                                                                         \
    index++;                                                                                       \
    found = is_finite(dot(force(s, time), vecd(1.0))) ? found : index;
    EACH_FORCE(CHECK_FORCE)
    return found;
}

// Looks ahead along the path too, since a force that is passing through zero would allow any time
// step.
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

ParticleExtrema measure(Record r, uint material) {
    ParticleExtrema e;
    Point point = point_of(r);
    e.stretch = longest_edge(r, material, point).excess;
    Size size = size_of(r, material);
#if CRACKS
    point.crack -= point.damage < 1.0 ? CRACK_WARNING : 0.0;
#endif
    Response response = respond(material, point);
    Subject subject = subject_of(r, place_of(r), get_velocity(r));
    bool averages = bool(AVERAGES) && materials[material].averaged > 0.0;
    float swelling = volume_change(point.H), stress = largest(row_sums(response.stress));
    e.speed = abs(length(get_velocity(r)));
    e.viscosity = abs(response.kinematic_viscosity);
    e.ripple = abs(ripple_speed(r, material, dx));
    e.signal = abs(signal_speed(response, dx) + e.ripple);
    e.shear = abs(dx * largest(row_sums(get_affine(r))));
    e.stress = abs(stress * plastic_volume_ratio(point) / density_of(r, material));
    e.pressure = abs(trace(response.stress)) / max(abs(1.0 + swelling), 1e-8) / 3.0;
    e.share =
        max(size.share, is_gas(material) ? MOST_GAS_SHARE : share_taken(size, material, point));
    e.mass = e.least_mass = size.mass;
    e.acceleration = greatest_acceleration(subject);
    e.low = e.high = max(widen(cells_in_domain(place_of(r))), 0.0);
    e.strain = averages ? abs(volumetric_strain(point.H)) : 0.0;
    e.bulk = averages ? bulk_modulus_at(r, material, point) : 0.0;
    e.least_bulk = averages ? e.bulk : uintBitsToFloat(0x7f800000u); // infinity
    e.unstable = instability(r, material, point) * response.wave_speed;
    bool is_valid = is_finite(e.speed + e.signal + e.shear) && is_sound(response, point);
    e.bad_particle = is_valid ? 0u : ~get_id(r);
    e.bad_force = find_bad_force(subject);
    e.count = 1u;
    e.compression = is_liquid(material) ? uint(clamp(0.5 - 256.0 * swelling, 0.0, 15.0)) : 0u;
    return e;
}

Words words_of(ParticleExtrema e) {
    Words words;
    int k = 0;
#define PUT_MAX(member) words[k++] = floatBitsToUint(e.member);
#define PUT_MIN(member) words[k++] = ~floatBitsToUint(e.member);
#define PUT_UINT(member) words[k++] = e.member;
    EACH_EXTREMUM(PUT_MAX, PUT_MIN, PUT_UINT, PUT_UINT)
    return words;
}

// Most of a group's particles are of one material, which the group first reduces by itself.
shared uint group_table[EXTREMA_WORDS];

void reduce_in_table(uint material, int k, uint word) {
    uint at = material * uint(EXTREMA_WORDS) + uint(k);
    if (k >= FIRST_SUM) {
        atomicAdd(table[at], word);
    } else if (word > table[at]) {
        atomicMax(table[at], word);
    }
}

// Reduces a thread's particles from i on for as long as they are of one material, and moves i on.
void reduce_run(inout uint i, uint end, uint group_material) {
    Words found;
    for (int k = 0; k < EXTREMA_WORDS; k++) {
        found[k] = 0u;
    }
    uint material = material_of(load_record(i));
    for (; i < end && material_of(load_record(i)) == material; i += 256u) {
        Words own = words_of(measure(load_record(i), material));
        for (int k = 0; k < EXTREMA_WORDS; k++) {
            found[k] = k < FIRST_SUM ? max(found[k], own[k]) : found[k] + own[k];
        }
    }
    for (int k = 0; k < EXTREMA_WORDS; k++) {
        if (material != group_material) {
            reduce_in_table(material, k, found[k]);
        } else if (k < FIRST_SUM) {
            atomicMax(group_table[k], found[k]);
        } else {
            atomicAdd(group_table[k], found[k]);
        }
    }
}

void main() {
    uint thread = gl_LocalInvocationIndex, first = group_index() * 256u * per_thread;
    uint group_material = material_of(load_record(min(first, particle_count - 1u)));
    if (thread < uint(EXTREMA_WORDS)) {
        group_table[thread] = 0u;
    }
    barrier();
    uint i = first + thread, end = min(i + 256u * per_thread, particle_count);
    while (i < end) {
        reduce_run(i, end, group_material);
    }
    barrier();
    if (thread < uint(EXTREMA_WORDS)) {
        reduce_in_table(group_material, int(thread), group_table[thread]);
    }
}
