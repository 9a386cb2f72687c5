#include "src/session/repl/follow.h"

#include "runtime/driver/driver.h"
#include "src/session/repl/state.h"

static void advance_to(Timeline *timeline, uint64_t step)
{
    while (timeline->run->step < step && timeline_advance(timeline, step - timeline->run->step))
        ;
}

void follow_catch_up(Session *session, const Run *run)
{
    Timeline *timeline = &session->timeline;
    timeline->run->options.diagnostics = timeline->diagnostics = NULL;
    for (size_t i = 0; i < run->journal.count; i++) {
        const JournalEntry *entry = &run->journal.entries[i];
        const Variable *own = entry->variable ? map_get(&timeline->model->variables, entry->variable->key) : NULL;
        if (!own)
            continue;
        advance_to(timeline, entry->when);
        timeline_set(timeline, own, entry->element, entry->value);
    }
    advance_to(timeline, run->step);
}

void follow_copy_changes(const Session *session, Run *run)
{
    const InputLog *inputs = &session->timeline.inputs;
    for (size_t i = session->inherited_input_count; i < inputs->count; i++) {
        const InputRecord *record = &inputs->records[i];
        size_t element;
        const Variable *variable = timeline_changed_variable(run->model, record, &element);
        if (variable && record->time == run_time(run))
            run_set(run, variable, element, record->value);
    }
}
