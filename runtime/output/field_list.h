/* Fields as the shaders of output/ read them. Most are members of the struct Fields. Those that the
 * solver or the host works out are first copied into a buffer. */
#pragma once

#include "particles/fields.h"

enum { MOST_LISTED_FIELDS = 32 };

typedef struct field_list {
    world *world;
    bool
        has_own_pressure; /* `pressure` is each particle's own, which needs no pass of the solver */
    field_name fields[MOST_LISTED_FIELDS];
    int count;
    int width; /* the numbers in all of them */
    buffer copies;
    row_index index;
} field_list;

/* A field that is in the list already is left as it is. */
mpmrt_status field_list_add(field_list *list, field_name field);

/* Adds the fields whose names are between spaces or commas. */
mpmrt_status field_list_add_named(field_list *list, const char *names);
void field_list_free(field_list *list);

/* The GLSL type of a field, in floats. */
const char *field_glsl_type(const world *world, field_name field);

/* Writes what must come before output/values.glsl, for a shader that measures `width` numbers. */
void field_list_write_defines(const field_list *list, int width, text *glsl);

/* Writes an expression for the value of the list's field `which`, of the Fields `f`. */
void field_list_write_value(const field_list *list, int which, text *glsl);

/* Makes the copies. It may sort the particles, and uses their spare storage. */
mpmrt_status field_list_prepare(field_list *list);
void field_list_bind(const field_list *list, kernel *kernel);
