#include "output/field_list.h"

#include "output/export.h"

static int width_of(const world *world, field_name field) {
    return field_shape(world, field, 0).width;
}

mpmrt_status field_list_add(field_list *list, field_name field) {
    for (int i = 0; i < list->count; i++) {
        if (list->fields[i] == field) {
            return MPMRT_OK;
        }
    }
    if (list->count == MOST_LISTED_FIELDS) {
        return REFUSE(list->world->errors, "at most %d fields can be measured at once",
                      MOST_LISTED_FIELDS);
    }
    list->fields[list->count++] = field;
    list->width += width_of(list->world, field);
    return MPMRT_OK;
}

static mpmrt_status add_visited(world *world, field_name field, void *list) {
    (void)world;
    return field_list_add(list, field);
}

mpmrt_status field_list_add_named(field_list *list, const char *names) {
    return fields_visit(list->world, names, add_visited, list);
}

void field_list_free(field_list *list) {
    buffer_release(&list->copies);
    row_index_release(&list->index);
}

static bool is_copied(const field_list *list, field_name field) {
    const world *world = list->world;
    return field == FIELD_ACCELERATION || (field_describe(world, field).flags & ON_HOST) ||
           (field == FIELD_PRESSURE && world->solver_class->smooths_pressure &&
            !list->has_own_pressure);
}

/* How many numbers of a particle are copied for the list's first `count` fields. */
static int copied_width(const field_list *list, int count) {
    int width = 0;
    for (int i = 0; i < count; i++) {
        width += is_copied(list, list->fields[i]) ? width_of(list->world, list->fields[i]) : 0;
    }
    return width;
}

const char *field_glsl_type(const world *world, field_name field) {
    static const char *const types[] = {[1] = "float", "vec2", "vec3", "mat2", [9] = "mat3"};
    mpmrt_array shape = field_shape(world, field, 0);
    return shape.scalar == MPMRT_UINT ? "uint" : types[shape.width];
}

void field_list_write_defines(const field_list *list, int width, text *glsl) {
    text_add(glsl, "#define WIDTH %d\n%s", width,
             copied_width(list, list->count) > 0 ? "#define WITH_COPIES\n" : "");
}

void field_list_write_value(const field_list *list, int which, text *glsl) {
    const world *world = list->world;
    field_name field = list->fields[which];
    if (!is_copied(list, field)) {
        text_add(glsl, "f.%s", field_describe(world, field).name);
        return;
    }
    text_add(glsl, "%s(", field_glsl_type(world, field));
    for (int k = 0, width = width_of(world, field); k < width; k++) {
        text_add(glsl, "copied(f.id, %du, %du, %du)%s", copied_width(list, which), width, k,
                 k + 1 < width ? ", " : ")");
    }
}

mpmrt_status field_list_prepare(field_list *list) {
    world *world = list->world;
    size_t column_bytes = world->particles.count * sizeof(float);
    size_t bytes = column_bytes * (size_t)copied_width(list, list->count);
    TRY(world->particles.count > 0 ? world_refresh(world) : MPMRT_OK);
    if (bytes == 0) {
        return MPMRT_OK;
    }
    list->copies = world_buffer(world, "scratch");
    TRY(buffer_allocate(&list->copies, bytes));
    for (int i = 0; i < list->count; i++) {
        user_buffer *copy = NULL;
        if (is_copied(list, list->fields[i])) {
            TRY(field_copy(world, list->fields[i], &copy));
            buffer_copy(&list->copies, column_bytes * (size_t)copied_width(list, i), &copy->buffer,
                        0, column_bytes * (size_t)width_of(world, list->fields[i]));
            user_buffer_class.free(copy);
        }
    }
    return row_index_build(world, &list->index);
}

void field_list_bind(const field_list *list, kernel *kernel) {
    if (list->copies.id) {
        kernel_bind(kernel, "copied_fields", &list->copies);
        row_index_bind(&list->index, kernel);
    }
}
