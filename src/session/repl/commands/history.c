/* No history is stored. The run is replayed on a model whose outputs are those that were asked for, and is reported as
 * `imitak run` would report it. */
#include "src/session/repl/commands/history.h"

#include "grammar/parse.h"
#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/compile/compile.h"
#include "src/report/report.h"
#include "src/session/overwrite.h"
#include "src/session/repl/files.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"

typedef struct {
    Session *session;
    const Model *model;
    Output *output;
    Report *report;
    bool wants_rows;
    uint64_t last_step;
} HistoryReport;

/* The current step always gets a row and a point, as the last step of a finished run does. */
static bool report_step(void *data, const Run *run)
{
    const HistoryReport *history = data;
    Run shown = *run;
    shown.row_due = history->wants_rows && (run->row_due || run->step == history->last_step);
    shown.point_due |= run->step == history->last_step;
    return report_take(history->report, &shown);
}

static void replay_into_report(void *data)
{
    HistoryReport *history = data;
    Session *session = history->session;
    RunOptions options = {0};
    history->report = report_begin(history->output, history->model, NULL, &options);
    const TimelineVisitor visitor = {history->model,
                                     report_step,
                                     history,
                                     report_stride(history->report, UINT64_MAX),
                                     report_wants_points(history->report),
                                     options.trace};
    const Run *run = timeline_replay_from_start(&session->timeline, &visitor);
    session->previous_run = NULL;
    report_end(history->report, run, session_is_interrupted(session));
    if (run->failed)
        diagnose_error(session->diagnostics, NO_SPAN, _("some of these values are not finite at time %s"),
                       value_text(session->scratch, run_time(run)));
}

static void write_history(Session *session, const Model *model, const OutputOptions *options, bool wants_rows)
{
    const Run *run = session->timeline.run;
    HistoryReport history = {session, model, output_open(options), .wants_rows = wants_rows,
                             .last_step = run->step - (run->failed && run->step)};
    if (!history.output)
        return;
    if (!memory_guard(replay_into_report, &history)) {
        output_abandon(history.output);
        memory_exhausted();
    }
    output_close(history.output);
}

/* Compiles the running model again for one kind of output, which is П or Г. The items replace its own outputs, unless
 * they are NULL. Returns NULL after an error. */
static Model *compile_with_outputs(Session *session, StatementKind kind, Item *items)
{
    const Plan *own = &session->running->plan;
    Plan *plan = NEW(session->scratch, Plan);
    *plan = *own;
    plan->title = plan->run_title = NULL;
    plan->print_all = own->print_all && !items;
    plan->statements.items = NULL;
    plan->statements.count = plan->statements.capacity = 0;
    for (size_t i = 0; i < own->statements.count; i++) {
        const Statement *statement = own->statements.items[i];
        if (!items || (statement->kind != STATEMENT_PRINT && statement->kind != STATEMENT_PLOT))
            VEC_PUSH(session->scratch, plan->statements, statement);
    }
    if (items) {
        const Statement asked = {.kind = kind, .span = items->value->span, .items = items};
        VEC_PUSH(session->scratch, plan->statements, arena_copy(session->scratch, &asked, 1, sizeof asked));
    }
    Diagnostics *found = diagnostics_new();
    Model *model = compile(plan, session->scratch, found);
    session_report_errors(session, found);
    diagnostics_free(found);
    if (model && kind == STATEMENT_PRINT)
        model->graphs.count = 0;
    if (model && (items || kind == STATEMENT_PRINT))
        model->system.requests.count = 0;
    return model;
}

static void show_history(Session *session, const Source *argument, StatementKind kind)
{
    Item *(*const parse)(const Source *, Arena *, Diagnostics *) =
        kind == STATEMENT_PRINT ? parse_print_list : parse_plot_list;
    if (!session_require_run(session))
        return;
    if (!argument->length && session->watch)
        argument = session_source(session, ":watch", session->watch);
    Item *items = argument->length ? parse(argument, session->scratch, session->diagnostics) : NULL;
    const Model *model = items || !argument->length ? compile_with_outputs(session, kind, items) : NULL;
    if (!model)
        return;
    if (kind == STATEMENT_PLOT && !model->graphs.count && !model->system.requests.count) {
        diagnose_error(session->diagnostics, NO_SPAN, _("the model has no graph of its own"));
        diagnose_hint(session->diagnostics, _("name what to draw, as in :plot A,B"));
        return;
    }
    const OutputOptions options = {.stream = session->out,
                                   .stream_width = session->options.out_width,
                                   .charts_only = kind == STATEMENT_PLOT,
                                   .digits = session->options.digits,
                                   .diagnostics = session->diagnostics};
    write_history(session, model, &options, kind == STATEMENT_PRINT);
}

void history_command_table(Session *session, const Source *argument)
{
    show_history(session, argument, STATEMENT_PRINT);
}

void history_command_plot(Session *session, const Source *argument)
{
    show_history(session, argument, STATEMENT_PLOT);
}

void history_command_export(Session *session, const Source *argument)
{
    const char *path = files_path(session, argument);
    Format format;
    if (!path || !output_expect_format(path, &format, session->diagnostics) || !session_require_run(session) ||
        !overwrite_is_allowed(session->latest->program, session->running->model, path, session->diagnostics) ||
        !files_may_replace(session, path))
        return;
    const Model *model = session->running->model;
    OutputOptions options = {.paths = &path,
                             .path_count = 1,
                             .title = model->title,
                             .digits = session->options.digits,
                             .diagnostics = session->diagnostics};
    options.sources = program_sources(session->running->program, &options.source_count);
    write_history(session, model, &options, true);
    if (!session->diagnostics->errors && session->options.interactive)
        session_notify(session, _("The history is written to %s."), path);
}
