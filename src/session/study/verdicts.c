#include "src/session/study/verdicts.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name_list.h"
#include "src/session/study/overview.h"

#include <stdlib.h>

enum { MAX_POINTS = 12 };

typedef enum { VERDICT_HIGHER, VERDICT_LOWER, VERDICT_UNCLEAR, VERDICT_ROUNDING, VERDICT_SAME, VERDICT_COUNT } Verdict;

typedef struct {
    size_t column;
    Verdict verdict;
    double effect; /* This is the relative difference, or 0 if none can be told. */
} JudgedResult;

static Verdict verdict_of(Statistics of, double rounding)
{
    if (is_only_rounding(of, rounding))
        return of.min == 0 && of.max == 0 ? VERDICT_SAME : VERDICT_ROUNDING;
    return of.low > rounding ? VERDICT_HIGHER : of.high < -rounding ? VERDICT_LOWER : VERDICT_UNCLEAR;
}

static void add_sentence(Section *section, Verdict verdict, const char *point, const char *baseline, const char *names)
{
    switch (verdict) {
    case VERDICT_HIGHER:
        section_add_finding(section, _("Higher at %s than at %s: %s."), point, baseline, names);
        break;
    case VERDICT_LOWER:
        section_add_finding(section, _("Lower at %s than at %s: %s."), point, baseline, names);
        break;
    case VERDICT_UNCLEAR:
        section_add_finding(section, _("No difference between %s and %s can be told from chance: %s."), point, baseline,
                            names);
        break;
    case VERDICT_ROUNDING:
        section_add_finding(section, _("The same at %s as at %s, apart from rounding: %s."), point, baseline, names);
        break;
    default:
        section_add_finding(section, _("The same at %s as at %s in every replication: %s."), point, baseline, names);
    }
}

static int compare_effects(const void *left, const void *right)
{
    const JudgedResult *a = left, *b = right;
    if (a->effect != b->effect)
        return a->effect > b->effect ? -1 : 1;
    return (a->column > b->column) - (a->column < b->column);
}

/* Returns the number of the results that it has put in `judged`. That the runs end at the same time goes without
 * saying, and so does a scheme's measure that is 0 in both. */
static size_t judge_results(const Verdicts *verdicts, Accumulator *accumulator, size_t row, JudgedResult *judged)
{
    const Design *design = verdicts->design;
    size_t count = 0;
    for (size_t column = 0; column < design->results.count + design->final; column++) {
        const Statistics of = accumulator_statistics(accumulator, row, column);
        const Verdict verdict = verdict_of(of, operands_rounding(verdicts->operands, of, row, column));
        const bool is_time = design->final && column == 0;
        const bool is_unused =
            design->measures && is_only_rounding(accumulator_statistics(verdicts->operands->baseline, row, column), 0);
        if (isnan(of.mean) || ((is_time || is_unused) && verdict >= VERDICT_ROUNDING))
            continue;
        if (design->measures && !is_time && overview_is_momentary(design->results.items[column - 1].column.title))
            continue;
        const double effect = operands_relative_difference(verdicts->operands, of, row, column);
        judged[count++] = (JudgedResult){column, verdict, verdict <= VERDICT_LOWER ? effect : 0};
    }
    return count;
}

/* A sentence names only its first few results, so those that differ most come first. */
static void sort_results(const Verdicts *verdicts, Accumulator *accumulator, size_t row, NameList *lists)
{
    const Design *design = verdicts->design;
    JudgedResult *judged = NEW_ARRAY(verdicts->section->arena, JudgedResult, design_row_width(design));
    const size_t count = judge_results(verdicts, accumulator, row, judged);
    qsort(judged, count, sizeof *judged, compare_effects);
    for (const JudgedResult *result = judged; result < judged + count; result++)
        name_list_add(&lists[result->verdict],
                      design->final && result->column == 0
                          ? _("TIME")
                          : design->results.items[result->column - design->final].column.caption);
}

void verdicts_take(Verdicts *verdicts, uint64_t point, uint64_t baseline, Accumulator *accumulator)
{
    const Design *design = verdicts->design;
    const size_t row = accumulator_last_full_row(accumulator);
    if (point == baseline)
        return;
    if (accumulator_runs(accumulator, row) == 1) {
        verdicts->single++;
        return;
    }
    if (verdicts->judged++ >= MAX_POINTS)
        return;
    NameList lists[VERDICT_COUNT] = {0};
    sort_results(verdicts, accumulator, row, lists);
    verdicts->has_same |= lists[VERDICT_ROUNDING].count || lists[VERDICT_SAME].count;
    Arena *arena = verdicts->section->arena;
    const char *own = design_point_name(arena, design, point, design->factors.count);
    const char *other = design_point_name(arena, design, baseline, design->factors.count);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (lists[verdict].count)
            add_sentence(verdicts->section, verdict, own, other, name_list_text(&lists[verdict], arena));
}

void verdicts_finish(const Verdicts *verdicts)
{
    Section *section = verdicts->section;
    if (verdicts->judged > MAX_POINTS) {
        const unsigned long long rest = verdicts->judged - MAX_POINTS;
        section_add_finding(
            section, P_("%llu more point is not put into words.", "%llu more points are not put into words.", rest),
            rest);
    }
    if (verdicts->judged && !verdicts->design->final)
        section_add_finding(section, _("These hold for the last time that all the runs reached."));
    if (verdicts->judged && verdicts->design->measures)
        section_add_finding(section, _("The largest relative differences are named first."));
    if (verdicts->judged)
        section_add_finding(
            section, _("A difference counts if its 95%% interval leaves out 0. Chance alone does that 1 time in 20."));
    if (verdicts->has_same && verdicts->is_random)
        section_add_finding(section,
                            _("Results that were the same may still differ by an event too rare for these runs."));
    if (verdicts->single)
        section_add_finding(section,
                            _("If the model is random, one replication cannot tell a difference from chance."));
}
