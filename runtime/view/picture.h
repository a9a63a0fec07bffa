/* One picture in the making: the particles as dots, and what every pass is given. */
#pragma once

#include "view/camera.h"
#include "view/palette.h"

/* They are kept from one picture to the next. */
typedef enum picture_buffer {
    DOTS,
    VALUES,
    SHADOWS,
    SAMPLE_DEPTHS,
    SAMPLE_COLORS,
    LAYER_DEPTHS,
    LAYER_COLORS,
    SPARE_DEPTHS,
    SPARE_COLORS,
    LAYER_SUMS,
    LEGEND,
    SCENE,
    IMAGE,
    PICTURE_BUFFERS
} picture_buffer;

typedef struct picture {
    world *world;
    const view *view;
    buffer *buffers;
    palette palette;
    camera camera;
    size_t dot_count; /* the particles', and then the marks of subsystems */
    void (*bind_smoke)(const world *world, kernel *kernel); /* NULL if no system has smoke */
    int samples_per_side, shadow_size;
    double texel; /* of the map of a liquid's thickness, in pixels */
} picture;

/* Chooses the colours and the camera. */
mpmrt_status picture_plan(picture *picture);

/* Fills the dots, and the scales' ranges. */
mpmrt_status picture_gather(picture *picture, bool with_marks);

/* With its blocks and uniforms set. Only the passes over colliders depend on the scene's shaders.
 */
mpmrt_status picture_kernel(const picture *picture, const char *path, const char *defines,
                            kernel **kernel);
