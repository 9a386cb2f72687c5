#include "src/analyse/loops/signs.h"

/* The links from the elements of one variable are adjacent, so each target need only remember its latest link. */
SignedLinks link_signs_find(const LinkRecorder *recorder, Arena *arena)
{
    const NetworkNode *nodes = recorder->network.nodes.items;
    const ScoreSamples *samples = &recorder->samples;
    size_t *latest = NEW_ARRAY(arena, size_t, recorder->log.model->system.variables.count);
    SignedLinks links = {0};
    for (size_t i = 0; i < recorder->links.links.count; i++) {
        const CausalLink *link = &recorder->links.links.items[i];
        SignedLink own = {nodes[link->from].variable, nodes[link->to].variable, false, false};
        for (size_t k = 0; k < samples->list.count; k++) {
            own.positive |= samples->list.items[k].scores[i] > 0;
            own.negative |= samples->list.items[k].scores[i] < 0;
        }
        if (!own.positive && !own.negative && (link->is_limit || link->from == link->to))
            continue;
        size_t *place = &latest[own.to->number];
        if (!*place || links.items[*place - 1].from != own.from) {
            VEC_PUSH(arena, links, own);
            *place = links.count;
        }
        links.items[*place - 1].positive |= own.positive;
        links.items[*place - 1].negative |= own.negative;
    }
    return links;
}
