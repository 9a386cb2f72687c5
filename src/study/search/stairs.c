/* The squares are a staircase in a parameter that acts in steps, such as a time that is rounded to the model's step.
 * The solver may stop on any stair near the lowest, and anywhere on it. So the stairs nearby are tried in turn, and the
 * estimate is then put in the middle of the best. */
#include "src/study/search/minima.h"

#include "runtime/base/memory.h"
#include "src/study/search/lockstep.h"

enum { MOST_STAIRS = 50, BISECTIONS = 32 };

typedef struct {
    Multistart *search;
    bool *fixed; /* These parameters act in steps, and the solver leaves them alone. */
} Staircase;

static void try_stair(void *data, size_t number, Oracle oracle, Arena *arena)
{
    (void)arena;
    const Staircase *stairs = data;
    Estimate *estimate = &stairs->search->wave[number];
    if (estimate_evaluate(stairs->search->problem, oracle, estimate) && isfinite(estimate->squares))
        minima_descend_precisely(stairs->search, stairs->fixed, oracle, estimate);
}

/* Fits the other parameters again with this one on its own stair, and on those nearby. Returns whether one is lower. */
static bool try_stairs_of(Staircase *stairs, size_t parameter)
{
    static const double moves[] = {0, -1, 1, -2, 2, -4, 4};
    Multistart *search = stairs->search;
    const FitProblem *problem = search->problem;
    Estimate *best = &search->found.minima[0];
    const size_t count = minima_wave_size(search, COUNT_OF(moves));
    for (size_t i = 0; i < count && i < COUNT_OF(moves); i++) {
        estimate_copy(problem, &search->wave[i], best);
        search->wave[i].values[parameter] = interval_nearest(
            &problem->space.items[parameter], best->values[parameter] + moves[i] * best->steps[parameter].coarse);
    }
    lockstep_run(response_oracle(search->response), count, try_stair, stairs);
    const double before = best->squares;
    for (size_t i = 0; i < count; i++)
        if (minima_is_lower(search, search->wave[i].squares, best->squares))
            estimate_copy(problem, best, &search->wave[i]);
    return best->squares < before * (1 - 1e-6);
}

static bool is_on_best_stair(Multistart *search, size_t parameter, double value)
{
    Estimate *trial = search->wave;
    estimate_copy(search->problem, trial, &search->found.minima[0]);
    trial->values[parameter] = value;
    estimate_evaluate(search->problem, response_oracle(search->response), trial);
    return trial->squares == search->found.minima[0].squares;
}

/* Returns the last value, from the best point towards a bound, that is on the same stair. */
static double find_edge(Multistart *search, size_t parameter, double bound)
{
    const Estimate *best = &search->found.minima[0];
    const Interval *interval = &search->problem->space.items[parameter];
    double on = best->values[parameter], off = on, reach = copysign(best->steps[parameter].coarse, bound - on);
    while (on != bound && is_on_best_stair(search, parameter, off = interval_nearest(interval, on + reach))) {
        on = off;
        reach *= 2;
    }
    for (size_t i = 0; i < BISECTIONS && on != off; i++) {
        const double middle = on + (off - on) / 2;
        *(is_on_best_stair(search, parameter, middle) ? &on : &off) = middle;
    }
    return on;
}

/* A parameter that has no effect anywhere keeps its value. Otherwise later differences reach the next stairs' middles.
 */
static void move_to_middle(Multistart *search, size_t parameter)
{
    Estimate *best = &search->found.minima[0];
    const Interval *interval = &search->problem->space.items[parameter];
    const double low = find_edge(search, parameter, interval->low), high = find_edge(search, parameter, interval->high);
    const double middle = low + (high - low) / 2;
    if ((low == interval->low && high == interval->high) || low == high || !is_on_best_stair(search, parameter, middle))
        return;
    best->values[parameter] = middle;
    best->steps[parameter].coarse = best->steps[parameter].stair = high - low;
}

void minima_descend_stairs(Multistart *search)
{
    const size_t inputs = search->problem->space.count;
    Staircase stairs = {search, NEW_ARRAY(search->arena, bool, inputs)};
    for (size_t i = 0; i < inputs; i++)
        stairs.fixed[i] = search->found.minima[0].steps[i].coarse > 0;
    for (size_t round = 0, moved = 1; moved && round < MOST_STAIRS; round++) {
        moved = 0;
        for (size_t i = 0; i < inputs && multistart_goes_on(search); i++)
            moved += stairs.fixed[i] && try_stairs_of(&stairs, i);
    }
    for (size_t i = 0; i < inputs && multistart_goes_on(search); i++)
        if (stairs.fixed[i])
            move_to_middle(search, i);
}
