// Finds each particle's volume from its fill, and its pressure from its material's model.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "solvers/common/gauges.glsl"
#include "solvers/common/neighbourhood.glsl"
#include "solvers/common/records.glsl"

// Spray has too little fill to be repelled by MPM particles, so in contact with them an SPH
// particle counts at least this much besides theirs. In a pool against a flat body it has 0.72.
const float LEAST_OWN_FILL = 0.6;

// The pressure over the square of the fill, and the impedance.
vec2 state_at(Record r, float change, float fill) {
    uint material = material_of(r);
    Point point = point_of(r);
    point.H = strain_of_volume(change);
    point.L = mat3(0.0);
    Response response = respond(material, point);
    float pressure = -trace(response.stress) / (3.0 * (1.0 + change));
    return vec2(gradient_scale() * pressure / max(fill * fill, 1e-6),
                density_of(r, material) * response.wave_speed);
}

// J - 1. A surface has a low fill, which must not be taken for tension.
float liquid_change(float slack, float fill) {
    return min((1.0 + slack) / fill - 1.0, 0.0);
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    if (is_mpm_point(own)) {
        return;
    }
    float fill = 0.0, arrived = 0.0, mpm_fill = 0.0;
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        float share = volume_of(point) * kernel_at(offset_between(ivecd(point), ivecd(own))).x;
        fill += share;
        arrived += is_new_point(point) ? share : 0.0;
        mpm_fill += is_mpm_point(point) ? share : 0.0;
    }
    Hidden hidden = hidden_by_solids(i, vecd(0.0), 0.0);
    fill += hidden.share;
    float at_contact = bool(COUPLED) ? max(fill, mpm_fill + LEAST_OWN_FILL) : fill;

    Record r = record_of(i);
    uint material = material_of(r);
    float slack = 0.0, change = is_gas(material) ? 1.0 / fill - 1.0 : 0.0;
    if (is_liquid(material)) {
        float crossings = liquid_of(material, point_of(r)).sound_speed * cells_per_speed;
        slack = slack_after(i, at_contact, arrived, crossings);
        change = liquid_change(slack, fill);
        gauge_error(fill - 1.0, 0.0);
    }
    WORK(STATE, i) = vec4(state_at(r, change, fill), READ(PROPERTIES, i).x, change);
    WORK(PROPERTIES, i).z = slack;
    if (plane_count(i) > 0) {
        WORK(PUSHES, i) = vec4(hidden.slopes, 0.0);
    }
#if COUPLED // an MPM neighbour has this particle's pressure, as a mirror image would
    WORK(EXTRA, i).x = 2.0 * state_at(r, liquid_change(slack, at_contact), at_contact).x;
#endif
}
