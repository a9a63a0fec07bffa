#include "output/selection.h"

#include "output/filter.h"

mpmrt_status selection_read(world *world, mpmrt_value material, mpmrt_value body,
                            const field_name *names, size_t count, selection *selection) {
    TRY(filter_find_ids(world, &(filter){.material = material, .body = body}, &selection->material,
                        &selection->body));
    TRY(material.kind ? field_read(world, FIELD_MATERIAL, &selection->fields[FIELD_MATERIAL])
                      : MPMRT_OK);
    TRY(body.kind ? field_read(world, FIELD_BODY, &selection->fields[FIELD_BODY]) : MPMRT_OK);
    for (size_t i = 0; i < count; i++) {
        TRY(field_read(world, names[i], &selection->fields[names[i]]));
    }
    return MPMRT_OK;
}

void selection_free(selection *selection) {
    for (int i = 0; i < FIELD_COLUMN; i++) {
        mpmrt_array_free(&selection->fields[i]);
    }
}
