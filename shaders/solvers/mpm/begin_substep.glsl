// The beginning of a substep for one particle: it scatters its momentum, stress and forces.
#include "scene/force.glsl"
#include "solvers/mpm/light_nodes.glsl"
#include "solvers/mpm/mover.glsl"
#include "solvers/mpm/parted_scatter.glsl"
#include "world/tally.glsl"
#if BATCH > 0
#include "solvers/mpm/batch.glsl"
#endif

uniform float speed_limit; // what the sums have room for
uniform float courant_limit;

const float WORD_LIMIT = 2.1e9;

// A grid that is held for a flow no longer damps the finest waves of a solid, which would ring for
// good. So one that is not yielding gets a viscosity of this many times its wave speed and dx.
uniform float wave_damping;

mat3 wave_damping_stress(Mover m, Response response) {
    float viscosity = wave_damping * density_of(m.record, m.material) * response.wave_speed * dx;
    return viscosity * (m.point.L + transpose(m.point.L));
}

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

Solid solid_of(Mover m) {
    Solid solid = Solid(NOT_BRITTLE, 0.0, 0.0, vecd(0.0));
#if FRACTURE
    solid.damage = is_brittle(m.material) ? m.point.damage : NOT_BRITTLE;
#endif
    if (is_averaged(m.material, m.point)) {
        solid.compliance = compliance_of(m);
        solid.strain = strain_scale * volumetric_strain(m.point.H);
    }
    return solid;
}

// Where the particle has its weights. A transfer that begins a hold notes that place.
ivecd place_of_weights(Mover m) {
    if (bool(HOLDS) && is_held && transfers) {
        uint word = held_word(m.offset);
        WORD_held_at(m.index) = word;
        return held_offset(word, m.offset);
    }
    return weighed_at(m, is_held);
}

// The place would be ambiguous if the particle went much further.
bool has_outrun_hold(Mover m, ivecd weighed, float travel) {
    ivec3 lag = widen(abs(m.offset - weighed));
    return bool(HOLDS) && !transfers &&
           (max(max(lag.x, lag.y), lag.z) > MOST_HELD_LAG || travel > MOST_HELD_TRAVEL);
}

// A held grid lacks only what a speed cap has taken since.
Affine motion_of(Mover m) {
    float share = !bool(HOLDS) || transfers ? 1.0 : -get_capped(m.record);
    return Affine(share * m.velocity, bool(AFFINE) ? (share * dx) * matd(m.point.L) : matd(0.0));
}

void begin_substep(Mover m, Response response) {
    ivecd weighed = place_of_weights(m);
    Support support = support_at(weighed);
    Size size = size_of(m.record, m.material);
    size.share = bool(VOLUME_CHANNEL) ? share_taken(size, m.material, m.point) : size.share;
    response.stress *= plastic_volume_ratio(m.point);
#ifdef LANES_couple // a body couple is the same as a stress that is not symmetric
    vec3 c = 0.5 * has_magnetism * get_couple(m.record);
    response.stress += mat3(0.0, -c.z, c.y, c.z, 0.0, -c.x, -c.y, c.x, 0.0);
#endif
    matd push = (-cells_per_speed / density_of(m.record, m.material)) * matd(response.stress);
    Affine motion = motion_of(m);
    Solid solid = solid_of(m);
    solid.lag = lag_behind(m.offset, weighed);
    Affine impulse = Affine(vecd(0.0), stress_gradient(support, push, response));
    bool has_strayed = any(greaterThan(uvecd(support.first), uvecd(TILE - SUPPORT)));
    bool is_split_by_wall = bool(THIN_WALLS) && tile_has_walls.y && !has_strayed &&
                            is_parted(own_job, support, substep + 1);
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
#ifdef LANES_light_nodes
    if (get_light_nodes(m.record) != 0u && !has_strayed && !is_split_by_wall) {
        Affine spread = push_past_light_nodes(support, size.mass, push, get_light_nodes(m.record));
        impulse = Affine(impulse.value + spread.value, spread.gradient);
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
    if (has_outrun_hold(m, weighed, length(m.velocity) * cells_per_speed)) {
        fail_particle(substep + 1, FAILED_HOLD);
    } else if (has_strayed) {
        fail_particle(substep + 1, FAILED_STRAY);
    } else if (courant > courant_limit) {
        fail_particle(substep + 1, FAILED_UNSTABLE);
    } else if (FORCE_COUNT > 0 && !is_finite(dot(impulse.value, vecd(1.0)))) {
        fail_particle(substep + 1, FAILED_FORCE);
    } else if (reach > speed_limit ||
               (bool(MEAN_STRAIN) && abs(solid.strain) * float(count_limit) > WORD_LIMIT)) {
        fail_particle(substep + 1, FAILED_OVERFLOW);
#if THIN_WALLS
    } else if (is_split_by_wall) {
        scatter_parted(support, m.material, size, motion, impulse, solid, substep + 1);
#endif
    } else {
        scatter(parcel_of(support, m.material, size, motion, impulse, solid), m.index);
    }
}
