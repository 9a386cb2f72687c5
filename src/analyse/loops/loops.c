/* The loops of each part are enumerated, or searched for if they are too many. All are scored, which gives the totals
 * and ranks them. Those that are listed are then scored again one by one, for their signs and their shares. */
#include "src/analyse/loops/loops.h"

#include "src/analyse/couplings.h"
#include "src/analyse/loops/shares.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The trees of all parts have about MOST_ENTRIES entries at most, or fewer if they come from a search. */
enum { MOST_ENTRIES = 8 * MILLION, SEARCHED_ENTRIES = 2 * MILLION, ENTRIES_PER_LINK = 8 };

/* The samples are thinned until their number times the entries is within the work, and the shares that are kept are
 * within their bound. A listed loop costs about LISTED_ARC_COST entries for each of its arcs. */
enum { LISTED_ARC_COST = 16, MOST_SHARES = 4 * MILLION, FEWEST_TIMES = 16 };
#define MOST_SHARE_WORK 2e9

typedef struct {
    const LoopGraph *graph;
    CycleTree tree;
    PartShares shares;
    size_t active_loops;
    size_t number; /* This is its index in LoopAnalysis.parts plus 1, or 0 if it has no listed loop. */
} PartWork;

typedef struct {
    PartWork *part;
    size_t loop; /* The loops of a tree are counted in its order. */
    double weight;
} LoopChoice;

typedef struct {
    LinkRecorder *recorder;
    Arena *arena, *scratch;
    LoopAnalysis *analysis;
    PartWork *parts;
    size_t part_count;
    VEC(LoopChoice) chosen;
} LoopFinder;

/* Finding and ranking */

static int compare_sizes(const void *a, const void *b)
{
    const LoopGraph *first = ((const PartWork *)a)->graph, *second = ((const PartWork *)b)->graph;
    if (first->member_count != second->member_count)
        return first->member_count > second->member_count ? -1 : 1;
    return (first > second) - (first < second);
}

static size_t fewest_entries(const LoopGraph *graph)
{
    return ENTRIES_PER_LINK * graph->link_count;
}

/* The parts that are not complete yet divide a number of entries by their links. */
static size_t entries_for(const PartWork *part, size_t entries, size_t open_links)
{
    return (size_t)fmax((double)fewest_entries(part->graph),
                        (double)entries * (double)part->graph->link_count / (double)open_links);
}

static size_t count_open_links(const LoopFinder *finder)
{
    size_t links = 0;
    for (const PartWork *part = finder->parts; part < finder->parts + finder->part_count; part++)
        links += part->tree.is_complete ? 0 : part->graph->link_count;
    return links;
}

/* The simple parts are finished first, so that however many they are, they take nothing from the tangled ones. */
static void find_trees(LoopFinder *finder, const LoopGraphs *graphs)
{
    finder->part_count = graphs->graphs.count;
    finder->parts = NEW_ARRAY(finder->scratch, PartWork, finder->part_count);
    PartWork *const end = finder->parts + finder->part_count;
    for (size_t i = 0; i < finder->part_count; i++) {
        const LoopGraph *graph = &graphs->graphs.items[i];
        finder->parts[i] = (PartWork){graph, .tree = cycles_enumerate(graph, fewest_entries(graph), finder->scratch)};
    }
    qsort(finder->parts, finder->part_count, sizeof *finder->parts, compare_sizes);
    size_t links = count_open_links(finder);
    for (PartWork *part = finder->parts; part < end; part++)
        if (!part->tree.is_complete)
            part->tree = cycles_enumerate(part->graph, entries_for(part, MOST_ENTRIES, links), finder->scratch);
    links = count_open_links(finder);
    for (PartWork *part = finder->parts; part < end; part++)
        if (!part->tree.is_complete)
            part->tree = cycles_search(part->graph, &finder->recorder->samples,
                                       entries_for(part, SEARCHED_ENTRIES, links), finder->scratch);
}

