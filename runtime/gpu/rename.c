#include "gpu/rename.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"

typedef struct names {
    token *tokens;
    size_t count;
} names;

/* The names to rename. Members of structs keep theirs, unless the name is also a macro's. */
typedef struct scope {
    names globals;
    names plain_macros; /* those without arguments */
    param_table params;
} scope;

static const char *end_of_directive(const char *at) {
    while (*at && *at != '\n') {
        at += at[0] == '\\' && at[1] ? 2 : 1;
    }
    return at;
}

/* Whether a brace opens a block with no instance name, whose members are therefore global. */
static bool opens_bare_block(token brace) {
    const char *end = strchr(brace.start, '}');
    return end && token_is(token_at(end + 1), ";");
}

typedef struct scanner {
    token previous, second_previous;
    int depth;     /* of brackets; 0 at the top level */
    bool in_value; /* within an initialiser */
} scanner;

static bool is_declared_here(const scanner *scanner, token at) {
    bool follows_type = token_is_name(scanner->previous) || token_is(scanner->previous, ",");
    char next = *token_after(at).start;
    return scanner->depth == 0 && !scanner->in_value && token_is_name(at) && follows_type && next &&
           strchr("(=;,[{", next) && !token_is(scanner->previous, "buffer") &&
           !token_is(scanner->second_previous, "precision");
}

static void advance(scanner *scanner, token at) {
    char c = *at.start;
    if (c == '(' || c == '[' || c == '{') {
        scanner->depth += !(token_is(scanner->second_previous, "buffer") && opens_bare_block(at));
    } else if (c == ')' || c == ']' || c == '}') {
        scanner->depth -= scanner->depth > 0;
    } else if (scanner->depth == 0 && strchr("=,;", c)) {
        scanner->in_value = c == '=';
    }
    scanner->second_previous = scanner->previous;
    scanner->previous = at;
}

static void find_declared(const char *text, scope *scope) {
    names *names = &scope->globals;
    scanner scanner = {{""}, {""}};
    for (token at = token_at(text); at.length > 0; at = token_after(at)) {
        if (token_is(at, "#")) {
            if (token_is(token_after(at), "define")) {
                token macro = token_after(token_after(at));
                names->tokens[names->count++] = macro;
                if (macro.start[macro.length] != '(') {
                    scope->plain_macros.tokens[scope->plain_macros.count++] = macro;
                }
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

static bool contains(const names *names, token at) {
    for (size_t i = 0; i < names->count; i++) {
        if (tokens_equal(names->tokens[i], at)) {
            return true;
        }
    }
    return false;
}

/* A call is not a parameter, since a function may share a parameter's name. */
static bool is_param(param_table params, token at) {
    for (size_t i = 0; i < params.count; i++) {
        if (token_is(at, params.params[i].name)) {
            return !token_is(token_after(at), "(");
        }
    }
    return false;
}

/* Whether the brace opens a struct, or a block that has an instance name. */
static bool opens_members(const scanner *scanner, token brace) {
    return token_is(scanner->previous, "struct") || token_is(scanner->second_previous, "struct") ||
           (token_is(scanner->second_previous, "buffer") && !opens_bare_block(brace));
}

static bool declares_member(const scanner *scanner, token at) {
    token next = token_after(at);
    bool follows_type = token_is_name(scanner->previous) || token_is(scanner->previous, ",") ||
                        token_is(scanner->previous, "]");
    return follows_type && (token_is(next, ";") || token_is(next, ",") || token_is(next, "["));
}

static void rewrite(const char *from, const scope *scope, const char *tag, text *to) {
    scanner scanner = {{""}, {""}};
    bool among_members = false;
    bool quoted = false;
    for (token at = token_at(from); at.length > 0; at = token_after(at)) {
        quoted ^= token_is(at, "\"");
        if (token_is(at, "{") || token_is(at, "}")) {
            among_members = token_is(at, "{") && opens_members(&scanner, at);
        }
        bool is_member =
            token_is(scanner.previous, ".") || (among_members && declares_member(&scanner, at));
        bool names_param = !is_member && is_param(scope->params, at);
        const names *renamed = is_member ? &scope->plain_macros : &scope->globals;
        if (!quoted && token_is_name(at) && (names_param || contains(renamed, at))) {
            text_add(to, "%.*s_%s%s", (int)(at.start + at.length - from), from, tag,
                     names_param ? "p" : "");
            from = at.start + at.length;
        }
        advance(&scanner, at);
    }
    text_add(to, "%s", from);
}

mpmrt_status code_rename(code *code, errors *errors, const char *tag, param_table params) {
    size_t max_names = strlen(code->text) / 2 + 1;
    token *tokens = calloc(2 * max_names, sizeof *tokens);
    if (!tokens) {
        return OUT_OF_MEMORY(errors);
    }
    scope scope = {{tokens}, {tokens + max_names}, params};
    text renamed = {0};
    find_declared(code->text, &scope);
    rewrite(code->text, &scope, tag, &renamed);
    free(tokens);
    if (renamed.failed) {
        text_free(&renamed);
        return OUT_OF_MEMORY(errors);
    }
    free(code->text);
    code->text = renamed.chars;
    return MPMRT_OK;
}
