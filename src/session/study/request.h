/* What a study needs to know beyond its job. */
#ifndef IMITAK_SESSION_STUDY_REQUEST_H
#define IMITAK_SESSION_STUDY_REQUEST_H

#include "src/session/job.h"

/* This identifies one run of a study. */
typedef struct {
    size_t run; /* It says which of the file's runs was studied, counting from 0. */
    const Design *design;
    uint64_t point;
    uint64_t replication; /* It counts from 1. */
} StudyRun;

/* The baseline has this level of this factor. Both count from 0. */
typedef struct {
    size_t factor;
    uint64_t level;
} BaselineLevel;

/* Whatever it points to must outlive the study. */
typedef struct {
    Factors factors;                         /* Every choice of their levels is a point of the grid. */
    Words draws;                             /* Each is NAME=EXPRESSION, and is computed anew in each replication. */
    const char *factor_origin, *draw_origin; /* Messages call the factors and the draws by these names. */
    uint64_t replications;                   /* Each point has so many runs. 0 means 1. */

    /* Unless this is empty, the results are differences from a baseline. It is filled by baseline_choose. */
    VEC(BaselineLevel) baseline;

    /* Unless this is 0, a point gets only as many of its replications as bring the half-width of each interval within
     * so many percent of its mean. */
    double precision;
    bool ignores_end_time; /* The time at which the runs end need not reach that precision. */

    bool final;           /* Only the last row of each run counts. */
    bool each;            /* The rows of every run are written, in place of statistics. */
    VEC(double) percents; /* The statistics have a quantile for each. */

    size_t threads; /* With 0 there is one for each core. */
    bool block;     /* It is as in Design. */

    /* These advise the user, in the words of the front end, and either may be NULL. The first says what to do about
     * runs that print no rows. The second returns the command that repeats one run, and is given `data`. */
    const char *no_rows_hint;
    const char *(*repeating_command)(const void *data, const StudyRun *run, Arena *arena);
    const void *data;
} StudyRequest;

#endif
