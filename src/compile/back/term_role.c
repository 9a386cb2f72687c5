/* Three kinds of term are held: a call with memory or an effect, an amount for one step, and a test such as TIME==5,
 * which picks out one step as a pulse does. */
#include "src/compile/back/term_role.h"

#include "runtime/model/term.h"

typedef struct {
    unsigned causes;
    TermRole role; /* It has this role if it is reached. */
    bool is_time_test;
    bool has_time_test; /* It is or has such a test, other than in the condition of a choice. */
    bool has_held;      /* Part of it is right only under the conditions that held at the start of the step. */
    bool may_fault;     /* A stage may give one of its operations an argument that it cannot take. */
    bool in_condition;
} TermFacts;

static bool is_op(const Term *term, Op op)
{
    return term->kind == TERM_OP && term->op == op;
}

static TermRole choice_role(const Term *term, const TermFacts *earlier)
{
    const TermFacts condition = earlier[term->operands[0]->scratch_index],
                    chosen = earlier[term->operands[1]->scratch_index],
                    otherwise = earlier[term->operands[2]->scratch_index];
    if (!condition.causes || !(condition.has_time_test || chosen.has_held || otherwise.has_held))
        return ROLE_STAGED;
    return chosen.may_fault || otherwise.may_fault ? ROLE_HELD_GUARD : ROLE_HELD_CHOICE;
}

static bool has_limited_domain(const Term *term, const TermFacts *earlier)
{
    if (is_op(term, OP_DIVIDE))
        return earlier[term->operands[1]->scratch_index].causes != 0;
    return is_op(term, OP_SQRT) || is_op(term, OP_POWER) || is_op(term, OP_SUBSCRIPT) || is_op(term, OP_UNARY) ||
           is_op(term, OP_BINARY) || is_op(term, OP_CALL);
}

static TermFacts facts_of(const Variation *variations, const Term *term, bool is_amount, const TermFacts *earlier)
{
    const Reference *read = term_reference(term);
    TermFacts own = {read ? variations[read->variable->number].causes : 0, ROLE_STAGED, .has_held = is_amount};
    for (int k = 0; k < term->count; k++) {
        const TermFacts operand = earlier[term->operands[k]->scratch_index];
        own.causes |= operand.causes;
        own.has_held |= operand.has_held;
        own.may_fault |= operand.may_fault;
        own.has_time_test |= operand.has_time_test && (k || !is_op(term, OP_SELECT));
    }
    if (term_is_impure_call(term))
        return (TermFacts){.role = ROLE_HELD, .has_held = own.causes != 0};
    if (is_amount && own.causes && !read)
        return (TermFacts){own.causes, ROLE_HELD, .has_held = true};
    if (is_op(term, OP_SELECT))
        own.role = choice_role(term, earlier);
    own.has_held |= own.role != ROLE_STAGED;
    own.may_fault |= own.causes && has_limited_domain(term, earlier);
    own.is_time_test = (is_op(term, OP_EQUAL) || is_op(term, OP_UNEQUAL)) && own.causes == VARIES_WITH_TIME;
    own.has_time_test |= own.is_time_test;
    return own;
}

TermRole *term_roles(const Variation *variations, const int *dt_powers, const Equation *equation, Arena *scratch)
{
    const int *powers = per_step_term_powers(dt_powers, equation, scratch);
    TermFacts *facts = NEW_ARRAY(scratch, TermFacts, equation->term_count);
    for (size_t i = 0; i < equation->term_count; i++)
        facts[i] = facts_of(variations, equation->terms[i], powers[i] < 0, facts);
    TermRole *roles = NEW_ARRAY(scratch, TermRole, equation->term_count);
    roles[equation->term_count - 1] = ROLE_STAGED;
    for (size_t i = equation->term_count; i-- > 0;) {
        const Term *term = equation->terms[i];
        if (roles[i] == ROLE_UNREACHED)
            continue;
        /* In a condition the test is staged, because the choice is held in its place. */
        roles[i] = facts[i].is_time_test && !facts[i].in_condition ? ROLE_HELD : facts[i].role;
        for (int k = 0; k < term->count && roles[i] != ROLE_HELD; k++) {
            const size_t operand = term->operands[k]->scratch_index;
            roles[operand] = ROLE_STAGED;
            facts[operand].in_condition |= facts[i].in_condition || (!k && is_op(term, OP_SELECT));
        }
    }
    return roles;
}
