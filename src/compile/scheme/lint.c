/* Only literal numbers are judged here, since asking for the value of a named constant would make it structural. */
#include "src/compile/scheme/lint.h"

#include "runtime/base/i18n.h"
#include "src/analyse/mentions.h"
#include "src/compile/scheme/names.h"

/* Returns NaN for any expression but a number. */
static double literal_or(const Expr *expr, double absent)
{
    return !expr ? absent : expr->kind == EXPR_NUMBER ? expr->number : NAN;
}

/* Returns the value of a clause in an object's own statement, or NULL. */
static const Expr *clause_of(const SchemeBuilder *builder, int object, Keyword key)
{
    for (const Clause *clause = builder->statements.items[object]->clauses; clause; clause = clause->next)
        if (keyword_find(PLACE_CLAUSE, clause->key.key) == key)
            return clause->value;
    return NULL;
}

static void check_interval(SchemeBuilder *builder, const Formula *interval)
{
    if (!interval || !interval->random || (!interval->reads_variables && !interval->reads_time))
        return;
    diagnose_warning(builder->diagnostics, interval->span,
                     _("this random %s changes with time, but is read only at an arrival, so after a quiet spell most "
                       "arrivals are missed"),
                     builder_word(builder, KEYWORD_INTERVAL));
    diagnose_hint(builder->diagnostics,
                  _("write %s= and the mean number of arrivals in a unit of time, which is followed at every step"),
                  builder_word(builder, KEYWORD_ARRIVAL_RATE));
}

static bool starts_one_at_a_time(const SchemeBuilder *builder, const Station *station)
{
    for (const Need *need = station->uses.items; need < VEC_END(station->uses); need++)
        if (!need_is_computed(need) && literal_or(builder->sizes.items[need->id], NAN) < 2.0 * need->count)
            return true;
    const int process = builder_object(builder, station->object)->process;
    return literal_or(process ? clause_of(builder, process, KEYWORD_SIGNAL_COUNT)
                              : builder->sizes.items[station->object],
                      process ? NAN : 1) <= 1;
}

static bool changes(const Assignments *assignments, const Variable *variable)
{
    for (size_t i = 0; i < assignments->count; i++)
        if (assignments->items[i].variable == variable)
            return true;
    return false;
}

static void check_guard(SchemeBuilder *builder, const Station *station, const Expr *condition)
{
    const Assignments *sets = &station->exit.assignments;
    for (const Assignment *set = sets->items; condition && set < VEC_END(*sets); set++) {
        if (set->kind != ASSIGN_MEMORY || !mentions_in_expression(condition, set->variable->key) ||
            changes(&station->on_start, set->variable) || starts_one_at_a_time(builder, station))
            continue;
        diagnose_warning(
            builder->diagnostics, condition->span,
            _("%s reads %s, which this work changes only at its end, so several signals can start on the same value"),
            builder_word(builder, KEYWORD_WHEN), set->variable->name);
        diagnose_hint(builder->diagnostics, _("to change it when the work starts, write %s in place of %s"),
                      builder_word(builder, KEYWORD_ONSTART), builder_word(builder, KEYWORD_SET));
        return;
    }
}

static void check_capacity(SchemeBuilder *builder, const Station *station, const Expr *batch)
{
    const Object *node = builder_object(builder, station->object);
    const double size = station_set_size(station) * floor(literal_or(batch, 1));
    if (node->capacity &&
        literal_or(clause_of(builder, station->object, KEYWORD_CAPACITY), NAN) < size - station->largest_group)
        scheme_refuse_capacity(builder->diagnostics, node, size);
}

