/* The stages of a compilation. The front end goes on after an error, so that one pass finds them all; only a model
 * without any gets code. */
#include "src/compile/compile.h"

#include "runtime/base/memory.h"
#include "src/compile/front/declare.h"
#include "src/compile/front/define.h"
#include "src/compile/front/outputs.h"
#include "src/compile/front/quantities.h"
#include "src/compile/front/review.h"
#include "src/compile/optimise.h"

typedef struct {
    Compiler *compiler;
    const Plan *plan;
    bool sound;
} Job;

static void compile_plan(void *data)
{
    Job *job = data;
    Compiler *compiler = job->compiler;
    const Plan *plan = job->plan;
    const size_t errors = compiler->diagnostics->errors;

    quantities_declare(compiler, plan);
    declare_statements(compiler, &compiler->file, plan->statements.items, plan->statements.count);
    SchemeDraft *scheme = compile_scheme_names(compiler, plan);
    quantities_complete(compiler);

    define_scope(compiler, &compiler->file);
    compiler->model->ends_by_itself = scheme && compile_scheme(compiler, scheme) && !compiler->model->has_length;
    const Outputs *outputs = outputs_resolve(compiler, plan);
    review_scope(compiler, &compiler->file);
    if (compiler->diagnostics->errors == errors)
        review_size(compiler);

    const Order order = assemble_order(compiler->system, &compiler->demands, compiler->arena, compiler->diagnostics);
    job->sound = !plan->faulty && compiler->diagnostics->errors == errors;
    if (!job->sound)
        return;
    review_constants(compiler);
    if (!compiler->model->has_length && !compiler->model->ends_by_itself)
        warn_of_default_length(compiler, plan);

    compiler->emitter = assemble_code(compiler->model, &order, &compiler->demands, compiler->arena);
    outputs_list(compiler, outputs);
    optimise(compiler->model);
}

Model *compile(const Plan *plan, Arena *arena, Diagnostics *diagnostics)
{
    Model *model = NEW(arena, Model);
    *model = (Model){.arena = arena, .system.arena = arena, .title = plan->title, .run_title = plan->run_title};
    Compiler compiler = {.model = model,
                         .system = &model->system,
                         .arena = arena_new(),
                         .diagnostics = diagnostics,
                         .file.frame.system = &model->system,
                         .statements = plan->statements.count};
    Job job = {.compiler = &compiler, .plan = plan};
    const bool finished = memory_guard(compile_plan, &job);
    arena_free(compiler.arena);
    if (!finished)
        memory_exhausted();
    diagnostics_sort(diagnostics);
    return job.sound ? model : NULL;
}
