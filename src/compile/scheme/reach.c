/* A run keeps counters and rows only for the pairs of an object and a type that can reach it. There is one search for
 * each type, from the exits that can produce it, through the nodes that take it and pass it on unchanged. A missed pair
 * would have no counters, so in doubt a signal is taken to go to every destination and to get every type. */
#include "src/compile/scheme/reach.h"

#include "runtime/base/i18n.h"

/* Signals leave this object by this exit. */
typedef struct {
    const Exit *exit;
    int object;
} Departure;

typedef VEC(Departure) Departures;

typedef struct {
    Scheme *scheme;
    Arena *arena;
    size_t pairs;

    /* Item n lists the exits that can produce type n, and item 0 those that can produce any type. */
    Departures *producers;

    /* Item p lists the other processes that can send a signal into process p. Item 0 lists those that can send one into
     * any process. */
    IntList *senders;

    /* The search is made for one type at a time. The three arrays hold marks, and a mark is the type that last set it,
     * so they need no clearing. */
    int type;
    Departures pending;
    int *followed;   /* This marks the stations that the type has reached. */
    int *entered;    /* This marks processes with all activities reached. Item 0 stands for all processes. */
    int *counted;    /* This marks the processes, and the whole arrays of resources, under which the type is counted. */
    IntList origins; /* The type is yet to be counted under the senders of these processes. */
} ReachSearch;

static Object *object_at(const ReachSearch *search, int object)
{
    return &search->scheme->objects.items[object];
}

/* The types are searched in order, so each object's list comes out sorted. */
static void add_pair(ReachSearch *search, int object)
{
    IntList *types = &object_at(search, object)->types;
    if (types->count && VEC_END(*types)[-1] == search->type)
        return;
    VEC_PUSH(search->arena, *types, search->type);
    search->pairs++;
}

static void add_station_pairs(ReachSearch *search, const Station *station)
{
    add_pair(search, station->object);
    add_pair(search, object_at(search, station->object)->process);
    for (const Need *need = station->uses.items; need < VEC_END(station->uses); need++) {
        add_pair(search, need->id);
        if (!need->resource || search->counted[need->id] == search->type)
            continue;
        search->counted[need->id] = search->type;
        for (int i = 1; i < need->choices; i++)
            add_pair(search, need->id + i);
    }
}

/* Tells whether an assignment always sets a valid type. One that fails leaves the type as it was, and the signal still
 * completes its move. */
static bool is_certain(const Scheme *scheme, const Assignment *assignment)
{
    const ValueSet *types = &assignment->possible;
    return types->certain && types->known.count && (size_t)types->known.items[0] <= scheme->types.count;
}

static bool keeps_type(const Scheme *scheme, const Exit *exit)
{
    for (size_t i = 0; i < exit->assignments.count; i++)
        if (exit->assignments.items[i].kind == ASSIGN_TYPE && is_certain(scheme, &exit->assignments.items[i]))
            return false;
    return true;
}

static void enter(ReachSearch *search, int node)
{
    const int number = node ? object_intake(object_at(search, node), search->type)->station : -1;
    if (number < 0 || search->followed[number] == search->type)
        return;
    search->followed[number] = search->type;
    const Station *station = &search->scheme->stations.items[number];
    add_station_pairs(search, station);
    if (station->kind != STATION_ASSEMBLE && keeps_type(search->scheme, &station->exit))
        VEC_PUSH(search->arena, search->pending, (Departure){&station->exit, node});
    if (station->alternative)
        VEC_PUSH(search->arena, search->pending, (Departure){station->alternative, node});
}

static void follow_links(ReachSearch *search, IndexRange links)
{
    for (int i = links.first; i < links.first + links.count; i++)
        enter(search, search->scheme->links.items[i].to.aggregate);
}

static void follow_output(ReachSearch *search, const Object *sender, int value)
{
    const int contact = value >= NAMED_DESTINATION ? object_contact_to(sender, value - NAMED_DESTINATION) : value;
    if (object_has_output(sender, contact))
        follow_links(search, sender->outputs[contact - 1]);
}

