/* Runs the stages of a compilation. The front end goes on after an error, so that one compilation finds them all, but
 * only a model without any gets code. */
#include "src/compile/compile.h"

#include "runtime/base/memory.h"
#include "src/compile/front/assertion.h"
#include "src/compile/front/check.h"
#include "src/compile/front/declare.h"
#include "src/compile/front/define.h"
#include "src/compile/front/integration.h"
#include "src/compile/front/lint.h"
#include "src/compile/front/outputs.h"
#include "src/compile/front/quantities.h"
#include "src/compile/optimise.h"
#include "src/compile/range/declare.h"
#include "src/compile/range/holes.h"
#include "stdlib/data/cache.h"

static void list_index_values(const Compiler *compiler)
{
    Model *model = compiler->model;
    for (size_t i = 0; i < compiler->file_scope.symbols.count; i++) {
        const Symbol *symbol = compiler->file_scope.symbols.items[i];
        if (symbol->kind != SYMBOL_ENUMERATOR)
            continue;
        const double value = (double)symbol->index->first + symbol->number;
        map_put(&model->index_values, model->arena, symbol->name.key,
                arena_copy(model->arena, &value, 1, sizeof value));
    }
}

/* The map is filled late so that it does not add to the peak of memory, and earlier stages must ask the symbols. It
 * already has the system quantities, under each of their names. */
static void list_variables(Model *model)
{
    const System *system = &model->system;
    size_t named = 0;
    for (size_t i = 0; i < system->variables.count; i++)
        named += system->variables.items[i]->key != NULL;
    map_reserve(&model->variables, model->arena, named);
    for (size_t i = 0; i < system->variables.count; i++)
        if (system->variables.items[i]->key)
            map_put(&model->variables, model->arena, system->variables.items[i]->key, system->variables.items[i]);
}

static void list_supplied_files(const Compiler *compiler)
{
    const SuppliedData *supplied = data_cache_supplied_data(compiler->data);
    for (size_t i = 0; i < supplied->paths.count; i++)
        VEC_PUSH(compiler->system->arena, compiler->system->files_read, supplied->paths.items[i]);
}

/* Turns the plan into the system, and returns what it prints and plots. */
static const Outputs *run_front_end(Compiler *compiler, const Plan *plan)
{
    const size_t errors = compiler->diagnostics->errors;
    quantities_declare(compiler, plan);
    quantities_read_calendar(compiler, plan);
    integration_read_method(compiler, plan);
    ranges_declare(compiler, plan);
    declare_statements(compiler, &compiler->file_scope, plan->statements.items, plan->statements.count);
    SchemeBuilder *scheme = scheme_declare_names(compiler, plan);
    compiler->has_scheme = scheme != NULL;
    quantities_complete(compiler);

    define_scope(compiler, &compiler->file_scope);
    compiler->model->ends_by_itself = scheme && scheme_compile(compiler, scheme) && !compiler->model->has_length;
    const Outputs *outputs = outputs_resolve(compiler, plan);
    assertions_define(compiler, plan);

    check_scope(compiler, &compiler->file_scope);
    units_check_names(compiler, plan);
    if (compiler->diagnostics->errors == errors)
        check_value_limit(compiler);
    if (compiler->diagnostics->errors == errors)
        holes_check_reads(compiler);
    arena_free(compiler->expression_arena);
    compiler->expression_arena = compiler->arena; /* A lint may still resolve an expression. */
    return outputs;
}

/* Gives the warnings that need a model with no errors. */
static void lint_model(Compiler *compiler, const Plan *plan, const ModelSchedule *schedule, const Outputs *outputs)
{
    check_unused_constants(compiler);
    if (!plan->is_foreign)
        lint_start_values(compiler, schedule->start_value_used);
    if (!compiler->model->has_length && !compiler->model->ends_by_itself)
        quantities_warn_of_default_length(compiler, plan);
    Diagnostics *const own = compiler->diagnostics, *ignored = plan->excuses_units ? diagnostics_new() : NULL;
    compiler->diagnostics = ignored ? ignored : own;
    UnitChecker *checker = units_check(compiler, plan);
    if (checker)
        outputs_find_units(outputs, checker);
    compiler->diagnostics = own;
    diagnostics_free(ignored);
}

