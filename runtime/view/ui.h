/* Dear ImGui, for C. Lengths are in pixels, or where a name says so in lines of text. */
#pragma once

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif

/* There is one interface at a time. The window's context must be current. */
void ui_open(void);
void ui_close(void);

/* Give input before a frame begins. The codes are GLFW's. */
void ui_move(double x, double y);
void ui_button(int button, bool is_down);
void ui_wheel(double notches);
void ui_key(int code, bool is_down);
void ui_letter(unsigned letter);

/* Begins a frame, and ends any that was left open. `scale` is the screen's density. */
void ui_begin(int width, int height, float scale);
bool ui_wants_mouse(void);
bool ui_wants_keys(void);
float ui_line_height(void);

/* Ends the frame. Until the next begins, ui_has_frame is true, and ui_draw draws it into the
 * window.
 */
void ui_end(void);
bool ui_has_frame(void);
void ui_draw(void);

/* Starts a pane, which lasts until the next one. `across` and `down` place it, from 0 to 1. */
void ui_pane(const char *title, float across, float down, float lines_wide, float most_share);
bool ui_section(const char *title, bool is_open);
void ui_text(const char *text, bool is_alarm);
void ui_hint(const char *text);
void ui_same_line(void);

/* Each widget returns whether the user has pressed or changed it. */
bool ui_push_button(const char *label, bool is_lit);
bool ui_checkbox(const char *label, bool *value);
bool ui_slider(const char *label, double *values, int count, const double range[2],
               bool is_logarithmic);
bool ui_color(const char *label, double values[3]);
bool ui_choice(const char *label, int *index, const char *const *names, int count);

/* Whether the user still holds the last widget. */
bool ui_is_held(void);

void ui_plot(const char *caption, const float *values, int count);

/* These draw over the picture, and under the panes. */
void ui_ring(double x, double y, double radius);
void ui_line(const double from[2], const double to[2]);

#ifdef __cplusplus
}
#endif