static void leave_aggregate(ReachSearch *search, Departure departure)
{
    const Object *sender = object_at(search, departure.object);
    const ValueSet *outputs = &departure.exit->possible;
    if (outputs->any_number)
        follow_links(search, sender->links);
    for (size_t i = 0; i < outputs->known.count; i++)
        follow_output(search, sender, outputs->known.items[i]);
    follow_output(search, sender, departure.exit->constant);
}

/* Returns the activity that a value of NEXT means in a process, or 0. */
static int activity_of(const ReachSearch *search, int process, int value)
{
    const IndexRange own = object_at(search, process)->activities;
    if (value <= own.count)
        return own.first + value - 1;
    const int named = value - NAMED_DESTINATION;
    const bool exists = named > 0 && named < (int)search->scheme->objects.count;
    return exists && object_at(search, named)->kind == OBJECT_ACTIVITY ? named : 0;
}

/* Process 0 stands for all of them. */
static void enter_activities(ReachSearch *search, int process)
{
    if (search->entered[process] == search->type)
        return;
    search->entered[process] = search->type;
    const IndexRange all =
        process ? object_at(search, process)->activities : (IndexRange){0, (int)search->scheme->objects.count};
    for (int i = all.first; i < all.first + all.count; i++)
        if (object_at(search, i)->kind == OBJECT_ACTIVITY)
            enter(search, i);
}

/* A constant exit is resolved already, and one that is computed may name an activity of any process. */
static bool goes_anywhere(const Exit *exit)
{
    return exit->choice && exit->possible.any_name;
}

/* The source of a process leaves by a constant exit, so only an activity's process is ever needed. */
static void leave_activity(ReachSearch *search, Departure departure)
{
    const Exit *exit = departure.exit;
    const int process = object_at(search, departure.object)->process;
    if (exit->possible.any_number)
        enter_activities(search, goes_anywhere(exit) ? 0 : process);
    for (size_t i = 0; i < exit->possible.known.count; i++)
        enter(search, activity_of(search, process, exit->possible.known.items[i]));
    if (!exit->choice)
        enter(search, exit->constant);
}

static void count_under_process(ReachSearch *search, int process)
{
    if (search->counted[process] == search->type)
        return;
    search->counted[process] = search->type;
    add_pair(search, process);
    VEC_PUSH(search->arena, search->origins, process);
}

/* A completed signal is counted under the process that made it, even if it got its type in another process. */
static void count_under_origins(ReachSearch *search, int process)
{
    count_under_process(search, process);
    count_under_process(search, 0);
    while (search->origins.count) {
        const IntList *senders = &search->senders[search->origins.items[--search->origins.count]];
        for (size_t i = 0; i < senders->count; i++)
            count_under_process(search, senders->items[i]);
    }
}

static void start_from(ReachSearch *search, const Departures *producers)
{
    for (const Departure *producer = producers->items; producer < VEC_END(*producers); producer++) {
        const Object *object = object_at(search, producer->object);
        if (object->kind == OBJECT_ACTIVITY)
            count_under_origins(search, object->process);
        VEC_PUSH(search->arena, search->pending, *producer);
    }
}

static void search_type(ReachSearch *search, const IntList *assemblies)
{
    add_pair(search, 0);
    for (size_t i = 0; i < assemblies->count; i++)
        add_station_pairs(search, &search->scheme->stations.items[assemblies->items[i]]);
    start_from(search, &search->producers[0]);
    start_from(search, &search->producers[search->type]);
    while (search->pending.count) {
        const Departure departure = search->pending.items[--search->pending.count];
        if (departure.object < search->scheme->aggregate_count)
            leave_aggregate(search, departure);
        else
            leave_activity(search, departure);
    }
}

