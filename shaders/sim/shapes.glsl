// The distances of sim/shape.c. Each shape has two points, and a radius in the first one's w.
#include "lib/dimension.glsl"
#include "lib/math.glsl"

float distance_to_box(vecd x, vec4 low, vec4 high) {
    return largest(max(vecd(low) - x, x - vecd(high)));
}

float distance_to_sphere(vecd x, vec4 center, vec4 unused) {
    return distance(x, vecd(center)) - center.w;
}

float distance_to_cylinder(vecd x, vec4 from, vec4 to) {
    vecd along = normalize(vecd(to - from)), offset = x - vecd(from);
    float height = dot(offset, along);
    return max(length(offset - height * along) - from.w,
               max(-height, height - length(vecd(to - from))));
}
