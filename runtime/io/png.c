#include "io/png.h"

#include <png.h>

#include "io/folder.h"

mpmrt_status png_save(errors *errors, const char *path, int width, int height, const void *pixels) {
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)width,
                       .height = (png_uint_32)height,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    TRY(make_folders_for(errors, path));
    if (!png_image_write_to_file(&image, path, 0, pixels, -4 * width, NULL)) {
        return FAIL(errors, MPMRT_ERROR_FILE, "cannot write %s: %s", path, image.message);
    }
    return MPMRT_OK;
}
