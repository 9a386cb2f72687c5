/* What in a model depends on its random numbers. */
#ifndef IMITAK_ANALYSE_CHANCE_H
#define IMITAK_ANALYSE_CHANCE_H

#include "runtime/model/model.h"

/* Returns a flag for each variable, which is set if its start value is drawn at random, or is computed from one that
 * is. */
const bool *chance_find_at_start(const Model *model, Arena *arena);

/* Tells whether two replications might differ in the model's columns, or in when and how they end. Whatever is random
 * in a model with a scheme is taken to matter. */
bool chance_reaches_columns(const Model *model, Arena *arena);

#endif
