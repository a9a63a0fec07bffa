/* The line editor on Windows, where the console itself edits lines and keeps their history.
 */
#include "os/editor.h"

#include <stdlib.h>
#include <string.h>

#include "os/windows/win32.h"

enum { LONGEST_LINE = 8192 };

struct os_editor {
    char line[3 * LONGEST_LINE + 1];
};

os_editor *os_editor_open(const char *history_path) {
    (void)history_path;
    return malloc(sizeof(os_editor));
}

void os_editor_close(os_editor *editor) {
    free(editor);
}

const char *os_editor_read(os_editor *editor, const char *prompt) {
    const wchar_t CTRL_Z = 26;
    wchar_t typed[LONGEST_LINE];
    DWORD count = 0;
    fputs(prompt, stderr);
    fflush(stderr);
    if (!ReadConsoleW(handle_of(stdin), typed, LONGEST_LINE, &count, NULL) || count == 0) {
        os_sleep(0.1); /* Ctrl-C ends the reading before its handler has run */
        return NULL;
    }
    int size = WideCharToMultiByte(CP_UTF8, 0, typed, (int)count, editor->line, 3 * LONGEST_LINE,
                                   NULL, NULL);
    editor->line[size] = '\0';
    editor->line[strcspn(editor->line, "\r\n")] = '\0';
    return typed[0] == CTRL_Z ? NULL : editor->line;
}
