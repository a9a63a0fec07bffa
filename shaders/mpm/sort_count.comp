// Sort, pass 1: activates each particle's home block, and ranks the particle within its cell.
#include "mpm/sort.glsl"

layout(local_size_x = 256) in;

void main() {
    uint i = thread_index();
    if (i >= particle_count) {
        return;
    }
    Place place = place_of(load_record(i));
    uint rank = NOWHERE;
    if (!is_outside(place.fraction, faces_from(place.cell))) {
        Home home = home_of(place);
        uint entry = activate(home.block);
        if (entry != NOWHERE) {
            rank = atomicAdd(in_cell[entry * BLOCK_NODES + home.cell], 1u);
        }
    }
    ranks[i] = rank;
}
