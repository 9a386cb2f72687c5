/* Each use spreads from some equations to what they read, and on through whatever must be computed for that. */
#include "src/compile/back/uses.h"

#include "src/compile/back/slice.h"

typedef struct {
    Arena *arena;
    uint8_t *uses;
    VariableUse use;
    VEC(const Equations *) worklist;
} UseMarker;

/* The start computes a rate or an auxiliary by its own equation, unless it has an initial value. */
static void mark_variable(UseMarker *marker, const Variable *variable)
{
    if (marker->uses[variable->number] & marker->use)
        return;
    marker->uses[variable->number] |= marker->use;
    if (variable->kind == VARIABLE_DERIVED)
        VEC_PUSH(marker->arena, marker->worklist, &variable->initials);
    else if (marker->use == USED_BY_START && !variable->initials.count && variable->kind != VARIABLE_LEVEL)
        VEC_PUSH(marker->arena, marker->worklist, &variable->equations);
}

static void mark_reads(UseMarker *marker, const Equations *first)
{
    VEC_PUSH(marker->arena, marker->worklist, first);
    while (marker->worklist.count) {
        const Equations *equations = marker->worklist.items[--marker->worklist.count];
        for (size_t i = 0; i < equations->count; i++)
            for (size_t k = 0; k < equations->items[i]->term_count; k++) {
                const Reference *read = term_reference(equations->items[i]->terms[k]);
                if (read)
                    mark_variable(marker, read->variable);
            }
    }
}

const uint8_t *uses_find(const System *system, const FormulaBuilders *formulas, Arena *scratch)
{
    UseMarker marker = {scratch, NEW_ARRAY(system->arena, uint8_t, system->variables.count), .use = USED_BY_START};
    for (size_t i = 0; i < system->variables.count; i++)
        if (system->variables.items[i]->kind != VARIABLE_DERIVED)
            mark_reads(&marker, &system->variables.items[i]->initials);
    mark_variable(&marker, system->quantities[QUANTITY_WARMUP]);

    marker.use = USED_BY_STEPS;
    mark_reads(&marker, &system->equations);
    for (size_t i = 0; i < formulas->count; i++)
        mark_reads(&marker, &formulas->items[i]->equations);
    mark_variable(&marker, system->quantities[QUANTITY_LENGTH]);
    mark_variable(&marker, system->quantities[QUANTITY_PRINT_PERIOD]);
    mark_variable(&marker, system->quantities[QUANTITY_PLOT_PERIOD]);
    return marker.uses;
}
