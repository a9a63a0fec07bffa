// Lists the particles by row, with NOT_CHOSEN for those that a filter leaves out. With SHAPE, the
// body of a distance function, it also lists those for which floats cannot tell, for the host to
// judge; a later run, which is `dropping`, takes out the rows that the host has found outside.
#include "output/shared.h"
#include "particles/rows.glsl"
#include "world/position.glsl"

layout(local_size_x = 256) in;

layout(std430) restrict writeonly buffer particle_of_row {
    uint particle_of[];
};

uniform uint wanted_material, wanted_body; // from 1; 0 for any

#ifdef SHAPE
#include "shapes/leaves.glsl"

layout(std430) restrict buffer doubtful_particles {
    uint doubtful_count;
    Doubtful doubtful[];
};

uniform vecd shape_min, shape_max; // from the domain's near corner
uniform float doubt;               // the most that rounding can change a distance
uniform uint doubtful_room;
uniform bool dropping;

vec4 shape_at(uint at, vecd x) {
    SHAPE
}

bool may_be_inside(Record r, uint row) {
    Place place = place_of(r);
    vecd x = dx * cells_in_domain(place);
    bool is_in_bounds = all(greaterThanEqual(x, shape_min)) && all(lessThanEqual(x, shape_max));
    float gap = shape_at(0u, x).w;
    if (is_in_bounds && !(abs(gap) > doubt)) {

        uint n = atomicAdd(doubtful_count, 1u);
        if (n < doubtful_room) {
            doubtful[n] =
                Doubtful(ivec4(widen(place.cell - MARGIN), row), ivec4(widen(place.fraction), 0));
        }
    }
    return is_in_bounds && !(gap > doubt);
}
#else
#define may_be_inside(r, row) true
#endif

uniform uint end_particle;

void main() {
#ifdef SHAPE
    if (dropping) {
        OWN_ITEM(n, doubtful_room)
        particle_of[doubtful[n].cell.w] = NOT_CHOSEN;
        return;
    }
#endif
    OWN_INDEX(i, first_particle + thread_index(), end_particle)
    Record r = load_record(i);
    uint row = row_of(get_id(r));
    bool is_wanted = (wanted_material == 0u || wanted_material == get_material(r) + 1u) &&
                     (wanted_body == 0u || wanted_body == get_body(r) + 1u);
    particle_of[row] = is_wanted && may_be_inside(r, row) ? i : NOT_CHOSEN;
}
