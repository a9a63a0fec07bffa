/* A material's links to what it melts, boils or burns into, and the materials that are made for
 * them: from a preset that a link names, or after the material itself where it names none. */
#pragma once

#include "physics/heat/heat_state.h"
#include "physics/heat/thermal.h"
#include "scene/materials/material_create.h"

// clang-format off
#define MATERIAL_PARAM(name, offset, flags)                                                        \
    {name, PARAM_VALUE, offset, 0, ANY, "", "a material, or the name of one or of a preset",       \
     flags, .kinds = KIND(HANDLE) | KIND(TEXT)}
// clang-format on

/* The key that sets a link, or NULL for one that a script cannot set. */
const char *link_key(link_kind kind);

static inline bool link_is_melting(link_kind kind) {
    return kind == LINK_MELT || kind == LINK_FREEZE;
}

static inline bool link_is_rising(link_kind kind) {
    return kind == LINK_MELT || kind == LINK_BOIL;
}

/* Finds the material that a script has given or named, or makes the preset of that name. */
mpmrt_status companion_named(world *world, mpmrt_value given, material **found);

/* Sets the links that `settings` has, and makes those that the material's values call for. */
mpmrt_status phase_links_link(material *owner, const mpmrt_entry *settings);

/* Hands the material's values on to those that were made after it. */
void phase_links_follow(const material *owner);

/* Switches softening as the material has it, in each companion that the script did not make. */
void phase_links_soften(const material *owner);

/* Gives whether the material changes by that link. */
bool link_transition(const material *owner, link_kind kind, transition *found);

/* What is left when it has burnt or exploded, or NULL. */
material *link_spent(const material *owner);

void links_report(const material *owner, report *report);

/* Notes the presets that link to the preset of the material, as ice and steam do to water. */
void find_other_phases(material *material);

static inline bool is_beyond(double temperature, double limit, bool is_warmer) {
    return is_warmer ? temperature > limit : temperature < limit;
}

/* The other phase above or below, if the material has no change that way and room for one. */
const other_phase *lacking_phase(const material *material, bool is_warmer);

/* Sets a link of a material that is being made, in place of the one that its preset names. */
void fix_link(material *made, material_recipe *recipe, link_kind kind, uint32_t id);

/* Lets the script have this material, the newest of its name, when it next makes that name. */
void leave_unclaimed(material *material);
