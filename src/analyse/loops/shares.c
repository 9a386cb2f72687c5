/* The tree is walked twice for a block of samples: for the totals, and then for the shares. Plain doubles serve, in
 * lanes that the compiler makes into vectors. A sample that they cannot hold is done again with scaled numbers. */
#include "src/analyse/loops/shares.h"

enum { SHARE_LANES = 16 };

/* A total within this factor of 1 has lost nothing that matters to overflow or underflow. */
#define SAFE_RANGE 0x1p500

typedef struct {
    double at[SHARE_LANES];
} ShareLanes;

typedef struct {
    const LoopGraph *graph;
    const CycleTree *tree;
    const ScoreSamples *samples;
    PartShares shares;
    ShareLanes *arc_lanes, *path_lanes; /* These are indexed by arc and by depth. */
    Scaled *arc_scores, *path_scores;
} ShareWalk;

/* Scaled numbers */

/* Adds to the means if the total is given, and otherwise returns the total. */
static Scaled walk_scaled(const ShareWalk *walk, const Scaled *total)
{
    Scaled sum = {0}, *paths = walk->path_scores;
    double *mean = walk->shares.means;
    paths[0] = (Scaled){1, 0};
    for (const CycleEntry *entry = walk->tree->entries.items; entry < VEC_END(walk->tree->entries); entry++) {
        const Scaled product = paths[entry->depth + 1] =
            scaled_product(paths[entry->depth], walk->arc_scores[entry->arc]);
        if (entry->closes && total)
            *mean++ += scaled_ratio(product, *total);
        else if (entry->closes)
            sum = scaled_sum(sum, product);
    }
    return sum;
}

static Scaled arc_size(const ShareWalk *walk, size_t arc, size_t sample)
{
    const Scaled score = arc_score(&walk->graph->arcs.items[arc], walk->samples->list.items[sample].scores);
    return (Scaled){fabs(score.fraction), score.exponent};
}

static Scaled score_sample(const ShareWalk *walk, size_t sample)
{
    bool has_score = false;
    for (size_t i = 0; i < walk->graph->arcs.count; i++) {
        walk->arc_scores[i] = arc_size(walk, i, sample);
        has_score |= walk->arc_scores[i].fraction != 0;
    }
    const Scaled total = has_score ? walk_scaled(walk, NULL) : (Scaled){0};
    if (total.fraction != 0 && walk->samples->list.items[sample].is_even)
        walk_scaled(walk, &total);
    return total;
}

/* Lanes */

static void multiply(ShareLanes *restrict product, const ShareLanes *restrict a, const ShareLanes *restrict b)
{
#pragma GCC unroll 16
    for (int i = 0; i < SHARE_LANES; i++)
        product->at[i] = a->at[i] * b->at[i];
}

static ShareLanes walk_for_totals(const ShareWalk *walk)
{
    ShareLanes totals = {0}, *paths = walk->path_lanes;
    for (int i = 0; i < SHARE_LANES; i++)
        paths[0].at[i] = 1;
    for (const CycleEntry *entry = walk->tree->entries.items; entry < VEC_END(walk->tree->entries); entry++) {
        ShareLanes *path = &paths[entry->depth];
        multiply(path + 1, path, &walk->arc_lanes[entry->arc]);
        if (!entry->closes)
            continue;
#pragma GCC unroll 16
        for (int i = 0; i < SHARE_LANES; i++)
            totals.at[i] += path[1].at[i];
    }
    return totals;
}

static double sum_of_lanes(const ShareLanes *lanes)
{
    double sums[2] = {0};
#pragma GCC unroll 8
    for (int i = 0; i < SHARE_LANES; i += 2) {
        sums[0] += lanes->at[i];
        sums[1] += lanes->at[i + 1];
    }
    return sums[0] + sums[1];
}

/* Each path starts from the reciprocal of the total, so that it ends as the share. */
static void walk_for_means(const ShareWalk *walk, const ShareLanes *weights)
{
    ShareLanes *paths = walk->path_lanes;
    double *mean = walk->shares.means;
    paths[0] = *weights;
    for (const CycleEntry *entry = walk->tree->entries.items; entry < VEC_END(walk->tree->entries); entry++) {
        ShareLanes *path = &paths[entry->depth];
        multiply(path + 1, path, &walk->arc_lanes[entry->arc]);
        if (entry->closes)
            *mean++ += sum_of_lanes(path + 1);
    }
}

static void score_block(ShareWalk *walk, size_t first, size_t count)
{
    const size_t arcs = walk->graph->arcs.count;
    for (size_t lane = 0; lane < SHARE_LANES; lane++)
        for (size_t i = 0; i < arcs; i++)
            walk->arc_lanes[i].at[lane] = lane < count ? scaled_value(arc_size(walk, i, first + lane)) : 0;
    const ShareLanes totals = walk_for_totals(walk);
    ShareLanes weights = {0};
    for (size_t lane = 0; lane < count; lane++) {
        const bool is_even = walk->samples->list.items[first + lane].is_even;
        const bool is_held = totals.at[lane] > 1 / SAFE_RANGE && totals.at[lane] < SAFE_RANGE;
        Scaled *total = &walk->shares.totals[first + lane];
        *total = is_held ? scaled_new(totals.at[lane], 0) : score_sample(walk, first + lane);
        weights.at[lane] = is_held && is_even ? 1 / totals.at[lane] : 0;
        walk->shares.active_count += is_even && total->fraction != 0;
        for (size_t i = 0; i < arcs && !is_held; i++)
            walk->arc_lanes[i].at[lane] = 0;
    }
    walk_for_means(walk, &weights);
}

PartShares shares_find(const LoopGraph *graph, const CycleTree *tree, const ScoreSamples *samples, Arena *arena)
{
    const size_t count = samples->list.count, depths = graph->junctions.count + 1;
    ShareWalk walk = {graph,
                      tree,
                      samples,
                      {NEW_ARRAY(arena, Scaled, count), NEW_ARRAY(arena, double, tree->loop_count), 0},
                      NEW_ARRAY(arena, ShareLanes, graph->arcs.count),
                      NEW_ARRAY(arena, ShareLanes, depths),
                      NEW_ARRAY(arena, Scaled, graph->arcs.count),
                      NEW_ARRAY(arena, Scaled, depths)};
    for (size_t first = 0; first < count; first += SHARE_LANES)
        score_block(&walk, first, count - first < SHARE_LANES ? count - first : SHARE_LANES);
    for (size_t i = 0; i < tree->loop_count && walk.shares.active_count; i++)
        walk.shares.means[i] /= (double)walk.shares.active_count;
    return walk.shares;
}
