/* How long work shows its progress. Only the thread that started the work calls these functions. */
#ifndef IMITAK_SESSION_PROGRESS_H
#define IMITAK_SESSION_PROGRESS_H

#include "runtime/run.h"

/* A zeroed display shows nothing. Otherwise all its functions are set. */
typedef struct {
    void (*begin)(void *data); /* A run, or the study of one, begins. */

    /* Says whether it is time for `show`. It is asked often, and must be cheap. */
    bool (*is_due)(void *data);

    /* The share that is done is from 0 to 1, or NaN if it is not known. */
    void (*show)(void *data, double share, const char *label);

    /* It is called before a message is written, and at the end. */
    void (*clear)(void *data);

    void *data;
    bool among_rows; /* The rows of the results appear in the same place, so it is cleared before those too. */
} ProgressDisplay;

static inline void progress_begin(const ProgressDisplay *display)
{
    if (display->begin)
        display->begin(display->data);
}

static inline bool progress_is_due(const ProgressDisplay *display)
{
    return display->is_due && display->is_due(display->data);
}

static inline void progress_clear(const ProgressDisplay *display)
{
    if (display->clear)
        display->clear(display->data);
}

/* Call it only when progress_is_due, so that no label is composed in vain. */
__attribute__((format(printf, 3, 4))) void progress_show(const ProgressDisplay *display, double share,
                                                         const char *format, ...);

/* Does the same with the time that a run has reached. */
void progress_show_run(const ProgressDisplay *display, const Run *run);

#endif
