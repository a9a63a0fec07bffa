/* The particles that one call has added. */
#pragma once

#include "sim/material.h"

typedef struct body {
    uint32_t id;
    size_t count; /* when it was added */
} body;

extern const object_class body_class;

mpmrt_status body_create(world *world, const mpmrt_entry *settings, body **created);
