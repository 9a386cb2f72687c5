#include "src/session/repl/commands/variables.h"

#include "grammar/parse.h"
#include "runtime/base/i18n.h"
#include "src/report/section.h"
#include "src/session/repl/columns.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"

/* A :show without an argument lists at most this many elements of each array. */
enum { ELEMENTS_LISTED = 10 };

/* The table has a column of units only if the model has some. */
static bool has_units(const System *system)
{
    for (size_t i = 0; i < system->variables.count; i++)
        if (units_shown(system->variables.items[i]->units))
            return true;
    return false;
}

enum { COLUMNS_WITHOUT_UNITS = 3 };

static void add_value(Table *table, Heading heading, const char *value)
{
    table_add_cell(table, TEXT_CELL(heading.title));
    table_add_cell(table, TEXT_CELL(value));
    if (table->headings.count > COLUMNS_WITHOUT_UNITS)
        table_add_cell(table, TEXT_CELL(units_shown(heading.units)));
    table_add_cell(table, TEXT_CELL(heading.description));
}

static void add_elements(Table *table, const Variable *variable, const double *values)
{
    for (size_t k = 0, listed = 0; k < variable->count; k++) {
        if (variable_has_hole(variable, k))
            continue;
        if (listed == ELEMENTS_LISTED) {
            add_value(table, (Heading){.title = "…"}, NULL);
            return;
        }
        const Heading heading = {variable_element_caption(table->arena, variable, k),
                                 .description = listed++ ? NULL : variable->description, .units = variable->units};
        add_value(table, heading, value_text(table->arena, values[k]));
    }
}

static void add_all_variables(const Session *session, Table *table)
{
    const Run *run = session->timeline.run;
    const System *system = &run->model->system;
    add_value(table, time_heading(run->model), value_text(table->arena, timeline_time(&session->timeline)));
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        if (!variable->hidden && variable->span.source &&
            (variable->kind != VARIABLE_EXTERNAL ||
             (variable->initials.count && variable != system->quantities[QUANTITY_TIME])))
            add_elements(table, variable, run->slots + variable->slot);
    }
}

void variables_command_show(Session *session, const Source *argument)
{
    Columns columns = {0};
    if (!session_require_run(session) ||
        (argument->length && !columns_from_list(session, &columns, argument, VALUE_MAX_ELEMENTS)))
        return;
    Table *table = table_new(session->scratch, NULL, NULL);
    for (int i = 0, count = COLUMNS_WITHOUT_UNITS + has_units(&session->running->model->system); i < count; i++)
        table_add_heading(table, (Heading){"", .kind = i == 1 ? COLUMN_NUMBER : COLUMN_TEXT});
    if (argument->length) {
        const TableCell *cells = columns_row(session, &columns);
        for (size_t i = 1; i < columns.headings.count; i++)
            add_value(table, columns.headings.items[i], value_text(table->arena, cells[i].number));
    } else {
        add_all_variables(session, table);
    }
    for (size_t row = 0; row < table_row_count(table); row++)
        table_print_row(&table->headings, table_row(table, row), session->out);
}

typedef struct {
    const Variable *variable;
    const size_t *elements; /* These are changed. It is NULL if all are. */
    size_t count;
    const double *values;
    bool broadcast; /* There is only one value, which every element receives. */
} PendingChange;

static bool check_settable(Session *session, const Expr *target, const Variable *variable)
{
    Diagnostics *diagnostics = session->diagnostics;
    if (timeline_can_set(session->running->model, variable))
        return true;
    if (variable->kind == VARIABLE_RATE || variable->kind == VARIABLE_AUXILIARY) {
        diagnose_error(diagnostics, target->span, _("%s is computed anew at each step, so it cannot be set"),
                       variable->name);
        diagnose_hint(diagnostics, _("set what it reads, or type a new equation for it"));
    } else {
        diagnose_error(diagnostics, target->span, _("%s cannot change in the middle of a run"), variable->name);
        diagnose_hint(diagnostics, _("to change it from the start, type the same without :set"));
    }
    return false;
}

static bool prepare_change(Session *session, const Statement *data, PendingChange *change)
{
    if (data->exceptions) {
        diagnose_error(session->diagnostics, data->exceptions->span, _("a change takes no exceptions"));
        return false;
    }
    const Variable *variable = value_find_variable(session, data->target);
    if (!variable || !check_settable(session, data->target, variable))
        return false;
    ElementList selection = {.count = variable->count};
    if (data->target->brackets && !value_select(session, data->target, variable, &selection))
        return false;
    *change = (PendingChange){variable, selection.items, .count = selection.count};

    const bool is_list = data->value->kind == EXPR_LIST;
    Probe *probe = is_list ? NULL : value_probe(session, data->value);
    change->values = is_list ? data->value->numbers : probe ? value_evaluate(session, probe, data->value) : NULL;
    if (!change->values)
        return false;
    const size_t given = is_list ? data->value->count : shape_count(probe_shape(probe));
    change->broadcast = given == 1;
    if (change->broadcast || given == change->count)
        return true;
    diagnose_error(session->diagnostics, data->value->span,
                   _("the number of elements in %s is %zu, but the number in this list is %zu"),
                   span_text(session->scratch, data->target->span), change->count, given);
    if (is_list && given == 2 && change->count == 1) {
        const char *text = span_text(session->scratch, data->value->span);
        diagnose_hint(session->diagnostics, _("%s is a list of two numbers; for a fraction, write (%s)"), text, text);
    }
    return false;
}

/* Every value is computed before any is changed, so a mistake changes nothing, and :set A=B, B=A swaps. */
void variables_command_set(Session *session, const Source *argument)
{
    const Statement *first = parse_data(argument, session->scratch, session->diagnostics);
    if (!first || !session_require_run(session) || !session_check_not_failed(session))
        return;
    VEC(PendingChange) changes = {0};
    for (const Statement *data = first; data; data = data->next) {
        PendingChange change;
        if (!prepare_change(session, data, &change))
            return;
        VEC_PUSH(session->scratch, changes, change);
    }
    for (const PendingChange *change = changes.items; change < VEC_END(changes); change++)
        for (size_t i = 0; i < change->count; i++) {
            const size_t element = change->elements ? change->elements[i] : i;
            if (!variable_has_hole(change->variable, element))
                timeline_set(&session->timeline, change->variable, element, change->values[change->broadcast ? 0 : i]);
        }
}
