#include "scene/body.h"

#include <stdlib.h>

void body_free(void *object) {
    shape_release(((body *)object)->footprint.shape);
    free(object);
}

static mpmrt_status body_report(void *object, const char *key, report *report) {
    (void)key;
    const body *body = object;
    report_add(report, "id", MPMRT_INTEGER(body->id));
    report_add(report, "count", MPMRT_INTEGER((int64_t)body->count));
    return MPMRT_OK;
}

const object_class body_class = {"body", body_report, NULL, NULL};

static int64_t count_bodies(const world *world, bool by_script) {
    (void)by_script;
    return world->bodies_made;
}

static void bodies_free(system_state *system) {
    list_free(&system->world->bodies, body_free);
}

static mpmrt_status bodies_serialize(system_state *system, codec *codec) {
    if (codec->mode == CODEC_LOAD) {
        system->world->bodies_made = (uint32_t)parts_made_in(codec, "bodies");
    }
    return MPMRT_OK;
}

const system_class bodies_system = {
    .name = "bodies",
    .parts = &(const part_class){"body", "bodies", .count_made = count_bodies},
    .free = bodies_free,
    .serialize = bodies_serialize,
};
