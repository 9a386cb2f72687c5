/* A trial is one row of parameters that an experiment is to evaluate. */
#ifndef IMITAK_STUDY_TRIAL_H
#define IMITAK_STUDY_TRIAL_H

#include "src/study/batch.h"

typedef struct {
    const double *values; /* There is one for each factor of the design. */
    PointDetail detail;
} Trial;

/* Fills `message` with trials, as bytes that can be sent to another process that has the same design. */
void trials_pack(Batch *message, const Design *design, const Trial *trials, size_t count);

/* Returns those trials, which point into the message. */
const Trial *trials_unpack(const Batch *message, const Design *design, size_t *count, Arena *arena);

#endif
