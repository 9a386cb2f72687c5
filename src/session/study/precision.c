/* An interval is only as good as the spread that the runs have shown, so none is trusted from few runs. A result that
 * has shown no spread at all may still have rare other values. By the rule of three, n equal runs put the chance of
 * those below 3/n with 95% confidence, and the runs go on until that is within the precision too. No share of a mean of
 * 0 leaves room for any such value, so that gets more runs still. */
#include "src/session/study/precision.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name_list.h"
#include "src/session/study/baseline.h"

enum { FEWEST_RUNS = 30, FEWEST_RUNS_AT_ZERO = 1000, RULE_OF_THREE = 3, MAX_WARNED_POINTS = 5 };

typedef struct {
    uint64_t runs; /* No row has more. */
    NameList wide, constant;
    bool has_varied, has_zero; /* Some result has a spread, and some constant one is 0. */

    /* These belong to the interval that is widest beside its mean. */
    double ratio;
    size_t row, column;
} Judgement;

static double half_width(Statistics of)
{
    return (of.high - of.low) / 2;
}

/* A time that few runs last until might never get enough of them, so it is passed over. Returns whether the result has
 * been constant where chance might have changed it. */
static bool judge_column(Judgement *judgement, const StudyRows *rows, size_t column)
{
    const double share = rows->request->precision / 100;
    bool exists = false, varies = false, is_wide = false, is_zero = true;
    for (size_t row = 0; row < accumulator_row_count(rows->accumulator); row++) {
        if (2 * accumulator_runs(rows->accumulator, row) < judgement->runs)
            continue;
        const Statistics of = accumulator_statistics(rows->accumulator, row, column);
        if (isnan(of.mean))
            continue;
        exists = true;
        const double rounding = operands_rounding(&rows->operands, of, row, column);
        const bool has_spread = of.max - of.min > 2 * rounding;
        varies |= has_spread;
        is_zero &= is_only_rounding(of, rounding);
        if (!has_spread || half_width(of) <= share * fabs(of.mean))
            continue;
        is_wide = true;
        const double ratio = half_width(of) / fabs(of.mean);
        if (ratio > judgement->ratio) {
            judgement->ratio = ratio;
            judgement->row = row;
            judgement->column = column;
        }
    }
    const bool is_time = rows->design->final && column == 0;
    const bool is_own_baseline = rows->versus && baseline_of(rows->request, rows->point) == rows->point;
    const bool is_constant = exists && !varies && rows->is_random && !is_time && !is_own_baseline;
    judgement->has_varied |= varies;
    judgement->has_zero |= is_constant && is_zero;
    if (is_wide)
        name_list_add(&judgement->wide, rows->names[column]);
    if (is_constant)
        name_list_add(&judgement->constant, rows->names[column]);
    return is_constant;
}

static uint64_t most_runs(const Accumulator *accumulator)
{
    uint64_t runs = 0;
    for (size_t row = 0; row < accumulator_row_count(accumulator); row++)
        if (accumulator_runs(accumulator, row) > runs)
            runs = accumulator_runs(accumulator, row);
    return runs;
}

static Judgement judge(const StudyRows *rows)
{
    Judgement judgement = {.runs = most_runs(rows->accumulator)};
    for (size_t column = rows->design->final && rows->request->ignores_end_time; column < study_rows_width(rows);
         column++)
        judge_column(&judgement, rows, column);
    return judgement;
}

static void explain_widest(const Judgement *judgement, const StudyRows *rows, Diagnostics *diagnostics)
{
    const Statistics of = accumulator_statistics(rows->accumulator, judgement->row, judgement->column);
    const char *name = rows->names[judgement->column];
    if (!rows->design->final)
        name = arena_printf(rows->section->arena, "%s [%s=%s]", name, _("TIME"),
                            number_short(accumulator_time(rows->accumulator, judgement->row)).text);
    diagnose_hint(diagnostics,
                  judgement->ratio >= 1 ? _("the mean of %s is %s ± %s; if it is truly 0, no number of runs is enough")
                                        : _("the mean of %s is %s ± %s; allow more runs"),
                  name, number_short(of.mean).text, number_short(table_rough_margin(half_width(of))).text);
}

/* Returns the text, followed in brackets by the rerun and the point if there are several of those. */
static const char *with_place(const StudyRows *rows, const char *text)
{
    Arena *arena = rows->section->arena;
    const char *title = rows->section->title ? rows->section->title : "";
    const char *point = design_point_name(arena, rows->design, rows->point, rows->design->factors.count);
    return *title || *point ? arena_printf(arena, "%s [%s%s%s]", text, title, *title && *point ? ", " : "", point)
                            : text;
}

