/* Finds an analysis's free parameters in its model. */
#ifndef IMITAK_SESSION_ANALYSIS_PARAMETERS_H
#define IMITAK_SESSION_ANALYSIS_PARAMETERS_H

#include "src/session/analysis/analysis.h"

/* Sets the analysis's space and its design's factors. A name that the model lacks is left for the compiler to report.
 * Returns false after an error. */
bool parameters_resolve(Analysis *analysis);

/* Returns the variable and the element that a typed name stands for in the base run. The variable is NULL if there is
 * none, as for the size of a resource. */
Setting parameters_find(const Analysis *analysis, const char *typed);

/* Returns a typed name as the model spells it. */
const char *parameters_name(const Analysis *analysis, const char *typed);

/* Returns the value that a parameter has at a run's start, or NaN if the model has no single number of that name. */
double parameters_value(const Run *run, const Program *program, const char *typed, Arena *arena);

/* Tells whether a variable is a rate or an auxiliary whose equations are bare numbers, and so is changed as a constant
 * is. */
bool parameters_is_bare_number(const Variable *variable);

/* Returns a flag for each variable of a model that was compiled from the plan, which is set if a size of its scheme is
 * computed from that variable. */
bool *parameters_find_sizes(const Plan *plan, const Model *model, Arena *arena);

/* Returns false, with an error, if the variable is computed and so cannot be a parameter. `origin` names what it was
 * given to. */
bool parameters_check(Setting found, const char *origin, Diagnostics *diagnostics);

#endif
