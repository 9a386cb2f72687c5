/* When a step begins, every variable still has its value at the old time, and so the first slope costs nothing. Each
 * later stage has its own copies of the integrated levels, and of those auxiliaries and rates that lie between these
 * levels, or the time, and some increment. Anything else that a stage reads is held at its value for the old time.
 *
 * Part of an equation may have to be held, as the draw is in NORMAL(0,1)-X.K. That part is moved into a hidden
 * variable, which the equation reads at this step and its stages at the previous one. */
#include "src/compile/back/runge_kutta.h"

#include "runtime/model/frame.h"
#include "runtime/model/routine.h"
#include "runtime/model/term.h"

enum { MAX_SLOPES = 4 };

/* In both methods a stage starts from the slope before it alone, and goes the same fraction of a step in time. */
typedef struct {
    int slopes;
    double fractions[MAX_SLOPES], weights[MAX_SLOPES], total_weight;
} Tableau;

static const Tableau tableaux[] = {
    [METHOD_RK2] = {2, {0, 1}, {1, 1}, 2},
    [METHOD_RK4] = {4, {0, 0.5, 0.5, 1}, {1, 2, 2, 1}, 6},
};

typedef struct {
    bool varies;                           /* It changes from stage to stage. */
    bool needed;                           /* Some increment reads it, directly or through variables that vary. */
    Variable *stages[MAX_SLOPES];          /* If it is both, these are its copies, from stage 1. */
    Variable *kept[WHEN_PAST_OR_ZERO + 1]; /* These hidden variables keep each kind of read of it for the next step. */
} StagedVariable;

typedef struct {
    System *system;
    Arena *scratch;
    const Tableau *tableau;
    StagedVariable *variables; /* These are indexed by number, and cover those that the system had at first. */
    size_t variable_count;
    Equations step, stages[MAX_SLOPES];
} Integrator;

/* Which variables have stages */

static Term *value_of(const Equation *equation)
{
    return equation->terms[equation->term_count - 1];
}

static bool is_impure_call(const Term *term)
{
    return term->kind == TERM_OP && term->op == OP_CALL && !routine_is_pure(term->site_info->site.routine);
}

static void number_terms(const Equation *equation)
{
    for (size_t i = 0; i < equation->term_count; i++)
        equation->terms[i]->scratch_index = i;
}

/* Marks the terms that the value reaches without passing through one that is held. A held term is itself marked. If
 * `held` is NULL, only the impure calls are held. */
static bool *find_reached(const Equation *equation, const bool *held, Arena *scratch)
{
    number_terms(equation);
    bool *reached = NEW_ARRAY(scratch, bool, equation->term_count);
    reached[equation->term_count - 1] = true;
    for (size_t i = equation->term_count; i-- > 0;) {
        const Term *term = equation->terms[i];
        for (int k = 0; reached[i] && !(held ? held[i] : is_impure_call(term)) && k < term->count; k++)
            reached[term->operands[k]->scratch_index] = true;
    }
    return reached;
}

/* The target of an auxiliary's or a rate's equation reads a variable at the same step, outside any impure call. */
typedef struct {
    StagedVariable *reader, *read;
} StageDependence;

typedef struct {
    Integrator *integrator;
    const Equation *last; /* The slices of one equation mostly follow each other. */
    VEC(StageDependence) list;
} StageDependences;

static void add_dependences(EquationSlice slice, void *data)
{
    StageDependences *found = data;
    const Equation *equation = slice.equation;
    if (equation == found->last || equation->skips_step_zero || equation->target.variable->kind == VARIABLE_LEVEL)
        return;
    found->last = equation;
    StagedVariable *variables = found->integrator->variables;
    const bool *reached = find_reached(equation, NULL, found->integrator->scratch);
    for (size_t i = 0; i < equation->term_count; i++) {
        const Reference *read = term_reference(equation->terms[i]);
        if (reached[i] && read && read->when == WHEN_NOW)
            VEC_PUSH(
                found->integrator->scratch, found->list,
                (StageDependence){&variables[equation->target.variable->number], &variables[read->variable->number]});
    }
}

static void mark_integrated_levels(Integrator *integrator)
{
    const Equations *equations = &integrator->system->equations;
    for (size_t i = 0; i < equations->count; i++) {
        const Equation *equation = equations->items[i];
        if (!equation->increment)
            continue;
        integrator->variables[equation->target.variable->number].varies = true;
        const Equation *increment = system_new_equation(integrator->system, (Equation){0}, equation->increment);
        for (size_t k = 0; k < increment->term_count; k++)
            if (term_reference(increment->terms[k]))
                integrator->variables[increment->terms[k]->reference.variable->number].needed = true;
    }
}

