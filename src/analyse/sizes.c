#include "src/analyse/sizes.h"

#include "grammar/keywords.h"

/* The start value of a system quantity is followed whatever its kind, since that of the time is a part of the clock. */
static void mark_with_sources(const Model *model, const Variable *variable, bool *marks, Arena *arena)
{
    VEC(const Variable *) worklist = {0};
    VEC_PUSH(arena, worklist, variable);
    while (worklist.count) {
        const Variable *next = worklist.items[--worklist.count];
        const bool follows =
            !marks[next->number] && (variable_is_fixed(next) || system_is_quantity(&model->system, next));
        marks[next->number] = true;
        for (size_t i = 0; follows && i < next->initials.count; i++)
            for (size_t k = 0; k < next->initials.items[i]->term_count; k++) {
                const Term *term = next->initials.items[i]->terms[k];
                if (term->kind == TERM_READ || term->kind == TERM_ADDRESS)
                    VEC_PUSH(arena, worklist, term->reference.variable);
            }
    }
}

void sizes_mark_quantity(const Model *model, Quantity quantity, bool *marks, Arena *arena)
{
    mark_with_sources(model, model->system.quantities[quantity], marks, arena);
}

/* A variable's subscripts choose among sizes, and are none themselves. */
static void mark_names(const Model *model, const Expr *expr, bool *marks, Arena *arena)
{
    const Variable *variable = expr->kind == EXPR_NAME ? map_get(&model->variables, expr->name.key) : NULL;
    if (variable)
        mark_with_sources(model, variable, marks, arena);
    for (const Expr *child = expr->first; child && !variable; child = child->next)
        mark_names(model, child, marks, arena);
}

static bool gives_size(const Statement *statement, const Clause *clause)
{
    if (statement_kind_declares_keys(statement->kind) || statement_kind_is_action(statement->kind))
        return statement->kind == STATEMENT_RESOURCE;
    const Keyword key = keyword_find(PLACE_CLAUSE, clause->key.key);
    return key == KEYWORD_SERVERS || key == KEYWORD_CAPACITY || key == KEYWORD_BATCH || key == KEYWORD_SIGNAL_COUNT;
}

void sizes_mark_clauses(const Model *model, const Statement *statement, bool *marks, Arena *arena)
{
    for (const Clause *clause = statement->clauses; clause; clause = clause->next)
        if (gives_size(statement, clause))
            mark_names(model, clause->value, marks, arena);
    for (const Statement *inner = statement->body; inner; inner = inner->next)
        sizes_mark_clauses(model, inner, marks, arena);
}
