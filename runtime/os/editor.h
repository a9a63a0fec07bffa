/* Reads lines from a terminal, with editing and a history. Only the mpmrt program links it. */
#pragma once

typedef struct os_editor os_editor;

/* `history_path` may be NULL, and must outlive the editor. Returns NULL if memory is short. */
os_editor *os_editor_open(const char *history_path);
void os_editor_close(os_editor *editor);

/* The line is in UTF-8, and lasts until the next call. It is NULL at the end of the input, and
 * after Ctrl-C. The prompt goes to standard error, which leaves standard output to the results. */
const char *os_editor_read(os_editor *editor, const char *prompt);
