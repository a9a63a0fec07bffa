/* The mass and momentum that the particles have gained since the first substep, by source. */
#pragma once

#include "base/report.h"

typedef struct world world;

typedef enum ledger_source {
    FROM_GRAVITY,
    FROM_FORCES,
    FROM_WALLS,
    FROM_DAMPING,
    FROM_SCRIPT,
    FROM_SINKS,
    FROM_CAPS,
    FROM_SURFACES,
    TALLIED_SOURCES, /* a solver reports those above */
    FROM_EMITTERS = TALLIED_SOURCES,
    FROM_COLLIDERS,
    LEDGER_SOURCES
} ledger_source;

extern const char *const ledger_names[LEDGER_SOURCES];

typedef struct amount {
    double mass;
    vector momentum;
} amount;

typedef struct ledger {
    bool is_open;
    bool in_change; /* the script has changed particles since the last substep */
    amount at_start, before_change;
    amount gained[LEDGER_SOURCES];
} ledger;

static inline amount amount_add_scaled(amount a, double factor, amount b) {
    return (amount){a.mass + factor * b.mass, vector_add_scaled(a.momentum, factor, b.momentum)};
}

static inline void ledger_add(ledger *ledger, ledger_source source, amount gain) {
    ledger->gained[source] = amount_add_scaled(ledger->gained[source], 1, gain);
}

/* What the particles should hold, by the entries. */
amount ledger_balance(const ledger *ledger);

/* The script's changes are measured, once for all that come between two substeps. Call the first
 * before a change of mass or velocity, and the second before a substep. */
mpmrt_status ledger_before_change(world *world);
mpmrt_status ledger_before_step(world *world);

mpmrt_status ledger_report(world *world, report *report);
