// Sort, pass 1: activates each particle's home block, and ranks the particle within its cell.
#include "mpm/sort.glsl"
#include "sim/fate.glsl"

layout(local_size_x = 256) in;

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    Place place = place_of(r);
    uint rank = NOWHERE;
    bool stays = !is_outside(place.fraction, faces_from(place.cell)) && !is_gone(r);
    if (stays && is_guest_record(r)) {
        rank = atomicAdd(counts.guests, 1u);
    } else if (stays) {
        Home home = home_of(r);
        uint entry = activate(home.site);
        if (entry != NOWHERE) {
            rank = atomicAdd(in_cell[entry * BLOCK_NODES + home.cell], 1u);
        }
    }
    ranks[i] = rank;
}
