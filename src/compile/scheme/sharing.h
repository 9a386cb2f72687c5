/* Works out what follows from the clauses of all the nodes together: whose work can be interrupted, which nodes
 * contend, and which of a run's fast paths each may take. */
#ifndef IMITAK_COMPILE_SCHEME_SHARING_H
#define IMITAK_COMPILE_SCHEME_SHARING_H

#include "src/compile/scheme/builder.h"

/* Call it once every node has been read without an error. */
void sharing_analyse(SchemeBuilder *builder);

#endif
