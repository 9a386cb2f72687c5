/* The loops and the signs come from two runs. The second scores more links, and so may keep other steps, which could
 * change the order of the loops and so their names. Only the first asks the user anything. */
#include "src/session/loops/causal.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "src/session/loops/scored_run.h"

#include <string.h>

/* These are the answers of the first run that the second has yet to be given. */
typedef struct {
    const JournalEntry *next;
    size_t count;
    uint64_t questions; /* The second run has asked this many. */
} EarlierAnswers;

typedef struct {
    Job *job;
    const char *name;
    ScoredRun scored;
    EarlierAnswers answers;
    CausalDiagram *diagram;
    bool is_found;
} CausalJob;

static bool repeat_answer(void *data, const Question *question, double *value)
{
    (void)question;
    EarlierAnswers *answers = data;
    answers->questions++;
    if (!answers->count || answers->next->when != answers->questions)
        return false;
    *value = answers->next++->value;
    answers->count--;
    return true;
}

/* Returns a dialogue that answers as the user did in the latest run. */
static Dialogue keep_answers(CausalJob *work)
{
    const Journal *journal = &work->scored.run->journal;
    work->answers = (EarlierAnswers){
        arena_copy(work->job->arena, journal->entries, journal->count, sizeof(JournalEntry)), .count = journal->count};
    return (Dialogue){.ask = repeat_answer, .data = &work->answers};
}

static bool make_whole_run(CausalJob *work, LinkPurpose purpose, Dialogue dialogue)
{
    scored_run_free(&work->scored);
    return scored_run_make(&work->scored, work->job, purpose, dialogue) && work->scored.ending == ENDING_FINISHED;
}

static const FeedbackLoop *find_loop(Job *job, const LoopAnalysis *analysis, const char *name)
{
    const char *key = text_key(job->arena, name, strlen(name));
    size_t reinforcing = 0;
    for (const FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++) {
        if (text_is_key_of(key, loop->name))
            return loop;
        reinforcing += loop->reinforces;
    }
    diagnose_error(job->diagnostics, NO_SPAN, _("the run has no loop named %s"), name);
    if (analysis->loops.count)
        diagnose_hint(job->diagnostics, _("loops are named R1, R2… and B1, B2… (reinforcing: %zu; balancing: %zu)"),
                      reinforcing, analysis->loops.count - reinforcing);
    else
        diagnose_hint(job->diagnostics, _("it has no active feedback loop"));
    return NULL;
}

static void warn_of_missing_links(const Job *job, const Network *network)
{
    for (size_t i = 0; i < network->unfollowed.count; i++)
        diagnose_warning(job->diagnostics, NO_SPAN, _("the causal diagram has no links through some arguments of %s"),
                         network->unfollowed.items[i]);
    if (job->model->scheme)
        diagnose_warning(job->diagnostics, NO_SPAN, _("the causal diagram has no links through the scheme"));
}

static void find_diagram(void *data)
{
    CausalJob *work = data;
    Job *job = work->job;
    Dialogue dialogue = job->request.run_options.dialogue;
    if (work->name) {
        if (!make_whole_run(work, LINKS_IN_FEEDBACK, dialogue))
            return;
        work->diagram->loop = find_loop(job, loops_find(work->scored.recorder, job->arena), work->name);
        if (!work->diagram->loop)
            return;
        dialogue = keep_answers(work);
    }
    work->is_found = make_whole_run(work, LINKS_ALL, dialogue);
    if (!work->is_found)
        return;
    work->diagram->links = link_signs_find(work->scored.recorder, job->arena);
    warn_of_missing_links(job, &work->scored.recorder->network);
}

const CausalDiagram *causal_diagram_find(Job *job, const char *loop)
{
    CausalJob work = {job, loop, .diagram = NEW(job->arena, CausalDiagram)};
    const bool had_memory = memory_guard(find_diagram, &work);
    scored_run_free(&work.scored);
    if (!had_memory)
        memory_exhausted();
    return work.is_found ? work.diagram : NULL;
}
