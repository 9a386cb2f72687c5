/* The starts are made in waves, and stop at a loose tolerance. Only the lowest few minima are then made precise. Each
 * start is the best of a small sample. Half of the starts fit the earliest observations first, and take in the later
 * ones by stages: a model that oscillates has many minima over a long record, and few over its first cycle. */
#include "src/study/search/multistart.h"

#include "src/study/search/lockstep.h"
#include "src/study/search/minima.h"
#include "src/study/search/quasirandom.h"

#include <gsl/gsl_cdf.h>
#include <gsl/gsl_sort_double.h>
#include <string.h>

enum {
    FEWEST_STARTS = 8,
    USUAL_STARTS = 16,
    THOROUGH_STARTS = 64,
    MOST_STARTS = 256,
    SAMPLE_SIZE = 16,
    FEWEST_AGREEING = 3,
    OBSERVATIONS_A_PARAMETER = 5,
    FEWEST_OBSERVATIONS = 30,
    STAGES = 4,
    STAGE_ITERATIONS = 6,
    WAVE_VALUES = 1 << 22, /* The Jacobians of one wave have at most about this many elements. */
};

typedef struct {
    Multistart *search;
    double stage_ends[STAGES]; /* Each stage takes the observations up to its time. */
    double flat_squares;       /* This is the sum of squares of a flat line through each series. */
    size_t own_starts;         /* The first so many starts are at the model's own values. */
    Quasirandom *sequence;
    double *samples; /* Each start of the present wave has its points here. */
} Exploration;

/* Each stage has twice the observations of the one before, and the first has more than there are parameters. */
static void choose_stages(Exploration *exploration, Arena *arena)
{
    const FitProblem *problem = exploration->search->problem;
    const Observations *data = &problem->data;
    double *times = NEW_ARRAY(arena, double, data->count);
    for (size_t i = 0; i < data->count; i++)
        times[i] = data->items[i].time;
    gsl_sort(times, 1, data->count);
    for (size_t stage = 0; stage < STAGES; stage++) {
        const size_t share = data->count >> (STAGES - stage), fewest = problem->space.count + 2;
        const size_t count = share > fewest ? share : fewest;
        exploration->stage_ends[stage] = count < data->count ? times[count - 1] : INFINITY;
    }
}

static double flat_squares_of(const Observations *data)
{
    double sum = 0;
    for (size_t first = 0, end; first < data->count; first = end) {
        double mean = 0;
        for (end = first; end < data->count && data->items[end].series == data->items[first].series; end++)
            mean += (data->items[end].value - mean) / (double)(end - first + 1);
        for (size_t i = first; i < end; i++)
            sum += fmax(0, pow(residual_of(data, i, mean), 2));
    }
    return sum;
}

static bool take_best_sample(const Exploration *exploration, size_t number, double until, Oracle oracle, Arena *arena)
{
    const FitProblem *problem = exploration->search->problem;
    Estimate *estimate = &exploration->search->wave[number];
    const size_t inputs = problem->space.count;
    double *values, least = INFINITY;
    Evaluation *sample = evaluations_new(arena, SAMPLE_SIZE, inputs, problem->data.count, &values);
    memcpy(values, exploration->samples + number * SAMPLE_SIZE * inputs, SAMPLE_SIZE * inputs * sizeof *values);
    const bool goes_on = oracle_evaluate(oracle, sample, SAMPLE_SIZE);
    for (const Evaluation *point = sample; point < sample + SAMPLE_SIZE; point++) {
        const double squares =
            point->status == EVALUATION_DONE ? residuals_squares(&problem->data, point->outputs, until) : INFINITY;
        if (squares >= least)
            continue;
        least = squares;
        memcpy(estimate->values, point->trial.values, inputs * sizeof *values);
        memcpy(estimate->predictions, point->outputs, problem->data.count * sizeof *values);
        estimate->squares = residuals_squares(&problem->data, estimate->predictions, INFINITY);
    }
    return goes_on;
}

