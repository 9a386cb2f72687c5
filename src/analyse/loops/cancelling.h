/* Finds the inputs that a tape reads to no effect, as B is read in (A - B) + (B - C). */
#ifndef IMITAK_ANALYSE_LOOPS_CANCELLING_H
#define IMITAK_ANALYSE_LOOPS_CANCELLING_H

#include "src/analyse/loops/tape.h"

/* Returns a flag for each operation, which is set for an input that `result` needs but does not depend on. */
const bool *tape_find_cancelling(const Tape *tape, uint32_t result, Arena *scratch);

#endif
