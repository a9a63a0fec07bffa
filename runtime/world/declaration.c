#include "world/declaration.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

/* ---- Finding --------------------------------------------------------------------------------- */

/* `at` follows the opening parenthesis, and is left after the closing one. */
static mpmrt_status read_arguments(const char **at, errors *errors, declaration *declaration) {
    int depth = 0;
    bool quoted = false;
    size_t length = 0;
    declaration->count = 1;
    while (**at && !(quoted && **at == '\n')) {
        char c = *(*at)++;
        depth += quoted ? 0 : (c == '(') - (c == ')');
        if (depth < 0) {
            return MPMRT_OK;
        }
        if (c == '"') {
            quoted = !quoted;
        } else if (c == ',' && !quoted && depth == 0) {
            length = 0;
            if (++declaration->count > MAX_ARGUMENTS) {
                return REFUSE(errors, "%s has too many arguments", declaration->keyword);
            }
        } else if (length == ARGUMENT_SIZE - 1) {
            return REFUSE(errors, "an argument of %s is longer than %zu bytes",
                          declaration->keyword, length);
        } else if (quoted || !isspace((unsigned char)c)) {
            declaration->arguments[declaration->count - 1][length++] = c;
        }
    }
    return REFUSE(errors, "%s lacks its closing %s", declaration->keyword,
                  quoted ? "quote" : "parenthesis");
}

static int count_of(char c, const char *from, const char *to) {
    int count = 0;
    for (; from < to; from++) {
        count += *from == c;
    }
    return count;
}

static mpmrt_status read_one(token keyword, const declaration_kind *kind, errors *errors,
                             void *user, const char **end) {
    declaration declaration = {kind->keyword};
    token next = token_after(keyword);
    *end = keyword.start + keyword.length;
    if (token_is(next, "(")) {
        *end = next.start + 1;
        TRY(read_arguments(end, errors, &declaration));
    }
    *end += **end == ';';
    int commas = count_of(',', kind->form, strchr(kind->form, '\0'));
    if (commas > 0 && declaration.count != commas + 1) {
        return REFUSE(errors, "write %s", kind->form);
    }
    return kind->take(user, errors, &declaration);
}

mpmrt_status declarations_read(code *code, errors *errors, const declaration_kind *kinds,
                               void *user) {
    for (token at = token_at(code->text); at.length > 0; at = token_after(at)) {
        const declaration_kind *kind = kinds;
        while (kind->keyword && !token_is(at, kind->keyword)) {
            kind++;
        }
        const char *end = at.start;
        mpmrt_status status = kind->keyword ? read_one(at, kind, errors, user, &end) : MPMRT_OK;
        if (status) {
            return code_blame(code, 1 + count_of('\n', code->text, at.start), errors, status);
        }
        for (char *c = code->text + (at.start - code->text); c < end; c++) {
            *c = *c == '\n' ? '\n' : ' ';
        }
    }
    return MPMRT_OK;
}

/* ---- Parameters ------------------------------------------------------------------------------ */

/* Reads a number that `ending` follows, and gives what comes after that, or NULL. */
static const char *read_number(const char *text, char ending, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    const char *after = end + (*end == 'f' || *end == 'F');
    return end > text && *after == ending && isfinite(*number) ? after + 1 : NULL;
}

static bool read_range(const char *text, range *range) {
    static const struct {
        const char *name;
        struct range range;
    } named[] = {{"ANY", ANY}, {"POSITIVE", POSITIVE}, {"NON_NEGATIVE", NON_NEGATIVE}};
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcmp(text, named[i].name) == 0) {
            *range = named[i].range;
            return true;
        }
    }
    text = strncmp(text, "RANGE(", 6) == 0 ? read_number(text + 6, ',', &range->low) : NULL;
    return text && read_number(text, ')', &range->high) && range->low <= range->high;
}

static mpmrt_status read_default(const char *text, errors *errors, param *param) {
    if (strcmp(text, "AUTO") == 0) {
        param->flags |= PARAM_OPTIONAL;
    } else if (strcmp(text, "NONE") == 0) {
        param->flags |= PARAM_OPTIONAL | PARAM_CLEARABLE;
    } else if (strcmp(text, "REQUIRED") == 0) {
        param->flags |= PARAM_REQUIRED;
    } else if (!read_number(text, '\0', &param->fallback)) {
        return REFUSE(errors, "the default of %s must be a number or REQUIRED, but is %s",
                      param->name, text);
    } else if (!param_allows(param, param->fallback)) {
        return REFUSE(errors, "the default of %s, %s, is outside its range", param->name, text);
    }
    return MPMRT_OK;
}

mpmrt_status declaration_to_param(const declaration *declaration, errors *errors, list *strings,
                                  param *param) {
    const char(*arguments)[ARGUMENT_SIZE] = declaration->arguments;
    int count = declaration->count;
    *param = (struct param){.range = ANY, .flags = PARAM_LIVE};
    TRY(check_name(errors, "parameter or state", arguments[0]));
    TRY(list_keep_string(strings, errors, arguments[0], ARGUMENT_SIZE, &param->name));
    TRY(list_keep_string(strings, errors, arguments[count - 2], ARGUMENT_SIZE, &param->unit));
    TRY(list_keep_string(strings, errors, arguments[count - 1], ARGUMENT_SIZE, &param->meaning));
    if (count == MAX_ARGUMENTS && !read_range(arguments[2], &param->range)) {
        return REFUSE(errors,
                      "the range of %s must be ANY, POSITIVE, NON_NEGATIVE or RANGE(low, high)",
                      param->name);
    }
    return read_default(arguments[1], errors, param);
}
