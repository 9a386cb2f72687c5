/* An oracle answers a search's questions: it gives the outputs of a model at points that the search has chosen. */
#ifndef IMITAK_STUDY_SEARCH_ORACLE_H
#define IMITAK_STUDY_SEARCH_ORACLE_H

#include "src/study/trial.h"

typedef enum { EVALUATION_NOT_MADE, EVALUATION_FAILED, EVALUATION_DONE } EvaluationStatus;

/* The search sets all but the status. The outputs mean something only if the evaluation is done, and are then finite
 * unless they are optional.
 */
typedef struct {
    Trial trial;
    double *outputs; /* It receives their means over the replications. */
    double *each;    /* Unless it is NULL, it receives the outputs of one replication after another. */
    EvaluationStatus status;
} Evaluation;

typedef struct {
    /* It returns false if it could not make them all, and the search must then end. */
    bool (*evaluate)(void *data, Evaluation *evaluations, size_t count);
    void *data;
} Oracle;

static inline bool oracle_evaluate(Oracle oracle, Evaluation *evaluations, size_t count)
{
    return oracle.evaluate(oracle.data, evaluations, count);
}

/* Returns evaluations with room for their values, one after another from `*values`, and for their outputs. */
static inline Evaluation *evaluations_new(Arena *arena, size_t count, size_t inputs, size_t outputs, double **values)
{
    Evaluation *evaluations = NEW_ARRAY(arena, Evaluation, count);
    double *room = arena_alloc(arena, count, outputs * sizeof(double));
    *values = arena_alloc(arena, count, inputs * sizeof(double));
    for (size_t i = 0; i < count; i++)
        evaluations[i] = (Evaluation){.trial.values = *values + i * inputs, .outputs = room + i * outputs};
    return evaluations;
}

#endif
