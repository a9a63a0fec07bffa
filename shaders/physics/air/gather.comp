// Gives each particle its drag for the coupling interval, and the heat that the air has lost.
layout(local_size_x = 256) in;

#include "physics/air/grain.glsl"

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    Grain grain = grain_of(r, material);
    vecd velocity = dragged_velocity(r, grain, pull_on(r)), slip = vecd(0.0);
    float before = temperature_of(r), gap = 0.0;
    EACH_CORNER(k) {
        Corner corner = drag_corner(grain.stencil, k), open = open_corner(grain.stencil, k);
        for (int axis = 0; axis < DIM; axis++) {
            slip += corner.weight * (WORK(HALFWAY + axis, corner.index) - velocity[axis]) *
                    vecd(unit_along(axis));
        }
        gap += open.weight * (AIR(EXCESS_TEMPERATURE, open.index) - (before - ambient_temperature));
    }
    set_air_drag(r, grain.drag * slip);
#if HAS_HEAT
    float gain = grain.heating * capacity_of(r, material) * gap;
    set_heat(r, material, plus(heat_of(r, material), gain));
    expand(r, material, temperature_of(r) - before);
#endif
    store_record(i, r, bool(HAS_HEAT) ? ALL_LANES : LANES_air_drag);
}
