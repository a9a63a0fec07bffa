#include "physics/heat/phases.h"

#include <stdlib.h>

#include "constitutive/material_order.h"
#include "constitutive/material_table.h"
#include "constitutive/material_use.h"
#include "physics/heat/enthalpy.h"
#include "physics/heat/phase_links.h"

/* The places among a material's successors. */
enum { WARMER, COLDER, SPENT };

static material *material_at(const world *world, size_t index) {
    return world->materials.items[index];
}

/* ---- The nearest change each way ------------------------------------------------------------- */

/* Of two changes the same way, a particle meets the nearer first. */
static void offer(const world *world, transition offered) {
    material *from = material_at(world, offered.from);
    phase *phase = phase_of(from);
    phase_change *held = offered.is_rising ? &phase->warmer : &phase->colder;
    double beyond = (offered.temperature - held->temperature) * (offered.is_rising ? 1 : -1);
    if (!held->to || beyond < 0) {
        *held = (phase_change){material_at(world, offered.to), offered.temperature,
                               offered.latent_heat};
        from->successors[offered.is_rising ? WARMER : COLDER] = held->to;
    }
}

static void offer_links(const material *material) {
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        transition there;
        if (link_transition(material, kind, &there)) {
            offer(material->world, there);
        }
    }
}

/* A link works both ways, unless the other material has a change of its own that way. A stand-in's
 * does so only while that material wants it. */
static void offer_ways_back(const material *material) {
    for (link_kind kind = 0; kind < PHASE_LINKS; kind++) {
        transition there;
        if (!link_transition(material, kind, &there)) {
            continue;
        }
        const struct material *other = material_at(material->world, there.to);
        bool is_wanted =
            is_stand_in(material)
                ? thermal_of(other)->has_brought && lacking_phase(other, !there.is_rising)
                : !(there.is_rising ? phase_of(other)->colder : phase_of(other)->warmer).to;
        if (is_wanted) {
            offer(material->world, (transition){there.to, there.from, !there.is_rising,
                                                there.temperature, there.latent_heat});
        }
    }
}

/* ---- Checks ---------------------------------------------------------------------------------- */

/* What it becomes at a temperature, or NULL. */
static const material *next_at(const material *material, double temperature) {
    const phase *phase = phase_of(material);
    return phase->warmer.to && temperature > phase->warmer.temperature   ? phase->warmer.to
           : phase->colder.to && temperature < phase->colder.temperature ? phase->colder.to
                                                                         : NULL;
}

static mpmrt_status check_settles(const material *first, double temperature) {
    const world *world = first->world;
    const material *at = first;
    for (size_t turns = 0; at && turns < world->materials.count; turns++) {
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

/* A cycle that holds anywhere holds just beyond the temperature of one of its changes. */
static mpmrt_status check_cycles(const material *material) {
    const phase_change *warmer = &phase_of(material)->warmer;
    const phase_change *colder = &phase_of(material)->colder;
    if (warmer->to && colder->to && warmer->temperature < colder->temperature) {
        return REFUSE(material->world->errors,
                      "%s would become %s above %g K and %s below %g K, and so both in between",
                      material->name, warmer->to->name, warmer->temperature, colder->to->name,
                      colder->temperature);
    }
    TRY(warmer->to ? check_settles(material, nextafter(warmer->temperature, INFINITY)) : MPMRT_OK);
    return colder->to ? check_settles(material, nextafter(colder->temperature, 0)) : MPMRT_OK;
}

/* The other solvers find a particle's pressure from its volume, and would throw it about. */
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

static material *head_of(material *member) {
    while (phase_of(member)->elder) {
        phase_of(member)->elder = phase_of(phase_of(member)->elder)->elder
                                      ? phase_of(phase_of(member)->elder)->elder
                                      : phase_of(member)->elder;
        member = phase_of(member)->elder;
    }
    return member;
}

/* Swapping a link of each of two rings makes one ring of them. */
static void relate(material *one, material *other) {
    material *first = head_of(one);
    material *second = head_of(other);
    if (first != second) {
        material *kin = phase_of(first)->kin;
        phase_of(first)->kin = phase_of(second)->kin;
        phase_of(second)->kin = kin;
        material *later = first->index < second->index ? second : first;
        phase_of(later)->elder = later == first ? second : first;
    }
}

static void relate_links(const list *group) {
    FOR_EACH(material, each, group) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            if (thermal_of(each)->links[kind]) {
                relate(each, material_at(each->world, thermal_of(each)->links[kind] - 1));
            }
        }
    }
}

static void relate_all(const world *world) {
    FOR_EACH(material, each, &world->materials) {
        phase_of(each)->elder = NULL;
        phase_of(each)->kin = each;
    }
    relate_links(&world->materials);
    for (size_t i = 0; i < heat_of(world)->transition_count; i++) {
        const transition *declared = &heat_of(world)->transitions[i];
        relate(material_at(world, declared->from), material_at(world, declared->to));
    }
}

