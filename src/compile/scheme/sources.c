#include "src/compile/scheme/sources.h"

#include "runtime/base/i18n.h"
#include "src/compile/scheme/actions.h"
#include "src/compile/scheme/dependencies.h"
#include "src/compile/scheme/exits.h"

static const Keyword source_keys[] = {KEYWORD_INTERVAL, KEYWORD_ARRIVAL_RATE, KEYWORD_START,
                                      KEYWORD_UNTIL,    KEYWORD_SIGNAL_COUNT, KEYWORD_BATCH,
                                      KEYWORD_OUTPUT,   KEYWORD_WHEN,         KEYWORD_NONE};
static const Keyword process_keys[] = {KEYWORD_INTERVAL,     KEYWORD_ARRIVAL_RATE, KEYWORD_START, KEYWORD_UNTIL,
                                       KEYWORD_SIGNAL_COUNT, KEYWORD_BATCH,        KEYWORD_WHEN,  KEYWORD_NONE};

static void check_timing(SchemeBuilder *builder, const Statement *statement, const Clauses *clauses)
{
    const char *interval = builder_word(builder, KEYWORD_INTERVAL),
               *count = builder_word(builder, KEYWORD_SIGNAL_COUNT),
               *rate = builder_word(builder, KEYWORD_ARRIVAL_RATE);
    const Expr *const *values = clauses->values;
    if (values[KEYWORD_INTERVAL] && values[KEYWORD_ARRIVAL_RATE]) {
        diagnose_error(builder->diagnostics, values[KEYWORD_ARRIVAL_RATE]->span,
                       _("a source takes %s or %s, and not both"), interval, rate);
        diagnose_hint(builder->diagnostics, _("%s=2 gives random arrivals, two in a unit of time on average"), rate);
    } else if (!values[KEYWORD_INTERVAL] && !values[KEYWORD_ARRIVAL_RATE] && !values[KEYWORD_SIGNAL_COUNT]) {
        diagnose_error(builder->diagnostics, statement->span, _("a source needs %s, %s or %s"), interval, rate, count);
        diagnose_hint(builder->diagnostics, _("%s=5 gives an arrival every 5 units of time, and %s=10 a stock of ten"),
                      interval, count);
    }
    const Expr *start = values[KEYWORD_START], *until = values[KEYWORD_UNTIL];
    if (start && until && start->kind == EXPR_NUMBER && until->kind == EXPR_NUMBER && until->number < start->number) {
        diagnose_error(builder->diagnostics, until->span, _("%s is before %s, so no signal can come"),
                       builder_word(builder, KEYWORD_UNTIL), builder_word(builder, KEYWORD_START));
        diagnose_hint(builder->diagnostics, _("it is a time on the model's clock, and not a duration"));
    }
    clauses_check_minimum(builder, clauses, KEYWORD_INTERVAL, 0);
    clauses_check_minimum(builder, clauses, KEYWORD_ARRIVAL_RATE, 0);
    clauses_check_minimum(builder, clauses, KEYWORD_BATCH, 0);
    clauses_check_minimum(builder, clauses, KEYWORD_SIGNAL_COUNT, 0);
}

/* A clause that is read once, at the start, sees no step. */
static const Formula *read_once(SchemeBuilder *builder, const Clauses *clauses, Keyword key)
{
    const Formula *stepped = builder->first_stepped_clause, *formula = clauses_formula(builder, clauses, key);
    builder->first_stepped_clause = stepped;
    return formula;
}

static void check_until(SchemeBuilder *builder, const Expr *value, const Formula *until)
{
    if (!until || (!until->reads_time && !until->reads_variables &&
                   !(dependencies_of(builder, value, 0) & (DEPENDS_ON_NODES | DEPENDS_ON_MEMORY))))
        return;
    diagnose_error(builder->diagnostics, until->span,
                   _("%s takes a time that is known at the start, and this changes during the run"),
                   builder_word(builder, KEYWORD_UNTIL));
    diagnose_hint(builder->diagnostics, _("to stop arrivals on a condition, use %s; to end the run, %s"),
                  builder_word(builder, KEYWORD_WHEN), builder_word(builder, KEYWORD_FINISH));
}

