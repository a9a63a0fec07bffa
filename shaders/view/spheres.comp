// Draws each particle as a sphere, in two runs: the first finds the nearest depth at each sample,
// and the second shades the sphere that has it. Neither depends on the particles' order.
#include "numerics/dispatch.glsl"
#include "sim/material.glsl"
#include "sim/position.glsl"
#include "view/camera.glsl"

layout(local_size_x = 64) in;

uniform bool shading;
uniform uint threads_per_sphere;
uniform float squared_fall_speed;

const float RADIUS = 0.72; // of the spacing: enough to close a square lattice
const vec3 TO_LIGHT = vec3(-0.36, 0.72, 0.593), HALFWAY = vec3(-0.202, 0.403, 0.893);

vec3 base_color_of(Record r, uint material) {
    uint color = materials[material].color;
#ifdef LANES_vary0_color
    vec3 own = vec3(own_or(get_vary0_color(r), 0.0), own_or(get_vary1_color(r), 0.0),
                    own_or(get_vary2_color(r), 0.0));
    color = get_vary0_color(r) == 0u ? color : packUnorm4x8(vec4(own, 0.0));
#endif
    return to_linear(color);
}

// A liquid pales where it is fast, which shows its flow.
vec3 color_of(Record r, uint material) {
    vecd velocity = get_velocity(r);
    bool pales = is_simple_liquid(material) && squared_fall_speed > 0.0;
    float paleness = pales ? min(dot(velocity, velocity) / squared_fall_speed, 1.0) : 0.0;
    return mix(base_color_of(r, material), vec3(1.0), 0.6 * paleness);
}

vec3 lit(vec3 color, vec3 normal) {
    float diffuse = max(dot(normal, TO_LIGHT), 0.0);
    float gloss = pow(max(dot(normal, HALFWAY), 1e-3), 40.0);
    return color * (0.5 + 0.1 * normal.y + 0.6 * diffuse) + 0.2 * gloss;
}

void main() {
    uint i = thread_index() / threads_per_sphere;
    if (i >= particle_count) {
        return;
    }
    Record r = load_record(i);
    uint material = material_of(r);
    vec3 color = color_of(r, material);
    vec3 seen = project(widen(cells_in_domain(place_of(r))) * cell_size - half_size);
    float spacing = min(pow(size_of(r, material).share, 1.0 / float(DIM)), 1.0) * cell_size;
    float size = RADIUS * spacing;

    vec2 centre = seen.xy * float(samples_per_side) - 0.5;
    float radius = max(size * focal_length / seen.z * float(samples_per_side), 0.75);
    ivec2 low = max(ivec2(ceil(centre - radius)), 0);
    ivec2 high = min(ivec2(floor(centre + radius)), image_size * samples_per_side - 1);
    low.y += int(thread_index() % threads_per_sphere);
    for (int y = low.y; y <= high.y; y += int(threads_per_sphere)) {
        for (int x = low.x; x <= high.x; x++) {
            vec2 across = (vec2(x, y) - centre) / radius;
            if (dot(across, across) >= 1.0) {
                continue;
            }
            vec3 normal = vec3(across, sqrt(1.0 - dot(across, across)));
            uint depth = floatBitsToUint(seen.z - size * normal.z);
            int at = sample_index(ivec2(x, y));
            if (!shading && depth < depths[at]) {
                atomicMin(depths[at], depth);
            } else if (shading && depth == depths[at]) {
                atomicMax(colors[at], from_linear(lit(color, normal)));
            }
        }
    }
}
