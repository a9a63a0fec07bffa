// Lays the colour bars over the right of the picture.
#include "view/camera.glsl"
#include "view/image.glsl"

layout(std430) restrict readonly buffer legend {
    uint strip[];
};

uniform int legend_width;

void main() {
    int index = int(thread_index());
    ivec2 at = ivec2(image_size.x - legend_width + index % legend_width, index / legend_width);
    if (at.x >= 0 && at.y < image_size.y) {
        vec4 over = unpackUnorm4x8(strip[index]), under = unpackUnorm4x8(pixels[pixel_index(at)]);
        pixels[pixel_index(at)] = packUnorm4x8(vec4(mix(under.rgb, over.rgb, over.a), 1.0));
    }
}
