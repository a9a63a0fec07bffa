#include "output/export.h"

#include <stdlib.h>
#include <string.h>

static const char DEFAULT_FIELDS[] = "id position velocity mass material body pressure";

mpmrt_status fields_visit(world *world, const char *names, field_visitor *visit, void *user) {
    for (names += strspn(names, " ,"); *names; names += strspn(names, " ,")) {
        char name[COLUMN_NAME_SIZE];
        field_name field;
        int length = (int)strcspn(names, " ,");
        snprintf(name, sizeof name, "%.*s", length, names);
        TRY(field_find(world, name, &field));
        TRY(visit(world, field, user));
        names += length;
    }
    return MPMRT_OK;
}

static mpmrt_status add_field(world *world, field_name field, void *user) {
    dataset *dataset = user;
    const char *name = field_public_name(world, (int)field);
    if (dataset_find(dataset, name)) {
        return MPMRT_OK;
    }
    dataset_field *added = &dataset->fields[dataset->count];
    snprintf(added->name, sizeof added->name, "%s", name);
    added->is_vector = field_is_vector(world, field);
    TRY(field_read(world, field, &added->rows));
    dataset->count++;
    return MPMRT_OK;
}

static mpmrt_status fill(world *world, const char *names, bool needs_position, dataset *dataset) {
    const layout *layout = &world->particles.layout;
    TRY(fields_visit(world, names ? names : DEFAULT_FIELDS, add_field, dataset));
    TRY(!names && layout_has(layout, "temperature") ? add_field(world, FIELD_TEMPERATURE, dataset)
                                                    : MPMRT_OK);
    for (int i = 0; !names && i < layout->column_count; i++) {
        bool is_default = layout_state(layout, i) || layout_own(layout, i);
        TRY(is_default ? add_field(world, (field_name)(FIELD_COLUMN + i), dataset) : MPMRT_OK);
    }
    if (dataset->count == 0) {
        return REFUSE(world->errors, "fields must name at least one field");
    }
    return needs_position ? add_field(world, FIELD_POSITION, dataset) : MPMRT_OK;
}

mpmrt_status particles_dataset(world *world, const char *names, bool needs_position,
                               dataset **made) {
    *made = calloc(1, sizeof **made);
    if (!*made) {
        return OUT_OF_MEMORY(world->errors);
    }
    (*made)->time = world->time;
    mpmrt_status status = fill(world, names, needs_position, *made);
    if (status) {
        dataset_free(*made);
    }
    return status;
}
