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

/* A listed loop with a smaller percentage than this says nothing of what leads. */
static const double LEAST_LEADING_SHARE = 0.01;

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

/* The polarity is given only for a loop that changes it, since the name gives it for any other. */
static const char *lead_name(const LoopLead *lead, Arena *arena)
{
    if (isnan(lead->loop->reversal_time))
        return lead->loop->name;
    /* TRANSLATORS: %s is the name of a loop, such as R1, and the words give its polarity in one period. */
    return arena_printf(arena, lead->reinforces ? _("%s (while reinforcing)") : _("%s (while balancing)"),
                        lead->loop->name);
}

/* Returns a text such as "B1 75%, B2 25%". */
static const char *turns_text(const DominancePeriod *period, Arena *arena)
{
    const char *text = "";
    double rest = 0;
    for (size_t i = 0; i < period->leads.count; i++) {
        const LoopLead *lead = &period->leads.items[i];
        if (i >= NAMED_LEADS)
            rest += lead->time_share;
        else
            text = arena_printf(arena, "%s%s%s %s%%", text, i ? ", " : "",
                                lead->loop ? lead_name(lead, arena) : _("no listed loop"),
                                loop_wording_share(lead->time_share).text);
    }
    return rest > 0 ? arena_printf(arena, _("%s, others %s%%"), text, loop_wording_share(rest).text) : text;
}

static void add_period(Section *section, const DominancePeriod *period, bool is_cut)
{
    const NumberText from = time_text(period->from), to = time_text(period->to),
                     share = loop_wording_share(period->share);
    const LoopLead *lead = &period->leads.items[0];
    if (period->leads.count > 1)
        section_add_finding(section, _("From time %s to %s, loops lead by turns, for these parts of the time: %s."),
                            from.text, to.text, turns_text(period, section->arena));
    else if (!lead->loop)
        section_add_finding(section, _("From time %s to %s, none of the listed loops is active."), from.text, to.text);
    else if (is_cut && period->share < LEAST_LEADING_SHARE)
        section_add_finding(section, _("From time %s to %s, the listed loops are all weak, and others lead."),
                            from.text, to.text);
    else if (is_cut && period->share <= 50)
        section_add_finding(section,
                            _("From time %s to %s, %s is the strongest of those listed, with a mean share of %s%%."),
                            from.text, to.text, lead_name(lead, section->arena), share.text);
    else if (period->share > 50)
        section_add_finding(section, _("From time %s to %s, %s dominates, with a mean share of %s%%."), from.text,
                            to.text, lead_name(lead, section->arena), share.text);
    else
        section_add_finding(section, _("From time %s to %s, %s is the strongest, with a mean share of %s%%."),
                            from.text, to.text, lead_name(lead, section->arena), share.text);
}

static void add_dominance(Section *section, const LoopAnalysis *analysis, size_t number, Dominance dominance)
{
    const LoopPart *part = &analysis->parts.items[number];
    if (analysis->parts.count > 1)
        section_add_finding(section,
                            P_("Part %zu, which includes %s, has %zu active loop.",
                               "Part %zu, which includes %s, has %zu active loops.", part->loop_count),
                            number + 1, part->loops.items[0]->members.items[0].name, part->loop_count);
    for (size_t i = 0; i < dominance.count; i++)
        add_period(section, &dominance.items[i], part->loops.count < part->loop_count);
}

static void add_absence(Section *section, const LoopAnalysis *analysis)
{
    if (!analysis->has_feedback)
        section_add_finding(
            section, "%s",
            _("The equations have no feedback loop. One that lies wholly within a smooth, a delay or a macro is "
              "not counted."));
    else if (!analysis->step_count)
        section_add_finding(section, "%s", _("The run has taken no step, so its loops have no scores."));
    else if (!analysis->is_complete)
        section_add_finding(section, "%s", _("The search found no active loop, but it may have missed some."));
    else if (analysis->cancelling)
        section_add_finding(
            section,
            _("No feedback loop has a score in this run, although the model moves: the effects on %s cancel "
              "exactly. Loops that offset each other get scores once their strengths differ a little."),
            analysis->cancelling);
    else if (analysis->has_moved)
        section_add_finding(
            section, "%s",
            _("No feedback loop is active in this run, although the model moves: no change goes all the way "
              "round a loop. A bound, a switch or a factor of 0 may stop it."));
    else
        section_add_finding(
            section, "%s",
            _("No feedback loop is active in this run: the variables on the loops are at equilibrium. Disturb "
              "them, with a step in an input or another initial value."));
}

