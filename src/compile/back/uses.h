/* Finds out when each variable is read, so that a change which comes too late for the start can be told. */
#ifndef IMITAK_COMPILE_BACK_USES_H
#define IMITAK_COMPILE_BACK_USES_H

#include "src/compile/back/formula.h"

/* Returns Model.uses, in the system's arena. */
const uint8_t *uses_find(const System *system, const FormulaBuilders *formulas, Arena *scratch);

#endif
