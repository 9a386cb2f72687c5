#include "src/session/analysis/conditions.h"

#include "runtime/base/i18n.h"

/* The side is copied, since the compiler must not take its sibling for a part of it. */
static size_t add_side(Analysis *analysis, const Expr *side)
{
    Expr *alone = arena_copy(analysis->arena, side, 1, sizeof *side);
    alone->next = NULL;
    alone->preceding_operator = OPERATOR_NONE;
    VEC_PUSH(analysis->arena, analysis->design.overrides.outcomes, alone);
    return analysis->design.overrides.outcomes.count - 1;
}

static bool add_comparison(Conditions *conditions, Analysis *analysis, const Expr *expr)
{
    const Operator op = expr->kind == EXPR_CHAIN ? expr->first->next->preceding_operator : OPERATOR_NONE;
    if (op < OPERATOR_LESS || op > OPERATOR_EQUAL || expr->count != 2) {
        diagnose_error(analysis->job->diagnostics, expr->span,
                       _("a condition must compare two sides, with <, <=, >, >= or =="));
        diagnose_hint(analysis->job->diagnostics, _("several comparisons may be joined by AND, as in A<X AND X<B"));
        return false;
    }
    const size_t left = add_side(analysis, expr->first), right = add_side(analysis, expr->first->next);
    const bool is_reversed = op == OPERATOR_GREATER || op == OPERATOR_GREATER_EQUAL;
    const Relation relation = op == OPERATOR_EQUAL                            ? RELATION_EQUAL
                              : op == OPERATOR_LESS || op == OPERATOR_GREATER ? RELATION_BELOW
                                                                              : RELATION_AT_MOST;
    VEC_PUSH(analysis->arena, conditions->constraints,
             (Constraint){is_reversed ? right : left, is_reversed ? left : right, relation});
    const char *text = span_text(analysis->arena, expr->span);
    VEC_PUSH(analysis->arena, conditions->texts, text);
    return true;
}

static bool add_conjunction(Conditions *conditions, Analysis *analysis, const Expr *expr)
{
    if (!expr_is_chain_of(expr, OPERATOR_AND, OPERATOR_AND))
        return add_comparison(conditions, analysis, expr);
    for (const Expr *part = expr->first; part; part = part->next)
        if (!add_conjunction(conditions, analysis, part))
            return false;
    return true;
}

bool conditions_add(Conditions *conditions, Analysis *analysis, Override typed)
{
    const Expr *expr =
        program_parse_outcome(analysis->job->program, typed, analysis->arena, analysis->job->diagnostics);
    return expr && add_conjunction(conditions, analysis, expr);
}