/* `type` is that of the signals which a source or an assembly makes at this exit, or 0 if none are made there. */
static void add_producer(ReachSearch *search, Departure departure, int type)
{
    const Assignments *assignments = &departure.exit->assignments;
    if (type && keeps_type(search->scheme, departure.exit))
        VEC_PUSH(search->arena, search->producers[type], departure);
    for (const Assignment *set = assignments->items; set < VEC_END(*assignments); set++) {
        if (set->possible.any_number)
            VEC_PUSH(search->arena, search->producers[0], departure);
        for (size_t i = 0; i < set->possible.known.count; i++)
            if ((size_t)set->possible.known.items[i] <= search->scheme->types.count)
                VEC_PUSH(search->arena, search->producers[set->possible.known.items[i]], departure);
    }
}

static void add_sender(ReachSearch *search, int process, int activity)
{
    const int receiver = object_at(search, activity)->process;
    if (receiver && receiver != process)
        VEC_PUSH(search->arena, search->senders[receiver], process);
}

static void add_senders(ReachSearch *search, int process, const Exit *exit)
{
    if (goes_anywhere(exit))
        VEC_PUSH(search->arena, search->senders[0], process);
    for (size_t i = 0; i < exit->possible.known.count; i++)
        add_sender(search, process, activity_of(search, process, exit->possible.known.items[i]));
    if (!exit->choice)
        add_sender(search, process, exit->constant);
}

/* Fills in the producers and the senders. Returns, for each type, the stations that assemble it. */
static const IntList *index_exits(ReachSearch *search)
{
    const Scheme *scheme = search->scheme;
    IntList *assemblies = NEW_ARRAY(search->arena, IntList, scheme->types.count + 1);
    for (const SignalSource *source = scheme->sources.items; source < VEC_END(scheme->sources); source++)
        add_producer(search, (Departure){&source->exit, source->object}, source->type);
    for (int i = 0; i < (int)scheme->stations.count; i++) {
        const Station *station = &scheme->stations.items[i];
        const int made = station->kind == STATION_ASSEMBLE ? station->type : 0;
        add_producer(search, (Departure){&station->exit, station->object}, made);
        if (made)
            VEC_PUSH(search->arena, assemblies[made], i);
        if (station->alternative)
            add_producer(search, (Departure){station->alternative, station->object}, made);
        const int process = object_at(search, station->object)->process;
        if (process)
            add_senders(search, process, &station->exit);
        if (process && station->alternative)
            add_senders(search, process, station->alternative);
    }
    return assemblies;
}

static void list_objects_by_type(Scheme *scheme, Arena *arena)
{
    scheme->objects_by_type = NEW_ARRAY(arena, IntList, scheme->types.count + 1);
    for (int object = 1; object < (int)scheme->objects.count; object++) {
        const IntList *types = &scheme->objects.items[object].types;
        VEC_PUSH(arena, scheme->objects_by_type[0], object);
        for (size_t i = 0; i < types->count; i++)
            VEC_PUSH(arena, scheme->objects_by_type[types->items[i]], object);
    }
}

void reach_find(SchemeBuilder *builder)
{
    Scheme *scheme = builder->scheme;
    Arena *arena = builder->arena;
    ReachSearch search = {.scheme = scheme,
                          .arena = arena,
                          .producers = NEW_ARRAY(arena, Departures, scheme->types.count + 1),
                          .senders = NEW_ARRAY(arena, IntList, scheme->objects.count),
                          .followed = NEW_ARRAY(arena, int, scheme->stations.count),
                          .entered = NEW_ARRAY(arena, int, scheme->objects.count),
                          .counted = NEW_ARRAY(arena, int, scheme->objects.count)};
    const IntList *assemblies = index_exits(&search);
    for (search.type = 1; search.type <= (int)scheme->types.count && search.pairs <= MAX_OBJECT_TYPE_PAIRS;
         search.type++)
        search_type(&search, &assemblies[search.type]);
    if (search.pairs <= MAX_OBJECT_TYPE_PAIRS)
        list_objects_by_type(scheme, arena);
    else
        diagnose_error(builder->diagnostics, scheme_last_object(scheme)->span,
                       _("the scheme is too large: it has over %d pairs of an object and a type that can reach it"),
                       MAX_OBJECT_TYPE_PAIRS);
}
