#include "src/library/model.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/command/option_values.h"
#include "src/compile/compile.h"

#include <dlfcn.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>

const ImitakModel *model_retain(const ImitakModel *model)
{
    ((ImitakModel *)model)->users++;
    return model;
}

void model_release(const ImitakModel *model)
{
    for (ImitakModel *last = (ImitakModel *)model; last && --last->users == 0; last = (ImitakModel *)model) {
        model = last->parent;
        job_close(&last->job);
        free(last);
    }
}

void imitak_model_free(ImitakModel *model)
{
    model_release(model);
}

int imitak_model_is_valid(const ImitakModel *model)
{
    return model && model->job.model;
}

bool model_check(ImitakContext *context, const ImitakModel *model)
{
    if (!imitak_model_is_valid(model))
        context_refuse(context, _("the model has not been compiled"));
    return imitak_model_is_valid(model);
}

void model_note_warnings(const ImitakModel *model, Diagnostics *diagnostics)
{
    diagnostics_append(diagnostics, model->job.diagnostics);
    diagnostics->printed = diagnostics->list.count;
    diagnostics->omitted = 0;
}

bool model_open_job(const ImitakModel *model, Amendment amendment, Options *options, Job *job)
{
    job_open(job);
    model_note_warnings(model, job->diagnostics);
    *options = model->options;
    options->command = amendment.command;
    if (!options_amend(options, amendment.words, amendment.allowed, job->arena, job->diagnostics))
        return false;
    job->request = command_request(options);
    job->request.program = model->job.program;
    return true;
}

/* Installed files are found from the place of the shared library, so that an installation can be moved. */
static const char *installed_folder(Arena *arena, const char *relative)
{
    static const char inside = 0;
    Dl_info found;
    const char *path = dladdr(&inside, &found) && found.dli_fname ? found.dli_fname : "";
    return arena_printf(arena, "%s/%s", dirname(arena_text(arena, path, strlen(path))), relative);
}

typedef struct {
    const ImitakModel *parent;
    const char *path, *text;
    const char *const *words;
    ImitakModel *model;
} Loading;

static ImitakModel *model_new(void)
{
    ImitakModel *model = memory_alloc(1, sizeof *model);
    model->users = 1;
    return model;
}

static void open_first_model(ImitakModel *model, const char *path)
{
    job_open(&model->job);
    Arena *arena = model->job.arena;
    bindtextdomain(TEXT_DOMAIN, installed_folder(arena, LIBDIR_TO_LOCALEDIR));
    bind_textdomain_codeset(TEXT_DOMAIN, "UTF-8");
    model->options = (Options){.operand = arena_copy_string(arena, path),
                               .run = 1,
                               .read.library = installed_folder(arena, LIBDIR_TO_PKGDATADIR)};
}

static ImitakStatus finish_model(ImitakContext *context, ImitakModel *model, bool is_well_called)
{
    Job *job = &model->job;
    if (is_well_called && job_load(job))
        model->index = variables_index(job->model);
    diagnostics_send(job->diagnostics, context_listener(context));
    return !is_well_called ? IMITAK_REFUSED : job->model ? IMITAK_OK : IMITAK_FAILED;
}

static ImitakStatus load_model(ImitakContext *context, void *data)
{
    Loading *work = data;
    ImitakModel *model = work->model = model_new();
    Job *job = &model->job;
    open_first_model(model, work->path);
    model->options.read.text_is_utf8 = work->text != NULL;
    const bool is_well_called =
        options_amend(&model->options, work->words, READING_OPTIONS | CHANGING_OPTIONS, job->arena, job->diagnostics);
    job->request = command_request(&model->options);
    job->request.text = work->text;
    return finish_model(context, model, is_well_called);
}

/* Returns the option that came before the --set with this index and yet prevails over it, or NULL if there is none. */
static const char *overruling_option(const Options *options, const Model *model, const Variable *variable, size_t set)
{
    Variable *const *quantities = model->system.quantities;
    const size_t *before = options->sets_before;
    if (variable == quantities[QUANTITY_LENGTH] && options->overrides.until.text && set >= before[OPTION_UNTIL])
        return "--until";
    if (variable == quantities[QUANTITY_SEED] && options->run_options.has_seed && set >= before[OPTION_SEED])
        return "--seed";
    const bool is_period =
        variable == quantities[QUANTITY_PRINT_PERIOD] || variable == quantities[QUANTITY_PLOT_PERIOD];
    return is_period && options->overrides.every.text && set >= before[OPTION_EVERY] ? "--every" : NULL;
}

