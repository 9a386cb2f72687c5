/* An interval is only as good as the spread that the runs have shown, so none is trusted from few runs. A result that
 * has shown no spread at all may still have rare other values. By the rule of three, n equal runs put the chance of
 * those below 3/n with 95% confidence, and the runs go on until that is within the precision too. */
#include "src/session/study/precision.h"

#include "runtime/base/i18n.h"
#include "src/session/study/baseline.h"
#include "src/session/study/name_list.h"

enum { FEWEST_RUNS = 30, RULE_OF_THREE = 3, MAX_WARNED_POINTS = 5 };

typedef struct {
    uint64_t runs; /* No row has more. */
    NameList wide, constant;

    /* These belong to the interval that is widest beside its mean. */
    double ratio;
    size_t row, column;
} Judgement;

static double half_width(Statistics of)
{
    return (of.high - of.low) / 2;
}

/* A time that few runs last until might never get enough of them, so it is passed over. */
static void judge_column(Judgement *judgement, const StudyRows *rows, size_t column)
{
    const double share = rows->request->precision / 100;
    bool exists = false, varies = false, is_wide = false;
    for (size_t row = 0; row < accumulator_row_count(rows->accumulator); row++) {
        if (2 * accumulator_runs(rows->accumulator, row) < judgement->runs)
            continue;
        const Statistics of = accumulator_statistics(rows->accumulator, row, column);
        if (isnan(of.mean))
            continue;
        exists = true;
        varies |= of.min < of.max;
        if (half_width(of) <= share * fabs(of.mean))
            continue;
        is_wide = true;
        const double ratio = of.runs > 1 ? half_width(of) / fabs(of.mean) : INFINITY;
        if (ratio > judgement->ratio) {
            judgement->ratio = ratio;
            judgement->row = row;
            judgement->column = column;
        }
    }
    const bool is_time = rows->design->final && column == 0;
    const bool is_own_baseline = rows->versus && baseline_of(rows->request, rows->point) == rows->point;
    if (is_wide)
        name_list_add(&judgement->wide, rows->names[column]);
    else if (exists && !varies && !is_time && !is_own_baseline && (double)judgement->runs * share < RULE_OF_THREE)
        name_list_add(&judgement->constant, rows->names[column]);
}

static Judgement judge(const StudyRows *rows)
{
    Judgement judgement = {0};
    for (size_t row = 0; row < accumulator_row_count(rows->accumulator); row++)
        if (accumulator_runs(rows->accumulator, row) > judgement.runs)
            judgement.runs = accumulator_runs(rows->accumulator, row);
    for (size_t column = 0; column < study_rows_width(rows); column++)
        judge_column(&judgement, rows, column);
    return judgement;
}

static void explain_widest(const Judgement *judgement, const StudyRows *rows, Diagnostics *diagnostics)
{
    const Statistics of = accumulator_statistics(rows->accumulator, judgement->row, judgement->column);
    const char *name = rows->names[judgement->column];
    if (of.runs < 2)
        return;
    if (!rows->design->final)
        name = arena_printf(rows->section->arena, _("%s at time %s"), name,
                            number_short(accumulator_time(rows->accumulator, judgement->row)).text);
    diagnose_hint(diagnostics,
                  judgement->ratio >= 1 ? _("the mean of %s is %s ± %s; if it is truly 0, no number of runs is enough")
                                        : _("the mean of %s is %s ± %s; allow more runs"),
                  name, number_short(of.mean).text, number_short(table_rough_margin(half_width(of))).text);
}

static void warn(const Judgement *judgement, const StudyRows *rows, Diagnostics *diagnostics)
{
    Arena *arena = rows->section->arena;
    const char *point = design_point_name(arena, rows->design, rows->point, rows->design->factors.count);
    const char *names = name_list_text(judgement->wide.count ? &judgement->wide : &judgement->constant, arena);
    const unsigned long long runs = judgement->runs;
    const NumberText percent = number_exact(rows->request->precision);
    if (*point)
        names = arena_printf(arena, _("%s at %s"), names, point);
    if (rows->section->title)
        names = arena_printf(arena, _("%s in the run \"%s\""), names, rows->section->title);
    if (judgement->wide.count) {
        study_rows_warn(rows, diagnostics,
                        arena_printf(arena,
                                     P_("after %llu run, the precision of %s%% is not reached for %s",
                                        "after %llu runs, the precision of %s%% is not reached for %s", runs),
                                     runs, percent.text, names));
        explain_widest(judgement, rows, diagnostics);
    } else {
        study_rows_warn(rows, diagnostics,
                        arena_printf(arena,
                                     P_("%llu equal run is too few to rule out rare other values of %s",
                                        "%llu equal runs are too few to rule out rare other values of %s", runs),
                                     runs, names));
    }
}

bool precision_judge(Precision *precision, const StudyRows *rows, uint64_t replications, Diagnostics *diagnostics)
{
    const Judgement judgement = judge(rows);
    /* The runs all fail or have no rows, which is reported elsewhere. More of them would be no better. */
    if (judgement.runs == 0)
        return true;
    const bool falls_short = judgement.wide.count || judgement.constant.count;
    if (falls_short && replications == rows->design->replications && precision->short_points++ < MAX_WARNED_POINTS)
        warn(&judgement, rows, diagnostics);
    return !falls_short && judgement.runs >= FEWEST_RUNS;
}

void precision_finish(const Precision *precision, const StudyRows *rows, bool is_whole, Diagnostics *diagnostics)
{
    Section *section = rows->section;
    const NumberText percent = number_exact(rows->request->precision);
    section_add_fact(section, (Fact){"precision", _("Precision sought, percent"), percent.text, true});
    if (precision->short_points > MAX_WARNED_POINTS) {
        const unsigned long long rest = precision->short_points - MAX_WARNED_POINTS;
        study_rows_warn(rows, diagnostics,
                        arena_printf(section->arena,
                                     P_("the precision is not reached at %llu more point",
                                        "the precision is not reached at %llu more points", rest),
                                     rest));
    } else if (!precision->short_points && is_whole) {
        VEC_PUSH(section->arena, section->findings,
                 arena_printf(section->arena, _("The precision of %s%% is reached."), percent.text));
    }
}
