/* PLY, as text or in either byte order, with its elements in any order. Compressed Gaussian splats
 * have a box for each chunk of vertices, and pack each vertex's position in it into 32 bits. */
#include <ctype.h>
#include <string.h>

#include "base/array.h"
#include "io/geometry.h"
#include "os/os.h"

typedef struct number_type {
    const char *names[2];
    size_t bytes;
    enum { SIGNED, UNSIGNED, REAL } form;
} number_type;

static const number_type types[] = {
    {{"char", "int8"}, 1, SIGNED},   {{"uchar", "uint8"}, 1, UNSIGNED},
    {{"short", "int16"}, 2, SIGNED}, {{"ushort", "uint16"}, 2, UNSIGNED},
    {{"int", "int32"}, 4, SIGNED},   {{"uint", "uint32"}, 4, UNSIGNED},
    {{"float", "float32"}, 4, REAL}, {{"double", "float64"}, 8, REAL},
    {{"long", "int64"}, 8, SIGNED},  {{"ulong", "uint64"}, 8, UNSIGNED}};

/* What a property means to this reader. */
typedef enum role { X, Y, Z, PACKED, MIN_X, MAX_X = MIN_X + 3, CORNERS = MAX_X + 3, UNUSED } role;

enum { CHUNK_VERTICES = 256 };

typedef struct property {
    const number_type *type, *length_type; /* `length_type` is NULL unless it is a list */
    role role;
} property;

typedef struct element {
    const char *name;
    size_t count;
    size_t first, end; /* its range in the list of properties */
    unsigned roles;    /* a bit for each role among its properties */
} element;

typedef struct ply {
    input *input;
    enum { UNSTATED, TEXT, BINARY_LITTLE, BINARY_BIG } format;
    dynarray elements, properties;
    dynarray chunks;        /* of bounds */
    const element *element; /* the element being read, and the row within it */
    size_t row;
} ply;

static bool is(const char *word, const char *expected) {
    return word && os_equal_ignoring_case(word, expected);
}

/* ---- The header ------------------------------------------------------------------------------ */

static mpmrt_status find_type(const input *input, const char *word, const number_type **type) {
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (is(word, types[i].names[0]) || is(word, types[i].names[1])) {
            *type = &types[i];
            return MPMRT_OK;
        }
    }
    return BAD_LINE(input, "'%.40s' is not a type of PLY", word ? word : "");
}

static role role_of(const element *owner, const char *name, bool is_list) {
    static const char *const names[CORNERS] = {
        "x", "y", "z", "packed_position", "min_x", "min_y", "min_z", "max_x", "max_y", "max_z"};
    for (role known = X; !is_list && known < CORNERS; known++) {
        if (is(name, names[known]) && is(owner->name, known < MIN_X ? "vertex" : "chunk")) {
            return known;
        }
    }
    bool lists_corners = is(name, "vertex_indices") || is(name, "vertex_index");
    return is(owner->name, "face") && is_list && lists_corners ? CORNERS : UNUSED;
}

static mpmrt_status declare_property(ply *ply) {
    input *input = ply->input;
    if (ply->elements.count == 0) {
        return BAD_LINE(input, "a property comes before any element");
    }
    property made = {0};
    const char *word = input_word(input);
    if (is(word, "list")) {
        TRY(find_type(input, input_word(input), &made.length_type));
        word = input_word(input);
    }
    TRY(find_type(input, word, &made.type));
    element *owner = (element *)ply->elements.items + ply->elements.count - 1;
    made.role = role_of(owner, input_word(input), made.length_type);
    owner->roles |= 1U << made.role;
    owner->end++;
    dynarray_add(&ply->properties, &made);
    return dynarray_check(&ply->properties, input->errors);
}

static mpmrt_status declare_element(ply *ply) {
    input *input = ply->input;
    const char *name = input_word(input);
    double count = 0;
    TRY(input_number(input, input_word(input), &count));
    if (!scalar_holds(MPMRT_UINT, count)) {
        return BAD_LINE(input, "%g is not a count", count);
    }
    TRY(is(name, "vertex") ? input_check_count(input, count, "vertices", MAX_POINTS) : MPMRT_OK);
    TRY(is(name, "face") ? input_check_count(input, count, "faces", MAX_TRIANGLES) : MPMRT_OK);
    size_t first = ply->properties.count;
    dynarray_add(&ply->elements, &(element){name, (size_t)count, first, first});
    return dynarray_check(&ply->elements, input->errors);
}

