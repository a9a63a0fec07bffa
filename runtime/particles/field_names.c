#include "particles/field_names.h"

#include <string.h>

#include "gpu/code.h"

/* From section 3.6 of the GLSL 4.30 specification, and then the macros of mpmrt's shaders. */
static const char KEYWORDS[] =
    "active asm atomic_uint attribute break buffer case cast centroid class coherent common const "
    "continue default defined discard do else enum extern external false filter fixed flat for "
    "goto highp if in inline inout input interface invariant layout long lowp mediump namespace "
    "noinline noperspective out output packed partition patch precise precision public readonly "
    "resource restrict return row_major sample sampler shared short sizeof smooth static struct "
    "subroutine superp switch template this true typedef uniform union unsigned using varying void "
    "volatile while writeonly "
    "vecd ivecd uvecd matd maximum_float tile_faces tile_origin wide_int";

/* Types, alone or with a size, as in mat2x3. */
static const char TYPES[] =
    "bool double float half int uint mat dmat vec bvec dvec fvec hvec ivec uvec";

/* Types that go on with a digit or a capital, as in image2D and samplerCube. */
static const char OPAQUE_TYPES[] = "image iimage uimage sampler isampler usampler";

/* A member of a kernel's particle, the colours of pictures, and columns of files and tables. */
static const char TAKEN[] = "grid speed head speed_and_head time x y z";

static bool lists(const char *words, const char *start, size_t length) {
    for (token word = token_at(words); word.length > 0; word = token_after(word)) {
        if (tokens_equal(word, (token){start, length})) {
            return true;
        }
    }
    return false;
}

bool is_of_glsl(const char *name) {
    size_t stem = strspn(name, "abcdefghijklmnopqrstuvwxyz");
    const char *rest = name + stem;
    return lists(KEYWORDS, name, strlen(name)) || strncmp(name, "gl_", 3) == 0 ||
           strstr(name, "__") || (lists(TYPES, name, stem) && !rest[strspn(rest, "234x")]) ||
           (lists(OPAQUE_TYPES, name, stem) && *rest && *rest != '_');
}

mpmrt_status field_name_check(errors *errors, const char *name) {
    TRY(check_name(errors, "field", name));
    if (*name < 'a' || *name > 'z') { /* shaders keep capitals for their macros and structs */
        return REFUSE(errors,
                      "the name of a field must begin with a lower-case letter, but is '%s'", name);
    }
    if (is_of_glsl(name)) {
        return REFUSE(errors, "a field cannot be named '%s', which is reserved in GLSL", name);
    }
    if (lists(TAKEN, name, strlen(name))) {
        return REFUSE(errors,
                      "a field cannot be named '%s', which has a meaning in kernels, pictures or "
                      "exports",
                      name);
    }
    return MPMRT_OK;
}
