/* The state that the stages of a multistart fit share: the lowest minima so far, and room for a wave of descents. */
#ifndef IMITAK_STUDY_SEARCH_MINIMA_H
#define IMITAK_STUDY_SEARCH_MINIMA_H

#include "src/study/search/least_squares.h"
#include "src/study/search/multistart.h"

/* A wave is a group of descents that go in lockstep. */
enum { WAVE_SIZE = 16 };

/* A descent that only has to tell which minimum it is near. */
#define LOOSE_DESCENT ((DescentOptions){INFINITY, 30, .tolerance = 1e-3})

typedef struct {
    const FitProblem *problem;
    Response *response;
    Arena *arena;
    Minima found;
    VEC(double) squares; /* Each independent start came to this sum. */
    size_t widest;       /* Memory allows no more descents in a wave. */
    Estimate wave[WAVE_SIZE];
} Multistart;

static inline bool multistart_goes_on(const Multistart *search)
{
    return !search->response->stopped && !search->response->exhausted;
}

/* Returns how many of the wanted descents the next wave should have, which is at least 1. */
size_t minima_wave_size(const Multistart *search, size_t wanted);

/* Sums that differ by rounding alone count as equal, so that the earlier start wins. */
bool minima_is_lower(const Multistart *search, double squares, double other);

/* Tells whether two loose descents may have come to the same minimum. */
bool minima_are_near(const Multistart *search, double squares, double other);
size_t minima_count_starts_near(const Multistart *search, double squares);

/* Copies an estimate into the place of a higher one of the same minimum, or else of the highest of all. */
void minima_keep(Multistart *search, const Estimate *estimate);

/* Looks along each parameter from the best minimum, and descends in the other valleys. It is defined in valleys.c. */
void minima_try_valleys(Multistart *search);

/* Makes the minima precise, and counts the starts that agree on the best. Both are defined in refine.c. The
 * parameters that `fixed` marks do not move, and it may be NULL. */
void minima_refine(Multistart *search);
void minima_descend_precisely(const Multistart *search, const bool *fixed, Oracle oracle, Estimate *estimate);

/* Settles the parameters of the best minimum that act in steps. It is defined in stairs.c. */
void minima_descend_stairs(Multistart *search);

#endif
