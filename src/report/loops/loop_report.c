#include "src/report/loops/loop_report.h"

#include "runtime/base/i18n.h"
#include "src/report/escape.h"
#include "src/report/loops/wording.h"

#include <string.h>

/* A chart has an area for each of so many loops, and one for the rest. */
enum { CHARTED_LOOPS = 7, CHART_POINTS = 500 };

enum { SHOWN_LOOPS = 30 };

static const char *polarity_key(const FeedbackLoop *loop)
{
    return loop->reinforces ? "R" : "B";
}

/* Tables */

static size_t time_width(const LoopAnalysis *analysis)
{
    size_t width = 0;
    for (const LoopTime *time = analysis->times.items; time < VEC_END(analysis->times); time++) {
        NumberText buffer;
        const size_t length =
            time->is_row ? strlen(table_cell_text(NUMBER_CELL(time->time), COLUMN_EXACT, &buffer)) : 0;
        width = length > width ? length : width;
    }
    return width;
}

static void add_headings(const LoopReport *report)
{
    Section *section = report->section;
    const LoopAnalysis *analysis = report->analysis;
    if (!report->over_time) {
        section_add_heading(section, (Heading){_("Loop"), "LOOP", .kind = COLUMN_TEXT});
        section_add_heading(section, (Heading){_("Polarity"), "POLARITY", .kind = COLUMN_TEXT});
        section_add_heading(section, (Heading){_("Mean share, %"), "SHARE", .kind = COLUMN_NUMBER});
        section_add_heading(section, (Heading){_("Members"), "MEMBERS", .kind = COLUMN_TEXT});
        return;
    }
    section_add_heading(section, (Heading){_("TIME"), "TIME", .kind = COLUMN_EXACT, .width = time_width(analysis),
                                           .units = report->time_units});
    for (const FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++)
        section_add_heading(section,
                            (Heading){loop->name, .description = loop_wording_members(loop, false, section->arena)});
}

static const char *polarity_text(const FeedbackLoop *loop)
{
    if (isnan(loop->reversal_time))
        return loop->reinforces ? _("reinforcing") : _("balancing");
    return loop->reinforces ? _("mostly reinforcing") : _("mostly balancing");
}

static void add_loop_row(Table *table, const LoopAnalysis *analysis, const FeedbackLoop *loop)
{
    size_t peak = 0;
    for (size_t i = 0; i < analysis->times.count; i++)
        peak = loop->shares[i] > loop->shares[peak] ? i : peak;
    table_add_cell(table, TEXT_CELL(loop->name));
    if (analysis->parts.count > 1)
        table_add_cell(table, NUMBER_CELL((double)loop->part + 1));
    table_add_cell(table, TEXT_CELL(polarity_text(loop)));
    table_add_cell(table, NUMBER_CELL(round(100 * loop->mean) / 100));
    table_add_cell(table, NUMBER_CELL(round(100 * loop->shares[peak]) / 100));
    table_add_cell(table, NUMBER_CELL(analysis->times.items[peak].time));
    table_add_cell(table, TEXT_CELL(loop_wording_members(loop, true, table->arena)));
}

static bool leads(const Dominance *dominance, const FeedbackLoop *loop)
{
    for (const DominancePeriod *period = dominance->items; period < VEC_END(*dominance); period++)
        for (size_t i = 0; i < period->leads.count && i < NAMED_LEADS; i++)
            if (period->leads.items[i].loop == loop)
                return true;
    return false;
}

/* People are shown the first loops, part by part, and any others that the findings name. Returns their number. */
static size_t add_loop_table(Section *section, const LoopAnalysis *analysis, const Dominance *dominances)
{
    Table *table = section_add_table(section, _("Feedback loops"), NULL);
    table_add_heading(table, (Heading){_("Loop"), .kind = COLUMN_TEXT});
    if (analysis->parts.count > 1)
        table_add_heading(table, (Heading){_("Part"), .kind = COLUMN_EXACT});
    table_add_heading(table, (Heading){_("Polarity"), .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){_("Mean share, %"), .kind = COLUMN_NUMBER});
    table_add_heading(table, (Heading){_("Peak, %"), .kind = COLUMN_NUMBER});
    table_add_heading(table, (Heading){_("At time"), .kind = COLUMN_EXACT});
    table_add_heading(table, (Heading){_("Members"), .kind = COLUMN_TEXT});
    for (size_t i = 0; i < analysis->parts.count; i++) {
        const LoopPart *part = &analysis->parts.items[i];
        for (size_t k = 0; k < part->loops.count; k++)
            if (table_row_count(table) < SHOWN_LOOPS ||
                (i < SHOWN_PARTS && leads(&dominances[i], part->loops.items[k])))
                add_loop_row(table, analysis, part->loops.items[k]);
    }
    return table_row_count(table);
}

/* Charts */

/* Each point has the mean shares over the even times from `first` up to `end`, so that the areas still add up. */
static void add_points(Chart *chart, const LoopAnalysis *analysis, const LoopPart *part, size_t first, size_t end)
{
    const LoopTime *times = analysis->times.items;
    const double time = (times[first].time + times[end - 1].time) / 2;
    double rest = 0, count = 0;
    for (size_t i = first; i < end; i++) {
        rest += times[i].is_even && part->is_active[i] ? 100 : 0;
        count += times[i].is_even;
    }
    for (size_t k = 0; k < chart->lines.count && count > 0; k++) {
        const bool is_rest = k == CHARTED_LOOPS || k == part->loops.count;
        double sum = 0;
        for (size_t i = first; i < end && !is_rest; i++)
            sum += times[i].is_even ? part->loops.items[k]->shares[i] : 0;
        chart_add_point(chart, chart->lines.items[k], time, (is_rest ? fmax(0, rest) : sum) / count);
        rest -= sum;
    }
}

