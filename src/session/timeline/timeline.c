/* A checkpoint holds a step as it was computed, before the changes made at that step, so it stays valid when more are
 * made. A replay applies an input at the first step that reaches its time, which is the step at which it was given
 * unless DT has been edited. */
#include "src/session/timeline/timeline.h"

#include "runtime/driver/driver.h"
#include "runtime/scheme/scheme.h"
#include "src/session/clock.h"

#include <math.h>

/* A run computes about this many values between two readings of the clock that times the checkpoints. */
enum { VALUES_PER_STRIDE = 1 << 16 };

/* After a checkpoint the run works at least this many times as long as the copy took, which bounds the overhead. */
enum { WORK_PER_COPY = 10 };

static bool is_interrupted(const Timeline *timeline)
{
    return timeline->options.interrupt && *timeline->options.interrupt;
}

static bool ask(void *data, const Question *question, double *value)
{
    Timeline *timeline = data;
    const Dialogue *user = &timeline->options.dialogue;
    if (timeline->replaying) {
        const Run *run = timeline->replay_run;
        const double from = run && run->step ? run_quantity(run, QUANTITY_PAST_TIME) : -INFINITY;
        return input_log_find_answer(&timeline->inputs, from, question, value);
    }
    const bool answered = user->ask && !is_interrupted(timeline) && user->ask(user->data, question, value);
    if (answered)
        input_log_add_answer(&timeline->inputs, question, *value);
    timeline->question_interrupted |= !answered && is_interrupted(timeline);
    return answered;
}

static void say(void *data, double time, const char *text, double value)
{
    const Timeline *timeline = data;
    const Dialogue *user = &timeline->options.dialogue;
    if (!timeline->replaying && user->say)
        user->say(user->data, time, text, value);
}

static Run *start_run(Timeline *timeline, const Model *model, Diagnostics *diagnostics, const Trace *trace)
{
    RunOptions options = timeline->options;
    options.diagnostics = diagnostics;
    options.dialogue = (Dialogue){ask, say, timeline};
    options.trace = trace;
    options.records_all_waits = true;
    return run_start(model, &options);
}

static void drop_replay_run(Timeline *timeline)
{
    run_free(timeline->replay_run);
    timeline->replay_run = NULL;
    timeline->replaying = false;
}

static void drop_run(Timeline *timeline)
{
    drop_replay_run(timeline);
    checkpoints_drop(&timeline->checkpoints, 0);
    run_free(timeline->run);
    timeline->run = NULL;
    timeline->events = 0;
}

void timeline_free(Timeline *timeline)
{
    drop_run(timeline);
    input_log_free(&timeline->inputs);
}

void timeline_clear(Timeline *timeline, const Model *model)
{
    timeline_free(timeline);
    timeline->model = model;
    timeline->replay_stopped_early = false;
}

void timeline_start(Timeline *timeline)
{
    timeline_clear(timeline, timeline->model);
    timeline->run = start_run(timeline, timeline->model, timeline->diagnostics, NULL);
    timeline->next_checkpoint = 0;
}

/* Tells whether an interrupt has left some events of the next step done. */
static bool is_between_steps(const Run *run)
{
    return run->scheme && !run->failed && scheme_time(run) > run_time(run);
}

static void consider_checkpoint(Timeline *timeline, const Run *run)
{
    const double before = clock_seconds(CLOCK_MONOTONIC_COARSE);
    const Run *latest = checkpoints_find(&timeline->checkpoints, UINT64_MAX);
    if (before < timeline->next_checkpoint || is_interrupted(timeline) || (latest && latest->step >= run->step))
        return;
    checkpoints_add(&timeline->checkpoints, run);
    const double after = clock_seconds(CLOCK_MONOTONIC_COARSE);
    timeline->next_checkpoint = after + timeline->checkpoint_interval + WORK_PER_COPY * (after - before);
}

/* Returns how many steps to take before a checkpoint is next considered. A scheme with no equations skips the steps
 * that have no events, so its stride is counted from its next event. */
static uint64_t stride_of(const Run *run, uint64_t limit)
{
    uint64_t stride = 1 + VALUES_PER_STRIDE / (1 + run->model->slot_count);
    UpcomingEvent event;
    if (run->scheme && !run->model->system.equations.count)
        stride =
            !scheme_upcoming(run, &event) || event.step - run->step > limit ? limit : stride + event.step - run->step;
    return stride < limit ? stride : limit;
}

bool timeline_can_set(const Model *model, const Variable *variable)
{
    Variable *const *quantities = model->system.quantities;
    return (variable->kind == VARIABLE_CONSTANT || variable->kind == VARIABLE_LEVEL ||
            (variable->kind == VARIABLE_EXTERNAL && variable->initials.count)) &&
           !variable->structural && variable != quantities[QUANTITY_TIME] && variable != quantities[QUANTITY_DT] &&
           variable != quantities[QUANTITY_SEED];
}

