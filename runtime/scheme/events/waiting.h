/* The queue operator: signals wait at the stations of a node, until their work starts or they are lost. */
#ifndef IMITAK_RUNTIME_SCHEME_EVENTS_WAITING_H
#define IMITAK_RUNTIME_SCHEME_EVENTS_WAITING_H

#include "runtime/scheme/state/calendar.h"
#include "runtime/scheme/state/counters.h"
#include "runtime/scheme/state/queue.h"

/* Queues a signal that has arrived at its object, and has a place there or is sure to start. */
void waiting_admit(SchemeState *state, int signal, const Intake *intake);

/* Queues a signal that has no place, and so is lost at this instant unless it starts or a place is freed. If it is not
 * `likely` to stay, its patience is drawn only once it does, so that a signal which is turned away draws none. */
void waiting_admit_tentatively(SchemeState *state, int signal, const Intake *intake, bool likely, EventKind judgement);

/* Turns away a signal that has arrived at its object. */
void waiting_refuse(SchemeState *state, int signal, const Intake *intake);

/* Queues the copy of a held signal, with no event and waking nothing. waiting_withdraw must follow at the same
 * instant. */
void waiting_enter_copy(SchemeState *state, int signal);

/* Takes a signal whose work has not started out of its queue. */
void waiting_withdraw(SchemeState *state, int signal);

/* Queues an interrupted batch, whose first signal is given, until it can resume. */
void waiting_requeue(SchemeState *state, int signal, int station, double remaining_work);

/* These take a signal out of its queue for service. The first is the fast path for a node with one
 * unsorted queue. The last is for interrupted work, where the signal stands for its whole batch. */
void waiting_take_plain(SchemeState *state, Queue *queue, int signal);
void waiting_take(SchemeState *state, int signal);
void waiting_resume(SchemeState *state, int signal);

/* Loses a signal that waits, and whose work has not started. Call transfer_finish afterwards. */
void waiting_give_up(SchemeState *state, int signal);

/* These two follow the event of a waiting signal. The first loses it, and the second lets one that was admitted
 * tentatively stay. */
void waiting_expire(SchemeState *state, int signal);
void waiting_confirm(SchemeState *state, int signal);

#endif
