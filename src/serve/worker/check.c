/* The tasks that follow an edit. They compile the model and make no run, so they answer even if a run would never end.
 */
#include "src/serve/worker/tasks.h"

#include "runtime/base/memory.h"
#include "runtime/scheme/layout.h"
#include "src/report/escape.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/model_job.h"
#include "src/serve/worker/sliders.h"
#include "src/session/document/values.h"
#include "src/study/parameter.h"

#include <string.h>

/* A variable is its name as it must be typed, its name for people, its description, its units and, if it is an
 * array, its shape. */
static void put_variables(const BrowserTask *task, const Model *model)
{
    FILE *stream = answer_member(task, "variables");
    putc('[', stream);
    for (size_t i = 0, written = 0; i < model->system.variables.count; i++) {
        const Variable *variable = model->system.variables.items[i];
        if (variable->hidden || !variable->span.source)
            continue;
        const char *const texts[] = {parameter_spelling((Setting){.variable = variable}, task->arena), variable->name,
                                     variable->description, units_shown(variable->units),
                                     variable->shape.rank ? shape_text(task->arena, variable->shape) : NULL};
        fputs(written++ ? "," : "", stream);
        answer_put_texts(stream, texts, COUNT_OF(texts));
    }
    putc(']', stream);
}

static void put_slider(FILE *stream, const Slider *slider)
{
    static const char *const kinds[] = {
        [SLIDER_CONSTANT] = "constant", [SLIDER_INITIAL] = "initial", [SLIDER_QUANTITY] = "quantity"};
    const char *const members[][2] = {{"name", slider->name},
                                      {"caption", slider->caption},
                                      {"description", slider->description},
                                      {"units", slider->units},
                                      {"kind", kinds[slider->kind]}};
    fprintf(stream, "{\"whole\":%s,\"computed\":%s,\"own\":", slider->is_whole ? "true" : "false",
            slider->is_computed ? "true" : "false");
    json_put_number(stream, slider->value);
    for (size_t i = 0; i < COUNT_OF(members); i++) {
        fprintf(stream, ",\"%s\":", members[i][0]);
        json_put_text(stream, members[i][1]);
    }
    putc('}', stream);
}

static void put_sliders(const BrowserTask *task)
{
    const Sliders sliders = sliders_list(&task->job, task->arena);
    FILE *stream = answer_member(task, "sliders");
    putc('[', stream);
    for (size_t i = 0; i < sliders.count; i++) {
        fputs(i ? "," : "", stream);
        put_slider(stream, &sliders.items[i]);
    }
    putc(']', stream);
}

static bool has_exports(const Model *model)
{
    for (size_t i = 0; i < model->system.requests.count; i++)
        if (model->system.requests.items[i].kind == REQUEST_EXPORT)
            return true;
    return false;
}

static void describe(const BrowserTask *task, const Model *model)
{
    put_variables(task, model);
    put_sliders(task);
    answer_flag(task, "scheme", model->scheme != NULL);
    answer_flag(task, "aggregates", model->scheme && model->scheme->aggregate_count > 1);
    answer_flag(task, "exports", has_exports(model));
}

/* Every run is compiled for its messages, but only the "chosen" one, counted from 1, is described. */
void task_check(BrowserTask *task)
{
    Job *job = &task->job;
    if (!model_job_open(task, COMMAND_RUN) || !job_read(job))
        return;
    const size_t count = program_run_count(job->program);
    const size_t chosen = (size_t)fmin(fmax(task_number(task, "chosen"), 1), (double)count) - 1;
    FileGatherer files = model_job_gatherer(task);
    Words titles = {0};
    bool all_compile = true;
    for (size_t i = 0; i < count; i++) {
        VEC_PUSH(task->arena, titles, program_run_title(job->program, i));
        const Model *model = job_compile(job, i);
        all_compile &= model != NULL;
        if (i == chosen && model)
            describe(task, model);
        model_job_gather_all(&files, job->program, model);
    }
    answer_words(task, "runs", &titles);
    model_job_answer_files(task, &files);
    answer_flag(task, "compile", all_compile);
}

void task_stamp(BrowserTask *task)
{
    if (!model_job_open(task, COMMAND_RUN))
        return;
    const json_t *names = json_object_get(task->request, "names");
    FileGatherer files = model_job_gatherer(task);
    for (size_t i = 0; i < json_array_size(names); i++)
        if (json_is_string(json_array_get(names, i)))
            model_job_gather(&files, json_string_value(json_array_get(names, i)));
    model_job_answer_files(task, &files);
}

void task_put_values(BrowserTask *task)
{
    Job *job = &task->job;
    if (!model_job_open(task, COMMAND_RUN) || !job_load(job))
        return;
    const json_t *pairs = json_object_get(task->request, "values");
    NewValue *values = NEW_ARRAY(task->arena, NewValue, json_array_size(pairs));
    for (size_t i = 0; i < json_array_size(pairs); i++) {
        const json_t *pair = json_array_get(pairs, i);
        values[i] = (NewValue){json_string_value(json_array_get(pair, 0)), json_number_value(json_array_get(pair, 1))};
        if (!values[i].name)
            task_refuse();
    }
    answer_text(task, "text",
                values_put(job->program, &job->plan, job->model, values, json_array_size(pairs), task->arena));
}
