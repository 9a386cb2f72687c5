#include "src/session/study/rounds.h"

#include "src/session/study/baseline.h"
#include "src/study/cost.h"

#include <math.h>

enum {
    MAX_POINTS = 8192,         /* A round lists at most so many. */
    BASELINE_BYTES = 32 << 20, /* The runs of a baseline take about this much memory at most. */
    UNIT = 32,                 /* Replications are added in multiples of this, so that there is work to share. */
    GROWTH_DIVISOR = 4         /* Each checkpoint adds a quarter to the replications. */
};

static bool is_whole_grid(const Rounds *rounds)
{
    return !rounds->request->baseline.count && !rounds->request->precision;
}

static uint64_t least(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

static uint64_t point_count(const Rounds *rounds)
{
    return design_run_count(rounds->grid) / rounds->grid->replications;
}

static uint64_t replications_made(const Rounds *rounds)
{
    return rounds->design.first_replication + rounds->design.replications;
}

static uint64_t checkpoint_after(const Rounds *rounds, uint64_t made)
{
    const uint64_t units = made / GROWTH_DIVISOR / UNIT, most = rounds->grid->replications;
    return rounds->request->precision ? least(made + (units ? units : 1) * UNIT, most) : most;
}

static void list_point(Rounds *rounds, RoundRun role)
{
    const Design *grid = rounds->grid;
    const size_t number = rounds->points.count++;
    for (size_t i = 0; i < grid->factors.count; i++)
        rounds->values[number * grid->factors.count + i] = design_value(grid, role.point, i);
    rounds->variants[number] = (size_t)(design_variant(grid, role.point) - grid->variants.items);
    role.baseline = role.is_baseline || number == 0 ? number : rounds->roles[number - 1].baseline;
    rounds->roles[number] = role;
}

/* A baseline is listed again whenever another has come between, so that the reader need keep only one. */
static void list_reported_point(Rounds *rounds, uint64_t point)
{
    const StudyRequest *request = rounds->request;
    const uint64_t baseline = baseline_of(request, point);
    const bool is_new =
        request->baseline.count && (!rounds->points.count || baseline != baseline_of(request, rounds->point));
    if (is_new && baseline != point)
        list_point(rounds, (RoundRun){baseline, .is_baseline = true});
    list_point(rounds, (RoundRun){point, .is_reported = true, .is_baseline = is_new && baseline == point});
    rounds->point = point;
    rounds->planned += rounds->design.replications;
}

/* Later points join the round only if it makes all the replications of each. */
static void plan(Rounds *rounds, uint64_t point, uint64_t made)
{
    if (made == 0 || made == rounds->checkpoint)
        rounds->checkpoint = checkpoint_after(rounds, made);
    rounds->design.first_replication = made;
    rounds->design.replications = least(rounds->checkpoint - made, rounds->most_at_a_time);
    rounds->earlier = rounds->planned;
    rounds->points.count = 0;
    const bool is_whole = !rounds->request->precision && rounds->design.replications == rounds->grid->replications;
    do
        list_reported_point(rounds, point++);
    while (is_whole && point < point_count(rounds) && rounds->points.count + 2 <= MAX_POINTS);
}

void rounds_begin(Rounds *rounds, const Design *grid, const StudyRequest *request, Arena *arena)
{
    *rounds = (Rounds){grid, request, *grid, .most_at_a_time = UINT64_MAX};
    if (is_whole_grid(rounds)) {
        rounds->planned = design_run_count(grid);
        return;
    }
    if (request->baseline.count)
        rounds->most_at_a_time = UNIT * (uint64_t)fmax(1, BASELINE_BYTES / cost_estimate(grid).bytes / UNIT);
    rounds->values = NEW_ARRAY(arena, double, grid->factors.count *MAX_POINTS);
    rounds->variants = NEW_ARRAY(arena, size_t, MAX_POINTS);
    rounds->roles = NEW_ARRAY(arena, RoundRun, MAX_POINTS);
    rounds->points = (PointList){.values = rounds->values, .variants = rounds->variants};
    rounds->design.points = &rounds->points;
    plan(rounds, 0, 0);
}

bool rounds_at_checkpoint(const Rounds *rounds)
{
    return rounds->request->precision && replications_made(rounds) == rounds->checkpoint;
}

bool rounds_next(Rounds *rounds, bool is_precise)
{
    const uint64_t made = replications_made(rounds);
    if (is_whole_grid(rounds))
        return false;
    if (!is_precise && made < rounds->grid->replications)
        plan(rounds, rounds->point, made);
    else if (rounds->point + 1 < point_count(rounds))
        plan(rounds, rounds->point + 1, 0);
    else
        return false;
    return true;
}

RoundRun rounds_locate(const Rounds *rounds, uint64_t index)
{
    const Design *design = &rounds->design;
    const uint64_t number = index / design->replications;
    RoundRun run = is_whole_grid(rounds) ? (RoundRun){number, .is_reported = true} : rounds->roles[number];
    run.replication = design->first_replication + index % design->replications;
    return run;
}
