/* Writes a model with the values that a search has found for its free parameters, to the request's `save`. */
#ifndef IMITAK_SESSION_ANALYSIS_SAVE_H
#define IMITAK_SESSION_ANALYSIS_SAVE_H

#include "src/session/analysis/analysis.h"

/* Tries all but the writing, so that a long search is not made in vain. Returns false after an error. */
bool save_is_possible(const Analysis *analysis);

/* It does nothing if the request has no file to save, or if the search was interrupted. */
void save_model(const Analysis *analysis, const double *values);

#endif
