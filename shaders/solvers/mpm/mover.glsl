// What the parts of solvers/mpm/particles.comp share.
#include "constitutive/edges.glsl"
#include "solvers/mpm/hold.glsl"
#include "solvers/mpm/motion.glsl"
#include "solvers/mpm/tile.glsl"

// As in solvers/mpm/passes.h. Committing keeps what the model does to H and its state.
uniform uint parts;
#define gathering ((parts & 1u) != 0u)
#define advecting ((parts & 2u) != 0u)
#define committing ((parts & 4u) != 0u)
#define scattering ((parts & 8u) != 0u)

uniform int substep;    // the one that is gathered; the next is scattered, at `time`
uniform bool was_held;  // in the one that is gathered
uniform bool transfers; // in the next; otherwise the held grid has the particles' momentum already

#ifndef LANES_capped
#define LANES_capped 0u
#define get_capped(r) 0.0
#define set_capped(r, x)
#endif

// A model with a state changes most particles in most substeps, so they are stored only after it.
const bool STORES_ONCE = LANES_state != 0u;

bool tile_is_near;    // to a collider
bvec2 tile_has_walls; // thin ones, in the substep that is gathered and in the next

// A particle while it is stepped.
struct Mover {
    uint index;
    Record record;
    uint material;
    ivecd offset; // from the tile's origin
    vecd velocity;
    Point point;
};

// Where the particle has its weights.
ivecd weighed_at(Mover m, bool holds) {
    ivecd offset = m.offset;
    if (bool(HOLDS) && holds) {
        offset = held_offset(get_held_at(load_record(m.index)), offset);
    }
    return offset;
}

// Loaded where it is used, to spare registers.
vec4 limit_of(uint i) {
#if COLLIDERS
    return tile_is_near && advecting ? limits[i] : vec4(0.0);
#else
    return vec4(0.0);
#endif
}

uint failure; // of the particle in hand

void fail_particle(int failed_substep, uint cause) {
    failure = failure_code(failed_substep, cause);
}

void store_motion(Mover m, uint lanes) {
    Record r = DIM == 3 ? empty_record() : load_record(m.index); // 3D has nothing else in them
    set_velocity(r, m.velocity);
    set_affine(r, matd(m.point.L));
    store_record(m.index, r, lanes);
}

void store_shape(Mover m) {
    Record r = m.record;
    set_position(r, position_at(tile_origin, m.offset));
    set_strain(r, m.point.H);
    set_state(r, m.point);
    store_record(m.index, r,
                 LANES_position | LANES_state | LANES_work | LANES_mean_shift | LANES_capped);
    if (!keeps_only_volume(m.material)) {
        store_record(m.index, r, LANES_shear & ~(LANES_state | LANES_mean_shift));
    }
    if (!scattering) { // until then these stay in registers, like the velocity
#ifdef LANES_pull
        store_record(m.index, r, LANES_pull);
#endif
#ifdef LANES_light_nodes
        store_record(m.index, r, LANES_light_nodes);
#endif
    }
}

// Its weight in the grid's mean of volumetric strain. By compliance, solids that are at one
// pressure stay so, however unlike their stiffness.
float compliance_of(Mover m) {
    return min(0.5 * least_bulk / bulk_modulus_at(m.record, m.material, m.point), 1.0);
}
