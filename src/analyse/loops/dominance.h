/* Cuts a run into periods, by which loop of a part is the strongest and with which polarity. */
#ifndef IMITAK_ANALYSE_LOOPS_DOMINANCE_H
#define IMITAK_ANALYSE_LOOPS_DOMINANCE_H

#include "src/analyse/loops/loops.h"

enum { MAX_PERIODS = 12 };

typedef struct {
    const FeedbackLoop *loop; /* This listed loop has the greatest share. It is NULL if none is active. */
    bool reinforces;          /* This is its polarity while it leads. */
    double time_share;        /* It leads for this percentage of the period. */
} LoopLead;

typedef struct {
    double from, to;
    VEC(LoopLead) leads; /* If there are several, they alternate. The one that lasts longest is first. */
    double share;        /* This is the mean share of the first loop. */
} DominancePeriod;

/* If there would be more than MAX_PERIODS, brief periods are joined into ones with several leads. */
typedef VEC(DominancePeriod) Dominance;

Dominance dominance_find(const LoopAnalysis *analysis, const LoopPart *part, Arena *arena);

#endif
