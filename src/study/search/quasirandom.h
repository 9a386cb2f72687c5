/* Sobol's sequence fills the unit cube more evenly than random points do. GSL has it for 40 dimensions, and any further
 * ones are pseudo-random. */
#ifndef IMITAK_STUDY_SEARCH_QUASIRANDOM_H
#define IMITAK_STUDY_SEARCH_QUASIRANDOM_H

#include "runtime/base/arena.h"

#include <stdint.h>

/* GSL's generator ends after this many points. */
enum { MAX_QUASIRANDOM_POINTS = 1 << 29 };

typedef struct Quasirandom Quasirandom;

/* It lasts as long as the arena, and stands before its first point. */
Quasirandom *quasirandom_new(Arena *arena, size_t dimensions);
void quasirandom_advance(Quasirandom *sequence);

/* Returns a coordinate of the present point, which is between 0 and 1. Each value of `copy` gives the sequence another
 * random scrambling, so the copies are independent, and each is as even as the sequence. */
double quasirandom_coordinate(const Quasirandom *sequence, size_t dimension, uint64_t copy);

#endif
