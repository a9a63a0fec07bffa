/* A probe records fields at a point, or of one particle, while the simulation steps. */
#pragma once

#include "world/world.h"

struct probe;
extern const object_class probe_class;

/* Makes a probe, and records its first row. */
mpmrt_status probe_create(world *world, const mpmrt_entry *settings, void **created);

/* Allocates a copy of the rows from `first` on, which counts from 0. */
mpmrt_status probe_read(const struct probe *probe, int64_t first, mpmrt_array *rows);
