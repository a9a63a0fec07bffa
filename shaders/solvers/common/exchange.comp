// Unlike liquids part within a cell. Their particles are too tightly packed to slip past each
// other, so one changes places with a neighbour, as often as gives it the speed of
// solvers/common/demixing.glsl. CHOOSING, each names a partner; then the pairs that overlap no
// other are exchanged.
layout(local_size_x = 128) in;

#define INTERFACE_WIDTH (0.16 * SMOOTHING_RADIUS * SMOOTHING_RADIUS)
#include "lib/hash.glsl"
#include "solvers/common/cover.glsl"
#include "solvers/common/demixing.glsl"
#include "world/fate.glsl"
#include "world/position.glsl"

uniform uint draw; // differs from substep to substep

const int PARTNER = EXTRA; // x and y are the halves of its index, or of the particle's own

bool is_mixed_with(uint j) {
    return GIVEN(TRAITS, j).y != NO_LIQUID;
}

float density_at(uint j) {
    return GIVEN(MOTION, j).w / volume_of(POINT(j));
}

// Sums of differences, so that a pure liquid has no contrast at all.
Mixture mixture_around(uint i) {
    ivec4 own = POINT(i);
    float density = density_at(i), weight = volume_of(own) * kernel_at(vecd(0.0)).x;
    Mixture sums = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    EACH_NEIGHBOUR(j, i) {
        if (j != i && is_mixed_with(j)) {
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

// The neighbour that lies most squarely in its way, has its size, and would go the other way.
uint partner_along(uint i, vecd slip, float diameter) {
    ivec4 own = POINT(i);
    uint partner = i;
    float best = 0.0;
    EACH_NEIGHBOUR(j, i) {
        if (j != i && is_mixed_with(j)) {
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
    if (!is_mixed_with(i) || GIVEN(RESULT, i).w >= 0.0) { // no buoyancy without pressure
        return i;
    }
    float diameter = pow(volume_of(POINT(i)), 1.0 / float(DIM));
    vecd slip = slip_velocity(density_at(i), dx * diameter, mixture_around(i));
    float chance = float(scramble(draw ^ scramble(get_id(load_record(i)))) >> 8) / float(1 << 24);
    return chance * diameter < length(slip) * cells_per_speed ? partner_along(i, slip, diameter)
                                                              : i;
}

uint partner_of(uint i) {
    return uint(GIVEN(PARTNER, i).x) << 16 | uint(GIVEN(PARTNER, i).y);
}

// It must have named nobody itself, and nobody else may have named it.
bool is_free_for(uint wanted, uint i) {
    bool is_free = partner_of(wanted) == wanted;
    EACH_NEIGHBOUR(j, wanted) {
        is_free = is_free && (j == i || j == wanted || partner_of(j) != wanted);
    }
    return is_free;
}

bool stays(Record r) {
    Place place = place_of(r);
    return !is_gone(r) && !is_outside(place.fraction, faces_from(place.cell));
}

// Slack belongs to the place, since it follows from the neighbours there.
void store_in_place_of(uint i, Record r, Record other) {
    set_place(r, place_of(other));
    set_slack(r, get_slack(other));
    store_record(i, r, ALL_LANES);
}

void main() {
    OWN_POINT(i)
#if CHOOSING
    uint partner = choose_partner(i);
    WORK(PARTNER, i).xy = vec2(partner >> 16, partner & 0xffffu);
#else
    uint partner = partner_of(i);
    if (partner != i && is_free_for(partner, i)) {
        Record own = load_record(i), other = load_record(partner);
        if (stays(own) && stays(other)) {
            store_in_place_of(i, own, other);
            store_in_place_of(partner, other, own);
        }
    }
#endif
}
