/* A file that is read whole, and then line by line and word by word, in place. */
#pragma once

#include "io/path_sandbox.h"

typedef struct input {
    errors *errors;
    const char *path;
    const path_sandbox *path_sandbox; /* may be NULL */
    char *bytes;                      /* a zero follows them */
    size_t size;

    char *next, *rest; /* the next line, and what is left of this one */
    size_t line;       /* from 1 */

    /* What the numbers so far say about points and commas, which may mark decimals or thousands. */
    struct {
        struct mark {
            size_t line; /* of the first number that has it, or 0 */
            char number[41];
            bool is_decimal; /* some number shows it to be */
        } point, comma;
        bool has_plain;      /* a number with neither */
        bool is_comma_usual; /* for decimals, as where semicolons part the columns */
    } marks;
} input;

/* Runs `read` on the file, which must not be empty, with numbers spelled as in C. */
mpmrt_status input_read(errors *errors, const path_sandbox *path_sandbox, const char *path,
                        mpmrt_status (*read)(input *input, void *result), void *result);

/* Refuses a file with zero bytes. */
mpmrt_status input_check_text(const input *input);

/* Refuses more than `most` of the `things`. */
mpmrt_status input_check_count(const input *input, double count, const char *things, double most);

/* The same for the lines that begin with one of the `initials`, which may have to be a word
 * by itself. It is far quicker than reading them. */
mpmrt_status input_check_lines(const input *input, const char *initials, bool is_word,
                               const char *things, double most);

/* Goes on to the next line, whatever ends it. Gives false after the last. */
bool input_line(input *input);

/* The next word of this line, or NULL. */
char *input_word(input *input);

/* The next word of this line or a later one, or NULL. */
char *input_any_word(input *input);

/* Whether the word is a number, with a decimal point or comma. It may be infinite or NaN. */
bool parse_number(const char *word, double *number);

/* Refuses a word that is NULL or not a finite number. A file whose marks may group digits, as in
 * 1,234, is refused when it ends. */
mpmrt_status input_number(input *input, const char *word, double *number);

/* Puts the path, and the line unless that is 0, before the message. */
void input_blame(const input *input, size_t line);

#define BAD_INPUT(input, line, ...)                                                                \
    (errors_set((input)->errors, __VA_ARGS__), input_blame(input, line),                           \
     (mpmrt_status)MPMRT_ERROR_FILE)
#define BAD_FILE(input, ...) BAD_INPUT(input, 0, __VA_ARGS__)
#define BAD_LINE(input, ...) BAD_INPUT(input, (input)->line, __VA_ARGS__)
