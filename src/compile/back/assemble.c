#include "src/compile/back/assemble.h"

#include "src/compile/back/layout.h"
#include "src/compile/back/start.h"

/* Levels come first, and hidden ones before them, since they read previous values that are then still in place.
 * Loops come before single elements, so that it is a loop that copies an array to its shadow. */
static int precedence(const Equation *equation)
{
    const Variable *variable = equation->target.variable;
    if (variable->kind != VARIABLE_LEVEL)
        return 3;
    return variable->hidden && !variable->local ? 0 : equation->domain.count ? 1 : 2;
}

static Equations step_equations(const System *system, Arena *arena)
{
    Equations sorted = {NEW_ARRAY(arena, Equation *, system->equations.count), 0, system->equations.count};
    for (int turn = 0; turn <= 3; turn++)
        for (size_t i = 0; i < system->equations.count; i++)
            if (precedence(system->equations.items[i]) == turn)
                sorted.items[sorted.count++] = system->equations.items[i];
    return sorted;
}

static void order_demand(Scheduler scheduler, Demand *demand)
{
    Equations hidden = demand->equations;
    if (--hidden.count)
        demand->tasks = schedule(scheduler, &hidden, PASS_STEP);
}

Order assemble_order(const System *system, const Demands *demands, Arena *scratch, Diagnostics *diagnostics)
{
    Order order = {0};
    const size_t errors = diagnostics->errors;
    const Equations step = step_equations(system, scratch);
    const Scheduler scheduler = scheduler_new(system, scratch, diagnostics);
    order.step = schedule(scheduler, &step, PASS_STEP);
    for (size_t i = 0; i < demands->count; i++)
        order_demand(scheduler, demands->items[i]);

    /* A loop in the step would be found again in the start, with a hint that does not help. */
    if (diagnostics->errors == errors) {
        const Equations start = start_equations(system, demands, scratch);
        order.start = schedule(scheduler, &start, PASS_START);
    }
    return order;
}

typedef struct {
    Arena *arena;
    VEC(const Variable *) variables;
} Targets;

static void add_target(Part part, void *data)
{
    Targets *targets = data;
    VEC_PUSH(targets->arena, targets->variables, part.equation->target.variable);
}

static void add_stage(Emitter *emitter, const Targets *targets)
{
    Model *model = emitter->model;
    const size_t count = targets->variables.count;
    const Stage stage = {arena_copy(model->arena, targets->variables.items, count, sizeof(Variable *)), count,
                         emit_finish(emitter)};
    VEC_PUSH(model->arena, model->start, stage);
}

/* A level with no initial value has an empty stage, at which a run can set it. */
static void assemble_start(Emitter *emitter, const Tasks *tasks, Arena *scratch)
{
    const System *system = &emitter->model->system;
    Targets targets = {.arena = scratch};
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        if (variable->kind != VARIABLE_LEVEL || variable->initials.count)
            continue;
        targets.variables.count = 0;
        VEC_PUSH(scratch, targets.variables, variable);
        add_stage(emitter, &targets);
    }
    for (size_t i = 0; i < tasks->count; i++) {
        targets.variables.count = 0;
        task_each_part(&tasks->items[i], add_target, &targets);
        emit_task(emitter, &tasks->items[i]);
        add_stage(emitter, &targets);
    }
}

/* A derived variable is made after those that it reads, so their own order serves. */
static Instructions assemble_derived(Emitter *emitter, size_t first)
{
    const System *system = &emitter->model->system;
    for (size_t i = first; i < system->variables.count; i++)
        if (system->variables.items[i]->kind == VARIABLE_DERIVED)
            emit_equation(emitter, system->variables.items[i]->initials.items[0]);
    const Instructions code = emitter->code;
    emitter->code = (Instructions){0};
    return code;
}

static bool is_in_first(const Equation *equation)
{
    return !equation->after_start && equation->target.variable->kind != VARIABLE_LEVEL;
}

/* Without what step 0 leaves out. */
static Tasks first_tasks(const Tasks *tasks, Arena *arena)
{
    Tasks kept = {0};
    for (size_t i = 0; i < tasks->count; i++) {
        Task task = tasks->items[i];
        if (task.recurrence) {
            task.recurrence = arena_copy(arena, task.recurrence, 1, sizeof *task.recurrence);
            task.recurrence->body = first_tasks(&task.recurrence->body, arena);
        }
        if (task.recurrence ? task.recurrence->body.count != 0 : is_in_first(task.part.equation))
            VEC_PUSH(arena, kept, task);
    }
    return kept;
}

