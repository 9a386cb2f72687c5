#include "src/compile/front/quantities.h"

#include "grammar/keywords.h"
#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/compile/quantity.h"

#include <math.h>
#include <string.h>

enum { DEFAULT_DURATION = 100 };

static bool is_clock(Quantity quantity)
{
    return quantity == QUANTITY_TIME || quantity >= QUANTITY_HORIZON;
}

static bool has_equation(const Plan *plan, const char *key)
{
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        if (statement->kind == STATEMENT_EQUATION && !strcmp(statement->target->name.key, key))
            return true;
    }
    return false;
}

static void declare_quantity(Compiler *compiler, const Plan *plan, Quantity quantity)
{
    const VariableKind kind = is_clock(quantity) ? VARIABLE_EXTERNAL : VARIABLE_CONSTANT;
    Symbol *symbol = NULL;
    for (const char *const *text = quantity_names[quantity]; *text; text++) {
        const char *key = text_key(compiler->model->arena, *text, strlen(*text));
        if (quantity_can_be_hidden(quantity) && has_equation(plan, key))
            continue;
        if (!symbol)
            symbol = scope_add_variable(compiler, &compiler->file_scope, kind, (Name){*text, key, NO_SPAN});
        symbol->is_quantity = true;
        map_put(&compiler->file_scope.names, compiler->symbol_arena, key, symbol);
        map_put(&compiler->model->variables, compiler->model->arena, key, symbol->view.reference.variable);
    }
    compiler->system->quantities[quantity] =
        symbol ? symbol->view.reference.variable
               : system_add_variable(compiler->system, kind, quantity_names[QUANTITY_TIME][0], NO_SPAN);
}

void quantities_declare(Compiler *compiler, const Plan *plan)
{
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        declare_quantity(compiler, plan, quantity);
}

static void read_calendar(Compiler *compiler, const Statement *calendar)
{
    static const TimeUnit units[KEYWORD_COUNT] = {
        [KEYWORD_DAY] = UNIT_DAY, [KEYWORD_WEEK] = UNIT_WEEK, [KEYWORD_MONTH] = UNIT_MONTH, [KEYWORD_YEAR] = UNIT_YEAR};
    Diagnostics *diagnostics = compiler->diagnostics;
    const char *text = calendar->value->name.text;
    const bool is_year = strlen(text) == 4;
    const DateReadings date = date_read(is_year ? arena_printf(compiler->arena, "%s-01", text) : text);
    const Epoch epoch = {fmax(date.day_first, date.month_first), units[keyword_find(PLACE_UNIT, calendar->name.key)]};
    if (epoch.day != fmin(date.day_first, date.month_first)) {
        diagnose_error(diagnostics, calendar->value->span, _("\"%s\" is not a date, or may be two"), text);
        diagnose_hint(diagnostics, _("write a date as 2024-01-31 or as 31.01.2024"));
    } else if (!epoch.unit) {
        diagnose_error(diagnostics, calendar->name.span, _("%s is not a unit of the calendar"), calendar->name.text);
        diagnose_hint(diagnostics, _("the units are DAY, WEEK, MONTH and YEAR"));
    } else {
        compiler->epoch = epoch;
    }
}

void quantities_read_calendar(Compiler *compiler, const Plan *plan)
{
    const Statement *first = NULL;
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        if (statement->kind != STATEMENT_CALENDAR)
            continue;
        const Epoch before = compiler->epoch;
        read_calendar(compiler, statement);
        if (first && (before.day != compiler->epoch.day || before.unit != compiler->epoch.unit)) {
            diagnose_error(compiler->diagnostics, statement->span, _("the model has two different calendars"));
            diagnose_note(compiler->diagnostics, first->span, _("the other definition is here"));
        }
        first = first ? first : statement;
    }
}

static Term *default_value(System *system, Quantity quantity)
{
    Term *time = term_quantity(system, QUANTITY_TIME), *dt = term_quantity(system, QUANTITY_DT);
    switch (quantity) {
    case QUANTITY_DT:
    case QUANTITY_SEED:
        return term_number(system, 1);
    case QUANTITY_LENGTH:
        return term_binary(system, OP_ADD, time, term_number(system, DEFAULT_DURATION));
    case QUANTITY_PRINT_PERIOD:
    case QUANTITY_PLOT_PERIOD:
        return dt;
    case QUANTITY_HORIZON:
        return term_binary(system, OP_ADD, time, term_binary(system, OP_MULTIPLY, term_number(system, CLOCK_LEAD), dt));
    case QUANTITY_WARMUP:
    case QUANTITY_PAST_TIME:
        return time;
    default:
        return term_number(system, 0);
    }
}

static bool is_defined(const Compiler *compiler, Quantity quantity)
{
    const Symbol *symbol = symbol_of(compiler, compiler->system->quantities[quantity]);
    return symbol && (symbol->equations.first || symbol->initials.first);
}

void quantities_complete(Compiler *compiler)
{
    System *system = compiler->system;
    for (Quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
        if (!is_defined(compiler, quantity))
            frame_add_initial(&compiler->file_scope.frame, (Reference){.variable = system->quantities[quantity]},
                              default_value(system, quantity));
    compiler->model->has_length = is_defined(compiler, QUANTITY_LENGTH);
    compiler->model->has_step = is_defined(compiler, QUANTITY_DT);
    compiler->model->shows_last_row = compiler->has_scheme && !compiler->file_scope.equations.count &&
                                      !compiler->model->has_step && !is_defined(compiler, QUANTITY_PRINT_PERIOD);

    const Variable *dt = system->quantities[QUANTITY_DT];
    if (dt->kind != VARIABLE_CONSTANT) {
        diagnose_error(compiler->diagnostics, dt->span, _("the step %s must be a constant"), dt->name);
        diagnose_hint(compiler->diagnostics, _("give it a value: \"И %s=1\" (\"C %s=1\")"), dt->name, dt->name);
    }
}

void quantities_warn_of_default_length(Compiler *compiler, const Plan *plan)
{
    const Span first = plan->statements.count ? plan->statements.items[0]->span : NO_SPAN;
    diagnose_warning(compiler->diagnostics, first,
                     _("the model has no ДЛИНА (LENGTH), so it runs for %d units of time"), DEFAULT_DURATION);
    diagnose_hint(compiler->diagnostics, _("set the final time: \"И ДЛИНА=50\" (\"C LENGTH=50\")"));
}
