/* Seeks the global minimum of the squares, by descending from the model's own values and from quasi-random points. */
#ifndef IMITAK_STUDY_SEARCH_MULTISTART_H
#define IMITAK_STUDY_SEARCH_MULTISTART_H

#include "src/study/search/estimate.h"
#include "src/study/search/response.h"

enum { MAX_MINIMA = 4 };

typedef struct {
    /* These are the lowest of the distinct minima, with the best first. There are none if every point was bad. */
    Estimate minima[MAX_MINIMA];
    size_t count;

    size_t starts;
    size_t agreeing;        /* So many of the starts came to the best sum of squares, or very near it. */
    double negligible;      /* A sum of squares below this is that of an exact fit. */
    bool leaves_only_noise; /* The best leaves so little, or so little pattern, that no other could be much better. */
} Minima;

/* With 0 `starts` it adds more until the best minimum looks like the global one. It keeps within the response's limit,
 * and leaves enough of that for a Jacobian. */
Minima multistart_fit(const FitProblem *problem, Response *response, size_t starts, Arena *arena);

#endif
