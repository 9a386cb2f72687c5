#include "src/compile/back/variation.h"

#include "runtime/model/routine.h"
#include "runtime/model/term.h"

static bool is_impure_call(const Term *term)
{
    return term->kind == TERM_OP && term->op == OP_CALL && !routine_is_pure(term->site_info->site.routine);
}

static bool is_op(const Term *term, Op op)
{
    return term->kind == TERM_OP && term->op == op;
}

/* Gives each term its role, where `held` tells which would be held if they were reached. If that is NULL, only the
 * impure calls are. */
static TermRole *assign_roles(const Equation *equation, const bool *held, Arena *scratch)
{
    equation_number_terms(equation);
    TermRole *roles = NEW_ARRAY(scratch, TermRole, equation->term_count);
    roles[equation->term_count - 1] = ROLE_STAGED;
    for (size_t i = equation->term_count; i-- > 0;) {
        const Term *term = equation->terms[i];
        if (roles[i] && (held ? held[i] : is_impure_call(term)))
            roles[i] = ROLE_HELD;
        for (int k = 0; roles[i] == ROLE_STAGED && k < term->count; k++)
            roles[term->operands[k]->scratch_index] = ROLE_STAGED;
    }
    return roles;
}

/* Variables */

bool variation_is_lag(const Equation *level)
{
    const Term *value = level->terms[level->term_count - 1];
    return value->kind == TERM_READ && value->reference.when != WHEN_NOW;
}

/* One variable's equation reads another, outside any impure call. */
typedef struct {
    Variation *reader, *read;
    bool is_present;
} VariationEdge;

typedef struct {
    Arena *scratch;
    Variation *variations;
    const Equation *last; /* The slices of one equation mostly follow each other. */
    VEC(VariationEdge) edges;
} VariationGraph;

static void add_edges(EquationSlice slice, void *data)
{
    VariationGraph *graph = data;
    const Equation *equation = slice.equation;
    const bool is_level = equation->target.variable->kind == VARIABLE_LEVEL;
    if (equation == graph->last || (is_level ? !variation_is_lag(equation) : equation->skips_step_zero))
        return;
    graph->last = equation;
    const TermRole *roles = assign_roles(equation, NULL, graph->scratch);
    Variation *reader = &graph->variations[equation->target.variable->number];
    for (size_t i = 0; i < equation->term_count; i++) {
        const Reference *read = term_reference(equation->terms[i]);
        if (roles[i] && read)
            VEC_PUSH(graph->scratch, graph->edges,
                     (VariationEdge){reader, &graph->variations[read->variable->number], read->when == WHEN_NOW});
    }
}

static void mark_integrals(System *system, Variation *variations)
{
    for (size_t i = 0; i < system->equations.count; i++) {
        const Equation *equation = system->equations.items[i];
        if (!equation->increment)
            continue;
        variations[equation->target.variable->number].causes = VARIES_WITH_LEVELS;
        const Equation *increment = system_new_equation(system, (Equation){0}, equation->increment);
        for (size_t k = 0; k < increment->term_count; k++)
            if (term_reference(increment->terms[k]))
                variations[increment->terms[k]->reference.variable->number].needed = true;
    }
}

/* The edges are in the order of the schedule, so only lags, and arrays that read each other, need a further pass. */
static bool spread_causes(const VariationGraph *graph)
{
    bool changed = false;
    for (const VariationEdge *edge = graph->edges.items; edge != VEC_END(graph->edges); edge++) {
        changed |= (edge->read->causes & ~edge->reader->causes) != 0;
        edge->reader->causes |= edge->read->causes;
    }
    return changed;
}

static bool spread_needs(const VariationGraph *graph)
{
    bool changed = false;
    for (size_t i = graph->edges.count; i-- > 0;) {
        const VariationEdge edge = graph->edges.items[i];
        const bool needed = edge.is_present && edge.reader->needed;
        changed |= needed && !edge.read->needed;
        edge.read->needed |= needed;
    }
    return changed;
}

Variation *variation_find(System *system, const Tasks *euler, Arena *scratch)
{
    VariationGraph graph = {scratch, .variations = NEW_ARRAY(scratch, Variation, system->variables.count)};
    for (size_t i = 0; i < euler->count; i++)
        task_each_slice(&euler->items[i], add_edges, &graph);
    graph.variations[system->quantities[QUANTITY_TIME]->number].causes = VARIES_WITH_TIME;
    graph.variations[system->quantities[QUANTITY_PAST_TIME]->number].causes = VARIES_WITH_TIME;
    mark_integrals(system, graph.variations);
    while (spread_causes(&graph))
        continue;
    while (spread_needs(&graph))
        continue;
    return graph.variations;
}

/* Terms */

typedef struct {
    unsigned causes;
    int dt_power; /* A product of fixed factors has DT this many times among them. For any other term it is 0. */
} TermVariation;

static TermVariation variation_of(const System *system, const Variation *variations, const Term *term,
                                  const TermVariation *earlier)
{
    const Reference *read = term_reference(term);
    if (read)
        return (TermVariation){variations[read->variable->number].causes,
                               read->variable == system->quantities[QUANTITY_DT]};
    TermVariation own = {0};
    const bool is_product =
        term->fixed && (is_op(term, OP_MULTIPLY) || is_op(term, OP_DIVIDE) || is_op(term, OP_NEGATE));
    for (int k = 0; k < term->count && !is_impure_call(term); k++) {
        const TermVariation operand = earlier[term->operands[k]->scratch_index];
        own.causes |= operand.causes;
        if (is_product)
            own.dt_power += k && term->op == OP_DIVIDE ? -operand.dt_power : operand.dt_power;
    }
    return own;
}

/* Whatever is divided by DT is an amount for one whole step: the stock that is to be emptied, or the change since the
 * step before. */
static bool is_per_step(const Term *term, TermVariation a, TermVariation b)
{
    return is_op(term, OP_DIVIDE) ? b.dt_power > 0 : is_op(term, OP_MULTIPLY) && (a.dt_power < 0 || b.dt_power < 0);
}

/* A test such as TIME==5 picks out one step, as a pulse does. But if the equation divides by the time, the test may be
 * there to guard against 0, which it must then do in every stage. */
TermRole *variation_find_roles(const System *system, const Variation *variations, const Equation *equation,
                               Arena *scratch)
{
    equation_number_terms(equation);
    TermVariation *terms = NEW_ARRAY(scratch, TermVariation, equation->term_count);
    bool divides_by_time = false;
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        terms[i] = variation_of(system, variations, term, terms);
        divides_by_time |= is_op(term, OP_DIVIDE) && terms[term->operands[1]->scratch_index].causes == VARIES_WITH_TIME;
    }
    bool *held = NEW_ARRAY(scratch, bool, equation->term_count);
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        const bool picks_step = (is_op(term, OP_EQUAL) || is_op(term, OP_UNEQUAL)) &&
                                terms[i].causes == VARIES_WITH_TIME && !divides_by_time;
        held[i] = is_impure_call(term) || picks_step ||
                  (terms[i].causes && term->count == 2 &&
                   is_per_step(term, terms[term->operands[0]->scratch_index], terms[term->operands[1]->scratch_index]));
    }
    return assign_roles(equation, held, scratch);
}
