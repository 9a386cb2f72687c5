#include "src/analyse/loops/link_score.h"

#include "src/analyse/loops/tape_builder.h"

#include <string.h>

/* A change below this share of the error scale is taken for rounding. Near an equilibrium it would otherwise give
 * scores of any size and sign. */
#define ROUNDING_NOISE 0x1p-50

/* A change must be this many times the rounding to be given as the reason why no loop is active. */
#define CLEAR_CHANGE 0x1p10

/* An input that has not moved is moved by this share of itself, where only the sign is wanted. */
#define NUDGE 0x1p-20

/* The scores are kept within this factor of 1, so that the product of two is always a normal number. */
#define SCORE_RANGE 0x1p400

LinkScorer link_scorer_new(const LinkSet *set, TapeContext *context)
{
    Arena *arena = context->arena;
    const size_t size = set->network->longest_tape;
    return (LinkScorer){set,
                        context,
                        NEW_ARRAY(arena, double, size),
                        NEW_ARRAY(arena, double, size),
                        NEW_ARRAY(arena, double, size),
                        NEW_ARRAY(arena, double, set->edges.count),
                        NEW_ARRAY(arena, double, set->strength_count),
                        .undefined = NULL};
}

static double bounded(double score)
{
    const double size = fabs(score);
    return size > SCORE_RANGE                   ? copysign(SCORE_RANGE, score)
           : size < 1 / SCORE_RANGE && size > 0 ? copysign(1 / SCORE_RANGE, score)
                                                : score;
}

/* Returns the tape's result with other values in the edge's registers. `trial` is the same as `now` before and after.
 */
static double result_with(const LinkScorer *scorer, const Tape *tape, const NetworkEdge *edge, const double values[2])
{
    for (int lag = 0; lag < 2; lag++)
        if (edge->registers[lag] != NO_REGISTER)
            scorer->trial[edge->registers[lag]] = values[lag];
    for (uint32_t i = 0; i < edge->dependent_count; i++)
        tape_compute(scorer->context, tape, edge->dependents[i], scorer->trial);
    const double result = scorer->trial[tape->result];
    for (int lag = 0; lag < 2; lag++)
        if (edge->registers[lag] != NO_REGISTER)
            scorer->trial[edge->registers[lag]] = scorer->now[edge->registers[lag]];
    for (uint32_t i = 0; i < edge->dependent_count; i++)
        scorer->trial[edge->dependents[i]] = scorer->now[edge->dependents[i]];
    return result;
}

/* An input that is read at two steps takes both its old values, and its change from the later that has moved. */
static double input_change(const LinkScorer *scorer, const NetworkEdge *edge, double old[2])
{
    double moved = 0;
    for (int lag = 0; lag < 2; lag++) {
        const uint32_t place = edge->registers[lag];
        old[lag] = place == NO_REGISTER ? 0 : scorer->before[place];
        moved = moved != 0 || place == NO_REGISTER ? moved : scorer->now[place] - old[lag];
    }
    return moved;
}

static double score_edge(LinkScorer *scorer, const Tape *tape, const NetworkEdge *edge, double change, double noise)
{
    double old[2];
    const double moved = input_change(scorer, edge, old);
    if (moved == 0)
        return 0;
    scorer->context->has_redrawn = false;
    const double partial = scorer->now[tape->result] - result_with(scorer, tape, edge, old);
    const NetworkNode **first_fault = scorer->context->has_redrawn ? &scorer->redrawn : &scorer->undefined;
    if (!isfinite(partial) && !*first_fault)
        *first_fault = &scorer->set->network->nodes.items[edge->to];
    if (!isfinite(partial) || fabs(partial) <= noise)
        return 0;
    return bounded(copysign(partial / change, moved > 0 ? partial : -partial));
}

/* Gathers the reasons that are given if no loop turns out to be active. `is_still` tells of the edge's head. */
static void note_movement(LinkScorer *scorer, const Tape *tape, const NetworkEdge *edge, bool is_still, double noise)
{
    double old[2];
    const double moved = input_change(scorer, edge, old);
    if (!(fabs(moved) > CLEAR_CHANGE * ROUNDING_NOISE * fmax(fabs(old[0]), fabs(old[1]))))
        return;
    scorer->has_moved = true;
    if (is_still && fabs(scorer->now[tape->result] - result_with(scorer, tape, edge, old)) > CLEAR_CHANGE * noise)
        scorer->cancelling = &scorer->set->network->nodes.items[edge->to];
}

static double sign_of_edge(const LinkScorer *scorer, const Tape *tape, const NetworkEdge *edge, double noise)
{
    double values[2] = {0};
    for (int lag = 0; lag < 2; lag++) {
        const double value = edge->registers[lag] == NO_REGISTER ? 0 : scorer->now[edge->registers[lag]];
        values[lag] = value + NUDGE * (value != 0 ? fabs(value) : 1);
    }
    const double effect = result_with(scorer, tape, edge, values) - scorer->now[tape->result];
    return isfinite(effect) && fabs(effect) > noise ? copysign(1, effect) : 0;
}

/* Scores the edges from `first` up to `end`, which all lead to one node. */
static void score_node(LinkScorer *scorer, size_t first, size_t end)
{
    const LinkSet *set = scorer->set;
    const Tape *tape = &set->network->nodes.items[set->edges.items[first].to].tape;
    tape_run(scorer->context, tape, 0, scorer->now);
    tape_run(scorer->context, tape, 1, scorer->before);
    const double noise = ROUNDING_NOISE * tape_error_scale(tape, scorer->now, scorer->trial);
    const double change = scorer->now[tape->result] - scorer->before[tape->result];
    const bool is_still = fabs(change) <= noise;
    memcpy(scorer->trial, scorer->now, tape->count * sizeof(double));
    for (size_t i = first; i < end; i++) {
        const NetworkEdge *edge = &set->edges.items[i];
        const bool has_moved = edge->is_used && isfinite(change) && !is_still;
        scorer->edge_scores[i] = has_moved ? score_edge(scorer, tape, edge, change, noise) : 0;
        if (edge->is_used && !scorer->cancelling && (is_still || !scorer->has_moved))
            note_movement(scorer, tape, edge, is_still, noise);
        if (set->purpose == LINKS_ALL && edge->is_used && scorer->edge_scores[i] == 0)
            scorer->edge_scores[i] = sign_of_edge(scorer, tape, edge, noise);
    }
}

void link_scorer_run(LinkScorer *scorer, double *scores)
{
    const LinkSet *set = scorer->set;
    for (size_t first = 0, end = 0; first < set->edges.count; first = end) {
        bool is_used = false;
        for (; end < set->edges.count && set->edges.items[end].to == set->edges.items[first].to; end++)
            is_used |= set->edges.items[end].is_used;
        if (is_used)
            score_node(scorer, first, end);
    }
    double *strengths = memset(scorer->strengths, 0, set->strength_count * sizeof(double));
    strengths[0] = 1;
    for (const PathStep *step = set->steps.items; step < VEC_END(set->steps); step++) {
        const double strength = strengths[step->from] * scorer->edge_scores[step->edge];
        if (fabs(strength) > fabs(strengths[step->to]))
            strengths[step->to] = bounded(strength);
    }
    for (size_t i = 0; i < set->links.count; i++)
        scores[i] = strengths[set->link_strengths.items[i]];
}
