/* Cuts a run into periods, in each of which one loop of a part is the strongest. */
#ifndef IMITAK_ANALYSE_LOOPS_DOMINANCE_H
#define IMITAK_ANALYSE_LOOPS_DOMINANCE_H

#include "src/analyse/loops/loops.h"

enum { MAX_PERIODS = 12 };

typedef struct {
    double from, to;
    const FeedbackLoop *leader; /* This listed loop has the greatest mean share. It is NULL if none is active. */
    double share;               /* This is that mean. */
} DominancePeriod;

typedef struct {
    VEC(DominancePeriod) periods;

    /* The lead changes this many times. If that gives more than MAX_PERIODS, brief periods are joined to others. */
    size_t change_count;
} Dominance;

Dominance dominance_find(const LoopAnalysis *analysis, const LoopPart *part, Arena *arena);

#endif
