#include "gpu/source.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"

/* Mesa drops the source number of #line from some errors, so line numbers encode the file too. */
enum { LINES_PER_FILE = 100000, MAX_ERRORS = 6 };

static bool is_included(const source *source, const embedded_file *file) {
    for (size_t i = 0; i < source->files.count; i++) {
        if (source->files.items[i] == file) {
            return true;
        }
    }
    return false;
}

static const char *display_name(const embedded_file *file) {
    return file->origin ? file->origin : file->path;
}

/* A line's number in the file that the user sees, such as a script that holds GLSL in a string. */
static size_t display_line(const embedded_file *file, size_t line) {
    return line + (size_t)(file->origin ? file->line - 1 : 0);
}

static const embedded_file *find_file(shader shader, const char *path) {
    const embedded_file *file = embedded_find(shader.files[0], path);
    file = file ? file : embedded_find(shader.files[1], path);
    return file ? file : embedded_find(embedded_shaders, path);
}

/* A user's code may include only lib/, since the rest is free to change. */
static mpmrt_status find_included(shader shader, const embedded_file *from, size_t line,
                                  const char *path, errors *errors, const embedded_file **found) {
    *found = find_file(shader, path);
    if (*found && (!from->origin || strncmp(path, "lib/", 4) == 0)) {
        return MPMRT_OK;
    }
    spelling spelling = spelling_begin(path);
    for (const embedded_file *file = embedded_shaders; file->path; file++) {
        if (strncmp(file->path, "lib/", 4) == 0) {
            spelling_offer(&spelling, file->path);
        }
    }
    spelling_explain(&spelling, errors, "file of the shader library");
    return REFUSE(errors, "%s:%zu: %s", display_name(from), display_line(from, line),
                  errors->message);
}

// NOLINTNEXTLINE(misc-no-recursion): each file is entered once, which bounds the depth
static mpmrt_status add_file(source *source, errors *errors, shader shader,
                             const embedded_file *file) {
    TRY(list_reserve(&source->files, errors));
    list_append(&source->files, (void *)file);
    size_t base = source->files.count * LINES_PER_FILE;
    text_add(&source->glsl, "#line %zu\n", base + 1);

    const char *line = file->text;
    for (size_t number = 1; *line; number++) {
        int length = (int)strcspn(line, "\n");
        char copy[300] = "";
        char directive[16] = "";
        char path[256] = "";
        if (memchr(line, '#', (size_t)length)) {
            snprintf(copy, sizeof copy, "%.*s", length, line);
            sscanf(copy, " # %15[a-z] %*[\"<]%255[^\">]", directive, path);
        }
        if (strcmp(directive, "include") == 0) {
            const embedded_file *included = NULL;
            TRY(find_included(shader, file, number, path, errors, &included));
            TRY(is_included(source, included) ? MPMRT_OK
                                              : add_file(source, errors, shader, included));
            text_add(&source->glsl, "#line %zu\n", base + number + 1);
        } else if (strcmp(directive, "extension") == 0) { /* GLSL wants these before any code */
            text_add(&source->extensions, "#line %zu\n%s\n", base + number, copy);
            text_add(&source->glsl, "\n");
        } else {
            bool is_dropped =
                strcmp(directive, "version") == 0 || strcmp(copy, "#pragma once") == 0;
            text_add(&source->glsl, "%.*s\n", is_dropped ? 0 : length, line);
        }
        /* The #line after an include is lost if it is in a branch that is not taken. */
        if (file->origin && (strncmp(directive, "el", 2) == 0 || strcmp(directive, "endif") == 0) &&
            line[length - 1] != '\\') {
            text_add(&source->glsl, "#line %zu\n", base + number + 1);
        }
        line += length + (line[length] == '\n');
    }
    return MPMRT_OK;
}

static bool is_in_name(char c) {
    return isalnum((unsigned char)c) || c == '_';
}

/* Whether `name` is a word of the GLSL, anywhere but at `except`. */
static bool mentions(const char *glsl, const char *name, const char *except) {
    size_t length = strlen(name);
    for (const char *at = glsl; at && (at = strstr(at, name)); at += length) {
        if (at != except && (at == glsl || !is_in_name(at[-1])) && !is_in_name(at[length])) {
            return true;
        }
    }
    return false;
}

