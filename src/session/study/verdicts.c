#include "src/session/study/verdicts.h"

#include "runtime/base/i18n.h"
#include "src/session/study/name_list.h"

enum { MAX_POINTS = 12 };

typedef enum { VERDICT_HIGHER, VERDICT_LOWER, VERDICT_UNCLEAR, VERDICT_SAME, VERDICT_COUNT } Verdict;

static Verdict verdict_of(Statistics of)
{
    if (of.min == 0 && of.max == 0)
        return VERDICT_SAME;
    return of.low > 0 ? VERDICT_HIGHER : of.high < 0 ? VERDICT_LOWER : VERDICT_UNCLEAR;
}

static const char *sentence(Arena *arena, Verdict verdict, const char *point, const char *baseline, const char *names)
{
    switch (verdict) {
    case VERDICT_HIGHER:
        return arena_printf(arena, _("Higher at %s than at %s: %s."), point, baseline, names);
    case VERDICT_LOWER:
        return arena_printf(arena, _("Lower at %s than at %s: %s."), point, baseline, names);
    case VERDICT_UNCLEAR:
        return arena_printf(arena, _("No difference between %s and %s can be told from chance: %s."), point, baseline,
                            names);
    default:
        return arena_printf(arena, _("The same at %s as at %s in every replication: %s."), point, baseline, names);
    }
}

static void add_finding(const Verdicts *verdicts, const char *text)
{
    VEC_PUSH(verdicts->section->arena, verdicts->section->findings, text);
}

/* That the runs end at the same time goes without saying. */
static void sort_results(const Design *design, Accumulator *accumulator, size_t row, NameList *lists)
{
    for (size_t column = 0; column < design->results.count + design->final; column++) {
        const Statistics of = accumulator_statistics(accumulator, row, column);
        const bool is_time = design->final && column == 0;
        if (!isnan(of.mean) && !(is_time && verdict_of(of) == VERDICT_SAME))
            name_list_add(&lists[verdict_of(of)],
                          is_time ? _("TIME") : design->results.items[column - design->final].column.caption);
    }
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
    sort_results(design, accumulator, row, lists);
    Arena *arena = verdicts->section->arena;
    const char *own = design_point_name(arena, design, point, design->factors.count);
    const char *other = design_point_name(arena, design, baseline, design->factors.count);
    for (Verdict verdict = 0; verdict < VERDICT_COUNT; verdict++)
        if (lists[verdict].count)
            add_finding(verdicts, sentence(arena, verdict, own, other, name_list_text(&lists[verdict], arena)));
}

void verdicts_finish(const Verdicts *verdicts)
{
    if (verdicts->judged > MAX_POINTS) {
        const unsigned long long rest = verdicts->judged - MAX_POINTS;
        add_finding(verdicts, arena_printf(verdicts->section->arena,
                                           P_("%llu more point is not put into words.",
                                              "%llu more points are not put into words.", rest),
                                           rest));
    }
    if (verdicts->judged && !verdicts->design->final)
        add_finding(verdicts, _("These hold for the last time that all the runs reached."));
    if (verdicts->judged)
        /* xgettext:no-c-format */
        add_finding(verdicts,
                    _("A difference counts if its 95% interval leaves out 0. Chance alone does that 1 time in 20."));
    if (verdicts->single)
        add_finding(verdicts, _("If the model is random, one replication cannot tell a difference from chance."));
}
