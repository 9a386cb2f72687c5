#include "src/analyse/loops/recorder.h"

#include "runtime/base/i18n.h"

#include <string.h>

/* The number of samples is the most that keeps within these bounds on the scores and on the work of computing them. */
enum { MOST_SAMPLES = 100000, FEWEST_SAMPLES = 16, MOST_SCORES = 16 * MILLION, MOST_WORK = 1000 * MILLION };

LinkRecorder *link_recorder_new(const Model *model, LinkPurpose purpose, Arena *arena, Diagnostics *diagnostics)
{
    const LinkScope scope = link_scope_find(&model->system, purpose, arena);
    if (scope.element_count > MAX_LINKED_ELEMENTS) {
        diagnose_error(diagnostics, NO_SPAN,
                       _("the model is too large for its links to be scored (linked elements: %zu, at most %d)"),
                       scope.element_count, MAX_LINKED_ELEMENTS);
        diagnose_hint(diagnostics, _("make its arrays smaller"));
        return NULL;
    }
    LinkRecorder *recorder = NEW(arena, LinkRecorder);
    *recorder = (LinkRecorder){arena, diagnostics, scope, call_log_new(model, &scope, arena),
                               .samples = samples_new(arena, 0, FEWEST_SAMPLES)};
    const size_t sites = model->system.warning_count + 1;
    recorder->warned = memset(NEW_ARRAY(arena, bool, sites), true, sites);
    recorder->context = (TapeContext){arena, .run = &recorder->quiet_run};
    return recorder;
}

/* The copy shares the run's slots, which routines only read. Whatever else they do to it is lost. */
static void copy_run(LinkRecorder *recorder, const Run *run)
{
    recorder->quiet_run = *run;
    recorder->quiet_run.warned = recorder->warned;
    recorder->quiet_run.options.diagnostics = NULL;
    recorder->quiet_run.options.dialogue = (Dialogue){0};
}

static void read_sources(const LinkRecorder *recorder, double *values)
{
    const Network *network = &recorder->network;
    for (const TapeSource *source = network->sources.items; source < VEC_END(network->sources); source++)
        *values++ = source->divisor ? *source->address / *source->divisor : *source->address;
}

static void take_values(LinkRecorder *recorder, const Run *run)
{
    const Network *network = &recorder->network;
    double **history = recorder->context.history, *oldest = history[TAPE_HISTORY - 1];
    if (network->probes.count)
        copy_run(recorder, run);
    for (const NetworkProbe *probe = network->probes.items; probe < VEC_END(network->probes); probe++) {
        tape_run(&recorder->context, &probe->tape, 0, recorder->scorer.now);
        *probe->value = recorder->scorer.now[probe->tape.result];
    }
    for (int age = TAPE_HISTORY - 1; age > 0; age--)
        history[age] = history[age - 1];
    history[0] = oldest;
    read_sources(recorder, oldest);
}

static size_t sample_capacity(const LinkSet *links)
{
    const double most = fmin((double)MOST_SCORES / (double)links->links.count, (double)MOST_WORK / (double)links->work);
    return (size_t)fmax(FEWEST_SAMPLES, fmin(MOST_SAMPLES, most));
}

/* Before step 0 everything is taken to have stood still. */
static bool start(LinkRecorder *recorder, const Run *run)
{
    copy_run(recorder, run);
    if (!network_build(&recorder->network, &recorder->scope, &recorder->log, &recorder->context) ||
        !links_find(&recorder->links, &recorder->network, recorder->scope.purpose, recorder->arena)) {
        diagnose_error(recorder->diagnostics, NO_SPAN,
                       _("the model is too large for its links to be scored (at most %d links, %d terms in the "
                         "equations of their elements, and %d operations a step)"),
                       MAX_LINKS, MAX_TAPE_SIZE, MAX_SCORING_WORK);
        diagnose_hint(recorder->diagnostics,
                      _("make its arrays smaller, or give a sum over an array a name of its own"));
        recorder->is_refused = true;
        return false;
    }
    if (!recorder->links.links.count)
        return true;
    recorder->samples = samples_new(recorder->arena, recorder->links.links.count, sample_capacity(&recorder->links));
    recorder->scorer = link_scorer_new(&recorder->links, &recorder->context);
    for (int age = 0; age < TAPE_HISTORY; age++)
        recorder->context.history[age] = NEW_ARRAY(recorder->arena, double, recorder->network.sources.count);
    read_sources(recorder, recorder->context.history[0]);
    for (int age = 0; age < TAPE_HISTORY; age++)
        take_values(recorder, run);
    recorder->start_time = run_time(run);
    return true;
}

/* A model that prints no table has its rows where its graphs have points. */
static bool has_row(const Run *run)
{
    return run_quantity(run, QUANTITY_PRINT_PERIOD) > 0 ? run->row_due : run->point_due;
}

bool link_recorder_take(LinkRecorder *recorder, const Run *run)
{
    if (!recorder->network.nodes.count)
        return start(recorder, run);
    if (run->step == recorder->step || !recorder->links.links.count)
        return true;
    take_values(recorder, run);
    const uint64_t row = has_row(run) ? ++recorder->rows : 0;
    double *scores = samples_add(&recorder->samples, (ScoreSample){run->step, row, run->last, .time = run_time(run)});
    recorder->step = run->step;
    if (scores) {
        copy_run(recorder, run);
        link_scorer_run(&recorder->scorer, scores);
    }
    return true;
}
