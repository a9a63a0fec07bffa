// Sort, pass 1: activates each particle's home block, and counts the particle in its cell.
#include "mpm/sort.glsl"

layout(local_size_x = 256) in;

void main() {
    uint i = thread_index();
    if (i >= particle_count || !stays(load_record(i))) {
        return;
    }
    Record r = load_record(i);
    if (is_guest_record(r)) {
        atomicAdd(counts.guests, 1u);
        return;
    }
    Home home = home_of(r);
    uint entry = activate(home.site);
    if (entry != NOWHERE) {
        atomicAdd(in_cell[entry * BLOCK_NODES + home.cell], 1u);
    }
}
