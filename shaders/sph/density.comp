// Each particle's volume from its cover, and its pressure from its material's own model.
layout(local_size_x = 128) in;

#include "sim/material.glsl"
#include "stepping/cover.glsl"
#include "stepping/gauges.glsl"

void main() {
    OWN_POINT(i)
    ivec4 own = POINT(i);
    Hidden hidden = hidden_by_solids(i, vecd(0.0), 0.0);
    float cover = volume_of(own) * kernel_at(vecd(0.0)).x + hidden.share, arrived = 0.0;
    EACH_NEIGHBOUR(j, i) {
        ivec4 point = POINT(j);
        float share = volume_of(point) * kernel_at(offset_between(ivecd(point), ivecd(own))).x;
        cover += j == i ? 0.0 : share;
        arrived += is_newcomer(point) ? share : 0.0;
    }

    Record r = load_record(i);
    uint material = material_of(r);
    Point point = point_of(r);
    float slack = 0.0, change = is_gas(material) ? 1.0 / cover - 1.0 : 0.0;
    if (is_liquid(material)) { // a surface is sparse, and that must not be taken for tension
        float crossings = liquid_of(material, point).sound_speed * cells_per_speed;
        slack = slack_after(i, cover, arrived, crossings);
        change = min((1.0 + slack) / cover - 1.0, 0.0);
        GAUGE_ERROR(cover - 1.0, 0.0)
    }
    point.H = strain_of_volume(change);
    point.L = mat3(0.0);
    Response response = respond(material, point);
    float pressure = -trace(response.stress) / (3.0 * (1.0 + change));
    WORK(STATE, i) =
        vec4(gradient_scale() * pressure / max(cover * cover, 1e-6),
             density_of(r, material) * response.wave_speed, GIVEN(TRAITS, i).x, change);
    WORK(TRAITS, i).z = slack;
    WORK(PUSHES, i).xyz = hidden.slopes;
}
