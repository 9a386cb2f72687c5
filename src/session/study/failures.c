/* The workers have already turned each message into text, since they may be in other processes. Which messages are
 * shown is decided here, in the order of the runs, so that it does not depend on the threads. */
#include "src/session/study/failures.h"

#include "runtime/base/i18n.h"

enum { MAX_NAMED = 100 };

static void name_failure(const Failures *failures, uint64_t index)
{
    const StudyRequest *request = failures->request;
    const Design *design = failures->design;
    const StudyRun run = {failures->run, design, index / design->replications,
                          design->first_replication + index % design->replications + 1};
    Diagnostics *message = diagnostics_new();
    const char *point = design_point_name(message->arena, design, run.point, design->factors.count);
    const unsigned long long replication = run.replication;
    if (*point)
        diagnose_error(message, NO_SPAN, _("replication %llu failed at %s"), replication, point);
    else
        diagnose_error(message, NO_SPAN, _("replication %llu failed"), replication);
    if (request->repeating_command)
        diagnose_hint(message, _("to repeat it: %s"), request->repeating_command(request->data, &run, message->arena));
    job_print_list(failures->job, message);
    diagnostics_free(message);
}

void failures_take(Failures *failures, const Record *record)
{
    for (const Notice *notice = NULL; (notice = record_next_notice(failures->design, record, notice));)
        if (notice_is_shown(notice, &failures->seen_warnings, failures->count))
            job_print_text(failures->job, notice->key ? SEVERITY_WARNING : SEVERITY_ERROR, notice->text);
    if (record->outcome == OUTCOME_FAILED && failures->count++ < MAX_NAMED)
        name_failure(failures, record->index);
}

void failures_finish(const Failures *failures, uint64_t failed, uint64_t total)
{
    if (!failed)
        return;
    Diagnostics *diagnostics = failures->job->diagnostics;
    diagnose_error(diagnostics, NO_SPAN, P_("%llu run of %llu failed", "%llu runs of %llu failed", failed),
                   (unsigned long long)failed, (unsigned long long)total);
    if (failures->count > MAX_NAMED)
        diagnose_hint(diagnostics, _("only the first %d are named above"), MAX_NAMED);
}
