/* Evaluates rows of parameters: the one call that a fit, a search or a sensitivity analysis makes again and again. The
 * model is compiled once, and the threads with their machine code last from call to call. The exception is a parameter
 * that parameter.h cannot set: it needs a model for each distinct value. One call may need as many as
 * variants_check_count allows, and a few hundred are kept for the next. */
#ifndef IMITAK_STUDY_EXPERIMENT_H
#define IMITAK_STUDY_EXPERIMENT_H

#include "src/study/cluster.h"
#include "src/study/cost.h"
#include "src/study/trial.h"
#include "src/study/variants.h"

typedef struct Experiment Experiment;

/* This is what one run has given. It lasts for the call of the visitor. */
typedef struct {
    size_t row;           /* It is the number of the row of parameters, from 0. */
    uint64_t replication; /* It counts from 1. A replication has the same random streams in every row. */
    bool failed;          /* The model did not compile with this row, or its run met a fault. */

    /* Each of the `line_count` lines of the run's table has `width` numbers: the time, and then the design's results. A
     * failed run has the lines that came before its fault. */
    const double *lines;
    size_t line_count, width;
    const size_t *columns; /* The model's column i is result number columns[i]. It is NULL if there is no model. */

    /* This is text for the user, and usually empty. It has each warning in the first run that gives it, and the causes
     * of the first few failures of a call. */
    const char *messages;
} RunResult;

typedef void RunResultVisitor(void *data, const RunResult *result);

/* The request's factors name the parameters. Each needs one level, with which the model is compiled and checked, as in
 * {.name = "K", .count = 1, .list = &guess}. The pool, the diagnostics and whatever the request points to must outlive
 * the experiment. Returns NULL after an error. */
Experiment *experiment_new(const DesignRequest *request, ThreadPool *pool, Diagnostics *diagnostics);

/* Does the same with a design that has been compiled from the request already, and that must outlive it too. */
Experiment *experiment_of_design(const DesignRequest *request, Design *design, ThreadPool *pool,
                                 Diagnostics *diagnostics);

void experiment_free(Experiment *experiment); /* It accepts NULL. */

/* The design names the results. A row that makes an array longer adds results after the earlier ones. */
const Design *experiment_design(const Experiment *experiment);

/* Estimates the cost of a run in which the parameters have their first levels. */
RunCost experiment_cost(const Experiment *experiment);

/* Makes every replication of `count` rows, which follow one another in `rows`. Each has a value for each parameter, and
 * fails if one is not finite. The visitor is called on the caller's thread: first for the rows that do not compile, and
 * then for the others in order. Neither the order nor the numbers depend on the threads. A failed run is no error.
 * Returns false if an interrupt or an error cut the work short. If memory runs out, the experiment can only be freed.
 */
bool experiment_evaluate(Experiment *experiment, const double *rows, size_t count, RunResultVisitor *visit, void *data);

/* Does the same for rows that have details of their own. */
bool experiment_evaluate_trials(Experiment *experiment, const Trial *trials, size_t count, RunResultVisitor *visit,
                                void *data);

/* From now on `tick` is called several times a second during a long call, with the share of that call which is done. */
typedef void ExperimentTick(void *data, double share);
void experiment_watch(Experiment *experiment, ExperimentTick *tick, void *data);

/* Later calls look at this flag, in place of that of the request's run_options. */
void experiment_set_interrupt(Experiment *experiment, const atomic_int *interrupt);

/* Lets the warnings of the runs so far be given again. */
void experiment_forget_warnings(Experiment *experiment);

/* Ends the threads until the next call, so that the process may fork. That is safe even if memory ran out in a call. */
void experiment_end_threads(Experiment *experiment);

/* Spreads the runs of later calls over processes that have made the same experiment. The first process goes on, and
 * must call experiment_release_cluster when it has done. The others make their runs in here, and then return. */
void experiment_join_cluster(Experiment *experiment, const Cluster *cluster);
void experiment_release_cluster(Experiment *experiment);

#endif
