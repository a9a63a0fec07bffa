// Equation (5), with all that adds to a particle's move or holds it back.
#include "solvers/mpm/particle/g2p.glsl"
#include "solvers/mpm/particle/mixture.glsl"
#include "world/move.glsl"

uniform vec2 separation;           // ASFLIP's share in compression, and in expansion
uniform bool shifts;               // shift.comp has left a shift in each liquid particle's velocity
uniform float unlisted_speed;      // the most that contact/near.comp has allowed for
uniform ivecd open_low, open_high; // 1 for each open face

const float MAX_TRAVEL = 0.75; // in cells per substep

ivecd moved_by(ivecd offset, vecd velocity) {
    return offset + whole_units(velocity * (cells_per_speed * float(ONE_CELL)));
}

// Notes the pull of surface tension for p2g, and adds the particle's slip through other liquids.
void feel_mixture(inout ParticleState p, inout vecd velocity) {
#if HAS_pull || DEMIXING
    Mixture mixture = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    if (bool(MIXTURE) && is_simple_liquid(p.material)) {
        Tensions tensions = tensions_of(p.record, p.material);
        mixture = interpolate_mixture(support_at(weighed_at(p, was_held)), tensions);
    }
#if HAS_pull
    set_pull(p.record, mixture.energy_gradient / (-density_of(p.record, p.material) * dx * dx));
#endif
    if (bool(DEMIXING) && mixture.density != 0.0 && p.point.H[2][2] < 0.0) { // under pressure
        float diameter = dx * pow(size_of(p.record, p.material).share, 1.0 / float(DIM));
        velocity += slip_velocity(materials[p.material].density, diameter, mixture);
    }
#endif
}

// ASFLIP moves a particle by a part of its own velocity too (Fei et al. 2021).
void add_separation(ParticleState p, vecd flip_velocity, inout vecd velocity) {
#if SEPARATES
    vecd part = (volume_change(p.point.H) < 0.0 ? separation.x : separation.y) * flip_velocity;
    velocity += is_outside(moved_by(p.offset, velocity + part), tile_faces) ? vecd(0.0) : part;
#endif
}

// A particle that the contact pass does not visit must be too slow to reach a collider.
void check_unlisted_speed(ParticleState p, vecd velocity) {
    if (bool(COLLIDERS) && tile_is_near && runs(P2G) && limit_of(p) == UNVISITED &&
        length(velocity) > unlisted_speed) {
        fail(substep + 1, FAILED_STRAY, NOWHERE);
    }
}

// The grid keeps the particles' angular momentum as if they were still at their weights. So what a
// particle has gained by moving from there is taken out of C before the next transfer.
mat3 without_spin_of_lag(ParticleState p, vecd fit_velocity) {
    if ((FITS_SOLIDS || bool(HOLDS) && was_held) && (!bool(HOLDS) || transfers)) {
        vecd lag = lag_of(p) + cells_per_speed * fit_velocity;
        matd spin = outerProduct(lag, p.velocity * (6.0 / (float(SUPPORT) * dx)));
        p.point.L += widen(spin - transpose(spin));
    }
    return p.point.L;
}

// A collider's hard limit is a last resort, so each use is counted.
vecd within_limit(vecd velocity, vec4 limit) {
    float lacking = limit.w / cells_per_speed - dot(vecd(limit), velocity);
    if (limit.w != STEERED && (lacking <= 0.0 || vecd(limit) == vecd(0.0))) {
        return velocity;
    }
    atomicAdd(status.clamps, 1u);
    return limit.w == STEERED ? vecd(limit) / cells_per_speed : velocity + lacking * vecd(limit);
}

// The walls act on the grid, so holding a particle inside them is a last resort too.
ivecd moved_within_walls(ivecd offset, vecd velocity, Faces faces) {
    ivecd moved = moved_by(offset, velocity);
    ivecd beyond = moved - clamp(moved, faces.low, faces.high);
    bool leaves =
        bool(OPEN_WALLS) && min(beyond, 0) * open_low + max(beyond, 0) * open_high != ivecd(0);
    if (beyond == ivecd(0) || leaves) {
        return moved;
    }
    atomicAdd(status.clamps, 1u);
    return moved - beyond;
}

// Fits what depends on the support to the particle's new place.
void change_support(inout ParticleState p, ivecd moved, Gathered gathered) {
#if SUPPORT == 2 && AFFINE
    // The linear kernel's D changes as a particle moves. That pumps the vibration of one that has
    // its nodes almost to itself, so such a particle's affine energy may not grow with D.
    vec3 from = support_at(p.offset).inverse_moment, to = support_at(moved).inverse_moment;
    vec3 overlap = 1.0 - 2.0 / from;
    float own_fill = size_of(p.record, p.material).share * overlap.x * overlap.y * overlap.z;
    if (gathered.flow.fill <= 3.0 * own_fill && wave_speed_of(p.material, p.point) != 0.0) {
        p.point.L = matrixCompMult(p.point.L, outerProduct(vec3(1.0), sqrt(min(to / from, 1.0))));
    }
#endif
#if HAS_light_nodes
    if (transfers && support_at(moved).first != gathered.first_node) {
        set_light_nodes(p.record, 0u);
    }
#endif
}

// The host works out gravity's impulse, so it must know for how many substeps the particle had it.
void tally_removal(ParticleState p, uint source) {
    float mass = mass_scale * size_of(p.record, p.material).mass;
    atomicAdd(status.removed, 1u);
    tally_mass(source, -mass);
    tally_momentum(source, -mass * p.velocity);
    tally_mass(FROM_GRAVITY, mass * float(substep + 1));
}

// Removes a particle that is in a sink or past an open wall. Returns true if it did.
bool remove_if_outflow(inout ParticleState p) {
#if COLLIDERS
    if (limit_of(p).w == IN_SINK.w) {
        set_grip(p.record, GONE);
        store_record(p.index, p.record, LANES_grip);
        tally_removal(p, FROM_SINKS);
        return true;
    }
#endif
    bool leaves = bool(OPEN_WALLS) && is_outside(p.offset, tile_faces);
    if (leaves) {
        tally_removal(p, FROM_WALLS);
    }
    return leaves;
}

// (5) x += v dt. Returns false if the particle has failed or is removed.
bool advect(inout ParticleState p, Gathered gathered) {
    vecd velocity = gathered.flow.velocity;
    feel_mixture(p, velocity);
    add_separation(p, gathered.flip_velocity, velocity);
    if (length(velocity) * cells_per_speed > MAX_TRAVEL) {
        fail_particle(substep, FAILED_TOO_FAST);
        return false;
    }
    check_unlisted_speed(p, velocity);
    velocity += gathered.fit_velocity;
    p.point.L = without_spin_of_lag(p, gathered.fit_velocity);
    if (bool(SHIFTS) && shifts && is_liquid(p.material)) {
        velocity += get_velocity(load_record(p.index));
    }
    bool is_visited = limit_of(p) != UNVISITED;
    if (is_visited) {
        velocity = within_limit(velocity, limit_of(p));
    }
    ivecd moved = moved_within_walls(p.offset, velocity, tile_faces);
    change_support(p, moved, gathered);
    p.offset = moved;

    if (stores_motion(is_visited)) {
        store_motion(p, LANES_velocity | LANES_affine);
    } else if (bool(FLIP)) {
        store_motion(p, LANES_velocity);
    }
    bool has_left = remove_if_outflow(p);
    if (has_left || !(STORES_ONCE && runs(COMMIT))) {
        store_shape(p);
    }
    return !has_left;
}
