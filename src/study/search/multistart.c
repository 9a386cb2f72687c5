/* The starts are made in waves, whose descents go in lockstep and stop at a loose tolerance. Only the lowest few minima
 * are then made precise. Each start is the best of a small sample. Half of the starts fit the earliest observations
 * first, and take in the later ones by stages: a model that oscillates has many minima over a long record, and few over
 * its first cycle. */
#include "src/study/search/multistart.h"

#include "src/study/search/least_squares.h"
#include "src/study/search/lockstep.h"
#include "src/study/search/quasirandom.h"

#include <gsl/gsl_sort_double.h>
#include <string.h>

enum {
    WAVE_STARTS = 16,
    MOST_STARTS = 256,
    SAMPLE_SIZE = 16,
    FEWEST_AGREEING = 3,
    STAGES = 4,
    STAGE_ITERATIONS = 6,
    LOOSE_ITERATIONS = 30,
    PRECISE_ITERATIONS = 200,
    PRECISE_RESTARTS = 10,
    MOST_STAIRS = 50,
    WAVE_VALUES = 1 << 22, /* The Jacobians of one wave have at most about this many elements. */
};

static const double LOOSE_TOLERANCE = 1e-3, PRECISE_TOLERANCE = 1e-14, ROUGH_TOLERANCE = 1e-5;

typedef struct {
    const FitProblem *problem;
    Response *response;
    Minima found;
    double stage_ends[STAGES]; /* Each stage takes the observations up to its time. */
    double variation; /* This is the sum of squares of a model that gives each observation the one before it. */
    Quasirandom *sequence;
    VEC(double) squares; /* Each start came to this sum. */

    /* These belong to the present wave. */
    Estimate wave[WAVE_STARTS];
    double *samples;
    bool *fixed;
} Multistart;

/* Each stage has twice the observations of the one before, and the first has more than there are parameters. */
static void choose_stages(Multistart *search, Arena *arena)
{
    const Observations *data = &search->problem->data;
    double *times = NEW_ARRAY(arena, double, data->count);
    for (size_t i = 0; i < data->count; i++)
        times[i] = data->items[i].time;
    gsl_sort(times, 1, data->count);
    for (size_t stage = 0; stage < STAGES; stage++) {
        const size_t share = data->count >> (STAGES - stage), fewest = search->problem->space.count + 2;
        const size_t count = share > fewest ? share : fewest;
        search->stage_ends[stage] = count < data->count ? times[count - 1] : INFINITY;
    }
}

/* Noise alone gives half of this sum, and a curve that is sampled coarsely gives more. */
static double successive_squares(const Observations *data)
{
    double sum = 0;
    for (size_t i = 1; i < data->count; i++) {
        const double residual = residual_of(data, i, data->items[i - 1].value);
        sum += data->items[i].time >= data->items[i - 1].time && isfinite(residual) ? residual * residual : 0;
    }
    return sum;
}

static bool take_best_sample(const Multistart *search, size_t number, double until, Oracle oracle, Estimate *estimate,
                             Arena *arena)
{
    const FitProblem *problem = search->problem;
    const size_t inputs = problem->space.count;
    double *values, least = INFINITY;
    Evaluation *sample = evaluations_new(arena, SAMPLE_SIZE, inputs, problem->data.count, &values);
    memcpy(values, search->samples + number * SAMPLE_SIZE * inputs, SAMPLE_SIZE * inputs * sizeof *values);
    const bool goes_on = oracle_evaluate(oracle, sample, SAMPLE_SIZE);
    for (size_t i = 0; i < SAMPLE_SIZE; i++) {
        const double squares = sample[i].status == EVALUATION_DONE
                                   ? residuals_squares(&problem->data, sample[i].outputs, until)
                                   : INFINITY;
        if (squares >= least)
            continue;
        least = squares;
        memcpy(estimate->values, sample[i].trial.values, inputs * sizeof *values);
        memcpy(estimate->predictions, sample[i].outputs, problem->data.count * sizeof *values);
        estimate->squares = residuals_squares(&problem->data, estimate->predictions, INFINITY);
    }
    return goes_on;
}

/* The first two starts are at the model's own values. The starts with odd numbers go by stages. */
static void make_start(void *data, size_t number, Oracle oracle, Arena *arena)
{
    Multistart *search = data;
    const FitProblem *problem = search->problem;
    Estimate *estimate = &search->wave[number];
    const size_t start = search->found.starts + number, first_stage = start % 2 ? start / 2 % (STAGES - 1) : STAGES;
    memset(estimate->steps, 0, problem->space.count * sizeof *estimate->steps);
    space_copy_own_values(problem->space, estimate->values);
    estimate->squares = INFINITY;
    bool goes_on = start > 1 || estimate_evaluate(problem, oracle, estimate);
    if (goes_on && !isfinite(estimate->squares))
        goes_on = take_best_sample(search, number, first_stage < STAGES ? search->stage_ends[first_stage] : INFINITY,
                                   oracle, estimate, arena);
    goes_on &= isfinite(estimate->squares);
    for (size_t stage = first_stage; goes_on && stage < STAGES && isfinite(search->stage_ends[stage]); stage++) {
        const DescentOptions options = {search->stage_ends[stage], STAGE_ITERATIONS, .tolerance = 10 * LOOSE_TOLERANCE};
        if (stage + 1 == STAGES || search->stage_ends[stage + 1] > options.until)
            goes_on = least_squares_descend(problem, oracle, options, estimate);
    }
    if (goes_on)
        least_squares_descend(problem, oracle,
                              (DescentOptions){INFINITY, LOOSE_ITERATIONS, .tolerance = LOOSE_TOLERANCE}, estimate);
}

