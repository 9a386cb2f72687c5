/* NLopt works in the unit cube of the parameters that move. SLSQP is given the cost and the conditions apart, with
 * slopes from central differences. The other algorithms are given one merit, which combines them. */
#include "src/study/search/minimiser.h"

#include "runtime/base/memory.h"

#include <limits.h>
#include <nlopt.h>
#include <string.h>

/* asinh gives no more than 711, so these stand above every merit of a better kind of point. */
static const double INFEASIBLE_MERIT = 750, FAILED_MERIT = 1500;

static const double PENALTY = 10;
static const double FAILED_COST = 1e10;

/* A search ends when its moves are smaller than these shares of each interval. DIRECT goes on until its limit. */
static const struct {
    nlopt_algorithm id;
    double tolerance, rough_tolerance;
} algorithms[] = {
    [ALGORITHM_DIRECT] = {NLOPT_GN_DIRECT, 0, 0},        [ALGORITHM_DIRECT_L] = {NLOPT_GN_DIRECT_L, 0, 0},
    [ALGORITHM_CRS] = {NLOPT_GN_CRS2_LM, 1e-5, 1e-3},    [ALGORITHM_SLSQP] = {NLOPT_LD_SLSQP, 1e-11, 1e-4},
    [ALGORITHM_SUBPLEX] = {NLOPT_LN_SBPLX, 1e-11, 1e-4}, [ALGORITHM_SIMPLEX] = {NLOPT_LN_NELDERMEAD, 1e-11, 1e-4},
};

typedef struct {
    Minimiser *minimiser;
    const Objective *objective;
    Oracle oracle;
    nlopt_opt solver;
    unsigned dimensions;
    size_t *moving; /* Each dimension is that of the parameter with this number. */
    double *unit_start;
    uint64_t points;
    bool cut_short;
    double cost_origin, cost_scale;

    /* The first is at the point that was last asked for. If `has_slopes`, there are two more for each dimension. */
    Evaluation *evaluations;
    double *values, *unit_point;
    bool has_point, has_slopes;
} MinimiserState;

static double *place_point(const MinimiserState *state, size_t number, const double *unit)
{
    const SearchSpace space = state->objective->problem->space;
    double *values =
        memcpy(state->values + number * space.count, state->minimiser->start, space.count * sizeof(double));
    for (size_t i = 0; i < state->dimensions; i++)
        if (unit[i] != state->unit_start[i] || state->minimiser->logarithmic)
            values[state->moving[i]] =
                interval_at(&space.items[state->moving[i]], unit[i], state->minimiser->logarithmic);
    return values;
}

static void place_differences(const MinimiserState *state, const double *unit)
{
    const OptimisationProblem *problem = state->objective->problem;
    for (size_t i = 0; i < 2 * (size_t)state->dimensions; i++) {
        const Interval *interval = &problem->space.items[state->moving[i / 2]];
        double *value = &place_point(state, 1 + i, unit)[state->moving[i / 2]];
        const double width = interval_width(interval), size = fabs(*value);
        const double difference = problem->is_rough ? 0.02 * fmin(fmax(size, 0.05 * width), width)
                                                    : 1e-6 * fmin(fmax(size, 1e-3 * width), 100 * width);
        *value = interval_nearest(interval, i % 2 ? *value + difference : *value - difference);
    }
}

static void evaluate_at(MinimiserState *state, const double *unit, bool slopes)
{
    const size_t bytes = state->dimensions * sizeof *unit;
    const bool is_same = state->has_point && memcmp(unit, state->unit_point, bytes) == 0;
    const size_t first = is_same, end = slopes ? 1 + 2 * (size_t)state->dimensions : 1;
    if (is_same && (state->has_slopes || !slopes))
        return;
    memcpy(state->unit_point, unit, bytes);
    state->has_point = true;
    state->has_slopes = slopes;
    place_point(state, 0, unit);
    if (slopes)
        place_differences(state, unit);
    const bool goes_on = oracle_evaluate(state->oracle, state->evaluations + first, end - first);
    for (const Evaluation *made = state->evaluations + first; made < state->evaluations + end; made++)
        candidate_offer(state->objective->problem, &state->minimiser->best, made,
                        objective_rank(state->objective, made));
    state->points += end - first;
    state->cut_short |= !goes_on || state->points >= state->minimiser->points;
    if (state->cut_short)
        nlopt_force_stop(state->solver);
}

