/* The layout of a compiled queueing scheme. It is immutable, and lives in the model's arena. Aggregates and processes
 * compile to the same parts: an aggregate is a node with channels and a station for each of its operations, and an
 * activity is a node with one station and as many channels as it needs. In this code a "channel" serves signals and a
 * "link" joins two contacts, though messages call both channels. Parts refer to each other by their indices in the
 * lists of Scheme, and types are numbered from 1. A formula is NULL if its clause is left out. */
#ifndef IMITAK_RUNTIME_SCHEME_LAYOUT_H
#define IMITAK_RUNTIME_SCHEME_LAYOUT_H

#include "runtime/model/model.h"

enum {
    /* This counts over the whole scheme, and includes the unused numbers below each aggregate's highest contact. */
    MAX_CONTACTS = MILLION,

    /* A run keeps counters for each pair of an object and a type that can reach it. */
    MAX_OBJECT_TYPE_PAIRS = 2 * MILLION,

    /* This counts each element of an array of resources. */
    MAX_RESOURCES = MILLION / 10,

    /* This many signals may be in the scheme at once. */
    MAX_SIGNALS = 20 * MILLION,

    /* In a clause, the name of an aggregate or an activity evaluates to its object's number plus this. */
    NAMED_DESTINATION = 1000000000,
};

typedef enum {
    OBJECT_ENVIRONMENT,
    OBJECT_AGGREGATE,
    OBJECT_PROCESS,
    OBJECT_ACTIVITY,
    OBJECT_RESOURCE,
    OBJECT_TALLY,
} ObjectKind;

/* Aggregates are numbered from 0, which is the environment, and their contacts from 1. */
typedef struct {
    int aggregate, number;
} Contact;

typedef struct {
    Contact from, to;
    Span span;
} Link;

/* This selects adjacent items of one of the scheme's lists. */
typedef struct {
    int first, count;
} IndexRange;

typedef VEC(int) IntList;

/* Returns the index of the last item that is at most `number`, or 0 if there is none. The items must ascend. */
static inline size_t int_list_search(const IntList *list, int number)
{
    size_t index = 0;
    for (size_t count = list->count; count > 1; count -= count / 2)
        index += list->items[index + count / 2] <= number ? count / 2 : 0;
    return index;
}

/* This is a clause as a tree of its calls of IF, CLIP and SWITCH. A leaf has no branches. */
typedef struct Decision Decision;
struct Decision {
    const Decision *branches[2];
    int tested_type; /* If this is not 0, signals of that type take the first branch, and all others the second. */
    int value;       /* A leaf gives this. It is 0 for a number that picks nothing, and -1 if it is not known. */
};

/* This is what the compiler knows of the values that a clause can give, when it picks a type or a destination. */
typedef struct {
    IntList known;   /* These positive whole values are written in the clause, as numbers or names. */
    bool certain;    /* The whole clause is one such number or name. */
    bool any_number; /* The clause may also give values that are not in `known`. */
    bool any_name;   /* Those other values may reach NAMED_DESTINATION, and so stand for an object. */
    const Decision *decision;
} ValueSet;

typedef enum { ASSIGN_MEMORY, ASSIGN_ATTRIBUTE, ASSIGN_TALLY, ASSIGN_TYPE } AssignmentKind;

/* A SET, an ONSTART or a TALLY has one assignment for each of its NAME=value items. */
typedef struct {
    AssignmentKind kind;
    const Variable *variable; /* Only memory and attributes have one. */
    const Formula *element;   /* This chooses an element of memory, from 0. If it is NULL, all get the value. */
    int index;                /* This indexes Scheme.attributes, or for a tally Scheme.objects. */

    /* Work is counted under one type from its start to its end. So a type that ONSTART gives is put aside, and an
     * ASSIGN_TYPE with no value, the first of the exit's assignments, brings it back. */
    const Formula *value;
    ValueSet possible; /* It is empty except for ASSIGN_TYPE. */
} Assignment;

typedef VEC(Assignment) Assignments;

