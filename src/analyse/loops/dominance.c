/* Only the even times count, since the rows of a thinned run may all fall in one phase of a cycle. */
#include "src/analyse/loops/dominance.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* A loop takes the lead only by more than this factor, so that rounding does not decide between equal ones. */
#define LEAD_MARGIN (1 + 1e-9)

/* Where the spells are too many, one that is shorter than the run divided by this is always brief. */
enum { BRIEF_DIVISOR = 100 };

/* One loop leads with one polarity at the times from `first` up to `end`, which are indices into LoopAnalysis.times. */
typedef struct {
    size_t first, end;
    size_t length; /* This many of them are even. */
    const FeedbackLoop *leader;
    bool reinforces;
} LeadSpell;

typedef VEC(LeadSpell) LeadSpells;

/* These adjacent spells are to make one period. */
typedef struct {
    const LeadSpell *spells;
    size_t count;
    bool is_tried; /* Its halves have been found to be alike. */
} PeriodDraft;

static size_t draft_width(const PeriodDraft *draft)
{
    return draft->spells[draft->count - 1].end - draft->spells[0].first;
}

/* Returns the earlier leader unless another loop is stronger at that time. */
static const FeedbackLoop *find_leader(const LoopPart *part, size_t time, const FeedbackLoop *earlier)
{
    double most = earlier ? earlier->shares[time] : 0;
    const FeedbackLoop *leader = most > 0 ? earlier : NULL;
    for (size_t i = 0; i < part->loops.count; i++)
        if (part->loops.items[i]->shares[time] > most * LEAD_MARGIN) {
            leader = part->loops.items[i];
            most = leader->shares[time];
        }
    return leader;
}

static LeadSpells find_spells(const LoopAnalysis *analysis, const LoopPart *part, Arena *arena)
{
    LeadSpells spells = {0};
    LeadSpell spell = {0};
    for (size_t i = 0; i < analysis->times.count; i++) {
        if (!analysis->times.items[i].is_even)
            continue;
        const FeedbackLoop *leader = find_leader(part, i, spell.leader);
        const bool reinforces = leader && leader->reinforces_at[i];
        if (spell.length && (leader != spell.leader || reinforces != spell.reinforces)) {
            VEC_PUSH(arena, spells, spell);
            spell = (LeadSpell){.first = spell.end};
        }
        spell = (LeadSpell){spell.first, i + 1, spell.length + 1, leader, reinforces};
    }
    spell.end = analysis->times.count;
    VEC_PUSH(arena, spells, spell);
    return spells;
}

/* Returns the end of the period that starts with that spell. The spells shorter than `least` are brief. */
static size_t period_end(const LeadSpells *spells, size_t first, size_t least)
{
    size_t end = first;
    while (end < spells->count && spells->items[end].length < least)
        end++;
    return end > first ? end : first + 1;
}

static size_t count_periods(const LeadSpells *spells, size_t least)
{
    size_t count = 0;
    for (size_t first = 0; first < spells->count; first = period_end(spells, first, least))
        count++;
    return count;
}

static double mean_share(const LoopAnalysis *analysis, const FeedbackLoop *loop, size_t first, size_t end)
{
    double sum = 0, count = 0;
    for (size_t i = first; loop && i < end; i++) {
        sum += analysis->times.items[i].is_even ? loop->shares[i] : 0;
        count += analysis->times.items[i].is_even;
    }
    return count > 0 ? sum / count : 0;
}

static int compare_leads(const void *a, const void *b)
{
    const LoopLead *first = a, *second = b;
    if (first->time_share != second->time_share)
        return first->time_share > second->time_share ? -1 : 1;
    if (first->loop != second->loop)
        return !second->loop || (first->loop && first->loop < second->loop) ? -1 : 1;
    return second->reinforces - first->reinforces;
}