/* A later change should prevail over an earlier one, so one that would do nothing is refused. */
static bool check_sets_prevail(const ImitakModel *parent, ImitakModel *model)
{
    Job *job = &model->job;
    for (size_t i = parent->options.sets.count; i < model->options.sets.count; i++) {
        const char *name = option_name_in(job->arena, model->options.sets.items[i]);
        const Variable *variable = variables_find(parent, name, job->arena).variable;
        const char *option = overruling_option(&model->options, parent->job.model, variable, i);
        if (option) {
            diagnose_error(job->diagnostics, NO_SPAN, _("%s is given its value twice: by %s, and by %s"), name, option,
                           "--set");
            diagnose_hint(job->diagnostics, _("give the new value with %s"), option);
            return false;
        }
    }
    return true;
}

static ImitakStatus change_model(ImitakContext *context, void *data)
{
    Loading *work = data;
    if (!model_check(context, work->parent))
        return IMITAK_REFUSED;
    ImitakModel *model = work->model = model_new();
    model->parent = model_retain(work->parent);
    const Amendment amendment = {COMMAND_RUN, work->words, CHANGING_OPTIONS};
    const bool is_well_called = model_open_job(work->parent, amendment, &model->options, &model->job) &&
                                check_sets_prevail(work->parent, model);
    return finish_model(context, model, is_well_called);
}

static ImitakStatus make_model(ImitakContext *context, ContextWork *make, Loading *work, ImitakModel **model)
{
    const ImitakStatus status = context_call(context, make, work);
    *model = status == IMITAK_OK ? work->model : NULL;
    if (!*model)
        model_release(work->model);
    return status;
}

ImitakStatus imitak_load(ImitakContext *context, const char *path, const char *text, const char *const *options,
                         ImitakModel **model)
{
    return make_model(context, load_model, &(Loading){.path = path, .text = text, .words = options}, model);
}

ImitakStatus imitak_change(ImitakContext *context, const ImitakModel *model, const char *const *options,
                           ImitakModel **changed)
{
    return make_model(context, change_model, &(Loading){.parent = model, .words = options}, changed);
}

/* Unlike a job, this takes a text with no statements for a model. */
static void compile_text(void *data)
{
    Loading *work = data;
    ImitakModel *model = work->model = model_new();
    Job *job = &model->job;
    open_first_model(model, work->path);
    job->request = command_request(&model->options);
    job->request.text = work->text;
    if (!job_read(job))
        return;
    job->plan = program_plan(job->program, 0, NULL, job->arena, job->diagnostics);
    job->model = compile(&job->plan, job->arena, job->diagnostics);
    if (job->model)
        model->index = variables_index(job->model);
}

ImitakModel *imitak_compile(const char *name, const char *text)
{
    Loading work = {.path = name, .text = text};
    if (library_compute(compile_text, &work))
        return work.model;
    model_release(work.model);
    return NULL;
}

const char *imitak_rerun(const ImitakModel *model, size_t index)
{
    if (!imitak_model_is_valid(model) || index >= program_run_count(model->job.program))
        return NULL;
    const char *title = program_run_title(model->job.program, index);
    return title ? title : "";
}

const char *imitak_file(const ImitakModel *model, size_t index)
{
    if (!imitak_model_is_valid(model))
        return NULL;
    size_t count;
    const Source *const *sources = program_sources(model->job.program, &count);
    const System *system = &model->job.model->system;
    if (index < count)
        return sources[index]->name;
    return index - count < system->files_read.count ? system->files_read.items[index - count] : NULL;
}

int imitak_model_diagnostic(const ImitakModel *model, size_t index, ImitakDiagnostic *diagnostic)
{
    return model && library_describe(model->job.diagnostics, index, diagnostic);
}
