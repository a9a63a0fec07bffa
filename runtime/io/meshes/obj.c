/* Wavefront OBJ: its vertices and faces. */
#include <stdlib.h>
#include <string.h>

#include "io/geometry.h"

/* A backslash continues a statement on the next line. */
static char *next_corner(input *input) {
    char *word = input_word(input);
    while (word && strcmp(word, "\\") == 0 && input_line(input)) {
        word = input_word(input);
    }
    return word && *word != '#' ? word : NULL;
}

static mpmrt_status read_face(input *input, geometry *geometry) {
    uint32_t count = 0;
    for (const char *word; (word = next_corner(input)); count++) {
        char *end = NULL;
        long long index = strtoll(word, &end, 10);
        index += index < 0 ? (long long)geometry->vertices.count + 1 : 0;
        if ((*end != '\0' && *end != '/') || index < 1 || index > UINT32_MAX) {
            return BAD_LINE(input, "'%.40s' is not the number of a vertex", word);
        }
        dynarray_add(&geometry->corners, &(uint32_t){(uint32_t)(index - 1)});
    }
    if (count < 3) {
        return BAD_LINE(input, "a face has under 3 corners%s",
                        *input->next ? "" : "; the file is cut off");
    }
    dynarray_add(&geometry->faces, &count);
    return MPMRT_OK;
}

mpmrt_status read_obj(input *input, geometry *geometry) {
    TRY(input_check_text(input));
    TRY(input_check_lines(input, "f", true, "faces", MAX_TRIANGLES));
    TRY(input_check_lines(input, "v", true, "vertices", MAX_POINTS));
    while (input_line(input)) {
        const char *keyword = input_word(input);
        if (keyword && strcmp(keyword, "v") == 0) {
            TRY(read_vertex(input, geometry));
        } else if (keyword && strcmp(keyword, "f") == 0) {
            TRY(read_face(input, geometry));
        }
    }
    return MPMRT_OK;
}
