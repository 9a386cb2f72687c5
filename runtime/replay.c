/* The journal is in the order in which things happened, so one cursor serves both the answers and the changes. */
#include "runtime/replay.h"

#include "runtime/fault.h"

typedef struct {
    const JournalEntry *next, *end;
    uint64_t questions;
} Script;

static bool repeat_answer(void *data, const Question *question, double *value)
{
    (void)question;
    Script *script = data;
    script->questions++;
    if (script->next == script->end || script->next->variable || script->next->when != script->questions)
        return false;
    *value = script->next++->value;
    return true;
}

/* Steps on to `step`, and returns false if the run does not get there. */
static bool reach(Run *run, uint64_t step)
{
    while (run->step < step)
        if ((run->options.interrupt && *run->options.interrupt) || !run_advance(run, step - run->step, false))
            return false;
    return true;
}

static bool repeat_changes(Run *run, const Journal *journal, Script *script)
{
    for (const JournalEntry *entry = journal->entries; entry != script->end; entry++) {
        if (!entry->variable)
            continue;
        if (!reach(run, entry->when))
            return false;
        run_set(run, entry->variable, entry->element, entry->value);
        script->next = entry + 1;
    }
    return true;
}

Slot replay_fault(const Run *failed, Tracer *tracer)
{
    const Journal *journal = &failed->journal;
    Script script = {journal->entries, journal->count ? journal->entries + journal->count : journal->entries, 0};
    RunOptions options = failed->options;
    options.diagnostics = NULL;
    options.trace = NULL;
    options.dialogue = (Dialogue){.ask = repeat_answer, .data = &script};

    Run *run = run_start_traced(failed->model, &options, tracer);
    if (failed->step > 0) {
        run->tracer = NULL;
        if (repeat_changes(run, journal, &script) && reach(run, failed->step - 1)) {
            run->tracer = tracer;
            tracer_run(tracer, run, run->model->fixed);
            run_step(run);
        }
    }
    const Slot slot = run->failed && run->step == failed->step ? fault_find(run) : NO_SLOT;
    run_free(run);
    return slot;
}
