/* What the runtime needs of the operating system beyond standard C. Each system implements it in
 * one subfolder. Paths are in UTF-8. A function that fails leaves its reason in errno. */
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

extern const char os_name[]; /* "linux" or "windows" */

/* ---- Files and folders ----------------------------------------------------------------------- */

enum { OS_PATH_SIZE = 4096 };

extern const char os_separators[]; /* the characters that end a folder's name in a path */

/* The length of a path's drive or network share, which is 0 where there are none. */
size_t os_root_length(const char *path);

/* The path from the root, with `/` between its parts. The file need not exist. */
bool os_absolute_path(const char *path, char absolute[OS_PATH_SIZE]);

typedef struct os_file_info {
    /* OS_UNKNOWN means that the system will not say, as in a folder that may not be searched. */
    enum { OS_MISSING, OS_UNKNOWN, OS_REGULAR, OS_PIPE, OS_FOLDER_OR_DEVICE } kind;
    uint64_t size;
} os_file_info;

/* Follows links, and does not open the file, since opening a pipe would wait. */
os_file_info os_path_info(const char *path);
os_file_info os_stream_info(FILE *file);
bool os_is_link(const char *path);

/* The absolute path of an existing file, with no links, `.` or `..` in it, and with `/` between its
 * parts. */
bool os_real_path(const char *path, char real[OS_PATH_SIZE]);

typedef enum os_open_mode { OS_READ, OS_WRITE, OS_APPEND } os_open_mode;

/* Opens a binary file that child processes do not inherit. */
FILE *os_open(const char *path, os_open_mode mode);

/* Makes an empty file with a new name, in the folder for temporary files. */
bool os_make_temporary(char path[OS_PATH_SIZE]);

/* Makes a new, empty file that is the caller's alone until it releases the claim. It waits while
 * another process has claimed that path, and replaces anything else there, without following a
 * link. Returns the claim, or -1. */
int os_claim_file(const char *path);
FILE *os_open_claimed(int claim);
void os_release_file(int claim);

/* As fwrite, but faster for small pieces, since it does not lock the stream. */
void os_write_unlocked(FILE *file, const void *data, size_t size);

/* These wait until a flushed file, or the entries of the folder that holds `path`, are on disk. */
bool os_sync_file(FILE *file);
void os_sync_folder_of(const char *path);

/* Renames a file in one atomic step, replacing any file at `to`. */
bool os_replace_file(const char *from, const char *to);
bool os_remove_file(const char *path);

/* Succeeds if the folder exists already. */
bool os_make_folder(const char *path);

/* Fails unless the folder is empty. */
bool os_remove_folder(const char *path);

/* Calls `visit` for each entry, `.` and `..` included. An unreadable folder has none. */
void os_list_folder(const char *path, void (*visit)(void *user, const char *name), void *user);

/* Locks a folder until this process ends. Returns false only if another holder has the lock. */
bool os_lock_folder(const char *path);

bool os_is_terminal(FILE *stream);

/* ---- Text ------------------------------------------------------------------------------------ */

bool os_equal_ignoring_case(const char *a, const char *b);

/* Makes this thread read and write text as the "C" locale does, whatever the host has chosen.
 * Returns the locale to restore. On Windows, it holds for all threads until all have restored it.
 */
void *os_use_c_locale(void);
void os_restore_locale(void *previous);

/* ---- The machine and its threads ------------------------------------------------------------- */

/* Seconds on a clock that never goes back. */
double os_seconds(void);
void os_sleep(double seconds);
double os_memory_bytes(void);
bool os_has_display(void);

/* The cores on which this process may run. */
int os_core_count(void);

typedef uintptr_t os_thread; /* may be compared with == */

/* The new thread receives no signals, which are for the host's own threads. */
bool os_thread_start(os_thread *thread, void *(*run)(void *argument), void *argument);
void os_thread_join(os_thread thread);
os_thread os_thread_current(void);

/* ---- Other programs -------------------------------------------------------------------------- */

/* No shell reads any of it. Both lists end with NULL. */
typedef struct os_command {
    const char *const *argv;        /* the first is looked up on the PATH */
    const char *const *environment; /* NAME=value, besides this process's own */
    const char *folder;             /* that it works in */
    FILE *output, *messages;        /* its standard output and error; it has no input */
} os_command;

/* Returns the child's id, or -1, with ENOENT if there is no such program. */
int64_t os_start(const os_command *command);

typedef enum os_wait_mode { OS_POLL, OS_KILL, OS_WAIT } os_wait_mode;

typedef struct os_child_state {
    bool has_ended;
    int exit_status;
    const char *signal_name; /* NULL unless a signal ended the child */
} os_child_state;

/* OS_POLL returns at once, OS_KILL when it has killed the child, and OS_WAIT when the child ends.
 */
bool os_wait_for_child(int64_t child, os_wait_mode mode, os_child_state *state);

/* ---- Only for the mpmrt program, since a library must leave these to its host ---------------- */

/* Makes the standard streams pass bytes on unchanged, and a terminal show them as UTF-8. */
void os_begin_program(void);

bool os_program_path(char path[OS_PATH_SIZE]);

/* Handles Ctrl-C, which then also ends any wait. signal(SIGINT, SIG_DFL) undoes it. */
void os_on_interrupt(void (*handler)(int signal_number));

/* As atexit, but the handler is told the exit status, or 0 if that is not known. Its second
 * argument is NULL. */
void os_on_exit(void (*handler)(int status, void *unused));

/* Runs this program again, as a child that dies with its parent. Its standard output goes to
 * `output`, unless that is NULL. Returns its id, or -1. */
int64_t os_start_self(const char *const *argv, FILE *output);
