#include "gpu/timer.h"

#include <string.h>

void timer_init(timer *timer, gpu *gpu) {
    *timer = (struct timer){.gpu = gpu};
    gpu->gl.GenQueries(TIMER_MARKS, timer->queries);
}

void timer_free(timer *timer) {
    timer->gpu->gl.DeleteQueries(TIMER_MARKS, timer->queries);
}

static void add_mark(timer *timer, const char *pass, double weight) {
    timer->gpu->gl.QueryCounter(timer->queries[timer->mark_count], GL_TIMESTAMP);
    timer->marks[timer->mark_count].pass = pass;
    timer->marks[timer->mark_count++].weight = weight;
    if (timer->gpu->software) {
        timer->gpu->gl.Finish(); /* llvmpipe takes a timestamp only when it is flushed */
    }
}

void timer_mark(timer *timer, const char *pass, double weight) {
    if (weight == 0) {
        timer_pause(timer);
        return;
    }
    if (timer->mark_count >= TIMER_MARKS - 1) {
        timer_collect(timer);
    }
    add_mark(timer, pass, weight);
}

void timer_pause(timer *timer) {
    if (timer->mark_count > 0 && timer->marks[timer->mark_count - 1].pass) {
        add_mark(timer, NULL, 0);
    }
}

static void add_time(timer *timer, const char *pass, double seconds) {
    int i = 0;
    while (i < TIMER_PASSES - 1 && timer->passes[i].name &&
           strcmp(timer->passes[i].name, pass) != 0) {
        i++;
    }
    timer->passes[i].name = pass;
    timer->passes[i].seconds += seconds;
}

void timer_collect(timer *timer) {
    timer_pause(timer);
    GLuint64 before = 0;
    for (int i = 0; i < timer->mark_count; i++) {
        GLuint64 now = 0;
        timer->gpu->gl.GetQueryObjectui64v(timer->queries[i], GL_QUERY_RESULT, &now);
        if (i > 0 && timer->marks[i - 1].pass && now > before) {
            add_time(timer, timer->marks[i - 1].pass,
                     1e-9 * (double)(now - before) * timer->marks[i - 1].weight);
        }
        before = now;
    }
    timer->mark_count = 0;
}

void timer_report(timer *timer, report *report) {
    timer_collect(timer);
    for (int i = 0; i < TIMER_PASSES && timer->passes[i].name; i++) {
        report_add(report, timer->passes[i].name, MPMRT_NUMBER(timer->passes[i].seconds));
    }
}
