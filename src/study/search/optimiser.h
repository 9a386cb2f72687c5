/* Seeks the best point of a whole space, within the limit of a response. */
#ifndef IMITAK_STUDY_SEARCH_OPTIMISER_H
#define IMITAK_STUDY_SEARCH_OPTIMISER_H

#include "src/study/search/profile.h"
#include "src/study/search/response.h"

typedef struct {
    Candidate best; /* Its rank is the worst if every point failed. */
    Candidate own;  /* This is the point of the model's own values. */
    const double *constraint_scales;
    const Profile *profiles; /* Each parameter has one, which is empty if the search ended first. */

    bool tried_all;   /* The parameters are discrete, and every choice of them was evaluated. */
    bool cut_short;   /* The budget ended the search while it might still have improved. */
    bool met_several; /* The local searches came to optima of different worth. */
} Optimum;

Optimum optimiser_search(const OptimisationProblem *problem, Response *response, Arena *arena);

#endif
