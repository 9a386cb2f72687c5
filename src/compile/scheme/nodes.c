/* Lowers aggregates and activities to nodes. An operation and an activity both become a station, and a table of intakes
 * says which station and queue take each type of signal. */
#include "src/compile/scheme/nodes.h"

#include "runtime/base/i18n.h"
#include "src/compile/scheme/stations.h"

#include <stdlib.h>

/* A table with an intake for every type is the fastest, so it is used unless a table of ranges would be much
 * shorter. */
enum { MAX_EXTRA_INTAKES = 16 };

static const Keyword serve_keys[] = {KEYWORD_DELAY, KEYWORD_OUTPUT, KEYWORD_WHEN, KEYWORD_PATIENCE, KEYWORD_LEAVE,
                                     KEYWORD_ELSE,  KEYWORD_BATCH,  KEYWORD_USE,  KEYWORD_NONE};
static const Keyword assemble_keys[] = {KEYWORD_FROM,  KEYWORD_MATCH,    KEYWORD_DELAY, KEYWORD_OUTPUT,
                                        KEYWORD_WHEN,  KEYWORD_PATIENCE, KEYWORD_LEAVE, KEYWORD_ELSE,
                                        KEYWORD_BATCH, KEYWORD_USE,      KEYWORD_NONE};
static const Keyword receive_keys[] = {KEYWORD_OUTPUT, KEYWORD_NONE};
static const Keyword activity_keys[] = {KEYWORD_DELAY,    KEYWORD_USE,     KEYWORD_KEEP,     KEYWORD_HOLD,
                                        KEYWORD_FREE,     KEYWORD_NEXT,    KEYWORD_WHEN,     KEYWORD_BATCH,
                                        KEYWORD_PRIORITY, KEYWORD_PREEMPT, KEYWORD_CAPACITY, KEYWORD_PATIENCE,
                                        KEYWORD_LEAVE,    KEYWORD_ELSE,    KEYWORD_NONE};

/* This is the state of reading the statements inside an aggregate. */
typedef struct {
    SchemeBuilder *builder;
    int number;
    Object *object;
    IntList named;     /* Its stations name these types. */
    Intake others;     /* This takes the types that no station names. */
    ActionOwner owner; /* A SET belongs to this. */
} AggregateBody;

static void open_node(SchemeBuilder *builder, const Clauses *clauses)
{
    const Scheme *scheme = builder->scheme;
    Object *object = builder_object(builder, clauses->object);
    object->stations.first = (int)scheme->stations.count;
    object->failures.first = (int)scheme->failures.count;

    object->address = clauses->address;
    builder->sizes.items[clauses->object] = clauses->values[KEYWORD_SERVERS];
    object->size = clauses_tracked_formula(builder, clauses, KEYWORD_SERVERS);
    object->size_follows_events = object->dependencies & DEPENDS_ON_SCHEME || (object->size && object->size->random);
    object->capacity = clauses_tracked_formula(builder, clauses, KEYWORD_CAPACITY);
    object->priority = clauses_formula(builder, clauses, KEYWORD_PRIORITY);
    clauses_check_size(builder, clauses, KEYWORD_SERVERS);
    clauses_check_size(builder, clauses, KEYWORD_CAPACITY);
}

static int compare_numbers(const void *left, const void *right)
{
    return *(const int *)left - *(const int *)right;
}

/* Returns the first type of each range that shares an intake. A range starts at type 1, at each named type, and just
 * after it. */
static IntList find_ranges(const SchemeBuilder *builder, IntList named)
{
    IntList ranges = {0};
    if (named.count)
        qsort(named.items, named.count, sizeof(int), compare_numbers);
    VEC_PUSH(builder->arena, ranges, 1);
    for (size_t i = 0; i < named.count; i++)
        for (int type = named.items[i]; type <= named.items[i] + 1; type++)
            if (type > VEC_END(ranges)[-1] && type <= (int)builder->scheme->types.count)
                VEC_PUSH(builder->arena, ranges, type);
    return ranges;
}

/* Builds the node's table of intakes. The types in `named` have theirs in builder->intakes, and the rest get
 * `others`. */
