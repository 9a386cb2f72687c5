/* Lets a whole array stand beside named ranges, as in A X.K(R)=CUMSUM(V) or C P(R)=XLREAD(…). */
#ifndef IMITAK_COMPILE_RANGE_PAIRING_H
#define IMITAK_COMPILE_RANGE_PAIRING_H

#include "src/compile/front/expression.h"

/* If the context has paired axes and the term is an array, returns its element at their present labels, or an invalid
 * term if it is not an array over those ranges. Otherwise returns the term itself. */
Term *pairing_select(const Context *context, Term *array, const Expr *expr);

#endif
