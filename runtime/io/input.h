/* A file that is loaded whole, and then cut into lines and words in place. */
#pragma once

#include "io/path_sandbox.h"

typedef struct input {
    errors *errors;
    const char *path;
    const path_sandbox *sandbox; /* may be NULL */
    char *bytes;                 /* followed by a zero byte */
    size_t size;

    char *next, *rest; /* the next line, and the unread part of the current line */
    size_t line;       /* from 1 */

    /* How the numbers so far use points and commas, which may mark decimals or group thousands. */
    struct {
        struct mark {
            size_t line;     /* of the first number with this mark, or 0 */
            char number[41]; /* that number, for messages */
            bool is_decimal; /* some number proves that it is a decimal mark */
        } point, comma;
        bool has_plain;      /* some number has neither mark */
        bool is_comma_usual; /* decimal commas are expected, as between semicolons */
    } marks;
} input;

/* Loads a file, which must not be empty, and runs `read` on it. */
mpmrt_status input_read(errors *errors, const path_sandbox *sandbox, const char *path,
                        mpmrt_status (*read)(input *input, void *result), void *result);

/* Refuses a file with zero bytes. */
mpmrt_status input_check_text(const input *input);

/* Refuses a count above `limit`. `things` is the plural noun for the message. */
mpmrt_status input_check_count(const input *input, double count, const char *things, double limit);

/* As input_check_count, for the lines that begin with one of the `initials`; with `is_word`, a
 * space must follow it. This refuses a huge file much sooner than parsing would. */
mpmrt_status input_check_lines(const input *input, const char *initials, bool is_word,
                               const char *things, double limit);

/* Advances to the next line, with any kind of line ending. Returns false after the last. */
bool input_line(input *input);

/* The next word of this line, or NULL. */
char *input_word(input *input);

/* The next word of this line or a later one, or NULL. */
char *input_any_word(input *input);

/* Whether the word is a number, with a decimal point or comma. It may be infinite or NaN. */
bool parse_number(const char *word, double *number);

/* Refuses a word that is NULL or not a finite number. If the numbers' marks may group
 * thousands, as in 1,234, input_read refuses the file at the end. */
mpmrt_status input_number(input *input, const char *word, double *number);

/* Puts the path before the current message, and the line too unless that is 0. */
void input_blame(const input *input, size_t line);

#define BAD_INPUT(input, line, ...)                                                                \
    (errors_set((input)->errors, __VA_ARGS__), input_blame(input, line),                           \
     (mpmrt_status)MPMRT_ERROR_FILE)
#define BAD_FILE(input, ...) BAD_INPUT(input, 0, __VA_ARGS__)
#define BAD_LINE(input, ...) BAD_INPUT(input, (input)->line, __VA_ARGS__)