const Variable *timeline_changed_variable(const Model *model, const InputRecord *record, size_t *element)
{
    const Variable *variable = input_record_target(record, model, element);
    return variable && timeline_can_set(model, variable) ? variable : NULL;
}

static bool event_is_next(const Run *run)
{
    UpcomingEvent event;
    return run->scheme && !run->failed && scheme_upcoming(run, &event) && event.step == run->step + 1;
}

/* Applies the changes that are due at the replay's step, starting at record `next`, and returns the index of the first
 * record of a later step. It skips a change to something that an edit has removed. `events` receives the number of
 * events that had to be done first. */
static size_t apply_changes(Timeline *timeline, size_t next, size_t *events)
{
    Run *run = timeline->replay_run;
    *events = 0;
    for (const size_t end = input_log_first_after(&timeline->inputs, run_time(run)); next < end; next++) {
        const InputRecord *record = &timeline->inputs.records[next];
        size_t element;
        const Variable *variable = timeline_changed_variable(run->model, record, &element);
        if (!variable)
            continue;
        for (; *events < record->events && event_is_next(run); ++*events)
            scheme_do_event(run);
        run_set(run, variable, element, record->value);
    }
    return next;
}

/* Advances the replay to step `target`, unless it ends, fails or is stopped first. Returns how many events it has done
 * since its last step. */
static size_t replay(Timeline *timeline, uint64_t target, const TimelineVisitor *visitor)
{
    Run *run = timeline->replay_run;
    const InputLog *inputs = &timeline->inputs;
    size_t next = run->step ? input_log_first_after(inputs, run_quantity(run, QUANTITY_PAST_TIME)) : 0, events = 0;
    while (!run->failed) {
        if (!visitor)
            consider_checkpoint(timeline, run);
        if (next < inputs->count)
            next = apply_changes(timeline, next, &events);
        if ((visitor && !visitor->visit(visitor->data, run)) || run->step >= target || is_interrupted(timeline))
            break;
        uint64_t limit = visitor && visitor->stride < target - run->step ? visitor->stride : target - run->step;
        if (next < inputs->count) {
            const uint64_t until_input = clock_step_reaching(&run->clock, inputs->records[next].time) - run->step;
            limit = until_input < limit ? until_input : limit;
        }
        if (!run_advance(run, stride_of(run, limit), visitor && visitor->points))
            break;
        events = 0;
    }
    return events;
}

static void begin_replay(Timeline *timeline, const Run *checkpoint, Diagnostics *diagnostics)
{
    drop_replay_run(timeline);
    timeline->replaying = true;
    timeline->replay_run = checkpoint ? run_copy(checkpoint) : start_run(timeline, timeline->model, diagnostics, NULL);
    timeline->replay_run->options.diagnostics = diagnostics;
    timeline->replay_run->options.interrupt = timeline->options.interrupt;
}

/* Makes the replayed run the current one. */
static void end_replay(Timeline *timeline, size_t events)
{
    run_free(timeline->run);
    timeline->run = timeline->replay_run;
    timeline->run->options.diagnostics = timeline->diagnostics;
    timeline->events = events;
    timeline->replay_run = NULL;
    timeline->replaying = false;
}

static void discard_later_inputs(Timeline *timeline)
{
    input_log_truncate(&timeline->inputs, input_log_first_after(&timeline->inputs, run_time(timeline->run)));
    timeline->replay_stopped_early = false;
}

static void return_to(Timeline *timeline, uint64_t step)
{
    checkpoints_drop(&timeline->checkpoints, step + 1);
    begin_replay(timeline, checkpoints_find(&timeline->checkpoints, step), NULL);
    end_replay(timeline, replay(timeline, step, NULL));
}

/* This recovers from an interrupt, so it must not be stopped by it. The replay from the last checkpoint is short. */
static void return_ignoring_interrupt(Timeline *timeline, uint64_t step)
{
    const atomic_int *interrupt = timeline->options.interrupt;
    timeline->options.interrupt = NULL;
    return_to(timeline, step);
    timeline->options.interrupt = timeline->run->options.interrupt = interrupt;
}

static void return_to_whole_step(Timeline *timeline)
{
    if (is_interrupted(timeline) && !timeline->events && is_between_steps(timeline->run))
        return_ignoring_interrupt(timeline, timeline->run->step);
}

