/* Scores the links between the last two steps, by the rules of Schoenberg's Loops That Matter. */
#ifndef IMITAK_ANALYSE_LOOPS_LINK_SCORE_H
#define IMITAK_ANALYSE_LOOPS_LINK_SCORE_H

#include "src/analyse/loops/links.h"

typedef struct {
    const LinkSet *set;
    TapeContext *context;
    double *now, *before, *trial; /* These are the registers of one tape. */
    double *edge_scores, *strengths;

    /* The equation of this node was the first to have no value for a mixture of old and new inputs, or it is NULL. */
    const NetworkNode *undefined;

    /* This is the first node in which such a mixture made a random call take other random numbers, or it is NULL. */
    const NetworkNode *redrawn;

    /* This is the first node that stood still although each of some inputs alone would have moved it, or it is NULL. */
    const NetworkNode *cancelling;
    bool has_moved; /* The tail of some edge has changed by more than rounding. */
} LinkScorer;

LinkScorer link_scorer_new(const LinkSet *set, TapeContext *context);

/* Writes a score for each link, from the context's history. */
void link_scorer_run(LinkScorer *scorer, double *scores);

#endif
