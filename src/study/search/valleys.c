/* A frequency, a phase or the time of a peak has narrow valleys, which random starts seldom hit, but which a close scan
 * along that one parameter shows once the others are about right. Each parameter's interval is cut into parts, and a
 * descent starts from the lowest other valley in each. */
#include "src/study/search/minima.h"

#include "src/study/search/lockstep.h"

enum { PARTS = 4, POINTS_A_PART = 64, POINTS_A_CALL = 16, SCAN_POINTS = PARTS * POINTS_A_PART };

typedef struct {
    Multistart *search;
    size_t first; /* The tasks of the present wave are numbered on from this. */
} ValleySearch;

/* A part's points are numbered from 1. It also has the nearest point of each neighbour, which is NaN past an end. */
static double scan_value(const Interval *interval, size_t part, size_t point)
{
    const double place = (double)(part * POINTS_A_PART + point) - 1;
    return place >= 0 && place < SCAN_POINTS ? interval_at(interval, place / (SCAN_POINTS - 1), false) : NAN;
}

static bool scan_part(const FitProblem *problem, const double *through, size_t parameter, size_t part, Oracle oracle,
                      double *squares, Arena *arena)
{
    const size_t inputs = problem->space.count;
    const Interval *interval = &problem->space.items[parameter];
    double *values;
    Evaluation *points = evaluations_new(arena, POINTS_A_CALL, inputs, problem->data.count, &values);
    for (size_t first = 0, count; first < POINTS_A_PART + 2; first += count) {
        count = POINTS_A_PART + 2 - first < POINTS_A_CALL ? POINTS_A_PART + 2 - first : POINTS_A_CALL;
        for (size_t i = 0; i < count * inputs; i++)
            values[i] = i % inputs == parameter
                            ? interval_nearest(interval, scan_value(interval, part, first + i / inputs))
                            : through[i % inputs];
        if (!oracle_evaluate(oracle, points, count))
            return false;
        for (size_t i = 0; i < count; i++) {
            const bool counts = points[i].status == EVALUATION_DONE && !isnan(scan_value(interval, part, first + i));
            squares[first + i] = counts ? residuals_squares(&problem->data, points[i].outputs, INFINITY) : INFINITY;
        }
    }
    return true;
}

/* Returns the point at the bottom of the lowest valley that does not hold `own`, or 0 if there is none. */
static size_t lowest_valley(const Interval *interval, size_t part, const double *squares, double own)
{
    const double spacing = interval_width(interval) / (SCAN_POINTS - 1);
    size_t lowest = 0;
    for (size_t i = 1; i <= POINTS_A_PART; i++)
        if (squares[i] < squares[i - 1] && squares[i] < squares[i + 1] &&
            fabs(scan_value(interval, part, i) - own) > spacing && (!lowest || squares[i] < squares[lowest]))
            lowest = i;
    return lowest;
}

/* A height that has fallen to its bound of 0 would hide every valley of its peak's time. */
static void move_off_bounds(SearchSpace space, double *values)
{
    for (size_t i = 0; i < space.count; i++)
        if (values[i] == space.items[i].low || values[i] == space.items[i].high)
            values[i] = interval_at(&space.items[i], values[i] == space.items[i].low ? 0.02 : 0.98, false);
}

static void try_part(void *data, size_t number, Oracle oracle, Arena *arena)
{
    const ValleySearch *valleys = data;
    Multistart *search = valleys->search;
    const size_t parameter = (valleys->first + number) / PARTS, part = (valleys->first + number) % PARTS;
    const Interval *interval = &search->problem->space.items[parameter];
    Estimate *estimate = &search->wave[number];
    estimate_copy(search->problem, estimate, &search->found.minima[0]);
    estimate->squares = INFINITY;
    move_off_bounds(search->problem->space, estimate->values);
    double squares[POINTS_A_PART + 2];
    const size_t valley = scan_part(search->problem, estimate->values, parameter, part, oracle, squares, arena)
                              ? lowest_valley(interval, part, squares, estimate->values[parameter])
                              : 0;
    if (!valley)
        return;
    estimate->values[parameter] = scan_value(interval, part, valley);
    if (estimate_evaluate(search->problem, oracle, estimate) && isfinite(estimate->squares))
        least_squares_descend(search->problem, oracle, LOOSE_DESCENT, estimate);
}

void minima_try_valleys(Multistart *search)
{
    const size_t tasks = search->problem->space.count * PARTS;
    for (ValleySearch valleys = {.search = search}; valleys.first < tasks && multistart_goes_on(search);) {
        const size_t count = minima_wave_size(search, tasks - valleys.first);
        lockstep_run(response_oracle(search->response), count, try_part, &valleys);
        valleys.first += count;
        for (size_t i = 0; i < count; i++)
            minima_keep(search, &search->wave[i]);
    }
}
