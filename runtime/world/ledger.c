#include "world/ledger.h"

amount ledger_balance(const ledger *ledger) {
    amount balance = ledger->at_start;
    for (int source = 0; source < LEDGER_SOURCES; source++) {
        balance = amount_add_scaled(balance, 1, ledger->gained[source]);
    }
    return balance;
}

const char *const ledger_names[LEDGER_SOURCES] = {
    "gravity", "forces", "walls",           "damping",  "script",
    "sinks",   "caps",   "surface_tension", "emitters", "colliders"};

static void serialize_amount(codec *codec, const char *name, amount *amount) {
    codec_enter(codec, "ledger.%s.", name);
    amount->mass = codec_number(codec, "mass", amount->mass);
    codec_numbers(codec, "momentum", amount->momentum.at, 3);
}

void ledger_serialize(codec *codec, ledger *ledger) {
    codec_enter(codec, "ledger.");
    ledger->is_open = codec_flag(codec, "is_open", ledger->is_open);
    ledger->in_change = codec_flag(codec, "in_change", ledger->in_change);
    serialize_amount(codec, "at_start", &ledger->at_start);
    serialize_amount(codec, "before_change", &ledger->before_change);
    for (int source = 0; source < LEDGER_SOURCES; source++) {
        serialize_amount(codec, ledger_names[source], &ledger->gained[source]);
    }
}
