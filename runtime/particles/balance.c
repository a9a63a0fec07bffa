#include "particles/balance.h"

#include "numerics/reduce.h"
#include "particles/field_copy.h"

/* Sums in the order of the ids, so that the result repeats to the bit. */
static mpmrt_status measure(world *world, amount *held) {
    particles *particles = &world->particles;
    *held = (amount){0};
    for (size_t done = 0; done < particles->count;) {
        TRY(particles_reserve_spare(particles));
        size_t most = particles_scratch_bytes(particles) / sizeof(float[4]);
        size_t left = particles->count - done;
        mpmrt_array shape = {MPMRT_FLOAT, 4, left < most ? left : most};
        double sums[4];
        TRY(field_copy_rows(world, (field_transfer){"momentum_and_mass", shape, .is_range = true,
                                                    .first_row = done}));
        TRY(reduce(&particles->spare[0], shape, REDUCE_SUM, sums));
        *held = amount_add_scaled(*held, 1, (amount){sums[3], {{sums[0], sums[1], sums[2]}}});
        done += shape.count;
    }
    return MPMRT_OK;
}

mpmrt_status ledger_before_change(world *world) {
    ledger *ledger = &world->ledger;
    if (ledger->is_open && !ledger->in_change) {
        TRY(measure(world, &ledger->before_change));
        ledger->in_change = true;
    }
    return MPMRT_OK;
}

/* Opens the ledger with what the particles hold, or else records the script's changes. */
static void settle(ledger *ledger, amount held) {
    if (!ledger->is_open) {
        ledger->at_start = held;
    } else if (ledger->in_change) {
        ledger_add(ledger, FROM_SCRIPT, amount_add_scaled(held, -1, ledger->before_change));
    }
    ledger->is_open = true;
    ledger->in_change = false;
}

mpmrt_status ledger_before_step(world *world) {
    if (!world->ledger.is_open || world->ledger.in_change) {
        amount held;
        TRY(measure(world, &held));
        settle(&world->ledger, held);
    }
    return MPMRT_OK;
}

void ledger_report_amount(const world *world, const char *name, amount amount, report *report) {
    size_t dimension = (size_t)world->settings.dimension;
    report_at(report, MPMRT_NUMBER(amount.mass), "%s.mass", name);
    report_at(report, MPMRT_ARRAY(MPMRT_DOUBLE, 1, dimension, amount.momentum.at), "%s.momentum",
              name);
}

mpmrt_status ledger_report(world *world, report *report) {
    ledger ledger = world->ledger;
    amount held;
    TRY(measure(world, &held));
    settle(&ledger, held);
    for (int source = 0; source < LEDGER_SOURCES; source++) {
        ledger_report_amount(world, ledger_names[source], ledger.gained[source], report);
    }
    ledger_report_amount(world, "residual", amount_add_scaled(held, -1, ledger_balance(&ledger)),
                         report);
    return MPMRT_OK;
}