static void descend_from_stage(const Exploration *exploration, size_t stage, Oracle oracle, Estimate *estimate)
{
    const FitProblem *problem = exploration->search->problem;
    for (double done = -INFINITY; stage < STAGES && isfinite(exploration->stage_ends[stage]); stage++) {
        const DescentOptions options = {exploration->stage_ends[stage], STAGE_ITERATIONS, .tolerance = 0.01};
        if (options.until > done && !least_squares_descend(problem, oracle, options, estimate))
            return;
        done = options.until;
    }
    least_squares_descend(problem, oracle, LOOSE_DESCENT, estimate);
}

/* The starts with odd numbers go by stages. */
static void make_start(void *data, size_t number, Oracle oracle, Arena *arena)
{
    const Exploration *exploration = data;
    Multistart *search = exploration->search;
    const FitProblem *problem = search->problem;
    Estimate *estimate = &search->wave[number];
    const size_t start = search->found.starts + number, stage = start % 2 ? start / 2 % (STAGES - 1) : STAGES;
    memset(estimate->steps, 0, problem->space.count * sizeof *estimate->steps);
    space_copy_own_values(problem->space, estimate->values);
    estimate->squares = INFINITY;
    estimate->converged = false;
    bool goes_on = start >= exploration->own_starts || estimate_evaluate(problem, oracle, estimate);
    if (goes_on && !isfinite(estimate->squares))
        goes_on = take_best_sample(exploration, number, stage < STAGES ? exploration->stage_ends[stage] : INFINITY,
                                   oracle, arena);
    if (goes_on && isfinite(estimate->squares))
        descend_from_stage(exploration, stage, oracle, estimate);
}

/* Of every four starts, two sample a wide interval by its ratios. */
static void make_wave(Exploration *exploration, size_t count)
{
    Multistart *search = exploration->search;
    const SearchSpace space = search->problem->space;
    for (size_t i = 0; i < count * SAMPLE_SIZE; i++) {
        const bool logarithmic = (search->found.starts + i / SAMPLE_SIZE) / 2 % 2 == 0;
        quasirandom_advance(exploration->sequence);
        for (size_t k = 0; k < space.count; k++)
            exploration->samples[i * space.count + k] =
                interval_at(&space.items[k], quasirandom_coordinate(exploration->sequence, k, 0), logarithmic);
    }
    lockstep_run(response_oracle(search->response), count, make_start, exploration);
    for (size_t i = 0; i < count; i++) {
        minima_keep(search, &search->wave[i]);
        /* Two descents from one point are no evidence for each other. */
        const bool repeats = search->found.starts + i == 1 && exploration->own_starts > 1 &&
                             minima_count_starts_near(search, search->wave[i].squares);
        if (!repeats)
            VEC_PUSH(search->arena, search->squares, search->wave[i].squares);
    }
    search->found.starts += count;
}

/* The best fit explains most of the data, and its residuals pass Box and Pierce's test, which a trend or a cycle fails.
 */
static bool leaves_white_noise(const Exploration *exploration)
{
    const Observations *data = &exploration->search->problem->data;
    const Estimate *best = &exploration->search->found.minima[0];
    double correlations[LONGEST_LAG], statistic = 0;
    const size_t lags = residuals_correlate(data, best->predictions, correlations);
    for (size_t i = 0; i < lags; i++)
        statistic += (double)data->count * correlations[i] * correlations[i];
    return best->squares <= 0.15 * exploration->flat_squares && gsl_cdf_chisq_P(statistic, (double)lags) < 0.99;
}

static bool leaves_only_noise(const Exploration *exploration)
{
    return exploration->search->found.minima[0].squares <= 1e-6 * exploration->flat_squares ||
           leaves_white_noise(exploration);
}

/* The share of the starts whose minima were met just once estimates the chance that another finds a new one. */
static bool has_met_most_minima(const Multistart *search)
{
    size_t met_once = 0;
    for (size_t i = 0; i < search->squares.count; i++)
        met_once += minima_count_starts_near(search, search->squares.items[i]) == 1;
    return search->found.starts >= THOROUGH_STARTS && 10 * met_once < search->found.starts;
}

/* Where many residuals are white, another minimum could be lower only by fitting the noise, so the first starts
 * suffice. */