/* An exit says what happens to a signal that has just been made, or whose work is over: the assignments run, and then
 * the signal goes to a destination. That is an output contact, or in a process the object of the next activity.
 * Destination 0 absorbs the signal, or in a process completes it. */
typedef struct {
    Assignments assignments;
    const Formula *choice; /* This OUTPUT, NEXT or ELSE clause computes the destination. */
    int constant;          /* This is the destination if `choice` is NULL. */
    Span span;
    ValueSet possible; /* It describes that clause, and is empty if that is left out. */
} Exit;

/* Work may need a number of units of a resource, or a number of parts of a type. */
typedef struct {
    int id; /* This is the resource's object, or the type. */
    int count;
    int by_hold; /* So many of the units are taken by HOLD, and not by USE. */

    /* If this is set, it computes the resource's object, which is one of the `choices` that begin with `id`. */
    const Formula *resource;
    int choices;
    const Formula *units; /* If this is set, `count` and `by_hold` are to be multiplied by it. */
} Need;

/* Needs that are not computed name each resource or type once. */
typedef VEC(Need) Needs;

static inline bool need_is_computed(const Need *need)
{
    return need->resource || need->units;
}

static inline bool needs_are_computed(const Needs *needs)
{
    for (size_t i = 0; i < needs->count; i++)
        if (need_is_computed(&needs->items[i]))
            return true;
    return false;
}

/* A station is one operation of an aggregate, or the work of an activity. */
typedef struct {
    enum { STATION_SERVE, STATION_ASSEMBLE, STATION_RECEIVE } kind;
    Span span;
    int object;
    int type; /* It serves or assembles this type. With 0 it serves the types that no other station names. */

    /* Signals wait in this queue. The parts of an assembly wait in the queues of their intakes, and come here only if
     * it forms sets. It is -1 for any other assembly, and for control signals, which do not wait. */
    int queue;
    int interrupted_queue; /* Interrupted work waits here. It is -1 if nothing can interrupt the station's work. */

    bool selective;  /* Its WHEN reads the signal, and so is asked of each that waits. */
    bool forms_sets; /* The assembly binds parts into a set as soon as it has them all, as assembly.c explains. */

    /* A signal may wait here while a resource that it needs is to be had, so each has a demand; see demand.h. */
    bool tracks_demand;
    bool groups_by_demand; /* Its USE is computed, so its queues have a subqueue for each different demand. */
    bool yields_to_repair; /* A repair may need its resources, so a breakdown interrupts its work and frees them. */

    const Formula *delay;
    Exit exit;
    const Exit *alternative; /* This is the clause ELSE, or NULL. */
    const Formula *condition, *batch, *leave, *match;
    Needs parts, uses, keeps, frees; /* These are the clauses FROM, USE with HOLD, KEEP and FREE. */
    Assignments on_start;

    /* No more signals than this are taken to come at once, so the rest of a batch must have places to wait. */
    double largest_group;
} Station;

/* Returns how many signals make one item of a batch: the parts of an assembly, or else 1. */
static inline double station_set_size(const Station *station)
{
    double size = !station->parts.count;
    for (size_t i = 0; i < station->parts.count; i++)
        size += station->parts.items[i].count;
    return size;
}

/* An intake says where the signals of one type go when they arrive at a node. */
typedef struct {
    int station; /* It is -1 if the type is not served. A part has the first assembly that takes it. */
    int queue;   /* It is -1 for a control signal, which acts at once. */
    const Formula *patience;
} Intake;

/* This says what a breakdown does to the work in hand. */
typedef enum { BROKEN_WORK_RESUMES, BROKEN_WORK_RESTARTS, BROKEN_WORK_IS_LOST } BrokenWork;

/* This is a FAIL statement of an aggregate. */
typedef struct {
    Span span;
    int object;
    const Formula *uptime, *repair, *condition, *priority;
    BrokenWork work;
    Needs uses;
    IntList waitlists;                 /* These are as a node's, but for the resources of the repair. */
    Assignments on_start, assignments; /* They run when the repair starts, and when it ends. */
} Failure;

