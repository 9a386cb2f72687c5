#include "src/compile/back/codegen.h"

#include "src/compile/back/layout.h"
#include "src/compile/back/runge_kutta.h"
#include "src/compile/back/start.h"
#include "src/compile/back/uses.h"

/* Equations with lower numbers go first, where the reads leave a choice. The stages of a Runge-Kutta step come first.
 * Then come the levels, and hidden ones before the rest, since they read previous values that are then still in place.
 * Arrays come before single elements, so that the copy of an array to its shadow directly precedes a loop. */
static int step_priority(const Equation *equation)
{
    const Variable *variable = equation->target.variable;
    if (variable->kind != VARIABLE_LEVEL)
        return equation->is_stage ? -1 : 3;
    return variable->hidden && !variable->user_written ? 0 : equation->domain.count ? 1 : 2;
}

static Tasks schedule_step(Scheduler scheduler, const Equations *equations)
{
    Equations sorted = {NEW_ARRAY(scheduler.arena, Equation *, equations->count), 0, equations->count};
    for (int priority = -1; priority <= 3; priority++)
        for (size_t i = 0; i < equations->count; i++)
            if (step_priority(equations->items[i]) == priority)
                sorted.items[sorted.count++] = equations->items[i];
    return schedule_equations(scheduler, &sorted, PASS_STEP);
}

static void schedule_formula(Scheduler scheduler, FormulaBuilder *builder)
{
    Equations hidden = builder->equations;
    if (--hidden.count)
        builder->tasks = schedule_equations(scheduler, &hidden, PASS_STEP);
}

ModelSchedule codegen_schedule(const System *system, const FormulaBuilders *formulas, bool is_foreign, Arena *scratch,
                               Diagnostics *diagnostics)
{
    ModelSchedule schedule = {0};
    const size_t errors = diagnostics->errors;
    Scheduler scheduler = scheduler_new(system, scratch, diagnostics);
    scheduler.is_foreign = is_foreign;
    schedule.step = schedule_step(scheduler, &system->equations);
    for (size_t i = 0; i < formulas->count; i++)
        schedule_formula(scheduler, formulas->items[i]);

    /* A loop in the step would be found again in the start, with a hint that does not help. */
    if (diagnostics->errors == errors) {
        const StartPass start = start_pass_find(system, formulas, scratch);
        schedule.start_value_used = start.value_used;
        schedule.start = schedule_equations(scheduler, &start.equations, PASS_START);
    }
    return schedule;
}

void codegen_add_stages(System *system, ModelSchedule *schedule, Arena *scratch, Diagnostics *diagnostics)
{
    const Equations step = runge_kutta_equations(system, &schedule->start, &schedule->step, scratch);
    schedule->step = schedule_step(scheduler_new(system, scratch, diagnostics), &step);
}

typedef struct {
    Arena *arena;
    VEC(const Variable *) variables;
} Targets;

static void add_target(EquationSlice slice, void *data)
{
    Targets *targets = data;
    VEC_PUSH(targets->arena, targets->variables, slice.equation->target.variable);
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
static void generate_start(Emitter *emitter, const Tasks *tasks, Arena *scratch)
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
    VEC_RESERVE(emitter->model->arena, emitter->model->start, tasks->count);
    for (size_t i = 0; i < tasks->count; i++) {
        targets.variables.count = 0;
        task_each_slice(&tasks->items[i], add_target, &targets);
        emit_task(emitter, &tasks->items[i]);
        add_stage(emitter, &targets);
    }
}

/* A derived variable is created after those that it reads, so they can be computed in the order of their numbers. */
static Instructions generate_derived(Emitter *emitter, size_t first)
{
    const System *system = &emitter->model->system;
    for (size_t i = first; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        for (size_t k = 0; variable->kind == VARIABLE_DERIVED && k < variable->initials.count; k++)
            emit_equation(emitter, variable->initials.items[k]);
    }
    const Instructions code = emitter->code;
    emitter->code = (Instructions){0};
    return code;
}

static bool is_in_step_zero(const Equation *equation)
{
    return !equation->skips_step_zero && equation->target.variable->kind != VARIABLE_LEVEL;
}

/* Returns the tasks without those that step 0 leaves out. */
static Tasks step_zero_tasks(const Tasks *tasks, Arena *arena)
{
    Tasks kept = {0};
    VEC_RESERVE(arena, kept, tasks->count);
    for (size_t i = 0; i < tasks->count; i++) {
        Task task = tasks->items[i];
        if (task.recurrence) {
            task.recurrence = arena_copy(arena, task.recurrence, 1, sizeof *task.recurrence);
            task.recurrence->body = step_zero_tasks(&task.recurrence->body, arena);
        }
        if (task.recurrence ? task.recurrence->body.count != 0 : is_in_step_zero(task.slice.equation))
            VEC_PUSH(arena, kept, task);
    }
    return kept;
}

typedef struct {
    Emitter *emitter;
    bool *copied; /* This tells, by variable number, whether the copy has been emitted. */
} ShadowCopier;