/* The code then takes the symbols' place in memory. */
static void free_symbols(Compiler *compiler)
{
    arena_free(compiler->symbol_arena);
    compiler->symbol_arena = NULL;
    compiler->file_scope = (Scope){0};
    compiler->symbols = (Symbols){0};
}

/* Returns false after an error. */
static bool run_stages(Compiler *compiler, const Plan *plan)
{
    Diagnostics *diagnostics = compiler->diagnostics;
    const size_t errors = diagnostics->errors;
    const Outputs *outputs = run_front_end(compiler, plan);
    ModelSchedule schedule =
        codegen_schedule(compiler->system, &compiler->formulas, compiler->is_foreign, compiler->arena, diagnostics);
    if (plan->faulty || diagnostics->errors > errors)
        return false;

    lint_model(compiler, plan, &schedule, outputs);
    if (compiler->system->method != METHOD_EULER) {
        codegen_add_stages(compiler->system, &schedule, compiler->arena, diagnostics);
        check_value_limit(compiler);
    }
    if (diagnostics->errors > errors)
        return false;

    list_index_values(compiler);
    if (!compiler->kept_for_probes)
        free_symbols(compiler);
    codegen_model(compiler->model, &schedule, &compiler->formulas, compiler->arena);
    list_variables(compiler->model);
    outputs_list(compiler, outputs);
    compiler->model->epoch = arena_copy(compiler->model->arena, &compiler->epoch, 1, sizeof compiler->epoch);
    list_supplied_files(compiler);
    optimise(compiler->model);
    return diagnostics->errors == errors;
}

static Model *compile_plan(Compiler *compiler, const Plan *plan)
{
    const bool valid = run_stages(compiler, plan);
    diagnostics_sort(compiler->diagnostics);
    return valid ? compiler->model : NULL;
}

/* The model goes in `arena`, and the compiler's own state in `scratch`. */
static Compiler *compiler_new(const Plan *plan, Arena *arena, Arena *scratch, Diagnostics *diagnostics)
{
    Model *model = NEW(arena, Model);
    *model = (Model){.arena = arena, .system.arena = arena, .title = plan->title, .run_title = plan->run_title};
    model->system.records_calls = plan->records_calls;
    Compiler *compiler = NEW(scratch, Compiler);
    *compiler = (Compiler){.model = model,
                           .system = &model->system,
                           .arena = scratch,
                           .expression_arena = arena_new_child(scratch),
                           .symbol_arena = arena_new_child(scratch),
                           .diagnostics = diagnostics,
                           .data = plan->data,
                           .is_foreign = plan->is_foreign,
                           .file_scope.frame.system = &model->system,
                           .expanded_statements = plan->statements.count,
                           .plan_statements = plan->statements.count};
    return compiler;
}

Model *compile_for_probes(const Plan *plan, Arena *arena, Diagnostics *diagnostics, const Compiler **compiler)
{
    Compiler *own = compiler_new(plan, arena, arena, diagnostics);
    own->kept_for_probes = true;
    *compiler = own;
    return compile_plan(own, plan);
}

typedef struct {
    const Plan *plan;
    Arena *arena, *scratch;
    Diagnostics *diagnostics;
    Model *model;
} CompileCall;

static void compile_guarded(void *data)
{
    CompileCall *call = data;
    call->model = compile_plan(compiler_new(call->plan, call->arena, call->scratch, call->diagnostics), call->plan);
}

Model *compile(const Plan *plan, Arena *arena, Diagnostics *diagnostics)
{
    CompileCall call = {plan, arena, arena_new(), diagnostics, NULL};
    const bool finished = memory_guard(compile_guarded, &call);
    arena_free(call.scratch);
    if (!finished)
        memory_exhausted();
    return call.model;
}