static SignalSource *add_source(SchemeBuilder *builder, const Statement *statement, const Clauses *clauses, int type,
                                Exit exit)
{
    Scheme *scheme = builder->scheme;
    check_timing(builder, statement, clauses);
    SignalSource arrivals = {
        .span = statement->span, .object = clauses->object, .type = type, .address = clauses->address, .exit = exit};
    arrivals.interval = clauses_formula(builder, clauses, KEYWORD_INTERVAL);
    arrivals.start = read_once(builder, clauses, KEYWORD_START);
    arrivals.count = read_once(builder, clauses, KEYWORD_SIGNAL_COUNT);
    arrivals.batch = clauses_formula(builder, clauses, KEYWORD_BATCH);
    arrivals.condition = clauses_formula(builder, clauses, KEYWORD_WHEN);
    arrivals.until = read_once(builder, clauses, KEYWORD_UNTIL);
    arrivals.rate = clauses_formula(builder, clauses, KEYWORD_ARRIVAL_RATE);
    arrivals.rate_dependencies = clauses_dependencies(builder, clauses->values[KEYWORD_ARRIVAL_RATE], arrivals.rate, 0);
    builder->largest_arrival = fmax(builder->largest_arrival, clauses_greatest_count(clauses->values[KEYWORD_BATCH]));
    check_until(builder, clauses->values[KEYWORD_UNTIL], arrivals.until);
    if (arrivals.rate_dependencies)
        VEC_PUSH(builder->arena, scheme->varying_rates, (int)scheme->sources.count);
    VEC_PUSH(builder->arena, scheme->sources, arrivals);
    return &scheme->sources.items[scheme->sources.count - 1];
}

static bool sets_type(const Assignments *assignments)
{
    for (size_t i = 0; i < assignments->count; i++)
        if (assignments->items[i].kind == ASSIGN_TYPE)
            return true;
    return false;
}

/* Reads the source at index `at` of the plan, with the actions after it. Returns the index of the last statement
 * that it read. */
static size_t read_source(SchemeBuilder *builder, size_t at)
{
    const Statement *const *statements = builder->plan->statements.items, *source = statements[at];
    const SchemeSymbol *symbol = source->name.text ? names_expect(builder, source->name, NAME_OF_TYPE) : NULL;
    const int type = symbol ? symbol->type : 1;
    const Clauses clauses = clauses_read(builder, source, KEYWORD_SOURCE, source_keys, 0, type);
    SignalSource *arrivals =
        add_source(builder, source, &clauses, type, exits_read(builder, &clauses, source->span, 1));
    const ActionOwner owner = {NULL, &arrivals->exit.assignments, clauses.address, true};
    for (; at + 1 < builder->plan->statements.count; at++) {
        if (statement_kind_is_action(statements[at + 1]->kind))
            actions_read(builder, statements[at + 1], &owner);
        else if (statements[at + 1]->kind != STATEMENT_NOTE)
            break;
    }
    if (!source->name.text && builder->declared_types > 1 && !sets_type(&arrivals->exit.assignments)) {
        diagnose_error(builder->diagnostics, source->span, _("the model has several types, so a source must name one"));
        diagnose_hint(builder->diagnostics, _("write it first, as in %s %s"), builder_word(builder, KEYWORD_SOURCE),
                      builder->scheme->types.items[0]);
    }
    return at;
}

static void read_process(SchemeBuilder *builder, int object)
{
    const Statement *statement = builder->statements.items[object];
    const Object *process = builder_object(builder, object);
    if (!process->activities.count && !builder->plan->faulty) {
        diagnose_error(builder->diagnostics, process->span, _("the process %s has no activity"), process->name);
        diagnose_hint(builder->diagnostics, _("list them before %s, each on a line that starts with %s"),
                      builder_word(builder, KEYWORD_END), builder_word(builder, KEYWORD_ACTIVITY));
    }
    const Clauses clauses = clauses_read(builder, statement, KEYWORD_PROCESS, process_keys, object, 0);
    const Exit exit = {.constant = process->activities.first, .span = statement->span};
    SignalSource *arrivals = add_source(builder, statement, &clauses, names_find(builder, statement->name)->type, exit);
    actions_read_in_process(builder, statement->body,
                            &(ActionOwner){NULL, &arrivals->exit.assignments, clauses.address, true});
}

/* Sources are numbered in the order of the file, which decides between first arrivals at one instant. */
void sources_read(SchemeBuilder *builder)
{
    int process = builder->scheme->aggregate_count;
    for (size_t i = 0; i < builder->plan->statements.count; i++) {
        const Statement *statement = builder->plan->statements.items[i];
        if (statement->kind == STATEMENT_SOURCE) {
            i = read_source(builder, i);
        } else if (statement_kind_is_action(statement->kind)) {
            actions_read(builder, statement, &(ActionOwner){0});
        } else if (statement->kind == STATEMENT_PROCESS) {
            read_process(builder, process);
            process += 1 + builder_object(builder, process)->activities.count;
        }
    }
}
