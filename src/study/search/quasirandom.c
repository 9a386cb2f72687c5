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

/* Flips each binary digit of a fraction by a hash of the digits before it, which is Owen's scrambling. Past the digits
 * that tell the points apart, the rest are random. */
static uint64_t scramble(uint64_t fraction, uint64_t key)
{
    enum { DIGITS = 30, DIGITS_A_HASH = 6 };
    uint64_t flips = hash_number(key, fraction) >> DIGITS;
    for (unsigned first = 0; first < DIGITS; first += DIGITS_A_HASH) {
        /* One hash has a bit for each of the 63 nodes of the tree over its digits. */
        const uint64_t tree = hash_number(key + first + 1, fraction >> 1 >> (63 - first));
        for (unsigned digit = first, node = 1; digit < first + DIGITS_A_HASH; digit++) {
            flips |= (tree >> node & 1) << (63 - digit);
            node = 2 * node + (fraction >> (63 - digit) & 1);
        }
    }
    return fraction ^ flips;
}

double quasirandom_coordinate(const Quasirandom *sequence, size_t dimension, uint64_t copy)
{
    const uint64_t key = hash_number(hash_number(0, copy), dimension);
    const uint64_t bits = dimension < sequence->generator.dimension
                              ? scramble((uint64_t)(sequence->point[dimension] * 0x1p64), key)
                              : hash_number(key, sequence->count);
    return ((double)(bits >> 12) + 0.5) * 0x1p-52;
}
