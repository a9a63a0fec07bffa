// The end of a substep for one particle: it gathers, deforms and moves.
#include "solvers/mpm/light_nodes.glsl"
#include "solvers/mpm/mixture.glsl"
#include "solvers/mpm/mover.glsl"
#include "solvers/mpm/parted_gather.glsl"
#include "solvers/mpm/speed_cap.glsl"

uniform float flip;
uniform bool shifts;          // liquids, by what solvers/mpm/shift.comp has left
uniform float unlisted_speed; // the most that solvers/mpm/near.comp has allowed for

// With PROBE, gathering changes no particle, and leaves its acceleration here.
layout(std430) restrict writeonly buffer solver_values {
    float accelerations[];
};

const float MAX_TRAVEL = 0.75; // in cells per substep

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

// Gives the share of its own velocity that the particle keeps.
float cap_speed(inout Mover m, inout Flow flow) {
    float kept = share_under_cap(m.record, m.material, m.velocity);
    set_capped(m.record, 1.0 / kept - 1.0);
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
        mixture = gather_mixture(support_at(weighed_at(m, was_held)), tensions, substep);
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

// The fill that grains would have around them if their body had no surface. Under a flat one,
// the fill lacks its gradient to the power of 1.5, which also ignores the slight one of disorder.
float packing_of(Flow flow) {
    return min(flow.fill + pow(length(flow.fill_gradient) + 1e-9, 1.5), flow.fullest);
}

// From a solid's own volumetric strain towards the grid's mean. Both are those of the last substep,
// so the model sees the particle's own increment on top. A body that is stretched to twice its
// length is too thin for a mean, and needs its particles' own stiffness.
float shift_to_mean(Mover m, float mean) {
    float fade =
        is_liquid(m.material) ? 1.0 : 1.0 - smoothstep(1.5, 4.0, squared_stretch_bound(m.point.H));
    return fade * materials[m.material].averaged *
           (mean * compliance_of(m) - volumetric_strain(m.point.H));
}

// In cells, from where the particle had its weights in the substep that is gathered.
vecd lag_of(Mover m) {
    return lag_behind(m.offset, weighed_at(m, was_held));
}

// On a held grid L is a gradient by the places of the weights, from which the material has since
// deformed by about L t. Unless that is taken off, a body that turns swells without any stress.
// t comes from the particle's own lag, so that it follows a vibration that is quicker than the
// hold.
mat3 gradient_of_lag(Mover m) {
    const float MOST_STRAIN = 0.1; // over any hold; t is unknown where the particle stands still
    float t = dx * dot(lag_of(m), m.velocity) / max(dot(m.velocity, m.velocity), 1e-30);
    float most = MOST_STRAIN * inversesqrt(max(contract(m.point.L, m.point.L), 1e-30));
    return -clamp(t, -most, most) * m.point.L * m.point.L;
}

// The grid keeps the angular momentum of the particles as if they were still at their weights.
// What a particle has gained by moving from there comes out of its affine part.
mat3 spin_of_lag(Mover m, vecd lag) {
    matd turn = outerProduct(lag, m.velocity * (6.0 / (float(SUPPORT) * dx)));
    return widen(turn - transpose(turn));
}

// Deforms a solid by what its velocity gradient has beyond L, and gives what it moves by beyond v.
vecd correct_solid(inout Mover m, Support support, Flow flow) {
    Affine fitted = Affine(vecd(0.0), matd(0.0));
#ifdef LANES_light_nodes
    set_light_nodes(m.record, materials[m.material].is_continuous ? flow.light_nodes : 0u);
    if (get_light_nodes(m.record) != 0u) {
        fitted = fit_correction(support, flow);
    }
#endif
    if ((FITS_SOLIDS || bool(HOLDS) && was_held) && !keeps_only_volume(m.material)) {
        mat3 gradient =
            widen(fitted.gradient) / dx + (bool(HOLDS) ? gradient_of_lag(m) : mat3(0.0));
        m.point.H += dt * (gradient + gradient * m.point.H);
    }
    return fitted.value;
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
    Support support = support_at(weighed_at(m, was_held));
    Flow flow = gather_anywhere(support, tile_has_walls.x, substep);
    m.point.L = widen(flow.gradient / dx);
    m.velocity = flow.velocity;
    vecd fitted = advecting ? correct_solid(m, support, flow) : vecd(0.0);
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
        m.point.crack = m.point.damage - flow.solid.x;
    }
#endif
#if MEAN_STRAIN
    m.point.mpm_mean_shift =
        is_averaged(m.material, m.point) ? shift_to_mean(m, flow.solid.y) : 0.0;
#endif
    deform(m.point, m.record, m.material, flow.fill);
#if FINDS_GAPS
    m.point.gained_volume = gaps_by_fill(m.point, packing_of(flow));
#endif
#if defined(LANES_pull) || DEMIXING
    flow.velocity += feel_liquids(m);
#endif
#if SEPARATES
    flow.velocity += separating_part(m.offset, flow.velocity, own, m.point.H, tile_faces);
#endif
    if (length(flow.velocity) * cells_per_speed > MAX_TRAVEL) {
        fail_particle(substep, FAILED_TOO_FAST);
        return false;
    }
    if (bool(COLLIDERS) && tile_is_near && scattering && limit_of(m.index) == vec4(0.0) &&
        length(flow.velocity) > unlisted_speed) {
        fail(substep + 1, FAILED_STRAY, NOWHERE);
    }
    flow.velocity += fitted;
    if ((FITS_SOLIDS || bool(HOLDS) && was_held) && (!bool(HOLDS) || transfers)) {
        m.point.L += spin_of_lag(m, lag_of(m) + cells_per_speed * fitted);
    }
    if (bool(SHIFTS) && shifts && is_liquid(m.material)) {
        flow.velocity += get_velocity(load_record(m.index));
    }
    bool is_watched = limit_of(m.index) != vec4(0.0);
    if (is_watched) {
        flow.velocity = limited(flow.velocity, limit_of(m.index));
    }
    ivecd moved = advect(m.offset, flow.velocity, tile_faces);
#if SUPPORT == 2 && AFFINE
    m.point.L = calmed_gradient(m, support_at(m.offset), support_at(moved), flow.fill);
#endif
#ifdef LANES_light_nodes
    if (transfers && support_at(moved).first != support.first) {
        set_light_nodes(m.record, 0u); // they are those of another support
    }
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
