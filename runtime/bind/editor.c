/* Line editing and history for mpmrt -i. Only the program links this file and libedit. */
#include <histedit.h>
#include <locale.h>
#include <string.h>

#include "bind/services.h"
#include "os/os.h"

enum { HISTORY_LINES = 1000 };

typedef struct editor {
    EditLine *line;
    History *history;
    const char *prompt;
} editor;

static const char *prompt_of(EditLine *line) {
    void *self = NULL;
    el_get(line, EL_CLIENTDATA, &self);
    return ((editor *)self)->prompt;
}

static int close_editor(lua_State *L) {
    editor *self = lua_touserdata(L, 1);
    el_end(self->line);
    history_end(self->history);
    return 0;
}

/* Gives nil after Ctrl-D or Ctrl-C. The upvalues are the editor and its history's path. */
static int read_line(lua_State *L) {
    editor *self = lua_touserdata(L, lua_upvalueindex(1));
    const char *path = lua_tostring(L, lua_upvalueindex(2));
    self->prompt = luaL_checkstring(L, 1);
    int length = 0;
    const char *text = el_gets(self->line, &length);
    if (!text) {
        fputc('\n', stderr);
        return 0;
    }
    const char *line = lua_pushlstring(L, text, strcspn(text, "\n"));
    HistEvent event;
    if (line[0] && history(self->history, &event, H_ENTER, line) > 0 && path) {
        history(self->history, &event, H_SAVE, path);
    }
    return 1;
}

static void configure(editor *self, const char *history_path) {
    HistEvent event;
    history(self->history, &event, H_SETSIZE, HISTORY_LINES);
    history(self->history, &event, H_SETUNIQUE, 1);
    if (history_path) {
        history(self->history, &event, H_LOAD, history_path);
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

/* Gives a function that reads a line, or nil without a terminal. */
int new_editor(lua_State *L) {
    const char *history_path = luaL_optstring(L, 1, NULL);
    if (!os_is_terminal(stdin)) {
        return 0;
    }
    setlocale(LC_CTYPE, ""); /* libedit drops the characters that the locale lacks */
    lua_settop(L, 1);
    editor *self = lua_newuserdatauv(L, sizeof *self, 0);
    /* The editor draws on standard error, which leaves standard output to the results. */
    *self = (editor){el_init("mpmrt", stdin, stderr, stderr), history_init(), ""};
    if (!self->line || !self->history) {
        raise_error(L, "the host is out of memory");
    }
    set_finalizer(L, close_editor);
    configure(self, history_path);
    lua_pushvalue(L, 1);
    lua_pushcclosure(L, read_line, 2);
    return 1;
}
