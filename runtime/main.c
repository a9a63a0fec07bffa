/* The mpmrt program. lua/mpmrt/cli.lua reads the command line. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "bind/interpreter.h"

static interpreter *running; /* a signal handler can reach nothing else */

/* A second Ctrl-C, while the first has not been obeyed, ends the program at once. */
static void on_interrupt(int number) {
    if (!interpreter_interrupt(running)) {
        signal(number, SIG_DFL);
        raise(number);
    }
}

int main(int argc, char **argv) {
    running = interpreter_create();
    if (!running) {
        fputs("mpmrt: the host is out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    struct sigaction action = {.sa_handler = on_interrupt};
    sigaction(SIGINT, &action, NULL);
    int status = interpreter_run(running, argc, argv);
    signal(SIGINT, SIG_DFL);
    interpreter_destroy(running);
    return status;
}
