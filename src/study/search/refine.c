/* Takes the lowest minima of a multistart fit to full precision. */
#include "src/study/search/minima.h"

#include "src/study/search/lockstep.h"

enum { FIRST_ITERATIONS = 30, PRECISE_ITERATIONS = 200, PRECISE_RESTARTS = 10 };

static const double PRECISE_TOLERANCE = 1e-14, ROUGH_TOLERANCE = 1e-5;

/* A restart forgets the scales and the damping, which a long descent may have left unsuitable. It also adds the
 * acceleration, which most minima do not need. */
void minima_descend_precisely(const Multistart *search, const bool *fixed, Oracle oracle, Estimate *estimate)
{
    const FitProblem *problem = search->problem;
    const Minima *found = &search->found;
    for (size_t i = 0; i < PRECISE_RESTARTS; i++) {
        const DescentOptions options = {INFINITY,
                                        i ? PRECISE_ITERATIONS : FIRST_ITERATIONS,
                                        problem->is_rough ? ROUGH_TOLERANCE : PRECISE_TOLERANCE,
                                        .is_central = true,
                                        .accelerates = i && !problem->is_rough,
                                        .fixed = fixed};
        const double before = estimate->squares;
        if (!least_squares_descend(problem, oracle, options, estimate))
            return;
        const double gain = before - estimate->squares - 1e-11 * found->negligible;
        if (gain <= 0.01 * before && (estimate->converged || estimate->squares > 2 * found->minima[0].squares))
            return;
    }
}

static void refine_minimum(void *data, size_t number, Oracle oracle, Arena *arena)
{
    (void)arena;
    Multistart *search = data;
    Estimate *estimate = &search->wave[number];
    for (size_t i = 0; i < search->problem->space.count; i++)
        estimate->steps[i].coarse = 0;
    minima_descend_precisely(search, NULL, oracle, estimate);
}

/* Loose descents that stopped far apart in one long valley prove to agree once they are refined. Each vouches only for
 * itself, since others with the same loose sum may lie anywhere. */
static size_t count_agreeing(const Multistart *search, const double *loose, size_t count)
{
    const double best = search->found.minima[0].squares;
    size_t agreeing = minima_count_starts_near(search, best);
    for (size_t i = 0; i < count; i++)
        agreeing += minima_are_near(search, best, search->wave[i].squares) &&
                    !minima_are_near(search, best, loose[i]) && minima_count_starts_near(search, loose[i]);
    return agreeing < search->squares.count ? agreeing : search->squares.count;
}

void minima_refine(Multistart *search)
{
    Minima *found = &search->found;

    const size_t count = minima_wave_size(search, found->count);
    double loose[MAX_MINIMA] = {0};
    for (size_t i = 0; i < count; i++) {
        estimate_copy(search->problem, &search->wave[i], &found->minima[i]);
        loose[i] = found->minima[i].squares;
    }
    lockstep_run(response_oracle(search->response), count, refine_minimum, search);
    found->count = 0;
    for (size_t i = 0; i < count; i++)
        minima_keep(search, &search->wave[i]);
    found->agreeing = count_agreeing(search, loose, count);
}
