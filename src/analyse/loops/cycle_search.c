/* Finding the strongest loop is as hard as finding a longest path, so this is a heuristic: a Metropolis search among
 * the loops, with the scores of one sample at a time. A move walks from a junction of the present loop against the
 * arcs, at random, until it meets the loop again, and puts that detour in place of the stretch that it has passed by.
 * Every loop that is accepted is kept. The random numbers are the same in every call. */
#include "src/analyse/loops/cycles.h"

#include "runtime/base/hash.h"

#include <string.h>

enum { MOST_ROUNDS = 128, VISITS_PER_ENTRY = 8 };

/* A long loop takes many moves to grow. A large graph gets fewer for each start, so that most junctions have a turn. */
enum { MOST_MOVES = 2000, VISITS_PER_MOVE = 16 };

/* Its arcs run backwards: each ends where the one before it starts. */
typedef struct {
    IndexList arcs;
    double strength; /* This is the binary logarithm of its score. */
} TrialLoop;

typedef struct {
    uint64_t loop, walk;             /* The junction is on the loop, and on the walk, that have these numbers. */
    uint32_t loop_place, walk_place; /* The arcs at these places end at it. */
} JunctionMarks;

typedef struct {
    const LoopGraph *graph;
    Arena *arena;
    CycleTree tree;
    size_t limit, visits;
    uint64_t draws, loop_number, walk_number;
    double *strengths; /* Each arc has one. */
    double *chances;   /* A walk takes each arc into a junction with this chance, or an earlier arc. */
    JunctionMarks *marks;
    TrialLoop present, trial;
    uint64_t *known; /* This hash table has a key for each loop, and 0 in an empty place. */
    size_t known_size;
} StrongSearch;

static double draw_share(StrongSearch *search)
{
    return (double)(hash_number(0, search->draws++) >> 11) * 0x1p-53;
}

static size_t draw_below(StrongSearch *search, size_t count)
{
    return (size_t)(draw_share(search) * (double)count);
}

/* The loops that are kept */

/* Returns false if the loop is known already. Its key does not depend on the arc that it starts with. */
static bool remember(StrongSearch *search, const IndexList *arcs)
{
    uint64_t key = 0;
    for (size_t i = 0; i < arcs->count; i++)
        key += hash_number(0, arcs->items[i]);
    key |= 1;
    size_t place = (key >> 1) % search->known_size;
    while (search->known[place] && search->known[place] != key)
        place = (place + 1) % search->known_size;
    const bool is_new = !search->known[place];
    search->known[place] = key;
    return is_new;
}

static void accept_trial(StrongSearch *search)
{
    const TrialLoop accepted = search->trial;
    const size_t length = accepted.arcs.count;
    search->trial = search->present;
    search->present = accepted;
    search->loop_number++;
    for (uint32_t i = 0; i < length; i++) {
        JunctionMarks *marks = &search->marks[search->graph->arcs.items[accepted.arcs.items[i]].to];
        marks->loop = search->loop_number;
        marks->loop_place = i;
    }
    CycleTree *tree = &search->tree;
    if (tree->entries.count >= search->limit || !remember(search, &accepted.arcs))
        return;
    for (uint32_t depth = 0; depth < length; depth++)
        VEC_PUSH(search->arena, tree->entries,
                 (CycleEntry){accepted.arcs.items[length - 1 - depth], depth, depth + 1 == length});
    tree->loop_count++;
    tree->arc_total += length;
}

/* Moves */

/* Returns false if no arc into the junction has a score. */
static bool step_back(StrongSearch *search, uint32_t *junction)
{
    const IndexList *in = &search->graph->junctions.items[*junction].in;
    const double drawn = draw_share(search) * search->chances[in->items[in->count - 1]];
    size_t low = 0;
    for (size_t high = in->count; low < high;) {
        const size_t middle = (low + high) / 2;
        if (search->chances[in->items[middle]] > drawn)
            high = middle;
        else
            low = middle + 1;
    }
    if (low == in->count)
        return false;
    VEC_PUSH(search->arena, search->trial.arcs, in->items[low]);
    *junction = search->graph->arcs.items[in->items[low]].from;
    return true;
}

/* Walks until it meets the present loop or its own track, and makes the trial of the loop that this closes. Returns
 * false at a dead end, or if it sets out along the loop itself. */
