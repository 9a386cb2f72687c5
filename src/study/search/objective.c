#include "src/study/search/objective.h"

#include <float.h>
#include <gsl/gsl_statistics_double.h>
#include <string.h>

Candidate candidate_new(const OptimisationProblem *problem, Arena *arena)
{
    return (Candidate){NEW_ARRAY(arena, double, problem->space.count), NEW_ARRAY(arena, double, problem->output_count),
                       WORST_RANK};
}

bool candidate_offer(const OptimisationProblem *problem, Candidate *candidate, const Evaluation *evaluation,
                     PointRank rank)
{
    if (!rank_is_better(rank, candidate->rank))
        return false;
    memcpy(candidate->values, evaluation->trial.values, problem->space.count * sizeof(double));
    memcpy(candidate->outputs, evaluation->outputs, problem->output_count * sizeof(double));
    candidate->rank = rank;
    return true;
}

bool constraint_holds(const Constraint *constraint, const double *outputs, double scale)
{
    const double lesser = outputs[constraint->lesser], greater = outputs[constraint->greater];
    const double size = fmax(fabs(lesser), fabs(greater)), rounding = 4 * DBL_EPSILON * size;
    if (constraint->relation == RELATION_EQUAL)
        return fabs(lesser - greater) <=
               1e-6 * (lesser == 0 || greater == 0 ? 1e-3 * scale : fmin(size, scale)) + rounding;
    return constraint->relation == RELATION_BELOW ? lesser < greater - rounding : lesser <= greater + rounding;
}

PointRank objective_rank(const Objective *objective, const Evaluation *evaluation)
{
    if (evaluation->status != EVALUATION_DONE)
        return WORST_RANK;
    const OptimisationProblem *problem = objective->problem;
    const double *outputs = evaluation->outputs;
    PointRank rank = {.cost = problem->maximises ? -outputs[0] : outputs[0]};
    for (size_t i = 0; i < problem->constraint_count; i++) {
        const Constraint *constraint = &problem->constraints[i];
        const double scale = objective->constraint_scales[i];
        if (!constraint_holds(constraint, outputs, scale))
            rank.violation +=
                fmax(DBL_EPSILON, fabs(outputs[constraint->lesser] - outputs[constraint->greater]) / scale);
    }
    rank.violation = fmin(rank.violation, DBL_MAX);
    return rank;
}

bool objective_gains(const Objective *objective, PointRank better, PointRank worse)
{
    const double share = objective->problem->is_rough ? 1e-4 : 1e-9;
    if (better.violation != worse.violation)
        return better.violation < (1 - 1e3 * share) * worse.violation;
    return worse.cost - better.cost >
           share * fmin(objective->cost_scale, fabs(better.cost) + 1e-3 * objective->cost_scale);
}

Objective objective_new(const OptimisationProblem *problem, Oracle model, Arena *arena)
{
    Objective objective = {problem,
                           model,
                           arena,
                           candidate_new(problem, arena),
                           .cost_scale = 1,
                           .constraint_scales = NEW_ARRAY(arena, double, problem->constraint_count),
                           .remembers = space_discrete_count(problem->space) == problem->space.count};
    for (size_t i = 0; i < problem->constraint_count; i++)
        objective.constraint_scales[i] = 1;
    return objective;
}

/* Returns the median distance, where it is not 0, of one output from another or else from a number. */
static double typical_distance(const Evaluation *sample, size_t count, size_t output, const size_t *other,
                               double number)
{
    Arena *arena = arena_new();
    VEC(double) distances = {0};
    for (const Evaluation *point = sample; point < sample + count; point++) {
        const double distance = fabs(point->outputs[output] - (other ? point->outputs[*other] : number));
        if (point->status == EVALUATION_DONE && isnormal(distance))
            VEC_PUSH(arena, distances, distance);
    }
    const double median =
        distances.count ? gsl_stats_select(distances.items, 1, distances.count, distances.count / 2) : 1;
    arena_free(arena);
    return median;
}

void objective_calibrate(Objective *objective, const Evaluation *sample, size_t count)
{
    const OptimisationProblem *problem = objective->problem;
    for (size_t i = 0; i < problem->constraint_count; i++)
        objective->constraint_scales[i] =
            typical_distance(sample, count, problem->constraints[i].lesser, &problem->constraints[i].greater, 0);
    objective->best.rank = WORST_RANK;
    for (size_t i = 0; i < count; i++)
        candidate_offer(problem, &objective->best, &sample[i], objective_rank(objective, &sample[i]));
    objective->cost_scale = typical_distance(sample, count, 0, NULL, objective->best.outputs[0]);
}

/* The key has each parameter's level, a letter for every four bits, since writing the values out would cost more than a
 * small model's run. */
static const char *point_key(const Objective *objective, const double *values, Arena *arena)
{
    const SearchSpace space = objective->problem->space;
    char *key = arena_alloc(arena, space.count, 2 * sizeof(uint64_t) + 2), *end = key;
    for (size_t i = 0; i < space.count; i++) {
        for (uint64_t level = interval_level(&space.items[i], values[i]); level; level >>= 4)
            *end++ = (char)('a' + level % 16);
        *end++ = ' ';
    }
    return key;
}

/* Returns the entry for a point, which is new, and not made, if the point is. */
static Evaluation *find_known(Objective *objective, const double *values, Arena *scratch, bool *is_new)
{
    const OptimisationProblem *problem = objective->problem;
    const char *key = point_key(objective, values, scratch);
    Evaluation *known = map_get(&objective->known, key);
    *is_new = !known;
    if (known)
        return known;
    double *copy;
    known = evaluations_new(objective->arena, 1, problem->space.count, problem->output_count, &copy);
    memcpy(copy, values, problem->space.count * sizeof *copy);
    map_put(&objective->known, objective->arena, arena_copy_string(objective->arena, key), known);
    return known;
}

/* The model is asked once for each point, even if that comes twice in one call. */
static bool evaluate_new_points(Objective *objective, Evaluation *evaluations, size_t count)
{
    Arena *scratch = arena_new();
    Evaluation **known = NEW_ARRAY(scratch, Evaluation *, count), **asked = NEW_ARRAY(scratch, Evaluation *, count);
    Evaluation *questions = NEW_ARRAY(scratch, Evaluation, count);
    size_t new_count = 0;
    for (size_t i = 0; i < count; i++) {
        bool is_new;
        asked[new_count] = known[i] = find_known(objective, evaluations[i].trial.values, scratch, &is_new);
        questions[new_count] = *known[i];
        new_count += is_new;
    }
    bool whole = oracle_evaluate(objective->model, questions, new_count);
    for (size_t i = 0; i < new_count; i++)
        asked[i]->status = questions[i].status;
    for (size_t i = 0; i < count; i++) {
        evaluations[i].status = known[i]->status;
        memcpy(evaluations[i].outputs, known[i]->outputs, objective->problem->output_count * sizeof(double));
        whole &= known[i]->status != EVALUATION_NOT_MADE;
    }
    arena_free(scratch);
    return whole;
}

static bool evaluate(void *data, Evaluation *evaluations, size_t count)
{
    Objective *objective = data;
    const bool whole = objective->remembers ? evaluate_new_points(objective, evaluations, count)
                                            : oracle_evaluate(objective->model, evaluations, count);
    for (size_t i = 0; i < count; i++)
        candidate_offer(objective->problem, &objective->best, &evaluations[i],
                        objective_rank(objective, &evaluations[i]));
    return whole;
}

Oracle objective_oracle(Objective *objective)
{
    return (Oracle){evaluate, objective};
}
