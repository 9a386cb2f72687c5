/* imitak fit: estimates of constants from data. */
#include "src/command/command.h"

#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "src/command/analysis_options.h"
#include "src/command/option_values.h"
#include "src/session/analysis/fit.h"
#include "stdlib/data/supplied.h"

#include <string.h>

/* A path and a title may both have colons, so the path ends at the first that follows the extension of a data file. */
static size_t path_length(const char *text, Arena *arena)
{
    for (const char *colon = text; (colon = strchr(colon, ':')); colon++)
        if (data_file_is_known(arena_text(arena, text, (size_t)(colon - text))))
            return (size_t)(colon - text);
    return data_file_is_known(text) ? strlen(text) : strcspn(text, ":");
}

/* With no title, the series has the variable's name. */
static Match read_match(const char *text, Arena *arena)
{
    const char *name = option_name_in(arena, text), *place = option_value_in(text);
    const size_t length = path_length(place, arena);
    const char *title =
        place[length] && place[length + 1] ? place + length + 1 : name_unquoted(arena, name, strlen(name));
    return (Match){{name, "--match"}, arena_text(arena, place, length), title, 1};
}

static bool read_weight(const char *text, Job *job, FitRequest *request)
{
    DoubleList numbers = {0};
    if (!option_read_numbers(job->arena, option_value_in(text), ':', &numbers) || numbers.count != 1 ||
        numbers.items[0] < 0) {
        diagnose_error(job->diagnostics, NO_SPAN,
                       _("--weight takes a name and a number from 0 up, as in SICK=0.5, not \"%s\""), text);
        return false;
    }
    const char *name = option_name_in(job->arena, text);
    bool found = false;
    for (Match *match = request->matches.items; match != VEC_END(request->matches); match++)
        if (strcmp(option_name_key(job->arena, match->expression.text), option_name_key(job->arena, name)) == 0) {
            match->weight = numbers.items[0];
            found = true;
        }
    if (!found) {
        diagnose_error(job->diagnostics, NO_SPAN, _("--weight names %s, which no --match does"), name);
        diagnose_hint(job->diagnostics, _("write it as it stands before the = sign of its --match"));
    }
    return found;
}

static bool read_matches(const Options *options, Job *job, FitRequest *request)
{
    for (size_t i = 0; i < options->matches.count; i++) {
        const Match match = read_match(options->matches.items[i], job->arena);
        VEC_PUSH(job->arena, request->matches, match);
    }
    for (size_t i = 0; i < options->weights.count; i++)
        if (!read_weight(options->weights.items[i], job, request))
            return false;
    for (size_t i = 0; i < request->matches.count; i++)
        if (request->matches.items[i].weight > 0)
            return true;
    diagnose_error(job->diagnostics, NO_SPAN, _("every weight is 0, so there is nothing to fit"));
    return false;
}

Status command_fit(const Options *options, Job *job)
{
    const CommandCall call = {options, job};
    FitRequest request = {
        .errors = options->errors,
        .starts = options->starts,
        .times_hint =
            _("if the times are in another column, give its title last, as in --match NAME=FILE:TITLE:TIMES")};
    if (!analysis_options_require(&call, options->matches.count, "--match", "--match SICK=school.csv:Sick") ||
        !analysis_options_require(&call, options->free.count, "--free", "--free BETA=0.5:5") ||
        !analysis_options_read(&call, job, &request.common) || !read_matches(options, job, &request))
        return STATUS_WRONG_CALL;
    return fit_job(job, &request) ? STATUS_DONE : STATUS_FAULT;
}
