/* Deep copies of the syntax tree, which the passes may then change. */
#include "src/convert/rewrite.h"

Expr *rewrite_copy_exprs(Arena *arena, const Expr *first)
{
    Expr *copy = NULL;
    for (Expr **end = &copy; first; first = first->next, end = &(*end)->next) {
        *end = arena_copy(arena, first, 1, sizeof *first);
        (*end)->first = rewrite_copy_exprs(arena, first->first);
    }
    return copy;
}

static void copy_parts(Arena *arena, Statement *statement)
{
    statement->target = rewrite_copy_exprs(arena, statement->target);
    statement->value = rewrite_copy_exprs(arena, statement->value);
    statement->names = rewrite_copy_exprs(arena, statement->names);
    statement->exceptions = rewrite_copy_exprs(arena, statement->exceptions);
    statement->body = rewrite_copy_statements(arena, statement->body);
    for (Item **item = &statement->items; *item; item = &(*item)->next) {
        *item = arena_copy(arena, *item, 1, sizeof **item);
        (*item)->value = rewrite_copy_exprs(arena, (*item)->value);
        (*item)->low = rewrite_copy_exprs(arena, (*item)->low);
        (*item)->high = rewrite_copy_exprs(arena, (*item)->high);
    }
    for (Clause **clause = &statement->clauses; *clause; clause = &(*clause)->next) {
        *clause = arena_copy(arena, *clause, 1, sizeof **clause);
        (*clause)->element = rewrite_copy_exprs(arena, (*clause)->element);
        (*clause)->value = rewrite_copy_exprs(arena, (*clause)->value);
    }
}

Statement *rewrite_copy_statements(Arena *arena, const Statement *first)
{
    Statement *copy = NULL;
    for (Statement **end = &copy; first; first = first->next, end = &(*end)->next) {
        *end = arena_copy(arena, first, 1, sizeof *first);
        copy_parts(arena, *end);
    }
    return copy;
}
