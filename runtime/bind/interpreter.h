/* A Lua state that runs the command line. This header has no Lua types, so that main.c needs none.
 */
#pragma once

#include <stdbool.h>

typedef struct interpreter interpreter;

/* NULL if memory is short. */
interpreter *interpreter_create(void);
void interpreter_destroy(interpreter *interpreter);

/* Returns the exit status. */
int interpreter_run(interpreter *interpreter, int argc, char **argv);

/* Stops the script with an error; false if it is stopping already. Safe in a signal handler. */
bool interpreter_interrupt(interpreter *interpreter);
