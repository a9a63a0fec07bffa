// Positions. The lattice counts cells from MARGIN cells below the domain, and is cut into blocks
// of BLOCK cells a side. A particle keeps its lattice position in fixed point, modulo 32 cells,
// and the number of a block near it, its anchor, which supplies the rest. So the resolution is the
// same everywhere, and a new anchor changes no bit of the position.
#include "generated/layout.glsl"
#include "lib/dimension.glsl"
#include "world/cell.glsl"

const int ONE_CELL = 1 << FRACTION_BITS;

uniform ivecd block_span; // blocks along each axis
uniform ivecd period;     // in blocks; 0 along an axis that has walls

// A lattice position: whole cells, and a fraction of ONE_CELL.
struct Place {
    ivecd cell;
    ivecd fraction;
};

// The domain's far corner; the near one is at MARGIN.
uniform ivecd domain_end_cell, domain_end_fraction;

// The fixed-point offset of a packed position from a node within 16 cells of it, and back.
ivecd offset_from(ivecd node, uvecd position) {
    return ivecd(position - (uvecd(node) << FRACTION_BITS));
}

uvecd position_at(ivecd node, ivecd offset) {
    return (uvecd(node) << FRACTION_BITS) + uvecd(offset);
}

// Brings each periodic coordinate to `first` or up to `length` beyond it.
ivecd wrap(ivecd point, int first, ivecd length) {
#if PERIODIC
    ivecd whole = max(length, 1);
    point += sign(length) * (first + (point - first + 4 * whole) % whole - point);
#endif
    return point;
}

ivecd wrap_cell(ivecd cell) {
    return wrap(cell, MARGIN, BLOCK * period);
}

// A particle crosses a periodic wall only when it is sorted, but its place is always inside.
Place place_beside(ivecd node, ivecd offset) {
    return Place(wrap_cell(node + (offset >> FRACTION_BITS)), offset & (ONE_CELL - 1));
}

Place place_of(Record r) {
    ivecd corner = BLOCK * unflatten(get_anchor(r), block_span);
    return place_beside(corner, offset_from(corner, get_position(r)));
}

void set_place(inout Record r, Place place) {
    set_anchor(r, flatten(place.cell / BLOCK, block_span));
    set_position(r, position_at(place.cell, place.fraction));
}

// In cells from the domain's near corner.
vecd cells_in_domain(Place place) {
    return vecd(place.cell - MARGIN) + vecd(place.fraction) / float(ONE_CELL);
}

// The domain's faces as offsets from a node, or as far as an offset can reach.
struct Faces {
    ivecd low;
    ivecd high;
};

Faces faces_from(ivecd node) {
    ivecd away = bool(PERIODIC) ? 32 * sign(period) : ivecd(0);
    ivecd low = clamp(MARGIN - node - away, -15, 15);
    ivecd high = domain_end_cell - node + away;
    ivecd beyond = clamp(high - 15, 0, 1);
    return Faces(low * ONE_CELL, clamp(high, -15, 15) * ONE_CELL +
                                     max(domain_end_fraction, beyond * (ONE_CELL - 1)));
}

// Only an open face lets a particle out; it then stays where it is until a sort removes it.
bool is_outside(ivecd offset, Faces faces) {
    return any(lessThan(offset, faces.low)) || any(greaterThan(offset, faces.high));
}
