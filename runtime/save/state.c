#include "save/state.h"

#include <stdio.h>
#include <string.h>

#include "constitutive/material_use.h"
#include "save/saved_scene.h"

/* ---- Parts ----------------------------------------------------------------------------------- */

static const char *kind_of(const part_class *class, const struct part *part) {
    return class->kind_of ? class->kind_of(part) : "one";
}

/* Moves the codec to a part, and returns its saved kind, or NULL if it was not saved. */
static const char *enter_part(codec *codec, const part_class *class, const struct part *part) {
    codec_enter(codec, "%s.%lld.", class->plural, (long long)part->serial + 1);
    return codec_has(codec, "kind") ? codec_text(codec, "kind", kind_of(class, part)) : NULL;
}

/* Deals with a part that the saved state lacks. If a checkpoint's run had made the part and removed
 * it, the part is removed here too. Any other part stays. Returns whether it was removed. */
static bool settle_unsaved(codec *codec, system_state *system, struct part *part) {
    const part_class *class = system->class->parts;
    if (!codec->is_snapshot && part->serial < parts_made_in(codec, class->plural)) {
        world_remove(system->world, class->object, part);
        return true;
    }
    if (class->rewind) {
        class->rewind(part);
    }
    codec->has_other_parts = true;
    return false;
}

static mpmrt_status serialize_parts(codec *codec, system_state *system) {
    const part_class *class = system->class->parts;
    codec_enter(codec, "%s.", class->plural);
    int64_t unmatched = codec_has(codec, "count")
                            ? codec_size(codec, "count", (int64_t)system->parts.count, UINT32_MAX)
                            : 0;
    for (size_t i = 0; i < system->parts.count; i++) {
        struct part *part = system->parts.items[i];
        const char *saved = enter_part(codec, class, part);
        if (saved && strcmp(saved, kind_of(class, part)) == 0) {
            TRY(class->serialize(codec, part));
            unmatched--;
        } else if (codec->mode == CODEC_LOAD) {
            i -= settle_unsaved(codec, system, part);
        } else if (saved && !codec->is_snapshot) {
            return REFUSE(codec->mismatch, "its %s %lld is of %s, and this simulation's of %s",
                          class->noun, (long long)part->serial + 1, saved, kind_of(class, part));
        }
    }
    codec->has_other_parts |= unmatched != 0;
    if (codec->is_snapshot) {
        return MPMRT_OK;
    }
    if (codec->mode == CODEC_LOAD) {
        int64_t made = parts_made_in(codec, class->plural);
        system->parts_made = made > system->parts_made ? made : system->parts_made;
    }
    return unmatched == 0 ? MPMRT_OK : refuse_lacking(codec, class->noun);
}

/* ---- The world's own state ------------------------------------------------------------------- */

/* The keys under "landing" hold the final substeps of an advance. */
#define NUMBERS(name, member, count)                                                               \
    { name, offsetof(world, member), count }

static const member numbers[] = {
    NUMBERS("time", time, 1),
    NUMBERS("last_dt", last_dt, 1),
    NUMBERS("landing.end", final_substeps.end, 1),
    NUMBERS("landing.dt", final_substeps.dt, 1),
    NUMBERS("gravity", settings.gravity.at, 3),
    NUMBERS("damping", settings.damping, 1),
    NUMBERS("flip", settings.flip, 1),
    NUMBERS("walls.min", settings.wall_box.min.at, 3),
    NUMBERS("walls.max", settings.wall_box.max.at, 3),
};

#define COUNT(name, member) world->member = codec_count(codec, name, world->member, CODEC_MOST)

static void serialize_world(codec *codec, world *world) {
    final_substeps *final = &world->final_substeps;
    bool is_ending_advance = final->revision == world->revision && world->steps < final->last;
    codec_enter(codec, "%s", "");
    codec_members(codec, numbers, COUNT_OF(numbers), world);
    COUNT("steps", steps);
    COUNT("health.retries", health.retries);
    COUNT("health.speed_caps", health.speed_caps);
    COUNT("health.clamps", health.clamps);
    COUNT("health.removed", health.removed);
    if (codec_has(codec, "health.unconverged")) {
        COUNT("health.unconverged", health.unconverged);
    }
    if (codec_has(codec, "held.left")) { /* from version 2 */
        hold *hold = &world->held.hold;
        COUNT("health.refused_splits", health.refused_splits);
        COUNT("health.refused_shifts", health.refused_shifts);
        hold->left = codec_number(codec, "held.left", hold->left);
        hold->unshifted = codec_number(codec, "held.unshifted", hold->unshifted);
        hold->goes_on = codec_flag(codec, "held.goes_on", hold->goes_on);
    }
    int64_t left = codec_size(codec, "landing.steps",
                              is_ending_advance ? final->last - world->steps : 0, 1000);
    if (codec->mode == CODEC_LOAD) {
        *final = (final_substeps){final->end, final->dt, world->steps + left, world->revision};
    }

    int64_t fields = codec_size(codec, "separate.count", world->separate.count, MAX_FIELDS - 1);
    codec_numbers(codec, "separate.friction", world->separate.friction, (size_t)fields + 1);
    world->separate.count = codec->mode == CODEC_LOAD ? (uint32_t)fields : world->separate.count;
    ledger_serialize(codec, &world->ledger);
}

