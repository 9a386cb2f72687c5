#include "src/session/analysis/answer.h"

#include "runtime/base/i18n.h"
#include "runtime/base/text.h"
#include "src/session/analysis/parameters.h"

#include <string.h>

const Column *analysis_outcome(const Analysis *analysis, size_t number)
{
    return &analysis->compiled->variants.items->model->columns.items[number];
}

const char *analysis_parameter_name(const Analysis *analysis, size_t number)
{
    return parameters_name(analysis, analysis->request->free.items[number].name);
}

const char *analysis_point_name(const Analysis *analysis, const double *values)
{
    const char *text = "";
    for (size_t i = 0; i < analysis->space.count; i++)
        text = arena_printf(analysis->arena, "%s%s%s=%s", text, i ? ", " : "", analysis_parameter_name(analysis, i),
                            number_short(values[i]).text);
    return text;
}

void analysis_caution_of_chance(Analysis *analysis)
{
    if (!analysis->is_random || response_replications(&analysis->response) > 1)
        return;
    ANALYSIS_WARN(analysis, _("the model is random, and the answer rests on a single replication"));
    diagnose_hint(analysis->job->diagnostics, _("average over several with %s"), analysis->request->names->runs);
}

void analysis_caution_of_budget(Analysis *analysis)
{
    ANALYSIS_WARN(analysis, _("the search ran out of its budget, so a better answer may exist"));
    diagnose_hint(analysis->job->diagnostics, _("raise %s above %llu"), analysis->request->names->budget,
                  (unsigned long long)analysis->response.limit);
}

void analysis_write_rows(Analysis *analysis, const char *const *keys, size_t width, Words names, const double *numbers,
                         const char *last_caption)
{
    Section *section = analysis->section;
    Heading first = {_("NAME"), "NAME", .kind = COLUMN_TEXT,
                     .width = last_caption ? text_width(last_caption, strlen(last_caption)) : 1};
    for (size_t i = 0; i < names.count; i++)
        first.width = (size_t)fmax((double)first.width, (double)text_width(names.items[i], strlen(names.items[i])));
    section_add_heading(section, first);
    for (size_t i = 0; i < width; i++)
        section_add_heading(section, (Heading){_(keys[i]), .key = keys[i]});
    section->leads_with_rows = true;
    progress_clear(&analysis->job->request.progress);
    output_begin(analysis->output, section);
    analysis->has_begun = true;
    TableCell *cells = NEW_ARRAY(analysis->arena, TableCell, 1 + width);
    for (size_t row = 0; row < names.count; row++) {
        cells[0] = TEXT_CELL(names.items[row]);
        for (size_t i = 0; i < width; i++)
            cells[1 + i] = NUMBER_CELL(numbers[row * width + i]);
        output_row_for(analysis->output, cells, AUDIENCE_PROGRAMS);
        cells[0].text = last_caption && row + 1 == names.count ? last_caption : cells[0].text;
        output_row_for(analysis->output, cells, AUDIENCE_PEOPLE);
    }
}
