/* Makes an array of an expression's values over the indices in it, as a vector function does with those marked `!`. */
#ifndef IMITAK_COMPILE_RANGE_RANGING_H
#define IMITAK_COMPILE_RANGE_RANGING_H

#include "src/compile/front/indices.h"

/* The result has a dimension for each index that `choice` picks, and then those of the expression itself. */
Term *ranging_resolve(const Context *context, const Expr *expr, unsigned choice);

#endif
