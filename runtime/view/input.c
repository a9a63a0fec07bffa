#include "view/input.h"

#include <GLFW/glfw3.h>
#include <stdio.h>

static void add(GLFWwindow *glfw, event event) {
    dynarray_add(&((input_queue *)glfwGetWindowUserPointer(glfw))->events, &event);
}

static void on_key(GLFWwindow *glfw, int key, int scancode, int action, int modifiers) {
    (void)scancode;
    if (key != GLFW_KEY_UNKNOWN && action != GLFW_REPEAT) {
        add(glfw, (event){EVENT_KEY, key, action == GLFW_PRESS, modifiers});
    }
}

static void on_letter(GLFWwindow *glfw, unsigned letter) {
    add(glfw, (event){EVENT_LETTER, (int)letter});
}

static void on_button(GLFWwindow *glfw, int button, int action, int modifiers) {
    if (button <= GLFW_MOUSE_BUTTON_MIDDLE) {
        add(glfw, (event){EVENT_BUTTON, button, action == GLFW_PRESS, modifiers});
    }
}

/* On some dense screens, GLFW gives the cursor in units larger than pixels. */
static void on_cursor(GLFWwindow *glfw, double x, double y) {
    int units = 0;
    int pixels = 0;
    glfwGetWindowSize(glfw, &units, NULL);
    glfwGetFramebufferSize(glfw, &pixels, NULL);
    double scale = units > 0 ? (double)pixels / units : 1;
    add(glfw, (event){EVENT_MOVE, .x = scale * x, .y = scale * y});
}

static void on_scroll(GLFWwindow *glfw, double x, double y) {
    (void)x;
    add(glfw, (event){EVENT_WHEEL, .y = y});
}

void input_listen(GLFWwindow *glfw, input_queue *queue) {
    glfwSetWindowUserPointer(glfw, queue);
    glfwSetKeyCallback(glfw, queue ? on_key : NULL);
    glfwSetCharCallback(glfw, queue ? on_letter : NULL);
    glfwSetMouseButtonCallback(glfw, queue ? on_button : NULL);
    glfwSetCursorPosCallback(glfw, queue ? on_cursor : NULL);
    glfwSetScrollCallback(glfw, queue ? on_scroll : NULL);
    if (queue) {
        double x = 0;
        double y = 0;
        glfwGetCursorPos(glfw, &x, &y);
        on_cursor(glfw, x, y);
    }
}

static bool is_continuous(const event *event) {
    return event->kind == EVENT_MOVE || event->kind == EVENT_WHEEL;
}

const event *input_take(input_queue *queue, size_t *count) {
    size_t left = queue->events.count - queue->taken;
    *count = 0;
    if (left == 0) {
        return NULL;
    }
    const event *first = (const event *)queue->events.items + queue->taken;
    for (*count = 1; *count < left && is_continuous(first) && is_continuous(first + *count);) {
        ++*count;
    }
    queue->taken += *count;
    if (*count == left) {
        queue->taken = queue->events.count = 0;
    }
    return first;
}

key_name name_of_key(int code) {
    static const struct {
        int code;
        key_name name;
    } named[] = {{GLFW_KEY_SPACE, {"space"}},
                 {GLFW_KEY_ESCAPE, {"escape"}},
                 {GLFW_KEY_ENTER, {"enter"}},
                 {GLFW_KEY_TAB, {"tab"}},
                 {GLFW_KEY_BACKSPACE, {"backspace"}},
                 {GLFW_KEY_DELETE, {"delete"}},
                 {GLFW_KEY_LEFT, {"left"}},
                 {GLFW_KEY_RIGHT, {"right"}},
                 {GLFW_KEY_UP, {"up"}},
                 {GLFW_KEY_DOWN, {"down"}},
                 {GLFW_KEY_HOME, {"home"}},
                 {GLFW_KEY_END, {"end"}}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (named[i].code == code) {
            return named[i].name;
        }
    }
    key_name name = {""};
    if (code >= GLFW_KEY_F1 && code <= GLFW_KEY_F25) {
        snprintf(name.chars, sizeof name.chars, "f%d", code - GLFW_KEY_F1 + 1);
    } else if (code >= GLFW_KEY_0 && code <= GLFW_KEY_9) { /* some layouts need Shift for digits */
        name.chars[0] = (char)code;
    } else {
        const char *printed = glfwGetKeyName(code, 0);
        snprintf(name.chars, sizeof name.chars, "%s", printed ? printed : "");
    }
    return name;
}
