#include "save/snapshot.h"

#include <stdlib.h>

#include "base/random.h"
#include "constitutive/presets.h"
#include "physics/heat/phases.h"
#include "physics/heat/thermal.h"
#include "save/saved_contacts.h"
#include "save/saved_families.h"
#include "scene/force.h"

typedef struct saved_material {
    const model *model;
    material_state state;
    const preset *brought; /* its preset, if only heat has asked for it */
} saved_material;

typedef struct saved_force {
    uint64_t identity;
    user_glsl_values values;
} saved_force;

struct snapshot {
    settings settings;
    double time, last_dt;
    int64_t steps;
    health health;
    ledger ledger;
    heat_state heat;
    turn magnetic_turn;
    scene_signature opening;
    particles particles;
    held_grid held;
    dynarray origins, resting;
    report later_parts; /* heaters, air and magnets, as a checkpoint has them */
    uint32_t bodies_made;
    size_t material_count, force_count;
    saved_material *materials;
    saved_force *forces;
    saved_contacts contacts;
    void *saved_plan; /* the solver's */
};

/* The same for the force that a script makes at the same turn in another world. */
static uint64_t identity_of(const force *force) {
    uint64_t hash = (uint64_t)force->serial;
    for (const char *c = force->user_glsl.code.text; *c; c++) {
        hash = random_mix(hash, (uint64_t)*c);
    }
    for (size_t i = 0; i < force->user_glsl.count; i++) {
        hash = random_mix(hash, force->user_glsl.params[i].type);
    }
    return hash;
}

/* ---- Saving ---------------------------------------------------------------------------------- */

static void snapshot_free(void *object) {
    snapshot *snapshot = object;
    particles_free(&snapshot->particles);
    buffer_release(&snapshot->held.blocks);
    dynarray_free(&snapshot->origins);
    dynarray_free(&snapshot->resting);
    report_clear(&snapshot->later_parts);
    free(snapshot->materials);
    free(snapshot->forces);
    saved_contacts_free(&snapshot->contacts);
    free(snapshot->saved_plan);
    free(snapshot);
}

static mpmrt_status save_parts(world *world, snapshot *made) {
    made->materials = calloc(made->material_count + 1, sizeof(saved_material));
    made->forces = calloc(made->force_count + 1, sizeof(saved_force));
    made->saved_plan = malloc(world->solver_class->plan_size);
    if (!made->materials || !made->forces || !made->saved_plan) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (size_t i = 0; i < made->material_count; i++) {
        const material *material = world->materials.items[i];
        made->materials[i] = (saved_material){material->model, material->state,
                                              is_stand_in(material) ? material->preset : NULL};
    }
    for (size_t i = 0; i < made->force_count; i++) {
        const force *force = world->forces.items[i];
        made->forces[i] = (saved_force){identity_of(force), force->user_glsl.values};
    }
    const mpmrt_entry *entries = NULL;
    TRY(families_save(&(codec){CODEC_SAVE, &made->later_parts}, world, PART_HEATER));
    TRY(report_finish(&made->later_parts, world->errors, &entries));
    TRY(dynarray_copy(&world->origins, world->errors, &made->origins));
    TRY(dynarray_copy(&world->resting, world->errors, &made->resting));
    TRY(contacts_save(world, &made->contacts));
    world->solver_class->save_plan(world->solver, made->saved_plan);
    made->held.blocks = buffer_named(world->gpu, NULL, "snapshot");
    TRY(held_grid_reserve(&made->held, &world->held));
    held_grid_copy(&world->held, &made->held);
    return particles_copy(&world->particles, NULL, &made->particles);
}

mpmrt_status snapshot_create(world *world, snapshot **created) {
    snapshot *made = malloc(sizeof *made);
    if (!made) {
        return OUT_OF_MEMORY(world->errors);
    }
    *made = (snapshot){.settings = world->settings,
                       .time = world->time,
                       .last_dt = world->last_dt,
                       .steps = world->steps,
                       .health = world->health,
                       .ledger = world->ledger,
                       .heat = world->heat,
                       .magnetic_turn = world->magnetic_turn,
                       .opening = world->opening,
                       .bodies_made = world->bodies_made,
                       .material_count = world->materials.count,
                       .force_count = world->forces.count};
    mpmrt_status status = save_parts(world, made);
    if (status) {
        snapshot_free(made);
        return status;
    }
    *created = made;
    return MPMRT_OK;
}

/* ---- Restoring ------------------------------------------------------------------------------- */

static mpmrt_status check_fits(world *world, const snapshot *snapshot) {
    const char *conflict = settings_conflict(&world->settings, &snapshot->settings);
    if (conflict) {
        return REFUSE(world->errors, "the snapshot is of a simulation with another %s", conflict);
    }
    codec codec = {CODEC_CHECK, .entries = snapshot->later_parts.entries};
    TRY(families_recall(&codec, world));
    if (codec.fault[0]) {
        return REFUSE(world->errors, "the snapshot's %s do not fit this simulation", codec.fault);
    }
    for (size_t i = 0; i < snapshot->material_count; i++) {
        const model *model = snapshot->materials[i].model;
        const material *own = i < world->materials.count ? world->materials.items[i] : NULL;
        if (own ? own->model != model : !snapshot->materials[i].brought) {
            return REFUSE(world->errors,
                          "the snapshot's material %zu is of the model '%s', and this simulation "
                          "has none like it in that place",
                          i + 1, model->name);
        }
    }
    return MPMRT_OK;
}

