/* The workers have already drawn each message, since they may be in other processes. Here it is decided which of them
 * are shown, in the order of the runs, so that does not depend on the threads either. */
#include "src/cli/study/failures.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "src/cli/results.h"
#include "src/cli/study/design.h"

#include <inttypes.h>

enum { MAX_NAMED = 100 };

typedef struct {
    Arena *arena;
    const char *text;
} Repeat;

/* An option with no value is left out. */
static void add_option(Repeat *repeat, const char *name, const char *value)
{
    if (value)
        repeat->text = arena_printf(repeat->arena, "%s --%s %s", repeat->text, name, shell_word(repeat->arena, value));
}

static void add_number(Repeat *repeat, const char *name, uint64_t number)
{
    add_option(repeat, name, arena_printf(repeat->arena, "%" PRIu64, number));
}

static const char *repeating_command(const Failures *failures, uint64_t index, Arena *arena)
{
    const Options *options = &failures->job->options;
    const Design *design = failures->design;
    const bool looks_like_option = options->operand[0] == '-' && options->operand[1];
    Repeat repeat = {arena, arena_printf(arena, "imitak run %s%s", looks_like_option ? "./" : "",
                                         shell_word(arena, options->operand))};
    add_option(&repeat, "encoding", options->read.encoding);
    if (options->read.has_dialect)
        add_option(&repeat, "dialect", options->read.dialect == DIALECT_DYNAMO ? "dynamo" : "imt");
    if (program_run_count(failures->job->program) > 1)
        add_number(&repeat, "run", failures->run + 1);
    for (size_t i = 0; i < options->sets.count; i++)
        add_option(&repeat, "set", options->sets.items[i]);
    for (size_t i = 0; i < options->draw.count; i++)
        add_option(&repeat, "set", options->draw.items[i]);
    for (size_t i = 0; i < design->factors.count; i++) {
        const NumberText value = number_exact(design_value(design, index / design->replications, i));
        add_option(&repeat, "set", arena_printf(arena, "%s=%s", design->factors.items[i].name, value.text));
    }
    add_option(&repeat, "until", options->overrides.until);
    add_option(&repeat, "every", options->overrides.every);
    add_option(&repeat, "print", options->overrides.print);
    add_option(&repeat, "clock", options->running.step_clock ? "step" : NULL);
    if (options->running.has_seed)
        add_number(&repeat, "seed", options->running.seed);
    add_number(&repeat, "replication", index % design->replications + 1);
    return repeat.text;
}

static void make_way(const Failures *failures)
{
    progress_clear(failures->progress);
    fflush(stdout);
}

static void name_failure(const Failures *failures, uint64_t index)
{
    const Design *design = failures->design;
    Diagnostics *message = diagnostics_new();
    const char *point = study_point_name(message->arena, design, index / design->replications, design->factors.count);
    const unsigned long long replication = index % design->replications + 1;
    if (*point)
        diagnose_error(message, NO_SPAN, _("replication %llu failed at %s"), replication, point);
    else
        diagnose_error(message, NO_SPAN, _("replication %llu failed"), replication);
    diagnose_hint(message, _("to repeat it: %s"), repeating_command(failures, index, message->arena));
    make_way(failures);
    diagnostics_print(message, stderr);
    diagnostics_free(message);
}

void failures_take(Failures *failures, const Record *record)
{
    for (const Notice *notice = NULL; (notice = record_next_notice(failures->design, record, notice));)
        if (notice->key ? heard_add(&failures->heard, notice->key) : failures->count < MAX_EXPLAINED) {
            make_way(failures);
            fputs(notice->text, stderr);
        }
    if (record->outcome == OUTCOME_FAILED && failures->count++ < MAX_NAMED)
        name_failure(failures, record->index);
}

void failures_finish(const Failures *failures)
{
    if (!failures->count)
        return;
    Diagnostics *diagnostics = failures->job->diagnostics;
    diagnose_error(diagnostics, NO_SPAN, P_("%llu run of %llu failed", "%llu runs of %llu failed", failures->count),
                   (unsigned long long)failures->count, (unsigned long long)design_run_count(failures->design));
    if (failures->count > MAX_NAMED)
        diagnose_hint(diagnostics, _("only the first %d are named above"), MAX_NAMED);
}
