// The stages of a counting sort by bin, and within each bin by id.
#include "numerics/binning.glsl"
#include "numerics/dispatch.glsl"
#include "numerics/shared.h"

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer point_origins {
    uint origins[];
};

VIEW(isamplerBuffer, given_points, ivec4)
VIEW(usamplerBuffer, sort_scratch, uint)
#define SCRATCH(i) FETCH(sort_scratch, uint, scratch, i)

uniform uint item_count;

void main() {
    OWN_ITEM(i, item_count)
    if (STAGE == BINS_CLEAR) {
        starts[i] = 0u;
        return;
    }
    ivec4 point = FETCH(given_points, ivec4, given, i);
    uint id = uint(point.w);
    uint bin = flatten(table_bin_of(ivecd(point)), bin_span);
    if (id == 0u) {
        return;
    } else if (STAGE == BINS_COUNT) {
        count_point(i, point);
    } else if (STAGE == BINS_PLACE) {
        scratch[item_count + START(bin) + SCRATCH(i)] = id;
    } else { // the order of arrival differs from run to run, so rank the bin's points by id
        uint place = START(bin);
        for (uint other = place, end = START(bin + 1u); other < end; other++) {
            place += uint(SCRATCH(item_count + other) < id);
        }
        points[place] = point;
        origins[place] = i;
    }
}
