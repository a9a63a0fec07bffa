#include "physics/heat/phases.h"

#include <stdlib.h>

#include "constitutive/material_order.h"
#include "constitutive/material_table.h"
#include "constitutive/material_use.h"
#include "physics/heat/enthalpy.h"
#include "physics/heat/phase_links.h"

/* The places in material.successors. */
enum { NEXT_WARMER, NEXT_COLDER, NEXT_SPENT };

/* ---- The nearest change each way ------------------------------------------------------------- */

/* Of two changes in one direction, keeps the one that a particle meets first. */
static void offer(material *from, bool is_warmer, phase_change change) {
    phase_change *kept = &phase_of(from)->changes[is_warmer];
    if (change.to && (!kept->to || is_beyond(kept->temperature, change.temperature, is_warmer))) {
        *kept = change;
        from->successors[is_warmer ? NEXT_WARMER : NEXT_COLDER] = change.to;
    }
}

/* A link works in reverse too, unless its target has a change of its own that way. The link of an
 * unclaimed preset phase does so only while the target asks for its preset phases. */
static void offer_reverse_changes(material *owner) {
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        phase_change change = link_change(owner, kind);
        material *target = change.to;
        bool is_warmer = !link_is_rising(kind);
        if (target && (is_unclaimed_phase(owner) ? thermal_of(target)->has_preset_phases &&
                                                       missing_phase(target, is_warmer)
                                                 : !phase_of(target)->changes[is_warmer].to)) {
            offer(target, is_warmer, (phase_change){owner, change.temperature, change.latent_heat});
        }
    }
}

static void find_changes(const world *world, const list *group) {
    FOR_EACH(material, each, group) {
        phase *phase = phase_of(each);
        material *ash = link_target(each, LINK_BURN);
        phase->changes[WARMER] = phase->changes[COLDER] = (phase_change){0};
        each->successors[NEXT_WARMER] = each->successors[NEXT_COLDER] = NULL;
        each->successors[NEXT_SPENT] = phase->spent = ash ? ash : link_target(each, LINK_BLAST);
        find_preset_phases(each);
        material_mark_stale(each);
    }
    /* Materials outside the group have been offered their transitions before, and do not change. */
    for (size_t i = heat_of(world)->transition_count; i-- > 0;) {
        const transition *each = &heat_of(world)->transitions[i];
        void **all = world->materials.items;
        offer(all[each->from], each->is_rising,
              (phase_change){all[each->to], each->temperature, each->latent_heat});
    }
    FOR_EACH(material, each, group) {
        for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
            offer(each, link_is_rising(kind), link_change(each, kind));
        }
    }
    /* Unclaimed preset phases come last, and only fill the gaps. */
    for (int is_last = 0; is_last < 2; is_last++) {
        FOR_EACH(material, each, group) {
            if (is_unclaimed_phase(each) == is_last) {
                offer_reverse_changes(each);
            }
        }
    }
}

/* ---- Checks ---------------------------------------------------------------------------------- */

/* What a material becomes at a temperature, or NULL. */
static const material *next_at(const material *material, double temperature) {
    const phase_change *changes = phase_of(material)->changes;
    bool is_warmer = changes[WARMER].to && temperature > changes[WARMER].temperature;
    return is_warmer || temperature < changes[COLDER].temperature ? changes[is_warmer].to : NULL;
}

/* Refuses a material that is still changing after as many changes as there are materials. */
static mpmrt_status check_settles(const material *first, double temperature) {
    const world *world = first->world;
    const material *at = first;
    for (size_t changes = 0; at && changes < world->materials.count; changes++) {
        at = next_at(at, temperature);
    }
    if (!at) {
        return MPMRT_OK;
    }
    errors_set(world->errors, "at %.6g K, a particle would flip for ever: %s", temperature,
               at->name);
    const material *next = at;
    do {
        next = next_at(next, temperature);
        errors_append(world->errors, " to %s", next->name);
    } while (next != at);
    return MPMRT_ERROR_ARGUMENT;
}

