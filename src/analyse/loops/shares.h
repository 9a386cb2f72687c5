/* Scores all the loops of one part at every sample. */
#ifndef IMITAK_ANALYSE_LOOPS_SHARES_H
#define IMITAK_ANALYSE_LOOPS_SHARES_H

#include "src/analyse/loops/cycles.h"

typedef struct {
    Scaled *totals;      /* Each sample has the sum of the sizes of the loops' scores. */
    double *means;       /* Each loop has its mean share, from 0 to 1, over the even samples whose total is not 0. */
    size_t active_count; /* There are this many such samples. */
} PartShares;

PartShares shares_find(const LoopGraph *graph, const CycleTree *tree, const ScoreSamples *samples, Arena *arena);

#endif
