/* Saves the materials to a snapshot or a checkpoint, and restores them. */
#pragma once

#include "constitutive/material.h"

/* Loading gives the materials their saved ids, and makes those that this world lacks. */
mpmrt_status materials_serialize(system_state *system, codec *codec);
