// The sparse grid: blocks of nodes in a pool, and the jobs that pair
// particles with their tile.
#include "solvers/mpm/spline.glsl"

// As in solvers/mpm/pool.h.
const uint BLOCK_NODES = 64u, JOB_PARTICLES = 1024u, SMALL_JOB = 16u, LAYERS = 16u;
const int CORNERS = 1 << DIM, CORNER_PAIRS = CORNERS / 2;
const uint NOWHERE = 0xffffffffu;

layout(std430) restrict buffer block_list {
    uint block_in_slot[];
};

// Up to JOB_PARTICLES particles with the same home. Those of SMALL_JOB or fewer come last.
struct Job {
    uint first;
    uint count;
    uint is_near;                // to a collider
    ivec4 origin;                // the tile's lowest node
    uvec2 slots[4];              // of the tile's blocks, paired along the last axis
    ivec4 low_faces, high_faces; // the domain's, from the origin
};

#ifndef JOB_ACCESS
#define JOB_ACCESS readonly
#endif
layout(std430) restrict JOB_ACCESS buffer job_list {
    Job jobs[];
};

Faces faces_of(uint job) {
    return Faces(ivecd(jobs[job].low_faces), ivecd(jobs[job].high_faces));
}

uint slot_at(uint job, uint corner) {
    uvec2 pair = jobs[job].slots[corner / 2u];
    return corner % 2u == 0u ? pair.x : pair.y;
}

// Each separate body has a field, with blocks of its own; all other material is in field 0.
#ifdef LANES_field
#define SEPARATE_BODIES 1
#else
#define SEPARATE_BODIES 0
#endif

uint field_of(Record r) {
#if SEPARATE_BODIES
    return get_field(r);
#else
    return 0u;
#endif
}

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
#ifdef LANES_field
    return Site(unflatten(number % sites_per_field(), block_span), number / sites_per_field());
#else
    return Site(unflatten(number, block_span), 0u);
#endif
}

// Where the nodes of a block are kept, which differs beyond a periodic wall.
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
