#include "output/inspect.h"

#include "output/export.h"
#include "particles/fields.h"
#include "particles/origins.h"

/* When in a substep a field was last written. */
typedef struct timing {
    const char *stage; /* the stage that writes it */
    bool is_behind;    /* the value is from the start of the last substep */
} timing;

static timing timing_of(const world *world, field_name field) {
    if (field_is_own(world, field)) {
        return (timing){"script"};
    }
    switch (field) {
    case FIELD_POSITION:
    case FIELD_DISPLACEMENT:
    case FIELD_VELOCITY:
    case FIELD_AFFINE:
        return (timing){"g2p"};
    case FIELD_DEFORMATION:
    case FIELD_VOLUME_RATIO:
    case FIELD_DENSITY:
    case FIELD_STRESS:
    case FIELD_PRESSURE:
        return (timing){"p2g"};
    case FIELD_ACCELERATION:
        return (timing){"update_grid"};
    case FIELD_TEMPERATURE:
        return (timing){layout_has(&world->particles.layout, "temperature") ? "heat" : "add"};
    default:
        return field >= FIELD_COLUMN &&
                       layout_state(&world->particles.layout, (int)field - FIELD_COLUMN)
                   ? (timing){"p2g", world->steps > 0}
                   : (timing){"add"};
    }
}

typedef struct subject {
    const origin *origin;
    report *report;
} subject;

static mpmrt_status report_field(world *world, field_name field, void *user) {
    const subject *subject = user;
    if (!subject->origin) {
        return MPMRT_OK;
    }
    const char *name = field_public_name(world, (int)field);
    mpmrt_array shape = field_shape(world, field, 1);
    size_t row = (size_t)(subject->origin - (const origin *)world->origins.items);
    double values[9];
    TRY(field_read_row(world, field == FIELD_DISPLACEMENT ? FIELD_POSITION : field, row, values));
    for (int axis = 0; field == FIELD_DISPLACEMENT && axis < world->settings.dimension; axis++) {
        values[axis] = displacement_along(world, subject->origin, axis, values[axis]);
    }
    mpmrt_value value = shape.scalar == MPMRT_UINT ? MPMRT_INTEGER((int64_t)*values)
                        : shape.width == 1
                            ? MPMRT_NUMBER(*values)
                            : MPMRT_ARRAY(MPMRT_DOUBLE, 1, (size_t)shape.width, values);
    timing timing = timing_of(world, field);
    report_at(subject->report, value, "%s.value", name);
    report_at(subject->report, MPMRT_TEXT(field_unit(world, field)), "%s.unit", name);
    report_at(subject->report, MPMRT_TEXT(timing.stage), "%s.stage", name);
    report_at(subject->report, MPMRT_NUMBER(world->time - (timing.is_behind ? world->last_dt : 0)),
              "%s.time", name);
    return MPMRT_OK;
}

mpmrt_status inspect_report(world *world, int64_t id, const mpmrt_entry *settings, report *report) {
    static const param params[] = {FIELDS_PARAM(0)};
    mpmrt_value names;
    TRY(params_create(PARAM_TABLE("inspect", params), world->errors, settings, 0, &names));
    if (id < 1 || id > world->particles.ids_used) {
        return REFUSE(world->errors, "there is no particle %lld: the ids so far are from 1 to %u",
                      (long long)id, world->particles.ids_used);
    }
    TRY(origins_forget_removed(world));
    subject subject = {origins_find(world, (uint32_t)id), report};
    if (names.kind) {
        return fields_visit(world, names.text, report_field, &subject);
    }
    for (int field = 0; field < field_count(world); field++) {
        TRY(field_public_name(world, field) ? report_field(world, (field_name)field, &subject)
                                            : MPMRT_OK);
    }
    return MPMRT_OK;
}
