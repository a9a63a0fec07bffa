// Demixes unlike liquids within a cell. Their particles are too tightly packed to slip past each
// other, so neighbours change places, as often as gives the speed of solvers/common/demixing.glsl.
// In the first STAGE each particle names a partner. The second swaps pairs that overlap no other.
layout(local_size_x = 128) in;

#define INTERFACE_WIDTH (0.16 * SMOOTHING_RADIUS * SMOOTHING_RADIUS)
#include "lib/hash.glsl"
#include "solvers/common/demixing.glsl"
#include "solvers/common/neighbourhood.glsl"
#include "solvers/common/records.glsl"
#include "world/fate.glsl"
#include "world/position.glsl"

uniform uint step_seed;

const int PARTNER = EXTRA; // the halves of its index, or of the particle's if it has none

bool can_demix(uint j) {
    return READ(PROPERTIES, j).y != NO_LIQUID;
}

float density_at(uint j) {
    return READ(MOTION, j).w / volume_of(POINT(j));
}

// It sums differences of density, so that a pure liquid has no contrast at all.
Mixture mixture_around(uint i) {
    ivec4 own = POINT(i);
    float density = density_at(i), weight = 0.0;
    Mixture sums = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    EACH_NEIGHBOUR(j, i) {
        if (can_demix(j)) {
            vecd offset = offset_between(ivecd(POINT(j)), ivecd(own));
            vec2 kernel = volume_of(POINT(j)) * kernel_at(offset);
            float contrast = density_at(j) - density;
            weight += kernel.x;
            sums.density += kernel.x * contrast;
            sums.density_gradient += kernel.y * contrast * offset;
        }
    }
    return Mixture(density + sums.density / weight, sums.density_gradient / weight, vecd(0.0),
                   vecd(0.0));
}

// Of the neighbours that have the particle's size and would go the other way, the most in its way.
uint partner_along(uint i, vecd slip, float diameter) {
    ivec4 own = POINT(i);
    uint partner = i;
    float best = 0.0;
    EACH_NEIGHBOUR(j, i) {
        if (j != i && can_demix(j)) {
            vecd offset = offset_between(ivecd(own), ivecd(POINT(j)));
            float squared = dot(offset, offset), score = dot(offset, slip) / max(squared, 1e-6);
            bool fits = squared < 2.5 * diameter * diameter &&
                        abs(volume_of(POINT(j)) / volume_of(own) - 1.0) < 0.5;
            float gain = (1.0 - density_at(j) / density_at(i)) * sign(dot(slip, gravity));
            if (fits && gain > 1e-5 && score > best) {
                best = score;
                partner = j;
            }
        }
    }
    return partner;
}

uint choose_partner(uint i) {
    Record r = load_record(destination_of(i));
    if (!can_demix(i) || get_strain_zz(r) >= 0.0) { // no buoyancy without pressure
        return i;
    }
    float diameter = pow(volume_of(POINT(i)), 1.0 / float(DIM));
    vecd slip = slip_velocity(density_at(i), dx * diameter, mixture_around(i));
    float chance = float(scramble(step_seed ^ scramble(get_id(r))) >> 8) / float(1 << 24);
    return chance * diameter < length(slip) * cells_per_speed ? partner_along(i, slip, diameter)
                                                              : i;
}

uint partner_of(uint i) {
    return uint(READ(PARTNER, i).x) << 16 | uint(READ(PARTNER, i).y);
}

// Whether `wanted` has named no partner, and only i has named it.
bool is_free_for(uint wanted, uint i) {
    bool is_free = partner_of(wanted) == wanted;
    EACH_NEIGHBOUR(j, wanted) {
        is_free = is_free && (j == i || j == wanted || partner_of(j) != wanted);
    }
    return is_free;
}

// Slack belongs to the place, since it follows from the neighbours there.
void store_in_place_of(uint i, Record r, Record other) {
    set_place(r, place_of(other));
    set_slack(r, get_slack(other));
    store_record(destination_of(i), r, ALL_LANES);
}

void name_partner(uint i) {
    uint partner = choose_partner(i);
    WORK(PARTNER, i).xy = vec2(partner >> 16, partner & 0xffffu);
}

void exchange(uint i) {
    uint partner = partner_of(i);
    if (partner != i && is_free_for(partner, i)) {
        Record own = load_record(destination_of(i)), other = load_record(destination_of(partner));
        if (is_present(own, place_of(own)) && is_present(other, place_of(other))) {
            store_in_place_of(i, own, other);
            store_in_place_of(partner, other, own);
        }
    }
}

void main() {
    OWN_POINT(i)
    STAGE(i);
}
