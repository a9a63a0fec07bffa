/* A host that uses mpmrt_ui.h, rightly and wrongly. It needs a display. */
#include <math.h>
#include <string.h>

#include "../support/scene.h"
#include "base/error.h"
#include "base/random.h"
#include "mpmrt_ui.h"

static mpmrt_runtime *runtime;
static mpmrt_handle window;
static const mpmrt_entry *results;

static mpmrt_value result(const char *key) {
    const mpmrt_entry *entry = results;
    while (entry->key && strcmp(entry->key, key) != 0) {
        entry++;
    }
    return entry->value;
}

static mpmrt_status widget(const char *kind, const mpmrt_entry *settings) {
    return mpmrt_window_widget(runtime, window, kind, settings, &results);
}

static bool is_refused(mpmrt_status status, const char *words) {
    return status == MPMRT_ERROR_ARGUMENT && strstr(mpmrt_message(runtime), words);
}

static void check_frames(void) {
    mpmrt_entry label = {"label", MPMRT_TEXT("a")};
    EXPECT(is_refused(widget("button", MPMRT_ENTRIES(label)), "no frame"));
    EXPECT(is_refused(mpmrt_window_present(runtime, window, NULL), "no frame"));
    EXPECT(is_refused(mpmrt_window_poll(runtime, window, NULL), "NULL"));
    EXPECT(!mpmrt_window_poll(runtime, window, &results) && result("line").number > 0);
    EXPECT(!mpmrt_window_claim_mouse(runtime, window));

    EXPECT(!widget("button", MPMRT_ENTRIES(label)));
    EXPECT(result("value").kind == MPMRT_KIND_BOOLEAN && !result("value").boolean);
    EXPECT(!widget("section", MPMRT_ENTRIES(label, {"is_open", MPMRT_BOOLEAN(true)})));
    EXPECT(result("value").boolean);
    EXPECT(!widget("checkbox", MPMRT_ENTRIES(label)) && !results->key);
    EXPECT(is_refused(widget("buton", NULL), "did you mean 'button'"));
    EXPECT(is_refused(widget("button", NULL), "needs label"));
    EXPECT(is_refused(widget("button", MPMRT_ENTRIES({"label", MPMRT_TEXT("")})), "empty"));
    EXPECT(is_refused(widget("color", MPMRT_ENTRIES(label, {"value", MPMRT_VECTOR(1, 2, 3, 4, 5)})),
                      "1 to 4 numbers"));

    EXPECT(is_refused(
        mpmrt_window_present(runtime, window, MPMRT_ENTRIES({"inset", MPMRT_INTEGER(-1)})),
        "inset"));
    EXPECT(!mpmrt_window_present(runtime, window, NULL));
    EXPECT(is_refused(widget("same_line", NULL), "no frame"));
    EXPECT(!mpmrt_window_poll(runtime, window, &results) && !mpmrt_window_draw(runtime, window));
    EXPECT(is_refused(widget("same_line", NULL), "no frame"));
}

static void check_camera(void) {
    EXPECT(!mpmrt_window_project(runtime, window,
                                 MPMRT_ENTRIES({"position", MPMRT_VECTOR(0.25, 0.75)}), &results));
    EXPECT(result("pixels_per_metre").number > 0);
    EXPECT(!mpmrt_window_unproject(
        runtime, window, MPMRT_ENTRIES({"x", result("x")}, {"y", result("y")}), &results));
    const double *position = result("position").array.data;
    EXPECT(position && fabs(position[0] - 0.25) < 1e-9 && fabs(position[1] - 0.75) < 1e-9);
    EXPECT(is_refused(mpmrt_window_project(runtime, window, NULL, &results), "needs position"));
    EXPECT(!mpmrt_window_pick(runtime, window, &results));
}

static size_t below(size_t count) {
    static uint64_t draws;
    return random_mix(1, draws++) % count;
}

/* Dear ImGui aborts on what it does not expect, so every kind must survive any value for one of its
 * keys, at any point of a frame. */
