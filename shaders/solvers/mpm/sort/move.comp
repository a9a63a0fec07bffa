// Sort, pass 5: copies the particles to the spare storage. Each place fetches its own, since
// scattered loads cost less than scattered stores.
#include "solvers/mpm/sort/sort.glsl"

layout(local_size_x = 256) in;

void main() {
    uint i = thread_index();
    if (pool_is_full() || i >= counts.particles + counts.sph_particles) {
        return;
    }
    Record r = load_record(comes_from[i]);
    set_place(r, place_of(r));
    store_spare(i, r);
}
