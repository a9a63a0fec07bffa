// The start of a pass that runs draw_pixel for each pixel of the picture.
#include "view/camera.glsl"
#include "view/image.glsl"

void draw_pixel(int index, ivec2 at);

void main() {
    int index = int(thread_index());
    if (index < image_size.x * image_size.y) {
        draw_pixel(index, ivec2(index % image_size.x, index / image_size.x));
    }
}
