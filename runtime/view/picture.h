/* The state of one picture while it is drawn: its sprites, and the arguments that every pass gets.
 */
#pragma once

#include "view/camera.h"
#include "view/palette.h"

/* The buffers are kept from one picture to the next. */
typedef enum picture_buffer {
    SPRITES,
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
    size_t sprite_count; /* the particles, followed by the systems' glyphs */
    void (*bind_smoke)(const world *world, kernel *kernel); /* NULL if no system has smoke */
    int samples_per_side, shadow_size;
    double texel; /* the side of a texel in a liquid's thickness map, in pixels */
} picture;

/* Chooses the colours and the camera. */
mpmrt_status picture_plan(picture *picture);

/* Fills the sprites, and sets the colour bars' ranges. */
mpmrt_status picture_gather(picture *picture, bool with_glyphs);

/* Gets a kernel with the picture's blocks and uniforms set. Only the passes that read particles,
 * colliders or smoke are compiled for the scene. */
mpmrt_status picture_kernel(const picture *picture, const char *path, const char *defines,
                            kernel **kernel);