/* Discards the inputs given after a step. They include changes that bear its time but followed a later event. */
static void discard_inputs_after(Timeline *timeline, uint64_t step)
{
    InputLog *inputs = &timeline->inputs;
    const double time = clock_time(&timeline->run->clock, step);
    size_t count = input_log_first_after(inputs, time);
    while (count && inputs->records[count - 1].time == time && inputs->records[count - 1].events)
        count--;
    input_log_truncate(inputs, count);
}

void timeline_back(Timeline *timeline, uint64_t step)
{
    discard_inputs_after(timeline, step);
    return_to(timeline, step);
    return_to_whole_step(timeline);
    discard_later_inputs(timeline);
}

void timeline_replace_model(Timeline *timeline, const Model *model)
{
    const bool started = timeline->run != NULL;
    if (started && !timeline->replay_stopped_early)
        timeline->target_time = timeline->run->step ? run_time(timeline->run) : -INFINITY;
    drop_run(timeline);
    timeline->model = model;
    if (!started)
        return;
    begin_replay(timeline, NULL, timeline->diagnostics);
    const bool start_succeeded = !timeline->replay_run->failed;
    const uint64_t target = start_succeeded ? clock_last_step(&timeline->replay_run->clock, timeline->target_time) : 0;
    end_replay(timeline, replay(timeline, target, NULL));
    return_to_whole_step(timeline);
    timeline->replay_stopped_early = !start_succeeded || timeline->run->step < target;
}

bool timeline_advance(Timeline *timeline, uint64_t limit)
{
    Run *run = timeline->run;
    if (run->last || run->failed)
        return false;
    if (timeline->replay_stopped_early)
        discard_later_inputs(timeline);
    const uint64_t from = run->step;
    timeline->question_interrupted = false;
    run_advance(run, stride_of(run, limit), false);
    timeline->events = 0;
    if (timeline->question_interrupted) {
        input_log_truncate(&timeline->inputs,
                           input_log_first_after(&timeline->inputs, clock_time(&run->clock, run->step - 1)));
        return_ignoring_interrupt(timeline, run->step - 1);
    } else if (!run->failed) {
        consider_checkpoint(timeline, run);
    }
    return_to_whole_step(timeline);
    return !timeline->run->failed && timeline->run->step > from;
}

bool timeline_do_event(Timeline *timeline)
{
    if (timeline->replay_stopped_early)
        discard_later_inputs(timeline);
    timeline->events++;
    return scheme_do_event(timeline->run);
}

void timeline_set(Timeline *timeline, const Variable *variable, size_t element, double value)
{
    if (timeline->replay_stopped_early)
        discard_later_inputs(timeline);
    input_log_add_change(&timeline->inputs, run_time(timeline->run), timeline->events, variable, element, value);
    run_set(timeline->run, variable, element, value);
}

bool timeline_is_changed(const Timeline *timeline)
{
    const size_t count = input_log_first_after(&timeline->inputs, run_time(timeline->run));
    const InputRecord *last = count ? &timeline->inputs.records[count - 1] : NULL;
    return last && last->key && last->time == run_time(timeline->run);
}

double timeline_time(const Timeline *timeline)
{
    return timeline->events ? scheme_time(timeline->run) : run_time(timeline->run);
}

/* Starting a copy of the model that has no code for step 0 computes the start values and nothing else. */
const Run *timeline_start_values(Timeline *timeline)
{
    drop_replay_run(timeline);
    Model bare = *timeline->model;
    timeline->replaying = true;
    bare.first = (Code){0};
    bare.scheme = NULL;
    timeline->replay_run = start_run(timeline, &bare, NULL, NULL);
    timeline->replay_run->model = timeline->model;
    timeline->replaying = false;
    return timeline->replay_run;
}

/* Finishes a replay whose result is only read, and does not become the current run. */
static const Run *finish_side_replay(Timeline *timeline, uint64_t step, const TimelineVisitor *visitor)
{
    replay(timeline, step, visitor);
    timeline->replaying = false;
    return timeline->replay_run;
}

const Run *timeline_previous_step(Timeline *timeline)
{
    if (!timeline->run->step)
        return timeline_start_values(timeline);
    const uint64_t step = timeline->run->step - 1;
    begin_replay(timeline, checkpoints_find(&timeline->checkpoints, step), NULL);
    return finish_side_replay(timeline, step, NULL)->step == step ? timeline->replay_run : NULL;
}

const Run *timeline_replay_from_start(Timeline *timeline, const TimelineVisitor *visitor)
{
    const Run *run = timeline->run;
    drop_replay_run(timeline);
    timeline->replaying = true;
    timeline->replay_run = start_run(timeline, visitor->model, NULL, visitor->trace);
    return finish_side_replay(timeline, run->step - (run->failed && run->step), visitor);
}
