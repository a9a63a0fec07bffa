// The particle pass: it ends one substep and begins the next. It gathers, moves and deforms each
// particle, then scatters its momentum, stress and forces. Velocity stays in registers in between.
//
// Its four parts are switched by a uniform and not by defines, so that the passes at the two ends
// of a run of substeps, and the stages, are the same machine code as those within it, and round the
// same way. That needs no `precise`, which on NVIDIA stops loops from unrolling.
layout(local_size_x = GROUP_SIZE) in;

#define PENDING_BINS 32
#define PENDING_SETS uint(1 + SURFACE_TENSION + SPEED_CAPS) // forces come first
#include "mpm/mixture.glsl"
#include "mpm/motion.glsl"
#include "mpm/parted_transfer.glsl"
#include "mpm/speed_cap.glsl"
#include "sim/force.glsl"
#include "sim/tally.glsl"

// As in solvers/mpm/passes.h. Committing keeps what the model does to H and its state.
uniform uint parts;
#define gathering ((parts & 1u) != 0u)
#define advecting ((parts & 2u) != 0u)
#define committing ((parts & 4u) != 0u)
#define scattering ((parts & 8u) != 0u)

uniform int substep; // the one that is gathered; the next is scattered, at `time`
uniform uint job_count;
uniform float flip;
uniform float speed_limit; // what the sums have room for
uniform float courant_limit;
uniform float unlisted_speed; // the most that mpm/near.comp has allowed for

// With PROBE, gathering changes no particle, and leaves its acceleration here.
layout(std430) restrict writeonly buffer solver_values {
    float accelerations[];
};

// A model with a state changes most particles in most substeps, so they are stored only after it.
const bool STORES_ONCE = LANES_state != 0u;

const float MAX_TRAVEL = 0.75; // in cells per substep

// Of the tile. In registers, these would take a solid past the 64 that four groups can each have.
shared ivecd tile_origin;
shared Faces tile_faces;
shared bool tile_is_near;    // to a collider
shared bvec2 tile_has_walls; // thin ones, in the substep that is gathered and in the next

// A particle while it is stepped.
struct Mover {
    uint index;
    Record record;
    uint material;
    ivecd offset; // from the tile's origin
    vecd velocity;
    Point point;
};

// Loaded where it is used, to spare registers.
vec4 limit_of(uint i) {
#if COLLIDERS
    return tile_is_near && advecting ? limits[i] : vec4(0.0);
#else
    return vec4(0.0);
#endif
}

void fail_particle(Mover m, int failed_substep, uint cause) {
    fail(failed_substep, cause, get_id(load_record(m.index)));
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
    store_record(m.index, r, LANES_position | LANES_state | LANES_work);
    if (!keeps_only_volume(m.material)) {
        store_record(m.index, r, LANES_shear & ~LANES_state);
    }
#ifdef LANES_pull
    if (!scattering) { // until then it stays in registers, like the velocity
        store_record(m.index, r, LANES_pull);
    }
#endif
}

// ---- Ending a substep
// ----------------------------------------------------------------------------

// The host works out gravity's impulse, and needs to know for how long this particle had it.
void count_removal(Mover m, uint source) {
    float mass = mass_scale * size_of(m.record, m.material).mass;
    atomicAdd(status.removed, 1u);
    tally_mass(source, -mass);
    tally_momentum(source, -mass * m.velocity);
    tally_mass(FROM_GRAVITY, mass * float(substep + 1));
}

// The linear kernel's moment changes as a particle moves. That pumps the vibration of one that has
// its nodes almost to itself, so such a particle's affine energy is not allowed to grow with it.
mat3 calmed_gradient(Mover m, Support from, Support to, float fill) {
    vec3 overlap = 1.0 - 2.0 / from.inverse_moment;
    float own_fill = size_of(m.record, m.material).share * overlap.x * overlap.y * overlap.z;
    if (fill > 3.0 * own_fill || wave_speed_of(m.material, m.point) == 0.0) {
        return m.point.L;
    }
    vec3 kept = sqrt(min(to.inverse_moment / from.inverse_moment, 1.0));
    return matrixCompMult(m.point.L, outerProduct(vec3(1.0), kept));
}

Flow gather_anywhere(Support support) {
#if THIN_WALLS
    if (tile_has_walls.x && is_parted(group_index(), support, substep)) {
        return gather_parted(group_index(), support, substep);
    }
#endif
    return gather(support);
}

// Gives the share of its own velocity that the particle keeps.
float cap_speed(inout Mover m, inout Flow flow) {
    float kept = share_under_cap(m.record, m.material, m.velocity);
    if (kept < 1.0) {
        count_cap((kept - 1.0) * mass_scale * size_of(m.record, m.material).mass * m.velocity,
                  m.index);
        m.velocity *= kept;
        m.point.L *= kept;
    }
    flow.velocity *= share_under_cap(m.record, m.material, flow.velocity);
    return kept;
}

