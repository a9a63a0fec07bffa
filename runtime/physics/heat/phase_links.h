/* A material's links to what it melts, boils or burns into. A link may name a material, or a preset
 * that is then made. Where the script names neither, a default product is made, such as "molten X",
 * whose values follow those of its owner X. */
#pragma once

#include "physics/heat/heat_state.h"
#include "physics/heat/thermal.h"
#include "scene/materials/material_create.h"

// clang-format off
#define MATERIAL_PARAM(name, offset, flags)                                                        \
    {name, PARAM_VALUE, offset, 0, ANY, "", "a material, or the name of one or of a preset",       \
     flags, .kinds = KIND(HANDLE) | KIND(TEXT)}
// clang-format on

/* The keys that set links. A script cannot choose an explosive's blast. */
extern const param link_params[LINK_BLAST];

static inline bool link_is_rising(link_kind kind) {
    return kind == LINK_MELT || kind == LINK_BOIL;
}

/* Where a link leads, or NULL if the owner's values no longer call for it. */
material *link_target(const material *owner, link_kind kind);

/* The change that one of the PHASE_LINKS makes. */
phase_change link_change(const material *owner, link_kind kind);

/* Finds the material that a script has given or named, or makes the preset of that name. */
mpmrt_status link_find_material(world *world, mpmrt_value given, material **found);

/* Sets a link of a material that is being made, in place of the one that its preset names. */
void link_override(material *made, material_recipe *recipe, link_kind kind, uint32_t id);

/* Sets the links in `settings`, which may be NULL, and makes default products for the rest. */
mpmrt_status links_resolve(material *owner, const mpmrt_entry *settings);

/* Copies the owner's thermal values to its default products. */
void links_copy_values(const material *owner);

/* Switches softening as the owner has it, in all that it becomes and the script has not made. */
void links_copy_softening(const material *owner);

void links_report(const material *owner, report *report);

/* Finds the presets that link to the material's preset, as ice and steam do to water. */
void find_preset_phases(material *material);

/* The preset phase in one direction, or NULL if the material has a change that way already, or an
 * opposite change that overlaps it. */
const preset_phase *missing_phase(const material *material, bool is_warmer);

/* Lets the script have this material, the newest of its name, when it next makes that name. */
void leave_unclaimed(material *material);
