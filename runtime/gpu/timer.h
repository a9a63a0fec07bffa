/* GPU time by pass, from timestamp queries. Timing is always on, so a pass that repeats is only
 * sampled, and each sample has a weight. */
#pragma once

#include "gpu/gpu.h"

enum { TIMER_MARKS = 32, TIMER_PASSES = 16 };

typedef struct timer {
    gpu *gpu;
    GLuint queries[TIMER_MARKS];
    struct {
        const char *pass;
        double weight;
    } marks[TIMER_MARKS];
    int mark_count;
    struct {
        const char *name;
        double seconds;
    } passes[TIMER_PASSES];
} timer;

void timer_init(timer *timer, gpu *gpu);
void timer_free(timer *timer);

/* The time from here to the next mark counts `weight` times for `pass`, a string literal.
 * A weight of 0 pauses. */
void timer_mark(timer *timer, const char *pass, double weight);

/* Ends the current pass without beginning another. */
void timer_pause(timer *timer);

/* Adds the pending timestamps to the passes' totals. This waits for the GPU, which costs least
 * just after a read-back. */
void timer_collect(timer *timer);
void timer_report(timer *timer, report *report);
