/* A response makes an experiment into an oracle. It picks some numbers out of each run, averages them over the
 * replications, keeps to a budget, and counts the failures. A point fails if any of its replications does, since the
 * mean of the others would flatter it. */
#ifndef IMITAK_STUDY_SEARCH_RESPONSE_H
#define IMITAK_STUDY_SEARCH_RESPONSE_H

#include "src/study/experiment.h"
#include "src/study/search/oracle.h"

/* An output is taken from this line of a run, and from the model's column with this number. */
typedef struct {
    size_t line, column;
    bool is_optional; /* If a run lacks it, it is NaN and the run has not failed. */
} OutputPlace;

typedef enum { FAILURE_FAULT, FAILURE_ENDED_EARLY, FAILURE_NOT_FINITE } FailureCause;

typedef struct {
    Trial trial; /* Its first replication is the one that failed. */
    FailureCause cause;
    size_t output; /* Unless the cause is a fault, this is the output that the run lacks. */
} FailedRun;

/* The caller sets the members up to the limit, and zeroes the rest. */
typedef struct {
    Experiment *experiment;
    Arena *arena;
    const OutputPlace *places;
    size_t output_count;
    uint64_t skipped; /* It is added to every trial's own number of skipped replications. */
    uint64_t limit;   /* No point is begun that would take `runs` past this. A search may move it. */

    uint64_t runs, failures;
    uint64_t runs_under_way; /* The present call of the experiment makes so many, which `runs` does not count yet. */
    FailedRun first_failure;
    bool exhausted; /* Some point has been refused for the limit. */
    bool stopped;   /* An interrupt or an error has ended the work, and no more points are evaluated. */
} Response;

Oracle response_oracle(Response *response);

static inline uint64_t response_replications(const Response *response)
{
    return experiment_design(response->experiment)->replications;
}

/* Returns how many more points the limit allows. */
uint64_t response_points_left(const Response *response);

#endif