static bool looks_global(const Exploration *exploration)
{
    const Multistart *search = exploration->search;
    if (!search->found.count)
        return false;
    if (minima_count_starts_near(search, search->found.minima[0].squares) < FEWEST_AGREEING)
        return search->found.starts >= THOROUGH_STARTS && leaves_white_noise(exploration) &&
               search->problem->data.count >= FEWEST_OBSERVATIONS;
    const size_t observations = search->problem->data.count;
    if (search->found.starts < USUAL_STARTS)
        return observations >= FEWEST_OBSERVATIONS &&
               observations >= OBSERVATIONS_A_PARAMETER * search->problem->space.count &&
               leaves_white_noise(exploration);
    return leaves_only_noise(exploration) || has_met_most_minima(search);
}

/* The valleys are tried once from each best minimum that is doubtful. */
static void explore(Exploration *exploration, size_t starts)
{
    Multistart *search = exploration->search;
    const Minima *found = &search->found;
    const size_t most = starts ? starts : MOST_STARTS;
    for (double scanned = INFINITY; found->starts < most && multistart_goes_on(search);) {
        const size_t goal = starts                          ? starts
                            : found->starts < FEWEST_STARTS ? FEWEST_STARTS
                            : found->starts < USUAL_STARTS  ? USUAL_STARTS
                                                            : most;
        make_wave(exploration, minima_wave_size(search, goal - found->starts));
        if (starts || found->starts < FEWEST_STARTS)
            continue;
        while (found->starts >= USUAL_STARTS && found->count && !leaves_only_noise(exploration) &&
               !minima_are_near(search, found->minima[0].squares, scanned)) {
            scanned = found->minima[0].squares;
            minima_try_valleys(search);
        }
        if (looks_global(exploration))
            return;
    }
}

/* A loose descent may have stopped far above its minimum, but that cannot be much lower than the noise. */
static void drop_hopeless_minima(const Exploration *exploration)
{
    Minima *found = &exploration->search->found;
    const double best = found->minima[0].squares, highest = fmax(10 * best, 0.01 * exploration->flat_squares);
    while (found->minima[found->count - 1].squares > highest && leaves_only_noise(exploration))
        found->count--;
}

static Multistart multistart_new(const FitProblem *problem, Response *response, Arena *arena)
{
    const double widest =
        WAVE_VALUES / ((double)problem->data.count * ((double)problem->space.count + SAMPLE_SIZE / 4.0));
    Multistart search = {problem, response, arena, .widest = (size_t)fmax(1, fmin(WAVE_SIZE, widest))};
    for (size_t i = 0; i < search.widest; i++)
        search.wave[i] = estimate_new(problem, arena);
    for (size_t i = 0; i < MAX_MINIMA; i++)
        search.found.minima[i] = estimate_new(problem, arena);
    return search;
}

/* The starts may take three quarters of what the Jacobian leaves of the budget. */
Minima multistart_fit(const FitProblem *problem, Response *response, size_t starts, Arena *arena)
{
    const size_t inputs = problem->space.count;
    Multistart search = multistart_new(problem, response, arena);
    Exploration exploration = {&search, .flat_squares = flat_squares_of(&problem->data), .own_starts = starts ? 1 : 2,
                               .sequence = quasirandom_new(arena, inputs),
                               .samples = arena_alloc(arena, inputs, sizeof(double[WAVE_SIZE][SAMPLE_SIZE]))};
    search.found.negligible = 1e-10 * exploration.flat_squares;
    choose_stages(&exploration, arena);

    const uint64_t limit = response->limit, replications = response_replications(response), all = limit / replications;
    const uint64_t points = all > 8 * inputs ? all - 2 * inputs : all;
    response->limit = (points - points / 4) * replications;
    explore(&exploration, starts);
    response->limit = points * replications;
    if (search.found.count) {
        drop_hopeless_minima(&exploration);
        minima_refine(&search);
        if (!problem->is_rough)
            minima_descend_stairs(&search);
        search.found.leaves_only_noise = leaves_only_noise(&exploration);
    }
    response->limit = limit;
    return search.found;
}
