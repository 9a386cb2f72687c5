/* A discrete space that the budget covers is tried whole. Any other is searched in four stages:
 *
 *   a quasi-random sample, which gives the scales of the cost and the conditions, and descents from its best points;
 *   several global searches, with up to half of the budget;
 *   local searches from their best points, and from the model's own values;
 *   rounds of profiles, neighbouring levels and local searches from the best point, until one gains nothing.
 *
 * No one algorithm suits every model, so each stage runs different ones side by side, in lockstep. */
#include "src/study/search/optimiser.h"

#include "src/study/search/lockstep.h"
#include "src/study/search/minimiser.h"
#include "src/study/search/neighbours.h"
#include "src/study/search/quasirandom.h"

#include <string.h>

enum {
    MOST_SEARCHES = 16,
    MOST_SAMPLED = 4096,
    MOST_GLOBAL_POINTS =
        4000, /* A global search gets no more for each parameter, since DIRECT slows as its boxes multiply. */
    GRID_POINTS_A_CALL = 4096,
    MOST_GRID_POINTS = 1 << 20,
    MOST_NEIGHBOURS = 4096,
};

typedef struct {
    const OptimisationProblem *problem;
    Response *response;
    Arena *arena;
    Objective objective;
    Optimum optimum;
    Profile *profiles;
    double budget; /* The search may evaluate so many points in all. */
    bool has_continuous, has_discrete;

    const Evaluation *sample;
    size_t sample_size;

    Minimiser searches[MOST_SEARCHES];
    size_t search_count;
} Optimiser;

static bool goes_on(const Optimiser *optimiser)
{
    return !optimiser->response->stopped && !optimiser->response->exhausted;
}

static double points_left(const Optimiser *optimiser)
{
    return (double)response_points_left(optimiser->response);
}

static size_t clamp_count(double count, size_t least, size_t most)
{
    return (size_t)fmax((double)least, fmin(count, (double)most));
}

/* The first point has the model's own values. Half of the others divide a wide interval by its ratios. The shares reach
 * a little past each end, so that some points lie on the bounds, as many optima do. */
static void take_sample(Optimiser *optimiser)
{
    const OptimisationProblem *problem = optimiser->problem;
    const SearchSpace space = problem->space;
    const size_t count = clamp_count(optimiser->budget / 10, clamp_count(optimiser->budget / 2, 1, 8), MOST_SAMPLED);
    double *values;
    Evaluation *sample = evaluations_new(optimiser->arena, count, space.count, problem->output_count, &values);
    Quasirandom *sequence = quasirandom_new(optimiser->arena, space.count);
    space_copy_own_values(space, values);
    for (size_t i = 1; i < count; i++) {
        quasirandom_advance(sequence);
        for (size_t k = 0; k < space.count; k++)
            values[i * space.count + k] =
                interval_at(&space.items[k], 1.1 * quasirandom_coordinate(sequence, k, 0) - 0.05, (i - 1) / 16 % 2);
    }
    oracle_evaluate(objective_oracle(&optimiser->objective), sample, count);
    optimiser->sample = sample;
    optimiser->sample_size = count;
    objective_calibrate(&optimiser->objective, sample, count);
    candidate_offer(problem, &optimiser->optimum.own, sample, objective_rank(&optimiser->objective, sample));
}

static double grid_size(SearchSpace space)
{
    double size = 1;
    for (size_t i = 0; i < space.count; i++)
        size *= interval_is_discrete(&space.items[i]) ? (double)space.items[i].levels.count : INFINITY;
    return size;
}

/* Of equal points the one with the lowest values wins. The sample is offered again in case the grid was cut short. */
static void try_whole_grid(Optimiser *optimiser, uint64_t size)
{
    const SearchSpace space = optimiser->problem->space;
    double *values;
    Evaluation *points =
        evaluations_new(optimiser->arena, GRID_POINTS_A_CALL, space.count, optimiser->problem->output_count, &values);
    Objective *objective = &optimiser->objective;
    objective->best.rank = WORST_RANK;
    for (uint64_t first = 0; first < size && goes_on(optimiser); first += GRID_POINTS_A_CALL) {
        const size_t count = size - first < GRID_POINTS_A_CALL ? size - first : GRID_POINTS_A_CALL;
        for (size_t i = 0; i < count; i++)
            for (uint64_t rest = first + i, k = space.count; k-- > 0; rest /= space.items[k].levels.count)
                values[i * space.count + k] = factor_value(&space.items[k].levels, rest % space.items[k].levels.count);
        oracle_evaluate(objective_oracle(&optimiser->objective), points, count);
    }
    for (const Evaluation *point = optimiser->sample; point < optimiser->sample + optimiser->sample_size; point++)
        candidate_offer(optimiser->problem, &objective->best, point, objective_rank(objective, point));
    optimiser->optimum.tried_all = goes_on(optimiser);
}

