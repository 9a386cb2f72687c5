#include "src/analyse/loops/dominance.h"

/* A loop takes the lead only by more than this factor, so that rounding does not decide between equal ones. */
#define LEAD_MARGIN (1 + 1e-9)

/* A spell covers the times from `first` up to `end`, which are indices into LoopAnalysis.times. */
typedef struct {
    size_t first, end;
    const FeedbackLoop *leader;
} LeadSpell;

typedef VEC(LeadSpell) LeadSpells;

static double mean_share(const LoopPart *part, const FeedbackLoop *loop, LeadSpell spell)
{
    double sum = 0, count = 0;
    for (size_t i = spell.first; loop && i < spell.end; i++) {
        sum += loop->shares[i];
        count += part->is_active[i];
    }
    return count > 0 ? sum / count : 0;
}

/* Returns the spell's leader unless another loop is stronger. */
static const FeedbackLoop *find_leader(const LoopPart *part, LeadSpell spell)
{
    double most = mean_share(part, spell.leader, spell);
    const FeedbackLoop *leader = most > 0 ? spell.leader : NULL;
    for (size_t i = 0; i < part->loops.count; i++) {
        const double share = mean_share(part, part->loops.items[i], spell);
        if (share > most * LEAD_MARGIN) {
            most = share;
            leader = part->loops.items[i];
        }
    }
    return leader;
}

static void append_spell(LeadSpells *spells, LeadSpell spell, Arena *arena)
{
    if (spells->count && spells->items[spells->count - 1].leader == spell.leader)
        spells->items[spells->count - 1].end = spell.end;
    else
        VEC_PUSH(arena, *spells, spell);
}

/* Joins brief spells until they last for `length` times. One that is still too brief goes to the long one after it. */
static LeadSpells join_spells(const LoopPart *part, const LeadSpells *spells, size_t length, Arena *arena)
{
    LeadSpells joined = {0};
    size_t first = 0;
    for (const LeadSpell *spell = spells->items; spell < VEC_END(*spells); spell++) {
        if (spell->end - first < length && spell + 1 < VEC_END(*spells))
            continue;
        LeadSpell whole = {first, spell->end, spell->leader};
        if (first != spell->first && (spell->leader || 2 * (spell->end - spell->first) < spell->end - first))
            whole.leader = find_leader(part, whole);
        append_spell(&joined, whole, arena);
        first = spell->end;
    }
    return joined;
}

Dominance dominance_find(const LoopAnalysis *analysis, const LoopPart *part, Arena *arena)
{
    const LoopTime *times = analysis->times.items;
    LeadSpells exact = {0};
    const FeedbackLoop *leader = NULL;
    for (size_t i = 0; i < analysis->times.count; i++) {
        leader = find_leader(part, (LeadSpell){i, i + 1, leader});
        append_spell(&exact, (LeadSpell){i, i + 1, leader}, arena);
    }
    LeadSpells spells = exact;
    for (size_t length = 2 + analysis->times.count / 256; spells.count > MAX_PERIODS; length += length / 2)
        spells = join_spells(part, &exact, length, arena);

    Dominance dominance = {.change_count = exact.count - 1};
    for (const LeadSpell *spell = spells.items; spell < VEC_END(spells); spell++)
        VEC_PUSH(arena, dominance.periods,
                 (DominancePeriod){spell->first ? times[spell->first - 1].time : analysis->start_time,
                                   times[spell->end - 1].time, spell->leader, mean_share(part, spell->leader, *spell)});
    return dominance;
}
