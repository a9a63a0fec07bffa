-- The program's exit statuses.
return { DONE = 0, FAILED = 1, MISUSED = 2, NO_OPENGL = 3, INTERRUPTED = 130 }
