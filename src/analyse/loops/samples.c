#include "src/analyse/loops/samples.h"

#include "runtime/base/hash.h"

#define NO_BLOCK UINT64_MAX

ScoreSamples samples_new(Arena *arena, size_t link_count, size_t capacity)
{
    return (ScoreSamples){arena, link_count, capacity, .steps.block = NO_BLOCK, .rows.block = NO_BLOCK};
}

/* A block keeps what one of its halves would, so longer blocks never want a sample that has been dropped. The numbers
 * count from 1. */
static bool is_chosen(Thinning *thinning, uint64_t number)
{
    const uint64_t index = number - 1, block = index >> thinning->level;
    if (block != thinning->block) {
        thinning->block = thinning->chosen = block;
        for (unsigned level = thinning->level; level > 0; level--)
            thinning->chosen = 2 * thinning->chosen + (hash_number(level, thinning->chosen) & 1);
    }
    return index == thinning->chosen;
}

/* Marks and counts the sample, and returns whether it is kept. */
static bool choose(ScoreSamples *samples, ScoreSample *sample)
{
    sample->is_even = is_chosen(&samples->steps, sample->step);
    sample->is_row = sample->is_last || (sample->row && is_chosen(&samples->rows, sample->row));
    samples->steps.kept += sample->is_even;
    samples->rows.kept += sample->is_row;
    return sample->is_even || sample->is_row;
}

static Thinning thinned(const Thinning *thinning, size_t capacity)
{
    return (Thinning){thinning->level + (thinning->kept > capacity), .block = NO_BLOCK};
}

void samples_limit(ScoreSamples *samples, size_t capacity)
{
    samples->capacity = capacity < samples->capacity ? capacity : samples->capacity;
    while (samples->steps.kept > samples->capacity || samples->rows.kept > samples->capacity) {
        samples->steps = thinned(&samples->steps, samples->capacity);
        samples->rows = thinned(&samples->rows, samples->capacity);
        size_t kept = 0;
        for (ScoreSample *sample = samples->list.items; sample < VEC_END(samples->list); sample++)
            if (choose(samples, sample))
                samples->list.items[kept++] = *sample;
            else
                VEC_PUSH(samples->arena, samples->spare, sample->scores);
        samples->list.count = kept;
    }
}

double *samples_add(ScoreSamples *samples, ScoreSample sample)
{
    if (!choose(samples, &sample))
        return NULL;
    sample.scores = samples->spare.count ? samples->spare.items[--samples->spare.count]
                                         : NEW_ARRAY(samples->arena, double, samples->link_count);
    VEC_PUSH(samples->arena, samples->list, sample);
    samples_limit(samples, samples->capacity);
    return sample.scores;
}
