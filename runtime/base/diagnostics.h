/* Errors and warnings are gathered in a list, and printed by one function. Their spans point into sources, which must
 * outlive the list. The caller translates each format. */
#ifndef IMITAK_RUNTIME_BASE_DIAGNOSTICS_H
#define IMITAK_RUNTIME_BASE_DIAGNOSTICS_H

#include "runtime/base/map.h"
#include "runtime/base/source.h"

#include <stdbool.h>
#include <stdio.h>

/* A note adds a second place to the error or warning before it. */
typedef enum { SEVERITY_ERROR, SEVERITY_WARNING, SEVERITY_NOTE } Severity;

typedef struct {
    Severity severity;
    Span span;
    const char *message;
    const char *hint; /* It is NULL if there is no hint. */
} Diagnostic;

/* Past this many errors, or warnings, the rest are only counted. */
enum { MAX_DIAGNOSTICS = 200 };

typedef struct {
    Arena *arena;
    VEC(Diagnostic) list;

    /* This counts every error reported, even one that was not kept. Compare it before and after a piece of work to see
     * whether that failed. */
    size_t errors;

    size_t incomplete_errors; /* This counts the errors that a further statement could mend. */
    size_t printed;           /* diagnostics_print has printed this many items of the list. */

    /* This set makes sure that a message repeated at the same place, as by reruns and macros, is kept only once. */
    Map seen;

    /* These count the errors and the warnings that were kept, and those that MAX_DIAGNOSTICS left out. */
    size_t kept[SEVERITY_NOTE], omitted;

    bool dropping; /* The last error or warning was not kept, so its hint and notes are dropped too. */
} Diagnostics;

Diagnostics *diagnostics_new(void);
void diagnostics_free(Diagnostics *diagnostics); /* It accepts NULL. */

__attribute__((format(printf, 3, 4))) void diagnose_error(Diagnostics *diagnostics, Span span, const char *format, ...);
__attribute__((format(printf, 3, 4))) void diagnose_warning(Diagnostics *diagnostics, Span span, const char *format,
                                                            ...);
__attribute__((format(printf, 3, 4))) void diagnose_note(Diagnostics *diagnostics, Span span, const char *format, ...);

/* Adds a note that has no span and belongs to no error or warning. It tells the user of something that was done. */
__attribute__((format(printf, 2, 3))) void diagnose_info(Diagnostics *diagnostics, const char *format, ...);

/* Gives the last diagnostic its hint. */
__attribute__((format(printf, 2, 3))) void diagnose_hint(Diagnostics *diagnostics, const char *format, ...);

/* Marks the last error as one of omission: the model is incomplete, but may be right as far as it goes. The REPL keeps
 * a statement that causes only such errors. */
void diagnose_incomplete(Diagnostics *diagnostics);

/* These add a copy of one diagnostic, and copies of all those in `from`. */
void diagnostics_add(Diagnostics *to, const Diagnostic *item);
void diagnostics_append(Diagnostics *to, const Diagnostics *from);

/* Lets the messages so far be given again, and stops counting them towards the limit. */
void diagnostics_forget(Diagnostics *diagnostics);

/* Sorts the diagnostics that are not printed yet by their position within each source. A note stays with its error or
 * warning. */
void diagnostics_sort(Diagnostics *diagnostics);

/* Prints the diagnostics that are not printed yet. Each has `file:line:column: error: …`, the source line, a caret and
 * the hint. */
void diagnostics_print(Diagnostics *diagnostics, FILE *stream);

/* Returns what diagnostics_print would write. The caller frees it. */
char *diagnostics_text(Diagnostics *diagnostics);

/* A listener is given messages one at a time, each as it would be printed, with its hint and its notes. */
typedef struct {
    void (*take)(void *data, Severity severity, const char *text);
    void *data;
    /* If this is set, it is given each diagnostic as it is, and `take` gets only what has no other form than a text. */
    void (*take_item)(void *data, const Diagnostic *item);
} MessageListener;

/* Does what diagnostics_print does, but to a listener. */
void diagnostics_send(Diagnostics *diagnostics, MessageListener listener);

#endif
