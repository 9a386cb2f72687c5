/* What a fit, an optimisation and a sensitivity analysis all need to know beyond their job. */
#ifndef IMITAK_SESSION_ANALYSIS_REQUEST_H
#define IMITAK_SESSION_ANALYSIS_REQUEST_H

#include "src/session/study/request.h"

/* The manual states these limits. */
enum { MAX_FREE_PARAMETERS = 200, MAX_REPLICATIONS = 10000000 };

/* A free parameter is a constant, an initial value or an element that may move. */
typedef struct {
    const char *name;
    double low, high; /* The first is less than the second. */
    double step;      /* It is 0 if the parameter is continuous, and otherwise at most the width of its range. */
} FreeParameter;

/* Messages call the members of the requests, and of the job's own, by these names. All must be set. */
typedef struct {
    const char *free, *draw, *runs, *budget, *starts, *weight, *errors, *run, *until, *set;
} AnalysisNames;

/* Whatever it points to must outlive the analysis. */
typedef struct {
    VEC(FreeParameter) free;
    Words draws;           /* Each is NAME=EXPRESSION, and is computed anew in each replication. */
    uint64_t replications; /* Each point is a mean over so many. 0 means 1. */
    uint64_t budget;       /* A search makes at most so many runs. With 0 it has its own default. */
    const char *save; /* Unless this is NULL, the model is written there with the values that a search has found. */

    size_t threads; /* With 0 there is one for each core. */
    bool block;     /* It is as in Design. */

    const AnalysisNames *names;

    /* It returns the command that repeats one run, and is given `data`. It may be NULL. */
    const char *(*repeating_command)(const void *data, const StudyRun *run, Arena *arena);
    const void *data;
} AnalysisRequest;

#endif
