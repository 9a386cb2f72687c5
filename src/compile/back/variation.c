/* A cause of change passes from each variable to those that read it, and a need passes the other way. */
#include "src/compile/back/variation.h"

#include "runtime/model/term.h"
#include "src/compile/back/slice.h"

bool variation_is_lag(const System *system, const Equation *level)
{
    const Term *value = level->terms[level->term_count - 1];
    return value->kind == TERM_READ &&
           (value->reference.when != WHEN_NOW || value->reference.variable == system->quantities[QUANTITY_PAST_TIME]);
}

typedef struct FlagEdge {
    size_t target;
    const struct FlagEdge *next;
} FlagEdge;

/* The flags of each variable pass along its edges. Both arrays are indexed by number. */
typedef struct {
    unsigned *flags;
    const FlagEdge **edges;
} FlagGraph;

static FlagGraph new_graph(Arena *arena, size_t count)
{
    return (FlagGraph){NEW_ARRAY(arena, unsigned, count), NEW_ARRAY(arena, const FlagEdge *, count)};
}

static void add_edge(Arena *arena, FlagGraph graph, const Variable *from, const Variable *to)
{
    const FlagEdge edge = {to->number, graph.edges[from->number]};
    graph.edges[from->number] = arena_copy(arena, &edge, 1, sizeof edge);
}

static void spread_flags(Arena *arena, FlagGraph graph, size_t count)
{
    VEC(size_t) pending = {0};
    for (size_t i = 0; i < count; i++)
        if (graph.flags[i])
            VEC_PUSH(arena, pending, i);
    while (pending.count) {
        const size_t from = pending.items[--pending.count];
        for (const FlagEdge *edge = graph.edges[from]; edge; edge = edge->next)
            if (graph.flags[from] & ~graph.flags[edge->target]) {
                graph.flags[edge->target] |= graph.flags[from];
                VEC_PUSH(arena, pending, edge->target);
            }
    }
}

/* What only an impure call reads makes no edge, because that call is held. */
static void add_edges(Arena *scratch, FlagGraph causes, FlagGraph needs, const Equation *equation)
{
    equation_number_terms(equation);
    bool *reached = NEW_ARRAY(scratch, bool, equation->term_count);
    reached[equation->term_count - 1] = true;
    for (size_t i = equation->term_count; i-- > 0;) {
        const Term *term = equation->terms[i];
        if (!reached[i] || term_is_impure_call(term))
            continue;
        for (int k = 0; k < term->count; k++)
            reached[term->operands[k]->scratch_index] = true;
        const Reference *read = term_reference(term);
        if (read)
            add_edge(scratch, causes, read->variable, equation->target.variable);
        if (read && read->when == WHEN_NOW)
            add_edge(scratch, needs, equation->target.variable, read->variable);
    }
}

static void mark_integral(System *system, FlagGraph causes, FlagGraph needs, const Equation *level)
{
    causes.flags[level->target.variable->number] = VARIES_WITH_LEVELS;
    const Equation *increment = system_new_equation(system, (Equation){0}, level->increment);
    for (size_t i = 0; i < increment->term_count; i++)
        if (term_reference(increment->terms[i]))
            needs.flags[increment->terms[i]->reference.variable->number] = true;
}

Variation *variation_find(System *system, Arena *scratch)
{
    const size_t count = system->variables.count;
    const FlagGraph causes = new_graph(scratch, count), needs = new_graph(scratch, count);
    for (size_t i = 0; i < system->equations.count; i++) {
        const Equation *equation = system->equations.items[i];
        const bool is_level = equation->target.variable->kind == VARIABLE_LEVEL;
        if (equation->increment)
            mark_integral(system, causes, needs, equation);
        else if (is_level ? variation_is_lag(system, equation) : !equation->skips_step_zero)
            add_edges(scratch, causes, needs, equation);
    }
    causes.flags[system->quantities[QUANTITY_TIME]->number] = VARIES_WITH_TIME;
    causes.flags[system->quantities[QUANTITY_PAST_TIME]->number] = VARIES_WITH_TIME;
    spread_flags(scratch, causes, count);
    spread_flags(scratch, needs, count);
    Variation *variations = NEW_ARRAY(scratch, Variation, count);
    for (size_t i = 0; i < count; i++)
        variations[i] = (Variation){causes.flags[i], needs.flags[i] != 0};
    return variations;
}
