/* GPU time by pass. Timing is always on, so of a pass that repeats only a sample is timed. */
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

/* A mark from which time counts for nothing. */
void timer_pause(timer *timer);

/* Adds up the marks so far. It waits for the GPU, so call it after a read-back. */
void timer_collect(timer *timer);
void timer_report(timer *timer, report *report);
