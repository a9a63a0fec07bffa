/* Makes a net from a script's keys. */
#pragma once

#include "physics/nets/net.h"

mpmrt_status net_create(world *world, net_kind kind, const mpmrt_entry *settings, net **created);