/* For a world whose heat has not brought them yet. Their values and links follow. */
static mpmrt_status remake_phases(world *world, const snapshot *snapshot) {
    size_t count = world->materials.count;
    for (size_t i = count; i < snapshot->material_count; i++) {
        const preset *preset = snapshot->materials[i].brought;
        material *made = NULL;
        mpmrt_status status = material_append(
            world,
            MPMRT_ENTRIES({"model", MPMRT_TEXT(preset->model)}, {"name", MPMRT_TEXT(preset->name)},
                          {"description", MPMRT_TEXT(preset->description)}),
            &made);
        if (status) {
            materials_truncate(world, count);
            return status;
        }
        made->is_brought = true;
        material_leave_unclaimed(made);
    }
    return MPMRT_OK;
}

static void restore_materials(world *world, const snapshot *snapshot) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material *material = world->materials.items[i];
        material->state.used = false;
        if (i < snapshot->material_count) {
            material->state = snapshot->materials[i].state;
        }
    }
}

/* Gives whether the forces are those of the snapshot. */
static bool restore_forces(world *world, const snapshot *snapshot) {
    size_t matched = 0;
    for (size_t i = 0; i < world->forces.count; i++) {
        force *force = world->forces.items[i];
        uint64_t identity = identity_of(force);
        for (size_t k = 0; k < snapshot->force_count; k++) {
            if (snapshot->forces[k].identity == identity) {
                force->user_glsl.values = snapshot->forces[k].values;
                matched++;
            }
        }
    }
    return matched == world->forces.count && matched == snapshot->force_count;
}

static mpmrt_status restore_particles(world *world, const snapshot *snapshot) {
    const particles *saved = &snapshot->particles;
    layout layout = saved->layout;
    world_extend_layout(world, &layout);
    dynarray origins = {0};
    dynarray resting = {0};
    mpmrt_status status = held_grid_reserve(&world->held, &snapshot->held);
    status = status ? status : dynarray_copy(&snapshot->origins, world->errors, &origins);
    status = status ? status : dynarray_copy(&snapshot->resting, world->errors, &resting);
    status =
        status ? status : particles_replace(&world->particles, saved, &layout, saved->capacity);
    if (!status) {
        dynarray_swap(&world->origins, &origins);
        dynarray_swap(&world->resting, &resting);
        held_grid_copy(&snapshot->held, &world->held);
    }
    dynarray_free(&origins);
    dynarray_free(&resting);
    return status;
}

mpmrt_status snapshot_restore(world *world, const snapshot *snapshot) {
    TRY(check_fits(world, snapshot));
    TRY(remake_phases(world, snapshot));
    bool has_same_contacts = true;
    TRY(contacts_restore(world, &snapshot->contacts, &has_same_contacts));
    TRY(restore_particles(world, snapshot));
    settings settings = snapshot->settings;
    settings.group_size = world->settings.group_size;
    settings.sort_interval = world->settings.sort_interval;
    world->settings = settings;
    world->time = snapshot->time;
    world->last_dt = snapshot->last_dt;
    world->steps = snapshot->steps;
    world->final_substeps.end = NAN;
    world->health = snapshot->health;
    world->ledger = snapshot->ledger;
    world->opening = snapshot->opening;
    world->bodies_made = contacts_renumber(world, snapshot->bodies_made, &snapshot->contacts);
    world->heat = snapshot->heat;
    world->magnetic_turn = snapshot->magnetic_turn;
    restore_materials(world, snapshot);
    TRY(families_recall(&(codec){CODEC_LOAD, .entries = snapshot->later_parts.entries}, world));
    bool is_same_scene = restore_forces(world, snapshot) && has_same_contacts;
    program_reset(&world->program);
    world_rearrange(world);
    world->held.hold = snapshot->held.hold;
    if (!has_same_contacts) {
        world_end_hold(world);
    }
    world->solver_class->restore_plan(world->solver, is_same_scene ? snapshot->saved_plan : NULL);
    TRY(phases_update(world));
    return heat_switch_on_for_parts(world);
}

static mpmrt_status snapshot_report(void *object, const char *key, report *report) {
    (void)key;
    const snapshot *snapshot = object;
    size_t lanes = (size_t)layout_lanes(&snapshot->particles.layout);
    report_add(report, "time", MPMRT_NUMBER(snapshot->time));
    report_add(report, "bytes",
               MPMRT_INTEGER((int64_t)(snapshot->particles.capacity * lanes * LANE_BYTES)));
    return MPMRT_OK;
}

const object_class snapshot_class = {"snapshot", snapshot_report, NULL, snapshot_free};
