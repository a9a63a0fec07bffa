// A particle while g2p2g.comp steps it, and how it is loaded and stored.
#include "constitutive/edges.glsl"
#include "solvers/mpm/contact/limit.glsl"
#include "solvers/mpm/particle/hold.glsl"
#include "solvers/mpm/tile/tile.glsl"

struct ParticleState {
    uint index;
    Record record;
    uint material;
    ivecd offset;  // x, from the tile's origin
    vecd velocity; // v
    Point point;   // H = F - I, L = C, and the model's state
};

uniform bool was_held; // is_held, for the substep that ends

// A model with a state changes most particles in most substeps, so they are stored only after it.
const bool STORES_ONCE = LANES_state != 0u;

bool tile_is_near;    // to a collider
bvec2 tile_has_walls; // thin walls, in the substep that ends and in the next
uint failure;         // the failure_code of the particle being stepped, or NOWHERE

void fail_particle(int failed_substep, uint cause) {
    failure = failure_code(failed_substep, cause);
}

// The place at which the particle's weights are taken.
ivecd weighed_at(ParticleState p, bool holds) {
    ivecd offset = p.offset;
    if (bool(HOLDS) && holds) {
        offset = held_offset(get_held_at(load_record(p.index)), offset);
    }
    return offset;
}

// What the contact pass allows the particle. It is loaded at each use, to spare registers.
vec4 limit_of(ParticleState p) {
#if COLLIDERS
    return tile_is_near && runs(ADVECT) ? load_limit(p.index) : UNVISITED;
#else
    return UNVISITED;
#endif
}

// The particle's weight in the grid's mean of volumetric strain. Weighted by compliance, solids
// that are at one pressure stay so, however unlike their stiffness.
float compliance_of(ParticleState p) {
    return min(0.5 * least_bulk / bulk_modulus_at(p.record, p.material, p.point), 1.0);
}

ParticleState load_particle(uint i) {
    Record r = load_record(i);
    return ParticleState(i, r, material_of(r), offset_from(tile_origin, get_position(r)), vecd(0.0),
                         point_of(r));
}

// A removed particle stays in its job until the next sort.
bool is_removed(ParticleState p) {
    return (bool(OPEN_WALLS) && is_outside(p.offset, tile_faces)) || limit_of(p).w == GONE.w;
}

// The record is loaded anew, so that a pass with G2P does not load these lanes.
void load_motion(inout ParticleState p) {
    Record stored = load_record(p.index);
    p.velocity = get_velocity(stored);
    p.point.L = widen(get_affine(stored));
}

// Whether another pass reads v or C before g2p replaces them. `is_visited` is by the contact pass.
#define stores_motion(is_visited) (bool(SCRIPT_CHANNELS) || !runs(P2G) || (is_visited))

void store_motion(ParticleState p, uint lanes) {
    Record r = DIM == 3 ? empty_record() : load_record(p.index); // in 2D the lanes hold more
    set_velocity(r, p.velocity);
    set_affine(r, matd(p.point.L));
    store_record(p.index, r, lanes);
}

// Stores the position, the strain and the model's state.
void store_shape(ParticleState p) {
    Record r = p.record;
    set_position(r, position_at(tile_origin, p.offset));
    set_strain(r, p.point.H);
    set_state(r, p.point);
    store_record(p.index, r,
                 LANES_position | LANES_state | LANES_plastic_work | LANES_mean_shift |
                     LANES_capped);
    if (!keeps_only_volume(p.material)) {
        store_record(p.index, r, LANES_shear & ~(LANES_state | LANES_mean_shift));
    }
    if (!runs(P2G)) { // otherwise these stay in registers, like the velocity
#if HAS_pull
        store_record(p.index, r, LANES_pull);
#endif
#if HAS_light_nodes
        store_record(p.index, r, LANES_light_nodes);
#endif
    }
}

// Stores what the model has changed since `trial`.
void commit_response(ParticleState p, Point trial, Response response) {
#if HAS_plastic_work
    float work = plastic_work(response.stress, trial, p.point) / density_of(p.record, p.material);
    set_plastic_work(p.record, get_plastic_work(p.record) + work);
#endif
#if HAS_edges
    if (runs(COMMIT) && materials[p.material].splits && differs(trial.H, p.point.H)) {
        set_edges(p.record, edges_after_flow(p.record, trial.H, p.point.H));
        store_record(p.index, p.record, LANES_edges);
    }
#endif
    if (runs(COMMIT) && ((STORES_ONCE && runs(G2P)) || has_changed(trial, p.point))) {
        store_shape(p);
    }
}
