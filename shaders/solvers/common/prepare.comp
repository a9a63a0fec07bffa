// Begins a substep: applies forces, and notes each particle's properties and nearby solids.
layout(local_size_x = 128) in;

#include "constitutive/tension.glsl"
#include "scene/force.glsl"
#include "solvers/common/records.glsl"
#include "solvers/common/solids.glsl"
#include "world/tally.glsl"

uniform vecd gravity_gain;  // of velocity; 0 if the method adds it on a grid
uniform float damping_loss; // the share of the velocity that is lost
uniform float dither;       // between -1/2 and 1/2, and spread evenly over the substeps

// A steady gain would be rounded the same way in every substep, for all speeds of one exponent, and
// momentum would drift. A dither of the sum's last place makes the errors cancel.
vecd with_gain(vecd velocity, vecd gain) {
    precise vecd power = intBitsToFloat(floatBitsToInt(velocity + gain) & 0x7f800000);
    precise vecd sum = velocity + (gain + abs(sign(gain)) * power * (dither / float(1 << 23)));
    return sum;
}

vecd with_forces(Record r, float mass) {
    vecd velocity = with_gain(get_velocity(r), gravity_gain);
#if FORCE_COUNT > 0
    vecd gain = dt * total_acceleration(subject_of(r, place_of(r), get_velocity(r)), time);
    if (!is_finite(dot(gain, vecd(1.0)))) {
        fail(0, FAILED_FORCE, get_id(r));
        return velocity;
    }
    tally_momentum(FROM_FORCES, mass_scale * mass * gain);
    velocity = with_gain(velocity, gain);
#endif
    if (damping_loss > 0.0) {
        tally_momentum(FROM_DAMPING, -mass_scale * mass * damping_loss * velocity);
        velocity -= damping_loss * velocity;
    }
    return velocity;
}

// Also true if the particle is about to enter a sink, so that it cannot pass through a thin one.
bool is_in_sink(vecd x, vecd velocity) {
    bool is_inside = false;
#if SINKS
    for (uint c = 0u; c < collider_count; c++) {
        if (has_flag(c, IS_SINK) && may_reach(c, x, plane_range * dx)) {
            vec4 surface = collider_at(c, x);
            float closing = min(dt * dot(velocity - velocity_at(c, x), vecd(surface)), 0.0);
            is_inside = is_inside || surface.w + closing < 0.0;
        }
    }
#endif
    return is_inside;
}

int store_planes(uint i, vecd cells) {
    Nearby near = solids_near(cells);
    int count = 0;
    for (int k = 0; k < MAX_PLANES; k++) {
        if (near.planes[k].w < plane_range) {
            WORK(PLANES + k, i) = near.planes[k];
            WORK(OWNERS + k, i) =
                vec4(widen(solid_velocity(near.owners[k], cells)), near.owners[k]);
            count++;
        }
    }
    return count;
}

// To SPH, an MPM particle fills its present volume and is too viscous to slip. MPM adds its forces.
void prepare_mpm_particle(uint i, Record r, Size size) {
    const float RIGID = 1e20;
    float volume = size.share * clamp(1.0 + volume_change(strain_of(r)), 0.5, 2.0);
    int planes = bool(THIN_WALLS) ? store_planes(i, cells_in_domain(place_of(r))) : 0;
    points[i].w = floatBitsToInt(get_slack(r) == 0.0 ? -volume : volume) | 1;
    WORK(MOTION, i) = vec4(widen(get_velocity(r) + gravity_gain), size.mass);
    WORK(PROPERTIES, i) = vec4(RIGID, NO_LIQUID, 0.0, planes);
    WORK(STATE, i) = vec4(0.0, RIGID, RIGID, 0.0);
    WORK(EXTRA, i) = vec4(0.0);
}

// The column `slack` holds the slack plus 1, so that 0 marks a new particle. An MPM particle has
// -1, and counts as new when it melts into an SPH liquid.
void main() {
    OWN_POINT(i)
    Record r = record_of(i);
    uint material = material_of(r);
    Size size = size_of(r, material);
    if (bool(COUPLED) && !is_coupled_sph(material)) {
        prepare_mpm_particle(i, r, size);
        return;
    }
    vecd cells = cells_in_domain(place_of(r)), velocity = with_forces(r, size.mass);
    Point point = point_of(r);
    point.H = mat3(0.0);
    float viscosity = respond(material, point).kinematic_viscosity * density_of(r, material);

    // Dust takes no room, so it meets only solids.
    float volume = is_liquid(material) || is_gas(material) ? size.share : 0.0;
    points[i].w = floatBitsToInt(get_slack(r) <= 0.0 ? -volume : volume) & ~COUPLED;
    WORK(MOTION, i) = vec4(widen(velocity), size.mass);
    float tension = is_simple_liquid(material) ? tensions_of(r, material).interfacial : NO_LIQUID;
    int solids = store_planes(i, cells) + IN_SINK * int(is_in_sink(dx * cells, velocity));
    WORK(PROPERTIES, i) = vec4(viscosity, tension, get_slack(r) - 1.0, solids);
#if HAS_GRID
    WORK(DRIFT, i) = vec4(widen(get_velocity(r)), 0.0);
    for (int axis = 0; axis < DIM; axis++) {
        WORK(ROWS + axis, i) = vec4(widen(dx * transpose(get_affine(r))[axis]), velocity[axis]);
    }
#endif
}