// Notes the surfaces' pull for the next substep, and gives the slip through other liquids.
vecd feel_liquids(inout Mover m) {
    Mixture mixture = Mixture(0.0, vecd(0.0), vecd(0.0), vecd(0.0));
    if (bool(MIXTURE) && is_simple_liquid(m.material)) {
        Tensions tensions = tensions_of(m.record, m.material);
        mixture = gather_mixture(group_index(), support_at(m.offset), tensions, substep);
    }
#ifdef LANES_pull
    set_pull(m.record, mixture.energy_gradient / (-density_of(m.record, m.material) * dx * dx));
#endif
    // There is no buoyancy without pressure.
    if (!bool(DEMIXING) || mixture.density == 0.0 || m.point.H[2][2] >= 0.0) {
        return vecd(0.0);
    }
    float diameter = dx * pow(size_of(m.record, m.material).share, 1.0 / float(DIM));
    return slip_velocity(materials[m.material].density, diameter, mixture);
}

// Gives whether it has been removed.
bool meets_its_end(inout Mover m) {
#if COLLIDERS
    if (limit_of(m.index).w == DOOMED.w) {
        set_grip(m.record, GONE);
        store_record(m.index, m.record, LANES_grip);
        count_removal(m, FROM_SINKS);
        return true;
    }
#endif
    bool leaves = bool(OPEN_WALLS) && is_outside(m.offset, tile_faces);
    if (leaves) {
        count_removal(m, FROM_WALLS);
    }
    return leaves;
}

// Gives whether the particle goes on to the next substep.
bool end_substep(inout Mover m) {
    Flow flow = gather_anywhere(support_at(m.offset));
    m.point.L = widen(flow.gradient / dx);
    m.velocity = flow.velocity;
#if FLIP
    vecd own = flip * (get_velocity(m.record) - flow.before);
    m.velocity += own;
#endif
#if SPEED_CAPS && FLIP
    own *= cap_speed(m, flow);
#elif SPEED_CAPS
    cap_speed(m, flow);
#endif
#if PROBE
    for (int axis = 0; axis < DIM; axis++) {
        accelerations[m.index * uint(DIM) + uint(axis)] =
            (m.velocity - get_velocity(m.record))[axis] / dt;
    }
    return false;
#endif
    if (!advecting) {
        store_motion(m, LANES_velocity | LANES_affine);
        return false;
    }
#if FRACTURE
    if (is_brittle(m.material) && m.point.damage < 1.0) {
        m.point.crack = m.point.damage - flow.damage;
    }
#endif
    deform(m.point, m.record, m.material, flow.fill);
#if defined(LANES_pull) || DEMIXING
    flow.velocity += feel_liquids(m);
#endif
#if SEPARATES
    flow.velocity += separating_part(m.offset, flow.velocity, own, m.point.H, tile_faces);
#endif
    if (length(flow.velocity) * cells_per_speed > MAX_TRAVEL) {
        fail_particle(m, substep, FAILED_TOO_FAST);
        return false;
    }
    bool is_watched = false;
#if COLLIDERS
    is_watched = limit_of(m.index) != vec4(0.0);
    if (is_watched) {
        flow.velocity = limited(flow.velocity, limit_of(m.index));
    } else if (tile_is_near && scattering && length(flow.velocity) > unlisted_speed) {
        fail(substep + 1, FAILED_STRAY, NOWHERE);
    }
#endif
    ivecd moved = advect(m.offset, flow.velocity, tile_faces);
#if SUPPORT == 2 && AFFINE
    m.point.L = calmed_gradient(m, support_at(m.offset), support_at(moved), flow.fill);
#endif
    m.offset = moved;
    if (!scattering || is_watched) {
        store_motion(m, LANES_velocity | LANES_affine);
    } else if (bool(FLIP)) {
        store_motion(m, LANES_velocity);
    }
    bool has_ended = meets_its_end(m);
    if (has_ended || !(STORES_ONCE && committing)) {
        store_shape(m);
    }
    return !has_ended;
}

// ---- Beginning one
// -------------------------------------------------------------------------------

// MLS-MPM folds the impulse of the stress into an affine field. Near a grid plane, the linear
// kernel would give it to a node with almost no mass, so there it fades to what dt can bear.
matd stress_gradient(Support s, matd push, Response response) {
#if SUPPORT == 2
    float courant = response.wave_speed * cells_per_speed;
    float stiffness =
        courant * courant / 3.0 + 1.2 * response.kinematic_viscosity * cells_per_speed / dx;
    push /= max(max(stiffness, 1.0 / 256.0) * dot(vecd(s.inverse_moment), vecd(1.0)), 1.0);
#endif
    return matrixCompMult(push, outerProduct(vecd(1.0), vecd(s.inverse_moment)));
}

float damage_of(Mover m) {
#if FRACTURE
    return is_brittle(m.material) ? m.point.damage : NOT_BRITTLE;
#else
    return NOT_BRITTLE;
#endif
}