typedef struct {
    Emitter *emitter;
    bool *copied; /* by the number of a variable */
} Shadowing;

static void copy_to_shadow(const Shadowing *shadowing, const Variable *variable)
{
    const Slot shadow = shadowing->emitter->shadows[variable->number];
    if (!shadow || shadowing->copied[variable->number])
        return;
    shadowing->copied[variable->number] = true;
    const Op op = variable->count == 1 ? OP_MOVE : OP_COPY;
    emit_instruction(shadowing->emitter,
                     (Instruction){op, shadow, variable->slot, op == OP_COPY ? variable->count : 0, 0});
}

static void copy_for_part(Part part, void *data)
{
    for (size_t i = 0; i < part.equation->term_count; i++) {
        const Reference *read = term_reference(part.equation->terms[i]);
        if (read && read->when != WHEN_NOW)
            copy_to_shadow(data, read->variable);
    }
    copy_to_shadow(data, part.equation->target.variable);
}

/* A variable is copied to its shadow as late as can be, since it is then about to be in the cache anyway. */
static Code assemble_step(Emitter *emitter, const Tasks *tasks, Pass pass, Arena *scratch)
{
    const System *system = &emitter->model->system;
    Shadowing shadowing = {emitter, NEW_ARRAY(scratch, bool, system->variables.count)};
    emitter->pass = pass;
    for (size_t i = 0; i < tasks->count; i++) {
        task_each_part(&tasks->items[i], copy_for_part, &shadowing);
        emit_task(emitter, &tasks->items[i]);
    }
    for (size_t i = 0; i < system->variables.count; i++)
        copy_to_shadow(&shadowing, system->variables.items[i]);

    Instruction *code = emitter->code.items;
    for (size_t i = 1; i < emitter->code.count; i++)
        if (code[i - 1].op == OP_COPY && code[i].op == OP_LOOP)
            code[i - 1].c = 1;
    return emit_finish(emitter);
}

static Draw find_draw(const Model *model, const Demand *demand)
{
    const Code code = demand->formula.code;
    if (code.count != 1 || code.items->op != OP_CALL || demand->equations.count != 1)
        return (Draw){0};
    const Site *site = &model->sites.items[code.items->c];
    if (!site->routine->random || site->list_count || site->argument_count < 1 || site->argument_count > 2)
        return (Draw){0};
    return (Draw){site->routine->call,
                  code.items->c,
                  site->memory,
                  {site->arguments[0], site->arguments[site->argument_count - 1]}};
}

static void assemble_demand(Emitter *emitter, Demand *demand)
{
    for (size_t i = 0; i < demand->tasks.count; i++)
        emit_task(emitter, &demand->tasks.items[i]);
    demand->formula.slot = emit_value(emitter, demand->equations.items[demand->equations.count - 1]);
    demand->formula.code = emit_finish(emitter);
    demand->formula.draw = find_draw(emitter->model, demand);
}

void assemble_code(Model *model, const Order *order, const Demands *demands, Arena *scratch)
{
    lay_out_variables(model, &order->step);
    Emitter emitter = {
        .model = model, .shadows = lay_out_shadows(model, &order->step, demands, scratch), .pass = PASS_START};
    assemble_start(&emitter, &order->start, scratch);

    Instructions fixed = assemble_derived(&emitter, 0);
    emitter.hoisted = &fixed;
    const Tasks first = first_tasks(&order->step, scratch);
    model->first = assemble_step(&emitter, &first, PASS_FIRST, scratch);
    model->step = assemble_step(&emitter, &order->step, PASS_STEP, scratch);
    for (size_t i = 0; i < demands->count; i++)
        assemble_demand(&emitter, demands->items[i]);

    emitter.hoisted = NULL;
    emitter.code = fixed;
    model->fixed = emit_finish(&emitter);
}

const Slot *assemble_late_demand(Model *model, Demand *demand, size_t first_variable, Diagnostics *diagnostics)
{
    const System *system = &model->system;
    order_demand(scheduler_new(system, model->arena, diagnostics), demand);
    for (size_t i = first_variable; i < system->variables.count; i++)
        system->variables.items[i]->slot = model_add_slots(model, system->variables.items[i]->count);
    const Demands demands = {&demand, 1, 1};
    Emitter emitter = {.model = model, .shadows = lay_out_shadows(model, &(Tasks){0}, &demands, model->arena)};
    emitter.pass = PASS_STEP;
    emitter.code = assemble_derived(&emitter, first_variable);
    assemble_demand(&emitter, demand);
    return emitter.shadows;
}
