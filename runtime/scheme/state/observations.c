#include "runtime/scheme/state/observations.h"

#include "runtime/base/memory.h"

static void number_distributions(SchemeState *state, int *count, IndexRange objects)
{
    for (ObjectState *node = state->nodes + objects.first; node < state->nodes + objects.first + objects.count; node++)
        if (!node->distribution)
            node->distribution = (*count)++;
}

void observations_prepare(SchemeState *state)
{
    const Run *run = state->run;
    const DistributionQueries *queries = &run->model->system.distribution_queries;
    const IndexRange all = {0, (int)state->scheme->objects.count};
    int count = 1;
    number_distributions(state, &count, run->options.records_all_waits ? all : state->scheme->tallies);
    for (const DistributionQuery *query = queries->items; query < VEC_END(*queries); query++)
        number_distributions(state, &count, (IndexRange){query->first_object, query->object_count});
    state->distributions = memory_alloc(count, sizeof(Distribution));
    state->distribution_count = count;

    for (const DistributionQuery *query = queries->items; query < VEC_END(*queries); query++)
        for (int i = 0; query->limits && i < query->object_count; i++)
            distribution_add_limits(&state->distributions[state->nodes[query->first_object + i].distribution],
                                    run->slots + query->limits->slot, query->limits->count);
}
