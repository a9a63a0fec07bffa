// The air's staggered grid, with a plane of floats for each value. A cell has the velocity of its
// low face along each axis, its temperature above the ambient, and its smoke in kg/m^3. An axis
// that is not periodic has one further cell, for its last face.
#include "numerics/lattice.glsl"
#include "physics/air/shared.h"

const int EXCESS_TEMPERATURE = DIM, SMOKE = DIM + 1, ADVECTED = DIM + AIR_SCALARS;
const int DRAG = ADVECTED; // per axis: the acceleration by the particles, at the cell's centre
const int BORNE = DRAG;    // what those planes hold between coupling intervals: borne.comp
const int PRESSURE = DRAG + DIM; // of the last projection, over the density

layout(std430) restrict buffer air_planes {
    float air[];
};

uniform ivecd air_cells, air_size;
uniform vecd air_spacing, air_wind;
uniform int air_sides[2 * DIM];
uniform uint air_count;
uniform float ambient_temperature;

#define AIR(plane, i) air[uint(plane) * air_count + (i)]

// Brings a cell that is at most one period away into the grid, along the periodic axes.
ivecd air_wrapped(ivecd cell) {
    ivecd laps = ivecd(lessThan(cell, ivecd(0))) - ivecd(greaterThanEqual(cell, air_size));
    return cell + laps * air_size * ivecd(equal(air_size, air_cells));
}

bool is_in_air(ivecd cell) {
    return all(lessThan(uvecd(air_wrapped(cell)), uvecd(air_cells)));
}

// The index of a cell or, beyond a side, of the nearest cell.
uint nearest_cell(ivecd cell) {
    return flatten(clamp(air_wrapped(cell), ivecd(0), air_cells - 1), air_size);
}

// A cell of the multilinear stencil around a point, in metres from the domain's near corner.
struct Corner {
    uint index;
    float weight;
};

Corner corner_around(vecd x, int corner) {
    vecd cells = x / air_spacing - 0.5;
    return Corner(nearest_cell(ivecd(floor(cells)) + corner_offset(corner)),
                  corner_weight(cells, corner));
}
