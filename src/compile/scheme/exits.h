/* Compiles the clauses OUTPUT, NEXT and ELSE, which say where a signal goes. */
#ifndef IMITAK_COMPILE_SCHEME_EXITS_H
#define IMITAK_COMPILE_SCHEME_EXITS_H

#include "src/compile/scheme/clauses.h"

/* `otherwise` is the destination if the clause is left out, and messages then point to `span`. */
Exit exits_read(SchemeBuilder *builder, const Clauses *clauses, Span span, int otherwise);

/* Returns NULL if there is no ELSE. */
const Exit *exits_read_alternative(SchemeBuilder *builder, const Clauses *clauses);

/* Warns of aggregates that nothing reaches, and of outputs that nothing chooses. Call it after all exits are read. */
void exits_check(SchemeBuilder *builder);

#endif