/* asinh keeps the order of the costs and the precision of those near the origin, and tames the rest. */
static double compute_merit(unsigned dimensions, const double *unit, double *gradient,
                            void *data) /* NOLINT(readability-non-const-parameter): NLopt gives the type. */
{
    (void)dimensions, (void)gradient;
    MinimiserState *state = data;
    evaluate_at(state, unit, false);
    const PointRank rank = objective_rank(state->objective, state->evaluations);
    if (state->evaluations->status != EVALUATION_DONE)
        return FAILED_MERIT;
    if (state->minimiser->prefers_feasible && rank.violation > 0)
        return INFEASIBLE_MERIT + asinh(rank.violation);
    const double merit = asinh((rank.cost - state->cost_origin) / state->cost_scale + PENALTY * rank.violation);
    return fmax(-INFEASIBLE_MERIT, fmin(merit, INFEASIBLE_MERIT));
}

/* This is one function for SLSQP: the cost, or else the excess of a condition's lesser side over its greater. */
typedef struct {
    MinimiserState *state;
    const Constraint *constraint;
    double scale;
} SmoothFunction;

/* SLSQP comes to a curved boundary from outside, so an inequality is drawn in a little. */
static double smooth_value(const SmoothFunction *function, const Evaluation *evaluation)
{
    const MinimiserState *state = function->state;
    const Constraint *constraint = function->constraint;
    if (!constraint)
        return (objective_rank(state->objective, evaluation).cost - state->cost_origin) / state->cost_scale;
    const double lesser = evaluation->outputs[constraint->lesser], greater = evaluation->outputs[constraint->greater];
    const double share = constraint->relation == RELATION_EQUAL ? 0
                         : state->objective->problem->is_rough  ? 1e-5
                                                                : 1e-11;
    return (lesser - greater + share * fmin(fabs(greater) + 0.01 * function->scale, 1e3 * function->scale)) /
           function->scale;
}

/* The point itself stands in for a side that has failed. */
static double smooth_slope(const SmoothFunction *function, size_t dimension)
{
    const MinimiserState *state = function->state;
    const size_t parameter = state->moving[dimension];
    const Evaluation *below = &state->evaluations[1 + 2 * dimension], *above = below + 1;
    below = below->status == EVALUATION_DONE ? below : state->evaluations;
    above = above->status == EVALUATION_DONE ? above : state->evaluations;
    const double share = (above->trial.values[parameter] - below->trial.values[parameter]) /
                         interval_width(&state->objective->problem->space.items[parameter]);
    const double slope = (smooth_value(function, above) - smooth_value(function, below)) / share;
    return fabs(slope) < FAILED_COST ? slope : 0;
}

static double compute_smooth(unsigned dimensions, const double *unit, double *gradient, void *data)
{
    const SmoothFunction *function = data;
    evaluate_at(function->state, unit, gradient != NULL);
    const Evaluation *centre = function->state->evaluations;
    const bool is_done = centre->status == EVALUATION_DONE;
    for (size_t i = 0; gradient && i < dimensions; i++)
        gradient[i] = is_done ? smooth_slope(function, i) : 0;
    return is_done ? fmax(-FAILED_COST, fmin(smooth_value(function, centre), FAILED_COST)) : FAILED_COST;
}