/* Sums that differ by rounding alone count as equal, so that the earlier start wins. */
static bool is_lower(const Multistart *search, double squares, double other)
{
    return squares < other * (1 - 1e-12) - 1e-26 * search->variation;
}

/* It takes the place of a higher estimate of the same minimum, or else of the highest of all. */
static void keep_minimum(Multistart *search, const Estimate *estimate)
{
    Minima *found = &search->found;
    size_t place = 0;
    while (place < found->count &&
           space_points_differ(search->problem->space, estimate->values, found->minima[place].values))
        place++;
    place -= place == MAX_MINIMA;
    if (!is_lower(search, estimate->squares, place < found->count ? found->minima[place].squares : INFINITY))
        return;
    found->count += place == found->count;
    estimate_copy(search->problem, &found->minima[place], estimate);
    for (; place > 0 && is_lower(search, estimate->squares, found->minima[place - 1].squares); place--) {
        const Estimate higher = found->minima[place - 1];
        found->minima[place - 1] = found->minima[place];
        found->minima[place] = higher;
    }
}

/* Of every four starts, two sample a wide interval by its ratios. */
static void make_wave(Multistart *search, size_t count, Arena *arena)
{
    const SearchSpace space = search->problem->space;
    for (size_t i = 0; i < count * SAMPLE_SIZE; i++) {
        const bool logarithmic = (search->found.starts + i / SAMPLE_SIZE) / 2 % 2 == 0;
        quasirandom_advance(search->sequence);
        for (size_t k = 0; k < space.count; k++)
            search->samples[i * space.count + k] =
                interval_at(&space.items[k], quasirandom_coordinate(search->sequence, k, 0), logarithmic);
    }
    lockstep_run(response_oracle(search->response), count, make_start, search);
    search->found.starts += count;
    for (size_t i = 0; i < count; i++) {
        keep_minimum(search, &search->wave[i]);
        VEC_PUSH(arena, search->squares, search->wave[i].squares);
    }
}

static size_t count_starts_near(const Multistart *search, double squares)
{
    const double margin = (search->problem->is_rough ? 0.25 : 0.02) * squares + search->found.negligible;
    size_t count = 0;
    for (size_t i = 0; i < search->squares.count; i++)
        count += fabs(search->squares.items[i] - squares) <= margin;
    return count;
}

/* Several starts must agree on the best minimum. Besides, either it must be nearly as low as the noise allows, or few
 * minima may have been met just once, since their share estimates the chance that another start finds a new one. */
static bool looks_global(const Multistart *search)
{
    const double best = search->found.minima[0].squares;
    if (!search->found.count || count_starts_near(search, best) < FEWEST_AGREEING)
        return false;
    size_t met_once = 0;
    for (size_t i = 0; i < search->squares.count; i++)
        met_once += count_starts_near(search, search->squares.items[i]) == 1;
    const bool is_well_searched =
        search->found.starts >= 4 * (size_t)WAVE_STARTS && 10 * met_once < search->found.starts;
    return best <= 0.6 * search->variation || is_well_searched;
}

/* A small budget is better spent on a few whole descents than on the beginnings of many. */
static size_t wave_size(const Multistart *search, size_t wanted)
{
    const double inputs = (double)search->problem->space.count;
    const double affordable = (double)response_points_left(search->response) / (SAMPLE_SIZE + 20 * (inputs + 1));
    return (size_t)fmax(1, fmin((double)wanted, affordable));
}

static void explore(Multistart *search, size_t starts, size_t widest, Arena *arena)
{
    Minima *found = &search->found;
    const size_t most = starts ? starts : MOST_STARTS;
    while (found->starts < most && !search->response->stopped && !search->response->exhausted) {
        if (!starts && found->starts >= WAVE_STARTS && looks_global(search))
            return;
        make_wave(search, wave_size(search, most - found->starts < widest ? most - found->starts : widest), arena);
    }
}

