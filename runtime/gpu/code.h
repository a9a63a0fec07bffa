/* A user's GLSL: the file that it came from, and a tokenizer to find what it declares. */
#pragma once

#include "base/embedded.h"
#include "base/list.h"
#include "base/params.h"

typedef struct code {
    char *text;   /* with its comments blanked out */
    char *origin; /* the file that errors point at */
    int line;     /* the line of that file on which the text begins */
} code;

/* The settings with which a user passes GLSL. CODE_PARAMS describes them. */
typedef struct code_settings {
    mpmrt_value text, origin;
    int64_t line;
} code_settings;

// clang-format off
#define CODE_PARAMS(key, at, flags)                                                                \
    {key, PARAM_VALUE, (at) + offsetof(code_settings, text), 0, ANY, "", "GLSL, as a string",      \
     flags, .kinds = KIND(TEXT)},                                                                  \
    {"origin", PARAM_VALUE, (at) + offsetof(code_settings, origin), 0, ANY, "",                    \
     "the name of the file that errors are to point at", .kinds = KIND(TEXT)},                     \
    {"line", PARAM_INTEGER, (at) + offsetof(code_settings, line), 1, RANGE(1, 1e9), "",            \
     "the line of that file on which the GLSL begins"}
// clang-format on

/* Free the code whatever this returns. */
mpmrt_status code_create(errors *errors, code_settings settings, code *code);
void code_free(code *code);

/* Settings that treat a built-in shader as if a user had passed it. */
code_settings code_of_file(const embedded_file *file);

/* The code as a file for a shader to include. */
embedded_file code_file(const code *code, const char *path);

/* Puts "file:line: " before the current message. `line` counts from 1 within the code. */
mpmrt_status code_blame(const code *code, int line, errors *errors, mpmrt_status status);

/* A word, a number or one other character. */
typedef struct token {
    const char *start;
    size_t length; /* 0 at the end of the text */
} token;

/* The first token of a text, and its first token that is `word`. */
token token_at(const char *text);
token token_find(const char *text, const char *word);

#define EACH_USE(use, code, word)                                                                  \
    for (token use = token_find((code)->text, word); (use).length > 0;                             \
         (use) = token_find((use).start + (use).length, word))

bool tokens_equal(token a, token b);
bool token_is(token token, const char *word);
bool token_is_name(token token);

static inline token token_after(token token) {
    return token_at(token.start + token.length);
}

/* Refuses a name that is not a GLSL identifier, or is too long for the runtime. */
mpmrt_status check_name(errors *errors, const char *what, const char *name);

/* These refuse code that lacks a function, and code that uses a word. */
mpmrt_status code_require(const code *code, errors *errors, const char *name,
                          const char *signature);
mpmrt_status code_forbid(const code *code, errors *errors, const char *word, const char *reason);

bool code_has_function(const code *code, const char *name);
bool code_has_word(const code *code, const char *word);

/* Whether `.member` is followed by an assignment. */
bool code_assigns(const code *code, const char *member);

/* Finds `name` in a declaration with `keyword`, such as uniform; or returns an empty token. */
token code_declaration(const code *code, const char *keyword, const char *name);

/* Whether a uniform has an initialiser. Its name is as OpenGL gives it, such as `light.color`. */
bool code_initialises(const code *code, const char *uniform);

/* A uniform array's length if it is written as a number after the name, and else 0. */
int code_array_length(const code *code, const char *uniform);
