// What the algorithms of numerics/ share with their shaders.
#pragma once
#include "base/shared.h"

// How many values one thread takes.
SHARED_UINT(REDUCE_RUN, 64);
SHARED_UINT(SORT_RUN, 64);
SHARED_UINT(SORT_DIGIT_BITS, 4);

#define SCAN_GROUP 256 // threads in a work group

// The stages of bins.comp.
SHARED_INT(BINS_CLEAR, 0);
SHARED_INT(BINS_COUNT, 1);
SHARED_INT(BINS_PLACE, 2);
SHARED_INT(BINS_ORDER, 3);

SHARED_INT(RELAY_PHASES, 64);
#define ANY_STAGE (-1)

// Each counts jobs, and has a cache line to itself.
SHARED_STRUCT(relay_counters, RelayCounters) {
    uint taken, after_taken[63];
    uint finished, after_finished[63];
};