static mpmrt_status read_header(ply *ply, geometry *geometry) {
    input *input = ply->input;
    if (!is(input_any_word(input), "ply")) {
        return BAD_FILE(input, "it is not PLY, which begins with 'ply'");
    }
    while (input_line(input)) {
        const char *keyword = input_word(input);
        if (is(keyword, "end_header")) {
            return ply->format ? MPMRT_OK : BAD_FILE(input, "its header names no format of PLY");
        }
        if (is(keyword, "format")) {
            const char *name = input_word(input);
            ply->format = is(name, "ascii")                  ? TEXT
                          : is(name, "binary_little_endian") ? BINARY_LITTLE
                          : is(name, "binary_big_endian")    ? BINARY_BIG
                                                             : UNSTATED;
        }
        geometry->is_2d |= is(keyword, "comment") && is(input->rest, "dimension 2");
        bool is_whole = *input->next != '\0';
        TRY(is_whole && is(keyword, "element") ? declare_element(ply) : MPMRT_OK);
        TRY(is_whole && is(keyword, "property") ? declare_property(ply) : MPMRT_OK);
    }
    return BAD_FILE(input, "the file is cut off in its header");
}

/* ---- The rows -------------------------------------------------------------------------------- */

static double decode(const ply *ply, const number_type *type, const char *bytes) {
    union {
        uint64_t bits;
        double real;
    } wide = {0};
    for (size_t i = 0; i < type->bytes; i++) {
        size_t next = ply->format == BINARY_BIG ? i : type->bytes - 1 - i;
        wide.bits = wide.bits << 8 | (unsigned char)bytes[next];
    }
    union {
        uint32_t bits;
        float real;
    } narrow = {(uint32_t)wide.bits};
    if (type->form == REAL) {
        return type->bytes == 8 ? wide.real : narrow.real;
    }
    size_t unused_bits = 64 - 8 * type->bytes;
    return type->form == SIGNED ? (double)((int64_t)(wide.bits << unused_bits) >> unused_bits)
                                : (double)wide.bits;
}

/* Skips the value if `value` is NULL. */
static mpmrt_status read_value(ply *ply, const number_type *type, double *value) {
    input *input = ply->input;
    const char *word = ply->format == TEXT ? input_any_word(input) : NULL;
    if (word) {
        return value ? input_number(input, word, value) : MPMRT_OK;
    }
    if (ply->format == TEXT || (size_t)(input->next - input->bytes) + type->bytes > input->size) {
        return BAD_FILE(input, "the file is cut off at %.40s %zu of %zu", ply->element->name,
                        ply->row + 1, ply->element->count);
    }
    if (value) {
        *value = decode(ply, type, input->next);
    }
    input->next += type->bytes;
    return MPMRT_OK;
}

static mpmrt_status read_index(ply *ply, const number_type *type, uint32_t *index) {
    double value = 0;
    TRY(read_value(ply, type, &value));
    if (!scalar_holds(MPMRT_UINT, value)) {
        return BAD_FILE(ply->input, "%.40s %zu has %g for a count or an index", ply->element->name,
                        ply->row + 1, value);
    }
    *index = (uint32_t)value;
    return MPMRT_OK;
}

static mpmrt_status read_list(ply *ply, const property *list, geometry *geometry) {
    uint32_t length = 0;
    TRY(read_index(ply, list->length_type, &length));
    bool is_face = list->role == CORNERS && length >= 3;
    for (uint32_t i = 0; i < length; i++) {
        uint32_t corner = 0;
        TRY(is_face ? read_index(ply, list->type, &corner) : read_value(ply, list->type, NULL));
        if (is_face) {
            dynarray_add(&geometry->corners, &corner);
        }
    }
    if (is_face) {
        dynarray_add(&geometry->faces, &length);
    }
    return MPMRT_OK;
}

