/* What a statement reads, as it is written. Unlike inputs.h, this needs no compiled model, and covers initial values
 * and the bodies of macros, aggregates and processes. */
#ifndef IMITAK_ANALYSE_MENTIONS_H
#define IMITAK_ANALYSE_MENTIONS_H

#include "grammar/tree.h"

/* Tells whether the name with this key stands in the statement's value, in one of its clauses or in its body. */
bool mentions_name(const Statement *statement, const char *key);

/* Tells the same of one expression. */
bool mentions_in_expression(const Expr *expr, const char *key);

#endif
