/* A call with memory cannot be made a second time, and no slot keeps its value. So the run is made on a copy of the
 * model in which such calls also write to a log. The run itself gives the same numbers. */
#ifndef IMITAK_ANALYSE_LOOPS_CALL_LOG_H
#define IMITAK_ANALYSE_LOOPS_CALL_LOG_H

#include "runtime/model/model.h"
#include "src/analyse/loops/scope.h"

/* This tells of the latest call at one place in the source, for each element. */
typedef struct {
    Routine logging; /* It comes first, so that a site leads from its routine to the record. */
    const Routine *routine;
    size_t count;
    double *values;

    /* These two are NULL unless the call is random. */
    Cell *streams;
    double *means; /* Each is what stochastic_mean gave. */
} LoggedCall;

/* Returns the cells of a random call as they were before it. The cells as they were after it follow them. */
static inline Cell *call_log_stream(const LoggedCall *logged, size_t element)
{
    return logged->streams + 2 * element * logged->routine->cells;
}

typedef struct {
    const Model *model; /* Only one run at a time may be made of this copy. */

    /* It is indexed by Site.warning, which tells the calls apart, and has NULL for those outside the scope. */
    LoggedCall *const *calls;
} CallLog;

CallLog call_log_new(const Model *model, const LinkScope *scope, Arena *arena);

#endif
