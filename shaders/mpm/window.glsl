// The nodes that one work group of the grid pass owns: its block, less or more the up to two layers
// that belong with a wall.
#include "mpm/neighbours.glsl"
#include "mpm/walls.glsl"

struct Window {
    Site site;
    uint slot;
    ivecd first;
    ivecd size;
    int faces; // a bit for each wall whose lead is in it
};

Window window_of(uint slot) {
    Window w;
    w.slot = slot;
    w.site = site_in(slot);
    w.first = clear_of_walls(BLOCK * w.site.block);
    w.size = clear_of_walls(BLOCK * (w.site.block + 1)) - w.first;
    w.faces = 0;
    for (int face = 0; face < FACES; face++) {
        int lead = wall_lead[face] - w.first[face / 2];
        w.faces |= int(wall_kind[face] != WALL_OPEN && lead >= 0 && lead < w.size[face / 2])
                   << face;
    }
    return w;
}

// Whether it is just its block, with no wall.
bool is_plain(Window w) {
    return w.faces == 0 && w.size == ivecd(BLOCK);
}

// The node's slot may be NOWHERE.
Node locate(Window w, ivecd point) {
    return node_beside(w.slot, w.site, point);
}
