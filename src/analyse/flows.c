/* A compiled equation is expanded into signed addends with an explicit stack, since a long sum is a deep tree of terms.
 * The syntax tree keeps a sum as one chain, so recursion is safe there. */
#include "src/analyse/flows.h"

#include <string.h>

/* Terms may be shared, so a full expansion could take exponential time. It stops after so many visits for each term. */
enum { VISITS_PER_TERM = 4 };

typedef struct {
    const Term *term;
    bool negative;
} Addend;

typedef VEC(Addend) Addends;

static bool is_negative(const Term *term)
{
    return term->kind == TERM_NUMBER && term->number < 0;
}

/* Pushes the addends that an operation consists of, the first of them last. Most operations have none. */
static void push_operands(Addends *stack, Arena *arena, Addend addend)
{
    Term *const *operands = addend.term->operands;
    const Op op = addend.term->op;
    if (op == OP_ADD || op == OP_SUBTRACT) {
        VEC_PUSH(arena, *stack, (Addend){operands[1], addend.negative != (op == OP_SUBTRACT)});
        VEC_PUSH(arena, *stack, (Addend){operands[0], addend.negative});
    } else if (op == OP_NEGATE || op == OP_MOVE) {
        VEC_PUSH(arena, *stack, (Addend){operands[0], addend.negative != (op == OP_NEGATE)});
    } else if ((op == OP_MULTIPLY || op == OP_DIVIDE) && operands[1]->fixed) {
        VEC_PUSH(arena, *stack, (Addend){operands[0], addend.negative != is_negative(operands[1])});
    } else if (op == OP_MULTIPLY && operands[0]->fixed) {
        VEC_PUSH(arena, *stack, (Addend){operands[1], addend.negative != is_negative(operands[0])});
    } else if ((op == OP_MAX || op == OP_MIN) && (operands[0]->fixed || operands[1]->fixed)) {
        VEC_PUSH(arena, *stack, (Addend){operands[0]->fixed ? operands[1] : operands[0], addend.negative});
    }
}

/* Pushes the value of an equation, and returns the number of visits that its terms allow. */
static size_t push_value(Addends *stack, Arena *arena, const Equation *equation)
{
    if (equation->term_count > 0)
        VEC_PUSH(arena, *stack, (Addend){equation->terms[equation->term_count - 1], false});
    return VISITS_PER_TERM * equation->term_count;
}

/* Returns those addends of the equation's value that are plain reads of variables. */
static Addends find_added_reads(const Equation *equation, Arena *arena)
{
    Addends stack = {0}, reads = {0};
    for (size_t visits = push_value(&stack, arena, equation); visits > 0 && stack.count > 0; visits--) {
        const Addend addend = stack.items[--stack.count];
        if (addend.term->kind == TERM_OP)
            push_operands(&stack, arena, addend);
        else if (addend.term->kind == TERM_READ && addend.term->reference.variable->is_increment)
            visits += push_value(&stack, arena, addend.term->reference.variable->equations.items[0]);
        else if (addend.term->kind == TERM_READ)
            VEC_PUSH(arena, reads, addend);
    }
    return reads;
}

Flows flows_find(const Equation *equation, Arena *arena)
{
    const Addends reads = find_added_reads(equation, arena);
    Flows flows = {0};
    size_t own_reads = 0;
    for (size_t i = 0; i < reads.count; i++) {
        const Reference *read = &reads.items[i].term->reference;
        own_reads += read->variable == equation->target.variable;
        if (read->variable->kind == VARIABLE_RATE || read->variable->kind == VARIABLE_AUXILIARY)
            VEC_PUSH(arena, flows, (Flow){read, reads.items[i].negative});
    }
    return own_reads == 1 ? flows : (Flows){0};
}

static bool adds_previous_value(const Expr *value, const Expr *target, ElementIdentity *identity, Arena *arena)
{
    if (value->kind != EXPR_CHAIN)
        return value->kind == EXPR_NAME && value->index != INDEX_K && value->index != INDEX_KL &&
               strcmp(identity(arena, value), identity(arena, target)) == 0;
    if (!expr_is_chain_of(value, OPERATOR_ADD, OPERATOR_SUBTRACT))
        return false;
    for (const Expr *term = value->first; term; term = term->next)
        if (term->preceding_operator != OPERATOR_SUBTRACT && adds_previous_value(term, target, identity, arena))
            return true;
    return false;
}

bool flows_is_accumulation(const Statement *level, ElementIdentity *identity, Arena *arena)
{
    return adds_previous_value(level->value, level->target, identity, arena);
}

bool flows_is_sum_with_level(const Expr *expr, const Expr *level)
{
    if (!expr_is_chain_of(expr, OPERATOR_ADD, OPERATOR_SUBTRACT))
        return false;
    for (const Expr *term = expr->first; term; term = term->next)
        if (term->kind == EXPR_NAME && term->preceding_operator != OPERATOR_SUBTRACT &&
            strcmp(term->name.key, level->name.key) == 0)
            return true;
    return false;
}