void begin_substep(Mover m, Response response) {
    Support support = support_at(m.offset);
    Size size = size_of(m.record, m.material);
    size.share = share_taken(size, m.material, m.point.H);
#ifdef LANES_couple // a body couple is the same as a stress that is not symmetric
    vec3 c = 0.5 * has_magnetism * get_couple(m.record);
    response.stress += mat3(0.0, -c.z, c.y, c.z, 0.0, -c.x, -c.y, c.x, 0.0);
#endif
    matd push = (-cells_per_speed / density_of(m.record, m.material)) * matd(response.stress);
    Affine motion = Affine(m.velocity, bool(AFFINE) ? dx * matd(m.point.L) : matd(0.0));
    Affine impulse = Affine(vecd(0.0), stress_gradient(support, push, response));
#if FORCE_COUNT > 0
    Subject subject = subject_of(m.record, place_beside(tile_origin, m.offset), m.velocity);
    impulse.value = dt * total_acceleration(subject, time);
    add_pending(0u, mass_scale * size.mass * impulse.value, m.index);
#endif
#if SURFACE_TENSION
    if (is_simple_liquid(m.material) && get_pull(m.record) != vecd(0.0)) {
        impulse.value += dt * get_pull(m.record);
        add_pending(1u, mass_scale * size.mass * dt * get_pull(m.record), m.index);
    }
#endif
    // The linear kernel's large gradients go with small weights.
    Affine felt = Affine(impulse.value, SUPPORT == 2 ? 4.0 * push : impulse.gradient);
#if FLIP
    float reach = max(reach_of(motion), reach_of(felt));
#else
    float reach = reach_of(Affine(motion.value + felt.value, motion.gradient + felt.gradient));
    motion = Affine(motion.value + impulse.value, motion.gradient + impulse.gradient);
#endif
    float courant = (signal_speed(response, dx) + length(m.velocity)) * cells_per_speed;
    if (any(greaterThan(uvecd(support.first), uvecd(TILE - SUPPORT)))) {
        fail_particle(m, substep + 1, FAILED_STRAY);
    } else if (courant > courant_limit) {
        fail_particle(m, substep + 1, FAILED_UNSTABLE);
    } else if (FORCE_COUNT > 0 && !is_finite(dot(impulse.value, vecd(1.0)))) {
        fail_particle(m, substep + 1, FAILED_FORCE);
    } else if (reach > speed_limit) {
        fail_particle(m, substep + 1, FAILED_OVERFLOW);
#if THIN_WALLS
    } else if (tile_has_walls.y && is_parted(group_index(), support, substep + 1)) {
        scatter_parted(group_index(), support, m.material, size, motion, impulse, damage_of(m),
                       substep + 1);
#endif
    } else {
        scatter(support, m.material, size, motion, impulse, damage_of(m));
    }
}

void step_particle(uint i) {
    Record r = load_record(i);
    Mover m = Mover(i, r, material_of(r), offset_from(tile_origin, get_position(r)), vecd(0.0),
                    point_of(r));
    if ((bool(OPEN_WALLS) && is_outside(m.offset, tile_faces)) || limit_of(i).w == GONE.w) {
        return;
    }
    if (!gathering) {
        Record stored = load_record(i); // anew, so that a pass that gathers does not load these
        m.velocity = get_velocity(stored);
        m.point.L = widen(get_affine(stored));
    } else if (!end_substep(m)) {
        return;
    }

    // Also without scattering, so that a state with no stress is never kept.
    Point trial = m.point;
    Response response = respond(m.material, m.point);
#ifdef LANES_plastic_work
    float work = plastic_work(response.stress, trial, m.point) / density_of(m.record, m.material);
    set_plastic_work(m.record, get_plastic_work(m.record) + work);
#endif
    if (committing && ((STORES_ONCE && gathering) || has_changed(trial, m.point))) {
        store_shape(m);
    }
    if (!is_sound(response, m.point)) {
        fail_particle(m, max(substep, 0), FAILED_NOT_FINITE);
    } else if (scattering) {
        begin_substep(m, response);
    }
}

void main() {
    uint job = min(group_index(), job_count - 1u);
    bool failed_before = gathering && status.failure < failure_code(substep, FAILED_TOO_FAST);
    uint count = group_index() < job_count && !failed_before ? jobs[job].count : 0u;
    uint first = jobs[job].first;

    if (gl_LocalInvocationIndex == 0u) {
        tile_origin = ivecd(jobs[job].origin);
        tile_faces = faces_from(tile_origin);
        tile_is_near = bool(COLLIDERS) && jobs[job].is_near != 0u;
        tile_has_walls = bvec2(tile_has_planes(job, substep), tile_has_planes(job, substep + 1));
    }
    load_tile(job);
#if FORCE_COUNT > 0
    clear_pending(0u);
#endif
#if SURFACE_TENSION
    clear_pending(1u);
#endif
#if SPEED_CAPS
    clear_caps();
#endif
    barrier();
    for (uint i = gl_LocalInvocationIndex; i < count; i += GROUP_SIZE) {
        step_particle(first + i);
    }
    barrier();
    flush_tile(job, substep + 1);
#if FORCE_COUNT > 0
    tally_pending(0u, FROM_FORCES);
#endif
#if SURFACE_TENSION
    tally_pending(1u, FROM_SURFACES);
#endif
#if SPEED_CAPS
    tally_caps();
#endif
}
