/* Which variables decide a model's clock, or how many things its scheme has. */
#ifndef IMITAK_ANALYSE_SIZES_H
#define IMITAK_ANALYSE_SIZES_H

#include "grammar/tree.h"
#include "runtime/model/model.h"

/* Both take a flag for each variable. They set those of the variables named, and of the constants that these are
 * computed from at the start. */

/* This names one system quantity. */
void sizes_mark_quantity(const Model *model, Quantity quantity, bool *marks, Arena *arena);

/* This names whatever stands in the statement's clauses for channels, units, places, batches and counts of arrivals. */
void sizes_mark_clauses(const Model *model, const Statement *statement, bool *marks, Arena *arena);

#endif
