/* A base sample is two independent points A and B, and for each input i the point A with B's value of i. With d for the
 * output there less that at A, the first-order variance is the mean of (f(B) - mean) d (Saltelli, 2010), and the total
 * one is half the mean of d² (Jansen, 1999). The random numbers of a model are one more input, whose value is a
 * replication. Each group has its own random scrambling of one quasi-random sequence, and the errors come from the
 * jackknife over the groups. */
#include "src/study/search/sobol.h"

#include "src/study/search/quasirandom.h"
#include "src/study/student.h"

#include <string.h>

enum { RUNS_A_CALL = 1 << 14 };

/* A group has these sums, and then the last three again for each further input. */
enum { SUM_SAMPLES, SUM_OUTPUTS, SUM_OUTPUT_SQUARES, SUM_PRODUCTS, SUM_CHANGES, SUM_CHANGE_SQUARES };
enum { SUMS_AN_INPUT = 3 };

typedef struct {
    SearchSpace space;
    size_t inputs, sum_count;
    Quasirandom *sequence;
    double *sums;
    double origin; /* The outputs are summed less the first of them, so that a large mean costs no precision. */
    double unit; /* They are divided by the size of the first few, so that their squares neither overflow nor vanish. */
    uint64_t seed, used;
} SobolSampler;

static void place_sample(const SobolSampler *sampler, uint64_t number, Evaluation *points, double *values)
{
    const size_t width = sampler->space.count;
    if (number % SOBOL_GROUPS == 0)
        quasirandom_advance(sampler->sequence);
    double *const a = values, *const b = values + width;
    for (size_t i = 0; i < 2 * width; i++)
        (i % 2 ? b : a)[i / 2] = interval_at(
            &sampler->space.items[i / 2],
            quasirandom_coordinate(sampler->sequence, i, sampler->seed * SOBOL_GROUPS + number % SOBOL_GROUPS), false);
    points[0].trial.detail.skipped = 2 * number;
    points[1].trial.detail.skipped = 2 * number + 1;
    for (size_t i = 0; i < sampler->inputs; i++) {
        double *mixed = memcpy(values + (2 + i) * width, a, width * sizeof *a);
        points[2 + i].trial.detail.skipped = 2 * number + (i == width);
        if (i < width)
            mixed[i] = b[i];
    }
}

static void add_sample(SobolSampler *sampler, uint64_t number, const Evaluation *points)
{
    for (size_t i = 0; i < sampler->inputs + 2; i++)
        if (points[i].status != EVALUATION_DONE)
            return;
    if (!sampler->used++)
        sampler->origin = *points[0].outputs;
    const double a = (*points[0].outputs - sampler->origin) / sampler->unit,
                 b = (*points[1].outputs - sampler->origin) / sampler->unit;
    double *sums = sampler->sums + number % SOBOL_GROUPS * sampler->sum_count;
    sums[SUM_SAMPLES]++;
    sums[SUM_OUTPUTS] += (a + b) / 2;
    sums[SUM_OUTPUT_SQUARES] += (a * a + b * b) / 2;
    for (size_t i = 0; i < sampler->inputs; i++, sums += SUMS_AN_INPUT) {
        const double change = (*points[2 + i].outputs - *points[0].outputs) / sampler->unit;
        sums[SUM_PRODUCTS] += b * change;
        sums[SUM_CHANGES] += change;
        sums[SUM_CHANGE_SQUARES] += change * change;
    }
}

/* Returns one sum for each sample, over all groups but one, or over all if `omitted` is past the last. */
static double mean_of(const SobolSampler *sampler, size_t sum, size_t omitted)
{
    double total = 0, samples = 0;
    for (size_t group = 0; group < SOBOL_GROUPS; group++)
        if (group != omitted) {
            total += sampler->sums[group * sampler->sum_count + sum];
            samples += sampler->sums[group * sampler->sum_count + SUM_SAMPLES];
        }
    return total / samples;
}

static double variance_of(const SobolSampler *sampler, size_t omitted)
{
    return mean_of(sampler, SUM_OUTPUT_SQUARES, omitted) - pow(mean_of(sampler, SUM_OUTPUTS, omitted), 2);
}

static SobolIndex index_without(const SobolSampler *sampler, size_t input, size_t omitted)
{
    const size_t own = input * SUMS_AN_INPUT;
    const double variance = variance_of(sampler, omitted);
    const double first = mean_of(sampler, own + SUM_PRODUCTS, omitted) -
                         mean_of(sampler, SUM_OUTPUTS, omitted) * mean_of(sampler, own + SUM_CHANGES, omitted);
    return (SobolIndex){first / variance + 0.0,
                        .total = mean_of(sampler, own + SUM_CHANGE_SQUARES, omitted) / 2 / variance};
}

static SobolIndex index_of(const SobolSampler *sampler, size_t input)
{
    SobolIndex index = index_without(sampler, input, SOBOL_GROUPS);
    for (size_t group = 0; group < SOBOL_GROUPS; group++) {
        const SobolIndex partial = index_without(sampler, input, group);
        index.first_error += pow(partial.first - index.first, 2);
        index.total_error += pow(partial.total - index.total, 2);
    }
    const double factor = student_factor(SOBOL_GROUPS - 1) * sqrt((SOBOL_GROUPS - 1.0) / SOBOL_GROUPS);
    index.first_error = factor * sqrt(index.first_error);
    index.total_error = factor * sqrt(index.total_error);
    return index;
}

static double largest_output(const Evaluation *points, size_t count)
{
    double largest = 0;
    for (size_t i = 0; i < count; i++)
        largest = points[i].status == EVALUATION_DONE ? fmax(largest, fabs(*points[i].outputs)) : largest;
    return isnormal(largest) ? largest : 1;
}

SobolResult sobol_estimate(SearchSpace space, bool is_random, uint64_t samples, uint64_t seed, Oracle oracle,
                           Arena *arena)
{
    const size_t inputs = space.count + is_random, each = inputs + 2, most = 1 + RUNS_A_CALL / each;
    SobolSampler sampler = {space, inputs, SUM_PRODUCTS + inputs * SUMS_AN_INPUT,
                            .sequence = quasirandom_new(arena, 2 * space.count), .seed = seed};
    sampler.sums = arena_alloc(arena, sampler.sum_count, sizeof(double[SOBOL_GROUPS]));
    double *values;
    Evaluation *points = evaluations_new(arena, most * each, space.count, 1, &values);
    bool goes_on = true;
    for (uint64_t first = 0; goes_on && first < samples; first += most) {
        const size_t count = samples - first < most ? samples - first : most;
        for (size_t i = 0; i < count; i++)
            place_sample(&sampler, first + i, points + i * each, values + i * each * space.count);
        goes_on = oracle_evaluate(oracle, points, count * each);
        sampler.unit = sampler.used ? sampler.unit : largest_output(points, count * each);
        for (size_t i = 0; i < count; i++)
            add_sample(&sampler, first + i, points + i * each);
    }
    const SobolResult result = {NEW_ARRAY(arena, SobolIndex, inputs),
                                sampler.origin + sampler.unit * mean_of(&sampler, SUM_OUTPUTS, SOBOL_GROUPS),
                                sampler.unit * sqrt(fabs(variance_of(&sampler, SOBOL_GROUPS))), sampler.used};
    for (size_t i = 0; i < inputs; i++)
        result.indices[i] = index_of(&sampler, i);
    return result;
}
