/* Input and widgets for the runtime's own window, from which the mpmrt program builds its panels
 * and mouse tools. A host that only shows a simulation needs just mpmrt_window_draw.
 *
 * A frame is one mpmrt_window_poll, any number of widgets, and one mpmrt_window_present. Pixels
 * count from the window's top left. The conventions of mpmrt.h hold here, but the kinds of widget,
 * their keys and the entries of results follow the program's needs, and any release may change
 * them. */
#ifndef MPMRT_UI_H
#define MPMRT_UI_H

#include "mpmrt.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Begins a frame, at most 60 times a second, and handles at most one key or button. Entries: the
 * cursor's x and y; key, pressed or released, with the name of that key or button; pans, if the
 * drag moves the camera sideways; is_on_pane; is_busy, if more events wait; and line, the height of
 * text in pixels. */
MPMRT_API mpmrt_status mpmrt_window_poll(mpmrt_runtime *runtime, mpmrt_handle window,
                                         const mpmrt_entry **input);

/* Adds a widget to the frame; docs/embedding.md has the kinds and their keys. `outcome` has the
 * entry `value`, unless the widget has nothing to tell, as a slider that has not been moved. */
MPMRT_API mpmrt_status mpmrt_window_widget(mpmrt_runtime *runtime, mpmrt_handle window,
                                           const char *kind, const mpmrt_entry *settings,
                                           const mpmrt_entry **outcome);

/* Ends the frame and shows it. Keys: redraw, which is false to reuse the last picture while the
 * view stays the same; inset, the pixels at the left that a pane covers; wait, which is false to
 * compile the programs of the picture and of the next substeps in the background. The window's
 * field `compiling` then tells whether they are still under way. */
MPMRT_API mpmrt_status mpmrt_window_present(mpmrt_runtime *runtime, mpmrt_handle window,
                                            const mpmrt_entry *settings);

/* Keeps the mouse button that is down from moving the camera, until it is released. */
MPMRT_API mpmrt_status mpmrt_window_claim_mouse(mpmrt_runtime *runtime, mpmrt_handle window);

/* As mpmrt_pick, for the pixel under the cursor. */
MPMRT_API mpmrt_status mpmrt_window_pick(mpmrt_runtime *runtime, mpmrt_handle window,
                                         const mpmrt_entry **found);

/* Key: position (m). Gives the pixel's x and y, its depth in the camera's own unit, and the
 * pixels_per_metre at that depth. */
MPMRT_API mpmrt_status mpmrt_window_project(mpmrt_runtime *runtime, mpmrt_handle window,
                                            const mpmrt_entry *point, const mpmrt_entry **pixel);

/* Keys: x, y, and depth, which by default is that of the view's target. Gives the position (m). */
MPMRT_API mpmrt_status mpmrt_window_unproject(mpmrt_runtime *runtime, mpmrt_handle window,
                                              const mpmrt_entry *pixel, const mpmrt_entry **point);

#ifdef __cplusplus
}
#endif
#endif
