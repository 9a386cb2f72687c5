/* A stream whose text ends up in an arena. */
#ifndef IMITAK_REPORT_CAPTURE_H
#define IMITAK_REPORT_CAPTURE_H

#include "runtime/base/arena.h"

#include <stdio.h>

/* It must not move while it is open. */
typedef struct {
    FILE *stream;
    char *text;
    size_t length;
} Capture;

FILE *capture_open(Capture *capture);
char *capture_close(Capture *capture, Arena *arena);

#endif
