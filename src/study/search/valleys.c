/* A frequency, a phase or the time of a peak has narrow valleys, which random starts seldom hit, but which a close scan
 * along that one parameter shows once the others are about right. Each parameter's interval is cut into parts, and a
 * descent starts from the lowest other valley in each. A positive interval is cut again by equal ratios, since the
 * valleys of a period are the narrower the shorter it is. */
#include "src/study/search/minima.h"

#include "src/study/search/lockstep.h"

/* A part has the first number of points, or the second if it shows so many valleys that some must lie between those. */
enum { COARSE_POINTS = 64, FINE_POINTS = 1024, MOST_RESOLVED_VALLEYS = 6 };

enum { PARTS = 4, TASKS_A_PARAMETER = 2 * PARTS, POINTS_A_CALL = 16, LEAST_RATIO = 4 };

typedef struct {
    Multistart *search;
    size_t first; /* The tasks of the present wave are numbered on from this. */
} ValleySearch;

/* Its points are numbered from 1. It also has the nearest point of each neighbouring part, unless that is past an end.
 */
typedef struct {
    const FitProblem *problem;
    const double *through;
    size_t parameter, part, count;
    bool by_ratios;
    double *squares;
} ValleyScan;

static double scan_value(const ValleyScan *scan, size_t point)
{
    const Interval *interval = &scan->problem->space.items[scan->parameter];
    const double share = ((double)(scan->part * scan->count + point) - 1) / (double)(PARTS * scan->count - 1);
    if (share < 0 || share > 1)
        return NAN;
    return scan->by_ratios ? interval_nearest(interval, interval->low * pow(interval->high / interval->low, share))
                           : interval_at(interval, share, false);
}

static bool make_scan(ValleyScan *scan, size_t count, Oracle oracle, Arena *arena)
{
    const FitProblem *problem = scan->problem;
    const size_t inputs = problem->space.count, end = count + 2;
    scan->count = count;
    scan->squares = NEW_ARRAY(arena, double, end);
    double *values;
    Evaluation *points = evaluations_new(arena, POINTS_A_CALL, inputs, problem->data.count, &values);
    for (size_t first = 0, asked; first < end; first += asked) {
        asked = end - first < POINTS_A_CALL ? end - first : POINTS_A_CALL;
        for (size_t i = 0; i < asked * inputs; i++)
            values[i] = i % inputs == scan->parameter ? interval_nearest(&problem->space.items[scan->parameter],
                                                                         scan_value(scan, first + i / inputs))
                                                      : scan->through[i % inputs];
        if (!oracle_evaluate(oracle, points, asked))
            return false;
        for (size_t i = 0; i < asked; i++) {
            const bool counts = points[i].status == EVALUATION_DONE && !isnan(scan_value(scan, first + i));
            scan->squares[first + i] =
                counts ? residuals_squares(&problem->data, points[i].outputs, INFINITY) : INFINITY;
        }
    }
    return true;
}

/* Returns the point at the bottom of the lowest valley but the one that the scan goes through, or 0 if there is none.
 */
static size_t lowest_valley(const ValleyScan *scan, size_t *valleys)
{
    const double *squares = scan->squares, own = scan->through[scan->parameter];
    size_t lowest = *valleys = 0;
    for (size_t i = 1; i <= scan->count; i++) {
        if (!(squares[i] < squares[i - 1] && squares[i] < squares[i + 1]))
            continue;
        ++*valleys;
        if ((own < scan_value(scan, i - 1) || own > scan_value(scan, i + 1)) &&
            (!lowest || squares[i] < squares[lowest]))
            lowest = i;
    }
    return lowest;
}

/* Returns NaN if there is no other valley. The valleys of a random model are mostly its noise. */
static double find_valley(ValleyScan *scan, Oracle oracle, Arena *arena)
{
    size_t valleys = 0, lowest = make_scan(scan, COARSE_POINTS, oracle, arena) ? lowest_valley(scan, &valleys) : 0;
    if (valleys > MOST_RESOLVED_VALLEYS && !scan->problem->is_rough)
        lowest = make_scan(scan, FINE_POINTS, oracle, arena) ? lowest_valley(scan, &valleys) : 0;
    return lowest ? scan_value(scan, lowest) : NAN;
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
    const FitProblem *problem = valleys->search->problem;
    const size_t task = valleys->first + number;
    Estimate *estimate = &valleys->search->wave[number];
    ValleyScan scan = {problem, estimate->values, task / TASKS_A_PARAMETER, task % PARTS,
                       .by_ratios = task / PARTS % 2};
    const Interval *interval = &problem->space.items[scan.parameter];
    estimate_copy(problem, estimate, &valleys->search->found.minima[0]);
    estimate->squares = INFINITY;
    if (scan.by_ratios && !(interval->low > 0 && interval->high > LEAST_RATIO * interval->low))
        return;
    move_off_bounds(problem->space, estimate->values);
    const double valley = find_valley(&scan, oracle, arena);
    if (isnan(valley))
        return;
    estimate->values[scan.parameter] = valley;
    if (estimate_evaluate(problem, oracle, estimate) && isfinite(estimate->squares))
        least_squares_descend(problem, oracle, LOOSE_DESCENT, estimate);
}

void minima_try_valleys(Multistart *search)
{
    const size_t tasks = search->problem->space.count * TASKS_A_PARAMETER;
    for (ValleySearch valleys = {.search = search}; valleys.first < tasks && multistart_goes_on(search);) {
        const size_t count = minima_wave_size(search, tasks - valleys.first);
        lockstep_run(response_oracle(search->response), count, try_part, &valleys);
        valleys.first += count;
        for (size_t i = 0; i < count; i++)
            minima_keep(search, &search->wave[i]);
    }
}
