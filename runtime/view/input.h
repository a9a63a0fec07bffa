/* The window's mouse and keys. Events wait in a queue and are taken a few at a time, so that a
 * click is seen as one however slow a frame is. */
#pragma once

#include "base/dynarray.h"

typedef struct GLFWwindow GLFWwindow;

typedef enum event_kind {
    EVENT_MOVE,
    EVENT_BUTTON,
    EVENT_WHEEL,
    EVENT_KEY,
    EVENT_LETTER
} event_kind;

typedef struct event {
    event_kind kind;
    int code; /* GLFW's code for a button or key, or a character */
    bool is_down;
    int modifiers;
    double x, y; /* pixels from the top left; for the wheel, y is in notches */
} event;

typedef struct input_queue {
    dynarray events;
    size_t taken;
} input_queue;

/* A `queue` of NULL stops listening. */
void input_listen(GLFWwindow *glfw, input_queue *queue);

/* Takes the events for one frame: a run of moves and wheel turns, or else one other event. They
 * stay valid until the next call of GLFW. */
const event *input_take(input_queue *queue, size_t *count);

/* A name such as "a", "space" or "f12"; "" for a key that has none. */
typedef struct key_name {
    char chars[16];
} key_name;

key_name name_of_key(int code);
