/* Puts new values of constants, initial values and their elements into the text of a model. */
#ifndef IMITAK_SESSION_DOCUMENT_VALUES_H
#define IMITAK_SESSION_DOCUMENT_VALUES_H

#include "runtime/model/model.h"
#include "src/compile/program.h"

typedef struct {
    const char *name; /* It is as a user would type it. */
    double value;
} NewValue;

/* Returns the program's own text with the values in it, and all else kept byte for byte. The model is the plan's. A
 * value is passed over if its definition is not in that text, or is a formula that other elements share. */
const char *values_put(const Program *program, const Plan *plan, const Model *model, const NewValue *values,
                       size_t count, Arena *arena);

#endif
