/* What the clauses of a scheme's objects read and set. The opposite direction, in which an equation inspects an object,
 * is in inputs.h. */
#ifndef IMITAK_ANALYSE_COUPLINGS_H
#define IMITAK_ANALYSE_COUPLINGS_H

#include "runtime/model/model.h"

typedef enum {
    COUPLING_READS_VARIABLE,
    COUPLING_SETS_MEMORY,
    COUPLING_INSPECTS_OBJECT,
    COUPLING_FEEDS_TALLY
} CouplingKind;

typedef struct {
    CouplingKind kind;
    int object;               /* The clause belongs to the scheme's object with this number. */
    const Variable *variable; /* This named variable is read or set. It is NULL for the last two kinds. */
    int other_object;         /* Those two inspect or feed the object with this number. */
} Coupling;

typedef VEC(Coupling) Couplings;

/* The model must have a scheme. A coupling is listed as often as it occurs. */
Couplings couplings_find(const Model *model, Arena *arena);

#endif