/* This is a source of signals: a SOURCE statement, or the arrivals of a PROCESS. */
typedef struct {
    Span span;
    int object; /* This is the process, or 0 for a SOURCE, whose signals leave the environment. */
    int type;
    const Formula *interval, *rate, *start, *until, *count, *batch, *condition;
    unsigned rate_dependencies; /* These are ClauseDependency flags. */
    uint64_t address;           /* The arrivals at a rate are drawn from the stream with this address. */
    Exit exit;
} SignalSource;

/* This is a FINISH statement. */
typedef struct {
    const Formula *condition;
    unsigned dependencies; /* These are ClauseDependency flags. */
} FinishCondition;

typedef enum { DISCIPLINE_FIFO, DISCIPLINE_LIFO, DISCIPLINE_RANDOM } Discipline;

/* These flags say what an object's conditions and sizes read, and so after which changes they are evaluated again. */
typedef enum {
    DEPENDS_ON_NODES = 1 << 0,     /* They inspect nodes, each of which lists the object as a subscriber. */
    DEPENDS_ON_MEMORY = 1 << 1,    /* They read a MEMORY variable, which SET changes. */
    DEPENDS_ON_EVENTS = 1 << 2,    /* Any event may change them. */
    DEPENDS_ON_VARIABLES = 1 << 3, /* They read variables that the equations compute. */
    DEPENDS_ON_TIME = 1 << 4,      /* They read the time or draw random numbers. */

    /* These two sets are what can change at a step, and what can change at an event. */
    DEPENDS_ON_STEPS = DEPENDS_ON_VARIABLES | DEPENDS_ON_TIME,
    DEPENDS_ON_SCHEME = DEPENDS_ON_NODES | DEPENDS_ON_MEMORY | DEPENDS_ON_EVENTS,
} ClauseDependency;

/* An object is anything that an inspector can name. Fields that do not apply to its kind are zero. */
typedef struct {
    ObjectKind kind;
    const char *name, *key;
    const char *description; /* It is NULL if the declaration has no comment. */
    const char *units;       /* Only a tally has any. They are NULL if they are not known. */
    Span span;

    IntList types; /* These types can reach the object, in ascending order. The environment has them all. */

    /* The environment and aggregates have contacts. */
    IndexRange links;    /* These links leave the object, in the order of their output contacts. */
    IndexRange *outputs; /* Output contact n has the links outputs[n - 1]. */
    int *inputs;         /* Input contact n is fed by the link inputs[n - 1], or by none if that is -1. */
    int output_count, input_count;

    /* This lists the aggregates that the object feeds, in ascending order. Each comes with the lowest of the object's
     * own output contacts that leads to it. */
    Contact *receivers;
    int receiver_count;

    /* Nodes, that is, aggregates and activities, have queues and do work. */
    IndexRange stations, failures;
    Intake *intakes; /* Use object_intake to find that of a type. */
    int intake_count;

    /* If this is empty, type n has intakes[n - 1]. A scheme of many types saves memory with ranges: intakes[i] then
     * serves the types from type_ranges[i] up to the start of the next range. */
    IntList type_ranges;
    const Formula *size; /* It gives the channels of an aggregate, or the units of a resource. */
    const Formula *capacity, *priority;
    Discipline discipline;
    bool blocks, preempts, stops_at_once; /* These are the clauses FULL=BLOCK, PREEMPT=1 and OVERTIME=0. */
    bool has_leave;                       /* A station has the clause LEAVE. */
    bool interrupts;                      /* A station has a queue of interrupted work. */
    bool size_follows_events;             /* SERVERS may change between two events of one instant. */
    bool restarts;                        /* A failure has WORK=RESTART. */

    /* It has a condition, a batch, a resource or an ONSTART, so whether work starts can depend on what starts elsewhere
     * at the same instant. */
    bool contends;

    /* Any signal that waits there starts as soon as a channel is free, and no work is ever interrupted. So counting
     * is enough to tell whether a newcomer needs a place. */
    bool predictable;
    /* These ClauseDependency flags cover all its conditions and sizes. A resource has them too. */
    unsigned dependencies;
    IntList subscribers; /* These objects have conditions or sizes that inspect this node. */
    uint64_t address;    /* The random discipline draws from the stream with this address. */

    int process;           /* An activity belongs to this process. */
    IntList next;          /* These activities are known to follow an activity; 0 means the end. Diagrams draw them. */
    IndexRange activities; /* These objects are the activities of a process. */
    size_t user_count;     /* So many stations and failures name a resource in their USE or HOLD. */

    /* These nodes use a resource and have no waiting lists, so they are woken whenever it frees a unit. */
    IntList unlisted_users;

    /* A resource that is an element of an array has all the elements here. Of the first, `choosers` lists the nodes
     * that compute which element they use, and they are woken whenever any of them frees a unit. */
    IndexRange array;
    IntList choosers;
    bool serves_repairs; /* A FAIL may use the resource. */
    bool contested;      /* An activity that pre-empts may use it. */

    /* These index Scheme.waitlists. A resource has all the lists for its units. A node has either none, or one for each
     * resource that it uses. */
    IntList waitlists;
} Object;

