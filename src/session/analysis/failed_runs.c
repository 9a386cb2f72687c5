#include "src/session/analysis/failed_runs.h"

#include "runtime/base/i18n.h"
#include "src/session/analysis/single_run.h"

static uint64_t note_time(void *data, const Run *run)
{
    *(double *)data = run_time(run);
    return UINT32_MAX;
}

static void note_first_error(Diagnostics *to, const Diagnostics *from)
{
    for (size_t i = 0; i < from->list.count; i++)
        if (from->list.items[i].severity == SEVERITY_ERROR) {
            Diagnostic note = from->list.items[i];
            note.severity = SEVERITY_NOTE;
            diagnostics_add(to, &note);
            return;
        }
}

static void explain_failure(const Analysis *analysis)
{
    const Response *response = &analysis->response;
    const FailedRun *failure = &response->first_failure;
    const AnalysisRequest *request = analysis->request;
    Diagnostics *diagnostics = analysis->job->diagnostics;
    const SingleRun single = single_run_compile(analysis, analysis->design, failure->trial);
    if (single.design && request->repeating_command) {
        const StudyRun run = {analysis->design.run, single.design, .replication = single.replication};
        diagnose_hint(diagnostics, _("to repeat the first: %s"),
                      request->repeating_command(request->data, &run, analysis->arena));
    }
    double end = NAN;
    if (failure->cause != FAILURE_NOT_FINITE)
        single_run_make(analysis, &single, note_time, &end);
    const char *outcome = analysis_outcome(analysis, response->places[failure->output].column)->title;
    if (failure->cause == FAILURE_FAULT)
        note_first_error(diagnostics, single.diagnostics);
    else if (failure->cause == FAILURE_NOT_FINITE)
        diagnose_note(diagnostics, NO_SPAN, _("in the first of them, %s is not a finite number"), outcome);
    else
        diagnose_note(diagnostics, NO_SPAN, _("the first of them ended at time %s, before an observation of %s"),
                      number_short(end).text, outcome);
    diagnostics_free(single.diagnostics);
}

void failed_runs_report(Analysis *analysis, const char *consequence)
{
    const Response *response = &analysis->response;
    if (!response->failures || (response->stopped && !consequence))
        return;
    const unsigned long long failures = response->failures, runs = response->runs;
    const char *count = arena_printf(
        analysis->arena, P_("%llu run of %llu failed", "%llu runs of %llu failed", failures), failures, runs);
    if (consequence)
        ANALYSIS_WARN(analysis, "%s; %s", count, consequence);
    else
        diagnose_error(analysis->job->diagnostics, NO_SPAN, "%s; %s", count, _("no answer is left"));
    explain_failure(analysis);
}
