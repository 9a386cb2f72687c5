/* Compiles the clauses that list resources or parts: USE, HOLD, KEEP, FREE and FROM. */
#ifndef IMITAK_COMPILE_SCHEME_NEEDS_H
#define IMITAK_COMPILE_SCHEME_NEEDS_H

#include "src/compile/scheme/clauses.h"

/* Adds the items of a clause to a list. The clause may be left out. */
void needs_read(SchemeBuilder *builder, const Clauses *clauses, Keyword key, Needs *needs);

/* Counts the work or the repair that has these clauses among the users of its resources, and reports one of which it
 * needs more than there is. */
void needs_add_user(SchemeBuilder *builder, const Clauses *clauses, const Needs *uses);

#endif
