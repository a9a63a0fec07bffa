#include "view/renderer.h"

#include "gpu/quad.h"
#include "numerics/fill.h"
#include "rigid/collider.h"
#include "rigid/collider_table.h"
#include "view/legend.h"

enum { MOST_SMOOTHED_PIXELS = 1 << 22, SAMPLES_PER_THREAD = 1024, SMOOTHING_PASSES = 6 };

/* What a thread of these passes does depends on the camera, so each picture times them anew. */
enum { FIRST_SPRITE_THREADS = 1 << 21, FIRST_RAYS = 1 << 18 };

renderer renderer_for(gpu *gpu) {
    renderer renderer;
    for (int i = 0; i < PICTURE_BUFFERS; i++) {
        renderer.buffers[i] = buffer_named(gpu, NULL, "picture");
    }
    return renderer;
}

void renderer_free(renderer *renderer) {
    for (int i = 0; i < PICTURE_BUFFERS; i++) {
        buffer_release(&renderer->buffers[i]);
    }
}

/* ---- Passes ---------------------------------------------------------------------------------- */

static size_t pixels_of(const picture *picture) {
    return (size_t)(picture->view->width * picture->view->height);
}

static mpmrt_status reset(const picture *picture, picture_buffer which, size_t words,
                          uint32_t word) {
    TRY(buffer_reserve(&picture->buffers[which], words * sizeof word));
    return fill_words(&picture->buffers[which], words, word);
}

/* Rasterises the sprites. One that covers many samples is shared among threads, by rows. */
static mpmrt_status draw_sprites(const picture *picture, const char *defines,
                                 double samples_per_pixel) {
    const camera *camera = &picture->camera;
    size_t count = picture->sprite_count;
    double diameter = camera->focal_length * camera->cell_size / camera->nearest;
    double rows = samples_per_pixel * fmin(diameter, (double)picture->view->height);
    double columns = samples_per_pixel * fmin(diameter, (double)picture->view->width);
    double threads = fmin(ceil(rows * columns / SAMPLES_PER_THREAD), ceil(rows));
    threads = fmax(floor(fmin(threads, 0x1p30 / (double)count)), 1);
    kernel *kernel = NULL;
    TRY(picture_kernel(picture, "view/sprites.comp", defines, &kernel));
    kernel_set(kernel, "threads_per_sprite", threads);
    kernel_limit_parts(kernel, FIRST_SPRITE_THREADS);
    kernel_run(kernel, (size_t)threads * count);
    return MPMRT_OK;
}

static mpmrt_status trace_colliders(const picture *picture, int tracing, picture_buffer onto,
                                    size_t threads) {
    kernel *kernel = NULL;
    if (picture->world->colliders.count > 0) {
        TRY(picture_kernel(picture, "view/colliders.comp", "", &kernel));
        kernel_bind(kernel, "image", &picture->buffers[onto]);
        kernel_set(kernel, "tracing", tracing);
        kernel_limit_parts(kernel, FIRST_RAYS);
        kernel_run(kernel, threads);
    }
    return MPMRT_OK;
}

static mpmrt_status draw_shadows(const picture *picture) {
    size_t texels = (size_t)picture->shadow_size * (size_t)picture->shadow_size;
    if (picture->world->settings.dimension == 2) {
        return MPMRT_OK;
    }
    TRY(reset(picture, SHADOWS, 2 * texels, UINT32_MAX));
    TRY(trace_colliders(picture, TRACE_SHADOWS, LAYER_DEPTHS, texels));
    return draw_sprites(picture, "#define SHADOW", 0);
}

/* Draws the opaque particles and colliders over the backdrop. */
static mpmrt_status draw_opaque(const picture *picture, picture_buffer onto) {
    int side = picture->samples_per_side;
    size_t samples = pixels_of(picture) * (size_t)(side * side);
    kernel *kernel = NULL;
    TRY(reset(picture, SAMPLE_DEPTHS, samples, UINT32_MAX));
    TRY(reset(picture, SAMPLE_COLORS, samples, 0));
    TRY(buffer_reserve(&picture->buffers[onto], pixels_of(picture) * sizeof(uint32_t)));
    if (picture->view->style != STYLE_SPLATS) {
        TRY(draw_sprites(picture, "#define SPHERES 0", side));
        TRY(draw_sprites(picture, "#define SPHERES 1", side));
    }
    if (picture->world->settings.dimension == 3) {
        TRY(trace_colliders(picture, TRACE_OPAQUE, onto, pixels_of(picture)));
    }
    TRY(picture_kernel(picture, "view/compose.comp", "", &kernel));
    kernel_bind(kernel, "image", &picture->buffers[onto]);
    kernel_run(kernel, pixels_of(picture));
    return MPMRT_OK;
}