static bool has_roles(const element *element, role first, int count) {
    unsigned wanted = ((1U << count) - 1) << first;
    return (element->roles & wanted) == wanted;
}

static mpmrt_status unpack(const ply *ply, double packed, vector *vertex) {
    static const int shifts[3] = {21, 11, 0};
    static const uint32_t masks[3] = {0x7FF, 0x3FF, 0x7FF};
    if (ply->row / CHUNK_VERTICES >= ply->chunks.count || !scalar_holds(MPMRT_UINT, packed)) {
        return BAD_FILE(ply->input, "vertex %zu is not a packed position in one of the %zu chunks",
                        ply->row + 1, ply->chunks.count);
    }
    const bounds *box = (const bounds *)ply->chunks.items + ply->row / CHUNK_VERTICES;
    vertex->size = 3;
    for (int axis = 0; axis < 3; axis++) {
        double fraction = (double)((uint32_t)packed >> shifts[axis] & masks[axis]) / masks[axis];
        vertex->at[axis] = (1 - fraction) * box->min.at[axis] + fraction * box->max.at[axis];
    }
    return MPMRT_OK;
}

static mpmrt_status read_row(ply *ply, geometry *geometry) {
    const element *element = ply->element;
    double values[CORNERS] = {0};
    for (size_t i = element->first; i < element->end; i++) {
        const property *column = (const property *)ply->properties.items + i;
        double *value = column->role < CORNERS ? &values[column->role] : NULL;
        TRY(column->length_type ? read_list(ply, column, geometry)
                                : read_value(ply, column->type, value));
    }
    if (ply->format == TEXT && input_word(ply->input)) {
        return BAD_LINE(ply->input, "%.40s %zu does not have the numbers that the header lists",
                        element->name, ply->row + 1);
    }
    if (has_roles(element, MIN_X, 6)) {
        bounds box = {{.size = 3}, {.size = 3}};
        memcpy(box.min.at, values + MIN_X, sizeof box.min.at);
        memcpy(box.max.at, values + MAX_X, sizeof box.max.at);
        dynarray_add(&ply->chunks, &box);
        return dynarray_check(&ply->chunks, ply->input->errors);
    }
    if (is(element->name, "vertex")) {
        vector vertex = {{values[X], values[Y], values[Z]}, has_roles(element, Z, 1) ? 3 : 2};
        TRY(has_roles(element, X, 2) ? MPMRT_OK : unpack(ply, values[PACKED], &vertex));
        dynarray_add(&geometry->vertices, &vertex);
    }
    return MPMRT_OK;
}

static mpmrt_status read_rows(ply *ply, geometry *geometry) {
    const element *element = ply->element;
    if (is(element->name, "vertex") && !has_roles(element, X, 2) &&
        !has_roles(element, PACKED, 1)) {
        return BAD_FILE(ply->input, "its vertices lack the properties x and y");
    }
    for (ply->row = 0; element->first < element->end && ply->row < element->count; ply->row++) {
        TRY(read_row(ply, geometry));
    }
    return MPMRT_OK;
}

static bool is_only_padding_left(const input *input) {
    const char *at = input->next;
    const char *end = input->bytes + input->size;
    while (at < end && (!*at || isspace((unsigned char)*at))) {
        at++;
    }
    return at == end;
}

mpmrt_status read_ply(input *input, geometry *geometry) {
    ply ply = {input, UNSTATED, DYNARRAY_OF(element), DYNARRAY_OF(property), DYNARRAY_OF(bounds)};
    mpmrt_status status = read_header(&ply, geometry);
    for (size_t i = 0; i < ply.elements.count && !status; i++) {
        ply.element = (const element *)ply.elements.items + i;
        status = read_rows(&ply, geometry);
    }
    if (!status && ply.elements.count > 0 && !is_only_padding_left(input)) {
        status = BAD_FILE(input, "there are more rows than the header counts");
    }
    dynarray_free(&ply.chunks);
    dynarray_free(&ply.elements);
    dynarray_free(&ply.properties);
    return status;
}
