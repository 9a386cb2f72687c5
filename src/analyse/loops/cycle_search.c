/* Finding the strongest loop is as hard as finding a longest path, so this is a heuristic. From each junction it grows
 * a tree of paths, always by the path of the least cost, and each arc back to that junction closes a loop. The cost is
 * first the length, and then comes from the scores at some samples, spread over the run. */
#include "src/analyse/loops/cycles.h"

#include "runtime/base/hash.h"

enum { SEARCHED_SAMPLES = 32, VISITS_PER_ENTRY = 8, FEWEST_VISITS = 64 };

typedef enum {
    COST_LENGTH,
    COST_SCORE, /* It is minus the logarithm of the score, and may be negative. */
    COST_SHARE, /* It is the same for the score divided by the greatest into that junction, and so never negative. */
} PathCost;

typedef struct {
    double cost;
    uint32_t arc;
} OpenPath;

typedef struct {
    const LoopGraph *graph;
    Arena *arena;
    CycleTree tree;
    size_t limit;
    double *costs;     /* Each arc has one, which is infinite if its score is 0. */
    uint32_t turn;     /* Each start has a new number. */
    uint32_t *reached; /* A junction that has this turn's number has been reached, by its arc in `arrivals`. */
    uint32_t *arrivals;
    VEC(OpenPath) heap;
    IndexList path;
    uint64_t *known; /* This hash table has a key for each loop, and 0 in an empty place. */
    size_t known_size;
} StrongSearch;

static void push_path(StrongSearch *search, OpenPath path)
{
    VEC_PUSH(search->arena, search->heap, path);
    OpenPath *heap = search->heap.items;
    size_t place = search->heap.count - 1;
    for (; place > 0 && heap[(place - 1) / 2].cost > path.cost; place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = path;
}

static OpenPath pop_path(StrongSearch *search)
{
    OpenPath *heap = search->heap.items;
    const OpenPath least = heap[0], last = heap[--search->heap.count];
    size_t place = 0;
    for (size_t child = 1; child < search->heap.count; place = child, child = 2 * place + 1) {
        child += child + 1 < search->heap.count && heap[child + 1].cost < heap[child].cost;
        if (heap[child].cost >= last.cost)
            break;
        heap[place] = heap[child];
    }
    heap[place] = last;
    return least;
}

/* Returns false if the loop is known already. Its key does not depend on the arc that it starts with. */
static bool remember(StrongSearch *search)
{
    uint64_t key = 0;
    for (size_t i = 0; i < search->path.count; i++)
        key += hash_number(0, search->path.items[i]);
    key |= 1;
    size_t place = (key >> 1) % search->known_size;
    while (search->known[place] && search->known[place] != key)
        place = (place + 1) % search->known_size;
    const bool is_new = !search->known[place];
    search->known[place] = key;
    return is_new;
}

/* Returns the length of the loop. */
static size_t close_loop(StrongSearch *search, uint32_t arc, uint32_t start)
{
    CycleTree *tree = &search->tree;
    const LoopArc *arcs = search->graph->arcs.items;
    search->path.count = 0;
    VEC_PUSH(search->arena, search->path, arc);
    while (arcs[arc].from != start) {
        arc = search->arrivals[arcs[arc].from];
        VEC_PUSH(search->arena, search->path, arc);
    }
    const size_t length = search->path.count;
    if (tree->entries.count >= search->limit || !remember(search))
        return length;
    for (uint32_t depth = 0; depth < length; depth++)
        VEC_PUSH(search->arena, tree->entries,
                 (CycleEntry){search->path.items[length - 1 - depth], depth, depth + 1 == length});
    tree->loop_count++;
    tree->arc_total += length;
    return length;
}

/* Returns how many arcs it has looked at. */
static size_t extend(StrongSearch *search, uint32_t junction, double cost, uint32_t start)
{
    const IndexList *out = &search->graph->junctions.items[junction].out;
    size_t visits = out->count;
    search->reached[junction] = search->turn;
    for (size_t i = 0; i < out->count; i++) {
        const uint32_t arc = out->items[i], to = search->graph->arcs.items[arc].to;
        if (isinf(search->costs[arc]))
            continue;
        if (to == start)
            visits += close_loop(search, arc, start);
        else if (search->reached[to] != search->turn)
            push_path(search, (OpenPath){cost + search->costs[arc], arc});
    }
    return visits;
}

static size_t search_from(StrongSearch *search, uint32_t start, size_t most_visits)
{
    search->turn++;
    search->heap.count = 0;
    size_t visits = extend(search, start, 0, start);
    while (search->heap.count > 0 && visits < most_visits) {
        const OpenPath path = pop_path(search);
        const uint32_t to = search->graph->arcs.items[path.arc].to;
        if (search->reached[to] == search->turn)
            continue;
        search->arrivals[to] = path.arc;
        visits += extend(search, to, path.cost, start);
    }
    return visits;
}

static void set_costs(const StrongSearch *search, PathCost kind, const double *scores)
{
    const LoopGraph *graph = search->graph;
    for (const Junction *junction = graph->junctions.items; junction < VEC_END(graph->junctions); junction++) {
        double least = INFINITY;
        for (const uint32_t *arc = junction->in.items; arc < VEC_END(junction->in); arc++) {
            const Scaled score = kind == COST_LENGTH ? (Scaled){1, -1} : arc_score(&graph->arcs.items[*arc], scores);
            search->costs[*arc] = score.fraction == 0 ? INFINITY : -log2(fabs(score.fraction)) - score.exponent;
            least = fmin(least, search->costs[*arc]);
        }
        for (size_t i = 0; kind == COST_SHARE && isfinite(least) && i < junction->in.count; i++)
            search->costs[junction->in.items[i]] -= least;
    }
}

/* Returns the middle of the samples for round 0, then the quarters, and so on, so that any first few are well spread.
 */
static const ScoreSample *sample_of_round(const ScoreSamples *samples, size_t round)
{
    double share = 0, weight = 0.5;
    for (size_t bits = round + 1; bits; bits /= 2, weight /= 2)
        share += bits % 2 ? weight : 0;
    return &samples->list.items[(size_t)(share * (double)samples->list.count)];
}

CycleTree cycles_search(const LoopGraph *graph, const ScoreSamples *samples, size_t limit, Arena *arena)
{
    const size_t count = graph->junctions.count, rounds = 1 + 2 * SEARCHED_SAMPLES, budget = VISITS_PER_ENTRY * limit;
    StrongSearch search = {graph,
                           arena,
                           .limit = limit,
                           .costs = NEW_ARRAY(arena, double, graph->arcs.count),
                           .reached = NEW_ARRAY(arena, uint32_t, count),
                           .arrivals = NEW_ARRAY(arena, uint32_t, count),
                           .known = NEW_ARRAY(arena, uint64_t, 2 * limit),
                           .known_size = 2 * limit};
    /* A loop can be closed only after a search of some size, so a large graph gets fewer rounds and not shorter ones.
     */
    const size_t fair_share = budget / (count * rounds / 8), most_visits = fair_share + FEWEST_VISITS;
    for (size_t round = 0, visits = 0; round < rounds && visits < budget && search.tree.entries.count < limit;
         round++) {
        set_costs(&search,
                  round == 0  ? COST_LENGTH
                  : round % 2 ? COST_SHARE
                              : COST_SCORE,
                  sample_of_round(samples, round ? (round - 1) / 2 : 0)->scores);
        for (uint32_t start = 0; start < count; start++)
            visits += search_from(&search, start, most_visits);
    }
    return search.tree;
}
