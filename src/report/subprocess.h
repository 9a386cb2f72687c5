/* Runs another program, without a shell, and takes what it prints. */
#ifndef IMITAK_REPORT_SUBPROCESS_H
#define IMITAK_REPORT_SUBPROCESS_H

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    int error;      /* This is the errno that kept the program from starting, or 0. */
    bool stopped;   /* It was silent for too long, or the wait for it was interrupted, and so it was killed. */
    bool succeeded; /* It ended with status 0. */
    bool printed;   /* It wrote something to its standard output. */
} SubprocessResult;

/* The arguments end with NULL, and the first is looked for on the path. The program reads `input`, and its standard
 * output is copied to `output`, or dropped if that is NULL. It may be silent for so many seconds at a time. */
SubprocessResult subprocess_run(const char *const *arguments, const char *input, FILE *output, int seconds);

#endif
