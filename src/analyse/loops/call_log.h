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
    Cell *streams; /* These are the cells as they were before a random call. It is NULL for any other. */
} LoggedCall;

typedef struct {
    const Model *model; /* Only one run at a time may be made of this copy. */

    /* It is indexed by Site.warning, which tells the calls apart, and has NULL for those outside the scope. */
    LoggedCall *const *calls;
} CallLog;

CallLog call_log_new(const Model *model, const LinkScope *scope, Arena *arena);

#endif
