/* The time between two turns of a subsystem that couples to the particles. At its start the
 * subsystem leaves each particle an acceleration, which the solver applies inside every substep. */
#pragma once

#include "world/solver.h"

typedef struct turn {
    double span; /* in seconds; 0 between two turns */
    double elapsed;
} turn;

/* Whether another substep would not fit. */
static inline bool turn_is_over(turn turn, double dt) {
    return turn.elapsed + dt > turn.span * (1 + 1e-6);
}

/* Substep by substep, so that the rounding is the same however they are split. */
static inline void turn_tick(turn *turn, substeps taken) {
    for (int64_t substep = 0; turn->span > 0 && substep < taken.count; substep++) {
        turn->elapsed += taken.dt;
    }
}

static inline int64_t turn_allow(turn turn, substeps next) {
    int64_t count = 0;
    do {
        turn_tick(&turn, (substeps){next.dt, 1});
    } while (++count < next.count && (turn.span == 0 || !turn_is_over(turn, next.dt)));
    return count;
}

static inline void turn_serialize(codec *codec, turn *turn) {
    turn->span = codec_number(codec, "turn.span", turn->span);
    turn->elapsed = codec_number(codec, "turn.elapsed", turn->elapsed);
}