void loop_wording_add_findings(Section *section, const LoopAnalysis *analysis, const Dominance *dominances,
                               size_t shown)
{
    if (!analysis->loops.count) {
        add_absence(section, analysis);
        return;
    }
    if (analysis->loops.count > shown)
        section_add_finding(
            section, _("The table is cut (loops shown: %zu; listed: %zu). CSV, JSON and a workbook have them all."),
            shown, analysis->loops.count);
    if (analysis->parts.count > 1)
        section_add_finding(
            section, "%s", _("The loops fall into parts with no feedback between them, and shares are within a part."));
    for (size_t i = 0; i < analysis->parts.count && i < SHOWN_PARTS; i++)
        add_dominance(section, analysis, i, dominances[i]);
    if (analysis->idle_part_count)
        section_add_finding(section,
                            P_("%zu other part of the model has feedback that is never active in this run.",
                               "%zu other parts of the model have feedback that is never active in this run.",
                               analysis->idle_part_count),
                            analysis->idle_part_count);
}

/* Warnings */

static void warn_of_cut(Section *section, Diagnostics *diagnostics, const LoopAnalysis *analysis)
{
    if (!analysis->is_complete)
        section_warn(
            section, diagnostics,
            _("the loops are too many to enumerate, so the list is from a search for strong ones (found: %zu; listed: "
              "%zu); it may have missed a stronger one, and the shares, being of those found, are too high"),
            analysis->loop_count, analysis->loops.count);
    else if (analysis->loops.count < analysis->loop_count)
        section_warn(section, diagnostics,
                     _("the list is cut to the strongest loops (listed: %zu; active: %zu); the shares are of them all"),
                     analysis->loops.count, analysis->loop_count);
}

static void warn_of_thinning(Section *section, Diagnostics *diagnostics, const LoopAnalysis *analysis)
{
    const unsigned long long steps = analysis->step_stride, rows = analysis->row_stride;
    if (steps > 1)
        section_warn(section, diagnostics,
                     P_("the run is too long for every step to be scored, so the means take one from every %llu step, "
                        "and may miss a brief change",
                        "the run is too long for every step to be scored, so the means take one from every %llu steps, "
                        "and may miss a brief change",
                        steps),
                     steps);
    if (rows > 1)
        section_warn(section, diagnostics,
                     P_("the rows are too many, so the shares over time are given for one from every %llu row",
                        "the rows are too many, so the shares over time are given for one from every %llu rows", rows),
                     rows);
}

static void warn_of_reversals(Section *section, Diagnostics *diagnostics, const LoopAnalysis *analysis)
{
    size_t count = 0;
    for (const FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++)
        if (!isnan(loop->reversal_time) && count++ < NAMED_REVERSALS)
            section_warn(section, diagnostics,
                         _("%s changes its polarity, first at time %s; it is named for the one that prevails"),
                         loop->name, time_text(loop->reversal_time).text);
    if (count > NAMED_REVERSALS)
        section_warn(
            section, diagnostics,
            P_("%zu more loop changes its polarity", "%zu more loops change their polarity", count - NAMED_REVERSALS),
            count - NAMED_REVERSALS);
}

void loop_wording_warn(Section *section, Diagnostics *diagnostics, const LoopAnalysis *analysis)
{
    warn_of_cut(section, diagnostics, analysis);
    warn_of_reversals(section, diagnostics, analysis);
    warn_of_thinning(section, diagnostics, analysis);
    if (analysis->delays.count)
        section_warn(section, diagnostics,
                     _("the shares are rough, since these functions are taken to pass a change on whole: %s"),
                     name_list_text(&analysis->delays, section->arena));
    if (analysis->unfollowed.count)
        section_warn(section, diagnostics,
                     _("loops may be missing, since some arguments of these functions are not followed: %s"),
                     name_list_text(&analysis->unfollowed, section->arena));
    if (analysis->skips_scheme)
        section_warn(section, diagnostics, "%s",
                     _("loops through the scheme are not followed: what the equations read of it counts as an input"));
    if (analysis->undefined)
        section_warn(section, diagnostics,
                     _("at some step %s has no value for one input's old value and the others' new ones, so that link "
                       "scores 0 there"),
                     analysis->undefined);
    if (analysis->redrawn)
        section_warn(section, diagnostics,
                     _("at some step a draw in %s would take other random numbers with one input's old value, so that "
                       "link scores 0 there, and its loops may be too weak or missing"),
                     analysis->redrawn);
}
