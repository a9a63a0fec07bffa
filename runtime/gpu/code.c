#include "gpu/code.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"

enum { MAX_NAME_LENGTH = 40 };

/* Drops a byte order mark, and makes every line end in a line feed alone. */
static void normalize_newlines(char *text) {
    const char *from = text + (strncmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    for (; *from; from++) {
        if (from[0] != '\r') {
            *text++ = *from;
        } else if (from[1] != '\n') {
            *text++ = '\n';
        }
    }
    *text = '\0';
}

/* The length of the comment that begins here, or 0. */
static size_t comment_length(const char *at) {
    if (at[0] == '/' && at[1] == '/') {
        return strcspn(at, "\n");
    }
    const char *end = at[0] == '/' && at[1] == '*' ? strstr(at + 2, "*/") : NULL;
    return end ? (size_t)(end + 2 - at) : 0;
}

/* Overwrites comments with spaces, so that every token stays on its line. */
static void blank_comments(char *text) {
    bool quoted = false;
    for (char *at = text; *at; at++) {
        quoted = *at != '\n' && quoted != (*at == '"');
        for (size_t i = quoted ? 0 : comment_length(at); i > 0; i--) {
            at[i - 1] = at[i - 1] == '\n' ? '\n' : ' ';
        }
    }
}

/* Refuses an unclosed comment and non-ASCII text, for which drivers give misleading errors. */
static mpmrt_status check_characters(const code *code, errors *errors) {
    bool quoted = false;
    int line = 1;
    for (const char *at = code->text; *at; line += *at++ == '\n') {
        quoted = *at != '\n' && quoted != (*at == '"');
        if (!quoted && at[0] == '/' && at[1] == '*') {
            return code_blame(code, line, errors, REFUSE(errors, "a comment lacks its closing */"));
        }
        if (!quoted && (unsigned char)*at > 127) {
            return code_blame(code, line, errors,
                              REFUSE(errors, "GLSL is ASCII outside comments: retype this line, "
                                             "which may have a no-break space or a long dash"));
        }
    }
    return MPMRT_OK;
}

mpmrt_status code_create(errors *errors, code_settings settings, code *code) {
    *code = (struct code){0};
    TRY(check_limit(errors, "the GLSL", (double)strlen(settings.text.text), "bytes",
                    MAX_GLSL_BYTES));
    code->text = strdup(settings.text.text);
    code->origin = strdup(settings.origin.kind ? settings.origin.text : "glsl");
    code->line = (int)settings.line;
    if (!code->text || !code->origin) {
        return OUT_OF_MEMORY(errors);
    }
    normalize_newlines(code->text);
    blank_comments(code->text);
    return check_characters(code, errors);
}

void code_free(code *code) {
    free(code->text);
    free(code->origin);
    *code = (struct code){0};
}

code_settings code_of_file(const embedded_file *file) {
    return (code_settings){MPMRT_TEXT(file->text), MPMRT_TEXT(file->path), 1};
}

embedded_file code_file(const code *code, const char *path) {
    return (embedded_file){path, code->text, code->origin, code->line};
}

mpmrt_status code_blame(const code *code, int line, errors *errors, mpmrt_status status) {
    return FAIL(errors, status, "%s:%d: %s", code->origin, code->line + line - 1, errors->message);
}

/* ---- Tokens ---------------------------------------------------------------------------------- */

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

token token_at(const char *text) {
    token token = {text + strspn(text, " \t\n\v\f"), 0};
    while (is_word_character(token.start[token.length])) {
        token.length++;
    }
    token.length += token.length == 0 && *token.start;
    return token;
}

bool tokens_equal(token a, token b) {
    return a.length == b.length && memcmp(a.start, b.start, a.length) == 0;
}

bool token_is(token token, const char *word) {
    return tokens_equal(token, (struct token){word, strlen(word)});
}

bool token_is_name(token token) {
    return is_word_character(*token.start) && !isdigit((unsigned char)*token.start);
}

mpmrt_status check_name(errors *errors, const char *what, const char *name) {
    token token = token_at(name);
    if (!token_is_name(token) || !token_is(token, name) || token.length > MAX_NAME_LENGTH) {
        return REFUSE(errors,
                      "the name of a %s must be up to %d letters, digits and underscores, with no "
                      "digit first, but is '%s'",
                      what, MAX_NAME_LENGTH, name);
    }
    return MPMRT_OK;
}

/* ---- Searching ------------------------------------------------------------------------------- */

token token_find(const char *text, const char *word) {
    for (const char *at = text; (at = strstr(at, word)) && *at; at++) {
        bool is_inside_word = at > text && is_word_character(at[-1]) && is_word_character(*at);
        if (!is_inside_word && token_is(token_at(at), word)) {
            return token_at(at);
        }
    }
    return (token){text + strlen(text), 0};
}

bool code_has_word(const code *code, const char *word) {
    return token_find(code->text, word).length > 0;
}

bool code_has_function(const code *code, const char *name) {
    EACH_USE(use, code, name) {
        if (token_is(token_after(use), "(")) {
            return true;
        }
    }
    return false;
}

bool code_assigns(const code *code, const char *member) {
    EACH_USE(use, code, member) {
        const char *next = token_after(use).start;
        bool is_operator = *next && strchr("+-*/", *next);
        bool assigns =
            is_operator ? next[1] == '=' || next[1] == next[0] : next[0] == '=' && next[1] != '=';
        if (assigns && use.start > code->text && use.start[-1] == '.') {
            return true;
        }
    }
    return false;
}

/* A user's code has no comments left, but an assembled shader has. */
static bool is_in_line_comment(const char *text, const char *at) {
    while (at > text && *at != '\n' && strncmp(at, "//", 2) != 0) {
        at--;
    }
    return strncmp(at, "//", 2) == 0;
}

token code_declaration(const code *code, const char *keyword, const char *name) {
    EACH_USE(use, code, keyword) {
        if (is_in_line_comment(code->text, use.start)) {
            continue;
        }
        for (token next = use; next.length > 0 && !strchr(";{", *next.start);
             next = token_after(next)) {
            if (token_is(next, name)) {
                return next;
            }
        }
    }
    return (token){"", 0};
}

bool code_initialises(const code *code, const char *uniform) {
    char name[2 * MAX_NAME_LENGTH];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(uniform, ".["), uniform);
    token at = token_after(code_declaration(code, "uniform", name));
    while (token_is(at, "[") && strchr(at.start, ']')) {
        at = token_at(strchr(at.start, ']') + 1);
    }
    return token_is(at, "=");
}

int code_array_length(const code *code, const char *uniform) {
    token at = code_declaration(code, "uniform", uniform);
    if (!token_is(token_after(at), "[")) {
        return 0;
    }
    token length = token_after(token_after(at));
    return token_is(token_after(length), "]") ? (int)strtol(length.start, NULL, 0) : 0;
}

mpmrt_status code_require(const code *code, errors *errors, const char *name,
                          const char *signature) {
    if (code_has_function(code, name)) {
        return MPMRT_OK;
    }
    return code_blame(code, 1, errors, REFUSE(errors, "the GLSL lacks the function %s", signature));
}

mpmrt_status code_forbid(const code *code, errors *errors, const char *word, const char *reason) {
    token found = token_find(code->text, word);
    int line = 1;
    for (const char *at = code->text; at < found.start; at++) {
        line += *at == '\n';
    }
    return found.length > 0 ? code_blame(code, line, errors, REFUSE(errors, "%s", reason))
                            : MPMRT_OK;
}
