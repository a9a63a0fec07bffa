// Counts the particles from `first_row` on that are inside a collider from `first_collider` on. If
// `marking`, it also marks them for removal.
layout(local_size_x = 256) in;

#include "numerics/dispatch.glsl"
#include "rigid/collider.glsl"
#include "world/fate.glsl"
#include "world/position.glsl"

layout(std430) restrict buffer outcome {
    uint marked;
};

uniform uint first_row, first_collider;
uniform bool marking;

void main() {
    OWN_INDEX(i, first_row + thread_index(), particle_count)
    Record r = load_record(i);
    vecd x = dx * cells_in_domain(place_of(r));
    for (uint c = first_collider; c < collider_count; c++) {
        if (!has_flag(c, IS_SINK | KEEPS_PARTICLES) && collider_at(c, x).w < -ON_SURFACE * dx) {
            if (marking) {
                set_grip(r, GONE);
                store_record(i, r, LANES_grip);
            }
            atomicAdd(marked, 1u);
            return;
        }
    }
}
