/* Gives the results of a run: the rows of its table, and the summary of its scheme. */
#include "src/library/run.h"

#include "runtime/driver/driver.h"
#include "runtime/scheme/summary.h"

#include <math.h>

typedef struct {
    ImitakRun *run;
    const ImitakHandle *handles;
    size_t width;
    double *rows;
    size_t capacity, *count;
} Recording;

/* Returns a flag for each handle, which is set for a hole, or NULL after an error. */
static const bool *find_holes(ImitakContext *context, const Recording *work)
{
    const ImitakModel *model = work->run->model;
    bool *holes = NEW_ARRAY(context->arena, bool, work->width);
    for (size_t i = 0; i < work->width; i++) {
        if (work->handles[i] >= model->job.model->slot_count) {
            run_refuse_handle(context);
            return NULL;
        }
        const Variable *variable = variables_at(&model->index, work->handles[i], 1);
        holes[i] = variable && variable_has_hole(variable, work->handles[i] - variable->slot);
    }
    return holes;
}

static bool prints_no_table(const Run *run)
{
    return !(run_quantity(run, QUANTITY_PRINT_PERIOD) > 0);
}

/* A listing that only plots has no table, so its points are taken for rows. With neither, there is the last step. */
static bool has_row(const Run *run)
{
    if (!prints_no_table(run))
        return run->row_due;
    return run_quantity(run, QUANTITY_PLOT_PERIOD) > 0 ? run->point_due : run->last;
}

/* A scheme that prints nothing would skip the steps at which rows are due, so it is made to take them all. */
static ImitakStatus record_rows(ImitakContext *context, void *data)
{
    const Recording *work = data;
    Run *run = work->run->state;
    const bool *holes = find_holes(context, work);
    if (!holes)
        return IMITAK_REFUSED;
    const uint64_t stride = run->model->columns.count ? UINT64_MAX : 1;
    const bool may_need_points =
        prints_no_table(run) || !variable_is_fixed(run->model->system.quantities[QUANTITY_PRINT_PERIOD]);
    while (!run->failed) {
        if (run->step >= work->run->next_row && has_row(run)) {
            if (*work->count == work->capacity)
                return IMITAK_OK;
            double *row = work->rows + (*work->count)++ * work->width;
            for (size_t i = 0; i < work->width; i++)
                row[i] = holes[i] ? NAN : run->slots[work->handles[i]];
        }
        work->run->next_row = run->step + 1;
        if (run->last)
            return IMITAK_FINISHED;
        if (context->interrupt)
            return IMITAK_INTERRUPTED;
        run_advance(run, stride, may_need_points);
    }
    return IMITAK_FAILED;
}

ImitakStatus imitak_record(ImitakContext *context, ImitakRun *run, const ImitakHandle *handles, size_t width,
                           double *rows, size_t capacity, size_t *count)
{
    *count = 0;
    return run_call(context, run, record_rows, &(Recording){run, handles, width, rows, capacity, count});
}

typedef struct {
    const ImitakRun *run;
    const ImitakMeasure **measures;
    size_t *count;
} Summarising;

static ImitakStatus summarise(ImitakContext *context, void *data)
{
    const Summarising *work = data;
    const Run *run = work->run->state;
    if (work->run->exhausted)
        return IMITAK_NO_MEMORY;
    if (!run->scheme)
        return IMITAK_OK;
    const Summary summary = scheme_summary(run->model, run, context->arena);
    const size_t count = 1 + summary_value_count(&summary);
    ImitakMeasure *measures = NEW_ARRAY(context->arena, ImitakMeasure, count);
    measures[0] = (ImitakMeasure){"TIME", summary.to};
    for (size_t i = 0; i + 1 < count; i++)
        measures[i + 1] = (ImitakMeasure){summary_value_title(&summary, i, context->arena), summary_value(&summary, i)};
    *work->measures = measures;
    *work->count = count;
    return IMITAK_OK;
}

ImitakStatus imitak_summary(ImitakContext *context, const ImitakRun *run, const ImitakMeasure **measures, size_t *count)
{
    *measures = NULL;
    *count = 0;
    return context_call(context, summarise, &(Summarising){run, measures, count});
}