/* A blocked signal is tried at its receiver again and again, so it must ask for the same thing each time. */
static void check_tried_clause(SchemeBuilder *builder, const Station *station, const Formula *formula, Keyword key)
{
    const Object *node = builder_object(builder, station->object);
    if (!formula || !formula->random || !node->blocks || !node->capacity)
        return;
    diagnose_error(builder->diagnostics, formula->span, _("with %s=%s, %s cannot be random"),
                   builder_word(builder, KEYWORD_FULL), builder_word(builder, KEYWORD_BLOCK),
                   builder_word(builder, key));
    diagnose_hint(builder->diagnostics, _("draw the number into an attribute with %s, before the signal comes here"),
                  builder_word(builder, KEYWORD_SET));
}

static void check_tried_clauses(SchemeBuilder *builder, const Station *station)
{
    check_tried_clause(builder, station, station->match, KEYWORD_MATCH);
    for (const Need *need = station->uses.items; need < VEC_END(station->uses); need++) {
        check_tried_clause(builder, station, need->resource, KEYWORD_USE);
        check_tried_clause(builder, station, need->units, KEYWORD_USE);
    }
}

static bool can_lose(const Scheme *scheme, const Station *station)
{
    const Object *node = &scheme->objects.items[station->object];
    bool loses = station->leave || (node->capacity && !node->blocks);
    for (int i = 0; i < node->intake_count; i++)
        loses |= node->intakes[i].patience && &scheme->stations.items[node->intakes[i].station] == station;
    for (int i = 0; i < node->failures.count; i++)
        loses |= scheme->failures.items[node->failures.first + i].work == BROKEN_WORK_IS_LOST;
    return loses;
}

static void check_alternative(SchemeBuilder *builder, const Station *station)
{
    if (!station->alternative || can_lose(builder->scheme, station))
        return;
    diagnose_warning(builder->diagnostics, station->alternative->span,
                     _("%s has no effect, because %s can lose no signal"), builder_word(builder, KEYWORD_ELSE),
                     builder_object(builder, station->object)->name);
    if (builder_object(builder, station->object)->blocks)
        diagnose_hint(builder->diagnostics, _("with %s=%s a newcomer waits in its sender, and is not lost"),
                      builder_word(builder, KEYWORD_FULL), builder_word(builder, KEYWORD_BLOCK));
    else
        diagnose_hint(builder->diagnostics, _("to send on those that cannot start at once, add %s=0"),
                      builder_word(builder, KEYWORD_CAPACITY));
}

static void check_leave(SchemeBuilder *builder, const Expr *leave)
{
    if (!(literal_or(leave, 0) > 0))
        return;
    diagnose_warning(builder->diagnostics, leave->span, _("%s takes a condition, and this one always holds"),
                     builder_word(builder, KEYWORD_LEAVE));
    diagnose_hint(builder->diagnostics, _("for a time after which a signal gives up, write %s"),
                  builder_word(builder, KEYWORD_PATIENCE));
}

/* This tells how the stations take one resource, or any element of one array. */
typedef struct {
    bool held, kept;
    int users; /* So many take it by USE. */
} ResourceUsage;

/* An array has the item of its first element. */
static const ResourceUsage *find_usage(const SchemeBuilder *builder)
{
    const Scheme *scheme = builder->scheme;
    ResourceUsage *usage = NEW_ARRAY(builder->arena, ResourceUsage, scheme->objects.count);
    for (const Station *station = scheme->stations.items; station < VEC_END(scheme->stations); station++) {
        for (const Need *need = station->uses.items; need < VEC_END(station->uses); need++) {
            usage[scheme_array_of(scheme, need->id)].held |= need->by_hold > 0;
            usage[scheme_array_of(scheme, need->id)].users += need->count > need->by_hold;
        }
        for (const Need *need = station->keeps.items; need < VEC_END(station->keeps); need++)
            usage[scheme_array_of(scheme, need->id)].kept = true;
    }
    return usage;
}