static void thin_samples(const LoopFinder *finder)
{
    double entries = 0, loops = 0, arcs = 0;
    for (const PartWork *part = finder->parts; part < finder->parts + finder->part_count; part++) {
        entries += (double)part->tree.entries.count;
        loops += (double)part->tree.loop_count;
        arcs += (double)part->tree.arc_total;
    }
    if (loops == 0)
        return;
    const double listed = fmin(loops, MAX_WHOLE_LIST);
    const double most =
        fmin(MOST_SHARE_WORK / (entries + LISTED_ARC_COST * arcs * listed / loops), MOST_SHARES / listed);
    samples_limit(&finder->recorder->samples, (size_t)fmax(FEWEST_TIMES, most));
}

static int compare_weights(const void *a, const void *b)
{
    const LoopChoice *first = a, *second = b;
    if (first->weight != second->weight)
        return first->weight > second->weight ? -1 : 1;
    if (first->part != second->part)
        return first->part < second->part ? -1 : 1;
    return (first->loop > second->loop) - (first->loop < second->loop);
}

static int compare_places(const void *a, const void *b)
{
    LoopChoice first = *(const LoopChoice *)a, second = *(const LoopChoice *)b;
    first.weight = second.weight = 0;
    return compare_weights(&first, &second);
}

/* Returns the weight that a further loop must exceed. */
static double keep_strongest(LoopFinder *finder)
{
    assert(finder->chosen.count >= CUT_LIST);
    qsort(finder->chosen.items, finder->chosen.count, sizeof(LoopChoice), compare_weights);
    finder->chosen.count = CUT_LIST;
    return finder->chosen.items[CUT_LIST - 1].weight;
}

/* A share is weighted by the size of its part, lest every lone loop, with its 100%, crowd out those of a large part. */
static void choose_loops(LoopFinder *finder)
{
    LoopAnalysis *analysis = finder->analysis;
    double least = 0;
    for (PartWork *part = finder->parts; part < finder->parts + finder->part_count; part++) {
        part->shares = shares_find(part->graph, &part->tree, &finder->recorder->samples, finder->scratch);
        for (size_t i = 0; i < part->tree.loop_count; i++) {
            const double weight = part->shares.means[i] * (double)part->graph->member_count;
            part->active_loops += weight > 0;
            if (weight > least)
                VEC_PUSH(finder->scratch, finder->chosen, (LoopChoice){part, i, weight});
            if (finder->chosen.count > MAX_WHOLE_LIST)
                least = keep_strongest(finder);
        }
        analysis->loop_count += part->active_loops;
        analysis->idle_part_count += !part->active_loops;
        analysis->is_complete &= part->tree.is_complete;
    }
    if (analysis->loop_count > MAX_WHOLE_LIST)
        keep_strongest(finder);
    if (finder->chosen.count)
        qsort(finder->chosen.items, finder->chosen.count, sizeof(LoopChoice), compare_places);
}

/* The listed loops */

static void add_name(Arena *arena, NameList *names, const char *name)
{
    for (size_t i = 0; i < names->count && i < MAX_LISTED_NAMES; i++)
        if (strcmp(names->names[i], name) == 0)
            return;
    if (names->count < MAX_LISTED_NAMES)
        name_list_add(names, arena_copy_string(arena, name));
}

static bool comes_first(const NetworkNode *a, const NetworkNode *b)
{
    const bool is_level = a->variable->kind == VARIABLE_LEVEL;
    return is_level != (b->variable->kind == VARIABLE_LEVEL) ? is_level : a < b;
}

static void list_members(const LoopFinder *finder, FeedbackLoop *loop, const LoopArc *const *arcs, size_t count)
{
    VEC(const NetworkNode *) nodes = {0};
    size_t first = 0;
    for (size_t i = 0; i < count; i++)
        for (size_t k = 0; k < arcs[i]->links.count; k++) {
            const CausalLink *link = &finder->recorder->links.links.items[arcs[i]->links.items[k]];
            VEC_PUSH(finder->scratch, nodes, &finder->recorder->network.nodes.items[link->from]);
            first = comes_first(nodes.items[nodes.count - 1], nodes.items[first]) ? nodes.count - 1 : first;
            if (link->delay)
                add_name(finder->arena, &finder->analysis->delays, link->delay);
        }
    for (size_t i = 0; i < nodes.count; i++) {
        const NetworkNode *node = nodes.items[(first + i) % nodes.count];
        const char *name = variable_element_name(finder->scratch, node->variable, node->element);
        VEC_PUSH(finder->arena, loop->members,
                 (FeedbackMember){arena_copy_string(finder->arena, name), node->variable});
    }
}

