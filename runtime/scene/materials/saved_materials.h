/* What a snapshot or a checkpoint keeps of the materials. */
#pragma once

#include "constitutive/material.h"

/* Loading gives the materials their saved ids, and makes those that the run had made. */
mpmrt_status materials_serialize(system_state *system, codec *codec);
