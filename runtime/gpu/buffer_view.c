#include "gpu/buffer_view.h"

#include <string.h>

#include "base/error.h"

GLenum buffer_view_format(const char *uniform, GLenum type) {
    static const struct {
        const char *suffix;
        GLenum type, format;
    } kinds[] = {
        {"_vec4", GL_SAMPLER_BUFFER, GL_RGBA32F},
        {"_ivec4", GL_INT_SAMPLER_BUFFER, GL_RGBA32I},
        {"_uvec4", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_RGBA32UI},
        {"_uvec2", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_RG32UI},
        {"_float", GL_SAMPLER_BUFFER, GL_R32F},
        {"_uint", GL_UNSIGNED_INT_SAMPLER_BUFFER, GL_R32UI},
    };
    const char *suffix = strrchr(uniform, '_');
    for (size_t i = 0; suffix && i < COUNT_OF(kinds); i++) {
        if (type == kinds[i].type && strcmp(suffix, kinds[i].suffix) == 0) {
            return kinds[i].format;
        }
    }
    return 0;
}
