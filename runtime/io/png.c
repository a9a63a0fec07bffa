#include "io/png.h"

#include <png.h>

mpmrt_status write_png(FILE *file, errors *errors, const void *contents) {
    const mpmrt_array *lines = contents;
    png_image image = {.version = PNG_IMAGE_VERSION,
                       .width = (png_uint_32)lines->width,
                       .height = (png_uint_32)lines->count,
                       .format = PNG_FORMAT_RGBA,
                       .flags = PNG_IMAGE_FLAG_FAST};
    bool is_good = png_image_write_to_stdio(&image, file, 0, lines->data, -4 * lines->width, NULL);
    return is_good || ferror(file) ? MPMRT_OK : OUT_OF_MEMORY(errors);
}
