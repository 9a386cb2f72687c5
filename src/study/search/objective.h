/* An objective ranks the points of a search by their cost and their conditions. It stands between the searches and the
 * model, and so knows the best point that any of them has tried. */
#ifndef IMITAK_STUDY_SEARCH_OBJECTIVE_H
#define IMITAK_STUDY_SEARCH_OBJECTIVE_H

#include "src/study/search/oracle.h"
#include "src/study/search/space.h"

typedef enum { RELATION_AT_MOST, RELATION_BELOW, RELATION_EQUAL } Relation;

/* It relates two outputs, which are given by their numbers. */
typedef struct {
    size_t lesser, greater;
    Relation relation;
} Constraint;

/* Output 0 is what the search is to improve. */
typedef struct {
    SearchSpace space;
    size_t output_count;
    bool maximises;
    const Constraint *constraints;
    size_t constraint_count;
    bool is_rough; /* The model is random or has events, so only large differences show its slopes. */
} OptimisationProblem;

/* Of two ranks, that with the lower violation is the better, and then that with the lower cost. */
typedef struct {
    double violation; /* It is 0 if every condition is met, and infinite if the point failed. */
    double cost;      /* This is the first output, with its sign changed if that is to be maximised. */
} PointRank;

#define WORST_RANK ((PointRank){INFINITY, INFINITY})

static inline bool rank_is_better(PointRank a, PointRank b)
{
    return a.violation != b.violation ? a.violation < b.violation : a.cost < b.cost;
}

typedef struct {
    double *values, *outputs;
    PointRank rank;
} Candidate;

Candidate candidate_new(const OptimisationProblem *problem, Arena *arena);

/* Makes the evaluation the candidate if its rank is better, and returns whether it was. */
bool candidate_offer(const OptimisationProblem *problem, Candidate *candidate, const Evaluation *evaluation,
                     PointRank rank);

typedef struct {
    const OptimisationProblem *problem;
    Oracle model;
    Arena *arena;
    Candidate best;

    /* These are typical differences of the cost, and of the two sides of each condition. They are positive. */
    double cost_scale, *constraint_scales;

    bool remembers; /* Every parameter is discrete, so the searches often come to the same point. */
    Map known;      /* It leads from the text of such a point to its Evaluation. */
} Objective;

Objective objective_new(const OptimisationProblem *problem, Oracle model, Arena *arena);

/* Takes the scales from a sample that covers the space, and the best point from that sample alone. */
void objective_calibrate(Objective *objective, const Evaluation *sample, size_t count);

Oracle objective_oracle(Objective *objective);
PointRank objective_rank(const Objective *objective, const Evaluation *evaluation);

/* Tells whether the first rank is better by more than a search can be expected to resolve. */
bool objective_gains(const Objective *objective, PointRank better, PointRank worse);

/* Rounding cannot break a condition: the sides of an equality may differ by a millionth, and others in their last
 * digits. `scale` is a typical difference of the sides. */
bool constraint_holds(const Constraint *constraint, const double *outputs, double scale);

#endif
