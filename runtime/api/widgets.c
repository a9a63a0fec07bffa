/* The widgets of the window's panes. Dear ImGui aborts on bad arguments, so all are checked. */
#include <stdlib.h>
#include <string.h>

#include "api/runtime.h"
#include "base/array.h"
#include "base/limits.h"
#include "base/spelling.h"
#include "mpmrt_ui.h"
#include "view/ui.h"
#include "view/window.h"

/* The settings of any kind of widget, and the outcome of showing it. */
typedef struct widget {
    mpmrt_value label, value, options;
    double x, y, to_x, to_y, width, height, radius, min, max;
    bool is_on; /* the kind's one boolean key */
    errors *errors;
    report outcome;
} widget;

enum { MAX_KEYS = 5, MAX_COMPONENTS = 4, MAX_PLOTTED = 1 << 20 };

static mpmrt_status set_outcome(widget *w, mpmrt_value value) {
    report_add(&w->outcome, "value", value);
    return MPMRT_OK;
}

static mpmrt_status show_pane(widget *w) {
    ui_pane(w->label.text, (float)w->x, (float)w->y, (float)w->width, (float)w->height);
    return MPMRT_OK;
}

static mpmrt_status show_section(widget *w) {
    return set_outcome(w, MPMRT_BOOLEAN(ui_section(w->label.text, w->is_on)));
}

static mpmrt_status show_text(widget *w) {
    ui_text(w->value.text, w->is_on);
    return MPMRT_OK;
}

static mpmrt_status show_hint(widget *w) {
    ui_hint(w->value.text);
    return MPMRT_OK;
}

static mpmrt_status stay_on_line(widget *w) {
    (void)w;
    ui_same_line();
    return MPMRT_OK;
}

static mpmrt_status show_button(widget *w) {
    return set_outcome(w, MPMRT_BOOLEAN(ui_push_button(w->label.text, w->is_on)));
}

static mpmrt_status show_checkbox(widget *w) {
    return ui_checkbox(w->label.text, &w->is_on) ? set_outcome(w, MPMRT_BOOLEAN(w->is_on))
                                                 : MPMRT_OK;
}

/* Reads a value that is a number or a short list. */
static mpmrt_status read_components(const widget *w, double components[MAX_COMPONENTS],
                                    size_t *count) {
    double number = w->value.number;
    mpmrt_array given = w->value.kind == MPMRT_KIND_ARRAY
                            ? w->value.array
                            : (mpmrt_array){MPMRT_DOUBLE, 1, 1, &number};
    if (given.width != 1 || given.count < 1 || given.count > MAX_COMPONENTS) {
        return REFUSE(w->errors, "value must have from 1 to %d numbers", MAX_COMPONENTS);
    }
    for (*count = 0; *count < given.count; ++*count) {
        components[*count] = array_get(&given, *count, 0);
    }
    return MPMRT_OK;
}

static mpmrt_status show_slider(widget *w) {
    double values[MAX_COMPONENTS];
    size_t count = 0;
    TRY(read_components(w, values, &count));
    if (!ui_slider(w->label.text, values, (int)count, (double[]){w->min, w->max}, w->is_on)) {
        return MPMRT_OK;
    }
    return set_outcome(w, w->value.kind == MPMRT_KIND_ARRAY
                              ? MPMRT_ARRAY(MPMRT_DOUBLE, 1, count, values)
                              : MPMRT_NUMBER(values[0]));
}

static mpmrt_status show_color(widget *w) {
    double rgb[MAX_COMPONENTS] = {0};
    TRY(read_components(w, rgb, &(size_t){0}));
    return ui_color(w->label.text, rgb) ? set_outcome(w, MPMRT_ARRAY(MPMRT_DOUBLE, 1, 3, rgb))
                                        : MPMRT_OK;
}

static mpmrt_status show_choice(widget *w) {
    dynarray options = DYNARRAY_OF(const char *);
    char *lines = strdup(w->options.text);
    int chosen = -1;
    for (char *line = lines; line && *line;) {
        char *end = line + strcspn(line, "\n");
        char *next = end + (*end != '\0');
        *end = '\0';
        if (w->value.kind == MPMRT_KIND_TEXT && strcmp(line, w->value.text) == 0) {
            chosen = (int)options.count;
        }
        dynarray_add(&options, &line);
        line = next;
    }
    const char *const *names = options.items;
    mpmrt_status status = lines ? dynarray_check(&options, w->errors) : OUT_OF_MEMORY(w->errors);
    if (!status && ui_choice(w->label.text, &chosen, names, (int)options.count)) {
        set_outcome(w, MPMRT_TEXT(names[chosen]));
    }
    dynarray_free(&options);
    free(lines);
    return status;
}

