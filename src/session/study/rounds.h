/* A study makes its runs in rounds, each of which is one design for the executor. A plain study has one round, the
 * whole grid. One of differences puts the runs of a baseline before those that are compared with them, and no more of
 * them than are easily kept. One that seeks a precision stops at checkpoints, where it may end the point.
 *
 * The rounds depend only on the request, the grid and the answers at the checkpoints. So every process plans the same
 * ones, and no run is made only to be thrown away. */
#ifndef IMITAK_SESSION_STUDY_ROUNDS_H
#define IMITAK_SESSION_STUDY_ROUNDS_H

#include "src/session/study/request.h"

/* This says what a run of a round is for. */
typedef struct {
    uint64_t point;       /* It is a point of the grid. */
    uint64_t replication; /* It counts from 0, through all the rounds. */
    bool is_reported;     /* Otherwise the run is made only for others to be compared with. */
    bool is_baseline;     /* Reported runs are compared with it, until the runs of another baseline come. */
    size_t baseline;      /* It is compared with a run of this point of the round. */
} RoundRun;

typedef struct {
    const Design *grid;
    const StudyRequest *request;

    Design design;    /* This is the present round. It stays at one address, so that one executor serves all. */
    uint64_t earlier; /* The earlier rounds had so many reported runs. */
    uint64_t planned; /* This counts those of the present round too. */

    PointList points;
    double *values;
    size_t *variants;
    RoundRun *roles;         /* Each of the round's points has one, without its replication. */
    uint64_t point;          /* This is the last point of the grid that the round reports. */
    uint64_t checkpoint;     /* The point is next looked at, or ended, after so many replications. */
    uint64_t most_at_a_time; /* A round has at most so many replications. */
} Rounds;

/* Plans the first round. The grid must not change afterwards. */
void rounds_begin(Rounds *rounds, const Design *grid, const StudyRequest *request, Arena *arena);

/* Tells whether the precision is to be judged after the present round. */
bool rounds_at_checkpoint(const Rounds *rounds);

/* Plans the next round, and returns false if there is none. `is_precise` ends the present point early. */
bool rounds_next(Rounds *rounds, bool is_precise);

/* `index` is the number of a run in the present round. */
RoundRun rounds_locate(const Rounds *rounds, uint64_t index);

#endif
