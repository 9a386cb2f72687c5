/* What surrounds each call into the library. Whatever may allocate runs under a memory guard, so such a call is a pair:
 * a function that does the work on a struct, and the entry that guards it. */
#ifndef IMITAK_LIBRARY_CONTEXT_H
#define IMITAK_LIBRARY_CONTEXT_H

#include "runtime/base/diagnostics.h"
#include "src/library/public.h"

#include <locale.h>
#include <stdatomic.h>

typedef struct {
    ImitakSeverity severity;
    const char *text;
} ContextMessage;

struct ImitakContext {
    atomic_int interrupt;
    locale_t locale; /* It has the user's language, and the numbers of "C". */

    /* These belong to the last call. */
    Arena *arena;
    Diagnostics *diagnostics; /* What the work puts here becomes its last messages. */
    VEC(ContextMessage) messages;
    bool exhausted;
    char *report; /* It is released with free(). */
};

/* Runs work(data) in the default floating-point environment, and returns false if it ran out of memory. */
bool library_compute(void (*work)(void *data), void *data);

/* Does the same in the context's locale, having forgotten the last call. Returns the status of the work, or
 * IMITAK_NO_MEMORY. */
typedef ImitakStatus ContextWork(ImitakContext *context, void *data);
ImitakStatus context_call(ImitakContext *context, ContextWork *work, void *data);

/* Whatever the listener is given joins the messages of the present call. */
MessageListener context_listener(ImitakContext *context);

/* Reports a wrong argument, and returns IMITAK_REFUSED. A hint may follow. */
__attribute__((format(printf, 2, 3))) ImitakStatus context_refuse(ImitakContext *context, const char *format, ...);

/* Does what imitak_model_diagnostic does, for any list. */
int library_describe(const Diagnostics *diagnostics, size_t index, ImitakDiagnostic *diagnostic);

#endif