static bool make_trial(StrongSearch *search, uint32_t start)
{
    IndexList *arcs = &search->trial.arcs;
    const IndexList *present = &search->present.arcs;
    const JunctionMarks *met = NULL;
    const bool is_detour = present->count && search->marks[start].loop == search->loop_number;
    const uint32_t own_arc = is_detour ? present->items[search->marks[start].loop_place] : UINT32_MAX;
    arcs->count = 0;
    search->walk_number++;
    uint32_t junction = start;
    do {
        search->marks[junction].walk = search->walk_number;
        search->marks[junction].walk_place = (uint32_t)arcs->count;
        search->visits++;
        if (!step_back(search, &junction) || arcs->items[arcs->count - 1] == own_arc)
            return false;
        met = &search->marks[junction];
    } while (met->walk != search->walk_number && met->loop != search->loop_number);
    if (met->walk == search->walk_number) {
        arcs->count -= met->walk_place;
        memmove(arcs->items, arcs->items + met->walk_place, arcs->count * sizeof *arcs->items);
    } else if (is_detour) {
        for (size_t i = met->loop_place; i != search->marks[start].loop_place; i = i + 1 < present->count ? i + 1 : 0)
            VEC_PUSH(search->arena, *arcs, present->items[i]);
    }
    search->trial.strength = 0;
    for (size_t i = 0; i < arcs->count; i++)
        search->trial.strength += search->strengths[arcs->items[i]];
    search->visits += arcs->count / 4;
    return true;
}

static void search_from(StrongSearch *search, uint32_t start, size_t moves)
{
    search->loop_number++;
    if (!make_trial(search, start))
        return;
    accept_trial(search);
    for (size_t i = 0; i < moves; i++) {
        const IndexList *arcs = &search->present.arcs;
        if (make_trial(search, search->graph->arcs.items[arcs->items[draw_below(search, arcs->count)]].to) &&
            draw_share(search) < exp2(search->trial.strength - search->present.strength))
            accept_trial(search);
    }
}

/* Rounds */

/* The chance of an arc goes with the fourth root of its score, since a weak arc may lead on to strong ones. */
static void take_scores(StrongSearch *search, const double *scores)
{
    const LoopGraph *graph = search->graph;
    for (const Junction *junction = graph->junctions.items; junction < VEC_END(graph->junctions); junction++) {
        double greatest = -INFINITY, sum = 0;
        for (const uint32_t *arc = junction->in.items; arc < VEC_END(junction->in); arc++) {
            const Scaled score = arc_score(&graph->arcs.items[*arc], scores);
            search->strengths[*arc] = log2(fabs(score.fraction)) + score.exponent;
            greatest = fmax(greatest, search->strengths[*arc]);
        }
        for (const uint32_t *arc = junction->in.items; arc < VEC_END(junction->in); arc++)
            search->chances[*arc] = sum += isfinite(greatest) ? exp2((search->strengths[*arc] - greatest) / 4) : 0;
    }
}

static size_t lesser(size_t a, size_t b)
{
    return a < b ? a : b;
}

static bool has_score(const LoopGraph *graph, const double *scores)
{
    for (const LoopArc *arc = graph->arcs.items; arc < VEC_END(graph->arcs); arc++)
        if (arc_score(arc, scores).fraction != 0)
            return true;
    return false;
}

/* The rounds are spread over these samples alone, lest they all miss a brief episode in a quiet run. */
static IndexList samples_with_scores(const LoopGraph *graph, const ScoreSamples *samples, Arena *arena)
{
    IndexList found = {0};
    for (uint32_t i = 0; i < samples->list.count; i++)
        if (has_score(graph, samples->list.items[i].scores))
            VEC_PUSH(arena, found, i);
    return found;
}

CycleTree cycles_search(const LoopGraph *graph, const ScoreSamples *samples, size_t limit, Arena *arena)
{
    const size_t count = graph->junctions.count, budget = VISITS_PER_ENTRY * limit;
    StrongSearch search = {graph,
                           arena,
                           .strengths = NEW_ARRAY(arena, double, graph->arcs.count),
                           .chances = NEW_ARRAY(arena, double, graph->arcs.count),
                           .marks = NEW_ARRAY(arena, JunctionMarks, count),
                           .known = NEW_ARRAY(arena, uint64_t, 2 * limit),
                           .known_size = 2 * limit};
    const IndexList active = samples_with_scores(graph, samples, arena);
    const size_t rounds = active.count ? lesser(MOST_ROUNDS, budget / graph->link_count) : 0;
    const size_t moves = lesser(MOST_MOVES, budget / (count * VISITS_PER_MOVE));
    for (size_t round = 0; round < rounds; round++) {
        take_scores(&search, samples->list.items[active.items[(2 * round + 1) * active.count / (2 * rounds)]].scores);
        search.limit = limit * (round + 1) / rounds;
        while (search.visits < budget * (round + 1) / rounds && search.tree.entries.count < search.limit)
            search_from(&search, (uint32_t)draw_below(&search, count), moves);
    }
    return search.tree;
}
