#include "world/region.h"

#include <stdlib.h>
#include <string.h>

#include "shapes/encode.h"
#include "shapes/operations.h"

/* A world's regions. */
typedef struct regions {
    system_state base;
    bool colliders_have_fields; /* some collider is a mesh, a terrain or a long polygon */
    buffer numbers;
    list spans;        /* the parts of `numbers` that are in use, in order */
    list structures;   /* the GLSL of each tree of shapes so far; a key's first word picks one */
    list of_colliders; /* some of those structures */
    list functions;    /* users' GLSL that the structures call */
    list live;
} regions;

static regions *regions_of(const world *world) {
    return world_system(world, "regions");
}

/* A run of the buffer, counted in quads of four floats. */
typedef struct span {
    size_t first, count;
    int users;
    const shape_data *baked; /* the leaf whose distance field this is, or NULL */
    bake_settings bake_settings;
} span;

/* Puts the quads in the first gap that fits them, and gives that span to the region. */
static mpmrt_status store(world *world, region *region, const dynarray *quads, span **stored) {
    list *spans = &regions_of(world)->spans;
    TRY(list_reserve(spans, world->errors));
    TRY(list_reserve(&region->spans, world->errors));
    size_t place = 0;
    size_t first = 0;
    for (; place < spans->count; place++) {
        const span *next = spans->items[place];
        if (next->first >= first + quads->count) {
            break;
        }
        first = next->first + next->count;
    }
    buffer *numbers = &regions_of(world)->numbers;
    size_t size = (first + quads->count) * sizeof(quad);
    TRY(buffer_grow(numbers, numbers->size < size && size < (1 << 20) ? 2 * size : size));
    *stored = malloc(sizeof **stored);
    if (!*stored) {
        return OUT_OF_MEMORY(world->errors);
    }
    **stored = (span){first, quads->count, 1};
    memmove(spans->items + place + 1, spans->items + place,
            (spans->count++ - place) * sizeof(void *));
    spans->items[place] = *stored;
    list_append(&region->spans, *stored);
    buffer_write(numbers, first * sizeof(quad), quads->count * sizeof(quad), quads->items);
    return MPMRT_OK;
}

typedef struct building {
    world *world;
    region *region;
} building;

/* Makes a distance field. Copies of a leaf that are only moved or rotated share one field. */
static mpmrt_status place_field(void *user, const shape *leaf, bake_settings bake_settings,
                                size_t *first) {
    const building *work = user;
    FOR_EACH(span, held, &regions_of(work->world)->spans) {
        if (held->baked == leaf->data && held->bake_settings.cell == bake_settings.cell &&
            held->bake_settings.offset == bake_settings.offset &&
            held->bake_settings.is_solid == bake_settings.is_solid) {
            TRY(list_reserve(&work->region->spans, work->world->errors));
            list_append(&work->region->spans, held);
            held->users++;
            *first = held->first;
            return MPMRT_OK;
        }
    }
    span *made = NULL;
    dynarray quads = DYNARRAY_OF(quad);
    mpmrt_status status = leaf_field(work->world->gpu, leaf, bake_settings, &quads);
    status = status ? status : store(work->world, work->region, &quads, &made);
    dynarray_free(&quads);
    TRY(status);
    made->baked = leaf->data;
    made->bake_settings = bake_settings;
    *first = made->first;
    return MPMRT_OK;
}

static mpmrt_status find_glsl(world *world, list *known, const char *glsl, uint32_t *index) {
    for (*index = 0; *index < known->count; ++*index) {
        if (strcmp(known->items[*index], glsl) == 0) {
            return MPMRT_OK;
        }
    }
    const char *kept = NULL;
    program_reset(&world->program);
    return list_keep_string(known, world->errors, glsl, strlen(glsl), &kept);
}

static mpmrt_status define(void *user, const char *glsl) {
    world *world = ((const building *)user)->world;
    return find_glsl(world, &regions_of(world)->functions, glsl, &(uint32_t){0});
}

static mpmrt_status build(world *world, region *region, encoding *encoding) {
    span *own = NULL;
    TRY(encode_shape(region->shape, encoding));
    TRY(store(world, region, &encoding->quads, &own));
    region->key[1] = (uint32_t)own->first;
    return find_glsl(world, &regions_of(world)->structures, encoding->glsl.chars, &region->key[0]);
}

