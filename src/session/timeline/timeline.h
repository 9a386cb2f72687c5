/* A timeline is a run that can go back as well as forward. To go back it replays the run from a checkpoint, with the
 * same answers and changes at the same steps, so the result is exact. */
#ifndef IMITAK_SESSION_TIMELINE_TIMELINE_H
#define IMITAK_SESSION_TIMELINE_TIMELINE_H

#include "src/session/timeline/checkpoints.h"
#include "src/session/timeline/input_log.h"

/* To make one, set the first three members and zero the rest. Its runs point to it, so it must not move afterwards. */
typedef struct {
    RunOptions options;         /* The dialogue is used only at new steps, so a replay neither asks nor prints. */
    double checkpoint_interval; /* At least this many seconds pass between the making of two checkpoints. */
    Diagnostics *diagnostics;

    const Model *model;
    Run *run;      /* This is the current run, or NULL until the timeline has started. */
    size_t events; /* The scheme has done this many events since the run's current step. */

    InputLog inputs;
    Checkpoints checkpoints;
    double next_checkpoint;    /* No checkpoint is made until the monotonic clock reaches this many seconds. */
    bool replaying;            /* While this is set, answers come from `inputs`. */
    bool question_interrupted; /* An interrupt came while a question waited for its answer. */

    /* If the replay after an edit fails or ends before `target_time`, the next edit aims at that time again, and the
     * later inputs are kept for it. Moving the run or setting a variable gives that up. */
    bool replay_stopped_early;
    double target_time;

    Run *replay_run; /* A replay works on this second run, which is NULL when there is none. */
} Timeline;

void timeline_free(Timeline *timeline);

/* Discards the run and the inputs, and takes another model, which may be NULL. */
void timeline_clear(Timeline *timeline, const Model *model);

/* Discards the run and the inputs, and computes the start values and step 0. */
void timeline_start(Timeline *timeline);

/* Takes an edited model and, if the run has started, replays it to the same time. The old model is not used again. */
void timeline_replace_model(Timeline *timeline, const Model *model);

/* Takes at least one new step and at most `limit`, as run_advance does. Returns false if it could take none, or if a
 * step failed. An interrupt never leaves the run between two steps. */
bool timeline_advance(Timeline *timeline, uint64_t limit);

/* Does a scheme's next event, which must belong to the next step. Returns false after a fault. */
bool timeline_do_event(Timeline *timeline);

/* Goes back to a step, which must not be later than the current one, and discards the inputs that came after it. */
void timeline_back(Timeline *timeline, uint64_t step);

/* Tells whether a variable may be changed in the middle of a run. */
bool timeline_can_set(const Model *model, const Variable *variable);

/* Changes an element of such a variable, and records the change for later replays. */
void timeline_set(Timeline *timeline, const Variable *variable, size_t element, double value);

/* As input_record_target, but it also returns NULL if this model does not let the variable be set. */
const Variable *timeline_changed_variable(const Model *model, const InputRecord *record, size_t *element);

/* Tells whether timeline_set has changed anything since the current step was computed. */
bool timeline_is_changed(const Timeline *timeline);

/* Returns the time of the current step or, if events have been done since that step, the time of the last of them. */
double timeline_time(const Timeline *timeline);

/* Returns the run as it was one step before the current one, or at step 0 its start values. Returns NULL if the replay
 * is interrupted. The result is valid until the timeline is next used. */
const Run *timeline_previous_step(Timeline *timeline);

/* Returns a run that holds the start values. It is valid until the timeline is next used. */
const Run *timeline_start_values(Timeline *timeline);

/* A visitor is called at step 0 of a replay, and then wherever run_advance stops. */
typedef struct {
    const Model *model;                        /* This may differ from the timeline's model only in its outputs. */
    bool (*visit)(void *data, const Run *run); /* It returns false to stop the replay. */
    void *data;
    uint64_t stride;    /* At most this many steps pass between two visits. */
    bool points;        /* If this is set, every step that has a point of the graphs is visited too. */
    const Trace *trace; /* This goes into the RunOptions of the replay, and may be NULL. */
} TimelineVisitor;

/* Replays the run up to the current step, or to the one before it if that step failed. The current run is not changed.
 * Returns the replayed run, which is at an earlier step if it was stopped or failed, and is valid until the timeline is
 * next used. */
const Run *timeline_replay_from_start(Timeline *timeline, const TimelineVisitor *visitor);

#endif
