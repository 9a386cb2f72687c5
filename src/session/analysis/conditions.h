/* Reads the conditions of an optimisation. Each side of a comparison becomes an outcome, so that it can be averaged. */
#ifndef IMITAK_SESSION_ANALYSIS_CONDITIONS_H
#define IMITAK_SESSION_ANALYSIS_CONDITIONS_H

#include "src/session/analysis/answer.h"
#include "src/study/search/objective.h"

typedef struct {
    VEC(Constraint) constraints;
    Words texts; /* Each constraint has its comparison, as people are shown it. */
} Conditions;

/* The left side of a comparison is the earlier outcome. Returns false after an error. */
bool conditions_add(Conditions *conditions, Analysis *analysis, Override typed);

#endif
