#include "src/session/analysis/observations.h"

#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "src/study/sampler.h"
#include "stdlib/data/supplied.h"

#include <gsl/gsl_sort_double.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    Analysis *analysis;
    const FitRequest *request;
    Range covered; /* The run has values for these times. */
    VEC(Observation) points;
} ObservationReader;

/* A run whose end is not known at its start, or whose start has failed, is taken to cover whatever comes. */
static Range covered_times(const Run *run)
{
    if (!(run->clock.dt > 0))
        return (Range){-INFINITY, INFINITY};
    const Model *model = run->model;
    const Clock *clock = &run->clock;
    const bool has_end = !model->ends_by_itself && model->system.quantities[QUANTITY_LENGTH]->kind == VARIABLE_CONSTANT;
    const uint64_t last = has_end ? clock_last_step(clock, run_quantity(run, QUANTITY_LENGTH)) : UINT64_MAX;
    return (Range){clock->start, last == UINT64_MAX ? INFINITY : clock_time(clock, last)};
}

static bool is_covered(const ObservationReader *reader, double time)
{
    const double tolerance = sampler_tolerance(&reader->analysis->base->clock);
    return time >= reader->covered.low - tolerance && time - tolerance <= reader->covered.high;
}

/* The file joins those that the model reads, so that no output may replace it. */
static bool find_series(const ObservationReader *reader, const Match *match, Arena *arena, TimeSeries *series)
{
    const Job *job = reader->analysis->job;
    VEC_PUSH(job->model->arena, job->model->system.files_read, match->file);
    Query query = {.file = match->file,
                   .arena = arena,
                   .diagnostics = job->diagnostics,
                   .epoch = *job->model->epoch,
                   .reads_observations = true,
                   .times_hint = reader->request->times_hint};
    if (data_cache_observations(job->plan.data, &query, match->title, series))
        return true;
    const char *beside = source_path_beside(arena, program_text(job->program), match->file);
    if (!confinement_finds(match->file) && confinement_finds(beside))
        diagnose_hint(job->diagnostics, _("did you mean %s?"), beside);
    return false;
}

static void hint_at_times(const ObservationReader *reader, const TimeSeries *series, size_t kept)
{
    Diagnostics *diagnostics = reader->analysis->job->diagnostics;
    if (series->dated && !reader->analysis->job->model->epoch->unit)
        diagnose_hint(diagnostics, _("say which date is time 0, and the unit, as in CALENDAR \"2024-01-01\" DAY"));
    else if (series->other_times || series->times.items[0] < reader->covered.low)
        diagnose_hint(diagnostics, "%s",
                      series->other_times ? reader->request->times_hint
                                          : _("start the run earlier, by giving TIME an initial value"));
    else if (kept)
        diagnose_hint(diagnostics, _("lengthen the run with %s"), reader->request->common.names->until);
    else
        diagnose_hint(
            diagnostics,
            _("start the run at the data's first time, by giving TIME an initial value, or lengthen it with %s"),
            reader->request->common.names->until);
}

static bool check_coverage(const ObservationReader *reader, const Match *match, const TimeSeries *series, size_t kept)
{
    Analysis *analysis = reader->analysis;
    const size_t count = series->times.count, lost = count - kept;
    const NumberText start = number_short(reader->covered.low),
                     end = isfinite(reader->covered.high) ? number_short(reader->covered.high) : (NumberText){"…"};
    if (!kept)
        diagnose_error(analysis->job->diagnostics, NO_SPAN,
                       _("the times of %s in %s go from %s to %s, and miss the run, which goes from %s to %s"),
                       match->title, match->file, number_short(series->times.items[0]).text,
                       number_short(series->times.items[count - 1]).text, start.text, end.text);
    else if (lost)
        ANALYSIS_WARN(analysis,
                      P_("%zu observation of %s is left out, since the run goes only from %s to %s",
                         "%zu observations of %s are left out, since the run goes only from %s to %s", lost),
                      lost, match->title, start.text, end.text);
    else if (series->other_times &&
             (series->other_first != series->times.items[0] || series->other_last != series->times.items[count - 1]) &&
             (is_covered(reader, series->other_first) || is_covered(reader, series->other_last)))
        ANALYSIS_WARN(analysis, _("the times are taken from the first column of %s, though it has a column \"%s\""),
                      match->file, series->other_times);
    else
        return true;
    hint_at_times(reader, series, kept);
    return kept > 0;
}