struct Scheme {
    /* The environment comes first, then the aggregates, then each process followed by its activities, then the
     * resources, and last the tallies. */
    VEC(Object) objects;
    IndexRange tallies;
    int aggregate_count; /* The environment counts as one. */
    /* Type n is named types[n - 1]. The implicit type of a model without TYPE is named NULL. */
    VEC(const char *) types;
    VEC(const Variable *) attributes;
    VEC(Link) links; /* They are sorted by sender, and then by output contact. */
    VEC(SignalSource) sources;
    VEC(Station) stations;
    VEC(Failure) failures;
    VEC(FinishCondition) finish_conditions;
    IntList varying_rates; /* These sources have a RATE that can change. */
    Needs waitlists;       /* The nodes on waiting list i wait for the units waitlists[i]. */

    /* Item n lists the objects that type n can reach, in ascending order, and item 0 lists all objects. The environment
     * is left out. */
    IntList *objects_by_type;
    int queue_count;
    size_t most_needs; /* No list of needs for resources is longer than this. */
    bool finite;       /* Every source has a COUNT or an UNTIL, and there is at least one source or aggregate. */
};

static inline bool object_serves_in_order(const Object *object)
{
    return !object->priority && object->discipline == DISCIPLINE_FIFO;
}

static inline bool object_is_node(const Object *object)
{
    return object->kind == OBJECT_AGGREGATE || object->kind == OBJECT_ACTIVITY;
}

/* Returns the last object that is not a tally. Messages about the whole scheme point to it. */
static inline const Object *scheme_last_object(const Scheme *scheme)
{
    return &scheme->objects.items[scheme->tallies.first - 1];
}

/* Returns the first element of the array that an object is in, or the object itself if it is in none. */
static inline int scheme_array_of(const Scheme *scheme, int object)
{
    return scheme->objects.items[object].array.count ? scheme->objects.items[object].array.first : object;
}

static inline const Intake *object_intake(const Object *node, int type)
{
    return __builtin_expect(!node->type_ranges.count, 1) ? &node->intakes[type - 1]
                                                         : &node->intakes[int_list_search(&node->type_ranges, type)];
}

static inline bool object_has_output(const Object *object, double contact)
{
    return contact >= 1 && contact <= object->output_count && contact == (int)contact &&
           object->outputs[(int)contact - 1].count;
}

/* Reports that a node's CAPACITY is too small for work that takes `size` signals at once. */
void scheme_refuse_capacity(Diagnostics *diagnostics, const Object *node, double size);

/* Returns the lowest output contact of `from` that leads to an aggregate, or 0 if none does. */
int object_contact_to(const Object *from, int aggregate);

/* Tells whether a link leads from an output contact to an input contact. Both contacts must exist. */
bool scheme_has_link(const Scheme *scheme, Contact from, Contact to);

/* The environment feeds an input pole, and is fed by an output pole. */
bool scheme_is_input_pole(const Scheme *scheme, int aggregate);
bool scheme_is_output_pole(const Scheme *scheme, int aggregate);

#endif
