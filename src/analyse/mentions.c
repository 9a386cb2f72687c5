#include "src/analyse/mentions.h"

#include <string.h>

/* Searches an expression and those that follow it in its list. */
static bool has_name(const Expr *expr, const char *key)
{
    for (; expr; expr = expr->next)
        if ((expr->kind == EXPR_NAME && strcmp(expr->name.key, key) == 0) || has_name(expr->first, key))
            return true;
    return false;
}

bool mentions_in_expression(const Expr *expr, const char *key)
{
    return (expr->kind == EXPR_NAME && strcmp(expr->name.key, key) == 0) || has_name(expr->first, key);
}

bool mentions_name(const Statement *statement, const char *key)
{
    for (const Clause *clause = statement->clauses; clause; clause = clause->next)
        if (has_name(clause->value, key) || (clause->element && has_name(clause->element->first, key)))
            return true;
    for (const Statement *inner = statement->body; inner; inner = inner->next)
        if (mentions_name(inner, key))
            return true;
    return has_name(statement->value, key);
}
