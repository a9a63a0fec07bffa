/* The mpmrt program. lua/mpmrt/cli.lua reads the command line. */
#include <stdio.h>
#include <stdlib.h>

#include "bind/interpreter.h"
#include "os/os.h"

/* Results go to standard output, so failing to write them fails the program. As an exit handler,
 * this also runs after a script's os.exit. */
static void check_standard_output(int status, void *unused) {
    (void)unused;
    if (fflush(stdout) == 0 && !ferror(stdout)) {
        return;
    }
    fputs("mpmrt: cannot write to standard output, so results are lost; is the disk full?\n",
          stderr);
    if (status == EXIT_SUCCESS) {
        fflush(NULL);
        _Exit(EXIT_FAILURE);
    }
}

int main(int argc, char **argv) {
    (void)argc;
    os_begin_program();
    os_on_exit(check_standard_output);
    return interpreter_run(argv);
}