/* The dependences are in the order of the schedule, so a second pass is needed only for arrays that read each other. */
static void mark_staged(Integrator *integrator, const Tasks *euler)
{
    StageDependences found = {.integrator = integrator};
    for (size_t i = 0; i < euler->count; i++)
        task_each_slice(&euler->items[i], add_dependences, &found);
    integrator->variables[integrator->system->quantities[QUANTITY_TIME]->number].varies = true;
    mark_integrated_levels(integrator);
    for (bool changed = true; changed;) {
        changed = false;
        for (size_t i = 0; i < found.list.count; i++) {
            const StageDependence forward = found.list.items[i], backward = found.list.items[found.list.count - 1 - i];
            changed |= forward.read->varies && !forward.reader->varies;
            forward.reader->varies |= forward.read->varies;
            changed |= backward.reader->needed && !backward.read->needed;
            backward.read->needed |= backward.reader->needed;
        }
    }
}

static Variable *add_twin(const Integrator *integrator, const Variable *variable)
{
    Variable *twin = system_add_variable(integrator->system, VARIABLE_AUXILIARY, variable->name, variable->span);
    variable_set_shape(twin, variable->shape);
    return twin;
}

static void add_stage_variables(const Integrator *integrator)
{
    for (size_t i = 0; i < integrator->variable_count; i++) {
        StagedVariable *staged = &integrator->variables[i];
        for (int stage = 1; staged->varies && staged->needed && stage < integrator->tableau->slopes; stage++)
            staged->stages[stage] = add_twin(integrator, integrator->system->variables.items[i]);
    }
}

/* Returns the copy of a variable in a stage, or NULL if the variable is held. */
static Variable *stage_of(const Integrator *integrator, const Variable *variable, int stage)
{
    return variable->number < integrator->variable_count ? integrator->variables[variable->number].stages[stage] : NULL;
}

/* New equations */

static void add_to_step(Integrator *integrator, Equation equation, Term *value)
{
    Equation *added = system_new_equation(integrator->system, equation, value);
    VEC_PUSH(integrator->scratch, integrator->step, added);
}

static void add_to_stage(Integrator *integrator, int stage, Equation equation, Term *value)
{
    equation.skips_step_zero = equation.is_stage = true;
    equation.increment = NULL;
    Equation *added = system_new_equation(integrator->system, equation, value);
    VEC_PUSH(integrator->scratch, integrator->stages[stage], added);
}

/* Returns an equation over the same points, whose target is a new variable with an element for each of them. */
static Equation over_same_points(const Integrator *integrator, const Equation *equation)
{
    const Frame frame = {.system = integrator->system, .indices = equation->domain};
    const Variable *own = equation->target.variable;
    Equation result = *equation;
    result.target =
        frame_reference(&frame, frame_add_variable(&frame, VARIABLE_AUXILIARY, own->name, own->span), WHEN_NOW);
    return result;
}

static Equation with_target(const Equation *equation, Variable *variable)
{
    Equation result = *equation;
    result.target.variable = variable;
    return result;
}

/* Returns a copy of a term whose operands are those in `rewritten`, at their own scratch_index. */
static Term *with_operands(System *system, Term *term, Term *const *rewritten)
{
    Term *copy = arena_copy(system->arena, term, 1, sizeof *term);
    copy->operands = NEW_ARRAY(system->arena, Term *, (size_t)term->count);
    for (int k = 0; k < term->count; k++)
        copy->operands[k] = rewritten[term->operands[k]->scratch_index];
    return copy;
}

/* What is held within an equation */

typedef struct {
    bool varies;
    bool is_change; /* It holds a difference between something that varies and something that is held. */
} TermMotion;

static bool is_read_of(const Term *term, const Variable *variable)
{
    return term->kind == TERM_READ && term->reference.variable == variable;
}

/* X.K-X.J and (X.K-OLD.K)/DT measure the change over one step. With only one end moving they would measure it over a
 * step and a half, so they are held whole. */
