/* The program's Lua state, which runs the command line and which Ctrl-C interrupts. */
#pragma once

/* `argv` ends with NULL, as main's does. Returns the exit status. */
int interpreter_run(char **argv);
