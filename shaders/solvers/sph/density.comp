// Each particle's volume from its cover, and its pressure from its material's own model.
layout(local_size_x = 128) in;

#include "constitutive/material.glsl"
#include "solvers/common/cover.glsl"
#include "solvers/common/gauges.glsl"

// Spray has too little cover to be held off by residents, so to them a guest has at least this much
// beside theirs. In a pool against a flat body it has 0.72.
const float LEAST_OWN_COVER = 0.6;

// The pressure over the square of the cover, and the impedance.
vec2 state_at(Record r, float change, float cover) {
    uint material = material_of(r);
    Point point = point_of(r);
    point.H = strain_of_volume(change);
    point.L = mat3(0.0);
    Response response = respond(material, point);
    float pressure = -trace(response.stress) / (3.0 * (1.0 + change));
    return vec2(gradient_scale() * pressure / max(cover * cover, 1e-6),
                density_of(r, material) * response.wave_speed);
}

// A surface is sparse, and that must not be taken for tension.
float liquid_change(float slack, float cover) {
    return min((1.0 + slack) / cover - 1.0, 0.0);
}

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    if (is_resident(own)) {
        return;
    }
    Hidden hidden = hidden_by_solids(i, vecd(0.0), 0.0);
    float cover = volume_of(own) * kernel_at(vecd(0.0)).x + hidden.share;
    float arrived = 0.0, by_residents = 0.0;
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        float share = volume_of(point) * kernel_at(offset_between(ivecd(point), ivecd(own))).x;
        cover += j == i ? 0.0 : share;
        arrived += is_newcomer(point) ? share : 0.0;
        by_residents += is_resident(point) ? share : 0.0;
    }
    float at_contact = bool(HAS_RESIDENTS) ? max(cover, by_residents + LEAST_OWN_COVER) : cover;

    Record r = load_record(i);
    uint material = material_of(r);
    float slack = 0.0, change = is_gas(material) ? 1.0 / cover - 1.0 : 0.0;
    if (is_liquid(material)) {
        float crossings = liquid_of(material, point_of(r)).sound_speed * cells_per_speed;
        slack = slack_after(i, at_contact, arrived, crossings);
        change = liquid_change(slack, cover);
        GAUGE_ERROR(cover - 1.0, 0.0)
    }
    WORK(STATE, i) = vec4(state_at(r, change, cover), GIVEN(TRAITS, i).x, change);
    WORK(TRAITS, i).z = slack;
    WORK(PUSHES, i).xyz = hidden.slopes;
#if HAS_RESIDENTS // which have the guest's own pressure, as a mirror would
    WORK(EXTRA, i).x = 2.0 * state_at(r, liquid_change(slack, at_contact), at_contact).x;
#endif
}
