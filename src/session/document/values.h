/* Puts new values of constants, initial values and their elements into the text of a model. */
#ifndef IMITAK_SESSION_DOCUMENT_VALUES_H
#define IMITAK_SESSION_DOCUMENT_VALUES_H

#include "runtime/run.h"
#include "src/compile/program.h"

typedef struct {
    const char *name; /* It is as a user would type it. */
    double value;
} NewValue;

/* Returns the program's own text, in which the right side of each definition has given way to numbers, and all else is
 * kept byte for byte. The run must be at step 0 of the plan's model, since it supplies the other elements of a list. A
 * value whose definition is not in that text, or cannot be found in it, is passed over. */
const char *values_put(const Program *program, const Plan *plan, const Run *run, const NewValue *values, size_t count,
                       Arena *arena);

#endif
