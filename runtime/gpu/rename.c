#include "gpu/rename.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

typedef struct names {
    token *tokens;
    size_t count;
} names;

static const char *end_of_directive(const char *at) {
    while (*at && *at != '\n') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return at;
}

/* The members of a block without an instance name are at the top level too. */
static bool opens_bare_block(token brace) {
    const char *end = strchr(brace.start, '}');
    return end && token_is(token_at(end + 1), ";");
}

typedef struct scanner {
    token before, before_that;
    int depth;
    bool in_value; /* after an = */
} scanner;

static bool is_declared_here(const scanner *scanner, token at) {
    bool follows_type = token_is_name(scanner->before) || token_is(scanner->before, ",");
    char next = *token_after(at).start;
    return scanner->depth == 0 && !scanner->in_value && token_is_name(at) && follows_type && next &&
           strchr("(=;,[{", next) && !token_is(scanner->before, "buffer") &&
           !token_is(scanner->before_that, "precision");
}

static void advance(scanner *scanner, token at) {
    char c = *at.start;
    if (c == '(' || c == '[' || c == '{') {
        scanner->depth += !(token_is(scanner->before_that, "buffer") && opens_bare_block(at));
    } else if (c == ')' || c == ']' || c == '}') {
        scanner->depth -= scanner->depth > 0;
    } else if (scanner->depth == 0 && strchr("=,;", c)) {
        scanner->in_value = c == '=';
    }
    scanner->before_that = scanner->before;
    scanner->before = at;
}

static void find_declared(const char *text, names *names) {
    scanner scanner = {{""}, {""}};
    for (token at = token_at(text); at.length > 0; at = token_after(at)) {
        if (token_is(at, "#")) {
            if (token_is(token_after(at), "define")) {
                names->tokens[names->count++] = token_after(token_after(at));
            }
            at.length = (size_t)(end_of_directive(at.start) - at.start);
            continue;
        }
        if (is_declared_here(&scanner, at)) {
            names->tokens[names->count++] = at;
        }
        advance(&scanner, at);
    }
}

static bool is_listed(const names *names, token at) {
    for (size_t i = 0; i < names->count; i++) {
        if (names->tokens[i].length == at.length &&
            strncmp(names->tokens[i].start, at.start, at.length) == 0) {
            return true;
        }
    }
    return false;
}

/* A function may share a parameter's name. */
static bool is_param(param_table params, token at) {
    for (size_t i = 0; i < params.count; i++) {
        if (token_is(at, params.params[i].name)) {
            return !token_is(token_after(at), "(");
        }
    }
    return false;
}

static void rewrite(const char *from, const names *names, param_table params, const char *tag,
                    text *to) {
    bool is_member = false;
    bool quoted = false;
    for (token at = token_at(from); at.length > 0; at = token_after(at)) {
        quoted ^= token_is(at, "\"");
        bool own = is_param(params, at);
        if (!is_member && !quoted && token_is_name(at) && (own || is_listed(names, at))) {
            text_add(to, "%.*s_%s%s", (int)(at.start + at.length - from), from, tag,
                     own ? "p" : "");
            from = at.start + at.length;
        }
        is_member = token_is(at, ".");
    }
    text_add(to, "%s", from);
}

mpmrt_status code_rename(code *code, errors *errors, const char *tag, param_table params) {
    names names = {calloc(strlen(code->text) / 2 + 1, sizeof(token)), 0};
    if (!names.tokens) {
        return OUT_OF_MEMORY(errors);
    }
    text renamed = {0};
    find_declared(code->text, &names);
    rewrite(code->text, &names, params, tag, &renamed);
    free(names.tokens);
    if (renamed.failed) {
        text_free(&renamed);
        return OUT_OF_MEMORY(errors);
    }
    free(code->text);
    code->text = renamed.chars;
    return MPMRT_OK;
}
