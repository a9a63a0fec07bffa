/* STL. A binary file's header may begin with "solid" too, so its zero bytes tell it from text. */
#include <string.h>

#include "io/geometry.h"
#include "os/os.h"

enum { HEADER_BYTES = 84, FACET_BYTES = 50 };

static mpmrt_status read_text(input *input, geometry *geometry) {
    bool is_within_solid = false;
    uint32_t corners = 0;
    for (const char *word; (word = input_any_word(input));) {
        if (os_equal_ignoring_case(word, "vertex")) {
            dynarray_add(&geometry->corners, &(uint32_t){(uint32_t)geometry->vertices.count});
            TRY(read_vertex(input, geometry));
            corners++;
        } else if (os_equal_ignoring_case(word, "endloop") && corners >= 3) {
            dynarray_add(&geometry->faces, &corners);
            corners = 0;
        } else if (os_equal_ignoring_case(word, "endloop")) {
            return BAD_LINE(input, "a facet has under 3 vertices");
        } else if (os_equal_ignoring_case(word, "solid") ||
                   os_equal_ignoring_case(word, "endsolid")) {
            is_within_solid = os_equal_ignoring_case(word, "solid");
            input->rest += strlen(input->rest); /* skip the solid's name */
        }
    }
    return is_within_solid || corners > 0
               ? BAD_FILE(input, "the file is cut off: it ends before endsolid")
               : MPMRT_OK;
}

/* A binary facet is a normal and three vertices, in floats, and then two spare bytes. */
static void read_facets(const char *bytes, size_t count, geometry *geometry) {
    for (size_t i = 0; i < count; i++) {
        float rows[4][3];
        memcpy(rows, bytes + i * FACET_BYTES, sizeof rows);
        for (int row = 1; row <= 3; row++) {
            dynarray_add(&geometry->corners, &(uint32_t){(uint32_t)geometry->vertices.count});
            dynarray_add(&geometry->vertices,
                         &(vector){{rows[row][0], rows[row][1], rows[row][2]}, 3});
        }
        dynarray_add(&geometry->faces, &(uint32_t){3});
    }
}

mpmrt_status read_stl(input *input, geometry *geometry) {
    if (strlen(input->bytes) == input->size) {
        char start[sizeof "solid"];
        snprintf(start, sizeof start, "%.5s", input->next + strspn(input->next, " \t\r\n"));
        return os_equal_ignoring_case(start, "solid")
                   ? read_text(input, geometry)
                   : BAD_FILE(input, "it is not STL, whose text begins with 'solid'");
    }
    if (input->size < HEADER_BYTES) {
        return BAD_FILE(input, "the file is cut off in its header");
    }
    uint32_t declared = 0;
    memcpy(&declared, input->bytes + HEADER_BYTES - sizeof declared, sizeof declared);
    size_t facets = declared;
    size_t present = (input->size - HEADER_BYTES) / FACET_BYTES;
    if (present < facets) {
        return BAD_FILE(input, "the file is cut off, or is not STL: it has %zu of %zu triangles",
                        present, facets);
    }
    if (present > facets) {
        return BAD_FILE(input, "its header counts %zu triangles, and it has room for %zu", facets,
                        present);
    }
    TRY(input_check_count(input, (double)facets, "triangles", MAX_TRIANGLES));
    read_facets(input->bytes + HEADER_BYTES, facets, geometry);
    return MPMRT_OK;
}
