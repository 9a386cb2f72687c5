/* Decides how each node learns that a resource has been freed. If the resource has few users, it is quickest to wake
 * them all. If it has many, a node goes on waiting lists, provided that it makes no difference when and how often the
 * node is examined. */
#include "src/compile/scheme/waitlists.h"

enum { FEW_USERS = 4 };

static bool is_fixed(const Formula *formula)
{
    return !formula || formula->fixed;
}

/* Tells whether examining the node draws no random numbers, and reads nothing that can change outside it except its
 * resources. */
static bool is_simple(const Scheme *scheme, const Station *station)
{
    const Object *node = &scheme->objects.items[station->object];
    for (int i = 0; i < node->failures.count; i++)
        if (scheme->failures.items[node->failures.first + i].condition ||
            scheme->failures.items[node->failures.first + i].uses.count)
            return false;
    return station->kind == STATION_SERVE && !station->condition && !station->batch && !node->dependencies &&
           is_fixed(node->size) && is_fixed(node->capacity) && !node->preempts && !node->interrupts &&
           !node->has_leave && node->discipline != DISCIPLINE_RANDOM;
}

static bool is_crowded(const Scheme *scheme, const Needs *uses)
{
    for (size_t i = 0; i < uses->count; i++)
        if (scheme->objects.items[uses->items[i].id].user_count > FEW_USERS)
            return !needs_are_computed(uses);
    return false;
}

/* A node is on one list at a time, so nothing else of it may need resources. */
static bool is_only_user(const Scheme *scheme, const Failure *failure)
{
    const Object *node = &scheme->objects.items[failure->object];
    size_t needs = 0;
    for (int i = 0; i < node->stations.count; i++)
        needs += scheme->stations.items[node->stations.first + i].uses.count;
    for (int i = 0; i < node->failures.count; i++)
        needs += scheme->failures.items[node->failures.first + i].uses.count;
    return needs == failure->uses.count;
}

/* Returns the list of the nodes that wait for this many units of this resource. It is made on first use. */
static int list_for(SchemeBuilder *builder, Need need)
{
    Scheme *scheme = builder->scheme;
    IntList *lists = &builder_object(builder, need.id)->waitlists;
    for (size_t i = 0; i < lists->count; i++)
        if (scheme->waitlists.items[lists->items[i]].count == need.count)
            return lists->items[i];
    const int list = (int)scheme->waitlists.count;
    VEC_PUSH(builder->arena, scheme->waitlists, need);
    VEC_PUSH(builder->arena, *lists, list);
    return list;
}

/* `lists` is NULL for a node that is woken instead. */
static void add_user(SchemeBuilder *builder, int object, const Needs *uses, IntList *lists)
{
    for (const Need *need = uses->items; need < VEC_END(*uses); need++) {
        Object *resource = builder_object(builder, need->id);
        if (lists)
            VEC_PUSH(builder->arena, *lists, list_for(builder, *need));
        else if (need->resource)
            VEC_PUSH(builder->arena, resource->choosers, object);
        else
            VEC_PUSH(builder->arena, resource->unlisted_users, object);
    }
}

void waitlists_make(SchemeBuilder *builder)
{
    const Scheme *scheme = builder->scheme;
    for (const Station *station = scheme->stations.items; station < VEC_END(scheme->stations); station++) {
        Object *node = builder_object(builder, station->object);
        const bool listed =
            node->stations.count == 1 && is_crowded(scheme, &station->uses) && is_simple(scheme, station);
        add_user(builder, station->object, &station->uses, listed ? &node->waitlists : NULL);
    }
    for (Failure *failure = scheme->failures.items; failure < VEC_END(scheme->failures); failure++) {
        const bool listed = is_crowded(scheme, &failure->uses) && is_only_user(scheme, failure);
        add_user(builder, failure->object, &failure->uses, listed ? &failure->waitlists : NULL);
    }
}
