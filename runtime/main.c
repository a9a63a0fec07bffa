/* The mpmrt program. lua/mpmrt/cli.lua reads the command line. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "bind/interpreter.h"
#include "os/os.h"

static interpreter *running; /* a signal handler can reach nothing else */

/* A second Ctrl-C, while the first has not been obeyed, ends the program at once. */
static void on_interrupt(int number) {
    if (!interpreter_interrupt(running)) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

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
    os_on_exit(check_standard_output);
    running = interpreter_create();
    if (!running) {
        fputs("mpmrt: the host is out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    os_on_interrupt(on_interrupt);
    int status = interpreter_run(running, argc, argv);
    signal(SIGINT, SIG_DFL);
    interpreter_destroy(running);
    return status;
}
