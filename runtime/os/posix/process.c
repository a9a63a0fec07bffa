/* Processes on Linux. */
#define _GNU_SOURCE // NOLINT(bugprone-reserved-identifier): for environ, and to spawn in a folder
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/os.h"

static size_t count_of(const char *const *strings) {
    size_t count = 0;
    while (strings[count]) {
        count++;
    }
    return count;
}

/* Of two variables with one name, a program sees the first. */
static char **with_environment(const char *const *added) {
    size_t first = count_of(added);
    size_t rest = count_of((const char *const *)environ) + 1;
    char **all = malloc((first + rest) * sizeof *all);
    if (all) {
        memcpy(all, added, first * sizeof *all);
        memcpy(all + first, environ, rest * sizeof *all);
    }
    return all;
}

int64_t os_start(const os_command *command) {
    posix_spawn_file_actions_t actions;
    char **environment = with_environment(command->environment);
    pid_t child = 0;
    int error = environment ? posix_spawn_file_actions_init(&actions) : ENOMEM;
    if (error == 0) {
        posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
        posix_spawn_file_actions_adddup2(&actions, fileno(command->output), STDOUT_FILENO);
        posix_spawn_file_actions_adddup2(&actions, fileno(command->messages), STDERR_FILENO);
        posix_spawn_file_actions_addchdir_np(&actions, command->folder);
        error = posix_spawnp(&child, command->argv[0], &actions, NULL, (char *const *)command->argv,
                             environment);
        posix_spawn_file_actions_destroy(&actions);
    }
    free(environment);
    errno = error;
    return error ? -1 : child;
}

void os_begin_program(void) {
}

bool os_program_path(char path[OS_PATH_SIZE]) {
    return os_real_path("/proc/self/exe", path);
}

/* Not signal(), which would restart an interrupted wait. */
void os_on_interrupt(void (*handler)(int signal_number)) {
    sigaction(SIGINT, &(struct sigaction){.sa_handler = handler}, NULL);
}

void os_on_exit(void (*handler)(int status, void *unused)) {
    on_exit(handler, NULL);
}

int64_t os_start_self(const char *const *argv, FILE *output) {
    enum { EXIT_NOT_STARTED = 127 };
    fflush(NULL);
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        if (!output || dup2(fileno(output), STDOUT_FILENO) >= 0) {
            execv("/proc/self/exe", (char *const *)argv);
        }
        _exit(EXIT_NOT_STARTED);
    }
    return child;
}

bool os_wait_for_child(int64_t child, os_wait_mode mode, os_child_state *state) {
    int status = 0;
    pid_t ended = 0;
    if (mode == OS_KILL) {
        kill((pid_t)child, SIGKILL);
    }
    while ((ended = waitpid((pid_t)child, &status, mode == OS_POLL ? WNOHANG : 0)) < 0) {
        if (errno != EINTR) {
            return false;
        }
    }
    *state = (os_child_state){ended != 0, WEXITSTATUS(status),
                              WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : NULL};
    return true;
}
