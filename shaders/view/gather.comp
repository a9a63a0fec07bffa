// Makes a sprite of each particle.
#include "constitutive/material.glsl"
#include "particles/rows.glsl"
#include "view/glow.glsl"
#include "view/sprite.glsl"
#include "world/position.glsl"

layout(local_size_x = 256) in;

uniform int quantity, component;

layout(std430) restrict readonly buffer field_rows {
    uint field_words[];
};
uniform uint field_width;
uniform bool field_is_whole;
uniform float head_gravity, squared_fall_speed;

// A liquid pales where it is fast, which shows its flow.
uint color_of(Record r, uint material) {
    vec4 color = unpackUnorm4x8(materials[material].color);
#ifdef HAS_vary0_color
    color.rgb = vec3(own_or(get_vary0_color(r), color.r), own_or(get_vary1_color(r), color.g),
                     own_or(get_vary2_color(r), color.b));
#endif
    vecd velocity = get_velocity(r);
    bool pales = is_simple_liquid(material) && squared_fall_speed > 0.0 && style != STYLE_LIQUID;
    float paleness = pales ? min(dot(velocity, velocity) / squared_fall_speed, 1.0) : 0.0;
    vec3 linear = mix(color.rgb * color.rgb, vec3(1.0), 0.6 * paleness);
#if CRACKS
    linear *= is_brittle(material) ? 1.0 - 0.75 * get_state_damage(r) : 1.0;
#endif
    vec4 glow = glow_at(temperature_of(r));
    return from_linear(vec4(mix(linear, glow.rgb, glow.a), color.a));
}

// One component of a row, its magnitude, or the von Mises measure of a stress.
float field_value(uint first) {
    if (component >= 0) {
        uint word = field_words[first + uint(component)];
        return field_is_whole ? float(word) : uintBitsToFloat(word);
    }
    float mean = 0.0, sum = 0.0;
    for (uint k = 0u; component != MAGNITUDE && k < 9u; k += 4u) {
        mean += uintBitsToFloat(field_words[first + k]) / 3.0;
    }
    for (uint k = 0u; k < field_width; k++) {
        float entry = uintBitsToFloat(field_words[first + k]) - (k % 4u == 0u ? mean : 0.0);
        sum += entry * entry;
    }
    return sqrt(component == MAGNITUDE ? sum : 1.5 * sum);
}

void main() {
    OWN_RECORD(i, r)
    uint material = material_of(r);
    vec3 centre = domain_low + widen(cells_in_domain(place_of(r))) * cell_size;
    float spacing = min(pow(size_of(r, material).share, 1.0 / float(DIM)), 1.0) * cell_size;
    store_sprite(
        i, Sprite(centre, spacing, color_of(r, material), get_id(r), uint(is_liquid(material))));
    if (quantity != BY_MATERIAL) {
        float speed = length(get_velocity(r));
        float value = quantity == BY_SPEED ? speed : field_value(row_of(get_id(r)) * field_width);
        value = quantity == BY_HEAD ? max(value, 0.0) / (density_of(r, material) * head_gravity)
                                    : value;
        values[i] = vec2(is_finite(value) ? value : 0.0, speed);
    }
}
