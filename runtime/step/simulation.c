#include "step/simulation.h"

#include <string.h>

#include "rigid/moving_walls.h"
#include "scene/materials/stiffness.h"
#include "step/clock.h"

static mpmrt_status world_report(void *object, const char *key, report *report) {
    world *world = object;
    settings_report(&world->settings, false, report);
    report_add(report, "dimension", MPMRT_INTEGER(world->settings.dimension));
    report_add(report, "time", MPMRT_NUMBER(world->time));
    report_add(report, "steps", MPMRT_INTEGER(world->steps));
    report_add(report, "count", MPMRT_INTEGER((int64_t)world->particles.count));
    if (isnan(world->settings.dt) && (!key || strcmp(key, "dt") == 0)) {
        substeps next;
        TRY(clock_plan(world, &next));
        report_replace(report, "dt", next.dt);
    }
    return MPMRT_OK;
}

static mpmrt_status world_assign(void *object, const mpmrt_entry *entries) {
    static const char *const measured[] = {"time", "steps", "count", "dimension", NULL};
    world *world = object;
    settings next = world->settings;
    bool changed = false;
    TRY(refuse_measured(world->errors, entries, measured));
    TRY(settings_assign(&next, world->errors, entries, &changed));
    TRY(changed ? world_apply_settings(world, &next) : MPMRT_OK);
    TRY(walls_glide(world, next.wall_box));
    world->settings = next;
    if (changed) {
        world_touch(world);
        materials_warn_if_too_soft(world, 0);
    }
    return MPMRT_OK;
}

const object_class world_class = {"simulation", world_report, world_assign, world_free};
