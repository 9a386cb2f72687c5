/* Only the compiler writes out the ranges, so two subscripts are known to differ only if both are labels. */
#include "src/compile/program/plan_labels.h"

#include "src/compile/program/target.h"

#include <string.h>

bool plan_labels_select(PlanBuilder *builder, const Statement *statement)
{
    for (const Expr *subscript = statement->target->first; subscript; subscript = subscript->next) {
        if (!plan_index_is_label(builder, subscript))
            return false;
        for (const Expr *later = subscript->next; later && plan_index_find(builder, subscript->name.key);
             later = later->next)
            if (later->kind == EXPR_NAME && strcmp(later->name.key, subscript->name.key) == 0)
                return false;
    }
    return statement->target->first != NULL;
}

bool plan_labels_restated(PlanBuilder *builder, const Statement *equation)
{
    const PlanEntry *same = map_get(&builder->equations, target_identity(builder->arena, equation->target));
    return same && same->statement && same->statement->target->first && !same->statement->exceptions;
}

/* Tells whether two targets, whose subscripts are all labels or ranges, have different labels in some place. */
static bool differ_in_a_label(PlanBuilder *builder, const Expr *first, const Expr *second)
{
    for (const Expr *a = first->first, *b = second->first; a; a = a->next, b = b->next)
        if (strcmp(a->name.key, b->name.key) != 0 && !plan_index_find(builder, a->name.key) &&
            !plan_index_find(builder, b->name.key))
            return true;
    return false;
}

void plan_labels_take(PlanBuilder *builder, PlanEntry *equations, const Statement *equation)
{
    if (equation->exceptions || !plan_labels_select(builder, equation) || plan_labels_restated(builder, equation))
        return;
    for (PlanEntry *entry = equations; entry; entry = entry->previous) {
        const Statement *old = entry->statement;
        if (!old || entry->deck == builder->deck || old->target->count != equation->target->count ||
            !plan_labels_select(builder, old) || differ_in_a_label(builder, old->target, equation->target))
            continue;
        const Expr taken = {.kind = EXPR_TUPLE,
                            .span = equation->target->span,
                            .count = equation->target->count,
                            .first = equation->target->first,
                            .next = old->exceptions};
        Statement *copy = arena_copy(builder->arena, old, 1, sizeof *copy);
        copy->exceptions = arena_copy(builder->arena, &taken, 1, sizeof taken);
        copy->edited = true;
        entry->statement = copy;
    }
}