static mpmrt_status smooth_layer(const picture *picture) {
    buffer *buffers = picture->buffers;
    TRY(buffer_reserve(&buffers[SPARE_DEPTHS], pixels_of(picture) * sizeof(uint32_t)));
    TRY(buffer_reserve(&buffers[SPARE_COLORS], pixels_of(picture) * sizeof(uint32_t)));
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        kernel *kernel = NULL;
        TRY(picture_kernel(picture, "view/smooth.comp", "", &kernel));
        kernel_set(kernel, "pass", pass);
        kernel_run(kernel, pixels_of(picture));
        buffer_swap(&buffers[LAYER_DEPTHS], &buffers[SPARE_DEPTHS]);
        buffer_swap(&buffers[LAYER_COLORS], &buffers[SPARE_COLORS]);
    }
    return MPMRT_OK;
}

/* Draws a liquid's surface, or the splats, over the opaque scene. */
static mpmrt_status draw_layer(const picture *picture) {
    const view *view = picture->view;
    size_t pixels = pixels_of(picture);
    bool is_liquid = view->style == STYLE_LIQUID;
    size_t texels = (size_t)((double)view->width / picture->texel + 5) *
                    (size_t)((double)view->height / picture->texel + 5);
    TRY(reset(picture, LAYER_COLORS, pixels, 0));
    TRY(reset(picture, LAYER_SUMS, is_liquid ? texels : 4 * pixels, 0));
    TRY(buffer_reserve(&picture->buffers[IMAGE], pixels * sizeof(uint32_t)));
    TRY(draw_sprites(picture, "#define LAYER 0", 1));
    TRY(draw_sprites(picture, is_liquid ? "#define LAYER 1" : "#define SPLATS", 1));
    TRY(is_liquid ? smooth_layer(picture) : MPMRT_OK);
    if (picture->world->settings.dimension == 3) {
        TRY(trace_colliders(picture, TRACE_BEHIND, SCENE, pixels));
    }
    kernel *kernel = NULL;
    TRY(picture_kernel(picture, "view/layer.comp", "", &kernel));
    kernel_run(kernel, pixels);
    return MPMRT_OK;
}

static mpmrt_status draw_smoke(const picture *picture) {
    kernel *kernel = NULL;
    TRY(picture_kernel(picture, "view/smoke.comp", "", &kernel));
    picture->bind_smoke(picture->world, kernel);
    kernel_set(kernel, "metres", picture->camera.unit);
    kernel_limit_parts(kernel, FIRST_RAYS);
    kernel_run(kernel, pixels_of(picture));
    return MPMRT_OK;
}

static mpmrt_status draw_legend(const picture *picture) {
    SCOPED(mpmrt_array_free) mpmrt_array strip = {0};
    kernel *kernel = NULL;
    TRY(legend_draw(&picture->palette, picture->view, picture->world->errors, &strip));
    size_t pixels = strip.count * (size_t)strip.width;
    TRY(buffer_reserve(&picture->buffers[LEGEND], pixels * sizeof(uint32_t)));
    TRY(picture_kernel(picture, "view/legend.comp", "", &kernel));
    buffer_write(&picture->buffers[LEGEND], 0, pixels * sizeof(uint32_t), strip.data);
    kernel_set(kernel, "legend_width", strip.width);
    kernel_run(kernel, pixels);
    return MPMRT_OK;
}

static mpmrt_status begin(picture *picture, bool with_glyphs) {
    TRY(picture_plan(picture));
    TRY(picture_gather(picture, with_glyphs));
    return picture->world->colliders.count > 0
               ? colliders_load(picture->world, (substeps){0}, false)
               : MPMRT_OK;
}

static bool has_overlay(const world *world) {
    FOR_EACH_SYSTEM(world, draw) {
        if (system->parts.count > 0) {
            return true;
        }
    }
    return false;
}

