#include "src/study/search/profile.h"

#include <string.h>

enum { VALLEYS = 4 };

typedef struct {
    Objective *objective;
    size_t parameter;
    const double *through;
    Evaluation *evaluations;
    double *values;
    size_t count;
} ProfileScan;

static void add_point(ProfileScan *scan, double value)
{
    const size_t inputs = scan->objective->problem->space.count;
    double *values = memcpy(scan->values + scan->count * inputs, scan->through, inputs * sizeof *values);
    values[scan->parameter] = value;
    scan->count += !scan->count || value != values[(ptrdiff_t)scan->parameter - (ptrdiff_t)inputs];
}

static void record_profile(Profile *profile, const ProfileScan *scan)
{
    const size_t bytes = scan->objective->problem->output_count * sizeof(double);
    profile->is_flat = true;
    for (const Evaluation *point = scan->evaluations; point < scan->evaluations + scan->count; point++) {
        profile->points[profile->count++] =
            (ProfilePoint){point->trial.values[scan->parameter], objective_rank(scan->objective, point)};
        profile->is_flat &=
            point->status == EVALUATION_DONE && memcmp(point->outputs, scan->evaluations->outputs, bytes) == 0;
    }
}

/* Returns the best point that is better than the one before it, no worse than the one after, and not yet taken. It
 * returns the count if there is none. */
static size_t next_valley(const Profile *profile, const bool *taken)
{
    const ProfilePoint *points = profile->points;
    size_t best = profile->count;
    for (size_t i = 0; i < profile->count; i++) {
        const bool is_valley = (i == 0 || rank_is_better(points[i].rank, points[i - 1].rank)) &&
                               (i + 1 == profile->count || !rank_is_better(points[i + 1].rank, points[i].rank));
        if (is_valley && !taken[i] &&
            rank_is_better(points[i].rank, best < profile->count ? points[best].rank : WORST_RANK))
            best = i;
    }
    return best;
}

/* The valley of the present best point is left to the local search. */
static void add_valleys(ProfileScan *scan, const Profile *profile, size_t each)
{
    const Interval *interval = &scan->objective->problem->space.items[scan->parameter];
    const double own = scan->through[scan->parameter];
    bool taken[MAX_PROFILE_POINTS] = {false};
    for (size_t round = 0, at; round < VALLEYS && (at = next_valley(profile, taken)) < profile->count; round++) {
        taken[at] = true;
        const double low = profile->points[at - (at > 0)].value,
                     high = profile->points[at + (at + 1 < profile->count)].value;
        for (size_t i = 1; i <= each && (own < low || own > high); i++)
            add_point(scan, interval_nearest(interval, low + (high - low) * (double)i / (double)(each + 1)));
    }
}

bool profile_scan(Profile *profile, Objective *objective, size_t parameter, size_t count)
{
    const OptimisationProblem *problem = objective->problem;
    const Interval *interval = &problem->space.items[parameter];
    Arena *arena = arena_new();
    ProfileScan scan = {objective, parameter,
                        .through = arena_copy(arena, objective->best.values, problem->space.count, sizeof(double))};
    scan.evaluations = evaluations_new(arena, count, problem->space.count, problem->output_count, &scan.values);
    for (size_t i = 0; i < count; i++)
        add_point(&scan, interval_at(interval, (double)i / (double)(count - 1), false));
    profile->count = 0;
    bool goes_on = oracle_evaluate(objective_oracle(objective), scan.evaluations, scan.count);
    if (goes_on) {
        record_profile(profile, &scan);
        scan.count = 0;
        add_valleys(&scan, profile, count / VALLEYS);
        goes_on = oracle_evaluate(objective_oracle(objective), scan.evaluations, scan.count);
    }
    arena_free(arena);
    return goes_on;
}
