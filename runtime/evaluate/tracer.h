/* The evaluator that finds out why a value is not finite. It is slow, and runs only after a fault. */
#ifndef IMITAK_RUNTIME_EVALUATE_TRACER_H
#define IMITAK_RUNTIME_EVALUATE_TRACER_H

#include "runtime/run.h"

#define NO_SLOT UINT32_MAX

/* An operation that made an infinity or a NaN out of finite operands. */
typedef struct {
    Op op;
    const Site *site;       /* or NULL */
    uint32_t extent;        /* of a subscript */
    Slot divisor;           /* where operand b was read, or NO_SLOT */
    const double *operands; /* for a call, its numbers */
    int count;
    double result;
} Cause;

/* One that is `repeating` goes over code that has just run, and so repeats no call that has an effect. */
Tracer *tracer_new(const Model *model, bool repeating);
void tracer_free(Tracer *tracer); /* accepts NULL */

/* Has the effect of bytecode_run on the run's slots. */
void tracer_run(Tracer *tracer, Run *run, Code code);

/* For a slot that is not finite: the cause, or NULL if that was not in the code traced. */
const Cause *tracer_cause(const Tracer *tracer, Slot slot);

/* The first watched slot through which the fault passed on its way to this one, or else this one. */
Slot tracer_first_victim(const Tracer *tracer, Slot slot);

#endif
