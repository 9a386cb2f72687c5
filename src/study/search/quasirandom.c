#include "src/study/search/quasirandom.h"

#include "runtime/base/hash.h"

#include <gsl/gsl_qrng.h>

struct Quasirandom {
    gsl_qrng generator;
    uint64_t count; /* So many points have been taken. */
    double *point;
};

Quasirandom *quasirandom_new(Arena *arena, size_t dimensions)
{
    const gsl_qrng_type *type = gsl_qrng_sobol;
    const unsigned even = dimensions < type->max_dimension ? (unsigned)dimensions : type->max_dimension;
    Quasirandom *sequence = NEW(arena, Quasirandom);
    sequence->generator = (gsl_qrng){type, even, type->state_size(even), arena_alloc(arena, 1, type->state_size(even))};
    sequence->point = NEW_ARRAY(arena, double, even);
    gsl_qrng_init(&sequence->generator);
    return sequence;
}

/* GSL leaves out the origin, without which the first 2^k points are not balanced. */
void quasirandom_advance(Quasirandom *sequence)
{
    if (sequence->count++)
        gsl_qrng_get(&sequence->generator, sequence->point);
}

double quasirandom_coordinate(const Quasirandom *sequence, size_t dimension, uint64_t copy)
{
    const uint64_t shift = hash_number(hash_number(0, copy), dimension);
    const uint64_t bits = dimension < sequence->generator.dimension
                              ? (uint64_t)(sequence->point[dimension] * 0x1p64) ^ shift
                              : hash_number(shift, sequence->count);
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}