bool renderer_request(world *world, const view *view) {
    picture picture = {world, view};
    if (picture_plan(&picture)) {
        return true; /* drawing reports the mistake */
    }
    int style = view->style;
    bool is_ready = true;
    const struct {
        const char *path, *defines;
        bool is_needed;
    } all[] = {
        {"view/colliders.comp", "", world->colliders.count > 0},
        {"view/smoke.comp", "", has_overlay(world)},
        {"view/gather.comp", "", world->particles.count > 0},
        {"view/compose.comp", "", true},
        {"view/glyphs.comp", "", has_overlay(world)},
        {"view/sprites.comp", "#define SHADOW", world->settings.dimension == 3},
        {"view/sprites.comp", "#define SPHERES 0", style != STYLE_SPLATS},
        {"view/sprites.comp", "#define SPHERES 1", style != STYLE_SPLATS},
        {"view/sprites.comp", "#define LAYER 0", style != STYLE_SPHERES},
        {"view/sprites.comp", "#define LAYER 1", style == STYLE_LIQUID},
        {"view/sprites.comp", "#define SPLATS", style == STYLE_SPLATS},
        {"view/smooth.comp", "", style == STYLE_LIQUID},
        {"view/layer.comp", "", style != STYLE_SPHERES},
        {"view/legend.comp", "", picture.palette.bar_count > 0},
        {"numerics/reduce.comp", "", picture.palette.bar_count > 0},
        {"numerics/fill.comp", "", true},
    };
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        is_ready &= !all[i].is_needed || world_request(world, all[i].path, all[i].defines);
    }
    return is_ready;
}

mpmrt_status renderer_draw(renderer *renderer, world *world, const view *view, bool smooth) {
    picture picture = {world, view, renderer->buffers};
    bool has_layer = view->style != STYLE_SPHERES;
    picture.samples_per_side = smooth && pixels_of(&picture) <= MOST_SMOOTHED_PIXELS ? 2 : 1;
    if (compiler_looks_ahead(world->gpu)) {
        renderer_request(world, view);
    }
    TRY(begin(&picture, true));
    TRY(reset(&picture, LAYER_DEPTHS, has_layer ? pixels_of(&picture) : 1, UINT32_MAX));
    TRY(draw_shadows(&picture));
    TRY(draw_opaque(&picture, has_layer ? SCENE : IMAGE));
    TRY(has_layer ? draw_layer(&picture) : MPMRT_OK);
    TRY(picture.bind_smoke ? draw_smoke(&picture) : MPMRT_OK);
    TRY(trace_colliders(&picture, TRACE_IN_FRONT, IMAGE, pixels_of(&picture)));
    TRY(picture.palette.bar_count > 0 ? draw_legend(&picture) : MPMRT_OK);
    return gpu_check(world->gpu);
}

/* ---- Picking --------------------------------------------------------------------------------- */

mpmrt_status renderer_pick(renderer *renderer, world *world, const view *view,
                           const double pixel[2], report *report) {
    picture picture = {world, view, renderer->buffers};
    const double from_bottom[2] = {pixel[0], (double)view->height - pixel[1]};
    kernel *kernel = NULL;
    quad hits;
    TRY(begin(&picture, false));
    TRY(reset(&picture, LEGEND, sizeof hits / sizeof(uint32_t), UINT32_MAX));
    TRY(picture_kernel(&picture, "view/pick.comp", "", &kernel));
    kernel_bind(kernel, "image", &picture.buffers[LEGEND]);
    kernel_set_all(kernel, "picked_pixel", from_bottom);
    for (int naming = 0; naming <= 1; naming++) {
        kernel_set(kernel, "naming", naming);
        kernel_run(kernel, world->particles.count);
    }
    if (world->colliders.count > 0) {
        TRY(picture_kernel(&picture, "view/colliders.comp", "", &kernel));
        kernel_set_all(kernel, "picked_pixel", from_bottom);
        TRY(trace_colliders(&picture, TRACE_PICK, LEGEND, 1));
    }
    buffer_read(&picture.buffers[LEGEND], 0, sizeof hits, &hits);
    uint32_t particle = hits.words[PICK_PARTICLE];
    uint32_t index = hits.words[PICK_COLLIDER];
    bool has_particle = particle != UINT32_MAX;
    const collider *solid = index < world->colliders.count ? world->colliders.items[index] : NULL;
    bool is_opaque =
        solid && (world->settings.dimension == 2 || solid->state.properties.opacity == 1);
    bool is_nearer = hits.numbers[PICK_COLLIDER_DEPTH] < hits.numbers[PICK_PARTICLE_DEPTH];
    bool is_on_solid = solid && (!has_particle || (is_opaque && is_nearer));
    if (is_on_solid || has_particle) {
        float hit = hits.numbers[is_on_solid ? PICK_COLLIDER_DEPTH : PICK_PARTICLE_DEPTH];
        double depth = world->settings.dimension == 2 ? picture.camera.distance : hit;
        report_add(report, is_on_solid ? "collider" : "particle",
                   MPMRT_INTEGER(is_on_solid ? solid->id : particle));
        report_vector(report, "position",
                      camera_unproject(&picture.camera, pixel[0], pixel[1], depth));
    }
    return gpu_check(world->gpu);
}