static mpmrt_status report_if_held(widget *w) {
    return set_outcome(w, MPMRT_BOOLEAN(ui_is_held()));
}

static mpmrt_status show_plot(widget *w) {
    const mpmrt_array *given = &w->value.array;
    mpmrt_array floats = {MPMRT_FLOAT, 1, given->count};
    TRY(check_limit(w->errors, "the plot", (double)given->count, "values", MAX_PLOTTED));
    TRY(array_allocate(&floats, w->errors));
    for (size_t i = 0; i < floats.count; i++) {
        array_set(&floats, i, 0, array_get(given, i, 0));
    }
    ui_plot(w->label.text, floats.data, (int)floats.count);
    mpmrt_array_free(&floats);
    return MPMRT_OK;
}

static mpmrt_status show_ring(widget *w) {
    ui_ring(w->x, w->y, w->radius);
    return MPMRT_OK;
}

static mpmrt_status show_line(widget *w) {
    ui_line((double[]){w->x, w->y}, (double[]){w->to_x, w->to_y});
    return MPMRT_OK;
}

// clang-format off
#define VALUE(key, member, what, allowed) \
    {key, PARAM_VALUE, offsetof(widget, member), 0, ANY, "", what, PARAM_REQUIRED, \
     .kinds = (allowed)}
#define NUMBER(key, ...) \
    {#key, PARAM_NUMBER, offsetof(widget, key), 0, __VA_ARGS__, "", "", PARAM_REQUIRED}
#define FLAG(key) {key, PARAM_BOOLEAN, offsetof(widget, is_on), 0, ANY, ""}
#define LABEL VALUE("label", label, "text", KIND(TEXT))
#define TEXT VALUE("text", value, "text", KIND(TEXT))
#define NUMBERS VALUE("value", value, "a number or a list", KIND(NUMBER) | KIND(ARRAY))
/* A value that is none of a choice's options selects nothing. */
#define SELECTION {"value", PARAM_VALUE, offsetof(widget, value), 0, ANY, "", "", .kinds = ~0U}
// clang-format on

static const struct widget_kind {
    const char *name;
    mpmrt_status (*show)(widget *);
    param keys[MAX_KEYS];
} kinds[] = {
    {"pane",
     show_pane,
     {LABEL, NUMBER(x, RANGE(0, 1)), NUMBER(y, RANGE(0, 1)), NUMBER(width, RANGE(1, 1000)),
      NUMBER(height, RANGE(0, 1))}},
    {"section", show_section, {LABEL, FLAG("is_open")}},
    {"text", show_text, {TEXT, FLAG("is_error")}},
    {"hint", show_hint, {TEXT}},
    {"same_line", stay_on_line},
    {"button", show_button, {LABEL, FLAG("is_chosen")}},
    {"checkbox", show_checkbox, {LABEL, FLAG("value")}},
    {"slider", show_slider, {LABEL, NUMBERS, NUMBER(min, ANY), NUMBER(max, ANY), FLAG("is_log")}},
    {"color", show_color, {LABEL, NUMBERS}},
    {"choice", show_choice, {LABEL, SELECTION, VALUE("options", options, "text", KIND(TEXT))}},
    {"is_held", report_if_held},
    {"plot", show_plot, {LABEL, VALUE("values", value, "a list", KIND(ARRAY))}},
    {"ring", show_ring, {NUMBER(x, ANY), NUMBER(y, ANY), NUMBER(radius, ANY)}},
    {"line", show_line, {NUMBER(x, ANY), NUMBER(y, ANY), NUMBER(to_x, ANY), NUMBER(to_y, ANY)}},
};

mpmrt_status mpmrt_window_widget(mpmrt_runtime *runtime, mpmrt_handle window, const char *kind,
                                 const mpmrt_entry *settings, const mpmrt_entry **outcome) {
    ENTER_OBJECT(runtime, window, window);
    widget given = {.errors = &runtime->host.errors};
    TRY(runtime_need(runtime, kind));
    TRY(runtime_need(runtime, outcome));
    TRY(runtime_check_frame(runtime));
    int index = FIND_NAMED(given.errors, "widget", kind, kinds);
    if (index < 0) {
        return MPMRT_ERROR_ARGUMENT;
    }
    param_table table = {kinds[index].name, kinds[index].keys};
    while (table.count < MAX_KEYS && table.params[table.count].name) {
        table.count++;
    }
    TRY(params_create(table, given.errors, settings, 0, &given));
    if (given.label.kind && !given.label.text[0]) {
        return REFUSE(given.errors, "a widget's label cannot be empty");
    }
    return runtime_return(runtime, kinds[index].show(&given), &given.outcome, outcome);
}
