#include "physics/heat/enthalpy.h"

static void set_parent(material *child, material *parent, double offset) {
    phase_of(child)->enthalpy_parent = parent;
    phase_of(child)->enthalpy_offset = offset;
}

/* Materials that changes join are a tree of a weighted union-find, whose root has the lowest id.
 * Returns the root, and makes the material's offset relative to it. */
static material *root_of(material *member) {
    material *root = member;
    double offset = 0;
    for (; phase_of(root)->enthalpy_parent; root = phase_of(root)->enthalpy_parent) {
        offset += phase_of(root)->enthalpy_offset;
    }
    while (member != root) {
        phase before = *phase_of(member);
        set_parent(member, root, offset);
        offset -= before.enthalpy_offset;
        member = before.enthalpy_parent;
    }
    return root;
}

static double capacity_of(const material *material) {
    return thermal_of(material)->heat_capacity;
}

/* Makes the enthalpy jump by `sign` times the latent heat at a change, unless its two materials are
 * joined already. Offsets are multiples of a power of two, so that they sum exactly in any order.
 */
static void join(material *from, phase_change change, double sign) {
    const double UNIT = 0x1p-10; /* J/kg */
    material *to = change.to;
    material *first = root_of(from);
    material *second = root_of(to);
    double gain = sign * value_or(change.latent_heat, 0) +
                  (capacity_of(from) - capacity_of(to)) * change.temperature;
    double offset =
        phase_of(from)->enthalpy_offset + UNIT * round(gain / UNIT) - phase_of(to)->enthalpy_offset;
    if (first->index < second->index) {
        set_parent(second, first, offset);
    } else if (first != second) {
        set_parent(first, second, -offset);
    }
}

static void join_changes(material *from, bool is_given) {
    const phase *phase = phase_of(from);
    double ignition = value_or(thermal_of(from)->ignition_temperature, ROOM_KELVIN);
    const phase_change changes[] = {
        phase->changes[WARMER], phase->changes[COLDER], {phase->spent, ignition, NAN}};
    const double signs[] = {1, -1, 0};
    for (size_t i = 0; i < COUNT_OF(changes); i++) {
        if (changes[i].to && is_set(changes[i].latent_heat) == is_given) {
            join(from, changes[i], signs[i]);
        }
    }
}

/* Enthalpy counts from 0 K in this phase. Preset phases are left out, or the scene's heat would
 * jump when they were added. */
static material *coldest_phase(material *first, size_t most_changes) {
    material *at = first;
    for (size_t i = 0; i < most_changes; i++) {
        material *colder = phase_of(at)->changes[COLDER].to;
        if (!colder || colder->is_preset_phase) {
            return at;
        }
        at = colder;
    }
    return first;
}

void enthalpy_find_bases(const list *group, material *anchor) {
    if (anchor) {
        set_parent(anchor, NULL, 0);
    }
    FOR_EACH(material, each, group) {
        set_parent(each, NULL, 0);
    }
    /* Latent heats that are given come first, so that one that is left out follows from them. */
    for (int is_given = 1; is_given >= 0; is_given--) {
        FOR_EACH(material, each, group) {
            join_changes(each, is_given);
        }
    }
    FOR_EACH(material, each, group) {
        const material *root = root_of(each);
        if (root == each) {
            material *coldest = coldest_phase(each, group->count);
            root_of(coldest);
            phase_of(each)->base_enthalpy = 0 - phase_of(coldest)->enthalpy_offset;
        } else {
            phase_of(each)->base_enthalpy =
                phase_of(root)->base_enthalpy + phase_of(each)->enthalpy_offset;
        }
    }
}

static double enthalpy_at(const material *material, double temperature) {
    return phase_of(material)->base_enthalpy + capacity_of(material) * temperature;
}

/* Energy is always kept, so around a loop of changes one latent heat follows from the others. */
void enthalpy_check_latent_heats(material *from) {
    phase *phase = phase_of(from);
    for (int way = WARMER; way >= COLDER && !phase->has_warned_of_latent_heat; way--) {
        phase_change change = phase->changes[way];
        if (!change.to) {
            continue;
        }
        double jump =
            enthalpy_at(change.to, change.temperature) - enthalpy_at(from, change.temperature);
        double implied = way == WARMER ? jump : -jump;
        if (fabs(implied - change.latent_heat) > 1e-3 * fabs(implied) + 1) {
            warn(from->world->errors,
                 "the latent heat from %s to %s is %g J/kg and not %g, or the way back would make "
                 "or lose energy",
                 from->name, change.to->name, implied, change.latent_heat);
            phase->has_warned_of_latent_heat = true;
        }
    }
}
