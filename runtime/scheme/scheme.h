/* A scheme within a run. The clock drives it like this, at step 0 and at each later step k:
 *
 *     scheme_advance(run, k)     while the slots still hold the last step's values, or the start values
 *     the clock's slots and the equations of step k
 *     scheme_recheck_conditions(run)
 *     scheme_ended(run)
 *
 * Each call leaves the clock's slots as it found them. After a fault, the error is in the run's diagnostics and
 * run->failed is set. */
#ifndef IMITAK_RUNTIME_SCHEME_SCHEME_H
#define IMITAK_RUNTIME_SCHEME_SCHEME_H

#include "runtime/run.h"
#include "runtime/scheme/layout.h"

/* A channel is either active, or passive for one of three reasons. */
typedef enum { PHASE_IDLE, PHASE_ACTIVE, PHASE_BLOCKED, PHASE_BROKEN } Phase;

/* A change is one point of a channel's phase trajectory. Every channel is idle until its first change. Times never
 * decrease, and a channel may change several times at one instant. */
typedef struct {
    double time;
    int object;  /* This is an aggregate or an activity. */
    int channel; /* Channels are numbered from 1. */
    Phase phase;
    int type;        /* The channel holds or has just released a signal of this type. It is 0 if there is none. */
    uint64_t serial; /* This and the contacts describe the same signal. */
    int input;       /* It came by this contact, or by none if this is 0. */
    int output;      /* It leaves by this contact. This is 0 until one is chosen. */
    size_t waiting;  /* This many signals are in the object's queues. */
} PhaseChange;

/* A run that has a trace calls `change` at each change of a channel. */
struct Trace {
    void (*change)(void *data, const Scheme *scheme, const PhaseChange *change);
    void *data;
};

/* Sets run->scheme and schedules the first events. Call it after the start pass and the fixed code, once the clock and
 * the seed are set. */
void scheme_start(Run *run);

/* Both of these accept NULL. */
SchemeState *scheme_copy(const SchemeState *state);
void scheme_free(SchemeState *state);

/* Processes every event up to and including the time of a step. Returns false after a fault, or if the run's interrupt
 * was set. After an interrupt the step must not be computed, and a later call goes on from where this one stopped. */
bool scheme_advance(Run *run, uint64_t step);

/* Evaluates the conditions again after the equations of run->step, and starts the work that they now allow. Returns
 * false after a fault. */
bool scheme_recheck_conditions(Run *run);

/* Call after a constant or a level has been changed from outside. */
void scheme_note_external_change(Run *run);

/* Tells whether the run is over at run->step, because a FINISH has held or the model ends by itself. In the second case
 * it warns of any signals that remain, and QUANTITY_LENGTH must not end the run. */
bool scheme_ended(Run *run);

/* Returns `step`, which scheme_advance has been given, or an earlier one if a FINISH has held on the way. */
uint64_t scheme_reached_step(const Run *run, uint64_t step);

/* Returns the furthest step that the clock may skip to, in a model with no equations. It is past run->step, and may be
 * UINT64_MAX. */
uint64_t scheme_next_step(const Run *run);

/* Call once, after the last step: gives the warnings that count something over the whole run. */
void scheme_finish(Run *run);

/* Returns the time that the scheme has reached. After scheme_do_event it can be past the time of run->step, and after
 * a FINISH it can be short of that. */
double scheme_time(const Run *run);

/* This describes the next event to the REPL. */
typedef struct {
    enum {
        UPCOMING_END,
        UPCOMING_REPAIR,
        UPCOMING_FAILURE,
        UPCOMING_ARRIVAL,
        UPCOMING_CLOSING,
        UPCOMING_OVERFLOW,
        UPCOMING_LOSS
    } kind;
    double time;
    uint64_t step; /* scheme_advance would process the event on its way to this step. */
    int object;
    int type;        /* This is the signal's type, or 0 for a failure or a repair. */
    uint64_t serial; /* It is 0 if the event has no signal, or has not made it yet. */
} UpcomingEvent;

/* Returns false if no event is to come. */
bool scheme_upcoming(const Run *run, UpcomingEvent *event);

/* Processes the next event, whose step must be run->step + 1, and starts waiting work if it is the last of its instant.
 * Later steps give the same results as if this had not been called. Returns false after a fault. */
bool scheme_do_event(Run *run);

/* This describes a waiting signal to the REPL. */
typedef struct {
    int object;
    int type;
    uint64_t serial;
    double since, priority;
    const double *attributes; /* These are parallel to Scheme.attributes. */
} WaitingSignal;

/* Lists the signals that wait at a node, in the order of service. For a process it covers all the activities, for a
 * resource those that are short of it, and for the environment the whole scheme. The list is in `arena`. */
WaitingSignal *scheme_waiting(const Run *run, int object, Arena *arena, size_t *count);

/* Returns the object whose name has this key, or the first of the array that has, or -1. */
int scheme_find_object(const Scheme *scheme, const char *key);

#endif
