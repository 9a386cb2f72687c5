/* Equations are declared before data, because an `И` is a constant only if its name has no equation. */
#include "src/compile/front/declare.h"

#include "runtime/base/i18n.h"
#include "src/compile/front/signature.h"

typedef struct {
    Compiler *compiler;
    Scope *scope;
    const Statement *statement;
} Declaration;

/* The variable that a name stands for, made if it is new; or NULL after an error. */
static Symbol *find_variable(const Declaration *at, Name name, VariableKind kind)
{
    Symbol *symbol = map_get(&at->scope->names, name.key);
    if (symbol && at->scope->macro && symbol->kind != SYMBOL_VARIABLE && map_get(&at->scope->macro->by_key, name.key)) {
        if (symbol->kind != SYMBOL_FAULTY)
            diagnose_error(at->compiler->diagnostics, name.span,
                           _("%s is an argument of the macro, and has its value from the call"), name.text);
        return NULL;
    }
    if (!symbol || symbol->kind != SYMBOL_VARIABLE)
        return scope_add_variable(at->compiler, at->scope, kind, name);

    /* A system quantity is there beforehand, and takes its spelling and its kind from its first definition. */
    Variable *variable = symbol->view.reference.variable;
    if (!symbol->name.span.source && variable->kind != VARIABLE_EXTERNAL) {
        symbol->name = name;
        variable->name = name.text;
        variable->span = name.span;
        variable->kind = kind;
    }
    return symbol;
}

static void describe(const Declaration *at, const Symbol *symbol)
{
    Variable *variable = symbol->view.reference.variable;
    const char *comment = at->statement->comment;
    if (!variable->description && comment && *comment)
        variable->description = comment;
}

/* Definitions with subscripts may be of disjoint parts, which is checked once the sizes are known. */
static bool add_definition(const Declaration *at, Symbol *symbol, Definitions *definitions, const Expr *target,
                           const Expr *value)
{
    if (definitions->first && !definitions->first->target->brackets && !target->brackets) {
        report_defined_twice(at->compiler, target->name, definitions->first->target->name);
        return false;
    }
    symbol_add_definition(at->compiler, symbol, definitions,
                          (Definition){.statement = at->statement, .target = target, .value = value});
    return true;
}

static bool check_kind(const Declaration *at, const Symbol *symbol, const Expr *target, VariableKind kind)
{
    Diagnostics *diagnostics = at->compiler->diagnostics;
    const Variable *variable = symbol->view.reference.variable;
    if (variable->kind == VARIABLE_EXTERNAL) {
        diagnose_error(diagnostics, target->name.span, _("%s is kept by the clock, and cannot have an equation"),
                       target->name.text);
        diagnose_hint(diagnostics, _("to set the start, write \"И ВРЕМЯ=1900\" (\"N TIME=1900\")"));
        return false;
    }
    if (variable->kind == kind || !symbol->equations.first)
        return true;
    if (!target->brackets) {
        report_defined_twice(at->compiler, target->name, symbol->name);
        return false;
    }
    diagnose_error(diagnostics, target->name.span, _("the equations of %s are of different types"), target->name.text);
    diagnose_hint(diagnostics, _("all the elements of an array are levels, or all rates, or all auxiliaries"));
    diagnose_note(diagnostics, symbol->name.span, _("the other definition is here"));
    return false;
}

static Symbol *declare_equation(const Declaration *at, const Expr *target, const Expr *value, VariableKind kind)
{
    Symbol *symbol = find_variable(at, target->name, kind);
    if (!symbol || !check_kind(at, symbol, target, kind) ||
        !add_definition(at, symbol, &symbol->equations, target, value))
        return NULL;
    return symbol;
}

static void declare_output(const Expr *name, VariableKind kind, void *data)
{
    declare_equation(data, name, NULL, kind);
}

static void declare_own_equation(Declaration *at)
{
    const Statement *statement = at->statement;
    const Symbol *symbol = declare_equation(at, statement->target, statement->value, statement_kind(statement));
    if (symbol)
        describe(at, symbol);
    each_output(at->compiler, statement->value, declare_output, at);
}

static void declare_data(const Declaration *at)
{
    const Statement *statement = at->statement;
    Symbol *symbol = find_variable(at, statement->target->name, VARIABLE_CONSTANT);
    if (symbol && add_definition(at, symbol, &symbol->initials, statement->target, statement->value) &&
        !symbol->equations.first)
        describe(at, symbol);
}

static void declare_index(const Declaration *at)
{
    Symbol *index = scope_add(at->compiler, at->scope, SYMBOL_INDEX, at->statement->name);
    if (!index)
        return;
    index->declaration = at->statement;
    double offset = 0;
    for (const Expr *name = at->statement->names; name; name = name->next) {
        Symbol *ordinal = scope_add(at->compiler, at->scope, SYMBOL_ORDINAL, name->name);
        if (ordinal) {
            ordinal->index = index;
            ordinal->number = offset;
        }
        offset++;
    }
}

/* What a line that did not parse seems to define may be a whole variable or a part, so all of it is given up. */
static void declare_faulty(const Declaration *at)
{
    const Name name = at->statement->name;
    Symbol *symbol = name.key ? map_get(&at->scope->names, name.key) : NULL;
    if (name.key && !symbol)
        scope_add(at->compiler, at->scope, SYMBOL_FAULTY, name);
    else if (symbol && symbol->kind == SYMBOL_VARIABLE)
        symbol->doubtful = true;
}

static void declare_sizes(const Declaration *at)
{
    Diagnostics *diagnostics = at->compiler->diagnostics;
    const Name name = at->statement->target->name;
    Symbol *symbol = map_get(&at->scope->names, name.key);
    if (!symbol) {
        diagnose_error(diagnostics, name.span, _("the array %s has no equation and no values"), name.text);
        diagnose_lack(diagnostics);
        scope_add(at->compiler, at->scope, SYMBOL_FAULTY, name);
    } else if (symbol->kind == SYMBOL_ARGUMENT) {
        diagnose_error(diagnostics, name.span, _("%s is an argument of the macro, and has its size from the call"),
                       name.text);
    } else if (symbol->kind == SYMBOL_VARIABLE && !symbol->declaration) {
        symbol->declaration = at->statement;
        if (!at->statement->same_line)
            describe(at, symbol);
    } else if (symbol->kind != SYMBOL_FAULTY) {
        report_defined_twice(at->compiler, name,
                             symbol->kind == SYMBOL_VARIABLE ? symbol->declaration->target->name : symbol->name);
    }
}

void declare_statements(Compiler *compiler, Scope *scope, const Statement *const *statements, size_t count)
{
    static const StatementKind turns[] = {STATEMENT_MACRO, STATEMENT_FOR,    STATEMENT_EQUATION,
                                          STATEMENT_DATA,  STATEMENT_FAULTY, STATEMENT_DIM};
    for (size_t turn = 0; turn < sizeof turns / sizeof *turns; turn++)
        for (size_t i = 0; i < count; i++) {
            Declaration at = {compiler, scope, statements[i]};
            if (at.statement->kind != turns[turn])
                continue;
            switch (turns[turn]) {
            case STATEMENT_MACRO:
                macro_declare(compiler, at.statement);
                break;
            case STATEMENT_FOR:
                declare_index(&at);
                break;
            case STATEMENT_EQUATION:
                declare_own_equation(&at);
                break;
            case STATEMENT_DATA:
                declare_data(&at);
                break;
            case STATEMENT_FAULTY:
                declare_faulty(&at);
                break;
            default:
                declare_sizes(&at);
            }
        }
}
