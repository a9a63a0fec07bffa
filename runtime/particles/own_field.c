#include "particles/own_field.h"

#include <stdio.h>
#include <string.h>

#include "base/array.h"
#include "io/dataset.h"
#include "particles/field_names.h"
#include "particles/fields.h"

enum { TYPE_FLOAT, TYPE_UINT, TYPE_VECTOR, TYPE_MATRIX };

static const char *const type_names[] = {"float", "uint", "vector", "matrix", NULL};
static const column_def types[] = {
    {"", "float", 1}, {"", "uint", 1}, {"", "vecd", PER_AXIS}, {"", "matd", PER_ENTRY}};

typedef struct request {
    mpmrt_value name, fallback, unit;
    int type;
} request;

static const param params[] = {
    {"name", PARAM_VALUE, offsetof(request, name), 0, ANY, "", "a name, such as 'dye'",
     PARAM_REQUIRED, .kinds = KIND(TEXT)},
    {"type", PARAM_CHOICE, offsetof(request, type), TYPE_FLOAT, ANY, "", "what each particle holds",
     .choices = type_names},
    {"default", PARAM_VALUE, offsetof(request, fallback), 0, ANY, "",
     "the value that particles start with: a number, or a list of numbers",
     .kinds = KIND(NUMBER) | KIND(ARRAY)},
    {"unit", PARAM_VALUE, offsetof(request, unit), 0, ANY, "",
     "a text for legends and readings, such as 'kg/m^3'", .kinds = KIND(TEXT)},
};

/* ---- One column ------------------------------------------------------------------------------ */

static int type_of(const column *column) {
    int type = 0;
    while (type < TYPE_MATRIX && strcmp(types[type].type, column->type) != 0) {
        type++;
    }
    return type;
}

/* The word that holds a component. Users list a matrix by rows, and GLSL by columns. */
static int word_of(const column *column, int component) {
    int side = column->words == 9 ? 3 : 2;
    return type_of(column) == TYPE_MATRIX ? component % side * side + component / side : component;
}

static void get_default(const column *column, double values[MAX_COLUMN_WORDS]) {
    for (int k = 0; k < column->words; k++) {
        uint32_t word = column->default_words[word_of(column, k)];
        float number = 0;
        memcpy(&number, &word, sizeof number);
        values[k] = type_of(column) == TYPE_UINT ? (double)word : (double)number;
    }
}

/* Takes a flat list and a list of rows alike. */
static double entry_of(const mpmrt_array *list, int k) {
    return array_get(list, (size_t)(k / list->width), k % list->width);
}

/* A 3x3 multiple of the identity serves as a 2x2 one too, so that mpm.identity suits either. */
static bool is_scaled_identity(const mpmrt_array *list) {
    bool is_scaled = list->width == 3 && list->count == 3;
    for (int k = 1; is_scaled && k < 9; k++) {
        is_scaled = entry_of(list, k) == (k % 4 == 0 ? entry_of(list, 0) : 0);
    }
    return is_scaled;
}

static mpmrt_status read_default(errors *errors, mpmrt_value given, column *made) {
    double in_plane[4] = {0};
    if (made->words == 4 && given.kind == MPMRT_KIND_ARRAY && is_scaled_identity(&given.array)) {
        in_plane[0] = in_plane[3] = entry_of(&given.array, 0);
        given = MPMRT_ARRAY(MPMRT_DOUBLE, 1, 4, in_plane);
    }
    bool is_list = given.kind == MPMRT_KIND_ARRAY;
    size_t width = is_list ? (size_t)given.array.width : 1;
    int type = type_of(made);
    double number = given.kind == MPMRT_KIND_NUMBER ? given.number : 0;
    if (is_list ? given.array.count * width != (size_t)made->words
                : made->words > 1 && number != 0) {
        return made->words == 1
                   ? REFUSE(errors, "the default of a %s must be a number", type_names[type])
                   : REFUSE(errors, "the default of a %s must be 0, or a list of %d numbers",
                            type_names[type], made->words);
    }
    const param component = type == TYPE_UINT
                                ? (param){"default", PARAM_INTEGER, 0, 0, RANGE(0, UINT32_MAX), ""}
                                : (param){"default", PARAM_NUMBER, 0, 0, ANY, ""};
    for (int k = 0; k < made->words; k++) {
        union {
            double number;
            int64_t integer;
        } checked;
        number = is_list ? entry_of(&given.array, k) : number;
        TRY(param_store(&component, errors, MPMRT_NUMBER(number), &(int){0}, &checked));
        uint32_t *word = &made->default_words[word_of(made, k)];
        if (type == TYPE_UINT) {
            *word = (uint32_t)checked.integer;
        } else {
            memcpy(word, &(float){(float)checked.number}, sizeof *word);
        }
    }
    return MPMRT_OK;
}

mpmrt_status own_field_read(errors *errors, const mpmrt_entry *settings, int dimension,
                            column *made) {
    request request = {0};
    TRY(params_create(PARAM_TABLE("field", params), errors, settings, dimension, &request));
    TRY(field_name_check(errors, request.name.text));
    *made = own_column(request.name.text, types[request.type], dimension);
    const char *unit = request.unit.kind ? request.unit.text : "";
    if (snprintf(made->unit, sizeof made->unit, "%s", unit) >= (int)sizeof made->unit) {
        return REFUSE(errors, "unit may have up to %zu bytes, but has %zu", sizeof made->unit - 1,
                      strlen(unit));
    }
    return read_default(errors, request.fallback, made);
}

