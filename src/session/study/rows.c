/* If every run is asked for, its rows are written as they come. Otherwise they are accumulated, and the statistics of a
 * point are written when the first run of the next one arrives. Runs may end at different times, so final rows are all
 * accumulated under time 0, with their own time as the first value. */
#include "src/session/study/rows.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_NAME = 40 };

static size_t name_width(const StudyRows *rows)
{
    const Design *design = rows->design;
    size_t most = text_width(_("TIME"), strlen(_("TIME")));
    for (size_t i = 0; i < design->results.count; i++) {
        const size_t width = text_width(rows->captions[i], strlen(rows->captions[i]));
        most = width > most && width <= WIDEST_NAME ? width : most;
    }
    return most;
}

static size_t count_width(const Design *design)
{
    return (size_t)snprintf(NULL, 0, "%" PRIu64, design->replications);
}

static void add_run_headings(const Design *design, Section *section)
{
    section_add_heading(section,
                        (Heading){_("REPLICATION"), "REPLICATION", NULL, COLUMN_EXACT, .width = count_width(design)});
    for (size_t i = 0; i < design->drawn.count; i++)
        section_add_heading(section, (Heading){.title = design->drawn.items[i]});
    section_add_heading(section, time_heading(design->variants.items->model));
    for (const Result *result = design->results.items; result != VEC_END(design->results); result++)
        section_add_heading(section, column_heading(&result->column));
}

static void add_statistics_headings(const StudyRows *rows, Section *section)
{
    static const char *const keys[] = {N_("MEAN"), N_("SD"), N_("CI_LOW"), N_("CI_HIGH"), N_("MIN"), N_("MAX")};
    const Design *design = rows->design;
    if (!design->final)
        section_add_heading(section, time_heading(design->variants.items->model));
    section_add_heading(section, (Heading){_("VARIABLE"), "VARIABLE", NULL, COLUMN_TEXT,
                                           .width = rows->captions ? name_width(rows) : 0});
    section_add_heading(section, (Heading){_("RUNS"), "RUNS", NULL, COLUMN_EXACT, .width = count_width(design)});
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        section_add_heading(section, (Heading){_(keys[i]), .key = keys[i]});
    for (size_t i = 0; i < rows->request->percents.count; i++) {
        const NumberText percent = number_exact(rows->request->percents.items[i]);
        section_add_heading(section, (Heading){.title = arena_printf(section->arena, "Q%s", percent.text)});
    }
}

static Section *section_of(const StudyRows *rows, const char *title)
{
    const Design *design = rows->design;
    Section *section = section_new(title);
    section->model = design->variants.items->model;
    for (size_t i = 0; i < design->factors.count; i++)
        section_add_heading(section, (Heading){design->factors.items[i].name, .kind = COLUMN_EXACT});
    if (rows->request->each)
        add_run_headings(design, section);
    else
        add_statistics_headings(rows, section);
    return section;
}

void study_rows_expect(const StudyRows *rows)
{
    Section *section = section_of(rows, NULL);
    output_expect(rows->output, &section->headings);
    section_free(section);
}

static void enter_point(StudyRows *rows, uint64_t point)
{
    rows->point = point;
    for (size_t i = 0; i < rows->design->factors.count; i++)
        rows->cells[i] = NUMBER_CELL(design_value(rows->design, point, i));
}

void study_rows_begin(StudyRows *rows, const char *title)
{
    const Design *design = rows->design;
    const double *percents = rows->request->percents.items;
    const size_t count = rows->request->percents.count;
    Arena *arena = design->variants.items->model->arena;
    rows->captions = NEW_ARRAY(arena, const char *, design->results.count);
    for (size_t i = 0; i < design->results.count; i++)
        rows->captions[i] =
            with_units(arena, design->results.items[i].column.caption, design->results.items[i].column.units);
    Section *section = rows->section = section_of(rows, title);
    section_add_method(section, section->model);
    output_begin(rows->output, section);
    rows->cells = NEW_ARRAY(section->arena, TableCell, section->headings.count);
    rows->shares = NEW_ARRAY(section->arena, double, count);
    rows->quantiles = NEW_ARRAY(section->arena, double, count);
    for (size_t i = 0; i < count; i++)
        rows->shares[i] = percents[i] / 100;
    rows->charts = study_charts_new(rows->output, section, design, percents, count);
    rows->overview = count || (rows->request->each && design->drawn.count)
                         ? NULL
                         : overview_new(section, design, rows->request->each);
    rows->means = NEW_ARRAY(section->arena, double, design_row_width(design));
    rows->margins = NEW_ARRAY(section->arena, double, design_row_width(design));
    if (!rows->request->each || rows->charts)
        rows->accumulator = accumulator_new(design->results.count + design->final, count > 0);
    if (rows->charts && design->plot_stride)
        rows->graph_accumulator = accumulator_new(design->results.count, count > 0);
    enter_point(rows, 0);
}

