#include "src/study/sampler.h"

uint64_t sampler_steps_to_next(const Sampler *sampler, SampleTimes times, const Run *run)
{
    const Clock *clock = &run->clock;
    const double time = times.items[sampler->taken], tolerance = sampler_tolerance(clock);
    const uint64_t after = clock_step_reaching(clock, time - tolerance);
    if (after == UINT64_MAX || after <= run->step + 1)
        return after == UINT64_MAX ? after : 1;
    const bool falls_between = clock_time(clock, after) > time + tolerance;
    return after - run->step - falls_between;
}

void sampler_take(Sampler *sampler, const Design *design, const Variant *variant, const Run *run, Batch *rows)
{
    const size_t width = design_row_width(design);
    Batch room = sampler->last;
    sampler->last = sampler->now;
    room.size = 0;
    sampler->now = room;
    double *now = batch_extend(&sampler->now, width * sizeof *now);
    design_fill_row(design, variant, run, now);

    const double *last = (const double *)sampler->last.bytes, tolerance = sampler_tolerance(&run->clock);
    const SampleTimes times = design->sample_times;
    for (; sampler->taken < times.count && times.items[sampler->taken] - tolerance <= now[0]; sampler->taken++) {
        double *row = batch_extend(rows, width * sizeof *row);
        row[0] = times.items[sampler->taken];
        const bool is_earlier = now[0] > row[0] + tolerance, falls_between = is_earlier && run->step > 0;
        for (size_t i = 1; i < width; i++)
            row[i] = falls_between ? last[i] + (row[0] - last[0]) / (now[0] - last[0]) * (now[i] - last[i]) : now[i];
        for (size_t i = 0; is_earlier && !falls_between && i < width; i++)
            row[i] = NAN;
    }
}

void sampler_free(Sampler *sampler)
{
    batch_free(&sampler->last);
    batch_free(&sampler->now);
}