/* The arcs are multiplied in the order of the tree, so a loop that is alone has a share of exactly 100. */
static void score_loop(const LoopFinder *finder, FeedbackLoop *loop, const PartWork *part, const LoopArc *const *arcs,
                       size_t count)
{
    const ScoreSamples *samples = &finder->recorder->samples;
    double balance = 0, first_share = 0;
    for (size_t i = 0; i < samples->list.count; i++) {
        const ScoreSample *sample = &samples->list.items[i];
        Scaled score = {1, 0};
        for (size_t k = 0; k < count; k++)
            score = scaled_product(score, arc_score(arcs[k], sample->scores));
        const double share = 100 * scaled_ratio(score, part->shares.totals[i]);
        loop->shares[i] = fabs(share);
        loop->reinforces_at[i] = share > 0;
        loop->mean += sample->is_even ? fabs(share) : 0;
        balance += sample->is_even ? share : 0;
        first_share = first_share != 0 ? first_share : share;
        if (share != 0 && (share > 0) != (first_share > 0) && isnan(loop->reversal_time))
            loop->reversal_time = sample->time;
    }
    loop->mean /= (double)part->shares.active_count;
    loop->reinforces = balance > 0;
}

static void add_part(const LoopFinder *finder, PartWork *work)
{
    LoopAnalysis *analysis = finder->analysis;
    const LoopPart part = {work->graph->member_count, work->active_loops, work->tree.is_complete,
                           .is_active = NEW_ARRAY(finder->arena, bool, analysis->times.count)};
    for (size_t i = 0; i < analysis->times.count; i++)
        part.is_active[i] = work->shares.totals[i].fraction != 0;
    VEC_PUSH(finder->arena, analysis->parts, part);
    work->number = analysis->parts.count;
}

/* Adds the chosen loops of one part, starting with that choice, and returns the first choice of the next part. */
static const LoopChoice *add_loops(const LoopFinder *finder, const LoopChoice *choice)
{
    LoopAnalysis *analysis = finder->analysis;
    PartWork *part = choice->part;
    const LoopArc **arcs = NEW_ARRAY(finder->scratch, const LoopArc *, part->graph->junctions.count);
    add_part(finder, part);
    size_t passed = 0;
    for (const CycleEntry *entry = part->tree.entries.items; choice < VEC_END(finder->chosen) && choice->part == part;
         entry++) {
        arcs[entry->depth] = &part->graph->arcs.items[entry->arc];
        if (!entry->closes || passed++ != choice->loop)
            continue;
        FeedbackLoop loop = {.part = part->number - 1,
                             .reversal_time = NAN,
                             .shares = NEW_ARRAY(finder->arena, double, analysis->times.count),
                             .reinforces_at = NEW_ARRAY(finder->arena, bool, analysis->times.count)};
        list_members(finder, &loop, arcs, entry->depth + 1U);
        score_loop(finder, &loop, part, arcs, entry->depth + 1U);
        VEC_PUSH(finder->arena, analysis->loops, loop);
        choice++;
    }
    return choice;
}

/* Loops with equal shares are in the order of their parts, and then of the definitions of their members. */
static int compare_loops(const void *a, const void *b)
{
    const FeedbackLoop *first = a, *second = b;
    if (first->mean != second->mean)
        return first->mean > second->mean ? -1 : 1;
    if (first->part != second->part)
        return first->part < second->part ? -1 : 1;
    for (size_t i = 0; i < first->members.count && i < second->members.count; i++) {
        const FeedbackMember *one = &first->members.items[i], *other = &second->members.items[i];
        if (one->variable != other->variable)
            return one->variable->number < other->variable->number ? -1 : 1;
        if (strcmp(one->name, other->name) != 0)
            return strverscmp(one->name, other->name);
    }
    return (first->members.count > second->members.count) - (first->members.count < second->members.count);
}

