#include "physics/heat/heat_state.h"

static void serialize_transition(codec *codec, transition *transition, int64_t materials) {
    transition->from = (uint32_t)codec_count(codec, "from", transition->from, materials - 1);
    transition->to = (uint32_t)codec_count(codec, "to", transition->to, materials - 1);
    transition->is_rising = codec_flag(codec, "is_rising", transition->is_rising);
    transition->temperature = codec_number(codec, "temperature", transition->temperature);
    transition->latent_heat = codec_number(codec, "latent_heat", transition->latent_heat);
}

void heat_state_serialize(codec *codec, heat_state *state, int64_t materials) {
    codec_enter(codec, "heat.");
    if (!codec_has(codec, "owed")) {
        if (codec->mode == CODEC_LOAD) {
            state->waited = state->due = 0;
            state->owed = 0;
        }
        return;
    }
    state->waited = codec_count(codec, "waited", state->waited, CODEC_MOST);
    state->due = codec_count(codec, "due", state->due, CODEC_MOST);
    state->owed = codec_number(codec, "owed", state->owed);
    size_t count =
        (size_t)codec_size(codec, "transitions", (int64_t)state->transition_count, MAX_TRANSITIONS);
    state->transition_count = codec->mode == CODEC_LOAD ? count : state->transition_count;
    for (size_t i = 0; i < count; i++) {
        codec_enter(codec, "heat.transitions.%zu.", i + 1);
        serialize_transition(codec, &state->transitions[i], materials);
    }
}
