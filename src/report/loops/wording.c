#include "src/report/loops/wording.h"

#include "runtime/base/i18n.h"
#include "src/report/capture.h"

enum { NAMED_REVERSALS = 5 };

const char *loop_wording_members(const FeedbackLoop *loop, bool for_people, Arena *arena)
{
    Capture capture;
    FILE *stream = capture_open(&capture);
    for (size_t i = 0; i < loop->members.count + for_people; i++)
        fprintf(stream, "%s%s",
                !i           ? ""
                : for_people ? " → "
                             : " -> ",
                loop->members.items[i % loop->members.count].name);
    return capture_close(&capture, arena);
}

static NumberText time_text(double time)
{
    NumberText buffer;
    table_cell_text(NUMBER_CELL(time), COLUMN_EXACT, &buffer);
    return buffer;
}

NumberText loop_wording_share(double share)
{
    const double scale = share >= 1 ? 10 : 1000;
    return number_short(round(scale * share) / scale);
}

/* Findings */

#define ADD_FINDING(section, ...)                                                                                      \
    VEC_PUSH((section)->arena, (section)->findings, arena_printf((section)->arena, __VA_ARGS__))

static void add_period(Section *section, const DominancePeriod *period)
{
    const NumberText from = time_text(period->from), to = time_text(period->to),
                     share = loop_wording_share(period->share);
    if (!period->leader)
        ADD_FINDING(section, _("From time %s to %s, none of the listed loops is active."), from.text, to.text);
    else if (period->share > 50)
        ADD_FINDING(section, _("From time %s to %s, %s dominates, with a mean share of %s%%."), from.text, to.text,
                    period->leader->name, share.text);
    else
        ADD_FINDING(section, _("From time %s to %s, %s is the strongest, with a mean share of %s%%."), from.text,
                    to.text, period->leader->name, share.text);
}

static void add_dominance(Section *section, const LoopAnalysis *analysis, size_t number, Dominance dominance)
{
    const LoopPart *part = &analysis->parts.items[number];
    if (analysis->parts.count > 1)
        ADD_FINDING(section,
                    P_("Part %zu, which includes %s, has %zu active loop.",
                       "Part %zu, which includes %s, has %zu active loops.", part->loop_count),
                    number + 1, part->loops.items[0]->members.items[0].name, part->loop_count);
    for (size_t i = 0; i < dominance.periods.count; i++)
        add_period(section, &dominance.periods.items[i]);
    if (dominance.change_count >= MAX_PERIODS)
        ADD_FINDING(section,
                    P_("The lead changes %zu time, so brief periods are joined to their neighbours.",
                       "The lead changes %zu times, so brief periods are joined to their neighbours.",
                       dominance.change_count),
                    dominance.change_count);
}

static void add_absence(Section *section, const LoopAnalysis *analysis)
{
    if (!analysis->has_feedback)
        ADD_FINDING(
            section, "%s",
            _("The equations have no feedback loop. One that lies wholly within a smooth, a delay or a macro is "
              "not counted."));
    else if (!analysis->step_count)
        ADD_FINDING(section, "%s", _("The run has taken no step, so its loops have no scores."));
    else
        ADD_FINDING(section, "%s",
                    _("No feedback loop is active in this run: the model is at equilibrium, or no change goes all the "
                      "way round a loop. Disturb it, with a step in an input or another initial value."));
}

void loop_wording_add_findings(Section *section, const LoopAnalysis *analysis, const Dominance *dominances,
                               size_t shown)
{
    if (!analysis->loops.count) {
        add_absence(section, analysis);
        return;
    }
    if (analysis->loops.count > shown)
        ADD_FINDING(section, _("The table shows %zu of the %zu listed loops. CSV, JSON and a workbook have them all."),
                    shown, analysis->loops.count);
    if (analysis->parts.count > 1)
        ADD_FINDING(section, "%s",
                    _("The loops fall into parts with no feedback between them, and shares are within a part."));
    for (size_t i = 0; i < analysis->parts.count && i < SHOWN_PARTS; i++)
        add_dominance(section, analysis, i, dominances[i]);
    if (analysis->idle_part_count)
        ADD_FINDING(section,
                    P_("%zu other part of the model has feedback that is never active in this run.",
                       "%zu other parts of the model have feedback that is never active in this run.",
                       analysis->idle_part_count),
                    analysis->idle_part_count);
}

/* Cautions */

#define ADD_CAUTION(section, ...)                                                                                      \
    VEC_PUSH((section)->arena, (section)->cautions, arena_printf((section)->arena, __VA_ARGS__))

static void add_cut(Section *section, const LoopAnalysis *analysis)
{
    if (!analysis->is_complete)
        ADD_CAUTION(
            section,
            _("the list is cut: the loops are too many to enumerate, so a search found %zu strong ones, "
              "and %zu are listed; it may have missed a stronger one, and the shares, being of those found, are "
              "too high"),
            analysis->loop_count, analysis->loops.count);
    else if (analysis->loops.count < analysis->loop_count)
        ADD_CAUTION(section,
                    _("the list is cut to the strongest %zu of the %zu active loops; the shares are of them all"),
                    analysis->loops.count, analysis->loop_count);
}

static void add_reversals(Section *section, const LoopAnalysis *analysis)
{
    size_t count = 0;
    for (const FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++)
        if (!isnan(loop->reversal_time) && count++ < NAMED_REVERSALS)
            ADD_CAUTION(section, _("%s changes its polarity, first at time %s; it is named for the one that prevails"),
                        loop->name, time_text(loop->reversal_time).text);
    if (count > NAMED_REVERSALS)
        ADD_CAUTION(
            section,
            P_("%zu more loop changes its polarity", "%zu more loops change their polarity", count - NAMED_REVERSALS),
            count - NAMED_REVERSALS);
}

static const char *join_names(const LoopNames *names, Arena *arena)
{
    const char *text = "";
    for (size_t i = 0; i < names->count; i++)
        text = arena_printf(arena, "%s%s%s", text, i ? ", " : "", names->items[i]);
    return text;
}

void loop_wording_add_cautions(Section *section, const LoopAnalysis *analysis)
{
    add_cut(section, analysis);
    add_reversals(section, analysis);
    if (analysis->step_stride > 1 || analysis->row_stride > 1)
        ADD_CAUTION(
            section,
            _("the run is too long for every step to be kept, so a brief change may be missed (steps to each one "
              "in the means: %llu; rows to each one that is given: %llu)"),
            (unsigned long long)analysis->step_stride, (unsigned long long)analysis->row_stride);
    if (analysis->delays.count)
        ADD_CAUTION(section, _("the shares are rough, since these functions are taken to pass a change on whole: %s"),
                    join_names(&analysis->delays, section->arena));
    if (analysis->unfollowed.count)
        ADD_CAUTION(section, _("loops may be missing, since some arguments of these functions are not followed: %s"),
                    join_names(&analysis->unfollowed, section->arena));
    if (analysis->skips_scheme)
        ADD_CAUTION(section, "%s",
                    _("loops through the scheme are not followed: what the equations read of it counts as an input"));
    if (analysis->undefined)
        ADD_CAUTION(section,
                    _("at some step %s has no value for one input's old value and the others' new ones, so that link "
                      "scores 0 there"),
                    analysis->undefined);
}
