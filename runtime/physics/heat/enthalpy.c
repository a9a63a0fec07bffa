#include "physics/heat/enthalpy.h"

/* The materials that changes join make a tree, with the first of them at its root. Gives that root,
 * and leaves the material's `lead` counted from it. */
static material *root_of(material *material) {
    struct material *root = material;
    double lead = 0;
    for (; phase_of(root)->parent; root = phase_of(root)->parent) {
        lead += phase_of(root)->lead;
    }
    while (material != root) {
        phase passed = *phase_of(material);
        phase_of(material)->parent = root;
        phase_of(material)->lead = lead;
        lead -= passed.lead;
        material = passed.parent;
    }
    return root;
}

static double capacity_of(const material *material) {
    return thermal_of(material)->heat_capacity;
}

/* Lets `to` have the latent heat more, times `sign`, unless the two are joined already. Leads are
 * multiples of a power of two, so that no order of summing them changes a bit. */
static void join(material *from, phase_change change, double sign) {
    const double UNIT = 0x1p-10; /* J/kg */
    material *to = change.to;
    material *first = root_of(from);
    material *second = root_of(to);
    double gain = sign * value_or(change.latent_heat, 0) +
                  (capacity_of(from) - capacity_of(to)) * change.temperature;
    double lead = phase_of(from)->lead + UNIT * round(gain / UNIT) - phase_of(to)->lead;
    if (first != second) {
        material *later = first->index < second->index ? second : first;
        phase_of(later)->parent = later == second ? first : second;
        phase_of(later)->lead = later == second ? lead : -lead;
    }
}

static void join_changes(material *from, bool of_given) {
    double ignition = value_or(thermal_of(from)->ignition_temperature, ROOM_KELVIN);
    const phase_change changes[] = {
        phase_of(from)->warmer, phase_of(from)->colder, {phase_of(from)->spent, ignition, NAN}};
    const double signs[] = {1, -1, 0};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (changes[i].to && is_set(changes[i].latent_heat) == of_given) {
            join(from, changes[i], signs[i]);
        }
    }
}

/* A phase that heat has brought does not count, or the scene's heat would jump when it came. */
static material *coldest_phase(material *first, size_t most_changes) {
    material *at = first;
    for (size_t i = 0; i < most_changes; i++) {
        material *colder = phase_of(at)->colder.to;
        if (!colder || colder->is_brought) {
            return at;
        }
        at = colder;
    }
    return first;
}

void find_bases(const list *group, material *anchor) {
    if (anchor) {
        phase_of(anchor)->parent = NULL;
        phase_of(anchor)->lead = 0;
    }
    /* Latent heats that are given come first, so that one that is left out follows from them. */
    for (int of_given = 1; of_given >= 0; of_given--) {
        for (size_t i = 0; i < group->count; i++) {
            join_changes(group->items[i], of_given);
        }
    }
    for (size_t i = 0; i < group->count; i++) {
        material *each = group->items[i];
        const material *root = root_of(each);
        if (root == each) {
            material *coldest = coldest_phase(each, group->count);
            root_of(coldest);
            phase_of(each)->base = 0 - phase_of(coldest)->lead;
        } else {
            phase_of(each)->base = phase_of(root)->base + phase_of(each)->lead;
        }
    }
}

static double heat_at(const material *material, double temperature) {
    return phase_of(material)->base + capacity_of(material) * temperature;
}

/* Energy is always kept, so around a loop one latent heat follows from the others. */
static void check_latent_heat(material *from, phase_change change, double sign) {
    if (!change.to) {
        return;
    }
    double held =
        sign * (heat_at(change.to, change.temperature) - heat_at(from, change.temperature));
    if (fabs(held - change.latent_heat) > 1e-3 * fabs(held) + 1 &&
        !phase_of(from)->is_known_unsound) {
        warn(from->world->errors,
             "the latent heat from %s to %s is %g J/kg and not %g, or the way back would make or "
             "lose energy",
             from->name, change.to->name, held, change.latent_heat);
        phase_of(from)->is_known_unsound = true;
    }
}

void check_latent_heats(material *from) {
    check_latent_heat(from, phase_of(from)->warmer, 1);
    check_latent_heat(from, phase_of(from)->colder, -1);
}
