// How far a particle moves in a substep.
#include "world/position.glsl"

uniform float move_dither; // between -1/2 and 1/2, and spread evenly over the substeps

// In units of position. The finest grains settle through air by less than one in a substep, so
// there a dither keeps the mean.
ivecd whole_units(vecd units) {
    return ivecd(roundEven(bool(HAS_air_drag) ? units + move_dither : units));
}
