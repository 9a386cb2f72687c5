/* Follows each type of signal from its sources along the links. A type gets a question mark on a link if, on every way
 * there, some clause chooses during the run whether it goes that way. */
#include "runtime/scheme/layout.h"
#include "src/report/diagram/graph.h"

enum { MAX_SHOWN_TYPES = 4, UNKNOWN_TYPE = 0 };

/* These are in rising order, and are compared as numbers. */
typedef enum { REACH_NEVER, REACH_PERHAPS, REACH_SURELY } Reach;

typedef struct {
    int type;
    Reach reach;
} Traffic;

typedef struct {
    Traffic items[MAX_SHOWN_TYPES]; /* These are the lowest types, in ascending order. */
    size_t count;
    bool has_more;
} TypeList;

typedef struct {
    int aggregate;
    Traffic traffic;
} Arrival;

typedef struct {
    const Scheme *scheme;
    Arena *arena;
    TypeList *links;
    Reach **reaches;     /* Each aggregate has an item for each of its Object.types. */
    bool *takes_unknown; /* Each aggregate has a flag, which is set once a type that is not known has come to it. */
    Reach *products;     /* Each station has an item, which tells how surely it assembles anything. */
    VEC(Arrival) pending;
} RouteSearch;

static void add_type(TypeList *list, Traffic traffic)
{
    if (traffic.type == UNKNOWN_TYPE) {
        list->has_more = true;
        return;
    }
    for (Traffic *item = list->items; item < list->items + list->count; item++) {
        if (item->type == traffic.type) {
            item->reach = traffic.reach > item->reach ? traffic.reach : item->reach;
            return;
        }
        if (item->type > traffic.type) {
            const Traffic displaced = *item;
            *item = traffic;
            traffic = displaced;
        }
    }
    if (list->count < MAX_SHOWN_TYPES)
        list->items[list->count++] = traffic;
    else
        list->has_more = true;
}

/* Returns NULL if the aggregate does not take the type. */
static Reach *reach_at(const RouteSearch *search, int aggregate, int type)
{
    const IntList *types = &search->scheme->objects.items[aggregate].types;
    const size_t index = int_list_search(types, type);
    return types->count && types->items[index] == type ? &search->reaches[aggregate][index] : NULL;
}

static void arrive(RouteSearch *search, int aggregate, Traffic traffic)
{
    Reach *known = reach_at(search, aggregate, traffic.type);
    if (!known || *known >= traffic.reach)
        return;
    *known = traffic.reach;
    VEC_PUSH(search->arena, search->pending, (Arrival){aggregate, traffic});
}

static void arrive_unknown(RouteSearch *search, int aggregate)
{
    const IntList *types = &search->scheme->objects.items[aggregate].types;
    for (size_t i = 0; !search->takes_unknown[aggregate] && i < types->count; i++)
        arrive(search, aggregate, (Traffic){types->items[i], REACH_PERHAPS});
    search->takes_unknown[aggregate] = true;
}

static void follow_links(RouteSearch *search, IndexRange links, Traffic traffic)
{
    for (int i = links.first; i < links.first + links.count; i++) {
        const int receiver = search->scheme->links.items[i].to.aggregate;
        add_type(&search->links[i], traffic);
        if (receiver && traffic.type == UNKNOWN_TYPE)
            arrive_unknown(search, receiver);
        else if (receiver)
            arrive(search, receiver, traffic);
    }
}

static void follow_output(RouteSearch *search, const Object *sender, int value, Traffic traffic)
{
    const int contact = value >= NAMED_DESTINATION ? object_contact_to(sender, value - NAMED_DESTINATION) : value;
    if (object_has_output(sender, contact))
        follow_links(search, sender->outputs[contact - 1], traffic);
}

/* Goes down a decision for as long as the type settles it. */
static const Decision *settle(const Decision *decision, int type)
{
    while (decision->tested_type && type != UNKNOWN_TYPE)
        decision = decision->branches[type != decision->tested_type];
    return decision;
}

static void follow_choice(RouteSearch *search, const Object *sender, const Decision *decision, Traffic traffic)
{
    decision = settle(decision, traffic.type);
    const Traffic chosen = {traffic.type, REACH_PERHAPS};
    if (decision->branches[0]) {
        follow_choice(search, sender, decision->branches[0], chosen);
        follow_choice(search, sender, decision->branches[1], chosen);
    } else if (decision->value < 0) {
        follow_links(search, sender->links, chosen);
    } else {
        follow_output(search, sender, decision->value, traffic);
    }
}

static void depart(RouteSearch *search, const Object *sender, const Exit *exit, Traffic traffic)
{
    if (exit->choice)
        follow_choice(search, sender, exit->possible.decision, traffic);
    else
        follow_output(search, sender, exit->constant, traffic);
}

