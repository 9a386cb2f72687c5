/* The run that follows each edit and each move of a slider. It never writes a file, since a half-typed name would be
 * written too. */
#include "src/serve/worker/tasks.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/report/escape.h"
#include "src/report/format/view.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/model_job.h"
#include "src/serve/worker/sliders.h"
#include "src/session/run.h"

enum { MAX_SAID = 100 };

typedef struct {
    Diagnostics *diagnostics;
    size_t said;
    bool has_asked;
} NoteTaker;

static void say(void *data, double time, const char *text, double value)
{
    NoteTaker *taker = data;
    Diagnostics *diagnostics = taker->diagnostics;
    if (taker->said++ < MAX_SAID)
        diagnose_info(diagnostics, "%s %s %s",
                      arena_printf(diagnostics->arena, _("[time %s]"), number_exact(time).text), text,
                      number_short(value).text);
}

static bool ask(void *data, const Question *question, double *value)
{
    NoteTaker *taker = data;
    (void)question, (void)value;
    if (!taker->has_asked)
        diagnose_info(taker->diagnostics, _("ASK gets no answer in the workbench, and keeps its default"));
    taker->has_asked = true;
    return false;
}

/* Each is a title, and the lowest and highest x and y. */
static void read_earlier(const BrowserTask *task, ViewOptions *view)
{
    const json_t *curves = json_object_get(task->request, "earlier");
    for (size_t i = 0; i < json_array_size(curves); i++) {
        EarlierCurve curve;
        if (json_unpack(json_array_get(curves, i), "[sFFFF]", &curve.title, &curve.x.low, &curve.x.high, &curve.y.low,
                        &curve.y.high) != 0)
            task_refuse();
        VEC_PUSH(task->arena, view->earlier, curve);
    }
}

static void put_computed_values(const BrowserTask *task)
{
    const Sliders sliders = sliders_list(&task->job, task->arena);
    FILE *stream = answer_member(task, "values");
    putc('[', stream);
    for (size_t i = 0, written = 0; i < sliders.count; i++) {
        if (!sliders.items[i].is_computed)
            continue;
        fputs(written++ ? ",[" : "[", stream);
        json_put_text(stream, sliders.items[i].name);
        putc(',', stream);
        json_put_number(stream, sliders.items[i].value);
        putc(']', stream);
    }
    putc(']', stream);
}

void task_run(BrowserTask *task)
{
    Job *job = &task->job;
    if (!model_job_open(task, COMMAND_RUN))
        return;
    Capture capture;
    ViewOptions *view = model_job_open_view(task, &capture);
    view->has_panes = true;
    view->has_rows = task_flag(task, "rows");
    view->separates_curves = task_flag(task, "separate");
    read_earlier(task, view);
    NoteTaker taker = {.diagnostics = job->diagnostics};
    job->request.run_options.dialogue = (Dialogue){ask, say, &taker};
    run_job(job, &(RunRequest){.skips_exports = true});
    model_job_attach_view(task, &capture);
    if (job->model && job_run_count(job) == 1)
        put_computed_values(task);
}

void task_export(BrowserTask *task)
{
    if (task->workbench->is_classroom)
        diagnose_error(task->job.diagnostics, NO_SPAN, _("XLWRITE writes nothing in a classroom"));
    else if (model_job_open(task, COMMAND_RUN))
        run_job(&task->job, &(RunRequest){0});
}
