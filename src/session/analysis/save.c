/* The model is first put into the spelling that the file's name asks for, and the values then go into that text. The
 * result is compiled and its values are read back, so a file that is written is right. */
#include "src/session/analysis/save.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/driver/driver.h"
#include "src/compile/compile.h"
#include "src/convert/convert.h"
#include "src/convert/xmile/xmile.h"
#include "src/session/analysis/answer.h"
#include "src/session/analysis/parameters.h"
#include "src/session/document/values.h"
#include "src/session/model_file.h"
#include "src/session/overwrite.h"
#include "src/session/results.h"
#include "src/study/parameter.h"

#include <string.h>
#include <strings.h>

/* This is a text of the model, compiled with no changes and started. */
typedef struct {
    Program *program;
    Plan plan;
    Run *run; /* It is NULL if the text does not compile. */
} StartedText;

typedef struct {
    const Analysis *analysis;
    const double *values;
    Dialect dialect;
    size_t run;
    Arena *arena;
    Diagnostics *ignored;
} ModelSaver;

/* A converted model knows a name only as the compiled one spells it. */
static const char *name_of(const ModelSaver *saver, size_t number)
{
    const Analysis *analysis = saver->analysis;
    return program_respell(analysis->job->program, analysis->request->free.items[number].name, saver->arena);
}

static StartedText start_text(const ModelSaver *saver, const char *text)
{
    const Job *job = saver->analysis->job;
    ReadOptions options = job->request.read;
    options.text_is_utf8 = options.has_dialect = true;
    options.dialect = saver->dialect;
    options.change_files.count = 0;
    StartedText started = {.program =
                               program_from_text(job->request.path, text, strlen(text), &options, saver->ignored)};
    if (!started.program || saver->run >= program_run_count(started.program))
        return started;
    started.plan = program_plan(started.program, saver->run, NULL, saver->arena, saver->ignored);
    const Model *model = compile(&started.plan, saver->arena, saver->ignored);
    started.run = model ? run_start(model, &(RunOptions){0}) : NULL;
    return started;
}

static void free_text(StartedText *started)
{
    run_free(started->run);
    program_free(started->program);
}

/* Every element of a whole array must have its value, but for those that are free by themselves too. */
static bool has_value(const ModelSaver *saver, const StartedText *started, size_t number)
{
    const Model *model = started->run->model;
    const Setting own =
        parameter_find(model, program_respell(started->program, name_of(saver, number), saver->arena), saver->arena);
    if (!own.variable || own.has_element)
        return parameters_value(started->run, started->program, name_of(saver, number), saver->arena) ==
               saver->values[number];
    bool *is_apart = NEW_ARRAY(saver->arena, bool, own.variable->count);
    for (size_t i = number + 1; own.variable->shape.rank && i < saver->analysis->space.count; i++) {
        const Setting other =
            parameter_find(model, program_respell(started->program, name_of(saver, i), saver->arena), saver->arena);
        if (other.variable == own.variable)
            is_apart[other.element] = true;
    }
    for (size_t i = 0; i < own.variable->count; i++)
        if (!is_apart[i] && !variable_has_hole(own.variable, i) &&
            started->run->slots[own.variable->slot + i] != saver->values[number])
            return false;
    return true;
}

/* Returns the number of the first parameter that lacks its value in a text, or their count if none does. */
static size_t first_missing(const ModelSaver *saver, const char *text)
{
    const AnalysisRequest *request = saver->analysis->request;
    StartedText started = start_text(saver, text);
    size_t number = 0;
    while (started.run && number < request->free.count && has_value(saver, &started, number))
        number++;
    free_text(&started);
    return number;
}

static const char *with_values(const ModelSaver *saver, const char *text)
{
    const AnalysisRequest *request = saver->analysis->request;
    StartedText started = start_text(saver, text);
    NewValue *changes = NEW_ARRAY(saver->arena, NewValue, request->free.count);
    for (size_t i = 0; i < request->free.count; i++)
        changes[i] = (NewValue){name_of(saver, i), saver->values[i]};
    if (started.run)
        text =
            values_put(started.program, &started.plan, started.run->model, changes, request->free.count, saver->arena);
    free_text(&started);
    return text;
}

/* Returns NULL after an error. The conversion's warnings are given only if the text is to be written. */
static const char *text_in_dialect(ModelSaver *saver, bool writes)
{
    const Job *job = saver->analysis->job;
    const Program *program = job->program;
    if (saver->dialect == program_dialect(program))
        return program_text(program)->text;
    if (saver->dialect == DIALECT_VENSIM) {
        diagnose_error(job->diagnostics, NO_SPAN, _("only a Vensim model can be saved as %s"),
                       saver->analysis->request->save);
        diagnose_hint(job->diagnostics, _("end the name with .imt, .dyn or .xmile"));
        return NULL;
    }
    Diagnostics *messages = writes ? job->diagnostics : saver->ignored;
    const char *text = saver->dialect == DIALECT_XMILE ? xmile_write(program, saver->run + 1, job->arena, messages)
                                                       : convert(program, saver->dialect, false, job->arena, messages);
    saver->run = saver->dialect == DIALECT_XMILE ? 0 : saver->run;
    if (!text && !writes)
        diagnostics_append(job->diagnostics, messages);
    return text;
}

