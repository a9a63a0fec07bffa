// The sparse grid. Its blocks of nodes lie in the slots of a pool. A tile is 2 blocks a side, and a
// particle's home is the lowest block of the tile that it sits in the middle of.
#include "solvers/mpm/shared.h"
#include "world/spline.glsl"

const int TILE = 2 * BLOCK;
const int TILE_SLACK = TWICE_TILE_SLACK(BLOCK, SUPPORT) * ONE_CELL / 2;
const int CORNERS = 1 << DIM, CORNER_PAIRS = CORNERS / 2;
const int TILE_NODES = CORNERS * int(BLOCK_NODES);
const uint NOWHERE = 0xffffffffu;

uniform uint block_count, job_count;

layout(std430) restrict buffer block_list {
    uint block_in_slot[];
};

#ifndef JOB_ACCESS
#define JOB_ACCESS readonly
#endif
layout(std430) restrict JOB_ACCESS buffer job_list {
    Job jobs[];
};

bool leaves_tile(Support s) {
    return any(greaterThan(uvecd(s.first), uvecd(TILE - SUPPORT)));
}

Faces faces_of(uint job) {
    return Faces(ivecd(jobs[job].low_faces), ivecd(jobs[job].high_faces));
}

uint slot_at(uint job, uint corner) {
    uvec2 pair = jobs[job].slots[corner / 2u];
    return corner % 2u == 0u ? pair.x : pair.y;
}

// Each separate body has a field, with blocks of its own; all other material is in field 0.
#define SEPARATE_BODIES HAS_field

// A block's place in the lattice. Its number is its key in the hash table.
struct Site {
    ivecd block;
    uint field;
};

uint sites_per_field() {
    return flatten(block_span - 1, block_span) + 1u;
}

uint number_of(Site site) {
    return site.field * sites_per_field() + flatten(site.block, block_span);
}

Site site_of(uint number) {
#if SEPARATE_BODIES
    return Site(unflatten(number % sites_per_field(), block_span), number / sites_per_field());
#else
    return Site(unflatten(number, block_span), 0u);
#endif
}

// The site that holds a block's nodes, which is another one beyond a periodic wall.
Site site_of_nodes(ivecd block, uint field) {
    return Site(wrap(block, 1, period), field);
}

// The block at a corner of the tile that starts at `home`.
ivecd tile_block(ivecd home, int corner) {
    return home + unflatten(uint(corner), ivecd(2));
}

Site tile_site(Site home, int corner) {
    return site_of_nodes(tile_block(home.block, corner), home.field);
}
