// Equation (4), with damage, the mean strain, and the corrections that keep a volume true.
// `change` is J - 1, and `fill` is the share of the space around the particle that is full.
#include "constitutive/tension.glsl"
#include "solvers/mpm/particle/state.glsl"
#include "solvers/mpm/tile/interpolate.glsl"

// The speed of sound of a liquid that is just stiff enough for the flow. A stiffer liquid is
// corrected no faster, or its disorder would blow it apart.
uniform float flow_sound;

// The share of its error that a liquid's volume loses while sound crosses a cell.
const float VOLUME_RELAXATION = 0.025;

// A smaller error is left alone: even a perfect lattice's fill is 0.5% off beside a wall.
const float VOLUME_TOLERANCE = 0.01;

// Damage's growth depends on how far the particle's own exceeds the mean around it.
float damage_excess(ParticleState p, Flow flow) {
#if FRACTURE
    if (is_brittle(p.material) && p.point.damage < 1.0) {
        p.point.crack = p.point.damage - flow.solid.x;
    }
#endif
    return p.point.crack;
}

// The step from a particle's own volumetric strain towards the grid's mean. Both are those of the
// last substep, so the model sees the particle's own increment on top. A body that is stretched to
// twice its length is too thin for a mean, and needs its particles' own stiffness.
float shift_to_mean(ParticleState p, Flow flow) {
    float fade =
        is_liquid(p.material) ? 1.0 : 1.0 - smoothstep(1.5, 4.0, squared_stretch_bound(p.point.H));
    return fade * materials[p.material].averaged *
           (flow.solid.y * compliance_of(p) - volumetric_strain(p.point.H));
}

// Relaxes a liquid's J - 1 towards what the fill implies. Where the liquid can bear tension, a
// sparse neighbourhood must not create any.
float relaxed_liquid_volume(float change, ParticleState p, float fill) {
    Liquid liquid = liquid_of(p.material, p.point);
    float ceiling = liquid.max_expansion > 0.0 ? max(change, 0.0) : 0.2;
    float target = min(1.0 / max(fill, 0.5) - 1.0, ceiling);
    target = clamp(change, target - VOLUME_TOLERANCE, target + VOLUME_TOLERANCE);
    float rate = VOLUME_RELAXATION * min(liquid.sound_speed, flow_sound) * cells_per_speed;
    float relaxed = min(change + rate * (target - change), liquid.max_expansion);
#if SURFACE_TENSION // a surface is sparse, but must keep the pressure that its tension causes
    float tension = tensions_of(p.record, p.material).surface;
    float modulus = density_of(p.record, p.material) * liquid.sound_speed * liquid.sound_speed;
    if (is_simple_liquid(p.material) && tension > 0.0) {
        relaxed = min(relaxed, max(change, -tension / (dx * modulus)));
    }
#endif
    return relaxed;
}

// A gas's particles fill the space around them when their volumes are right. They lie too far apart
// for the grid alone to follow them, so they relax faster than a liquid's.
float relaxed_gas_volume(ParticleState p, float fill) {
    float rate = 4.0 * VOLUME_RELAXATION * wave_speed_of(p.material, p.point) * cells_per_speed;
    float error = log(max(fill, 0.1)), change = p.point.H[2][2];
    error -= clamp(error, -VOLUME_TOLERANCE, VOLUME_TOLERANCE);
    float most = max(MOST_GAS_SHARE / size_of(p.record, p.material).share - 1.0, 0.0);
    return min(change + (1.0 + change) * expm1(-rate * error), most);
}

// Equation (4) for a model that keeps only its volume: J = (1 + dt trace C) J.
Point with_new_volume(ParticleState p, float fill) {
    float change = p.point.H[2][2] + dt * trace(p.point.L) * (1.0 + p.point.H[2][2]);
#if AVERAGES // flow relieves a liquid's departure from the mean, as plastic shear does a solid's
    float relieved = min(flow_sound * cells_per_speed, 1.0) * p.point.mpm_mean_shift;
    change += relieved * (1.0 + change);
    p.point.mpm_mean_shift -= relieved;
#endif
    if (bool(CORRECT_VOLUME) && is_liquid(p.material)) {
        float gain = bool(AVERAGES) ? expm1(p.point.mpm_mean_shift) * (1.0 + change) : 0.0;
        change = relaxed_liquid_volume(change + gain, p, fill) - gain;
    }
    p.point.H = strain_of_volume(change);
    if (bool(CORRECT_VOLUME) && is_gas(p.material)) {
        p.point.H = strain_of_volume(relaxed_gas_volume(p, fill));
    }
    return p.point;
}

// A paste's H, with its volume relaxed like a liquid's and its shape kept.
mat3 relaxed_paste_strain(ParticleState p, float fill) {
    float change = volume_change(p.point.H);
    change += bool(AVERAGES) ? expm1(p.point.mpm_mean_shift) * (1.0 + change) : 0.0;
    float gain = relaxed_liquid_volume(change, p, fill) - change;
    return p.point.H + gain / (3.0 * (1.0 + change)) * (p.point.H + mat3(1.0));
}

// Grains that have fallen apart see no velocity gradient, so their gaps are kept near the room that
// the grid shows. Under a flat surface, the fill lacks its gradient to the power of 1.5; that power
// also ignores the slight gradient of disorder. Soil that is whole has no gaps, however thin it is.
Point with_gaps_by_fill(Point p, Flow flow) {
#if FINDS_GAPS
    const float MIN_OFFSET = -0.01, MAX_OFFSET = 0.2; // disorder makes a full cell's fill uneven
    float packing = min(flow.fill + pow(length(flow.fill_gradient) + 1e-9, 1.5), flow.fullest);
    float room = -log(max(packing, 0.01)) - (bool(VOLUME_CHANNEL) ? 0.0 : p.mpm_dilation);
    float gaps = clamp(p.gained_volume, room + MIN_OFFSET, max(room + MAX_OFFSET, 0.0));
    p.gained_volume = p.gained_volume > 0.0 ? gaps : p.gained_volume;
#endif
    return p;
}

// (4) F = (I + C dt) F, stored as H = F - I
void update_deformation(inout ParticleState p, Flow flow) {
    p.point.crack = damage_excess(p, flow);
    p.point.mpm_mean_shift = is_averaged(p.material, p.point) ? shift_to_mean(p, flow) : 0.0;
    if (keeps_only_volume(p.material)) {
        p.point = with_new_volume(p, flow.fill);
    } else {
        p.point.H += dt * (p.point.L + p.point.L * p.point.H);
    }
    if (bool(CORRECT_VOLUME) && is_paste(p.material)) {
        p.point.H = relaxed_paste_strain(p, flow.fill);
    }
    p.point = with_gaps_by_fill(p.point, flow);
}
