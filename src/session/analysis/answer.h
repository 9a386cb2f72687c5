/* What the analyses share in writing their answers: the names, the main table and the common warnings. */
#ifndef IMITAK_SESSION_ANALYSIS_ANSWER_H
#define IMITAK_SESSION_ANALYSIS_ANSWER_H

#include "src/session/analysis/analysis.h"

/* Returns the column of an outcome, for its title and its units. */
const Column *analysis_outcome(const Analysis *analysis, size_t number);

/* Returns the name of a free parameter as the model spells it. */
const char *analysis_parameter_name(const Analysis *analysis, size_t number);

/* Returns a text such as "A=1, B=2". */
const char *analysis_point_name(const Analysis *analysis, const double *values);

/* Warns of a reason not to trust the answer, both in the diagnostics and in the section. A hint may follow. */
#define ANALYSIS_WARN(analysis, ...) section_warn((analysis)->section, (analysis)->job->diagnostics, __VA_ARGS__)

/* Warns if the model is random and each point has only one replication. */
void analysis_caution_of_chance(Analysis *analysis);

void analysis_caution_of_budget(Analysis *analysis);

/* Begins the section, with a row for each name. Its headings are that of the names and these, which are untranslated,
 * and each row takes one number for each. People see the
 * last row named by its caption, unless that is NULL. A method that does not call this leaves every file as it was. */
void analysis_write_rows(Analysis *analysis, const char *const *keys, size_t width, Words names, const double *numbers,
                         const char *last_caption);

#endif
