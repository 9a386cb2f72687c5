/* Any order of the statements would find the same mismatches, but not at the same lines. A name with no declared units
 * should get them from its own equation, and not from a use of it. So each statement is checked after the definitions
 * of the undeclared names that it reads. */
#include "src/compile/units/check.h"

#include "grammar/keywords.h"
#include "runtime/base/i18n.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/digraph.h"
#include "src/compile/units/infer.h"

#include <string.h>

void units_check_names(Compiler *compiler, const Plan *plan)
{
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        if (statement->kind != STATEMENT_UNITS || !statement->name.key)
            continue;
        const Symbol *symbol = scope_find(compiler, &compiler->file_scope, statement->name.key);
        const Expr name = expr_of_name(statement->name);
        if (!symbol)
            scope_report_unknown(compiler, &compiler->file_scope, &name);
        else if (symbol_is_index(symbol) || symbol->kind == SYMBOL_LABEL || symbol->kind == SYMBOL_ENUMERATOR ||
                 symbol->kind == SYMBOL_NUMBER)
            diagnose_error(compiler->diagnostics, statement->name.span, _("%s is not a variable, and has no units"),
                           statement->name.text);
    }
}

/* Declarations */

static Unit read_unit(UnitSolver *solver, const Expr *expr)
{
    if (expr->kind != EXPR_CHAIN)
        return expr->kind == EXPR_NAME ? unit_base(solver, expr->name.text) : (Unit){0};
    const bool is_power = expr_is_chain_of(expr, OPERATOR_POWER, OPERATOR_POWER);
    Unit product = {0};
    for (const Expr *child = expr->first; child; child = is_power ? NULL : child->next) {
        const Unit factor = read_unit(solver, child);
        const double power = is_power                                       ? infer_literal(child->next)
                             : child->preceding_operator == OPERATOR_DIVIDE ? -1
                                                                            : 1;
        product = unit_product(&product, &factor, power);
    }
    return product;
}

static void declare_synonyms(UnitSolver *solver, const Expr *chain)
{
    const Unit first = read_unit(solver, chain->first);
    for (const Expr *member = chain->first->next; member; member = member->next) {
        const Unit other = read_unit(solver, member);
        unit_identify(solver, &first, &other);
    }
}

static void declare_units(UnitChecker *checker, const Statement *statement)
{
    Diagnostics *diagnostics = checker->compiler->diagnostics;
    NamedUnit *named = infer_find_name(checker, statement->name.key);
    const Unit unit = read_unit(&checker->solver, statement->units);
    if (unit.any) {
        diagnose_error(diagnostics, statement->units->span,
                       _("a unit may have at most %d different names, with finite powers"), MAX_UNIT_FACTORS);
    } else if (!unit_unify(&checker->solver, &named->unit, &unit, statement->span)) {
        diagnose_error(diagnostics, statement->name.span, _("%s is given two different units"), statement->name.text);
        diagnose_note(diagnostics, named->declaration->name.span, _("the other definition is here"));
    } else if (!named->declaration) {
        named->declaration = statement;
    }
}

/* Statements */

static bool is_time_clause(const Name *key)
{
    const Keyword keyword = keyword_find(PLACE_CLAUSE, key->key);
    return keyword == KEYWORD_INTERVAL || keyword == KEYWORD_START || keyword == KEYWORD_UNTIL ||
           keyword == KEYWORD_DELAY || keyword == KEYWORD_PATIENCE || keyword == KEYWORD_UPTIME ||
           keyword == KEYWORD_REPAIR;
}

static void check_clauses(UnitChecker *checker, const Statement *statement)
{
    const bool assigns = statement_kind_is_action(statement->kind) || statement_kind_declares_keys(statement->kind);
    for (const Clause *clause = statement->clauses; clause; clause = clause->next)
        if (assigns)
            infer_definition(checker, &checker->file, clause->key, clause->value);
        else if (is_time_clause(&clause->key))
            infer_time(checker, &clause->key, clause->value);
        else if (keyword_find(PLACE_CLAUSE, clause->key.key) == KEYWORD_ARRIVAL_RATE)
            infer_rate(checker, &clause->key, clause->value);
        else
            infer_expression(checker, &checker->file, clause->value);
}

static bool is_definition(const Statement *statement)
{
    return statement->kind == STATEMENT_EQUATION || statement->kind == STATEMENT_DATA;
}

/* Nothing is inferred from a statement that has a mismatch, since the mistake would then spread to right ones. */
static void check_statement(UnitChecker *checker, const Statement *statement)
{
    const size_t mismatches = checker->mismatches;
    checker->statement = statement;
    unit_commit(&checker->solver);
    if (is_definition(statement))
        infer_definition(checker, &checker->file, expr_name(statement->target), statement->value);
    else if (statement->kind == STATEMENT_ASSERT || statement->kind == STATEMENT_FINISH)
        infer_expression(checker, &checker->file, statement->value);
    for (const Item *item = statement->items; item; item = item->next)
        infer_expression(checker, &checker->file, item->value);
    check_clauses(checker, statement);
    if (checker->mismatches > mismatches)
        unit_roll_back(&checker->solver);
    for (const Statement *inner = statement->body; inner && statement->kind != STATEMENT_MACRO; inner = inner->next)
        check_statement(checker, inner);
}

