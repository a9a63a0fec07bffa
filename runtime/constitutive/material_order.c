#include "constitutive/material_order.h"

#include <stdlib.h>
#include <string.h>

#include "physics/heat/phases.h"

/* ---- Changing places ------------------------------------------------------------------------- */

/* Each material has its new index, and `before` has them where the ids still lead. */
static void follow_indices(world *world, void *const *before) {
    for (size_t i = 0; i < world->materials.count; i++) {
        material_state *state = &((material *)world->materials.items[i])->state;
        for (int k = 0; k <= LINKS; k++) {
            uint32_t *id = k < LINKS ? &state->links[k] : &state->made_after;
            *id = *id ? ((const material *)before[*id - 1])->index + 1 : 0;
        }
    }
    for (size_t i = 0; i < world->heat.transition_count; i++) {
        transition *transition = &world->heat.transitions[i];
        transition->from = ((const material *)before[transition->from])->index;
        transition->to = ((const material *)before[transition->to])->index;
    }
    world->table_is_current = false;
}

mpmrt_status materials_put_first(world *world, const list *first) {
    list *all = &world->materials;
    void **ordered = calloc(all->capacity + 1, sizeof *ordered);
    if (!ordered) {
        return OUT_OF_MEMORY(world->errors);
    }
    for (size_t i = 0; i < first->count; i++) {
        ordered[i] = first->items[i];
        ((material *)ordered[i])->index = (uint32_t)i;
    }
    for (size_t i = 0, count = first->count; i < all->count; i++) {
        material *each = all->items[i];
        if (each->index >= first->count || ordered[each->index] != each) {
            each->index = (uint32_t)count;
            ordered[count++] = each;
        }
    }
    follow_indices(world, all->items);
    free(all->items);
    all->items = ordered;
    roster_rebuild(&world->roster, all);
    return MPMRT_OK;
}

/* ---- Claiming -------------------------------------------------------------------------------- */

/* A phase that was brought for one material is not taken for another's. */
static bool has_other_link(const material *made, const material *heir) {
    bool differs = false;
    for (link_kind kind = 0; heir->is_brought && kind < PHASE_LINKS; kind++) {
        uint32_t own = made->state.links[kind];
        differs |= own && heir->state.links[kind] && own != heir->state.links[kind];
    }
    return differs;
}

material *material_find_unclaimed(const material *made) {
    const world *world = made->world;
    size_t count = roster_find(&world->roster, made->name).unclaimed > 0 ? made->index : 0;
    for (size_t i = 0; i < count; i++) {
        material *other = world->materials.items[i];
        if (other->is_unclaimed && other->model == made->model &&
            strcmp(other->name, made->name) == 0 && !has_other_link(made, other)) {
            return other;
        }
    }
    return NULL;
}

static void give_way(material *made, const material *heir) {
    world *world = made->world;
    for (size_t i = made->index + 1; i < world->materials.count; i++) {
        ((material *)world->materials.items[i])->index--;
    }
    made->index = heir->index;
    follow_indices(world, world->materials.items);
    list_remove(&world->materials, made);
    material_free(made);
}

mpmrt_status material_claim(material *heir, material *made) {
    world *world = made->world;
    material before = *heir;
    heir->state = made->state;
    heir->state.used = before.state.used;
    heir->state.has_brought = before.state.has_brought;
    heir->is_unclaimed = false;
    give_way(made, heir);
    roster_rebuild(&world->roster, &world->materials);
    mpmrt_status status = heir->state.used ? ledger_before_change(world) : MPMRT_OK;
    status = status ? status : phases_update(world);
    heir->state = status ? before.state : heir->state;
    heir->is_unclaimed = status != MPMRT_OK;
    if (heir->state.used) {
        program_reset(&world->program);
        world_touch(world);
    }
    return status;
}