static bool check_value(const ObservationReader *reader, const Match *match, Observation point)
{
    const ErrorKind errors = reader->request->errors;
    Diagnostics *diagnostics = reader->analysis->job->diagnostics;
    const NumberText time = number_short(point.time);
    if (point.scale > 0 && errors == ERRORS_RELATIVE && point.value == 0)
        diagnose_error(diagnostics, NO_SPAN, _("%s in %s is 0 at time %s, and 0 has no relative error"), match->title,
                       match->file, time.text);
    else if (point.scale > 0 && errors == ERRORS_POISSON && point.value < 0)
        diagnose_error(diagnostics, NO_SPAN, _("%s in %s is negative at time %s, and so is not a count"), match->title,
                       match->file, time.text);
    else
        return true;
    diagnose_hint(diagnostics, _("empty that cell, or choose another kind of errors with %s"),
                  reader->request->common.names->errors);
    return false;
}

static bool take_points(ObservationReader *reader, const Match *match, const TimeSeries *series)
{
    const size_t first = reader->points.count;
    for (size_t i = 0; i < series->times.count; i++) {
        const Observation point = {series->times.items[i], series->values.items[i], sqrt(match->weight),
                                   (size_t)(match - reader->request->matches.items)};
        if (!is_covered(reader, point.time))
            continue;
        if (!check_value(reader, match, point))
            return false;
        VEC_PUSH(reader->analysis->arena, reader->points, point);
    }
    return check_coverage(reader, match, series, reader->points.count - first);
}

static bool read_match(ObservationReader *reader, const Match *match)
{
    Arena *scratch = arena_new();
    TimeSeries series = {0};
    const bool valid = analysis_add_outcome(reader->analysis, match->expression) &&
                       find_series(reader, match, scratch, &series) && take_points(reader, match, &series);
    arena_free(scratch);
    return valid;
}

static SampleTimes distinct_times(const Observations *data, Arena *arena)
{
    double *times = NEW_ARRAY(arena, double, data->count);
    for (size_t i = 0; i < data->count; i++)
        times[i] = data->items[i].time;
    gsl_sort(times, 1, data->count);
    size_t count = 1;
    for (size_t i = 1; i < data->count; i++)
        if (times[i] != times[count - 1])
            times[count++] = times[i];
    return (SampleTimes){times, count};
}

static void place_outputs(Analysis *analysis, const FitData *data, size_t matches)
{
    const SampleTimes times = analysis->design.sample_times = distinct_times(&data->all, analysis->arena);
    OutputPlace *places = NEW_ARRAY(analysis->arena, OutputPlace, data->all.count), *place = places;
    for (size_t match = 0; match < matches; match++)
        for (size_t i = 0, line = 0; i < data->series[match].count; i++) {
            while (times.items[line] < data->series[match].items[i].time)
                line++;
            *place++ = (OutputPlace){line, match, data->series[match].items[i].scale == 0};
        }
    analysis->response = (Response){.places = places, .output_count = data->all.count};
}

bool observations_read(Analysis *analysis, const FitRequest *request, FitData *data)
{
    ObservationReader reader = {analysis, request, .covered = covered_times(analysis->base)};
    const size_t matches = request->matches.count;
    size_t *starts = NEW_ARRAY(analysis->arena, size_t, matches + 1);
    for (size_t i = 0; i < matches; i++) {
        if (!read_match(&reader, &request->matches.items[i]))
            return false;
        starts[i + 1] = reader.points.count;
    }
    if (reader.points.count * analysis->space.count > MAX_JACOBIAN_ELEMENTS) {
        diagnose_error(analysis->job->diagnostics, NO_SPAN, _("the observations times the free values come to over %d"),
                       MAX_JACOBIAN_ELEMENTS);
        diagnose_hint(analysis->job->diagnostics, _("average the data over longer intervals"));
        return false;
    }
    *data = (FitData){{reader.points.items, reader.points.count, request->errors},
                      NEW_ARRAY(analysis->arena, Observations, matches)};
    for (size_t i = 0; i < matches; i++)
        data->series[i] = (Observations){reader.points.items + starts[i], starts[i + 1] - starts[i], request->errors};
    place_outputs(analysis, data, matches);
    return true;
}
