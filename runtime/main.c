/* The mpmrt program. lua/mpmrt/cli.lua reads the command line. */
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "bind/interpreter.h"

static interpreter *running; /* a signal handler can reach nothing else */

static void on_interrupt(int number) {
    (void)number;
    interpreter_interrupt(running);
}

int main(int argc, char **argv) {
    running = interpreter_create();
    if (!running) {
        fputs("mpmrt: the host is out of memory\n", stderr);
        return EXIT_FAILURE;
    }
    /* The handler serves once, so a second Ctrl-C ends the program at once. */
    struct sigaction action = {.sa_handler = on_interrupt, .sa_flags = (int)SA_RESETHAND};
    sigaction(SIGINT, &action, NULL);
    int status = interpreter_run(running, argc, argv);
    signal(SIGINT, SIG_DFL);
    interpreter_destroy(running);
    return status;
}