static TableCell *put_numbers(TableCell *cells, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        cells[i] = NUMBER_CELL(numbers[i]);
    return cells + count;
}

static void write_row(StudyRows *rows)
{
    rows->outputs_failed |=
        !output_row_for(rows->output, rows->cells, rows->overview ? AUDIENCE_PROGRAMS : AUDIENCE_ALL);
}

static void add_point_to_overview(const StudyRows *rows)
{
    for (size_t column = 0; column < design_row_width(rows->design); column++) {
        const Statistics of = accumulator_statistics(rows->accumulator, 0, column);
        rows->means[column] = isnan(of.min) ? NAN : of.mean;
        rows->margins[column] = (of.high - of.low) / 2;
    }
    overview_add(rows->overview, rows->point, accumulator_statistics(rows->accumulator, 0, 0).runs, rows->means,
                 rows->margins);
}

static void write_statistics(StudyRows *rows, size_t row, size_t column)
{
    const Design *design = rows->design;
    const Statistics of = accumulator_statistics(rows->accumulator, row, column);
    if (isnan(of.min))
        return;
    TableCell *cell = rows->cells + design->factors.count;
    if (!design->final)
        *cell++ = NUMBER_CELL(accumulator_time(rows->accumulator, row));
    const bool is_time = design->final && !column;
    TableCell *name = cell++;
    *name = TEXT_CELL(is_time ? "TIME" : design->results.items[column - design->final].column.title);
    const double numbers[] = {(double)of.runs, of.mean, of.deviation, of.low, of.high, of.min, of.max};
    cell = put_numbers(cell, numbers, COUNT_OF(numbers));
    const size_t count = rows->request->percents.count;
    if (count)
        accumulator_quantiles(rows->accumulator, row, column, rows->shares, count, rows->quantiles);
    put_numbers(cell, rows->quantiles, count);
    const char *caption = is_time || rows->overview ? name->text : rows->captions[column - design->final];
    if (caption == name->text) {
        write_row(rows);
        return;
    }
    output_row_for(rows->output, rows->cells, AUDIENCE_PROGRAMS);
    *name = TEXT_CELL(caption);
    rows->outputs_failed |= !output_row_for(rows->output, rows->cells, AUDIENCE_PEOPLE);
}

static void leave_point(StudyRows *rows)
{
    if (!rows->accumulator)
        return;
    const size_t count = accumulator_close(rows->accumulator);
    for (size_t row = 0; row < count && !rows->request->each && !rows->outputs_failed; row++)
        for (size_t column = 0; column < rows->design->results.count + rows->design->final; column++)
            write_statistics(rows, row, column);
    if (rows->overview && count && !rows->request->each)
        add_point_to_overview(rows);
    const size_t points = rows->graph_accumulator ? accumulator_close(rows->graph_accumulator) : 0;
    /* Where PLTPER is 0, the rows are still drawn. */
    if (rows->charts)
        study_charts_take(rows->charts, rows->point, points ? rows->graph_accumulator : rows->accumulator,
                          points ? points : count);
    accumulator_clear(rows->accumulator);
    if (rows->graph_accumulator)
        accumulator_clear(rows->graph_accumulator);
}

static void write_run(StudyRows *rows, const Record *record)
{
    const Design *design = rows->design;
    TableCell *cell = rows->cells + design->factors.count;
    *cell++ = NUMBER_CELL((double)(record->index % design->replications + 1));
    cell = put_numbers(cell, record->values, design->drawn.count);
    for (size_t row = 0; row < record->row_count && !rows->outputs_failed; row++) {
        put_numbers(cell, record_row(design, record, row), design_row_width(design));
        write_row(rows);
        if (rows->overview)
            overview_add(rows->overview, rows->point, record->index % design->replications + 1,
                         record_row(design, record, row), NULL);
    }
}

void study_rows_take(StudyRows *rows, const Record *record)
{
    const Design *design = rows->design;
    const uint64_t point = record->index / design->replications;
    if (point != rows->point) {
        leave_point(rows);
        enter_point(rows, point);
    }
    if (rows->request->each)
        write_run(rows, record);
    for (size_t i = 0; rows->accumulator && record->outcome == OUTCOME_FINISHED && i < record->row_count; i++) {
        const double *row = record_row(design, record, i);
        accumulator_add(rows->accumulator, design->final ? 0 : row[0], design->final ? row : row + 1);
    }
    for (size_t i = 0; rows->graph_accumulator && record->outcome == OUTCOME_FINISHED && i < record->point_count; i++) {
        const double *point = record_row(design, record, record->row_count + i);
        accumulator_add(rows->graph_accumulator, point[0], point + 1);
    }
}

void study_rows_finish(StudyRows *rows)
{
    leave_point(rows);
    if (rows->charts)
        study_charts_finish(rows->charts);
}

void study_rows_release(StudyRows *rows)
{
    accumulator_free(rows->accumulator);
    accumulator_free(rows->graph_accumulator);
    rows->accumulator = rows->graph_accumulator = NULL;
}