static void copy_to_shadow(const ShadowCopier *copier, const Variable *variable)
{
    const Slot shadow = copier->emitter->shadows[variable->number];
    if (!shadow || copier->copied[variable->number])
        return;
    copier->copied[variable->number] = true;
    const Op op = variable->count == 1 ? OP_MOVE : OP_COPY;
    emit_instruction(copier->emitter,
                     (Instruction){op, shadow, variable->slot, op == OP_COPY ? variable->count : 0, 0});
}

static void copy_for_slice(EquationSlice slice, void *data)
{
    for (size_t i = 0; i < slice.equation->term_count; i++) {
        const Reference *read = term_reference(slice.equation->terms[i]);
        if (read && read->when != WHEN_NOW)
            copy_to_shadow(data, read->variable);
    }
    copy_to_shadow(data, slice.equation->target.variable);
}

static size_t count_shadows(const Emitter *emitter)
{
    size_t count = 0;
    for (size_t i = 0; i < emitter->model->system.variables.count; i++)
        count += emitter->shadows[i] != 0;
    return count;
}

/* A variable is copied to its shadow as late as possible, since it is then about to be in the cache anyway. */
static Code generate_step(Emitter *emitter, const Tasks *tasks, Pass pass, Arena *scratch)
{
    const System *system = &emitter->model->system;
    ShadowCopier copier = {emitter, NEW_ARRAY(scratch, bool, system->variables.count)};
    emitter->pass = pass;
    emit_reserve(emitter, tasks, count_shadows(emitter));
    for (size_t i = 0; i < tasks->count; i++) {
        task_each_slice(&tasks->items[i], copy_for_slice, &copier);
        emit_task(emitter, &tasks->items[i]);
    }
    for (size_t i = 0; i < system->variables.count; i++)
        copy_to_shadow(&copier, system->variables.items[i]);

    Instruction *code = emitter->code.items;
    for (size_t i = 1; i < emitter->code.count; i++)
        if (code[i - 1].op == OP_COPY && code[i].op == OP_LOOP)
            code[i - 1].c = 1;
    return emit_finish(emitter);
}

/* An argument that the routine does not take is slot 0, which is never NaN. */
static DirectCall find_direct_call(const Model *model, const FormulaBuilder *builder)
{
    const Code code = builder->formula.code;
    if (code.count != 1 || code.items->op != OP_CALL || builder->equations.count != 1)
        return (DirectCall){0};
    const Site *site = &model->sites.items[code.items->c];
    if (!(site->routine->random || site->routine->reads_signal) || site->list_count || site->argument_count > 2)
        return (DirectCall){0};
    DirectCall direct = {site->routine->call, code.items->c, site->memory, {0}};
    for (int i = 0; i < site->argument_count; i++)
        direct.arguments[i] = site->arguments[i];
    return direct;
}

static void generate_formula(Emitter *emitter, FormulaBuilder *builder)
{
    for (size_t i = 0; i < builder->tasks.count; i++)
        emit_task(emitter, &builder->tasks.items[i]);
    builder->formula.slot = emit_value(emitter, builder->equations.items[builder->equations.count - 1]);
    builder->formula.code = emit_finish(emitter);
    builder->formula.direct = find_direct_call(emitter->model, builder);
}

void codegen_model(Model *model, const ModelSchedule *schedule, const FormulaBuilders *formulas, Arena *scratch)
{
    model->uses = uses_find(&model->system, formulas, scratch);
    layout_assign_slots(model, &schedule->step);
    Emitter emitter = {.model = model,
                       .shadows = layout_assign_shadows(model, &schedule->step, formulas, scratch),
                       .pass = PASS_START};
    generate_start(&emitter, &schedule->start, scratch);

    Instructions fixed = generate_derived(&emitter, 0);
    emitter.hoisted = &fixed;
    const Tasks first = step_zero_tasks(&schedule->step, scratch);
    model->first = generate_step(&emitter, &first, PASS_FIRST, scratch);
    model->step = generate_step(&emitter, &schedule->step, PASS_STEP, scratch);
    for (size_t i = 0; i < formulas->count; i++)
        generate_formula(&emitter, formulas->items[i]);

    emitter.hoisted = NULL;
    emitter.code = fixed;
    model->fixed = emit_finish(&emitter);
}

const Slot *codegen_late_formula(Model *model, FormulaBuilder *builder, size_t first_variable, Diagnostics *diagnostics)
{
    const System *system = &model->system;
    schedule_formula(scheduler_new(system, model->arena, diagnostics), builder);
    for (size_t i = first_variable; i < system->variables.count; i++)
        system->variables.items[i]->slot = layout_add_slots(model, system->variables.items[i]->count);
    const FormulaBuilders formulas = {&builder, 1, 1};
    Emitter emitter = {.model = model, .shadows = layout_assign_shadows(model, &(Tasks){0}, &formulas, model->arena)};
    emitter.pass = PASS_STEP;
    emitter.code = generate_derived(&emitter, first_variable);
    generate_formula(&emitter, builder);
    return emitter.shadows;
}
