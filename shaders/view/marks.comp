// Makes a dot of each of a subsystem's marks. It has no id.
#include "numerics/dispatch.glsl"
#include "view/dot.glsl"
#include "world/glyphs.glsl"

layout(local_size_x = 256) in;

uniform uint first_dot, mark_count;
uniform float metres; // in a unit of the picture

void main() {
    uint i = thread_index();
    if (i < mark_count) {
        vec4 place = marks[i].place / metres;
        vec3 centre = place.w > 0.0 ? domain_low + place.xyz : vec3(FAR, -FAR, 0.0);
        dots[first_dot + i] = Dot(centre, place.w, packUnorm4x8(marks[i].color), 0u, false);
        values[first_dot + i] = vec2(0.0);
    }
}
