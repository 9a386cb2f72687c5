/* Names the columns of an expression that runs over named ranges. */
#ifndef IMITAK_COMPILE_RANGE_TITLE_H
#define IMITAK_COMPILE_RANGE_TITLE_H

#include "grammar/tree.h"
#include "runtime/model/model.h"

/* Returns the expression's text with one element's labels in place of its ranges, as in "2*COST(NORTH)". Returns NULL
 * unless it has dimensions, and each is that of a range in the text. */
const char *title_with_labels(const Model *model, const Expr *expr, Shape shape, size_t element, Arena *arena);

#endif
