/* Reports the clauses of a scheme that cannot work, and those that probably do not do what was meant. */
#ifndef IMITAK_COMPILE_SCHEME_LINT_H
#define IMITAK_COMPILE_SCHEME_LINT_H

#include "src/compile/scheme/builder.h"

/* Call it after sharing_analyse. */
void scheme_lint(SchemeBuilder *builder);

#endif
