/* A model keeps a clause only as code, so the variables that it reads are found from the slots of its operands. */
#include "src/analyse/couplings.h"

#include "runtime/base/memory.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/inputs.h"

#include <stdlib.h>

typedef struct {
    Arena *arena;
    const Model *model;
    VEC(const Variable *) by_slot; /* These are the named variables, sorted for a binary search. */
    int object;                    /* The clauses of this object are being read. */
    Couplings couplings;
} CouplingSearch;

static int compare_slots(const void *a, const void *b)
{
    const Slot first = (*(const Variable *const *)a)->slot, second = (*(const Variable *const *)b)->slot;
    return (first > second) - (first < second);
}

static void add_coupling(CouplingSearch *search, Coupling coupling)
{
    coupling.object = search->object;
    VEC_PUSH(search->arena, search->couplings, coupling);
}

static void read_slot(CouplingSearch *search, Slot slot)
{
    size_t low = 0, high = search->by_slot.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        const Variable *variable = search->by_slot.items[middle];
        if (slot < variable->slot) {
            high = middle;
        } else if (slot - variable->slot >= variable->count) {
            low = middle + 1;
        } else {
            add_coupling(search, (Coupling){COUPLING_READS_VARIABLE, .variable = variable});
            return;
        }
    }
}

/* Returns how many of an instruction's operands, from the first, are slots that it reads. */
static size_t slots_read(Op op)
{
    switch (op) {
#define X(name, operands, value)                                                                                       \
    case OP_##name:                                                                                                    \
        return operands;
        IR_ARITHMETIC(X) /* NOLINT(bugprone-branch-clone) */
#undef X
    case OP_BINARY:
    case OP_ALERT:
    case OP_LOOKUP:
        return 2;
    default:
        return op < OP_CALL;
    }
}

static void read_call(CouplingSearch *search, const Site *site)
{
    for (int i = 0; i < site->argument_count; i++)
        read_slot(search, site->arguments[i]);
    const int inspected = inputs_inspected_object(site);
    if (inspected >= 0)
        add_coupling(search, (Coupling){COUPLING_INSPECTS_OBJECT, .other_object = inspected});
}

static void read_formula(CouplingSearch *search, const Formula *formula)
{
    if (!formula)
        return;
    read_slot(search, formula->slot);
    for (size_t i = 0; i < formula->code.count; i++) {
        const Instruction *instruction = &formula->code.items[i];
        const Operand operands[] = {instruction->a, instruction->b, instruction->c};
        for (size_t j = 0; j < COUNT_OF(operands) && j < slots_read(instruction->op); j++)
            read_slot(search, operands[j]);
        if (instruction->op == OP_CALL)
            read_call(search, &search->model->sites.items[instruction->c]);
    }
}

static void read_formulas(CouplingSearch *search, const Formula *const *formulas, size_t count)
{
    for (size_t i = 0; i < count; i++)
        read_formula(search, formulas[i]);
}

static void read_assignments(CouplingSearch *search, const Assignments *assignments)
{
    for (const Assignment *assignment = assignments->items; assignment < VEC_END(*assignments); assignment++) {
        if (assignment->kind == ASSIGN_MEMORY)
            add_coupling(search, (Coupling){COUPLING_SETS_MEMORY, .variable = assignment->variable});
        if (assignment->kind == ASSIGN_TALLY)
            add_coupling(search, (Coupling){COUPLING_FEEDS_TALLY, .other_object = assignment->index});
        read_formula(search, assignment->value);
        read_formula(search, assignment->element);
    }
}

static void read_needs(CouplingSearch *search, const Needs *needs)
{
    for (const Need *need = needs->items; need < VEC_END(*needs); need++) {
        read_formula(search, need->resource);
        read_formula(search, need->units);
    }
}

static void read_object(CouplingSearch *search, const Object *object)
{
    const Formula *const formulas[] = {object->size, object->capacity, object->priority};
    read_formulas(search, formulas, COUNT_OF(formulas));
    for (int k = 0; k < object->intake_count; k++)
        read_formula(search, object->intakes[k].patience);
}

static void read_station(CouplingSearch *search, const Station *station)
{
    const Formula *const formulas[] = {station->delay,
                                       station->condition,
                                       station->batch,
                                       station->exit.choice,
                                       station->leave,
                                       station->match,
                                       station->alternative ? station->alternative->choice : NULL};
    search->object = station->object;
    read_formulas(search, formulas, COUNT_OF(formulas));
    read_needs(search, &station->uses);
    read_needs(search, &station->keeps);
    read_needs(search, &station->frees);
    read_assignments(search, &station->on_start);
    read_assignments(search, &station->exit.assignments);
}

static void read_source(CouplingSearch *search, const SignalSource *source)
{
    const Formula *const formulas[] = {source->interval, source->rate,  source->start,     source->until,
                                       source->count,    source->batch, source->condition, source->exit.choice};
    search->object = source->object;
    read_formulas(search, formulas, COUNT_OF(formulas));
    read_assignments(search, &source->exit.assignments);
}

static void read_failure(CouplingSearch *search, const Failure *failure)
{
    const Formula *const formulas[] = {failure->uptime, failure->repair, failure->condition, failure->priority};
    search->object = failure->object;
    read_formulas(search, formulas, COUNT_OF(formulas));
    read_needs(search, &failure->uses);
    read_assignments(search, &failure->on_start);
    read_assignments(search, &failure->assignments);
}

static void read_scheme(CouplingSearch *search, const Scheme *scheme)
{
    for (search->object = 0; search->object < (int)scheme->objects.count; search->object++)
        read_object(search, &scheme->objects.items[search->object]);
    for (size_t i = 0; i < scheme->stations.count; i++)
        read_station(search, &scheme->stations.items[i]);
    for (size_t i = 0; i < scheme->sources.count; i++)
        read_source(search, &scheme->sources.items[i]);
    for (size_t i = 0; i < scheme->failures.count; i++)
        read_failure(search, &scheme->failures.items[i]);
}

Couplings couplings_find(const Model *model, Arena *arena)
{
    const System *system = &model->system;
    CouplingSearch search = {.arena = arena, .model = model};
    for (size_t i = 0; i < system->variables.count; i++)
        if (!system->variables.items[i]->hidden)
            VEC_PUSH(arena, search.by_slot, system->variables.items[i]);
    if (search.by_slot.count > 1)
        qsort(search.by_slot.items, search.by_slot.count, sizeof(const Variable *), compare_slots);
    read_scheme(&search, model->scheme);
    return search.couplings;
}
