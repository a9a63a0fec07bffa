// Adds each particle's values, weighted by its volume and the quadratic spline, to the points near
// it. The sums are integers, so that they repeat to the bit: one run finds each sum's greatest
// term, which sets its unit, and the next is `adding`. PUT_VALUES measures the Fields `f`.
#define MEASURED_CORNER exact_corner // which is left at 0, since the sums have few bits to spare
#include "lib/bspline.glsl"
#include "numerics/greatest.glsl"
#include "numerics/wide.glsl"
#include "output/shared.h"
#include "output/values.glsl"

layout(local_size_x = 256) in;

// Where the list of each hash of a bin starts and ends, then those lists, and then the points. A
// list holds the offsets of points, each of which is a Place's cell and fraction, and its number.
layout(std430) restrict readonly buffer sample_table {
    uint table[];
};
layout(std430) restrict buffer sample_sums {
    SampleSum sums[]; // WIDTH for each point, of which the last is the weight
};

uniform uint hash_mask;
uniform bool adding;
uniform int rolled_width = WIDTH; // a uniform, so that the loop over the values stays rolled

ivecd vector_in_table(uint at) {
    return ivecd(uvec3(table[at], table[at + 1u], table[at + 2u]));
}

// In cells, to the nearest periodic image.
vecd offset_to_point(Place place, uint at) {
    vecd cells = vecd(vector_in_table(at) - (place.cell - MARGIN));
#if PERIODIC
    vecd lap = vecd(BLOCK * period);
    cells -= lap * roundEven(cells / max(lap, 1.0));
#endif
    return cells + vecd(vector_in_table(at + 3u) - place.fraction) / float(ONE_CELL);
}

void add_term(uint at, Binary64 term) {
    if (adding) {
        ADD_WIDE(sums[at].units, wide_of64(term, TERM_BITS + 127 - int(sums[at].top >> 23)))
    } else {
        RAISE_SIZE(sums[at].top, pair_of64(term).high)
    }
}

void main() {
    OWN_ITEM(i, particle_count)
    Place place = place_of(load_record(i));
    uvec3 bin = uvec3(widen(max(place.cell - MARGIN, 0) / BIN_CELLS));
    uint hash = (bin.x + BIN_STRIDE_Y * bin.y + BIN_STRIDE_Z * bin.z) & hash_mask;
    uint entry = table[hash], end = table[hash + 1u];
    if (entry == end) {
        return;
    }
    Fields f = unpack(load_record(i));
    PUT_VALUES
    put_value(WIDTH - 1, 1.0);
    while (entry < end) {
        uint point = table[entry++];
        vec3 offset = widen(offset_to_point(place, point)), along = bspline_at(offset, 3);
        float weight = f.share * along.x * along.y * along.z;
        if (weight > 0.0) {
            uint first = table[point + 6u] * uint(WIDTH);
            for (int k = 0; k < rolled_width; k++) {
                add_term(first + uint(k), times64(binary64_of(weight), measured[k]));
            }
            if (all(lessThanEqual(abs(offset), vec3(1.0)))) {
                RAISE(sums[first + uint(WIDTH - 1)].is_near, 1u)
            }
        }
    }
}
