/* Finds the types of the signals that leave by each output contact. A type gets a question mark where a clause chooses
 * during the run whether it goes that way. */
#include "runtime/scheme/layout.h"
#include "src/report/diagram/graph.h"

enum { MAX_SHOWN_TYPES = 4 };

typedef struct {
    struct {
        int type;
        bool is_certain;
    } items[MAX_SHOWN_TYPES];
    size_t count;
    bool has_more;
} TypeList;

typedef struct {
    const Scheme *scheme;
    const Object *sender;
    /* Item n is for output contact n. Item 0 has the types that may take any contact. */
    TypeList *contacts;
} Routes;

/* Type 0 stands for one that is not known before the run. */
static void add_type(TypeList *list, int type, bool is_certain)
{
    size_t i = 0;
    while (i < list->count && list->items[i].type != type)
        i++;
    if (type == 0 || i == MAX_SHOWN_TYPES) {
        list->has_more = true;
        return;
    }
    list->count += i == list->count;
    list->items[i].type = type;
    list->items[i].is_certain |= is_certain;
}

static void add_destination(const Routes *routes, int value, int type, bool is_certain)
{
    const int contact =
        value >= NAMED_DESTINATION ? object_contact_to(routes->sender, value - NAMED_DESTINATION) : value;
    if (object_has_output(routes->sender, contact))
        add_type(&routes->contacts[contact], type, is_certain);
}

static void add_destinations(const Routes *routes, const Exit *exit, int type, bool is_certain)
{
    if (!exit->choice) {
        add_destination(routes, exit->constant, type, is_certain);
        return;
    }
    if (exit->possible.any_number)
        add_type(&routes->contacts[0], type, false);
    for (size_t i = 0; i < exit->possible.known.count; i++)
        add_destination(routes, exit->possible.known.items[i], type, is_certain && exit->possible.certain);
}

/* The signal leaves with the type that the exit's last assignment of one gives it. */
static void add_exit(const Routes *routes, const Exit *exit, int type, bool is_certain)
{
    const ValueSet *given = NULL;
    for (const Assignment *set = exit->assignments.items; set < VEC_END(exit->assignments); set++)
        given = set->kind == ASSIGN_TYPE ? &set->possible : given;
    if (!given || !given->certain)
        add_destinations(routes, exit, type, is_certain && !given);
    if (given && given->any_number)
        add_destinations(routes, exit, 0, false);
    for (size_t i = 0; given && i < given->known.count; i++)
        if ((size_t)given->known.items[i] <= routes->scheme->types.count)
            add_destinations(routes, exit, given->known.items[i], is_certain && given->certain);
}

static void add_station(const Routes *routes, const Station *station, int type)
{
    add_exit(routes, &station->exit, type, true);
    if (station->alternative)
        add_exit(routes, station->alternative, type, false);
}

static void add_aggregate(const Routes *routes)
{
    const Object *object = routes->sender;
    const Station *stations = routes->scheme->stations.items;
    for (size_t i = 0; i < object->types.count; i++) {
        const int station = object_intake(object, object->types.items[i])->station;
        if (station >= 0 && stations[station].kind != STATION_ASSEMBLE)
            add_station(routes, &stations[station], object->types.items[i]);
    }
    for (int i = object->stations.first; i < object->stations.first + object->stations.count; i++)
        if (stations[i].kind == STATION_ASSEMBLE)
            add_station(routes, &stations[i], stations[i].type);
}

static void add_environment(const Routes *routes)
{
    const Scheme *scheme = routes->scheme;
    for (const SignalSource *source = scheme->sources.items; source < VEC_END(scheme->sources); source++)
        if (source->object == 0)
            add_exit(routes, &source->exit, source->type, true);
}

static const char *label_of(const Routes *routes, int contact, Arena *arena)
{
    TypeList list = routes->contacts[contact];
    for (size_t i = 0; i < routes->contacts[0].count; i++)
        add_type(&list, routes->contacts[0].items[i].type, false);
    const char *label = "";
    for (size_t i = 0; i < list.count; i++)
        label = arena_printf(arena, "%s%s%s\n", label, routes->scheme->types.items[list.items[i].type - 1],
                             list.items[i].is_certain ? "" : "?");
    label = list.has_more || routes->contacts[0].has_more ? arena_printf(arena, "%s…", label) : label;
    return *label ? label : NULL;
}

const char **diagram_link_labels(const Scheme *scheme, Arena *arena)
{
    const char **labels = NEW_ARRAY(arena, const char *, scheme->links.count);
    for (int i = 0; scheme->types.count > 1 && i < scheme->aggregate_count; i++) {
        const Object *sender = &scheme->objects.items[i];
        const Routes routes = {scheme, sender, NEW_ARRAY(arena, TypeList, (size_t)sender->output_count + 1)};
        (i ? add_aggregate : add_environment)(&routes);
        for (int link = sender->links.first; link < sender->links.first + sender->links.count; link++)
            labels[link] = label_of(&routes, scheme->links.items[link].from.number, arena);
    }
    return labels;
}
