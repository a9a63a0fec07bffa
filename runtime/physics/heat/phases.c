#include "physics/heat/phases.h"

#include <stdlib.h>

#include "constitutive/material_table.h"
#include "physics/heat/enthalpy.h"
#include "physics/heat/phase_links.h"
#include "physics/heat/preset_phases.h"

static material *material_at(const world *world, size_t index) {
    return world->materials.items[index];
}

// NOLINTBEGIN(bugprone-macro-parentheses): it declares `each`
#define EACH_MATERIAL(each, group)                                                                 \
    for (size_t place = 0; place < (group)->count; place++)                                        \
        for (material *each = (group)->items[place]; (each); (each) = NULL)
// NOLINTEND(bugprone-macro-parentheses)

/* ---- The nearest change each way ------------------------------------------------------------- */

/* Of two changes the same way, a particle meets the nearer first. */
static void offer(const world *world, transition offered) {
    phase *phase = &((material *)world->materials.items[offered.from])->phase;
    phase_change *held = offered.is_rising ? &phase->warmer : &phase->colder;
    double beyond = (offered.temperature - held->temperature) * (offered.is_rising ? 1 : -1);
    if (!held->to || beyond < 0) {
        *held = (phase_change){material_at(world, offered.to), offered.temperature,
                               offered.latent_heat};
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
        bool is_wanted = is_stand_in(material)
                             ? other->state.has_brought && lacking_phase(other, !there.is_rising)
                             : !(there.is_rising ? other->phase.colder : other->phase.warmer).to;
        if (is_wanted) {
            offer(material->world, (transition){there.to, there.from, !there.is_rising,
                                                there.temperature, there.latent_heat});
        }
    }
}

/* ---- Checks ---------------------------------------------------------------------------------- */

/* What it becomes at a temperature, or NULL. */
static const material *next_at(const material *material, double temperature) {
    const phase *phase = &material->phase;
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
    const phase_change *warmer = &material->phase.warmer;
    const phase_change *colder = &material->phase.colder;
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
static mpmrt_status check_growth(const material *from) {
    const double MOST_GROWTH = 1.5;
    const material *next[] = {from->phase.warmer.to, from->phase.colder.to, from->phase.spent};
    for (size_t i = 0; i < COUNT_OF(next); i++) {
        const material *to = next[i];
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
    while (member->elder) {
        member->elder = member->elder->elder ? member->elder->elder : member->elder;
        member = member->elder;
    }
    return member;
}

/* Swapping a link of each of two rings makes one ring of them. */
static void relate(material *one, material *other) {
    material *first = head_of(one);
    material *second = head_of(other);
    if (first != second) {
        material *kin = first->kin;
        first->kin = second->kin;
        second->kin = kin;
        material *later = first->index < second->index ? second : first;
        later->elder = later == first ? second : first;
    }
}

static void relate_links(const list *group) {
    EACH_MATERIAL(each, group) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            if (each->state.links[kind]) {
                relate(each, material_at(each->world, each->state.links[kind] - 1));
            }
        }
    }
}

static void relate_all(const world *world) {
    EACH_MATERIAL(each, &world->materials) {
        each->elder = NULL;
        each->kin = each;
    }
    relate_links(&world->materials);
    for (size_t i = 0; i < world->heat.transition_count; i++) {
        const transition *declared = &world->heat.transitions[i];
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
        each = each->kin;
    } while (each != member);
    qsort((void *)family->items, family->count, sizeof *family->items, by_index);
    return MPMRT_OK;
}

/* ---- Groups of them -------------------------------------------------------------------------- */

/* A group is in the order of the ids. It is whole families, or else new materials whose one link
 * to the rest leads to `anchor`, and leaves it as it is. */
static mpmrt_status derive(world *world, const list *group, material *anchor) {
    const heat_state *heat = &world->heat;
    EACH_MATERIAL(each, group) {
        each->phase = (phase){.spent = link_spent(each)};
        material_mark_stale(each);
    }
    /* Other families have been offered theirs, which changes nothing a second time. */
    for (size_t i = heat->transition_count; i-- > 0;) {
        offer(world, heat->transitions[i]);
    }
    EACH_MATERIAL(each, group) {
        offer_links(each);
    }
    for (int of_stand_ins = 0; of_stand_ins < 2; of_stand_ins++) {
        EACH_MATERIAL(each, group) {
            if (is_stand_in(each) == of_stand_ins) {
                offer_ways_back(each);
            }
        }
    }
    find_bases(group, anchor);
    EACH_MATERIAL(each, group) {
        TRY(check_cycles(each));
        TRY(check_growth(each));
    }
    return MPMRT_OK;
}

bool materials_can_change(const list *group) {
    EACH_MATERIAL(each, group) {
        if (each->state.used && is_changeable(&each->phase)) {
            return true;
        }
    }
    return false;
}

