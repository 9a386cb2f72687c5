/* Measures how much a run's printed variables change when its step is halved. */
#ifndef IMITAK_SESSION_HALVING_H
#define IMITAK_SESSION_HALVING_H

#include "src/session/job.h"

typedef struct {
    const Column *column;
    Slot fine_slot;
    double difference, time; /* The runs differ most by this, at this time. */
    double size, coarse_size;
    double relative; /* This is the difference over the greatest size in the finer run. */
} ColumnChange;

typedef struct {
    VEC(ColumnChange) columns; /* They are in falling order of their relative changes. */
    double dt;                 /* This is the step of the coarser run. */
    double change;             /* This is the greatest relative change. It is infinite if a run failed. */
    double work;               /* About so many values were computed. */
    bool coarse_failed;        /* The coarser run failed after its start. */
} Halving;

typedef struct {
    Job *job;
    size_t run;
    Run *coarse, *fine; /* The caller frees these if memory runs out. */
} RunPair;

/* Compares the run's own model with its copy at half the step. */
Halving halving_compare(RunPair *pair, const Model *model, Arena *arena, Diagnostics *errors);

/* Does the same at another step and, unless it is NULL, with another method. It reports nothing, and gives no columns.
 */
Halving halving_try(RunPair *pair, double dt, const char *method);

#endif