static void add_search(Optimiser *optimiser, Minimiser search)
{
    const OptimisationProblem *problem = optimiser->problem;
    search.start = arena_copy(optimiser->arena, search.start, problem->space.count, sizeof(double));
    search.best = candidate_new(problem, optimiser->arena);
    optimiser->searches[optimiser->search_count++] = search;
}

static void run_search(void *data, size_t number, Oracle oracle, Arena *arena)
{
    Optimiser *optimiser = data;
    minimiser_run(&optimiser->searches[number], &optimiser->objective, oracle, arena);
}

/* The searches that have been added divide so many points between them. They stay in their places afterwards. */
static size_t run_searches(Optimiser *optimiser, double points)
{
    const size_t count = optimiser->search_count;
    for (size_t i = 0; i < count; i++)
        optimiser->searches[i].points = (uint64_t)fmax(1, points / (double)count);
    lockstep_run(objective_oracle(&optimiser->objective), count, run_search, optimiser);
    optimiser->search_count = 0;
    return count;
}

static size_t search_globally(Optimiser *optimiser)
{
    const SearchSpace space = optimiser->problem->space;
    const double points = fmin(optimiser->budget / 2, MOST_SEARCHES * MOST_GLOBAL_POINTS * (double)space.count);
    const size_t count = clamp_count(points / (500 * (double)space.count), 2, MOST_SEARCHES);
    double *start = NEW_ARRAY(optimiser->arena, double, space.count);
    space_copy_own_values(space, start);
    for (size_t i = 0; i < count; i++)
        add_search(optimiser, (Minimiser){i % 8 == 0   ? ALGORITHM_DIRECT_L
                                          : i % 8 == 4 ? ALGORITHM_DIRECT
                                                       : ALGORITHM_CRS,
                                          start, .seed = i + 1, .moves_levels = true, .logarithmic = i % 3 == 2,
                                          .prefers_feasible = i % 2});
    return run_searches(optimiser, points);
}

static void add_local_searches(Optimiser *optimiser, const double *start, double step)
{
    if (optimiser->has_continuous)
        add_search(optimiser, (Minimiser){ALGORITHM_SLSQP, start, .step = step});
    add_search(optimiser, (Minimiser){ALGORITHM_SUBPLEX, start, .step = step,
                                      .moves_levels = !optimiser->has_continuous, .prefers_feasible = true});
}

typedef VEC(Candidate) Candidates;

/* The list is kept in the order of the ranks, and has no two points that are near each other. */
static void add_start(const Optimiser *optimiser, Candidates *starts, Candidate start)
{
    for (size_t i = 0; i < starts->count; i++)
        if (!space_points_differ(optimiser->problem->space, starts->items[i].values, start.values))
            return;
    if (!isfinite(start.rank.violation))
        return;
    VEC_PUSH(optimiser->arena, *starts, start);
    for (Candidate *place = VEC_END(*starts) - 1; place > starts->items && rank_is_better(start.rank, place[-1].rank);
         place--) {
        place[0] = place[-1];
        place[-1] = start;
    }
}

static bool is_lesser_optimum(const Optimiser *optimiser, const Minimiser *searches, size_t count)
{
    const Candidate *best = &optimiser->objective.best;
    for (const Minimiser *search = searches; search < searches + count; search++)
        if (!search->converged || search->best.rank.violation > 0 ||
            search->best.rank.cost - best->rank.cost < 1e-3 * optimiser->objective.cost_scale ||
            !space_points_differ(optimiser->problem->space, search->best.values, best->values))
            return false;
    return true;
}

static void search_locally(Optimiser *optimiser, size_t global_count)
{
    Candidates starts = {0};
    add_start(optimiser, &starts, optimiser->objective.best);
    for (size_t i = 0; i < global_count; i++)
        add_start(optimiser, &starts, optimiser->searches[i].best);
    add_start(optimiser, &starts, optimiser->optimum.own);
    const double points = points_left(optimiser) / 2;
    const size_t most = clamp_count(points / (200 * (double)optimiser->problem->space.count), 1, MOST_SEARCHES / 2);
    for (size_t i = 0; i < starts.count && i < most; i++)
        add_local_searches(optimiser, starts.items[i].values, 0.05);
    const size_t count = run_searches(optimiser, points);
    for (size_t i = 0; !optimiser->has_discrete && !optimiser->problem->is_rough && i < count; i += 2)
        optimiser->optimum.met_several |= is_lesser_optimum(optimiser, &optimiser->searches[i], 2);
}

/* The global searches tend to gather in one wide valley, where these find the bottoms of many. They share a seventh of
 * the budget, and a search of a smooth model needs some twenty slopes. */