static const char *short_description(const FeedbackLoop *loop, Arena *arena)
{
    const FeedbackMember *members = loop->members.items;
    if (loop->members.count == 1)
        return members[0].name;
    return arena_printf(arena, "%s → %s%s", members[0].name, members[1].name, loop->members.count > 2 ? " → …" : "");
}

static void add_chart(const LoopReport *report, size_t number)
{
    Section *section = report->section;
    const LoopAnalysis *analysis = report->analysis;
    const LoopPart *part = &analysis->parts.items[number];
    const char *title = analysis->parts.count > 1
                            ? arena_printf(section->arena, _("The shares of the loops of part %zu"), number + 1)
                            : _("The shares of the loops");
    Chart *chart =
        section_add_chart(section, CHART_STACKED, title, with_units(section->arena, _("time"), report->time_units));
    chart->y_title = _("share, %");
    chart->automatic = part->loop_count == 1;
    for (size_t k = 0; k < part->loops.count && k < CHARTED_LOOPS; k++)
        chart_add_line(chart, (ChartLine){part->loops.items[k]->name,
                                          .description = short_description(part->loops.items[k], section->arena)});
    if (part->loop_count > chart->lines.count)
        chart_add_line(chart, (ChartLine){.title = _("the other loops")});
    chart->scales.items[0] = (Scale){0, 100};
    const size_t count = analysis->times.count, width = (count + CHART_POINTS - 1) / CHART_POINTS;
    for (size_t first = 0; first < count; first += width)
        add_points(chart, analysis, part, first, first + width < count ? first + width : count);
}

/* JSON */

static void put_loop(FILE *stream, const void *data, size_t index)
{
    const LoopAnalysis *analysis = data;
    const FeedbackLoop *loop = &analysis->loops.items[index];
    fprintf(stream, "{\"name\": \"%s\", \"part\": %zu, \"polarity\": \"%s\", \"polarity_changes_at\": ", loop->name,
            loop->part + 1, polarity_key(loop));
    json_put_number(stream, loop->reversal_time);
    fputs(", \"share\": ", stream);
    json_put_number(stream, loop->mean);
    fputs(",\n     \"members\": [", stream);
    for (size_t i = 0; i < loop->members.count; i++) {
        fputs(i ? ", " : "", stream);
        json_put_text(stream, loop->members.items[i].name);
    }
    fputs("],\n     \"shares\": [", stream);
    for (size_t i = 0, rows = 0; i < analysis->times.count; i++) {
        if (!analysis->times.items[i].is_row)
            continue;
        fputs(rows++ ? ", [" : "[", stream);
        json_put_number(stream, analysis->times.items[i].time);
        fputs(", ", stream);
        json_put_number(stream, loop->shares[i]);
        putc(']', stream);
    }
    fputs("]}", stream);
}

/* The section */

void loop_report_prepare(const LoopReport *report, Diagnostics *diagnostics)
{
    Section *section = report->section;
    const LoopAnalysis *analysis = report->analysis;
    add_headings(report);
    Dominance dominances[SHOWN_PARTS] = {0};
    for (size_t i = 0; i < analysis->parts.count && i < SHOWN_PARTS; i++) {
        dominances[i] = dominance_find(analysis, &analysis->parts.items[i], section->arena);
        if (i == 0 || analysis->parts.items[i].loop_count > 1)
            add_chart(report, i);
    }
    const size_t shown = analysis->loops.count ? add_loop_table(section, analysis, dominances) : 0;
    section->records = (JsonRecords){"loops", analysis->loops.count, put_loop, analysis};
    section_add_count(section, "loops_found", _("Active loops found"), analysis->loop_count);
    section_add_count(section, "loops_listed", _("Loops listed"), analysis->loops.count);
    loop_wording_add_findings(section, analysis, dominances, shown);
    loop_wording_warn(section, diagnostics, analysis);
}

static void write_loops(const LoopAnalysis *analysis, Output *output, Arena *arena)
{
    for (const FeedbackLoop *loop = analysis->loops.items; loop < VEC_END(analysis->loops); loop++) {
        const TableCell cells[] = {TEXT_CELL(loop->name), TEXT_CELL(polarity_key(loop)), NUMBER_CELL(loop->mean),
                                   TEXT_CELL(loop_wording_members(loop, false, arena))};
        output_row_for(output, cells, AUDIENCE_PROGRAMS);
    }
}

static void write_times(const LoopAnalysis *analysis, Output *output, Arena *arena)
{
    TableCell *cells = NEW_ARRAY(arena, TableCell, 1 + analysis->loops.count);
    for (size_t i = 0; i < analysis->times.count && analysis->loops.count; i++) {
        if (!analysis->times.items[i].is_row)
            continue;
        cells[0] = NUMBER_CELL(analysis->times.items[i].time);
        for (size_t k = 0; k < analysis->loops.count; k++)
            cells[k + 1] = NUMBER_CELL(analysis->loops.items[k].shares[i]);
        if (!output_row(output, cells))
            return;
    }
}

void loop_report_write(const LoopReport *report, Output *output)
{
    output_begin(output, report->section);
    (report->over_time ? write_times : write_loops)(report->analysis, output, report->section->arena);
    output_end(output);
}