static void check_frees(SchemeBuilder *builder, const Station *station, const Expr *free, const ResourceUsage *usage)
{
    for (const Need *need = station->frees.items; need < VEC_END(station->frees); need++) {
        const ResourceUsage *own = &usage[scheme_array_of(builder->scheme, need->id)];
        if (own->held || own->kept)
            continue;
        diagnose_error(builder->diagnostics, free->span, _("%s names %s, which no activity takes with %s"),
                       builder_word(builder, KEYWORD_FREE), builder_object(builder, need->id)->name,
                       builder_word(builder, KEYWORD_HOLD));
        diagnose_incomplete(builder->diagnostics);
        diagnose_hint(builder->diagnostics, _("what an activity takes with %s is freed at its own end"),
                      builder_word(builder, KEYWORD_USE));
    }
}

static void check_victims(SchemeBuilder *builder, const Station *station, const ResourceUsage *usage)
{
    const Object *node = builder_object(builder, station->object);
    for (const Need *need = station->uses.items; node->process && node->preempts && need < VEC_END(station->uses);
         need++) {
        const ResourceUsage *own = &usage[scheme_array_of(builder->scheme, need->id)];
        if (!own->held || own->users > (need->count > need->by_hold) || (need->by_hold && station->uses.count > 1))
            continue;
        diagnose_warning(builder->diagnostics, clause_of(builder, station->object, KEYWORD_PREEMPT)->span,
                         _("%s cannot take %s from those that have it by %s"), builder_word(builder, KEYWORD_PREEMPT),
                         builder_object(builder, need->id)->name, builder_word(builder, KEYWORD_HOLD));
        diagnose_hint(builder->diagnostics, _("work can be interrupted for a resource that it takes with %s"),
                      builder_word(builder, KEYWORD_USE));
    }
}

static void check_blocking(SchemeBuilder *builder, int object)
{
    const Object *node = builder_object(builder, object);
    if (node->blocks && !node->capacity)
        diagnose_warning(builder->diagnostics, clause_of(builder, object, KEYWORD_FULL)->span,
                         _("%s has no effect, because %s has no %s"), builder_word(builder, KEYWORD_FULL), node->name,
                         builder_word(builder, KEYWORD_CAPACITY));
}

static void check_overtime(SchemeBuilder *builder, int object)
{
    const Object *node = builder_object(builder, object);
    if (node->stops_at_once && (!node->size || node->size->fixed))
        diagnose_warning(builder->diagnostics, clause_of(builder, object, KEYWORD_OVERTIME)->span,
                         _("%s has no effect, because the %s of %s never falls"),
                         builder_word(builder, KEYWORD_OVERTIME), builder_word(builder, KEYWORD_SERVERS), node->name);
}

static void check_step(SchemeBuilder *builder)
{
    const Formula *clause = builder->first_stepped_clause;
    if (!clause || compiler_model(builder->compiler)->has_step)
        return;
    diagnose_warning(builder->diagnostics, clause->span,
                     _("this is seen to change only at whole times, because the model gives no step DT"));
    diagnose_hint(builder->diagnostics,
                  _("give a step that is short enough, or \"И DT=1\" (\"C DT=1\") if whole times will do"));
}

void scheme_lint(SchemeBuilder *builder)
{
    const Scheme *scheme = builder->scheme;
    const ResourceUsage *usage = find_usage(builder);
    for (size_t i = 0; i < scheme->sources.count; i++)
        check_interval(builder, scheme->sources.items[i].interval);
    for (size_t i = 0; i < scheme->stations.count; i++) {
        const Station *station = &scheme->stations.items[i];
        const StationText *text = &builder->station_texts.items[i];
        check_guard(builder, station, text->condition);
        check_capacity(builder, station, text->batch);
        check_tried_clauses(builder, station);
        check_alternative(builder, station);
        check_frees(builder, station, text->free, usage);
        check_victims(builder, station, usage);
        check_leave(builder, text->leave);
    }
    for (int object = 1; object < scheme->aggregate_count; object++) {
        check_overtime(builder, object);
        check_blocking(builder, object);
    }
    check_step(builder);
}
