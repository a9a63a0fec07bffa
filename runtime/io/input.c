#include "io/input.h"

#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const char BLANKS[] = " \t\v\f";

static mpmrt_status load(input *input, FILE *file) {
    struct stat facts;
    if (fstat(fileno(file), &facts) != 0 || !S_ISREG(facts.st_mode)) {
        return BAD_FILE(input, "it is a folder or a device, and not a file");
    }
    input->size = (size_t)facts.st_size;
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

mpmrt_status input_read(errors *errors, const char *path,
                        mpmrt_status (*read)(input *input, void *result), void *result) {
    input input = {errors, path};
    FILE *file = fopen(path, "rb");
    if (!file) {
        return BAD_FILE(&input, "%s", strerror(errno));
    }
    mpmrt_status status = load(&input, file);
    fclose(file);
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    locale_t hosts = uselocale(plain);
    status = status ? status : read(&input, result);
    uselocale(hosts);
    freelocale(plain);
    free(input.bytes);
    return status;
}

mpmrt_status input_check_text(const input *input) {
    return strlen(input->bytes) == input->size
               ? MPMRT_OK
               : BAD_FILE(input, "it has zero bytes, so it is binary or UTF-16; save it as UTF-8");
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

mpmrt_status input_number(const input *input, const char *word, double *number) {
    if (!word || !*word) {
        return BAD_LINE(input, "a number is missing%s",
                        *input->next ? "" : "; the file is cut off");
    }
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
