/* Evaluates rows of parameters into the caller's array. */
#include "src/library/experiment.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"

#include <math.h>
#include <string.h>

/* The rows are handed on so many at a time, which bounds the memory. Each may need a model of its own if some parameter
 * is compiled. */
enum { MOST_ROWS = 1 << 16, MOST_COMPILED_ROWS = 64 };

typedef struct {
    ImitakContext *context;
    ImitakExperiment *experiment;
    const double *rows;
    size_t count;
    double *results;

    size_t first; /* This is the first of the rows that have been handed on. */
    uint64_t failures;
    size_t failed_row;   /* This is the first row that was seen to fail. */
    const char *cause;   /* These are the messages of that row's run. */
    uint64_t short_runs; /* So many runs have missed some time. */
    double missed_time;  /* The first of them missed this one. */
} Evaluating;

static void note_missed_time(Evaluating *work, double time)
{
    if (!work->short_runs++)
        work->missed_time = time;
}

static void note_messages(Evaluating *work, const RunResult *result)
{
    if (result->failed && !work->failures++) {
        work->failed_row = work->first + result->row;
        work->cause = arena_copy_string(work->context->arena, result->messages);
    } else if (!result->failed && *result->messages) {
        const MessageListener listener = context_listener(work->context);
        listener.take(listener.data, SEVERITY_WARNING, result->messages);
    }
}

static void take_run(void *data, const RunResult *result)
{
    Evaluating *work = data;
    const DesignRequest *request = &work->experiment->request;
    const SampleTimes times = request->sample_times;
    const size_t lines = times.count ? times.count : 1, width = request->overrides.outcomes.count;
    const size_t run = (work->first + result->row) * work->experiment->design->replications + result->replication - 1;
    double *place = work->results + run * lines * width;
    for (size_t line = 0; line < lines; line++)
        for (size_t i = 0; i < width; i++)
            *place++ = result->failed || line >= result->line_count
                           ? NAN
                           : result->lines[line * result->width + 1 + result->columns[i]];
    note_messages(work, result);
    if (!result->failed && times.count && (result->line_count < lines || isnan(result->lines[0])))
        note_missed_time(work, times.items[result->line_count < lines ? result->line_count : 0]);
}

static const char *row_text(const Evaluating *work, size_t row)
{
    const Factors *factors = &work->experiment->request.factors;
    Arena *arena = work->context->arena;
    const char *text = "";
    for (size_t i = 0; i < factors->count; i++)
        text = arena_printf(arena, "%s%s%s", text, i ? ", " : "",
                            factor_assignment(arena, &factors->items[i], work->rows[row * factors->count + i]));
    return text;
}

/* The cause is a message of its own, which is joined to the warning so that the host takes them as one. */
static void warn_of_failures(const Evaluating *work)
{
    ImitakContext *context = work->context;
    const unsigned long long failures = work->failures, runs = work->count * work->experiment->design->replications;
    diagnose_warning(context->diagnostics, NO_SPAN,
                     P_("%llu run of %llu failed, and has NaN for its results",
                        "%llu runs of %llu failed, and have NaN for their results", failures),
                     failures, runs);
    if (work->experiment->request.factors.count)
        diagnose_note(context->diagnostics, NO_SPAN, _("one of them has %s"), row_text(work, work->failed_row));
    diagnostics_send(context->diagnostics, context_listener(context));
    ContextMessage *last = &context->messages.items[context->messages.count - 1];
    const size_t length = strlen(work->cause);
    if (length)
        last->text = arena_printf(context->arena, "%s\n%.*s", last->text, (int)length - 1, work->cause);
}

static void warn_of_missed_times(const Evaluating *work)
{
    const unsigned long long runs = work->short_runs;
    diagnose_warning(work->context->diagnostics, NO_SPAN,
                     P_("in %llu run some times, such as %s, lie outside the run, and have NaN for their results",
                        "in %llu runs some times, such as %s, lie outside the run, and have NaN for their results",
                        runs),
                     runs, number_exact(work->missed_time).text);
    diagnose_hint(work->context->diagnostics,
                  _("the run goes from the initial value of TIME to LENGTH, or to --until"));
}

static ImitakStatus evaluate_rows(ImitakContext *context, void *data)
{
    Evaluating *work = data;
    ImitakExperiment *experiment = work->experiment;
    if (experiment->exhausted)
        return IMITAK_NO_MEMORY;
    const size_t width = experiment->request.factors.count;
    bool whole = true;
    for (size_t part; whole && work->first < work->count; work->first += part) {
        const size_t most = design_has_compiled_factor(experiment->design) ? MOST_COMPILED_ROWS : MOST_ROWS;
        part = work->count - work->first < most ? work->count - work->first : most;
        whole = experiment_evaluate(experiment->runs, width ? work->rows + work->first * width : NULL, part, take_run,
                                    work);
    }
    diagnostics_send(experiment->job.diagnostics, context_listener(context));
    if (!whole)
        return context->interrupt ? IMITAK_INTERRUPTED : IMITAK_FAILED;
    if (work->failures)
        warn_of_failures(work);
    if (work->short_runs)
        warn_of_missed_times(work);
    return IMITAK_OK;
}

ImitakStatus imitak_evaluate(ImitakContext *context, ImitakExperiment *experiment, const double *rows, size_t count,
                             double *results)
{
    experiment_set_interrupt(experiment->runs, &context->interrupt);
    experiment_forget_warnings(experiment->runs);
    Evaluating work = {context, experiment, rows, count, .results = results};
    const ImitakStatus status = context_call(context, evaluate_rows, &work);
    experiment->exhausted = status == IMITAK_NO_MEMORY;
    experiment_end_threads(experiment->runs);
    return status;
}