static bool descend_precisely(const Multistart *search, Oracle oracle, const bool *fixed, Estimate *estimate)
{
    const FitProblem *problem = search->problem;
    const DescentOptions options = {INFINITY, PRECISE_ITERATIONS,
                                    problem->is_rough ? ROUGH_TOLERANCE : PRECISE_TOLERANCE, true, fixed};
    /* A restart forgets the scales and the damping, which a long descent may have left unsuitable. */
    for (size_t i = 0; i < PRECISE_RESTARTS; i++) {
        const double before = estimate->squares;
        if (!least_squares_descend(problem, oracle, options, estimate))
            return false;
        const bool is_hopeless =
            estimate->squares > 2 * search->found.minima[0].squares && estimate->squares > 0.99 * before;
        if (is_hopeless ||
            (estimate->converged && before - estimate->squares <= LOOSE_TOLERANCE * before + 1e-20 * search->variation))
            break;
    }
    return true;
}

static void refine_minimum(void *data, size_t number, Oracle oracle, Arena *arena)
{
    (void)arena;
    Multistart *search = data;
    Estimate *estimate = &search->wave[number];
    for (size_t i = 0; i < search->problem->space.count; i++)
        estimate->steps[i].coarse = 0;
    descend_precisely(search, oracle, NULL, estimate);
}

/* The first task holds the stepped parameters where they are. Each of the others first moves one of them. */
static void try_stair(void *data, size_t number, Oracle oracle, Arena *arena)
{
    (void)arena;
    Multistart *search = data;
    Estimate *estimate = &search->wave[number];
    if (estimate_evaluate(search->problem, oracle, estimate) && isfinite(estimate->squares))
        descend_precisely(search, oracle, search->fixed, estimate);
}

/* Tries the two stairs on either side of a parameter, and its own. Returns whether one of them is lower. */
static bool try_stairs_of(Multistart *search, size_t parameter)
{
    static const double moves[] = {0, -1, 1, -2, 2, -0.5, 0.5};
    const size_t count = sizeof moves / sizeof *moves;
    const FitProblem *problem = search->problem;
    Estimate *best = &search->found.minima[0];
    for (size_t i = 0; i < count; i++) {
        estimate_copy(problem, &search->wave[i], best);
        search->wave[i].values[parameter] = interval_nearest(
            &problem->space.items[parameter], best->values[parameter] + 2 * moves[i] * best->steps[parameter].coarse);
    }
    lockstep_run(response_oracle(search->response), count, try_stair, search);
    const double before = best->squares;
    for (size_t i = 0; i < count; i++)
        if (is_lower(search, search->wave[i].squares, best->squares))
            estimate_copy(problem, best, &search->wave[i]);
    return best->squares < before * (1 - 1e-6);
}

/* The squares are a staircase in a parameter that acts in steps, and the solver may stop on any stair near the lowest.
 */
static void descend_stairs(Multistart *search)
{
    const size_t inputs = search->problem->space.count;
    for (size_t i = 0; i < inputs; i++)
        search->fixed[i] = search->found.minima[0].steps[i].coarse > 0;
    for (size_t round = 0, moved = 1; moved && round < MOST_STAIRS; round++) {
        moved = 0;
        for (size_t i = 0; i < inputs; i++)
            moved += search->fixed[i] && try_stairs_of(search, i);
    }
}

static void refine(Multistart *search)
{
    Minima *found = &search->found;
    const size_t count = wave_size(search, found->count);
    for (size_t i = 0; i < count; i++)
        estimate_copy(search->problem, &search->wave[i], &found->minima[i]);
    found->agreeing = count_starts_near(search, found->minima[0].squares);
    lockstep_run(response_oracle(search->response), count, refine_minimum, search);
    found->count = 0;
    for (size_t i = 0; i < count; i++)
        keep_minimum(search, &search->wave[i]);
    if (!search->problem->is_rough)
        descend_stairs(search);
}

Minima multistart_fit(const FitProblem *problem, Response *response, size_t starts, Arena *arena)
{
    const size_t inputs = problem->space.count;
    Multistart search = {problem,
                         response,
                         .variation = successive_squares(&problem->data),
                         .sequence = quasirandom_new(arena, inputs),
                         .samples = NEW_ARRAY(arena, double, inputs *WAVE_STARTS *SAMPLE_SIZE),
                         .fixed = NEW_ARRAY(arena, bool, inputs)};
    search.found.negligible = 1e-9 * search.variation;
    choose_stages(&search, arena);
    for (size_t i = 0; i < WAVE_STARTS; i++)
        search.wave[i] = estimate_new(problem, arena);
    for (size_t i = 0; i < MAX_MINIMA; i++)
        search.found.minima[i] = estimate_new(problem, arena);

    const uint64_t limit = response->limit, replications = response_replications(response),
                   points = limit / replications;
    const uint64_t for_jacobian = points > 8 * inputs ? 2 * inputs : 0;
    response->limit = (points - for_jacobian - (points - for_jacobian) / 4) * replications;
    const double widest = WAVE_VALUES / ((double)problem->data.count * (double)(inputs + SAMPLE_SIZE / 4));
    explore(&search, starts, (size_t)fmax(1, fmin(WAVE_STARTS, widest)), arena);
    response->limit = (points - for_jacobian) * replications;
    if (search.found.count)
        refine(&search);
    response->limit = limit;
    return search.found;
}
