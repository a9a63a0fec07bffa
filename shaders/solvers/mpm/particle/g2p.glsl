// Equation (3), from the grid to a particle, with FLIP, speed caps and the corrections for solids.
#include "solvers/mpm/particle/light_nodes.glsl"
#include "solvers/mpm/particle/state.glsl"
#include "solvers/mpm/particle/tallies.glsl"

uniform float flip;

layout(std430) restrict writeonly buffer solver_values {
    float accelerations[];
};

// What g2p leaves for equations (4) and (5).
struct Gathered {
    Flow flow;
    ivecd first_node;   // of the support
    vecd fit_velocity;  // what leaving out the light nodes adds to the flow's velocity
    vecd flip_velocity; // what FLIP adds to the particle's
};

// From the place of the particle's weights to the particle, in cells.
vecd lag_of(ParticleState p) {
    return lag_behind(p.offset, weighed_at(p, was_held));
}

// On a held grid, C is a gradient by the places of the weights, from which the material has since
// deformed by about C t. Without the correction -C C t, a body that turns swells with no stress.
// t comes from the particle's own lag, so it follows a vibration that is quicker than the hold.
mat3 gradient_of_lag(ParticleState p) {
    const float MAX_STRAIN = 0.1; // over any hold; t is unknown where the particle stands still
    float t = dx * dot(lag_of(p), p.velocity) / max(dot(p.velocity, p.velocity), 1e-30);
    float most = MAX_STRAIN * inversesqrt(max(contract(p.point.L, p.point.L), 1e-30));
    return -clamp(t, -most, most) * p.point.L * p.point.L;
}

// Light nodes and a held grid make a solid's velocity gradient differ from C. Deforms the solid by
// that difference, and returns the fit's velocity.
vecd correct_solid(inout ParticleState p, Support support, Flow flow) {
    Affine fit = Affine(vecd(0.0), matd(0.0));
#if HAS_light_nodes
    set_light_nodes(p.record, materials[p.material].is_continuous ? flow.light_nodes : 0u);
    if (get_light_nodes(p.record) != 0u) {
        fit = fit_correction(support, flow);
    }
#endif
    if ((FITS_SOLIDS || bool(HOLDS) && was_held) && !keeps_only_volume(p.material)) {
        mat3 gradient = widen(fit.gradient) / dx + (bool(HOLDS) ? gradient_of_lag(p) : mat3(0.0));
        p.point.H += dt * (gradient + gradient * p.point.H);
    }
    return fit.value;
}

// FLIP keeps a share of the particle's departure from the grid's old velocity. Returns that part.
vecd blend_flip(inout ParticleState p, Flow flow) {
    vecd kept = vecd(0.0);
#if FLIP
    kept = flip * (get_velocity(p.record) - flow.before);
    p.velocity += kept;
#endif
    return kept;
}

// Applies the material's max_speed.
void cap_speed(inout ParticleState p, inout Flow flow, inout vecd flip_velocity) {
#if SPEED_CAPS
    float kept = share_under_cap(p.record, p.material, p.velocity);
    set_capped(p.record, 1.0 / kept - 1.0);
    if (kept < 1.0) {
        float lost_mass = (kept - 1.0) * mass_scale * size_of(p.record, p.material).mass;
        add_pending(CAP_SET, lost_mass * p.velocity, p.index);
        atomicAdd(caps_in_group, 1u);
        p.velocity *= kept;
        p.point.L *= kept;
    }
    flow.velocity *= share_under_cap(p.record, p.material, flow.velocity);
    flip_velocity *= kept;
#endif
}

// (3) v = sum w U;  C = sum w U r^T / D
Gathered g2p(inout ParticleState p) {
    Support support = support_at(weighed_at(p, was_held));
    Flow flow = interpolate_own_side(support, tile_has_walls.x);
    p.point.L = widen(flow.gradient / dx);
    p.velocity = flow.velocity;
    vecd fit_velocity = runs(ADVECT) ? correct_solid(p, support, flow) : vecd(0.0);
    vecd flip_velocity = blend_flip(p, flow);
    cap_speed(p, flow, flip_velocity);
    return Gathered(flow, support.first, fit_velocity, flip_velocity);
}

// Ends a pass that does not advect. A probe changes no particle, and reports its acceleration.
void store_gathered(ParticleState p) {
#if PROBE
    for (int axis = 0; axis < DIM; axis++) {
        accelerations[p.index * uint(DIM) + uint(axis)] =
            (p.velocity - get_velocity(p.record))[axis] / dt;
    }
#else
    store_motion(p, LANES_velocity | LANES_affine);
#endif
}
