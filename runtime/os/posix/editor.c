/* The line editor on Linux, by libedit. */
#include "os/editor.h"

#include <histedit.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>

enum { HISTORY_LINES = 1000 };

struct os_editor {
    EditLine *line;
    History *history;
    const char *history_path, *prompt;
    char *text;
};

static const char *prompt_of(EditLine *line) {
    void *self = NULL;
    el_get(line, EL_CLIENTDATA, &self);
    return ((os_editor *)self)->prompt;
}

static void configure(os_editor *self) {
    HistEvent event;
    history(self->history, &event, H_SETSIZE, HISTORY_LINES);
    history(self->history, &event, H_SETUNIQUE, 1);
    if (self->history_path) {
        history(self->history, &event, H_LOAD, self->history_path);
    }
    el_set(self->line, EL_CLIENTDATA, self);
    el_set(self->line, EL_PROMPT, prompt_of);
    el_set(self->line, EL_EDITOR, "emacs");
    el_set(self->line, EL_SIGNAL, 1);
    el_set(self->line, EL_HIST, history, self->history);
    el_set(self->line, EL_BIND, "^R", "em-inc-search-prev", NULL);
    el_set(self->line, EL_BIND, "\033[3~", "ed-delete-next-char", NULL);
    el_source(self->line, NULL);
}

os_editor *os_editor_open(const char *history_path) {
    setlocale(LC_CTYPE, ""); /* libedit drops the characters that the locale lacks */
    os_editor *self = malloc(sizeof *self);
    if (!self) {
        return NULL;
    }
    *self = (os_editor){el_init("mpmrt", stdin, stderr, stderr), history_init(), history_path, ""};
    if (!self->line || !self->history) {
        os_editor_close(self);
        return NULL;
    }
    configure(self);
    return self;
}

void os_editor_close(os_editor *editor) {
    if (editor->line) {
        el_end(editor->line);
    }
    if (editor->history) {
        history_end(editor->history);
    }
    free(editor->text);
    free(editor);
}

const char *os_editor_read(os_editor *editor, const char *prompt) {
    HistEvent event;
    editor->prompt = prompt;
    const char *typed = el_gets(editor->line, &(int){0});
    free(editor->text);
    editor->text = typed ? strndup(typed, strcspn(typed, "\n")) : NULL;
    if (editor->text && editor->text[0] &&
        history(editor->history, &event, H_ENTER, editor->text) > 0 && editor->history_path) {
        history(editor->history, &event, H_SAVE, editor->history_path);
    }
    return editor->text;
}
