/* What a world keeps about heat, besides its particles' columns and its heaters. */
#pragma once

#include "io/codec.h"

enum { MAX_TRANSITIONS = 256 };

/* A particle of one material becomes another when it passes a temperature. */
typedef struct transition {
    uint32_t from, to; /* their places among the materials */
    bool is_rising;
    double temperature;
    double latent_heat; /* that the warmer one has more, in J/kg; NaN if it is not given */
} transition;

typedef struct heat_state {
    int64_t due;    /* the substep at which heat next catches up */
    int64_t waited; /* substeps since it last did */
    double owed;    /* the seconds of heat that those are */
    size_t transition_count;
    transition transitions[MAX_TRANSITIONS]; /* those that the script has declared */
} heat_state;

/* A file that lacks it leaves the transitions as they are. */
void heat_state_serialize(codec *codec, heat_state *state, int64_t materials);
