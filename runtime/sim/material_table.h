/* The materials' parameters on the GPU. */
#pragma once

#include "sim/world.h"

mpmrt_status materials_upload(world *world);
void materials_bind(const world *world, kernel *kernel);
