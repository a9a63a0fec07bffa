/* The mass and momentum that the particles have gained since the first substep, by source. */
#pragma once

#include "io/codec.h"
#include "world/ledger_shared.h"

/* Shaders sum the sources in world/ledger_shared.h, and the CPU sums these two. */
enum { FROM_EMITTERS = TALLIED_SOURCES, FROM_COLLIDERS, LEDGER_SOURCES };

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

static inline void ledger_add(ledger *ledger, int source, amount gain) {
    ledger->gained[source] = amount_add_scaled(ledger->gained[source], 1, gain);
}

/* What the particles should hold, by the ledger's entries. */
amount ledger_balance(const ledger *ledger);

void ledger_serialize(codec *codec, ledger *ledger);