static bool *find_held(const Integrator *integrator, const Equation *equation)
{
    bool *held = NEW_ARRAY(integrator->scratch, bool, equation->term_count);
    TermMotion *motions = NEW_ARRAY(integrator->scratch, TermMotion, equation->term_count);
    number_terms(equation);
    for (size_t i = 0; i < equation->term_count; i++) {
        const Term *term = equation->terms[i];
        const Reference *read = term_reference(term);
        TermMotion motion = {read && read->when == WHEN_NOW && stage_of(integrator, read->variable, 1), false};
        for (int k = 0; k < term->count; k++) {
            motion.varies |= motions[term->operands[k]->scratch_index].varies;
            motion.is_change |= motions[term->operands[k]->scratch_index].is_change;
        }
        if (term->kind == TERM_OP && term->op == OP_SUBTRACT) {
            const Term *a = term->operands[0], *b = term->operands[1];
            const bool mixed =
                !a->fixed && !b->fixed && motions[a->scratch_index].varies != motions[b->scratch_index].varies;
            motion.is_change |= mixed;
            held[i] = mixed && a->kind == TERM_READ && is_read_of(b, a->reference.variable);
        }
        held[i] |= is_impure_call(term) || (term->kind == TERM_OP && term->op == OP_DIVIDE && motion.is_change &&
                                            is_read_of(term->operands[1], integrator->system->quantities[QUANTITY_DT]));
        motions[i] = held[i] ? (TermMotion){0} : motion;
    }
    return held;
}

/* Moves each held part of an equation into a variable of its own, and returns what remains. */
static Equation *split_held(Integrator *integrator, const Equation *equation)
{
    const bool *held = find_held(integrator, equation), *reached = find_reached(equation, held, integrator->scratch);
    Term **rewritten = NEW_ARRAY(integrator->scratch, Term *, equation->term_count);
    for (size_t i = 0; i < equation->term_count; i++) {
        Term *term = equation->terms[i];
        if (reached[i] && held[i])
            rewritten[i] = term_read(integrator->system, over_same_points(integrator, equation).target, SCALAR);
        else if (reached[i])
            rewritten[i] = term->fixed || !term->count ? term : with_operands(integrator->system, term, rewritten);
    }
    /* Listing the terms of a new equation numbers them anew, so that is left until all are rewritten. */
    for (size_t i = 0; i < equation->term_count; i++)
        if (reached[i] && held[i]) {
            Equation part = *equation;
            part.target = rewritten[i]->reference;
            add_to_step(integrator, part, equation->terms[i]);
        }
    return system_new_equation(integrator->system, *equation, rewritten[equation->term_count - 1]);
}

/* Returns a variable that holds, at each step, what the reference gives then. The clock and a scheme's memory have
 * moved on by the time that the stages are computed, and a value of two steps ago is gone. */
static Variable *kept_copy(Integrator *integrator, const Reference *read)
{
    Variable **kept = &integrator->variables[read->variable->number].kept[read->when];
    if (*kept)
        return *kept;
    *kept = add_twin(integrator, read->variable);
    const Frame frame = {.system = integrator->system, .shape = read->variable->shape};
    add_to_step(integrator,
                (Equation){.target = frame_reference(&frame, *kept, WHEN_NOW), .domain = frame_domain(&frame)},
                term_read(integrator->system, frame_reference(&frame, read->variable, read->when), frame.shape));
    return *kept;
}

/* The stages */

/* Returns what a stage reads in place of a reference. An increment reads previous values for present ones. */
static Reference read_in_stage(Integrator *integrator, Reference read, int stage, bool in_increment)
{
    Variable *copy = stage_of(integrator, read.variable, stage);
    if (copy && (in_increment || read.when == WHEN_NOW))
        return (Reference){copy, WHEN_NOW, read.subscripts};
    if (!in_increment && (read.when != WHEN_NOW || read.variable->kind == VARIABLE_EXTERNAL))
        read.variable = kept_copy(integrator, &read);
    read.when = WHEN_PAST;
    return read;
}

/* A stage gives no alerts, because its values are only trials. */
static Term *value_in_stage(Integrator *integrator, const Equation *equation, int stage, bool in_increment)
{
    System *system = integrator->system;
    Term **rewritten = NEW_ARRAY(integrator->scratch, Term *, equation->term_count);
    number_terms(equation);
    for (size_t i = 0; i < equation->term_count; i++) {
        Term *term = equation->terms[i];
        if (term->fixed) {
            rewritten[i] = term;
        } else if (term->kind == TERM_OP && term->op == OP_ALERT) {
            rewritten[i] = rewritten[term->operands[1]->scratch_index];
        } else {
            rewritten[i] = with_operands(system, term, rewritten);
            if (term_reference(term))
                rewritten[i]->reference = read_in_stage(integrator, term->reference, stage, in_increment);
        }
    }
    return rewritten[equation->term_count - 1];
}

static void add_computed(Integrator *integrator, const Equation *equation)
{
    Equation *moving = split_held(integrator, equation);
    VEC_PUSH(integrator->scratch, integrator->step, moving);
    for (int stage = 1; stage < integrator->tableau->slopes; stage++)
        add_to_stage(integrator, stage, with_target(moving, stage_of(integrator, moving->target.variable, stage)),
                     value_in_stage(integrator, moving, stage, false));
}