mpmrt_status region_create(world *world, const shape *shape, vector origin, region **created) {
    TRY(shape_check_size(world, shape));
    TRY(list_reserve(&regions_of(world)->live, world->errors));
    region *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (region){.shape = shape_keep(shape), .origin = origin};
    list_append(&regions_of(world)->live, made);
    encoding encoding = {world->errors, origin, world->settings.dx,
                         place_field,   define, &(building){world, made}};
    mpmrt_status status = build(world, made, &encoding);
    encoding_free(&encoding);
    if (status) {
        region_free(world, made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

mpmrt_status region_create_filled(world *world, const shape *shape, vector origin,
                                  region **created) {
    struct shape *filled = NULL;
    TRY(shape_check_volume(world, shape));
    TRY(shape_filled(shape, world->errors, &filled));
    mpmrt_status status = region_create(world, filled, origin, created);
    shape_release(filled);
    return status;
}

mpmrt_status region_add_to_colliders(world *world, const region *region) {
    regions *regions = regions_of(world);
    void *structure = regions->structures.items[region->key[0]];
    if (!list_has(&regions->of_colliders, structure)) {
        TRY(list_reserve(&regions->of_colliders, world->errors));
        list_append(&regions->of_colliders, structure);
        regions->colliders_have_fields |= region->spans.count > 1;
        program_reset(&world->program);
    }
    return MPMRT_OK;
}

static void free_own(void *object) {
    region *region = object;
    shape_release(region->shape);
    list_free(&region->spans, NULL);
    free(region);
}

void region_free(world *world, region *region) {
    if (!region) {
        return;
    }
    FOR_EACH(span, held, &region->spans) {
        if (--held->users == 0) {
            list_remove(&regions_of(world)->spans, held);
            free(held);
        }
    }
    list_remove(&regions_of(world)->live, region);
    free_own(region);
}

static void regions_init(system_state *system) {
    ((regions *)system)->numbers = world_buffer(system->world, "shapes");
}

static void regions_free(system_state *system) {
    regions *regions = (struct regions *)system;
    list_free(&regions->live, free_own);
    list_free(&regions->spans, free);
    list_free(&regions->of_colliders, NULL);
    list_free(&regions->structures, free);
    list_free(&regions->functions, free);
    buffer_release(&regions->numbers);
}

static void write_each(text *glsl, const char *macro, const list *structures, const list *chosen) {
    text_add(glsl, "#define %s(X)", macro);
    for (size_t i = 0; i < structures->count; i++) {
        if (list_has(chosen, structures->items[i])) {
            text_add(glsl, " X(%zuu, region_of_structure%zu)", i, i);
        }
    }
    text_add(glsl, "\n");
}

static mpmrt_status regions_write_glsl(system_state *system, program *program) {
    const regions *regions = (struct regions *)system;
    text *glsl = &program->glsl[GENERATED_REGIONS];
    const list *structures = &regions->structures;
    FOR_EACH(const char, function, &regions->functions) {
        text_add(glsl, "%s", function);
    }
    for (size_t i = 0; i < structures->count; i++) {
        text_add(glsl, "vec4 region_of_structure%zu(uint at, vecd x) {\n%s}\n", i,
                 (const char *)structures->items[i]);
    }
    write_each(glsl, "EACH_STRUCTURE", structures, structures);
    write_each(glsl, "EACH_COLLIDER_STRUCTURE", structures, &regions->of_colliders);
    text_add(glsl, "#define COLLIDERS_HAVE_FIELDS %d\n", regions->colliders_have_fields);
    return MPMRT_OK;
}

static mpmrt_status regions_bind(system_state *system, kernel *kernel) {
    kernel_offer_buffer(kernel, "region_numbers", &((regions *)system)->numbers);
    return MPMRT_OK;
}

const system_class regions_system = {"regions",
                                     sizeof(regions),
                                     .init = regions_init,
                                     .free = regions_free,
                                     .write_glsl = regions_write_glsl,
                                     .bind = regions_bind};