static void add_lead(DominancePeriod *period, const LeadSpell *spell, Arena *arena)
{
    for (LoopLead *lead = period->leads.items; lead < VEC_END(period->leads); lead++)
        if (lead->loop == spell->leader && lead->reinforces == spell->reinforces) {
            lead->time_share += (double)spell->length;
            return;
        }
    VEC_PUSH(arena, period->leads, (LoopLead){spell->leader, spell->reinforces, (double)spell->length});
}

static DominancePeriod period_of(const LoopAnalysis *analysis, const PeriodDraft *draft, Arena *arena)
{
    assert(draft->count > 0);
    const LeadSpell *spells = draft->spells;
    const size_t first = spells[0].first, end = first + draft_width(draft);
    DominancePeriod period = {.from = first ? analysis->times.items[first - 1].time : analysis->start_time,
                              .to = analysis->times.items[end - 1].time};
    size_t length = 0;
    for (size_t i = 0; i < draft->count; i++) {
        add_lead(&period, &spells[i], arena);
        length += spells[i].length;
    }
    for (LoopLead *lead = period.leads.items; lead < VEC_END(period.leads); lead++)
        lead->time_share *= 100 / (double)length;
    qsort(period.leads.items, period.leads.count, sizeof(LoopLead), compare_leads);
    period.share = mean_share(analysis, period.leads.items[0].loop, first, end);
    return period;
}

/* Tells whether the first lead of one period has less than half as much of the other. */
static bool lead_fades(const DominancePeriod *period, const DominancePeriod *other)
{
    const LoopLead *first = &period->leads.items[0];
    for (const LoopLead *lead = other->leads.items; lead < VEC_END(other->leads); lead++)
        if (lead->loop == first->loop && lead->reinforces == first->reinforces)
            return 2 * lead->time_share < first->time_share;
    return true;
}

/* Halves the longest draft that has not been tried, if its halves have different leads. Returns false if none is left.
 */
static bool try_halving(const LoopAnalysis *analysis, PeriodDraft *drafts, size_t *count, Arena *arena)
{
    PeriodDraft *longest = NULL;
    for (PeriodDraft *draft = drafts; draft < drafts + *count; draft++)
        if (!draft->is_tried && draft->count > 1 && (!longest || draft_width(draft) > draft_width(longest)))
            longest = draft;
    if (!longest)
        return false;
    longest->is_tried = true;
    PeriodDraft early = {longest->spells, .count = 1};
    while (early.count + 1 < longest->count && 2 * draft_width(&early) < draft_width(longest))
        early.count++;
    const PeriodDraft late = {early.spells + early.count, .count = longest->count - early.count};
    const DominancePeriod first = period_of(analysis, &early, arena), second = period_of(analysis, &late, arena);
    if (lead_fades(&first, &second) || lead_fades(&second, &first)) {
        memmove(longest + 1, longest, (size_t)(drafts + (*count)++ - longest) * sizeof *drafts);
        longest[0] = early;
        longest[1] = late;
    }
    return true;
}

/* The length that counts as brief doubles, so that the like spells of an oscillation are seldom parted. */
static size_t shortest_kept(const LoopAnalysis *analysis, const LeadSpells *spells)
{
    size_t least = spells->count > MAX_PERIODS ? 2 + analysis->times.count / BRIEF_DIVISOR : 0;
    while (count_periods(spells, least) > MAX_PERIODS)
        least *= 2;
    return least;
}

Dominance dominance_find(const LoopAnalysis *analysis, const LoopPart *part, Arena *arena)
{
    const LeadSpells spells = find_spells(analysis, part, arena);
    const size_t least = shortest_kept(analysis, &spells);
    PeriodDraft drafts[MAX_PERIODS];
    size_t count = 0;
    for (size_t first = 0; first < spells.count; first += drafts[count++].count)
        drafts[count] = (PeriodDraft){spells.items + first, .count = period_end(&spells, first, least) - first};
    while (count < MAX_PERIODS && try_halving(analysis, drafts, &count, arena))
        continue;
    Dominance dominance = {0};
    for (size_t i = 0; i < count; i++)
        VEC_PUSH(arena, dominance, period_of(analysis, &drafts[i], arena));
    return dominance;
}