static void add_switches(text *glsl, shader shader, const char *line, const char *body) {
    while (line && *line) {
        int length = (int)strcspn(line, "\n");
        char name[128] = "";
        int start = 0;
        sscanf(line, "#define %n%127[A-Za-z0-9_]", &start, name);
        if (!name[0] || mentions(body, name, NULL) ||
            mentions(shader.switches[0], name, line + start) ||
            mentions(shader.switches[1], name, line + start)) {
            text_add(glsl, "%.*s\n", length, line);
        }
        line += length + (line[length] == '\n');
    }
}

mpmrt_status source_assemble(source *source, errors *errors, shader shader, bool is_software) {
    *source = (struct source){0};
    const embedded_file *main_file = find_file(shader, shader.path);
    if (!main_file) {
        return FAIL(errors, MPMRT_ERROR_DEVICE, "a bug in mpmrt: there is no shader %s",
                    shader.path);
    }
    TRY(add_file(source, errors, shader, main_file));
    text body = source->glsl;
    source->glsl = (text){.failed = body.failed || source->extensions.failed};
    text_add(&source->glsl, "#version 430 core\n%s#define SOFTWARE %d\n",
             text_string(&source->extensions), is_software);
    for (size_t i = 0; i < COUNT_OF(shader.switches); i++) {
        add_switches(&source->glsl, shader, shader.switches[i], text_string(&body));
    }
    if (shader.defines && *shader.defines) {
        text_add(&source->glsl, "%s\n", shader.defines);
    }
    text_add(&source->glsl, "%s", text_string(&body));
    text_free(&body);
    return text_check(&source->glsl, errors);
}

void source_free(source *source) {
    text_free(&source->glsl);
    text_free(&source->extensions);
    list_free(&source->files, NULL);
}

const char *source_name(const source *source) {
    return display_name(source->files.items[0]);
}

/* Parses the location that begins a line of a log: "0:12(3): " from Mesa, "0(12) : " from NVIDIA,
 * "ERROR: 0:12: " from others. Returns the rest of the line, or NULL. */
static const char *parse_location(const char *line, unsigned long *number) {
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

/* Undoes code_rename, so that a message shows the names that the user wrote. */
static void remove_tags(char *line) {
    for (char *tag; (tag = strstr(line, "_" NAME_TAG));) {
        const char *end = tag + 1 + strspn(tag + 1, "abcdefghijklmnopqrstuvwxyz0123456789");
        memmove(tag, end, strlen(end) + 1);
    }
}

/* A user's wrong signature or unclosed brace causes errors only in the built-in code after it, so
 * point at the user's code too. */
static void append_user_hint(const source *source, errors *errors) {
    for (size_t i = source->files.count; i > 0; i--) {
        const embedded_file *file = source->files.items[i - 1];
        if (file->origin && !embedded_find(embedded_shaders, file->origin)) {
            errors_append(errors,
                          "\n%s:%d: check this GLSL for a function with a wrong signature or no "
                          "body, an open brace, or a name that is reserved",
                          file->origin, file->line);
            return;
        }
    }
}

void source_explain(const source *source, errors *errors, const char *log) {
    errors_set(errors, "GLSL did not compile:");
    bool blamed_user = false;
    for (int shown = 0; *log && shown < MAX_ERRORS;) {
        size_t length = strcspn(log, "\n");
        char line[400];
        snprintf(line, sizeof line, "%.*s", (int)length, log);
        log += length + (log[length] == '\n');
        remove_tags(line);

        unsigned long number = 0;
        const char *what = parse_location(line, &number);
        size_t index = number / LINES_PER_FILE - 1;
        const embedded_file *file = index < source->files.count ? source->files.items[index] : NULL;
        bool is_heading = length == 0 || line[0] == '-' || strcmp(line, "Compute info") == 0;
        bool is_consequence = blamed_user && !(file && file->origin);
        if (is_heading || is_consequence || (what && strncmp(what, "warning", 7) == 0)) {
            continue;
        }
        if (what && file) {
            errors_append(errors, "\n%s:%zu: %s", display_name(file),
                          display_line(file, number % LINES_PER_FILE), what);
            blamed_user = file->origin;
        } else {
            errors_append(errors, "\n%s", line);
        }
        shown++;
    }
    if (!blamed_user) {
        append_user_hint(source, errors);
    }
}