static void close_node(SchemeBuilder *builder, Object *object, IntList named, Intake others)
{
    const size_t types = builder->scheme->types.count;
    if (types > 2 * named.count + MAX_EXTRA_INTAKES)
        object->type_ranges = find_ranges(builder, named);
    object->intake_count = (int)(object->type_ranges.count ? object->type_ranges.count : types);
    object->intakes = NEW_ARRAY(builder->arena, Intake, object->intake_count);
    for (int i = 0; i < object->intake_count; i++) {
        const Intake own = builder->intakes[object->type_ranges.count ? object->type_ranges.items[i] : i + 1];
        object->intakes[i] = own.station < 0 ? others : own;
    }
    for (size_t i = 0; i < named.count; i++)
        builder->intakes[named.items[i]] = NO_INTAKE;
}

static void claim_type(AggregateBody *body, int type, Intake intake)
{
    const Scheme *scheme = body->builder->scheme;
    Diagnostics *diagnostics = body->builder->diagnostics;
    Intake *place = type ? &body->builder->intakes[type] : &body->others;
    if (place->station < 0) {
        *place = intake;
        if (type)
            VEC_PUSH(body->builder->arena, body->named, type);
        return;
    }
    const Span span = scheme->stations.items[intake.station].span;
    if (type)
        diagnose_error(diagnostics, span, _("%s already has an operation for the type %s"), body->object->name,
                       scheme->types.items[type - 1]);
    else
        diagnose_error(diagnostics, span, _("%s already has an operation that names no type"), body->object->name);
    diagnose_hint(diagnostics, _("a signal gets one operation in an aggregate; for two stages of work, link two"));
    diagnose_note(diagnostics, scheme->stations.items[place->station].span, _("the first is here"));
}

/* Returns a clause that an assembly cannot have if it shares a part with another, or KEYWORD_NONE. */
static Keyword find_exclusive_clause(const Station *assembly)
{
    if (assembly->match || assembly->leave)
        return assembly->match ? KEYWORD_MATCH : KEYWORD_LEAVE;
    return assembly->alternative ? KEYWORD_ELSE : assembly->groups_by_demand ? KEYWORD_USE : KEYWORD_NONE;
}

/* Such an assembly forms no sets, since a part could go to either. So its WHEN is asked only of the first parts. */
static void share_part(SchemeBuilder *builder, Station *assembly, int type)
{
    const Keyword clause = find_exclusive_clause(assembly);
    assembly->forms_sets = assembly->selective = false;
    if (!clause)
        return;
    diagnose_error(builder->diagnostics, assembly->span,
                   _("this assembly shares the part %s with another, so it cannot have this %s"),
                   builder->scheme->types.items[type - 1], builder_word(builder, clause));
    diagnose_hint(builder->diagnostics, _("give each assembly its own type of part, or its own aggregate"));
}

/* Assemblies that take the same part share its queue. */
static void claim_parts(AggregateBody *body, Intake intake)
{
    Scheme *scheme = body->builder->scheme;
    Station *assembly = &scheme->stations.items[intake.station];
    assembly->forms_sets = assembly->match || assembly->selective || assembly->groups_by_demand;
    for (const Need *part = assembly->parts.items; part < VEC_END(assembly->parts); part++) {
        Intake *place = &body->builder->intakes[part->id];
        if (place->station >= 0 && scheme->stations.items[place->station].kind == STATION_ASSEMBLE) {
            place->patience = place->patience ? place->patience : intake.patience;
            share_part(body->builder, &scheme->stations.items[place->station], part->id);
            share_part(body->builder, assembly, part->id);
        } else {
            intake.queue = scheme->queue_count++;
            claim_type(body, part->id, intake);
        }
    }
}

static void read_operation(AggregateBody *body, const Statement *statement, Station station, Keyword word,
                           const Keyword *keys)
{
    SchemeBuilder *builder = body->builder;
    const SchemeSymbol *symbol = statement->name.text ? names_expect(builder, statement->name, NAME_OF_TYPE) : NULL;
    station.span = statement->span;
    station.type = symbol ? symbol->type : 0;
    const Clauses clauses = clauses_read(builder, statement, word, keys, body->number, station.type);
    const Intake intake = stations_add(builder, station, &clauses, station.kind == STATION_RECEIVE ? 0 : 1);
    if (station.kind == STATION_ASSEMBLE) {
        clauses_require(builder, statement, word, &clauses, KEYWORD_FROM);
        if (!statement->name.text)
            diagnose_error(builder->diagnostics, statement->span, _("%s in %s must name the type that it makes"),
                           builder_word(builder, word), body->object->name);
        claim_parts(body, intake);
    } else if (symbol || !statement->name.text) {
        claim_type(body, station.type, intake);
    }
    body->owner = stations_action_owner(builder, intake.station, clauses.address);
}

