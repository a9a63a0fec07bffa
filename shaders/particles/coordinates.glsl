// Converts between places and coordinates in metres, with the precision of the host's doubles,
// which a scene far from the origin needs.
#include "numerics/binary64.glsl"
#include "world/position.glsl"

uniform Binary64 exact_dx, cells_per_metre;

// The domain's near corner: from the origin, and from where a script's code measures positions.
uniform Binary64 domain_min[DIM], exact_corner[DIM];

struct Coordinates {
    Binary64 along[DIM];
};

Coordinates coordinates_of(Place place, Binary64 corner[DIM]) {
    Coordinates x;
    for (int axis = 0; axis < DIM; axis++) {
        int cell = place.cell[axis] - MARGIN;
        uvec2 units = wide_sum(shifted_up(uvec2(cell, cell >> 31), FRACTION_BITS),
                               uvec2(place.fraction[axis], 0u));
        x.along[axis] = plus64(corner[axis], times64(binary64_of(units, -FRACTION_BITS), exact_dx));
    }
    return x;
}

vecd rounded_coordinates(Place place, Binary64 corner[DIM]) {
    Coordinates x = coordinates_of(place, corner);
    return vecd(vec3(pair_of64(x.along[0]).high, pair_of64(x.along[1]).high,
                     pair_of64(x.along[DIM - 1]).high));
}

// Moves a place along an axis. Rounding may have left the coordinate just outside the domain.
Place with_coordinate(Place place, int axis, Binary64 coordinate, Binary64 corner) {
    Binary64 cells = times64(plus64(coordinate, negated64(corner)), cells_per_metre);
    uvec2 units = cells.y < SIGN_BIT ? wide_of64(cells, FRACTION_BITS) : uvec2(0u);
    ivec2 found =
        ivec2(shifted_down(units, FRACTION_BITS).x + uint(MARGIN), units.x % uint(ONE_CELL));
    ivec2 end = ivec2(domain_end_cell[axis], domain_end_fraction[axis]);
    found = found.x < end.x || (found.x == end.x && found.y < end.y) ? found : end;
    ivecd along = ivecd(equal(ivec3(axis), ivec3(0, 1, 2)));
    return Place(place.cell + along * (found.x - place.cell),
                 place.fraction + along * (found.y - place.fraction));
}
