#include "io/input.h"

#include <errno.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/limits.h"
#include "os/os.h"

static const char BLANKS[] = " \t\v\f";

static mpmrt_status load(input *input, FILE *file) {
    input->bytes = calloc(input->size + 1, 1);
    if (!input->bytes) {
        return OUT_OF_MEMORY(input->errors);
    }
    if (fread(input->bytes, 1, input->size, file) != input->size) {
        return BAD_FILE(input, "%s", strerror(errno));
    }
    input->next = input->bytes + (strncmp(input->bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0);
    input->rest = input->bytes + input->size;
    return input->next + strspn(input->next, " \t\r\n") == input->rest
               ? BAD_FILE(input, "the file is empty")
               : MPMRT_OK;
}

/* Refuses a file that mixes points and commas, or whose only mark may group thousands. */
static mpmrt_status check_marks(const input *input) {
    const struct mark *point = &input->marks.point;
    const struct mark *comma = &input->marks.comma;
    if (point->line && comma->line) {
        return BAD_INPUT(input, comma->line,
                         "'%s' has a comma, and other numbers have a point; save them with one "
                         "decimal mark and no thousands separator",
                         comma->number);
    }
    const struct mark *unusual = input->marks.is_comma_usual ? point : comma;
    bool may_group = !unusual->is_decimal && (unusual == comma || input->marks.has_plain);
    return unusual->line && may_group
               ? BAD_INPUT(input, unusual->line,
                           "the mark in '%s' may be for decimals or thousands; save the numbers "
                           "with no thousands separator, or with 4 decimals",
                           unusual->number)
               : MPMRT_OK;
}

mpmrt_status input_read(errors *errors, const path_sandbox *sandbox, const char *path,
                        mpmrt_status (*read)(input *input, void *result), void *result) {
    input input = {errors, path, sandbox};
    TRY(path_sandbox_check_read(sandbox, errors, path));
    os_file_info info = os_path_info(path);
    if (info.kind == OS_PIPE || info.kind == OS_FOLDER_OR_DEVICE) { /* opening a pipe would wait */
        return BAD_FILE(&input, "it is a folder or a device, and not a file");
    }
    input.size = (size_t)info.size;
    TRY(input_check_count(&input, (double)input.size, "bytes", MAX_FILE_BYTES));
    FILE *file = os_open(path, OS_READ);
    if (!file) {
        return BAD_FILE(&input, "%s", strerror(errno));
    }
    mpmrt_status status = load(&input, file);
    fclose(file);
    status = status ? status : read(&input, result);
    status = status ? status : check_marks(&input);
    free(input.bytes);
    return status;
}

mpmrt_status input_check_text(const input *input) {
    return strlen(input->bytes) == input->size
               ? MPMRT_OK
               : BAD_FILE(input, "it has zero bytes, so it is binary or UTF-16; save it as UTF-8");
}

mpmrt_status input_check_count(const input *input, double count, const char *things, double limit) {
    if (check_limit(input->errors, "it", count, things, limit)) {
        input_blame(input, 0);
        return MPMRT_ERROR_FILE;
    }
    return MPMRT_OK;
}

mpmrt_status input_check_lines(const input *input, const char *initials, bool is_word,
                               const char *things, double limit) {
    bool is_initial[UCHAR_MAX + 1] = {false};
    for (; *initials; initials++) {
        is_initial[(unsigned char)*initials] = true;
    }
    size_t count = 0;
    bool is_first = true;
    for (const char *c = input->next; *c; c++) {
        count += is_first && is_initial[(unsigned char)*c] && (!is_word || c[1] == ' ');
        is_first = *c == '\n' || *c == '\r' || (is_first && *c == ' ');
    }
    return input_check_count(input, (double)count, things, limit);
}

bool input_line(input *input) {
    input->rest = input->next;
    if (!*input->next) {
        return false;
    }
    char *end = input->next + strcspn(input->next, "\r\n");
    input->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != '\0');
    *end = '\0';
    input->line++;
    return true;
}

char *input_word(input *input) {
    char *word = input->rest + strspn(input->rest, BLANKS);
    char *end = word + strcspn(word, BLANKS);
    input->rest = end + (*end != '\0');
    *end = '\0';
    return *word ? word : NULL;
}

char *input_any_word(input *input) {
    char *word = input_word(input);
    while (!word && input_line(input)) {
        word = input_word(input);
    }
    return word;
}

bool parse_number(const char *word, double *number) {
    char *end = NULL;
    *number = strtod(word, &end);
    char copy[64];
    if (*end == ',' && end[1] != '\0' && strlen(word) < sizeof copy) {
        memcpy(copy, word, strlen(word) + 1);
        copy[end - word] = '.';
        *number = strtod(copy, &end);
    }
    return *word != '\0' && *end == '\0';
}

static void record_marks(input *input, const char *word) {
    const char *first = word + strspn(word, "+-");
    size_t digits = strspn(first, "0123456789");
    if (first[digits] != '.' && first[digits] != ',') {
        input->marks.has_plain = true;
        return;
    }
    struct mark *mark = first[digits] == '.' ? &input->marks.point : &input->marks.comma;
    /* A thousands separator has 1 to 3 digits before it, the first not 0, and exactly 3 after. */
    mark->is_decimal |= digits < 1 || digits > 3 || *first == '0' || strlen(first + digits) != 4;
    if (!mark->line) {
        mark->line = input->line;
        snprintf(mark->number, sizeof mark->number, "%s", word);
    }
}

mpmrt_status input_number(input *input, const char *word, double *number) {
    if (!word || !*word) {
        return BAD_LINE(input, "a number is missing%s",
                        *input->next ? "" : "; the file is cut off");
    }
    record_marks(input, word);
    return parse_number(word, number) && isfinite(*number)
               ? MPMRT_OK
               : BAD_LINE(input, "'%.40s' is not a finite number", word);
}

void input_blame(const input *input, size_t line) {
    errors *errors = input->errors;
    if (line) {
        errors_set(errors, "line %zu: %s", line, errors->message);
    }
    errors_set(errors, "cannot read %s: %s", input->path, errors->message);
}