/* SLSQP's first move is as long as the gradient, so the cost is scaled to make that the wanted step. */
static void pose_smooth_problem(MinimiserState *state, Arena *arena)
{
    const OptimisationProblem *problem = state->objective->problem;
    SmoothFunction *functions = NEW_ARRAY(arena, SmoothFunction, 1 + problem->constraint_count);
    functions[0] = (SmoothFunction){.state = state};
    double *gradient = NEW_ARRAY(arena, double, state->dimensions), norm = 0;
    compute_smooth(state->dimensions, state->unit_start, gradient, functions);
    for (size_t i = 0; i < state->dimensions; i++)
        norm = hypot(norm, gradient[i]);
    state->cost_scale *= fmax(norm / state->minimiser->step, 1e-3);
    nlopt_set_min_objective(state->solver, compute_smooth, functions);
    for (size_t i = 0; i < problem->constraint_count; i++) {
        const Constraint *constraint = &problem->constraints[i];
        functions[1 + i] = (SmoothFunction){state, constraint, state->objective->constraint_scales[i]};
        (constraint->relation == RELATION_EQUAL ? nlopt_add_equality_constraint : nlopt_add_inequality_constraint)(
            state->solver, compute_smooth, &functions[1 + i], 1e-14);
    }
}

typedef struct {
    MinimiserState *state;
    Arena *arena;
} SolverCall;

static void solve(void *data)
{
    MinimiserState *state = ((SolverCall *)data)->state;
    Arena *arena = ((SolverCall *)data)->arena;
    const Minimiser *minimiser = state->minimiser;
    nlopt_set_lower_bounds1(state->solver, 0);
    nlopt_set_upper_bounds1(state->solver, 1);
    nlopt_set_xtol_abs1(state->solver, state->objective->problem->is_rough
                                           ? algorithms[minimiser->algorithm].rough_tolerance
                                           : algorithms[minimiser->algorithm].tolerance);
    nlopt_set_maxeval(state->solver, (int)fmin(2 * (double)minimiser->points, INT_MAX));
    if (minimiser->step > 0)
        nlopt_set_initial_step1(state->solver, minimiser->step);
    if (minimiser->algorithm == ALGORITHM_SLSQP)
        pose_smooth_problem(state, arena);
    else
        nlopt_set_min_objective(state->solver, compute_merit, state);
    nlopt_srand(minimiser->seed); /* NLopt has a generator for each thread. */
    double merit, *unit = arena_copy(arena, state->unit_start, state->dimensions, sizeof *unit);
    if (!state->cut_short && nlopt_optimize(state->solver, unit, &merit) == NLOPT_OUT_OF_MEMORY)
        memory_exhausted();
}

void minimiser_run(Minimiser *minimiser, const Objective *objective, Oracle oracle, Arena *arena)
{
    const SearchSpace space = objective->problem->space;
    const double best_cost = objective->best.rank.cost;
    MinimiserState state = {minimiser,
                            objective,
                            oracle,
                            .moving = NEW_ARRAY(arena, size_t, space.count),
                            .unit_start = NEW_ARRAY(arena, double, space.count),
                            .cost_origin = isfinite(best_cost) ? best_cost : 0,
                            .cost_scale = objective->cost_scale,
                            .unit_point = NEW_ARRAY(arena, double, space.count)};
    for (size_t i = 0; i < space.count; i++)
        if (minimiser->moves_levels || !interval_is_discrete(&space.items[i])) {
            state.unit_start[state.dimensions] = interval_share(&space.items[i], minimiser->start[i]);
            state.moving[state.dimensions++] = i;
        }
    state.evaluations =
        evaluations_new(arena, 1 + 2 * space.count, space.count, objective->problem->output_count, &state.values);
    state.solver = nlopt_create(algorithms[minimiser->algorithm].id, state.dimensions);
    const bool had_memory = state.solver && memory_guard(solve, &(SolverCall){&state, arena});
    nlopt_destroy(state.solver);
    if (!had_memory)
        memory_exhausted();
    minimiser->converged = !state.cut_short;
}
