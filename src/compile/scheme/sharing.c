/* A subscript may choose any element of an array of resources, so what is true of one element is taken to be true of
 * all. */
#include "src/compile/scheme/sharing.h"

#include "src/compile/scheme/clauses.h"

static Object *first_element(const SchemeBuilder *builder, int resource)
{
    return builder_object(builder, scheme_array_of(builder->scheme, resource));
}

static void mark_resources(const SchemeBuilder *builder)
{
    const Scheme *scheme = builder->scheme;
    for (const Failure *failure = scheme->failures.items; failure < VEC_END(scheme->failures); failure++)
        for (size_t i = 0; i < failure->uses.count; i++)
            first_element(builder, failure->uses.items[i].id)->serves_repairs = true;
    for (const Station *station = scheme->stations.items; station < VEC_END(scheme->stations); station++) {
        const Object *node = builder_object(builder, station->object);
        for (size_t i = 0; node->kind == OBJECT_ACTIVITY && node->preempts && i < station->uses.count; i++)
            first_element(builder, station->uses.items[i].id)->contested = true;
    }
    for (int i = 0; i < (int)scheme->objects.count; i++) {
        builder_object(builder, i)->serves_repairs = first_element(builder, i)->serves_repairs;
        builder_object(builder, i)->contested = first_element(builder, i)->contested;
    }
}

/* A signal that needs one fixed resource at an activity, and nothing else, waits exactly while that is short. */
static bool waits_only_for_resource(const Station *station, const Object *node)
{
    const Need *need = station->uses.items;
    return node->kind == OBJECT_ACTIVITY && station->uses.count == 1 && !need_is_computed(need) &&
           (!need->by_hold || need->by_hold == need->count) && !station->condition && !station->batch;
}

static void analyse_station(const SchemeBuilder *builder, Station *station, bool repairs_need_resources)
{
    Object *node = builder_object(builder, station->object);
    bool interruptible = node->kind == OBJECT_AGGREGATE && (node->preempts || node->stops_at_once);
    for (const Need *need = station->uses.items; need < VEC_END(station->uses); need++) {
        const Object *resource = builder_object(builder, need->id);
        station->yields_to_repair |= repairs_need_resources && resource->serves_repairs;
        interruptible |= station->yields_to_repair || (resource->contested && need->count > need->by_hold);
    }
    if (interruptible)
        station->interrupted_queue = builder->scheme->queue_count++;
    if (station->forms_sets)
        station->queue = builder->scheme->queue_count++;
    station->tracks_demand = station->uses.count && !waits_only_for_resource(station, node);
    node->interrupts |= interruptible;
    node->has_leave |= station->leave != NULL;
    node->contends |=
        station->condition || station->batch || station->leave || station->uses.count || station->on_start.count;
}

static void analyse_node(const SchemeBuilder *builder, Object *node)
{
    const Scheme *scheme = builder->scheme;
    bool repairs_need_resources = false, assembles = false;
    for (int i = 0; i < node->failures.count; i++) {
        const Failure *failure = &scheme->failures.items[node->failures.first + i];
        repairs_need_resources |= failure->uses.count > 0;
        node->restarts |= failure->work == BROKEN_WORK_RESTARTS;
    }
    node->contends = repairs_need_resources;
    for (int i = 0; i < node->stations.count; i++) {
        Station *station = &scheme->stations.items[node->stations.first + i];
        analyse_station(builder, station, repairs_need_resources);
        assembles |= station->kind == STATION_ASSEMBLE;
    }
    node->predictable =
        !node->contends && !node->interrupts && !assembles && !(node->size_follows_events && node->capacity);
}

/* The signals of one BATCH come together, unless they are let in one by one from a blocked sender. */
static void find_largest_groups(const SchemeBuilder *builder)
{
    const Scheme *scheme = builder->scheme;
    double largest = fmax(1, builder->largest_arrival), second = largest;
    for (size_t i = 0; i < scheme->stations.count; i++) {
        const double size = clauses_greatest_count(builder->station_texts.items[i].batch);
        second = fmax(second, fmin(largest, size));
        largest = fmax(largest, size);
    }
    for (size_t i = 0; i < scheme->stations.count; i++) {
        Station *station = &scheme->stations.items[i];
        const bool is_largest = clauses_greatest_count(builder->station_texts.items[i].batch) == largest;
        station->largest_group = builder_object(builder, station->object)->blocks ? 1 : is_largest ? second : largest;
    }
}

void sharing_analyse(SchemeBuilder *builder)
{
    mark_resources(builder);
    for (int i = 1; i < (int)builder->scheme->objects.count; i++)
        if (object_is_node(builder_object(builder, i)))
            analyse_node(builder, builder_object(builder, i));
    find_largest_groups(builder);
}