/* `decision` gives the new type of the traffic. A value that is not known may also be the old type. */
static void depart_as(RouteSearch *search, const Object *sender, const Exit *exit, const Decision *decision,
                      Traffic traffic)
{
    decision = settle(decision, traffic.type);
    const Traffic chosen = {traffic.type, REACH_PERHAPS};
    if (decision->branches[0]) {
        depart_as(search, sender, exit, decision->branches[0], chosen);
        depart_as(search, sender, exit, decision->branches[1], chosen);
    } else if (decision->value < 0) {
        depart(search, sender, exit, chosen);
        depart(search, sender, exit, (Traffic){UNKNOWN_TYPE, REACH_PERHAPS});
    } else if (decision->value > 0 && (size_t)decision->value <= search->scheme->types.count) {
        depart(search, sender, exit, (Traffic){decision->value, traffic.reach});
    }
}

/* The signal leaves with the type that the exit's last assignment of one gives it. If there is an earlier one, the
 * type that the last finds is taken to be unknown. */
static void follow_exit(RouteSearch *search, const Object *sender, const Exit *exit, Traffic traffic)
{
    const Decision *given = NULL;
    for (const Assignment *set = exit->assignments.items; set < VEC_END(exit->assignments); set++)
        if (set->kind == ASSIGN_TYPE) {
            traffic.type = given ? UNKNOWN_TYPE : traffic.type;
            given = set->possible.decision;
        }
    if (given)
        depart_as(search, sender, exit, given, traffic);
    else
        depart(search, sender, exit, traffic);
}

/* A product is only as sure as the least sure of its parts. */
static Reach reach_of_parts(const RouteSearch *search, const Station *assembly)
{
    Reach least = REACH_SURELY;
    for (size_t i = 0; least != REACH_NEVER && i < assembly->parts.count; i++) {
        const Reach *part = reach_at(search, assembly->object, assembly->parts.items[i].id);
        least = !part ? REACH_NEVER : *part < least ? *part : least;
    }
    return least;
}

static void assemble(RouteSearch *search, const Object *aggregate)
{
    for (int i = aggregate->stations.first; i < aggregate->stations.first + aggregate->stations.count; i++) {
        const Station *station = &search->scheme->stations.items[i];
        const Reach reach = station->kind == STATION_ASSEMBLE ? reach_of_parts(search, station) : REACH_NEVER;
        if (reach <= search->products[i])
            continue;
        search->products[i] = reach;
        follow_exit(search, aggregate, &station->exit, (Traffic){station->type, reach});
    }
}

/* What ELSE sends on is the signal that came, and so at an assembly it is a part. */
static void serve(RouteSearch *search, Arrival arrival)
{
    const Object *aggregate = &search->scheme->objects.items[arrival.aggregate];
    const int number = object_intake(aggregate, arrival.traffic.type)->station;
    if (number < 0)
        return;
    const Station *station = &search->scheme->stations.items[number];
    if (station->kind == STATION_ASSEMBLE)
        assemble(search, aggregate);
    else
        follow_exit(search, aggregate, &station->exit, arrival.traffic);
    if (station->alternative)
        follow_exit(search, aggregate, station->alternative, (Traffic){arrival.traffic.type, REACH_PERHAPS});
}

/* Returns a list for each link. */
static const TypeList *find_routes(const Scheme *scheme, Arena *arena)
{
    const size_t aggregates = (size_t)scheme->aggregate_count;
    RouteSearch search = {scheme,
                          arena,
                          NEW_ARRAY(arena, TypeList, scheme->links.count),
                          NEW_ARRAY(arena, Reach *, aggregates),
                          NEW_ARRAY(arena, bool, aggregates),
                          .products = NEW_ARRAY(arena, Reach, scheme->stations.count)};
    for (size_t i = 1; i < aggregates; i++)
        search.reaches[i] = NEW_ARRAY(arena, Reach, scheme->objects.items[i].types.count);
    for (const SignalSource *source = scheme->sources.items; source < VEC_END(scheme->sources); source++)
        if (source->object == 0)
            follow_exit(&search, scheme->objects.items, &source->exit, (Traffic){source->type, REACH_SURELY});
    while (search.pending.count)
        serve(&search, search.pending.items[--search.pending.count]);
    return search.links;
}

static const char *label_of(const Scheme *scheme, const TypeList *list, Arena *arena)
{
    const char *label = "";
    for (size_t i = 0; i < list->count; i++)
        label = arena_printf(arena, "%s%s%s\n", label, scheme->types.items[list->items[i].type - 1],
                             list->items[i].reach == REACH_SURELY ? "" : "?");
    label = list->has_more ? arena_printf(arena, "%s…", label) : label;
    return *label ? label : NULL;
}

const char **diagram_link_labels(const Scheme *scheme, Arena *arena)
{
    const char **labels = NEW_ARRAY(arena, const char *, scheme->links.count);
    const TypeList *lists = scheme->types.count > 1 ? find_routes(scheme, arena) : NULL;
    for (size_t i = 0; lists && i < scheme->links.count; i++)
        labels[i] = label_of(scheme, &lists[i], arena);
    return labels;
}
