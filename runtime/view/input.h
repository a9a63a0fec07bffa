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
    int code; /* of GLFW's button or key, or of a letter */
    bool is_down;
    int modifiers;
    double x, y; /* in pixels of the picture from its top left; y alone for the wheel */
} event;

typedef struct input_queue {
    dynarray events;
    size_t taken;
} input_queue;

/* NULL stops listening. */
void input_listen(GLFWwindow *glfw, input_queue *queue);

/* Gives the events for one frame: moves and the wheel, or else one other. They last until the next
 * call of GLFW. */
const event *input_take(input_queue *queue, size_t *count);

/* Such as "a", "space" or "f12"; "" if it has none. */
typedef struct key_name {
    char chars[16];
} key_name;

key_name name_of_key(int code);
