// Gives each particle a point by which to sort it, and counts the point in its bin. Beside MPM, a
// first STAGE marks the bins around SPH's particles, and MPM's particles elsewhere are left out.
layout(local_size_x = 256) in;

#if COUPLED
#define USES_SPARE
#endif
#include "numerics/binning.glsl"
#include "world/position.glsl"

#if COUPLED // only then, since the models are slow to compile
#include "constitutive/coupled_sph.glsl"
#endif

uniform int point_bits; // in the fraction of a cell
uniform float lead;     // cells per m/s: how far ahead of the particle its point is

ivecd point_for(Record r) {
    Place place = place_of(r);
    vecd ahead = lead > 0.0 ? clamp(lead * get_velocity(r), -2.0, 2.0) : vecd(0.0);
    place = place_beside(place.cell, place.fraction + ivecd(roundEven(ahead * float(ONE_CELL))));
    return (place.cell << point_bits) + (place.fraction >> (FRACTION_BITS - point_bits));
}

#if COUPLED
layout(std430) restrict buffer bin_marks {
    uint marks[]; // for each whole bin, with all its slices
};

uniform uint mark; // differs in each substep, so that no mark need be cleared
uniform ivecd bin_slices;

#define MARK_OF(bin) marks[flatten(bin, bin_span / bin_slices)]

// The substep may not come to an MPM particle again, so that is stored here, with no push.
void mark_bins(uint i, Record r) {
    if (!is_coupled_sph(get_material(r))) {
        set_guest_push(r, vecd(0.0));
        set_slack(r, -1.0);
        store_spare(i, r);
        return;
    }
    ivecd span = bin_span / bin_slices, own = table_bin_of(point_for(r)) / bin_slices;
    for (uint k = 0u; k < (DIM == 3 ? 27u : 9u); k++) {
        ivecd bin = own + unflatten(k, ivecd(3)) - 1;
        bin += span * (ivecd(lessThan(bin, ivecd(0))) - ivecd(equal(bin, span)));
        MARK_OF(bin) = mark;
    }
}

bool takes_part(ivecd point) {
    return MARK_OF(table_bin_of(point) / bin_slices) == mark;
}
#else
#define takes_part(point) true
#endif

void locate(uint i, Record r) {
    ivecd place = point_for(r);
    ivec4 point = ivec4(widen(place), takes_part(place) ? get_id(r) : 0u);
    given[i] = point;
    count_point(i, point);
}

void main() {
    OWN_RECORD(i, r)
    STAGE(i, r);
}
