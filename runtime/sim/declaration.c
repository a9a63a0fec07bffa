#include "sim/declaration.h"

#include <ctype.h>
#include <string.h>

static bool is_word_character(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

static void blank(declaration_reader *reader, size_t length) {
    for (; length > 0; length--, reader->at++) {
        reader->line += *reader->at == '\n';
        *reader->at = *reader->at == '\n' ? '\n' : ' ';
    }
}

static bool blank_comment(declaration_reader *reader) {
    const char *at = reader->at;
    size_t length = 0;
    if (at[0] == '/' && at[1] == '/') {
        length = strcspn(at, "\n");
    } else if (at[0] == '/' && at[1] == '*') {
        const char *end = strstr(at + 2, "*/");
        length = end ? (size_t)(end + 2 - at) : 0;
    }
    blank(reader, length);
    return length > 0;
}

static mpmrt_status read_arguments(declaration_reader *reader, errors *errors,
                                   declaration *declaration) {
    const char *keyword = reader->keywords[declaration->keyword];
    int depth = 0;
    bool quoted = false;
    size_t length = 0;
    declaration->count = 1;
    for (blank(reader, 1); *reader->at && !(quoted && *reader->at == '\n');) {
        char c = *reader->at;
        if (!quoted && blank_comment(reader)) {
            continue;
        }
        blank(reader, 1);
        depth += quoted ? 0 : (c == '(') - (c == ')');
        if (depth < 0) {
            blank(reader, *reader->at == ';');
            return MPMRT_OK;
        }
        if (c == '"') {
            quoted = !quoted;
        } else if (c == ',' && !quoted && depth == 0) {
            length = 0;
            if (++declaration->count > MAX_ARGUMENTS) {
                return REFUSE(errors, "%s has too many arguments", keyword);
            }
        } else if (length == ARGUMENT_SIZE - 1) {
            return REFUSE(errors, "an argument of %s is longer than %zu bytes", keyword, length);
        } else if (quoted || !isspace((unsigned char)c)) {
            declaration->arguments[declaration->count - 1][length++] = c;
        }
    }
    return REFUSE(errors, "%s lacks its closing %s", keyword, quoted ? "quote" : "parenthesis");
}

static int keyword_at(const declaration_reader *reader, size_t length) {
    for (int i = 0; reader->keywords[i]; i++) {
        if (strlen(reader->keywords[i]) == length &&
            strncmp(reader->keywords[i], reader->at, length) == 0) {
            return i;
        }
    }
    return -1;
}

mpmrt_status declaration_read(declaration_reader *reader, errors *errors,
                              declaration *declaration) {
    *declaration = (struct declaration){.keyword = -1};
    while (*reader->at) {
        if (blank_comment(reader)) {
            continue;
        }
        size_t length = 0;
        while (is_word_character(reader->at[length])) {
            length++;
        }
        declaration->keyword = keyword_at(reader, length);
        declaration->line = reader->line;
        if (declaration->keyword >= 0) {
            blank(reader, length + strspn(reader->at + length, " \t"));
            return *reader->at == '(' ? read_arguments(reader, errors, declaration) : MPMRT_OK;
        }
        reader->line += *reader->at == '\n';
        reader->at += length ? length : 1;
    }
    return MPMRT_OK;
}

bool glsl_has_function(const char *glsl, const char *name) {
    for (const char *at = strstr(glsl, name); at; at = strstr(at + 1, name)) {
        const char *after = at + strlen(name);
        if ((at == glsl || !is_word_character(at[-1])) && after[strspn(after, " \t\r\n")] == '(') {
            return true;
        }
    }
    return false;
}
