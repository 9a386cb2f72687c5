/* A line on standard error that shows how far long work has come. Nothing is drawn unless that is a terminal, nor in
 * the first second. One thread uses it at a time. */
#ifndef IMITAK_CLI_PROGRESS_H
#define IMITAK_CLI_PROGRESS_H

#include <stdbool.h>

typedef struct {
    bool enabled, drawn;
    double started, due; /* seconds */
} Progress;

Progress progress_start(void);

/* Whether it is time to draw again. It is cheap, so ask before composing the label. */
bool progress_is_due(const Progress *progress);

/* Draws the label, then the share that is done (from 0 to 1) with the time left, unless it is NaN. */
__attribute__((format(printf, 3, 4))) void progress_show(Progress *progress, double share, const char *format, ...);

/* Wipes the line. Call it before anything else is written to the terminal, and at the end. */
void progress_clear(Progress *progress);

#endif