/* ---- Declaring ------------------------------------------------------------------------------- */

/* Whether `name` is that of a component of a field, as in pictures and in a CSV file. */
static bool is_component(const char *name, const char *field, int width) {
    size_t length = strlen(field);
    for (int k = 0; width > 1 && k < width && strncmp(name, field, length) == 0; k++) {
        if (strcmp(name + length, component_suffix(width, k).chars) == 0) {
            return true;
        }
    }
    return false;
}

static mpmrt_status check_free(const world *world, const char *name, int width) {
    for (int field = 0; field < field_count(world); field++) {
        const char *known = field_public_name(world, field);
        if (!known) {
            continue;
        }
        if (strcmp(known, name) == 0) {
            return REFUSE(world->errors, "the particles already have a field named '%s'", name);
        }
        bool is_part = is_component(name, known, field_shape(world, (field_name)field, 0).width);
        if (is_part || is_component(known, name, width)) {
            return REFUSE(world->errors,
                          "'%s' would name both a field and a component of the field '%s'",
                          is_part ? name : known, is_part ? known : name);
        }
    }
    FOR_EACH(const material, each, &world->materials) {
        if (model_has_state(each->model, name)) {
            return REFUSE(world->errors, "'%s' is already a state of the model '%s'", name,
                          each->model->name);
        }
    }
    return MPMRT_OK;
}

mpmrt_status own_field_declare(world *world, const mpmrt_entry *settings) {
    column made;
    TRY(own_field_read(world->errors, settings, world->settings.dimension, &made));
    TRY(check_free(world, column_own(&made), made.words));
    layout layout = world->particles.layout;
    layout_add_column(&layout, &made);
    TRY(world_reserve(world, &layout, world->particles.count));
    world_touch(world);
    return MPMRT_OK;
}

/* ---- Saving and restoring -------------------------------------------------------------------- */

mpmrt_status own_fields_keep(const world *world, const char *source, layout *restored) {
    const layout *present = &world->particles.layout;
    for (int i = 0; i < present->column_count; i++) {
        const column *own = &present->columns[i];
        const column *saved = column_own(own) ? layout_column(restored, own->name) : NULL;
        if (column_own(own) && !saved) {
            layout_add_column(restored, own);
        } else if (saved && type_of(saved) != type_of(own)) {
            return REFUSE(
                world->errors, "the field '%s' is a %s in %s, and a %s in this simulation",
                column_own(own), type_names[type_of(saved)], source, type_names[type_of(own)]);
        } else if (saved && memcmp(saved->default_words, own->default_words,
                                   sizeof own->default_words) != 0) {
            return REFUSE(world->errors,
                          "the field '%s' has another default in %s than in this simulation",
                          column_own(own), source);
        }
    }
    return layout_check(restored, world->errors);
}

void own_fields_save(const layout *layout, report *report) {
    for (int i = 0; i < layout->column_count; i++) {
        const column *column = &layout->columns[i];
        const char *name = column_own(column);
        if (name) {
            double values[MAX_COLUMN_WORDS];
            get_default(column, values);
            report_at(report, MPMRT_TEXT(type_names[type_of(column)]), "fields.%s.type", name);
            report_at(report, MPMRT_ARRAY(MPMRT_DOUBLE, 1, (size_t)column->words, values),
                      "fields.%s.default", name);
            report_at(report, MPMRT_TEXT(column->unit), "fields.%s.unit", name);
        }
    }
}

/* ---- Listing --------------------------------------------------------------------------------- */

static void report_default(const column *column, report *report) {
    double values[MAX_COLUMN_WORDS] = {0};
    get_default(column, values);
    mpmrt_value value = type_of(column) == TYPE_UINT ? MPMRT_INTEGER((int64_t)*values)
                        : column->words == 1
                            ? MPMRT_NUMBER(*values)
                            : MPMRT_ARRAY(MPMRT_DOUBLE, 1, (size_t)column->words, values);
    report_at(report, value, "%s.default", column_own(column));
}

void fields_report(const world *world, report *report) {
    static const char *const ranks[] = {[SCALAR] = "float",
                                        [VECTOR] = "vector",
                                        [TRIPLE] = "vec3",
                                        [MATRIX] = "matrix",
                                        [TENSOR] = "mat3"};
    const layout *layout = &world->particles.layout;
    for (int i = 0; i < field_count(world); i++) {
        field_name field = (field_name)i;
        const char *name = field_public_name(world, i);
        if (!name) {
            continue;
        }
        field_def described = field_describe(world, field);
        const char *type = described.scalar == MPMRT_UINT ? "uint" : ranks[described.rank];
        report_at(report, MPMRT_TEXT(type), "%s.type", name);
        report_at(report, MPMRT_INTEGER(field_shape(world, field, 0).width), "%s.width", name);
        report_at(report, MPMRT_TEXT(field_unit(world, field)), "%s.unit", name);
        report_at(report, MPMRT_BOOLEAN((described.flags & WRITABLE) != 0), "%s.writable", name);
        if (field_is_own(world, field)) {
            report_default(&layout->columns[i - FIELD_COLUMN], report);
        }
    }
}
