/* Builds one tape at a time, in room that is used again for the next. */
#ifndef IMITAK_ANALYSE_LOOPS_TAPE_BUILDER_H
#define IMITAK_ANALYSE_LOOPS_TAPE_BUILDER_H

#include "src/analyse/loops/tape.h"

#define NO_REGISTER UINT32_MAX

/* Set the arena, and zero the rest. */
typedef struct {
    Arena *arena;
    VEC(TapeOperation) operations;
    VEC(uint32_t) operands;
    VEC(double) values; /* Each register has one, which means something only if the caller has set it. */
} TapeBuilder;

void tape_builder_clear(TapeBuilder *builder);

/* Returns the tape so far, which is valid until the next operation is added. */
Tape tape_builder_view(const TapeBuilder *builder);

/* These return the register of the result. The first sets the operation's `first` and `count` itself. */
uint32_t tape_add(TapeBuilder *builder, TapeOperation operation, const uint32_t *operands, size_t count);
uint32_t tape_add_number(TapeBuilder *builder, double number);
uint32_t tape_add_binary(TapeBuilder *builder, Op op, uint32_t a, uint32_t b);

/* Adds in pairs, so that a change of one addend needs only a few additions to be done again. It overwrites them. */
uint32_t tape_add_sum(TapeBuilder *builder, uint32_t *addends, size_t count);

/* Gives `value` less `base`. Where the value adds something to the base, the two cancel with no rounding, and the
 * result does not depend on the base. Operations before `first` are not looked into. */
uint32_t tape_add_difference(TapeBuilder *builder, uint32_t first, uint32_t value, uint32_t base, Arena *scratch);

/* Returns a flag for each operation, which is set if `result` depends on it. What is read only by a limit of the form
 * MIN(…, MAX(0, limit)) around the whole result is left out if `skips_limits` is set. */
bool *tape_find_needed(const Tape *tape, uint32_t result, bool skips_limits, Arena *scratch);

/* Returns a copy in `arena` of those operations that `result` needs. */
Tape tape_builder_finish(const TapeBuilder *builder, uint32_t result, Arena *arena, Arena *scratch);

#endif