static void warn(const Judgement *judgement, const StudyRows *rows, Diagnostics *diagnostics)
{
    Section *section = rows->section;
    Arena *arena = section->arena;
    const unsigned long long runs = judgement->runs;
    const char *text;
    if (runs < FEWEST_RUNS)
        text = arena_printf(arena,
                            P_("only %llu run finished, and the precision cannot be judged from fewer than %d",
                               "only %llu runs finished, and the precision cannot be judged from fewer than %d", runs),
                            runs, FEWEST_RUNS);
    else if (judgement->wide.count)
        text = arena_printf(arena,
                            P_("after %llu run, the precision of %s%% is not reached for %s",
                               "after %llu runs, the precision of %s%% is not reached for %s", runs),
                            runs, number_exact(rows->request->precision).text, name_list_text(&judgement->wide, arena));
    else
        text = arena_printf(arena,
                            P_("%llu equal run is too few to rule out rare other values of %s",
                               "%llu equal runs are too few to rule out rare other values of %s", runs),
                            runs, name_list_text(&judgement->constant, arena));
    section_warn(section, diagnostics, "%s", with_place(rows, text));
    if (runs >= FEWEST_RUNS && judgement->wide.count)
        explain_widest(judgement, rows, diagnostics);
}

static void remember_constants(Precision *precision, const StudyRows *rows, uint64_t runs)
{
    if (!precision->is_constant || runs < precision->constant_runs)
        precision->constant_runs = runs;
    if (!precision->is_constant)
        precision->is_constant = NEW_ARRAY(rows->section->arena, bool, study_rows_width(rows));
    for (size_t column = 0; column < study_rows_width(rows); column++)
        precision->is_constant[column] |= judge_column(&(Judgement){.runs = runs}, rows, column);
}

bool precision_judge(Precision *precision, const StudyRows *rows, uint64_t replications, Diagnostics *diagnostics)
{
    const Judgement judgement = judge(rows);
    /* The runs all fail or have no rows, which is reported elsewhere. More of them would be no better. */
    if (judgement.runs == 0)
        return true;
    const bool may_hide_events =
        judgement.constant.count && (double)judgement.runs * rows->request->precision < 100 * RULE_OF_THREE;
    const bool falls_short = judgement.runs < FEWEST_RUNS || judgement.wide.count || may_hide_events;
    /* Nearly every scheme has measures that can only be 0. */
    const bool wants_more = judgement.has_zero && !rows->design->measures && judgement.runs < FEWEST_RUNS_AT_ZERO;
    if ((falls_short || wants_more) && replications < rows->design->replications)
        return false;
    if (falls_short && precision->short_points++ < MAX_WARNED_POINTS)
        warn(&judgement, rows, diagnostics);
    precision->has_varied |= judgement.has_varied;
    if (judgement.constant.count && judgement.runs >= FEWEST_RUNS)
        remember_constants(precision, rows, judgement.runs);
    return true;
}

static void name_constants(const Precision *precision, const StudyRows *rows)
{
    NameList names = {0};
    for (size_t column = 0; column < study_rows_width(rows); column++)
        if (precision->is_constant[column])
            name_list_add(&names, rows->names[column]);
    const unsigned long long runs = precision->constant_runs;
    section_add_finding(
        rows->section,
        P_("These never varied in %llu run, so an event rarer than about 1 in %llu may have been missed: %s.",
           "These never varied in %llu runs, so an event rarer than about 1 in %llu may have been missed: %s.", runs),
        runs, runs / RULE_OF_THREE, name_list_text(&names, rows->section->arena));
}

void precision_finish(const Precision *precision, const StudyRows *rows, bool is_whole, Diagnostics *diagnostics)
{
    Section *section = rows->section;
    const NumberText percent = number_exact(rows->request->precision);
    const bool is_reached = is_whole && !precision->short_points;
    section_add_fact(section, (Fact){"precision", _("Precision sought, percent"), percent.text, true});
    if (precision->short_points > MAX_WARNED_POINTS) {
        const unsigned long long rest = precision->short_points - MAX_WARNED_POINTS;
        section_warn(section, diagnostics,
                     P_("the precision is not reached at %llu more point",
                        "the precision is not reached at %llu more points", rest),
                     rest);
    }
    if (is_reached && !precision->is_constant)
        section_add_finding(section, _("The precision of %s%% is reached."), percent.text);
    else if (is_reached && precision->has_varied)
        section_add_finding(section, _("The precision of %s%% is reached for the results that varied."), percent.text);
    if (precision->is_constant)
        name_constants(precision, rows);
}
