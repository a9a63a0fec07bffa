#include "view/renderer.h"

#include "base/array.h"

enum { MOST_SMOOTHED_PIXELS = 1 << 22, SAMPLES_PER_THREAD = 1024 };

renderer renderer_for(world *world) {
    buffer empty = buffer_named(world->gpu, NULL, "picture");
    return (renderer){world, empty, empty, empty};
}

void renderer_free(renderer *renderer) {
    buffer_release(&renderer->depths);
    buffer_release(&renderer->colors);
    buffer_release(&renderer->image);
}

static mpmrt_status get_kernel(renderer *renderer, const char *path, const view *view,
                               int samples_per_side, kernel **kernel) {
    camera camera = camera_for(view, &renderer->world->settings);
    TRY(world_kernel(renderer->world, path, "", kernel));
    camera_bind(&camera, *kernel);
    kernel_set_all(*kernel, "image_size", (double[]){(double)view->width, (double)view->height});
    kernel_set(*kernel, "samples_per_side", samples_per_side);
    kernel_bind(*kernel, "sample_depths", &renderer->depths);
    kernel_bind(*kernel, "sample_colors", &renderer->colors);
    kernel_bind(*kernel, "image", &renderer->image);
    return MPMRT_OK;
}

/* A sphere that covers many samples is shared among threads, by rows. */
static size_t threads_per_sphere(const world *world, const view *view, int samples_per_side) {
    camera camera = camera_for(view, &world->settings);
    double diameter = camera.focal_length * camera.cell_size / camera.nearest;
    double rows = samples_per_side * fmin(diameter, (double)view->height);
    double columns = samples_per_side * fmin(diameter, (double)view->width);
    double threads = fmin(ceil(rows * columns / SAMPLES_PER_THREAD), ceil(rows));
    return (size_t)fmax(fmin(threads, 0x1p30 / (double)world->particles.count), 1);
}

static mpmrt_status draw_spheres(renderer *renderer, const view *view, int samples_per_side) {
    world *world = renderer->world;
    size_t threads = threads_per_sphere(world, view, samples_per_side);
    kernel *kernel = NULL;
    TRY(get_kernel(renderer, "view/spheres.comp", view, samples_per_side, &kernel));
    kernel_set(kernel, "threads_per_sphere", (double)threads);
    kernel_set(kernel, "squared_fall_speed", squared_fall_speed(&world->settings));
    for (int shading = 0; shading <= 1; shading++) {
        kernel_set(kernel, "shading", shading);
        kernel_run(kernel, threads * world->particles.count);
    }
    return MPMRT_OK;
}

mpmrt_status renderer_draw(renderer *renderer, const view *view, bool smooth) {
    size_t pixels = (size_t)(view->width * view->height);
    int samples_per_side = smooth && pixels <= MOST_SMOOTHED_PIXELS ? 2 : 1;
    size_t sample_bytes = pixels * (size_t)(samples_per_side * samples_per_side) * sizeof(uint32_t);
    TRY(buffer_reserve(&renderer->depths, sample_bytes));
    TRY(buffer_reserve(&renderer->colors, sample_bytes));
    TRY(buffer_reserve(&renderer->image, pixels * sizeof(uint32_t)));
    buffer_fill(&renderer->depths, 0, sample_bytes, UINT32_MAX);
    buffer_fill(&renderer->colors, 0, sample_bytes, 0);
    if (renderer->world->particles.count > 0) {
        TRY(draw_spheres(renderer, view, samples_per_side));
    }
    kernel *kernel = NULL;
    TRY(get_kernel(renderer, "view/compose.comp", view, samples_per_side, &kernel));
    kernel_run(kernel, pixels);
    if (renderer->world->colliders.count > 0) {
        TRY(colliders_load(renderer->world, (stretch){0}, false));
        TRY(get_kernel(renderer, "view/colliders.comp", view, samples_per_side, &kernel));
        kernel_run(kernel, pixels);
    }
    return gpu_check(renderer->world->gpu);
}

mpmrt_status render_to_host(world *world, const view *view, mpmrt_array *pixels) {
    *pixels = (mpmrt_array){MPMRT_UINT, 1, (size_t)(view->width * view->height), NULL};
    renderer renderer = renderer_for(world);
    mpmrt_status status = renderer_draw(&renderer, view, true);
    status = status ? status : array_allocate(pixels, world->errors);
    if (!status) {
        buffer_read(&renderer.image, 0, pixels->count * sizeof(uint32_t), pixels->data);
    }
    renderer_free(&renderer);
    return status;
}
