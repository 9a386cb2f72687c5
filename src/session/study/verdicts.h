/* Says in words which of a study's differences can be told from zero. */
#ifndef IMITAK_SESSION_STUDY_VERDICTS_H
#define IMITAK_SESSION_STUDY_VERDICTS_H

#include "src/report/section.h"
#include "src/study/accumulator.h"
#include "src/study/design.h"

/* The caller sets the first two members, and zeroes the rest. The sentences become the section's findings. */
typedef struct {
    Section *section;
    const Design *design;

    uint64_t judged, single; /* So many points had several pairs of runs, and so many had one. */
} Verdicts;

/* Takes the closed accumulator of a point's differences from its baseline, which has at least one row. If the design is
 * final, its first column is the time. */
void verdicts_take(Verdicts *verdicts, uint64_t point, uint64_t baseline, Accumulator *accumulator);

void verdicts_finish(const Verdicts *verdicts);

#endif