/* A cycle that flips at any temperature also flips just beyond that of one of its changes. */
static mpmrt_status check_cycles(const material *material) {
    const phase_change *warmer = &phase_of(material)->changes[WARMER];
    const phase_change *colder = &phase_of(material)->changes[COLDER];
    if (warmer->to && colder->to && warmer->temperature < colder->temperature) {
        return REFUSE(material->world->errors,
                      "%s would become %s above %g K and %s below %g K, and so both in between",
                      material->name, warmer->to->name, warmer->temperature, colder->to->name,
                      colder->temperature);
    }
    TRY(warmer->to ? check_settles(material, nextafter(warmer->temperature, INFINITY)) : MPMRT_OK);
    return colder->to ? check_settles(material, nextafter(colder->temperature, 0)) : MPMRT_OK;
}

/* The other solvers find pressure from a particle's volume, so a sudden growth would blow up. */
mpmrt_status phases_check_growth(const material *from) {
    const double MOST_GROWTH = 1.5;
    for (int i = 0; i < MAX_SUCCESSORS; i++) {
        const material *to = from->successors[i];
        if (to && (to->model->is_liquid || to->model->is_gas) &&
            from->state.values.density > MOST_GROWTH * to->state.values.density) {
            TRY(require_solver(from->world->errors, solver_of(to), BY_MPM,
                               "turning %s into the far lighter %s", from->name, to->name));
        }
    }
    return MPMRT_OK;
}

/* ---- Families -------------------------------------------------------------------------------- */

/* A family is all the materials that links and transitions join, in either direction. Assigning to
 * a material affects no other family. A union-find tells families apart, and a ring lists each. */
static material *family_root(material *member) {
    while (phase_of(member)->family_parent != member) {
        phase *phase = phase_of(member);
        member = phase->family_parent = phase_of(phase->family_parent)->family_parent;
    }
    return member;
}

static void join_families(material *newer, material *older) {
    phase *first = phase_of(family_root(newer));
    phase *second = phase_of(family_root(older));
    if (first != second) { /* swapping one pointer of each ring splices the two */
        material *next = first->next_in_family;
        first->next_in_family = second->next_in_family;
        second->next_in_family = next;
        first->family_parent = second->family_parent;
    }
}

static void join_by_links(const list *group) {
    FOR_EACH(material, each, group) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            if (thermal_of(each)->links[kind]) {
                join_families(each, material_with_id(each->world, thermal_of(each)->links[kind]));
            }
        }
    }
}

static void find_families(const world *world) {
    FOR_EACH(material, each, &world->materials) {
        phase_of(each)->family_parent = phase_of(each)->next_in_family = each;
    }
    join_by_links(&world->materials);
    for (size_t i = 0; i < heat_of(world)->transition_count; i++) {
        const transition *each = &heat_of(world)->transitions[i];
        join_families(world->materials.items[each->from], world->materials.items[each->to]);
    }
}

static int by_index(const void *a, const void *b) {
    uint32_t first = (*(const material *const *)a)->index;
    uint32_t second = (*(const material *const *)b)->index;
    return (first > second) - (first < second);
}

static mpmrt_status list_family(material *member, list *family) {
    material *each = member;
    do {
        TRY(list_reserve(family, member->world->errors));
        list_append(family, each);
        each = phase_of(each)->next_in_family;
    } while (each != member);
    qsort((void *)family->items, family->count, sizeof *family->items, by_index);
    return MPMRT_OK;
}

/* ---- Updating -------------------------------------------------------------------------------- */

/* A group is sorted by id. It is either whole families, or new materials whose only link to the
 * rest leads to `anchor` and does not change it. */
static mpmrt_status derive(world *world, const list *group, material *anchor) {
    find_changes(world, group);
    enthalpy_find_bases(group, anchor);
    FOR_EACH(material, each, group) {
        TRY(check_cycles(each));
        TRY(phases_check_growth(each));
    }
    return MPMRT_OK;
}

static mpmrt_status update(world *world, const list *group, material *anchor) {
    bool could_change = heat_features_in_use(group) & HEAT_CHANGES;
    TRY(derive(world, group, anchor));
    bool can_change = heat_features_in_use(group) & HEAT_CHANGES;
    if (can_change ? !(heat_of(world)->compiled_features & HEAT_CHANGES) : could_change) {
        program_reset(&world->program);
    }
    TRY(materials_prepare(world, group));
    FOR_EACH(material, each, group) {
        enthalpy_check_latent_heats(each);
    }
    return MPMRT_OK;
}

