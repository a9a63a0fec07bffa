/* A view is a sampler through which a kernel also reads a storage block; see lib/fetch.glsl. */
#pragma once

#include <glad/gl.h>

/* The texture format for a uniform that is named <block>_<type>, or 0 if it is not a view. */
GLenum buffer_view_format(const char *uniform, GLenum type);
