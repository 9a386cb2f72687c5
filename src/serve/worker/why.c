/* Asks a session of the REPL, so that the answer is the one that :why gives there. */
#include "src/serve/worker/tasks.h"

#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/model/element.h"
#include "runtime/scheme/scheme.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/model_job.h"
#include "src/session/repl/session.h"
#include "src/study/parameter.h"

#include <string.h>

typedef struct {
    const char *name;
    const char *command; /* An expression has only a value to show, and an object of a scheme only its queue. */
} WhySubject;

static const Column *find_column(const Model *model, const char *caption)
{
    for (const Column *column = model->columns.items; column != VEC_END(model->columns); column++)
        if (strcmp(column->caption, caption) == 0)
            return column;
    for (const Graph *graph = model->graphs.items; graph != VEC_END(model->graphs); graph++)
        for (const Curve *curve = graph->curves.items; curve != VEC_END(graph->curves); curve++)
            if (strcmp(curve->column.caption, caption) == 0)
                return &curve->column;
    return NULL;
}

static const char *spelling_of(const Variable *variable, size_t element, Arena *arena)
{
    return parameter_spelling((Setting){variable, .has_element = variable->shape.rank > 0, .element = element}, arena);
}

static const char *name_of_slot(const Model *model, Slot slot, Arena *arena)
{
    for (size_t i = 0; i < model->system.variables.count; i++) {
        const Variable *variable = model->system.variables.items[i];
        if (!variable->hidden && slot >= variable->slot && slot - variable->slot < variable->count)
            return spelling_of(variable, slot - variable->slot, arena);
    }
    return NULL;
}

/* The text is a caption from a graph or a table, or what the user typed. A whole array stands for its first element. */
static WhySubject subject_of(const Model *model, const char *text, Arena *arena)
{
    const Column *column = find_column(model, text);
    const char *name = column ? name_of_slot(model, column->slot, arena) : NULL;
    if (column)
        return (WhySubject){name ? name : column->title, name ? "why" : "show"};
    const Variable *variable = element_find_variable(model, text, strlen(text), arena);
    size_t first = 0;
    while (variable && first + 1 < variable->count && variable_has_hole(variable, first))
        first++;
    if (variable)
        return (WhySubject){spelling_of(variable, first, arena), "why"};
    if (model->scheme && scheme_find_object(model->scheme, name_key_of_spelling(arena, text, strlen(text))) >= 0)
        return (WhySubject){text, "queue"};
    return (WhySubject){text, !strchr(text, '(') || parameter_variable(model, text, "(", arena) ? "why" : "show"};
}

/* PAUSE ends a move early, and then it is made again. */
static void run_to(Session *session, double time, Arena *arena)
{
    const char *command = arena_printf(arena, ":run %s", number_exact(time).text);
    session_execute(session, ":reset");
    for (const Run *run; (run = session_run(session)) && !run->failed && !run->last;) {
        const uint64_t step = run->step;
        if (!session_execute(session, command) || session_run(session)->step == step)
            return;
    }
}

void task_why(BrowserTask *task)
{
    Job *job = &task->job;
    const char *text = task_text(task, "name");
    if (strpbrk(text, "\r\n"))
        task_refuse();
    if (!model_job_open(task, COMMAND_REPL) || !job_read(job))
        return;
    Capture capture;
    FILE *stream = capture_open(&capture);
    Session *session = session_new(&(SessionOptions){.out = stream,
                                                     .err = stream,
                                                     .digits = job->request.digits,
                                                     .read = job->request.read,
                                                     .overrides = job->request.overrides,
                                                     .run = job_first_run(job),
                                                     .run_options = job->request.run_options,
                                                     .no_files = true});
    session_load_text(session, job->request.path, program_text(job->program)->text);
    run_to(session, task_number(task, "time"), task->arena);
    const Run *run = session_run(session);
    /* What the session has said so far matters only if there is no run to ask about. */
    const long start = run ? ftell(stream) : 0;
    if (run) {
        const WhySubject subject = subject_of(run->model, text, task->arena);
        const char *name = program_respell_to_read(job->program, subject.name, task->arena);
        session_execute(session, arena_printf(task->arena, ":%s %s", subject.command, name));
        answer_text(task, "name", subject.name);
        answer_number(task, "time", run_time(session_run(session)));
    }
    answer_text(task, "text", capture_close(&capture, task->arena) + start);
}
