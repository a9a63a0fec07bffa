// Finds nodes in other blocks, through the hash table.
#include "solvers/mpm/grid/sums.glsl"
#include "solvers/mpm/grid/table.glsl"

// The slot of a site, on the same side of thin walls as `slot`, or NOWHERE.
uint slot_beside(uint slot, Site site) {
    uint found = find_slot(site);
    return found == NOWHERE ? NOWHERE : found + layer_start(slot);
}

// The node at a lattice point in or near the block of `slot`, whose site is `site`.
Node node_beside(uint slot, Site site, ivecd point) {
    if (point / BLOCK != site.block) {
        slot = slot_beside(slot, site_of_nodes(point / BLOCK, site.field));
    }
    return Node(slot, flatten(point % BLOCK, ivecd(BLOCK)));
}
