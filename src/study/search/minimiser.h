/* Makes one search with one of NLopt's algorithms. */
#ifndef IMITAK_STUDY_SEARCH_MINIMISER_H
#define IMITAK_STUDY_SEARCH_MINIMISER_H

#include "src/study/search/objective.h"

typedef enum {
    ALGORITHM_DIRECT,   /* Jones's dividing rectangles, which is global. */
    ALGORITHM_DIRECT_L, /* Gablonsky's form of it, which leans towards the best point. */
    ALGORITHM_CRS,      /* Price's controlled random search, which is global. */
    ALGORITHM_SLSQP,    /* Kraft's sequential quadratic programming, which is local and needs slopes. */
    ALGORITHM_SUBPLEX,  /* Rowan's subplex, which is local and bears steps and kinks. */
    ALGORITHM_SIMPLEX,  /* Nelder and Mead's simplex, which is local and follows valleys. */
} Algorithm;

typedef struct {
    Algorithm algorithm;
    const double *start; /* A search that keeps some parameters keeps them at these values. */
    uint64_t points;     /* It evaluates about so many at most. */
    uint64_t seed;
    double step;       /* A local search starts with moves of this share of each interval. */
    bool moves_levels; /* The discrete parameters move too. It does not suit SLSQP. */
    bool logarithmic;  /* This is as in interval_at, and suits only a global search. */

    /* A point that meets the conditions is better than any that does not. Otherwise a violation adds to the cost. */
    bool prefers_feasible;

    Candidate best; /* The search leaves its best point here. */
    bool converged; /* It ended by itself, and not for a limit. */
} Minimiser;

void minimiser_run(Minimiser *minimiser, const Objective *objective, Oracle oracle, Arena *arena);

#endif
