// A window is the nodes that one work group of the grid pass owns. It is a block, with up to two
// layers more or less, so that the three nodes of each line to a wall have one owner.
#include "solvers/mpm/grid/neighbours.glsl"
#include "solvers/mpm/grid/walls.glsl"

struct Window {
    Site site;
    uint slot;
    ivecd first;
    ivecd size;
    int faces;     // a bit for each wall whose lead nodes are in the window
    bool is_block; // the window is known to be exactly its block
};

Window window_of(uint slot) {
    Window w;
    w.slot = slot;
    w.site = site_in(slot);
    w.first = clear_of_walls(BLOCK * w.site.block);
    w.size = clear_of_walls(BLOCK * (w.site.block + 1)) - w.first;
    w.faces = 0;
    w.is_block = false;
    for (int face = 0; face < FACES; face++) {
        int lead = wall_lead[face] - w.first[face / 2];
        w.faces |= int(wall_kind[face] != WALL_OPEN && lead >= 0 && lead < w.size[face / 2])
                   << face;
    }
    return w;
}

// Whether a block lies between the lead nodes of all faces, so that no wall acts on it.
bool is_inner(Site site) {
    bool is_between = true;
    for (int axis = 0; axis < DIM; axis++) {
        int first = BLOCK * site.block[axis];
        is_between =
            is_between && first > wall_lead[2 * axis] && first + BLOCK <= wall_lead[2 * axis + 1];
    }
    return is_between;
}

// The node's slot may be NOWHERE.
Node locate(Window w, ivecd point) {
    return w.is_block ? Node(w.slot, flatten(point & (BLOCK - 1), ivecd(BLOCK)))
                      : node_beside(w.slot, w.site, point);
}

// The nth point of one layer of a window. A block's layer needs only shifts, and no division.
ivecd point_in(Window w, uint n, ivecd layer) {
    ivec3 bits = findMSB(max(widen(layer), 1));
    return w.is_block ? ivecd(ivec3(n) >> ivec3(bits.y + bits.z, bits.z, 0)) & (layer - 1)
                      : unflatten(n, layer);
}