/* Returns a term for a level's increment in a stage. It is stored if the next stage reads it too. */
static Term *slope_in_stage(Integrator *integrator, const Equation *level, const Equation *increment, int stage)
{
    Term *slope = stage ? value_in_stage(integrator, increment, stage, true) : value_of(increment);
    if (slope->kind == TERM_READ || slope->fixed || stage + 1 == integrator->tableau->slopes)
        return slope;
    const Equation stored = over_same_points(integrator, level);
    add_to_stage(integrator, stage, stored, slope);
    return term_read(integrator->system, stored.target, SCALAR);
}

static Term *scaled(System *system, Term *term, double factor)
{
    return term_binary(system, OP_MULTIPLY, term, term_number(system, factor));
}

/* Gives a level's copy in a stage its equation, if it has such a copy. With no slope the level stays where it was. */
static void advance_level(Integrator *integrator, const Equation *level, int stage, Term *slope)
{
    System *system = integrator->system;
    Variable *copy = stage_of(integrator, level->target.variable, stage);
    if (!copy)
        return;
    Term *old = term_read(system, (Reference){level->target.variable, WHEN_PAST, level->target.subscripts}, SCALAR);
    add_to_stage(integrator, stage, with_target(level, copy),
                 slope ? term_binary(system, OP_ADD, old, scaled(system, slope, integrator->tableau->fractions[stage]))
                       : old);
}

static bool reads_stages(const Integrator *integrator, const Equation *increment)
{
    for (size_t i = 0; i < increment->term_count; i++)
        if (term_reference(increment->terms[i]) && stage_of(integrator, increment->terms[i]->reference.variable, 1))
            return true;
    return false;
}

/* Where the slope is the same in all stages, Euler's step is exact, and is kept. */
static void add_level(Integrator *integrator, Equation *level)
{
    System *system = integrator->system;
    const Tableau *tableau = integrator->tableau;
    const Equation *increment = level->increment ? system_new_equation(system, (Equation){0}, level->increment) : NULL;
    if (!increment || !reads_stages(integrator, increment)) {
        for (int stage = 1; stage < tableau->slopes; stage++)
            advance_level(integrator, level, stage, level->increment);
        VEC_PUSH(integrator->scratch, integrator->step, level);
        return;
    }
    Term *sum = NULL;
    for (int stage = 0; stage < tableau->slopes; stage++) {
        Term *slope = slope_in_stage(integrator, level, increment, stage);
        if (stage + 1 < tableau->slopes)
            advance_level(integrator, level, stage + 1, slope);
        slope = scaled(system, slope, tableau->weights[stage]);
        sum = sum ? term_binary(system, OP_ADD, sum, slope) : slope;
    }
    Term *mean = term_binary(system, OP_DIVIDE, sum, term_number(system, tableau->total_weight));
    add_to_step(integrator, *level, term_binary(system, OP_ADD, value_of(level)->operands[0], mean));
}

/* The clock has already moved on to the end of the step. */
static void add_times(Integrator *integrator)
{
    System *system = integrator->system;
    for (int stage = 1; stage < integrator->tableau->slopes; stage++) {
        Variable *copy = stage_of(integrator, system->quantities[QUANTITY_TIME], stage);
        const double fraction = integrator->tableau->fractions[stage];
        Term *elapsed = scaled(system, term_quantity(system, QUANTITY_DT), fraction);
        if (copy)
            add_to_stage(integrator, stage, (Equation){.target.variable = copy},
                         fraction == 1
                             ? term_quantity(system, QUANTITY_TIME)
                             : term_binary(system, OP_ADD, term_quantity(system, QUANTITY_PAST_TIME), elapsed));
    }
}

Equations runge_kutta_equations(System *system, const Tasks *euler, Arena *scratch)
{
    const size_t count = system->variables.count;
    Integrator integrator = {system, scratch, &tableaux[system->method], NEW_ARRAY(scratch, StagedVariable, count),
                             .variable_count = count};
    mark_staged(&integrator, euler);
    add_stage_variables(&integrator);
    add_times(&integrator);
    for (size_t i = 0; i < system->equations.count; i++) {
        Equation *equation = system->equations.items[i];
        if (equation->target.variable->kind == VARIABLE_LEVEL)
            add_level(&integrator, equation);
        else if (stage_of(&integrator, equation->target.variable, 1))
            add_computed(&integrator, equation);
        else
            VEC_PUSH(scratch, integrator.step, equation);
    }
    for (int stage = 0; stage < integrator.tableau->slopes; stage++)
        for (size_t i = 0; i < integrator.stages[stage].count; i++)
            VEC_PUSH(scratch, integrator.step, integrator.stages[stage].items[i]);
    return integrator.step;
}