static void name_loops(LoopAnalysis *analysis, Arena *arena)
{
    size_t counts[2] = {0};
    if (analysis->loops.count)
        qsort(analysis->loops.items, analysis->loops.count, sizeof(FeedbackLoop), compare_loops);
    for (FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++) {
        loop->name = arena_printf(arena, "%c%zu", loop->reinforces ? 'R' : 'B', ++counts[loop->reinforces]);
        VEC_PUSH(arena, analysis->parts.items[loop->part].loops, loop);
    }
}

/* What describes the whole */

static void list_times(const LoopFinder *finder)
{
    const ScoreSamples *samples = &finder->recorder->samples;
    LoopAnalysis *analysis = finder->analysis;
    for (const ScoreSample *sample = samples->list.items; sample < VEC_END(samples->list); sample++)
        VEC_PUSH(finder->arena, analysis->times, (LoopTime){sample->time, sample->is_even, sample->is_row});
    analysis->start_time = finder->recorder->start_time;
    analysis->step_count = finder->recorder->step;
    analysis->step_stride = (uint64_t)1 << samples->steps.level;
    analysis->row_stride = (uint64_t)1 << samples->rows.level;
}

static bool scheme_reads_equations(const Model *model, Arena *arena)
{
    const Couplings couplings = model->scheme ? couplings_find(model, arena) : (Couplings){0};
    for (size_t i = 0; i < couplings.count; i++)
        if (couplings.items[i].kind == COUPLING_READS_VARIABLE && couplings.items[i].variable->equations.count)
            return true;
    return false;
}

/* A hidden node goes by the name of the variable whose equation it serves. Returns NULL if the node is. */
static const char *node_name(const LoopFinder *finder, const NetworkNode *node)
{
    if (!node)
        return NULL;
    const Variable *owner = node->equation->owner ? node->equation->owner : node->equation->target.variable;
    const char *name =
        network_is_member(node) ? variable_element_name(finder->scratch, node->variable, node->element) : owner->name;
    return arena_copy_string(finder->arena, name);
}

static void list_omissions(const LoopFinder *finder)
{
    const LinkRecorder *recorder = finder->recorder;
    LoopAnalysis *analysis = finder->analysis;
    for (size_t i = 0; i < recorder->network.unfollowed.count; i++)
        add_name(finder->arena, &analysis->unfollowed, recorder->network.unfollowed.items[i]);
    analysis->skips_scheme = scheme_reads_equations(recorder->log.model, finder->scratch);
    analysis->undefined = node_name(finder, recorder->scorer.undefined);
    analysis->redrawn = node_name(finder, recorder->scorer.redrawn);
}

static bool has_loop_of_one(const LinkSet *set)
{
    for (const CausalLink *link = set->links.items; link < VEC_END(set->links); link++)
        if (link->from == link->to && !link->is_limit)
            return true;
    return false;
}

const LoopAnalysis *loops_find(LinkRecorder *recorder, Arena *arena)
{
    LoopAnalysis *analysis = NEW(arena, LoopAnalysis);
    LoopFinder finder = {recorder, arena, recorder->arena, .analysis = analysis};
    const LoopGraphs graphs = parts_find(recorder, finder.scratch);
    analysis->is_complete = true;
    analysis->idle_part_count = graphs.idle_count;
    analysis->has_feedback = graphs.graphs.count || graphs.idle_count || has_loop_of_one(&recorder->links);
    analysis->has_moved = recorder->scorer.has_moved;
    analysis->cancelling = node_name(&finder, recorder->scorer.cancelling);
    find_trees(&finder, &graphs);
    thin_samples(&finder);
    list_times(&finder);
    choose_loops(&finder);
    for (const LoopChoice *choice = finder.chosen.items; choice < VEC_END(finder.chosen);)
        choice = add_loops(&finder, choice);
    name_loops(analysis, arena);
    list_omissions(&finder);
    return analysis;
}
