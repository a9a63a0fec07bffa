#include "gpu/source.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Mesa drops the source number of #line from some errors, so the line number carries the file. */
enum { LINES_PER_FILE = 100000, MOST_ERRORS = 6 };

static bool is_included(const source *source, const char *path) {
    for (size_t i = 0; i < source->paths.count; i++) {
        if (strcmp(source->paths.items[i], path) == 0) {
            return true;
        }
    }
    return false;
}

/* Whether the line is an #include, and of what. */
static bool parse_include(const char *line, size_t length, char path[static 256]) {
    char copy[300];
    snprintf(copy, sizeof copy, "%.*s", (int)length, line);
    return sscanf(copy, " # include %*[\"<]%255[^\">]", path) == 1;
}

static const char *find_file(shader shader, const char *path) {
    const char *text = shader.files ? embedded_find(shader.files, path) : NULL;
    return text ? text : embedded_find(embedded_shaders, path);
}

// NOLINTNEXTLINE(misc-no-recursion): each file is entered once, which bounds the depth
static mpmrt_status add_file(source *source, errors *errors, shader shader, const char *path) {
    TRY(list_reserve(&source->paths, errors));
    char *copy = strdup(path);
    if (!copy) {
        return OUT_OF_MEMORY(errors);
    }
    list_append(&source->paths, copy);
    size_t base = source->paths.count * LINES_PER_FILE;
    text_add(&source->glsl, "#line %zu\n", base + 1);

    const char *line = find_file(shader, path);
    for (size_t number = 1; *line; number++) {
        size_t length = strcspn(line, "\n");
        char included[256];
        if (!parse_include(line, length, included)) {
            text_add(&source->glsl, "%.*s\n", (int)length, line);
        } else if (!find_file(shader, included)) {
            return REFUSE(errors, "%s:%zu: the shader library has no file '%s'", path, number,
                          included);
        } else {
            if (!is_included(source, included)) {
                TRY(add_file(source, errors, shader, included));
            }
            text_add(&source->glsl, "#line %zu\n", base + number + 1);
        }
        line += length + (line[length] == '\n');
    }
    return MPMRT_OK;
}

mpmrt_status source_assemble(source *source, errors *errors, shader shader) {
    *source = (struct source){0};
    text_add(&source->glsl, "#version 430 core\n%s\n", shader.defines ? shader.defines : "");
    TRY(add_file(source, errors, shader, shader.path));
    return text_check(&source->glsl, errors);
}

void source_free(source *source) {
    text_free(&source->glsl);
    list_free(&source->paths, free);
}

/* Reads the place that begins a line of a log: "0:12(3): " from Mesa, "0(12) : " from NVIDIA,
 * "ERROR: 0:12: " from others. Gives what follows it, or NULL. */
static const char *parse_place(const char *line, unsigned long *number) {
    static const char *const formats[] = {"%*u:%15[0-9](%*u): %n", "%*u(%15[0-9]) : %n",
                                          "ERROR: %*u:%15[0-9]: %n"};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        char digits[16];
        int end = 0;
        if (sscanf(line, formats[i], digits, &end) == 1 && end > 0) {
            *number = strtoul(digits, NULL, 10);
            return line + end;
        }
    }
    return NULL;
}

void source_explain(const source *source, errors *errors, const char *log) {
    errors_set(errors, "GLSL did not compile:");
    for (int shown = 0; *log && shown < MOST_ERRORS;) {
        size_t length = strcspn(log, "\n");
        char line[400];
        snprintf(line, sizeof line, "%.*s", (int)length, log);
        log += length + (log[length] == '\n');

        unsigned long number = 0;
        const char *what = parse_place(line, &number);
        size_t file = number / LINES_PER_FILE;
        if (length == 0 || (what && strncmp(what, "warning", 7) == 0)) {
            continue;
        }
        if (what && file >= 1 && file <= source->paths.count) {
            errors_append(errors, "\n%s:%lu: %s", (const char *)source->paths.items[file - 1],
                          number % LINES_PER_FILE, what);
        } else {
            errors_append(errors, "\n%s", line);
        }
        shown++;
    }
}