static void descend_from_sample(Optimiser *optimiser)
{
    const OptimisationProblem *problem = optimiser->problem;
    const double each = 20 * (2 * (double)problem->space.count + 1);
    const size_t wanted = clamp_count(optimiser->budget / 7 / each, 0, 4 * (size_t)MOST_SEARCHES);
    Candidates starts = {0};
    for (const Evaluation *point = optimiser->sample; point < optimiser->sample + optimiser->sample_size; point++) {
        const double *values = point->trial.values;
        add_start(optimiser, &starts,
                  (Candidate){arena_copy(optimiser->arena, values, problem->space.count, sizeof *values),
                              .rank = objective_rank(&optimiser->objective, point)});
        starts.count -= starts.count > wanted;
    }
    for (size_t i = 0; i < starts.count && goes_on(optimiser); i++) {
        add_search(optimiser, (Minimiser){ALGORITHM_SLSQP, starts.items[i].values, .step = 0.02});
        if (optimiser->search_count == MOST_SEARCHES || i + 1 == starts.count)
            run_searches(optimiser, each * (double)optimiser->search_count);
    }
}

static void scan_profiles(Optimiser *optimiser)
{
    const size_t inputs = optimiser->problem->space.count;
    const size_t count = clamp_count(optimiser->budget / (25 * (double)inputs), 5, MAX_PROFILE_POINTS);
    for (size_t i = 0; i < inputs && goes_on(optimiser); i++)
        profile_scan(&optimiser->profiles[i], &optimiser->objective, i, count);
}

/* At each neighbour the continuous parameters are searched afresh. */
static void try_neighbours(Optimiser *optimiser)
{
    const OptimisationProblem *problem = optimiser->problem;
    Arena *scratch = arena_new();
    const size_t most = optimiser->has_continuous
                            ? clamp_count(points_left(optimiser) / 200, 2, 2 * (size_t)MOST_SEARCHES)
                            : MOST_NEIGHBOURS;
    const Neighbours points = neighbours_of(problem->space, optimiser->objective.best.values, most, scratch);
    double *unused;
    Evaluation *evaluations = evaluations_new(scratch, points.count, 0, problem->output_count, &unused);
    for (size_t i = 0; i < points.count; i++)
        evaluations[i].trial.values = points.items[i];
    oracle_evaluate(objective_oracle(&optimiser->objective), evaluations, points.count);
    for (size_t i = 0; optimiser->has_continuous && i < points.count && goes_on(optimiser); i++) {
        add_local_searches(optimiser, points.items[i], 0.05);
        if (optimiser->search_count == MOST_SEARCHES || i + 1 == points.count)
            run_searches(optimiser, points_left(optimiser) / 5);
    }
    arena_free(scratch);
}

/* The simplex also moves the levels, by which it crosses a long range of them in few points. */
static void polish(Optimiser *optimiser)
{
    const double *best = optimiser->objective.best.values;
    add_local_searches(optimiser, best, 0.01);
    add_search(optimiser,
               (Minimiser){ALGORITHM_SIMPLEX, best, .step = 0.02, .moves_levels = true, .prefers_feasible = true});
    run_searches(optimiser, fmin(points_left(optimiser) / 3, 1500 * (double)optimiser->problem->space.count));
}

static void improve_best(Optimiser *optimiser)
{
    const Objective *objective = &optimiser->objective;
    for (PointRank before = WORST_RANK;
         goes_on(optimiser) && objective_gains(objective, objective->best.rank, before);) {
        before = objective->best.rank;
        scan_profiles(optimiser);
        for (PointRank last = WORST_RANK;
             optimiser->has_discrete && goes_on(optimiser) && objective_gains(objective, objective->best.rank, last);) {
            last = objective->best.rank;
            try_neighbours(optimiser);
        }
        if (goes_on(optimiser))
            polish(optimiser);
    }
}

Optimum optimiser_search(const OptimisationProblem *problem, Response *response, Arena *arena)
{
    const size_t discrete = space_discrete_count(problem->space);
    Optimiser optimiser = {problem,
                           response,
                           arena,
                           objective_new(problem, response_oracle(response), arena),
                           .optimum.own = candidate_new(problem, arena),
                           .profiles = NEW_ARRAY(arena, Profile, problem->space.count),
                           .budget = (double)response_points_left(response)};
    optimiser.has_continuous = discrete < problem->space.count;
    optimiser.has_discrete = discrete > 0;
    take_sample(&optimiser);
    const double size = grid_size(problem->space);
    if (size <= fmin(optimiser.budget, MOST_GRID_POINTS)) {
        try_whole_grid(&optimiser, (uint64_t)size);
        if (isfinite(optimiser.objective.best.rank.violation))
            scan_profiles(&optimiser);
    } else if (goes_on(&optimiser)) {
        if (optimiser.has_continuous && !problem->is_rough)
            descend_from_sample(&optimiser);
        search_locally(&optimiser, search_globally(&optimiser));
        improve_best(&optimiser);
    }
    Optimum optimum = optimiser.optimum;
    optimum.best = optimiser.objective.best;
    optimum.constraint_scales = optimiser.objective.constraint_scales;
    optimum.profiles = optimiser.profiles;
    optimum.cut_short = response->exhausted;
    return optimum;
}