static mpmrt_status make_room(world *world, const list *group) {
    layout layout = world->particles.layout;
    EACH_MATERIAL(each, group) {
        TRY(moduli_update(each));
    }
    EACH_MATERIAL(each, group) {
        if (each->state.used) {
            material_extend_layout(each, &layout);
        }
    }
    if (layout.is_full || layout.column_count > world->particles.layout.column_count) {
        TRY(world_reserve(world, &layout, world->particles.count));
        world_touch(world);
    }
    EACH_MATERIAL(each, group) {
        check_latent_heats(each);
        if (each->state.used) {
            material_use(each);
        }
    }
    return MPMRT_OK;
}

static mpmrt_status update(world *world, const list *group, material *anchor) {
    bool could_change = materials_can_change(group);
    TRY(derive(world, group, anchor));
    bool can_change = materials_can_change(group);
    if (can_change ? !world->program.changes : could_change) {
        program_reset(&world->program);
    }
    return make_room(world, group);
}

mpmrt_status phases_derive(world *world) {
    world->table_is_current = false;
    relate_all(world);
    return derive(world, &world->materials, NULL);
}

mpmrt_status phases_update(world *world) {
    world->table_is_current = false;
    relate_all(world);
    return update(world, &world->materials, NULL);
}

static list newest_from(const world *world, size_t first) {
    return (list){.items = world->materials.items + first, .count = world->materials.count - first};
}

mpmrt_status phases_update_family(material *changed, size_t first_new) {
    list newest = newest_from(changed->world, first_new);
    list family = {0};
    EACH_MATERIAL(each, &newest) {
        relate(changed, each);
    }
    mpmrt_status status = list_family(changed, &family);
    status = status ? status : update(changed->world, &family, NULL);
    list_free(&family, NULL);
    return status;
}

/* Whether that link would give the other material a way back that it takes. */
static bool gives_way_back(const material *other, link_kind kind) {
    const material *held = (link_is_rising(kind) ? other->phase.colder : other->phase.warmer).to;
    return kind < PHASE_LINKS && (!held || is_stand_in(held));
}

/* Many materials may melt or burn into one, and need not be gone through for each that joins. */
mpmrt_status phases_update_newest(world *world, size_t first_new) {
    list newest = newest_from(world, first_new);
    material *anchor = NULL;
    bool changes_others = false;
    relate_links(&newest);
    EACH_MATERIAL(each, &newest) {
        for (link_kind kind = 0; kind < LINKS; kind++) {
            uint32_t id = each->state.links[kind];
            if (id > 0 && id <= first_new) {
                changes_others |= anchor || gives_way_back(material_at(world, id - 1), kind);
                anchor = material_at(world, id - 1);
            }
        }
    }
    return changes_others ? phases_update_family(newest.items[0], first_new)
                          : update(world, &newest, anchor);
}

mpmrt_status phases_update_alone(material *changed) {
    material_mark_stale(changed);
    TRY(check_growth(changed));
    return make_room(changed->world, &(list){.items = (void *[]){changed}, .count = 1});
}

material *phases_reach(material *from) {
    material *last = from;
    from->is_reached = true;
    from->next_reached = NULL;
    for (const material *each = from; each; each = each->next_reached) {
        material *next[] = {each->phase.warmer.to, each->phase.colder.to, each->phase.spent};
        for (size_t i = 0; i < COUNT_OF(next); i++) {
            if (next[i] && !next[i]->is_reached) {
                last = last->next_reached = next[i];
                last->is_reached = true;
                last->next_reached = NULL;
            }
        }
    }
    for (material *each = from; each; each = each->next_reached) {
        each->is_reached = false;
    }
    return from;
}

/* ---- Declaring ------------------------------------------------------------------------------- */

typedef struct request {
    mpmrt_value from, to;
    double above, below, latent_heat;
} request;

static const param params[] = {
    MATERIAL_PARAM("from", offsetof(request, from), PARAM_REQUIRED),
    MATERIAL_PARAM("to", offsetof(request, to), PARAM_REQUIRED),
    {"above", PARAM_NUMBER, offsetof(request, above), 0, POSITIVE, "K", "the change happens above this temperature", PARAM_OPTIONAL},
    {"below", PARAM_NUMBER, offsetof(request, below), 0, POSITIVE, "K", "the change happens below this temperature", PARAM_OPTIONAL},
    {"latent_heat", PARAM_NUMBER, offsetof(request, latent_heat), 0, NON_NEGATIVE, "J/kg", "the extra heat of the warmer material; by default, 0, or that of the reverse change",
     PARAM_OPTIONAL},
};

static mpmrt_status declare(world *world, const request *request) {
    heat_state *heat = &world->heat;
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
    size_t transitions = world->heat.transition_count;
    size_t materials = world->materials.count;
    if (transitions == MAX_TRANSITIONS) {
        return REFUSE(world->errors, "a simulation may have %d transitions", MAX_TRANSITIONS);
    }
    mpmrt_status status = declare(world, &request);
    if (status) {
        world->heat.transition_count = transitions;
        materials_truncate(world, materials);
    } else {
        world_touch(world);
    }
    return status;
}
