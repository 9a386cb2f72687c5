/* Says in words which of a study's differences can be told from zero. */
#ifndef IMITAK_SESSION_STUDY_VERDICTS_H
#define IMITAK_SESSION_STUDY_VERDICTS_H

#include "src/report/section.h"
#include "src/session/study/operands.h"
#include "src/study/design.h"

/* The caller sets the first four members, and zeroes the rest. The sentences become the section's findings. */
typedef struct {
    Section *section;
    const Design *design;
    const OperandSizes *operands; /* They belong to the point that is being taken. */
    bool is_random;

    bool has_same;           /* Some result was called the same. */
    uint64_t judged, single; /* So many points had several pairs of runs, and so many had one. */
} Verdicts;

/* Takes the closed accumulator of a point's differences from its baseline, which has at least one row. If the design is
 * final, its first column is the time. */
void verdicts_take(Verdicts *verdicts, uint64_t point, uint64_t baseline, Accumulator *accumulator);

void verdicts_finish(const Verdicts *verdicts);

#endif