static void add_reads(UnitChecker *checker, Digraph *graph, size_t statements, const Expr *expr)
{
    for (; expr; expr = expr->next) {
        const NamedUnit *named = expr->kind == EXPR_NAME ? infer_find_name(checker, expr->name.key) : NULL;
        if (named && !named->declaration)
            digraph_add_edge(graph, statements + named->node);
        add_reads(checker, graph, statements, expr->first);
    }
}

/* The graph has a node for each statement, and then one for each name, which leads to that name's definitions. Other
 * statements only use names, so they come last. */
static void check_in_order(UnitChecker *checker, const Plan *plan)
{
    const size_t count = plan->statements.count;
    Digraph graph = {.arena = checker->compiler->arena};
    for (size_t i = 0; i < count; i++) {
        const Statement *statement = plan->statements.items[i];
        digraph_add_node(&graph);
        NamedUnit *named = is_definition(statement) ? infer_find_name(checker, statement->target->name.key) : NULL;
        if (!named)
            continue;
        VEC_PUSH(graph.arena, named->definitions, i);
        add_reads(checker, &graph, count, statement->value);
    }
    for (size_t i = 0; i < checker->names.count; i++) {
        digraph_add_node(&graph);
        for (size_t k = 0; k < checker->names.items[i]->definitions.count; k++)
            digraph_add_edge(&graph, checker->names.items[i]->definitions.items[k]);
    }
    const Nodes order = digraph_components(&graph).nodes;
    for (size_t i = 0; i < order.count; i++)
        if (order.items[i] < count && is_definition(plan->statements.items[order.items[i]]))
            check_statement(checker, plan->statements.items[order.items[i]]);
    for (size_t i = 0; i < count; i++)
        if (!is_definition(plan->statements.items[i]))
            check_statement(checker, plan->statements.items[i]);
}

/* Where the time has no declared unit, it takes up whatever a level and its flows lack. */
static void check_inferred_time(UnitChecker *checker)
{
    Compiler *compiler = checker->compiler;
    const Unit time = unit_reduce(&checker->solver, &checker->time->unit);
    const char *text = unit_text(&checker->solver, &time, compiler->arena);
    if (checker->time->declaration || !text || !time.count || (time.count == 1 && time.factors[0].power == 1))
        return;
    diagnose_warning(compiler->diagnostics, checker->solver.atoms.items[checker->time->unit.factors[0].atom].origin,
                     _("this line fits only if time is measured in %s"), text);
    diagnose_hint(compiler->diagnostics, _("declare the unit of time, and the mismatch will be shown"));
}

/* Results */

/* Declared units are shown as they were written, but with no backquotes. */
static const char *text_of(UnitChecker *checker, const NamedUnit *named)
{
    Arena *arena = checker->compiler->model->arena;
    char *written = named->declaration ? span_text(arena, named->declaration->units->span) : NULL;
    if (!written || strpbrk(written, "\r\n"))
        return unit_text(&checker->solver, &named->unit, arena);
    char *end = written;
    for (const char *at = written; *at; at++)
        if (*at != '`')
            *end++ = *at;
    *end = '\0';
    return written;
}

/* The units of a foreign model have often never been checked, so those that are inferred from them are not shown. */
static const char *foreign_text_of(UnitChecker *checker, const NamedUnit *named)
{
    return named->declaration ? arena_copy_string(checker->compiler->model->arena, named->declaration->text) : NULL;
}

static void record_units(UnitChecker *checker, bool is_foreign)
{
    const System *system = checker->compiler->system;
    for (size_t i = 0; i < system->variables.count; i++) {
        Variable *variable = system->variables.items[i];
        const NamedUnit *named = variable->key ? infer_find_name(checker, variable->key) : NULL;
        variable->units = !named ? NULL : is_foreign ? foreign_text_of(checker, named) : text_of(checker, named);
    }
    const Scheme *scheme = checker->compiler->model->scheme;
    for (int i = 0; scheme && i < scheme->tallies.count; i++) {
        Object *tally = &scheme->objects.items[scheme->tallies.first + i];
        const NamedUnit *named = infer_find_name(checker, tally->key);
        tally->units = named ? text_of(checker, named) : NULL;
    }
}

UnitChecker *units_check(Compiler *compiler, const Plan *plan)
{
    UnitChecker *checker = NEW(compiler->arena, UnitChecker);
    *checker = (UnitChecker){compiler, .solver.arena = compiler->arena};
    bool declares = false;
    for (size_t i = 0; i < plan->statements.count; i++) {
        const Statement *statement = plan->statements.items[i];
        declares |= statement->kind == STATEMENT_UNITS;
        if (statement->kind == STATEMENT_UNITS && !statement->name.key)
            declare_synonyms(&checker->solver, statement->units);
    }
    if (!declares)
        return NULL;
    checker->time = infer_find_name(checker, compiler->system->quantities[QUANTITY_TIME]->key);
    for (size_t i = 0; i < plan->statements.count; i++)
        if (plan->statements.items[i]->kind == STATEMENT_UNITS && plan->statements.items[i]->name.key)
            declare_units(checker, plan->statements.items[i]);
    check_in_order(checker, plan);
    check_inferred_time(checker);
    record_units(checker, plan->is_foreign);
    return checker;
}

const char *units_of_expression(UnitChecker *checker, const Expr *expr)
{
    checker->silent = true;
    const Unit unit = infer_expression(checker, &checker->file, expr);
    return unit_text(&checker->solver, &unit, checker->compiler->model->arena);
}
