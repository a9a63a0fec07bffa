// Equation (1), from a particle to the grid, and the checks that the next substep can be taken.
// Momenta and impulses are affine fields of velocity here; tile/deposit.glsl multiplies by w m.
#include "solvers/mpm/particle/light_nodes.glsl"
#include "solvers/mpm/particle/state.glsl"
#include "solvers/mpm/particle/tallies.glsl"
#if BATCH > 0
#include "solvers/mpm/tile/batch.glsl"
#endif

uniform float courant_limit;
uniform float wave_damping; // a kinematic viscosity, over the wave speed and dx

// A grid that is held for a flow no longer damps a solid's finest waves, which would ring for good.
// So a solid that is not yielding gets a viscous stress.
mat3 with_wave_damping(ParticleState p, Point trial, Response response) {
    if (bool(DAMPS_WAVES) && materials[p.material].is_continuous && !differs(trial.H, p.point.H)) {
        float density = density_of(p.record, p.material);
        float viscosity = wave_damping * density * response.wave_speed * dx;
        response.stress += viscosity * (p.point.L + transpose(p.point.L));
    }
    return response.stress;
}

// The place of the particle's weights in the next substep. A transfer that begins a hold stores it.
ivecd place_weights(ParticleState p) {
    if (bool(HOLDS) && is_held && transfers) {
        uint word = held_word(p.offset);
        STORE_WORD_held_at(p.index, word);
        return held_offset(word, p.offset);
    }
    return weighed_at(p, is_held);
}

// Any further from its weights, and the stored place of the weights would be ambiguous.
bool has_outrun_hold(ParticleState p, ivecd weighed, float travel) {
    ivec3 lag = widen(abs(p.offset - weighed));
    return bool(HOLDS) && !transfers &&
           (max(max(lag.x, lag.y), lag.z) > MAX_HELD_LAG || travel > MAX_HELD_TRAVEL);
}

// v + C r. A held grid has that already, and lacks only what a speed cap has taken since.
Affine motion_of(ParticleState p) {
    float share = !bool(HOLDS) || transfers ? 1.0 : -get_capped(p.record);
    return Affine(share * p.velocity, bool(AFFINE) ? (share * dx) * matd(p.point.L) : matd(0.0));
}

// -dt V tau / m, for lengths in cells. A body couple acts as a stress that is not symmetric.
matd stress_push(ParticleState p, mat3 stress) {
    stress *= plastic_volume_ratio(p.point);
#if HAS_couple
    vec3 c = 0.5 * float(applies_magnetic_pull) * get_couple(p.record);
    stress += mat3(0.0, -c.z, c.y, c.z, 0.0, -c.x, -c.y, c.x, 0.0);
#endif
    return (-cells_per_speed / density_of(p.record, p.material)) * matd(stress);
}

// Divides the push by D. Near a grid plane, the linear kernel would give it to a node with almost
// no mass, so there it fades to what dt can bear.
matd stress_gradient(Support s, matd push, Response response) {
#if SUPPORT == 2
    float courant = response.wave_speed * cells_per_speed;
    float stiffness =
        courant * courant / 3.0 + 1.2 * response.kinematic_viscosity * cells_per_speed / dx;
    push /= max(max(stiffness, 1.0 / 256.0) * dot(vecd(s.inverse_moment), vecd(1.0)), 1.0);
#endif
    return matrixCompMult(push, outerProduct(vecd(1.0), vecd(s.inverse_moment)));
}

// a dt, from the scene's forces and from surface tension.
vecd body_impulse(ParticleState p, float mass) {
    vecd impulse = vecd(0.0);
#if FORCE_COUNT > 0
    Subject subject = subject_of(p.record, place_beside(tile_origin, p.offset), p.velocity);
    impulse = dt * total_acceleration(subject, time);
    add_pending(FORCE_SET, mass_scale * mass * impulse, p.index);
#endif
#if SURFACE_TENSION
    if (is_simple_liquid(p.material) && get_pull(p.record) != vecd(0.0)) {
        impulse += dt * get_pull(p.record);
        add_pending(SURFACE_SET, mass_scale * mass * dt * get_pull(p.record), p.index);
    }
#endif
    return impulse;
}

SolidTerms solid_terms(ParticleState p, ivecd weighed) {
    SolidTerms solid = SolidTerms(NOT_BRITTLE, 0.0, 0.0, vecd(0.0));
#if FRACTURE
    solid.damage = is_brittle(p.material) ? p.point.damage : NOT_BRITTLE;
#endif
    if (is_averaged(p.material, p.point)) {
        solid.compliance = compliance_of(p);
        solid.strain = strain_scale * volumetric_strain(p.point.H);
    }
    solid.lag = lag_behind(p.offset, weighed);
    return solid;
}

// (1) M += w m;  P += w (m (v + a dt) + (m C - dt V tau / D) r)
void p2g(ParticleState p, Response response) {
    const float WORD_LIMIT = 2.1e9; // what one of the grid's 32-bit sums holds
    ivecd weighed = place_weights(p);
    Support support = support_at(weighed);
    Size size = size_of(p.record, p.material);
    size.share = bool(VOLUME_CHANNEL) ? share_taken(size, p.material, p.point) : size.share;
    matd push = stress_push(p, response.stress);
    Affine motion = motion_of(p);
    SolidTerms solid = solid_terms(p, weighed);
    Affine impulse = Affine(vecd(0.0), stress_gradient(support, push, response));
    bool has_strayed = leaves_tile(support);
    bool may_span_wall = bool(THIN_WALLS) && tile_has_walls.y && !has_strayed;
    FarNodes far = may_span_wall ? find_far_nodes(support, plane_set) : NO_FAR_NODES;
    impulse.value = body_impulse(p, size.mass);
    if (has_light_nodes(p.record) && !has_strayed && far == NO_FAR_NODES) {
        impulse = push_past_light_nodes(support, size.mass, push, p.record, impulse);
    }
    // The sums are integers, so the greatest velocity in the support must fit their scale. The
    // linear kernel's large gradients go with small weights, so they need less room.
    Affine felt = Affine(impulse.value, SUPPORT == 2 ? 4.0 * push : impulse.gradient);
    float peak = bool(FLIP) ? max(peak_of(motion), peak_of(felt)) : peak_of(sum_of(motion, felt));
    if (!bool(FLIP)) { // FLIP has separate sums for the impulse
        motion = sum_of(motion, impulse);
    }
    float courant = (signal_speed(response, dx) + length(p.velocity)) * cells_per_speed;
    if (has_outrun_hold(p, weighed, length(p.velocity) * cells_per_speed)) {
        fail_particle(substep + 1, FAILED_HOLD);
    } else if (has_strayed) {
        fail_particle(substep + 1, FAILED_STRAY);
    } else if (courant > courant_limit) {
        fail_particle(substep + 1, FAILED_UNSTABLE);
    } else if (FORCE_COUNT > 0 && !is_finite(dot(impulse.value, vecd(1.0)))) {
        fail_particle(substep + 1, FAILED_FORCE);
    } else if (peak > speed_limit ||
               (bool(MEAN_STRAIN) && abs(solid.strain) * float(count_limit) > WORD_LIMIT)) {
        fail_particle(substep + 1, FAILED_OVERFLOW);
    } else {
        deposit(contribution_of(support, far, p.material, size, motion, impulse, solid), p.index);
    }
}
