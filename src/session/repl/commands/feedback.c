/* The run is replayed with its answers and changes, and is reported as `imitak loops` would report it. */
#include "src/session/repl/commands/feedback.h"

#include "runtime/base/i18n.h"
#include "src/report/loops/loop_report.h"
#include "src/session/repl/state.h"

typedef struct {
    Session *session;
    LinkRecorder *recorder;
    uint64_t last_step;
    Section *section; /* It is NULL once the output owns it. */
    Output *output;
} FeedbackReplay;

static bool score_step(void *data, const Run *run)
{
    const FeedbackReplay *replay = data;
    Run shown = *run;
    shown.last |= run->step == replay->last_step;
    return link_recorder_take(replay->recorder, &shown);
}

static void report_loops(void *data)
{
    FeedbackReplay *replay = data;
    Session *session = replay->session;
    const Model *model = replay->recorder->log.model;
    timeline_replay_from_start(&session->timeline, &(TimelineVisitor){model, score_step, replay, .stride = 1});
    session->previous_run = NULL;
    if (replay->recorder->is_refused)
        return;
    Section *section = replay->section = section_new(NULL);
    const LoopReport report = {section, loops_find(replay->recorder, section->arena),
                               .time_units = model->system.quantities[QUANTITY_TIME]->units};
    loop_report_prepare(&report, session->diagnostics);
    const OutputOptions options = {.stream = session->out,
                                   .stream_width = session->options.out_width,
                                   .digits = session->options.digits,
                                   .diagnostics = session->diagnostics};
    replay->output = output_open(&options);
    if (!replay->output)
        return;
    replay->section = NULL;
    loop_report_write(&report, replay->output);
    Output *output = replay->output;
    replay->output = NULL;
    output_close(output);
}

void feedback_command_loops(Session *session, const Source *argument)
{
    (void)argument;
    if (!session_require_run(session))
        return;
    const Run *run = session->timeline.run;
    FeedbackReplay replay = {session, .last_step = run->step - (run->failed && run->step)};
    if (!replay.last_step) {
        diagnose_error(session->diagnostics, NO_SPAN, _("loops are scored between steps, and the run has taken none"));
        diagnose_hint(session->diagnostics, _("give :step or :run first"));
        return;
    }
    replay.recorder =
        link_recorder_new(session->running->model, LINKS_IN_FEEDBACK, session->scratch, session->diagnostics);
    const bool had_memory = !replay.recorder || memory_guard(report_loops, &replay);
    section_free(replay.section);
    output_abandon(replay.output);
    if (!had_memory)
        memory_exhausted();
}
