#include "src/analyse/loops/samples.h"

ScoreSamples samples_new(Arena *arena, size_t link_count, size_t capacity)
{
    return (ScoreSamples){arena, link_count, capacity, .step_stride = 1, .row_stride = 1};
}

static void drop_unwanted(ScoreSamples *samples)
{
    size_t kept = 0;
    samples->even_count = samples->row_count = 0;
    for (size_t i = 0; i < samples->list.count; i++) {
        const ScoreSample sample = samples->list.items[i];
        const bool is_even = samples_is_even(samples, &sample), is_row = samples_is_row(samples, &sample);
        samples->even_count += is_even;
        samples->row_count += is_row;
        if (is_even || is_row)
            samples->list.items[kept++] = sample;
        else
            VEC_PUSH(samples->arena, samples->spare, sample.scores);
    }
    samples->list.count = kept;
}

void samples_limit(ScoreSamples *samples, size_t capacity)
{
    samples->capacity = capacity < samples->capacity ? capacity : samples->capacity;
    while (samples->even_count > samples->capacity || samples->row_count > samples->capacity) {
        samples->step_stride *= samples->even_count > samples->capacity ? 2 : 1;
        samples->row_stride *= samples->row_count > samples->capacity ? 2 : 1;
        drop_unwanted(samples);
    }
}

double *samples_add(ScoreSamples *samples, ScoreSample sample)
{
    const bool is_even = samples_is_even(samples, &sample), is_row = samples_is_row(samples, &sample);
    if (!is_even && !is_row)
        return NULL;
    sample.scores = samples->spare.count ? samples->spare.items[--samples->spare.count]
                                         : NEW_ARRAY(samples->arena, double, samples->link_count);
    VEC_PUSH(samples->arena, samples->list, sample);
    samples->even_count += is_even;
    samples->row_count += is_row;
    samples_limit(samples, samples->capacity);
    return sample.scores;
}
