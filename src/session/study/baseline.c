#include "src/session/study/baseline.h"

#include "runtime/base/number.h"
#include "runtime/driver/driver.h"

#include <math.h>
#include <stdlib.h>

/* A level of a range may differ in its last bits from the number that the user writes for it. */
static const double STEP_TOLERANCE = 1e-9;

/* Returns the factor's count if it lacks the value. */
static uint64_t find_level(const Factor *factor, double value)
{
    if (factor->list || factor->count == 1) {
        uint64_t level = 0;
        while (level < factor->count && factor_value(factor, level) != value)
            level++;
        return level;
    }
    const double step = factor->falling ? -factor->range.dt : factor->range.dt;
    const double nearest = round((value - factor_value(factor, 0)) / step);
    const uint64_t level = (uint64_t)fmin(fmax(nearest, 0), (double)(factor->count - 1));
    return fabs(factor_value(factor, level) - value) <= STEP_TOLERANCE * fabs(step) ? level : factor->count;
}

static void prepend_level(Factor *factor, double value, Arena *arena)
{
    double *levels = NEW_ARRAY(arena, double, factor->count + 1);
    levels[0] = value;
    for (uint64_t level = 0; level < factor->count; level++)
        levels[level + 1] = factor_value(factor, level);
    *factor = (Factor){factor->name, factor->count + 1, .list = levels};
}

bool baseline_choose(StudyRequest *request, size_t factor, double value, Arena *arena)
{
    Factor *chosen = &request->factors.items[factor];
    uint64_t level = find_level(chosen, value);
    if (level == chosen->count) {
        if (chosen->count > MAX_STORED_LEVELS)
            return false;
        prepend_level(chosen, value, arena);
        level = 0;
    }
    VEC_PUSH(arena, request->baseline, (BaselineLevel){factor, level});
    return true;
}

uint64_t baseline_of(const StudyRequest *request, uint64_t point)
{
    const Factors *factors = &request->factors;
    for (const BaselineLevel *chosen = request->baseline.items; chosen < VEC_END(request->baseline); chosen++) {
        uint64_t stride = 1;
        for (size_t i = chosen->factor + 1; i < factors->count; i++)
            stride *= factors->items[i].count;
        const uint64_t level = point / stride % factors->items[chosen->factor].count;
        point = point - level * stride + chosen->level * stride;
    }
    return point;
}

static uint64_t seed_at(const Design *design, uint64_t point)
{
    Setting *settings = design_new_settings(design);
    RunOptions options = design->run_options;
    options.interrupt = NULL;
    options.diagnostics = NULL;
    Run *run = design_start(design, point * design->replications, settings, &options);
    const uint64_t seed = run->seed;
    run_free(run);
    free(settings);
    return seed;
}

/* Each factor of the baseline has another level at the first point or at the last. */
bool baseline_shares_seed(const StudyRequest *request, const Design *design)
{
    const uint64_t last = design_run_count(design) / design->replications - 1;
    return seed_at(design, 0) == seed_at(design, baseline_of(request, 0)) &&
           seed_at(design, last) == seed_at(design, baseline_of(request, last));
}

const char *baseline_name(const StudyRequest *request, const Design *design, Arena *arena)
{
    const char *name = NULL;
    for (const BaselineLevel *chosen = request->baseline.items; chosen < VEC_END(request->baseline); chosen++) {
        const Factor *factor = &design->factors.items[chosen->factor];
        name = arena_printf(arena, "%s%s%s=%s", name ? name : "", name ? ", " : "", factor->name,
                            number_exact(factor_value(factor, chosen->level)).text);
    }
    return name;
}