static void read_inner(AggregateBody *body, const Statement *statement)
{
    switch (statement->kind) {
    case STATEMENT_SERVE:
        read_operation(body, statement, (Station){.kind = STATION_SERVE}, KEYWORD_SERVE, serve_keys);
        break;
    case STATEMENT_ASSEMBLE:
        read_operation(body, statement, (Station){.kind = STATION_ASSEMBLE}, KEYWORD_ASSEMBLE, assemble_keys);
        break;
    case STATEMENT_RECEIVE:
        read_operation(body, statement, (Station){.kind = STATION_RECEIVE}, KEYWORD_RECEIVE, receive_keys);
        break;
    case STATEMENT_FAIL:
        body->owner = stations_add_failure(body->builder, statement, body->number);
        break;
    default:
        if (statement_kind_is_action(statement->kind))
            actions_read(body->builder, statement, &body->owner);
    }
}

static bool read_preemption(SchemeBuilder *builder, const Clauses *clauses)
{
    const Expr *expr = clauses->values[KEYWORD_PREEMPT];
    if (!clauses_switch(builder, clauses, KEYWORD_PREEMPT, false))
        return false;
    if (!clauses->values[KEYWORD_PRIORITY])
        diagnose_warning(builder->diagnostics, expr->span, _("%s has no effect, because %s has no %s"),
                         builder_word(builder, KEYWORD_PREEMPT), builder_object(builder, clauses->object)->name,
                         builder_word(builder, KEYWORD_PRIORITY));
    return true;
}

void nodes_read_aggregate(SchemeBuilder *builder, int object)
{
    static const Keyword when_full[] = {KEYWORD_LOSE, KEYWORD_BLOCK, KEYWORD_NONE};
    static const Keyword disciplines[] = {KEYWORD_FIFO, KEYWORD_LIFO, KEYWORD_RANDOM, KEYWORD_NONE};
    const Statement *statement = builder->statements.items[object];
    const Clauses clauses = clauses_read(builder, statement, KEYWORD_AGGREGATE, clauses_of_aggregate, object, 0);
    open_node(builder, &clauses);

    AggregateBody body = {
        .builder = builder, .number = object, .object = builder_object(builder, object), .others = NO_INTAKE};
    body.object->blocks = clauses_choice(builder, &clauses, KEYWORD_FULL, when_full) == 1;
    body.object->discipline = clauses_choice(builder, &clauses, KEYWORD_DISCIPLINE, disciplines);
    body.object->preempts = read_preemption(builder, &clauses);
    body.object->stops_at_once = !clauses_switch(builder, &clauses, KEYWORD_OVERTIME, true);
    for (const Statement *inner = statement->body; inner; inner = inner->next)
        read_inner(&body, inner);
    close_node(builder, body.object, body.named, body.others);
}

void nodes_read_activity(SchemeBuilder *builder, int object)
{
    const Statement *statement = builder->statements.items[object];
    const Clauses clauses = clauses_read(builder, statement, KEYWORD_ACTIVITY, activity_keys, object, 0);
    open_node(builder, &clauses);

    const IndexRange all = builder_object(builder, builder_object(builder, object)->process)->activities;
    const int following = object + 1 < all.first + all.count ? object + 1 : 0;
    const Intake intake =
        stations_add(builder, (Station){.kind = STATION_SERVE, .span = statement->span}, &clauses, following);
    close_node(builder, builder_object(builder, object), (IntList){0}, intake);
    builder_object(builder, object)->preempts = read_preemption(builder, &clauses);
    if (builder_object(builder, object)->preempts && !clauses.values[KEYWORD_HOLD])
        clauses_require(builder, statement, KEYWORD_PREEMPT, &clauses, KEYWORD_USE);
    const ActionOwner owner = stations_action_owner(builder, intake.station, clauses.address);
    actions_read_in_process(builder, statement->next, &owner);
}