static void call_at_random(void) {
    mpmrt_entry label = {"label", MPMRT_TEXT("a")};
    mpmrt_entry text = {"text", MPMRT_TEXT("b")};
    mpmrt_entry x = {"x", MPMRT_NUMBER(0.5)};
    mpmrt_entry y = {"y", MPMRT_NUMBER(0.5)};
    mpmrt_entry value = {"value", MPMRT_VECTOR(0, 0.5, 1)};
    mpmrt_value one = MPMRT_NUMBER(1);
    const struct call {
        const char *kind;
        mpmrt_entry settings[6];
    } calls[] = {
        {"pane", {label, x, y, {"width", MPMRT_NUMBER(9)}, {"height", one}}},
        {"section", {label}},
        {"text", {text}},
        {"hint", {text}},
        {"same_line"},
        {"button", {label}},
        {"checkbox", {label}},
        {"slider",
         {label, value, {"min", MPMRT_NUMBER(0)}, {"max", one}, {"is_log", MPMRT_BOOLEAN(true)}}},
        {"color", {label, value}},
        {"choice", {label, {"value", MPMRT_TEXT("b c")}, {"options", MPMRT_TEXT("a\nb c")}}},
        {"is_held"},
        {"plot", {label, {"values", value.value}}},
        {"ring", {x, y, {"radius", one}}},
        {"line", {x, y, {"to_x", one}, {"to_y", one}}},
    };
    const mpmrt_value odd[] = {{0},
                               MPMRT_NUMBER(0),
                               MPMRT_NUMBER(-1),
                               MPMRT_NUMBER(1e38),
                               MPMRT_NUMBER(NAN),
                               MPMRT_NUMBER(INFINITY),
                               MPMRT_TEXT(""),
                               MPMRT_TEXT(NULL),
                               MPMRT_TEXT("##"),
                               MPMRT_TEXT("%s%n\n\n\xff"),
                               MPMRT_VECTOR(NAN, INFINITY),
                               MPMRT_ARRAY(MPMRT_INT, 1, 0, NULL),
                               MPMRT_ARRAY(MPMRT_FLOAT, 1, 3, NULL),
                               MPMRT_HANDLE(window)};
    for (int frame = 0; frame < 20; frame++) {
        EXPECT(!mpmrt_window_poll(runtime, window, &results));
        for (int i = 0; i < 200; i++) {
            struct call call = calls[below(COUNT_OF(calls))];
            mpmrt_entry *changed = &call.settings[below(COUNT_OF(call.settings))];
            changed->value = odd[below(COUNT_OF(odd))];
            mpmrt_status status = widget(call.kind, call.settings);
            EXPECT(!status || (changed->key && status == MPMRT_ERROR_ARGUMENT));
        }
        EXPECT(below(4) == 0 ||
               !mpmrt_window_present(runtime, window,
                                     MPMRT_ENTRIES({"redraw", MPMRT_BOOLEAN(false)})));
    }
}

int main(void) {
    mpmrt_handle sim;
    runtime = mpmrt_runtime_create();
    const mpmrt_entry *view =
        MPMRT_ENTRIES({"width", MPMRT_INTEGER(160)}, {"height", MPMRT_INTEGER(120)});
    EXPECT(!mpmrt_simulation_create(
        runtime,
        MPMRT_ENTRIES({"domain.min", MPMRT_VECTOR(0, 0)}, {"domain.max", MPMRT_VECTOR(1, 1)}),
        &sim));
    EXPECT(!mpmrt_window_create(runtime, sim, view, &window));
    EXPECT(mpmrt_window_poll(runtime, sim, &results) == MPMRT_ERROR_HANDLE);
    check_frames();
    check_camera();
    call_at_random();

    /* A frame does not outlive its window. */
    EXPECT(!mpmrt_window_poll(runtime, window, &results) && !mpmrt_release(runtime, window));
    EXPECT(widget("same_line", NULL) == MPMRT_ERROR_HANDLE);
    EXPECT(!mpmrt_window_create(runtime, sim, view, &window));
    EXPECT(is_refused(widget("same_line", NULL), "no frame"));
    mpmrt_runtime_destroy(runtime);
    return 0;
}
