/* Takes the lowest minima of a multistart fit to full precision. The squares are a staircase in a parameter that acts
 * in steps, and the solver may stop on any stair near the lowest, so those are then tried in turn. */
#include "src/study/search/minima.h"

#include "runtime/base/memory.h"
#include "src/study/search/lockstep.h"

enum { FIRST_ITERATIONS = 30, PRECISE_ITERATIONS = 200, PRECISE_RESTARTS = 10, MOST_STAIRS = 50 };

static const double PRECISE_TOLERANCE = 1e-14, ROUGH_TOLERANCE = 1e-5;

typedef struct {
    Multistart *search;
    bool *fixed; /* These parameters act in steps. None is marked while the minima are first refined. */
} Refinement;

/* A restart forgets the scales and the damping, which a long descent may have left unsuitable. It also adds the
 * acceleration, which most minima do not need. */
static void descend_precisely(const Refinement *refinement, Oracle oracle, Estimate *estimate)
{
    const FitProblem *problem = refinement->search->problem;
    const Minima *found = &refinement->search->found;
    for (size_t i = 0; i < PRECISE_RESTARTS; i++) {
        const DescentOptions options = {INFINITY,
                                        i ? PRECISE_ITERATIONS : FIRST_ITERATIONS,
                                        problem->is_rough ? ROUGH_TOLERANCE : PRECISE_TOLERANCE,
                                        .is_central = true,
                                        .accelerates = i && !problem->is_rough,
                                        .fixed = refinement->fixed};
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
    const Refinement *refinement = data;
    Estimate *estimate = &refinement->search->wave[number];
    for (size_t i = 0; i < refinement->search->problem->space.count; i++)
        estimate->steps[i].coarse = 0;
    descend_precisely(refinement, oracle, estimate);
}

static void try_stair(void *data, size_t number, Oracle oracle, Arena *arena)
{
    (void)arena;
    const Refinement *refinement = data;
    Estimate *estimate = &refinement->search->wave[number];
    if (estimate_evaluate(refinement->search->problem, oracle, estimate) && isfinite(estimate->squares))
        descend_precisely(refinement, oracle, estimate);
}

/* Fits the other parameters again with this one on its own stair, and on those nearby. Returns whether one is lower. */
static bool try_stairs_of(Refinement *refinement, size_t parameter)
{
    static const double moves[] = {0, -1, 1, -2, 2, -4, 4};
    Multistart *search = refinement->search;
    const FitProblem *problem = search->problem;
    Estimate *best = &search->found.minima[0];
    const size_t count = minima_wave_size(search, COUNT_OF(moves));
    for (size_t i = 0; i < count && i < COUNT_OF(moves); i++) {
        estimate_copy(problem, &search->wave[i], best);
        search->wave[i].values[parameter] = interval_nearest(
            &problem->space.items[parameter], best->values[parameter] + moves[i] * best->steps[parameter].coarse);
    }
    lockstep_run(response_oracle(search->response), count, try_stair, refinement);
    const double before = best->squares;
    for (size_t i = 0; i < count; i++)
        if (minima_is_lower(search, search->wave[i].squares, best->squares))
            estimate_copy(problem, best, &search->wave[i]);
    return best->squares < before * (1 - 1e-6);
}

static void descend_stairs(Refinement *refinement)
{
    const Multistart *search = refinement->search;
    const size_t inputs = search->problem->space.count;
    for (size_t i = 0; i < inputs; i++)
        refinement->fixed[i] = search->found.minima[0].steps[i].coarse > 0;
    for (size_t round = 0, moved = 1; moved && round < MOST_STAIRS; round++) {
        moved = 0;
        for (size_t i = 0; i < inputs && multistart_goes_on(search); i++)
            moved += refinement->fixed[i] && try_stairs_of(refinement, i);
    }
}

/* Loose descents that stopped far apart in one long valley prove to agree once they are refined. */
static size_t count_agreeing(const Multistart *search, const double *loose, size_t count)
{
    size_t agreeing = 0;
    for (size_t start = 0; start < search->squares.count; start++) {
        bool agrees = false;
        for (size_t i = 0; i < count; i++)
            agrees |= minima_are_near(search, loose[i], search->squares.items[start]) &&
                      minima_are_near(search, search->found.minima[0].squares, search->wave[i].squares);
        agreeing += agrees;
    }
    return agreeing;
}

void minima_refine(Multistart *search)
{
    Minima *found = &search->found;
    Refinement refinement = {search, NEW_ARRAY(search->arena, bool, search->problem->space.count)};
    const size_t count = minima_wave_size(search, found->count);
    double loose[MAX_MINIMA] = {0};
    for (size_t i = 0; i < count; i++) {
        estimate_copy(search->problem, &search->wave[i], &found->minima[i]);
        loose[i] = found->minima[i].squares;
    }
    lockstep_run(response_oracle(search->response), count, refine_minimum, &refinement);
    found->count = 0;
    for (size_t i = 0; i < count; i++)
        minima_keep(search, &search->wave[i]);
    found->agreeing = count_agreeing(search, loose, count);
    if (!search->problem->is_rough)
        descend_stairs(&refinement);
}