static void report_missing(const ModelSaver *saver, size_t number)
{
    const Analysis *analysis = saver->analysis;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    diagnose_error(diagnostics, NO_SPAN, _("cannot write %s: the text has no number of its own for %s"),
                   analysis->request->save, analysis_parameter_name(analysis, number));
    if (dialect_is_foreign(saver->dialect))
        diagnose_hint(diagnostics, _("end the name with .imt, or with .cin for a file of the values alone"));
    else
        diagnose_hint(
            diagnostics,
            _("define it by a number in the model's own file, or end the name with .cin for the values alone"));
}

/* Returns NULL after an error. */
static const char *model_text(const Analysis *analysis, const double *values, bool writes)
{
    const Job *job = analysis->job;
    ModelSaver saver = {analysis,
                        values,
                        dialect_of_path(analysis->request->save, program_dialect(job->program)),
                        analysis->design.run,
                        arena_new(),
                        diagnostics_new()};
    const char *text = text_in_dialect(&saver, writes);
    text = text ? arena_copy_string(analysis->arena, with_values(&saver, text)) : NULL;
    const size_t missing = text ? first_missing(&saver, text) : analysis->space.count;
    if (missing < analysis->space.count)
        report_missing(&saver, missing);
    diagnostics_free(saver.ignored);
    arena_free(saver.arena);
    return missing < analysis->space.count ? NULL : text;
}

static bool is_file_of_changes(const char *path)
{
    return strcasecmp(file_extension(path), ".cin") == 0;
}

static void write_changes(const Analysis *analysis, const double *values)
{
    OutputFile *file = results_open_file(analysis->job, analysis->request->save);
    if (!file)
        return;
    for (size_t i = 0; i < analysis->space.count; i++) {
        const char *name = analysis_parameter_name(analysis, i);
        const Setting found = parameters_find(analysis, analysis->request->free.items[i].name);
        const char *open = found.variable && found.has_element ? strrchr(name, '(') : NULL;
        const char *stem = open ? arena_text(analysis->arena, name, (size_t)(open - name)) : name;
        fprintf(file->stream, strpbrk(stem, "+-*/^=<>(),.:[]") && *stem != '"' ? "\"%s\"" : "%s", stem);
        if (open)
            fprintf(file->stream, "[%.*s]", (int)strlen(open) - 2, open + 1);
        fprintf(file->stream, " = %s\n", number_exact(values[i]).text);
    }
    file_check(file);
    file_close(file, true);
}

static bool is_free_to_write(const Analysis *analysis)
{
    const Job *job = analysis->job;
    const char *path = analysis->request->save;
    for (size_t i = 0; i < job->request.files.count; i++)
        if (file_is_same(path, job->request.files.items[i])) {
            diagnose_error(job->diagnostics, NO_SPAN, _("%s cannot hold both the model and the results"), path);
            return false;
        }
    return overwrite_is_allowed(job->program, job->model, path, job->diagnostics) &&
           model_file_can_write(job->program, path, job->diagnostics);
}

static double value_beside_own(const Interval *interval)
{
    const int side = interval->own < interval->high ? 1 : -1;
    if (interval_is_discrete(interval))
        return interval_neighbour(interval, interval->own, side);
    return interval_nearest(interval, interval->own + side * 1e-6 * interval_width(interval));
}

/* The trial has values that the model lacks, except where another value might not compile. */
bool save_is_possible(const Analysis *analysis)
{
    double *values = NEW_ARRAY(analysis->arena, double, analysis->space.count);
    for (size_t i = 0; i < analysis->space.count; i++) {
        const Interval *interval = &analysis->space.items[i];
        values[i] = analysis->compiled->factors.items[i].compiled ? interval->own : value_beside_own(interval);
    }
    return is_free_to_write(analysis) &&
           (is_file_of_changes(analysis->request->save) || model_text(analysis, values, false));
}

static void say_what_else_differs(const Analysis *analysis)
{
    const JobRequest *request = &analysis->job->request;
    const Overrides *overrides = &request->overrides;
    const char *path = analysis->request->save;
    if (program_run_count(analysis->job->program) > 1 && !is_file_of_changes(path) &&
        dialect_of_path(path, DIALECT_IMT) != DIALECT_XMILE)
        diagnose_info(analysis->job->diagnostics,
                      _("in %s, the other runs get these values too, unless they have their own"), path);
    if (overrides->sets.count || overrides->until.text || overrides->method.text || request->read.change_files.count)
        diagnose_warning(analysis->job->diagnostics, NO_SPAN,
                         _("%s has the values that were found, but not the other changes that were made to the model"),
                         analysis->request->save);
}

void save_model(const Analysis *analysis, const double *values)
{
    const char *path = analysis->request->save;
    if (!path || analysis->response.stopped || job_is_interrupted(analysis->job))
        return;
    const size_t errors = analysis->job->diagnostics->errors;
    const char *text = is_file_of_changes(path) ? NULL : model_text(analysis, values, true);
    if (text)
        model_file_write_edited(analysis->job->program, path, text, analysis->job->request.read.encoding,
                                analysis->job->diagnostics);
    else if (is_file_of_changes(path))
        write_changes(analysis, values);
    if (analysis->job->diagnostics->errors == errors)
        say_what_else_differs(analysis);
}
