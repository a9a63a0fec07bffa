#include "save/saved_order.h"

#include <string.h>

#include "constitutive/material.h"
#include "save/saved_scene.h"

/* The first that is or is not brought, from a place on. Moves the place to it. */
static material *next_of(const list *left, bool is_brought, size_t *place) {
    for (; *place < left->count; ++*place) {
        material *each = left->items[*place];
        if (each && each->is_brought == is_brought) {
            return each;
        }
    }
    return NULL;
}

/* `left` has those that are not paired yet; `places` are where to look for each kind. */
static material *find_partner(codec *codec, const list *left, size_t places[2]) {
    const char *name = codec_text(codec, "name", "");
    bool was_brought = codec_has(codec, "is_brought");
    material *scripted = was_brought ? NULL : next_of(left, false, &places[0]);
    if (scripted && strcmp(scripted->name, name) == 0) {
        return scripted;
    }
    material *brought = next_of(left, true, &places[1]);
    size_t place = places[1];
    while (brought && strcmp(brought->name, name) != 0) {
        place++;
        brought = next_of(left, true, &place);
    }
    return brought ? brought : scripted;
}

static mpmrt_status pair_all(codec *codec, const world *world, list *left, list *paired) {
    size_t count = (size_t)scene_made(codec, PART_MATERIAL);
    size_t places[2] = {0};
    for (size_t i = 0; i < world->materials.count; i++) {
        TRY(list_reserve(left, world->errors));
        list_append(left, world->materials.items[i]);
    }
    for (size_t i = 0; i < count && !codec->fault[0]; i++) {
        codec_enter(codec, "materials.%zu.", i + 1);
        material *partner = find_partner(codec, left, places);
        TRY(list_reserve(paired, world->errors));
        list_append(paired, partner);
        if (partner && partner->index < left->count) {
            left->items[partner->index] = NULL;
        }
    }
    return MPMRT_OK;
}

mpmrt_status materials_pair(codec *codec, const world *world, list *paired) {
    list left = {0};
    *paired = (list){0};
    mpmrt_status status = pair_all(codec, world, &left, paired);
    list_free(&left, NULL);
    return status;
}