mpmrt_status phases_derive(world *world) {
    find_families(world);
    return derive(world, &world->materials, NULL);
}

mpmrt_status phases_update(world *world) {
    materials_mark_all_stale(world);
    find_families(world);
    return update(world, &world->materials, NULL);
}

static list newest_from(const world *world, size_t first) {
    return (list){.items = world->materials.items + first, .count = world->materials.count - first};
}

mpmrt_status phases_update_family(material *changed, size_t first_new) {
    list newest = newest_from(changed->world, first_new);
    list family = {0};
    FOR_EACH(material, each, &newest) {
        join_families(each, changed);
    }
    mpmrt_status status = list_family(changed, &family);
    status = status ? status : update(changed->world, &family, NULL);
    list_free(&family, NULL);
    return status;
}

/* Whether a new link to `target` would give the target a reverse change. */
static bool gains_reverse_change(const material *target, link_kind kind) {
    const material *kept = phase_of(target)->changes[!link_is_rising(kind)].to;
    return kind < PHASE_LINKS && (!kept || is_unclaimed_phase(kept));
}

/* Many materials may melt or burn into one. Going through that family for each would be quadratic,
 * so it is done only if the new materials change an older one. */
mpmrt_status phases_update_newest(world *world, size_t first_new) {
    list newest = newest_from(world, first_new);
    material *anchor = NULL;
    bool changes_others = false;
    join_by_links(&newest);
    FOR_EACH(material, each, &newest) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            uint32_t id = thermal_of(each)->links[kind];
            if (id > 0 && id <= first_new) {
                changes_others |= anchor || gains_reverse_change(material_with_id(world, id), kind);
                anchor = material_with_id(world, id);
            }
        }
    }
    return changes_others ? phases_update_family(newest.items[0], first_new)
                          : update(world, &newest, anchor);
}

/* ---- Declaring a transition ------------------------------------------------------------------ */

typedef struct request {
    mpmrt_value from, to;
    double above, below, latent_heat;
} request;

static const param params[] = {
    MATERIAL_PARAM("from", offsetof(request, from), PARAM_REQUIRED),
    MATERIAL_PARAM("to", offsetof(request, to), PARAM_REQUIRED),
    {"above", PARAM_NUMBER, offsetof(request, above), 0, POSITIVE, "K",
     "the change happens above this temperature", PARAM_OPTIONAL},
    {"below", PARAM_NUMBER, offsetof(request, below), 0, POSITIVE, "K",
     "the change happens below this temperature", PARAM_OPTIONAL},
    {"latent_heat", PARAM_NUMBER, offsetof(request, latent_heat), 0, NON_NEGATIVE, "J/kg",
     "the extra heat of the warmer material; by default, 0, or that of the reverse change",
     PARAM_OPTIONAL},
};

static mpmrt_status declare(world *world, const request *request) {
    heat_state *heat = heat_of(world);
    material *from = NULL;
    material *to = NULL;
    TRY(link_find_material(world, request->from, &from));
    TRY(link_find_material(world, request->to, &to));
    heat->transitions[heat->transition_count++] =
        (transition){from->index, to->index, is_set(request->above),
                     value_or(request->above, request->below), request->latent_heat};
    return phases_update(world);
}

mpmrt_status transition_declare(world *world, const mpmrt_entry *settings) {
    request request;
    TRY(params_create(PARAM_TABLE("transition", params), world->errors, settings, 0, &request));
    if (is_set(request.above) == is_set(request.below)) {
        return REFUSE(world->errors, "a transition needs either above or below, in K");
    }
    size_t transitions = heat_of(world)->transition_count;
    size_t materials = world->materials.count;
    if (transitions == MAX_TRANSITIONS) {
        return REFUSE(world->errors, "a simulation may have %d transitions", MAX_TRANSITIONS);
    }
    mpmrt_status status = declare(world, &request);
    if (status) {
        heat_of(world)->transition_count = transitions;
        materials_truncate(world, materials);
    } else {
        world_touch(world);
    }
    return status;
}
