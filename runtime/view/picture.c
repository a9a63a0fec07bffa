#include "view/picture.h"

#include "base/scratch.h"
#include "numerics/reduce.h"
#include "view/legend.h"

_Static_assert(sizeof(sprite) == 32, "the std430 stride of Sprite");

mpmrt_status picture_plan(picture *picture) {
    world *world = picture->world;
    const view *view = picture->view;
    if (view->target.size && view->target.size != world->settings.dimension) {
        return REFUSE(world->errors, "the view's target has %d numbers, and the simulation is %dD",
                      view->target.size, world->settings.dimension);
    }
    TRY(palette_for(world, view, &picture->palette));
    const camera *camera = &picture->camera;
    picture->camera = camera_for(view, world, legend_width(&picture->palette, view));
    picture->shadow_size = (int)fmin(fmax(8 / camera->cell_size, 256), 1536);
    picture->texel = fmax(0.5 * camera->cell_size * camera->focal_length / camera->distance, 1);
    return MPMRT_OK;
}

static void bind_picture(const picture *picture, kernel *kernel) {
    static const char *const blocks[PICTURE_BUFFERS] = {
        "sprite_list",  "sprite_values", "shadow_map",   "sample_depths", "sample_colors",
        "layer_depths", "layer_colors",  "spare_depths", "spare_colors",  "layer_sums",
        "legend",       "scene",         "image"};
    const view *view = picture->view;
    const color_bar *bars = picture->palette.bars;
    for (int i = 0; i < PICTURE_BUFFERS; i++) {
        kernel_offer_buffer(kernel, blocks[i], &picture->buffers[i]);
    }
    camera_bind(&picture->camera, kernel);
    kernel_offer_all(kernel, "image_size", (double[]){(double)view->width, (double)view->height});
    kernel_offer(kernel, "samples_per_side", picture->samples_per_side);
    kernel_offer(kernel, "shadow_size", picture->shadow_size);
    kernel_offer(kernel, "texel", picture->texel);
    kernel_offer(kernel, "style", view->style);
    kernel_offer(kernel, "sprite_count", (double)picture->sprite_count);
    kernel_offer(kernel, "has_floor", is_solid(picture->world->settings.walls[2]));
    kernel_offer(kernel, "bar_count", picture->palette.bar_count);
    kernel_offer_all(kernel, "ramp", bars[0].stops[0]);
    kernel_offer_all(kernel, "fast_color", bars[1].stops[RAMP_STOPS - 1]);
    kernel_offer_all(kernel, "ranges",
                     (double[]){bars[0].low, bars[0].high, bars[1].low, bars[1].high});
}

mpmrt_status picture_kernel(const picture *picture, const char *path, const char *defines,
                            kernel **kernel) {
    TRY(world_kernel(picture->world, path, defines, kernel));
    bind_picture(picture, *kernel);
    return MPMRT_OK;
}

static mpmrt_status fill_sprites(picture *picture, user_buffer **rows) {
    SCOPED(row_index_release) row_index index = {0};
    world *world = picture->world;
    const palette *palette = &picture->palette;
    size_t count = world->particles.count;
    kernel *kernel = NULL;
    if (palette->quantity >= BY_HEAD) {
        TRY(field_copy(world, palette->field, rows));
        TRY(row_index_build(world, &index));
    }
    TRY(picture_kernel(picture, "view/gather.comp", "", &kernel));
    mpmrt_array shape = field_shape(world, palette->field, 0);
    double gravity = vector_length(world->settings.gravity);
    row_index_bind(&index, kernel);
    kernel_bind(kernel, "field_rows", *rows ? &(*rows)->buffer : &picture->buffers[VALUES]);
    kernel_set(kernel, "quantity", palette->quantity);
    kernel_set(kernel, "component", palette->component);
    kernel_set(kernel, "field_width", shape.width);
    kernel_set(kernel, "field_is_whole", shape.scalar == MPMRT_UINT);
    kernel_set(kernel, "head_gravity", gravity > 0 ? gravity : 9.81);
    kernel_set(kernel, "squared_fall_speed", squared_fall_speed(&world->settings));
    kernel_run(kernel, count);
    return MPMRT_OK;
}

static mpmrt_status choose_ranges(picture *picture) {
    color_bar *bars = picture->palette.bars;
    mpmrt_array shape = {MPMRT_FLOAT, 2, picture->world->particles.count};
    double least[2] = {0};
    double greatest[2] = {0};
    if (shape.count > 0 && picture->palette.bar_count > 0) {
        TRY(reduce(&picture->buffers[VALUES], shape, REDUCE_MIN, least));
        TRY(reduce(&picture->buffers[VALUES], shape, REDUCE_MAX, greatest));
    }
    color_bar_cover(&bars[0], least[0], greatest[0]);
    color_bar_cover(&bars[1], 0,
                    fmax(greatest[1], sqrt(squared_fall_speed(&picture->world->settings)) / 2));
    if (picture->view->range.size) {
        bars[0].low = picture->view->range.at[0];
        bars[0].high = picture->view->range.at[1];
    }
    return MPMRT_OK;
}

static mpmrt_status add_glyphs(picture *picture, const overlay *overlay, size_t first) {
    kernel *kernel = NULL;
    TRY(picture_kernel(picture, "view/glyphs.comp", "", &kernel));
    kernel_bind(kernel, "glyph_list", overlay->glyphs);
    kernel_set(kernel, "first_sprite", (double)first);
    kernel_set(kernel, "glyph_count", (double)overlay->glyph_count);
    kernel_set(kernel, "metres", picture->camera.unit);
    kernel_run(kernel, overlay->glyph_count);
    return MPMRT_OK;
}

static mpmrt_status reserve_sprites(picture *picture, bool with_glyphs) {
    overlay overlays[MAX_SYSTEMS];
    size_t count = 0;
    size_t first = picture->sprite_count = picture->world->particles.count;
    FOR_EACH_SYSTEM(picture->world, draw) {
        overlay *drawn = &overlays[count];
        *drawn = (overlay){(int)picture->view->field_lines};
        TRY(with_glyphs ? system->class->draw(system, drawn) : MPMRT_OK);
        picture->bind_smoke = drawn->bind_smoke ? drawn->bind_smoke : picture->bind_smoke;
        picture->sprite_count += drawn->glyph_count;
        count += drawn->glyph_count > 0;
    }
    picture->buffers[SPRITES].is_wide = particles_are_wide(&picture->world->particles);
    TRY(buffer_reserve(&picture->buffers[SPRITES], picture->sprite_count * sizeof(sprite)));
    TRY(buffer_reserve(&picture->buffers[VALUES], picture->sprite_count * sizeof(float[2])));
    for (size_t i = 0; i < count; first += overlays[i++].glyph_count) {
        TRY(add_glyphs(picture, &overlays[i], first));
    }
    return MPMRT_OK;
}

mpmrt_status picture_gather(picture *picture, bool with_glyphs) {
    TRY(reserve_sprites(picture, with_glyphs));
    user_buffer *rows = NULL;
    mpmrt_status status =
        picture->world->particles.count > 0 ? fill_sprites(picture, &rows) : MPMRT_OK;
    if (rows) {
        user_buffer_class.free(rows);
    }
    return status ? status : choose_ranges(picture);
}
