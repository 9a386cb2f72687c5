/* The analysis reads only the tree of the clause. A named constant counts as unknown: asking for its value would make
 * it structural, and the variants of a study would differ in their columns. */
#include "src/compile/scheme/value_set.h"

#include "src/compile/scheme/names.h"

#include <limits.h>

static bool calls(const SchemeBuilder *builder, const Expr *expr, const char *name)
{
    const Builtin *builtin = compiler_builtin(builder->compiler, expr);
    return builtin && builtin == builtin_find(name);
}

/* Returns the first of the two adjacent arguments that a call chooses between, or NULL if it is no such call. */
static const Expr *first_branch(const SchemeBuilder *builder, const Expr *expr)
{
    if (expr->count < 3)
        return NULL;
    if (calls(builder, expr, "IF"))
        return expr->first->next;
    return calls(builder, expr, "CLIP") || calls(builder, expr, "SWITCH") ? expr->first : NULL;
}

/* Returns the value of a number, or of the name of a type or a node, and otherwise NaN. A variable of the model may
 * hide such a name, as one called ENV does. */
static double literal_value(const SchemeBuilder *builder, const Expr *expr)
{
    if (expr->kind == EXPR_NUMBER)
        return expr->number;
    const SchemeSymbol *symbol = expr_is_bare_name(expr) ? names_find(builder, expr_name(expr)) : NULL;
    if (!symbol || compiler_variable(builder->compiler, expr->name.key))
        return NAN;
    if (symbol->type)
        return symbol->type;
    return symbol->object >= 0 ? (double)(NAMED_DESTINATION + symbol->object) : NAN;
}

static double joined_bound(double left, Operator preceding_operator, double right)
{
    if (preceding_operator == OPERATOR_ADD || preceding_operator == OPERATOR_SUBTRACT)
        return left + right;
    if (preceding_operator == OPERATOR_MULTIPLY)
        return isinf(left) || isinf(right) ? INFINITY : left * right;
    return preceding_operator == OPERATOR_DIVIDE || preceding_operator == OPERATOR_POWER ? INFINITY : 1;
}

/* No finite value of the expression has a greater magnitude than this. */
static double bound(const SchemeBuilder *builder, const Expr *expr)
{
    if (expr->kind == EXPR_CHAIN) {
        double most = bound(builder, expr->first);
        for (const Expr *child = expr->first->next; child; child = child->next)
            most = joined_bound(most, child->preceding_operator, bound(builder, child));
        return most;
    }
    const Expr *branch = first_branch(builder, expr);
    if (branch)
        return fmax(bound(builder, branch), bound(builder, branch->next));
    if (expr->kind == EXPR_NOT || calls(builder, expr, "BERNOULLI"))
        return 1;
    if (calls(builder, expr, "TYPE"))
        return (double)builder->scheme->types.count;
    const double value = literal_value(builder, expr);
    return isnan(value) ? INFINITY : fabs(value);
}

/* Returns the type that a condition such as TYPE()==A or A<>TYPE() names, or 0 for any other condition. */
static int compared_type(const SchemeBuilder *builder, const Expr *condition)
{
    const Expr *left = condition->kind == EXPR_CHAIN ? condition->first : NULL, *right = left ? left->next : NULL;
    if (!right || right->next ||
        (right->preceding_operator != OPERATOR_EQUAL && right->preceding_operator != OPERATOR_UNEQUAL))
        return 0;
    const Expr *other = calls(builder, left, "TYPE") ? right : calls(builder, right, "TYPE") ? left : NULL;
    const double type = other ? literal_value(builder, other) : NAN;
    return type >= 1 && type <= (double)builder->scheme->types.count && type == floor(type) ? (int)type : 0;
}

/* Returns the tree of the expression, whose leaves it adds to the set. */
static const Decision *add_values(const SchemeBuilder *builder, const Expr *expr, ValueSet *values)
{
    Decision *decision = NEW(builder->arena, Decision);
    const Expr *branch = first_branch(builder, expr);
    const double value = literal_value(builder, expr);
    if (branch) {
        decision->tested_type = calls(builder, expr, "IF") ? compared_type(builder, expr->first) : 0;
        const bool is_negated = decision->tested_type && expr->first->first->next->preceding_operator != OPERATOR_EQUAL;
        decision->branches[is_negated] = add_values(builder, branch, values);
        decision->branches[!is_negated] = add_values(builder, branch->next, values);
    } else if (isnan(value)) {
        decision->value = -1;
        values->any_number = true;
        values->any_name |= bound(builder, expr) >= NAMED_DESTINATION;
    } else if (value >= 1 && value <= INT_MAX && value == floor(value)) {
        decision->value = (int)value;
        VEC_PUSH(builder->arena, values->known, decision->value);
    }
    return decision;
}

ValueSet value_set_of(const SchemeBuilder *builder, const Expr *expr)
{
    const double value = literal_value(builder, expr);
    ValueSet values = {.certain = value >= 1 && value == floor(value)};
    const Decision *decision = add_values(builder, expr, &values);
    values.decision = decision;
    return values;
}
