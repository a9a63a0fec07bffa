/* Finds the sites that a room's surface cuts, and measures the part of each that is inside. */
#pragma once

#include "scene/fill/sites.h"
#include "shapes/room.h"

/* Fills an empty set with them, and with some of their whole and empty neighbours. It stays empty
 * if the surface lies on the lattice. `limit` is the most particles that there is room for. */
mpmrt_status cuts_find(const room *room, size_t limit, sites *cuts);
