/* Reports a one-at-a-time analysis: its table, its tornado chart, and where an elasticity would mislead. */
#include "src/session/analysis/one_at_a_time.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/session/analysis/failed_runs.h"

#include <stdlib.h>

typedef struct {
    size_t number;
    double width;
} RankedSwing;

typedef VEC(RankedSwing) SwingRanking;

static int compare_widths(const void *left, const void *right)
{
    const RankedSwing *a = left, *b = right;
    return a->width != b->width ? (a->width < b->width) - (a->width > b->width)
                                : (a->number > b->number) - (a->number < b->number);
}

/* The width takes in the base, for a constant that moves the outcome the same way from both sides. It is rounded, so
 * that constants with equal effects keep the order of the model. */
static SwingRanking rank_swings(const Swings *swings, Arena *arena)
{
    SwingRanking ranking = {0};
    for (size_t i = 0; i < swings->constants.moved.count; i++) {
        const double *ends = swings->items[i].ends;
        int exponent;
        const double fraction =
            frexp(fmax(swings->base, fmax(ends[0], ends[1])) - fmin(swings->base, fmin(ends[0], ends[1])), &exponent);
        if (swings->items[i].is_known)
            VEC_PUSH(arena, ranking, (RankedSwing){i, ldexp(round(ldexp(fraction, 30)), exponent - 30)});
    }
    if (ranking.count)
        qsort(ranking.items, ranking.count, sizeof *ranking.items, compare_widths);
    return ranking;
}

static void write_table(Analysis *analysis, const Swings *swings, SwingRanking ranking)
{
    static const char *const keys[] = {N_("LOW"), N_("HIGH"), N_("ELASTICITY")};
    Words names = {0};
    double *numbers = NEW_ARRAY(analysis->arena, double, ranking.count *COUNT_OF(keys)), *next = numbers;
    for (const RankedSwing *ranked = ranking.items; ranked != VEC_END(ranking); ranked++) {
        const double *ends = swings->items[ranked->number].ends;
        VEC_PUSH(analysis->arena, names, swings->constants.moved.items[ranked->number].name);
        *next++ = ends[0];
        *next++ = ends[1];
        *next++ = (ends[1] - ends[0]) / swings->base / (2 * swings->request->share) + 0.0;
    }
    analysis_write_rows(analysis, keys, COUNT_OF(keys), names, numbers, NULL);
}

static void add_tornado(const Analysis *analysis, const Swings *swings, SwingRanking ranking)
{
    Arena *arena = analysis->section->arena;
    const Column *column = analysis_outcome(analysis, 0);
    const NumberText percent = number_short(100 * swings->request->share);
    Chart *chart = section_add_chart(analysis->section, CHART_TORNADO,
                                     arena_printf(arena, _("What moves %s most"), column->caption),
                                     with_units(arena, column->caption, column->units));
    chart->tornado = (Tornado){swings->base, .titles = {arena_printf(arena, "-%s%%", percent.text),
                                                        arena_printf(arena, "+%s%%", percent.text)}};
    for (size_t i = 0; i < ranking.count && i < MOST_RANKED_ROWS && (i == 0 || ranking.items[i].width > 0); i++) {
        const Swing *swing = &swings->items[ranking.items[i].number];
        const char *name = swings->constants.moved.items[ranking.items[i].number].name;
        VEC_PUSH(arena, chart->tornado.rows,
                 (TornadoRow){name, {swing->ends[0], swing->ends[1]}, {swing->margins[0], swing->margins[1]}});
    }
}

/* The outcome is so far from a straight line that one side moves it the other's way, or five times as far. */
static bool is_bent(const Swings *swings, const Swing *swing)
{
    const double down = swings->base - swing->ends[0], up = swing->ends[1] - swings->base;
    return fabs(up - down) - swing->margins[0] - swing->margins[1] > 2.0 / 3 * (fabs(up) + fabs(down));
}

/* Only a swing of some weight beside the widest is worth a warning. */
static void caution_of_swings(Analysis *analysis, const Swings *swings, SwingRanking ranking)
{
    NameList bent = {0}, unsure = {0}, failed = {0};
    for (const RankedSwing *ranked = ranking.items; ranked != VEC_END(ranking); ranked++) {
        const Swing *swing = &swings->items[ranked->number];
        const char *name = swings->constants.moved.items[ranked->number].name;
        const bool matters = ranked->width > 0.1 * ranking.items->width && ranked->width > 1e-9 * fabs(swings->base);
        if (isnan(swing->ends[0] + swing->ends[1]))
            name_list_add(&failed, name);
        else if (matters && is_bent(swings, swing))
            name_list_add(&bent, name);
        else if (swing->margin > fabs(swing->ends[1] - swing->ends[0]))
            name_list_add(&unsure, name);
    }
    if (bent.count)
        ANALYSIS_WARN(analysis,
                      _("the outcome is far from a straight line in these, so their elasticities mislead: %s"),
                      name_list_text(&bent, analysis->arena));
    if (unsure.count) {
        ANALYSIS_WARN(analysis, _("the effects of these cannot be told from chance: %s"),
                      name_list_text(&unsure, analysis->arena));
        diagnose_hint(analysis->job->diagnostics, _("raise %s"), analysis->request->names->runs);
    }
    if (failed.count) {
        const char *consequence = arena_printf(analysis->arena, _("these have empty cells, and may rank too low: %s"),
                                               name_list_text(&failed, analysis->arena));
        failed_runs_report(analysis, consequence);
    }
}

static void add_findings(Analysis *analysis, const Swings *swings)
{
    const ModelConstants *constants = &swings->constants;
    const NumberText percent = number_short(100 * swings->request->share);
    section_add_finding(analysis->section,
                        _("%s is %s at the model's own values. Each constant was moved by %s%% either way."),
                        analysis_outcome(analysis, 0)->caption, number_short(swings->base).text, percent.text);
    if (constants->zeros.count)
        section_add_finding(analysis->section, _("Not moved, since they are 0: %s."),
                            name_list_text(&constants->zeros, analysis->arena));
    if (constants->others.count)
        section_add_finding(analysis->section, _("Not moved, since they are random, or set a size or the clock: %s."),
                            name_list_text(&constants->others, analysis->arena));
    if (constants->inseparable.count)
        section_add_finding(analysis->section, _("Not moved, since they cannot be changed alone: %s."),
                            name_list_text(&constants->inseparable, analysis->arena));
    section_add_fact(analysis->section,
                     (Fact){"base", _("Outcome at the model's own values"), number_exact(swings->base).text, true});
    section_add_fact(analysis->section, (Fact){"percent", _("Percent moved"), percent.text, true});
}

void swings_report(Analysis *analysis, const Swings *swings)
{
    const SwingRanking ranking = rank_swings(swings, analysis->arena);
    const char *outcome = analysis_outcome(analysis, 0)->caption;
    write_table(analysis, swings, ranking);
    add_tornado(analysis, swings, ranking);
    add_findings(analysis, swings);
    if (ranking.count && ranking.items->width == 0)
        ANALYSIS_WARN(analysis, _("no constant moves %s"), outcome);
    else if (swings->base == 0)
        ANALYSIS_WARN(analysis, _("%s is 0 at the model's own values, so it has no elasticities"), outcome);
    caution_of_swings(analysis, swings, ranking);
    analysis_caution_of_chance(analysis);
}