static int by_index(const void *a, const void *b) {
    uint32_t first = (*(const material *const *)a)->index;
    uint32_t second = (*(const material *const *)b)->index;
    return (first > second) - (first < second);
}

/* In the order of the ids. */
static mpmrt_status list_family(material *member, list *family) {
    material *each = member;
    do {
        TRY(list_reserve(family, member->world->errors));
        list_append(family, each);
        each = phase_of(each)->kin;
    } while (each != member);
    qsort((void *)family->items, family->count, sizeof *family->items, by_index);
    return MPMRT_OK;
}

/* ---- Groups of them -------------------------------------------------------------------------- */

/* A group is in the order of the ids. It is whole families, or else new materials whose one link
 * to the rest leads to `anchor`, and leaves it as it is. */
static mpmrt_status derive(world *world, const list *group, material *anchor) {
    const heat_state *heat = heat_of(world);
    FOR_EACH(material, each, group) {
        phase *phase = phase_of(each);
        *phase = (struct phase){.spent = link_spent(each),
                                .elder = phase->elder,
                                phase->kin,
                                phase->is_known_unsound,
                                phase->is_known_unchanged};
        each->successors[WARMER] = each->successors[COLDER] = NULL;
        each->successors[SPENT] = phase->spent;
        find_other_phases(each);
        material_mark_stale(each);
    }
    /* Other families have been offered theirs, which changes nothing a second time. */
    for (size_t i = heat->transition_count; i-- > 0;) {
        offer(world, heat->transitions[i]);
    }
    FOR_EACH(material, each, group) {
        offer_links(each);
    }
    for (int of_stand_ins = 0; of_stand_ins < 2; of_stand_ins++) {
        FOR_EACH(material, each, group) {
            if (is_stand_in(each) == of_stand_ins) {
                offer_ways_back(each);
            }
        }
    }
    find_bases(group, anchor);
    FOR_EACH(material, each, group) {
        TRY(check_cycles(each));
        TRY(phases_check_growth(each));
    }
    return MPMRT_OK;
}

bool materials_can_change(const list *group) {
    FOR_EACH(material, each, group) {
        if (each->state.used && is_changeable(each)) {
            return true;
        }
    }
    return false;
}

static mpmrt_status update(world *world, const list *group, material *anchor) {
    bool could_change = materials_can_change(group);
    TRY(derive(world, group, anchor));
    bool can_change = materials_can_change(group);
    if (can_change ? !heat_of(world)->changes : could_change) {
        program_reset(&world->program);
    }
    TRY(materials_prepare(world, group));
    FOR_EACH(material, each, group) {
        check_latent_heats(each);
    }
    return MPMRT_OK;
}

mpmrt_status phases_derive(world *world) {
    relate_all(world);
    return derive(world, &world->materials, NULL);
}

mpmrt_status phases_update(world *world) {
    materials_mark_all_stale(world);
    relate_all(world);
    return update(world, &world->materials, NULL);
}

static list newest_from(const world *world, size_t first) {
    return (list){.items = world->materials.items + first, .count = world->materials.count - first};
}

mpmrt_status phases_update_family(material *changed, size_t first_new) {
    list newest = newest_from(changed->world, first_new);
    list family = {0};
    FOR_EACH(material, each, &newest) {
        relate(changed, each);
    }
    mpmrt_status status = list_family(changed, &family);
    status = status ? status : update(changed->world, &family, NULL);
    list_free(&family, NULL);
    return status;
}

/* Whether that link would give the other material a way back that it takes. */
static bool gives_way_back(const material *other, link_kind kind) {
    const material *held =
        (link_is_rising(kind) ? phase_of(other)->colder : phase_of(other)->warmer).to;
    return kind < PHASE_LINKS && (!held || is_stand_in(held));
}

/* Many materials may melt or burn into one, and need not be gone through for each that joins. */
mpmrt_status phases_update_newest(world *world, size_t first_new) {
    list newest = newest_from(world, first_new);
    material *anchor = NULL;
    bool changes_others = false;
    relate_links(&newest);
    FOR_EACH(material, each, &newest) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            uint32_t id = thermal_of(each)->links[kind];
            if (id > 0 && id <= first_new) {
                changes_others |= anchor || gives_way_back(material_at(world, id - 1), kind);
                anchor = material_at(world, id - 1);
            }
        }
    }
    return changes_others ? phases_update_family(newest.items[0], first_new)
                          : update(world, &newest, anchor);
}

/* ---- Declaring ------------------------------------------------------------------------------- */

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
    TRY(companion_named(world, request->from, &from));
    TRY(companion_named(world, request->to, &to));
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
