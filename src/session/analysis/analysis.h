/* The course that a fit, an optimisation and a sensitivity analysis share. Each works on one run of the file, asks an
 * experiment about many points, and writes one section. Whatever can be refused is refused before the first point. */
#ifndef IMITAK_SESSION_ANALYSIS_ANALYSIS_H
#define IMITAK_SESSION_ANALYSIS_ANALYSIS_H

#include "src/session/analysis/request.h"
#include "src/study/search/response.h"
#include "src/study/search/space.h"

typedef struct {
    Job *job;
    const AnalysisRequest *request;
    Arena *arena;     /* This is the job's. */
    Section *section; /* The method fills it. */

    Run *base;          /* This is the job's model at step 0, with its own values. It may have failed. */
    SearchSpace space;  /* It has the request's free parameters. */
    bool has_own_point; /* The space holds the model's own values, just as they are. */

    /* The method's `prepare` adds the outcomes, and may add sample times. The factors are the free parameters. */
    DesignRequest design;

    /* These are set before the method's `check`. By default the outputs are the outcomes at the last step. */
    const Design *compiled;
    Response response;
    bool is_random, is_rough; /* The second is also set if the model has a scheme. */
    double expected_runs;     /* The method may set this, so that the progress shows a share. */

    /* The rest is for analysis.c. */
    ThreadPool *pool;
    Diagnostics *compiler_messages;
    Output *output;
    bool has_begun;
} Analysis;

/* Each function returns false after an error. Only the first process of a cluster calls `work`. */
typedef struct {
    bool (*prepare)(Analysis *analysis, void *data);
    bool (*check)(Analysis *analysis, void *data); /* It may be NULL. */
    void (*work)(Analysis *analysis, void *data);
    void *data;
} AnalysisMethod;

/* Returns whether the results were written. The job's diagnostics tell whether they are an answer. */
bool analysis_perform(Job *job, const AnalysisRequest *request, AnalysisMethod method);

/* Parses an expression, and makes it the next outcome. Returns false after an error. */
bool analysis_add_outcome(Analysis *analysis, Override typed);

/* Returns false, with an error, if the response's limit is below so many runs. */
bool analysis_check_budget(const Analysis *analysis, uint64_t least);

/* Shows the progress, if that is due. The share is that of the response's present call. */
void analysis_show_progress(void *data, double share);

#endif