/* ---- The walk -------------------------------------------------------------------------------- */

static void swap_bulk(world *world, bulk_state *bulk) {
    bulk_state former = {world->particles, world->held, world->origins, world->resting};
    world->particles = bulk->particles;
    world->held = bulk->held;
    world->origins = bulk->origins;
    world->resting = bulk->resting;
    *bulk = former;
    program_reset(&world->program);
    world_rearrange(world);
    world->held.hold = (hold){0}; /* a file of version 1 has no hold, and lacks some counts */
    world->health = (health){0};
}

/* `bulk` is given only when loading. */
static mpmrt_status walk(codec *codec, world *world, bulk_state *bulk) {
    TRY(scene_serialize(codec, world));
    FOR_EACH(system_state, system, &world->systems) {
        const system_class *class = system->class;
        TRY(class->parts && class->parts->serialize ? serialize_parts(codec, system) : MPMRT_OK);
        TRY(class->serialize ? class->serialize(system, codec) : MPMRT_OK);
    }
    if (bulk) {
        swap_bulk(world, bulk);
    }
    serialize_world(codec, world);
    codec_enter(codec, "solver.");
    world->solver_class->serialize(world->solver, codec);
    return MPMRT_OK;
}

mpmrt_status state_serialize(codec *codec, world *world) {
    mpmrt_status status = walk(codec, world, NULL);
    /* A check that runs out of memory may have left its message in the codec's mismatch. */
    return status == MPMRT_ERROR_MEMORY && codec->mismatch ? OUT_OF_MEMORY(world->errors) : status;
}

mpmrt_status state_load(codec *codec, world *world, bulk_state *bulk) {
    codec->mode = CODEC_LOAD;
    codec->has_other_parts = false;
    TRY(walk(codec, world, bulk));
    if (codec->has_other_parts) {
        world_end_hold(world);
    }
    TRY(materials_derive(world));
    FOR_EACH_SYSTEM(world, restored) {
        TRY(system->class->restored(system));
    }
    TRY(materials_prepare(world, &world->materials));
    return gpu_check(world->gpu);
}

/* A field at its default is stored as zeros, which leave no trace in the particles' hash. */
static void hash_defaults(codec *codec, const layout *layout) {
    for (int i = 0; i < layout->column_count; i++) {
        for (int k = 0; k < layout->columns[i].words; k++) {
            double word = layout->columns[i].default_words[k];
            if (word != 0) {
                codec_members(codec, &(member){"default", 0, 1, MEMBER_HASHED}, 1, &word);
            }
        }
    }
}

mpmrt_status state_hash(world *world, char hash[MPMRT_HASH_SIZE]) {
    uint32_t sums[4] = {0};
    if (world->particles.count > 0) {
        kernel *kernel = NULL;
        TRY(world_kernel_with_outcome(world, "save/hash.comp", "", sizeof sums, &kernel));
        kernel_run(kernel, world->particles.count);
        buffer_read(&world->scratch, 0, sizeof sums, sums);
    }
    codec codec = {CODEC_HASH};
    TRY(walk(&codec, world, NULL));
    hash_defaults(&codec, &world->particles.layout);
    snprintf(hash, MPMRT_HASH_SIZE, "%08x%08x%08x%08x", sums[0] + (uint32_t)(codec.hash >> 32),
             sums[1] + (uint32_t)codec.hash, sums[2], sums[3]);
    return MPMRT_OK;
}

void bulk_state_free(bulk_state *bulk) {
    particles_free(&bulk->particles);
    buffer_release(&bulk->held.blocks);
    dynarray_free(&bulk->origins);
    dynarray_free(&bulk->resting);
}
