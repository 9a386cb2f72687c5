/* If every run is asked for, its rows are written as they come. Otherwise they are accumulated, and the statistics of a
 * point are written when the first run of the next one arrives. Runs may end at different times, so final rows are all
 * accumulated under time 0, with their own time as the first value. */
#include "src/session/study/rows.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "src/session/study/baseline.h"

#include <inttypes.h>
#include <string.h>

enum { WIDEST_NAME = 40, MAX_FINAL_VALUES = 20000 };

size_t study_rows_width(const StudyRows *rows)
{
    return rows->design->results.count + rows->design->final;
}

static const char *marked(const StudyRows *rows, Arena *arena, const char *name)
{
    return rows->request->baseline.count ? arena_printf(arena, DIFFERENCE_MARK "%s", name) : name;
}

static size_t name_width(const StudyRows *rows)
{
    size_t most = text_width(_("TIME"), strlen(_("TIME")));
    for (size_t i = 0; i < study_rows_width(rows); i++) {
        const size_t width = text_width(rows->captions[i], strlen(rows->captions[i]));
        most = width > most && width <= WIDEST_NAME ? width : most;
    }
    return most;
}

static size_t count_width(const Design *design)
{
    return (size_t)snprintf(NULL, 0, "%" PRIu64, design->replications);
}

static void add_run_headings(const StudyRows *rows, Section *section)
{
    const Design *design = rows->design;
    section_add_heading(section,
                        (Heading){_("REPLICATION"), "REPLICATION", NULL, COLUMN_EXACT, .width = count_width(design)});
    for (size_t i = 0; i < design->drawn.count; i++)
        section_add_heading(section, (Heading){.title = design->drawn.items[i]});
    section_add_heading(section, time_heading(design->variants.items->model));
    for (const Result *result = design->results.items; result != VEC_END(design->results); result++) {
        Heading heading = column_heading(&result->column);
        heading.caption = marked(rows, section->arena, heading.caption);
        section_add_heading(section, heading);
    }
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
        add_run_headings(rows, section);
    else
        add_statistics_headings(rows, section);
    if (rows->request->baseline.count)
        section_add_heading(section, (Heading){_("VERSUS"), "VERSUS", .kind = COLUMN_TEXT});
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
    rows->finished = rows->failed = rows->operands.steps = 0;
    for (size_t i = 0; i < rows->design->factors.count; i++)
        rows->cells[i] = NUMBER_CELL(design_value(rows->design, point, i));
}

static void name_columns(StudyRows *rows, Arena *arena)
{
    const Design *design = rows->design;
    rows->names = NEW_ARRAY(arena, const char *, study_rows_width(rows));
    rows->captions = NEW_ARRAY(arena, const char *, study_rows_width(rows));
    if (design->final)
        rows->names[0] = rows->captions[0] = marked(rows, arena, _("TIME"));
    for (size_t i = design->final; i < study_rows_width(rows); i++) {
        const Column *column = &design->results.items[i - design->final].column;
        rows->names[i] = marked(rows, arena, column->caption);
        rows->captions[i] = with_units(arena, rows->names[i], column->units);
    }
}

static void begin_section(StudyRows *rows, const char *title)
{
    Section *section = rows->section = section_of(rows, title);
    section_add_method(section, section->model);
    rows->versus = baseline_name(rows->request, rows->design, section->arena);
    if (rows->versus) {
        section->preface = arena_printf(
            section->arena,
            baseline_shares_seed(rows->request, rows->design)
                ? _("The results are differences (%s): each run, less the run with %s and the same random numbers.")
                : _("The results are differences (%s): each run, less the run with %s. Their seeds differ, so no luck "
                    "cancels."),
            DIFFERENCE_MARK, rows->versus);
        section_add_fact(section, (Fact){"versus", _("Differences from"), rows->versus, false});
    }
    output_begin(rows->output, section);
}

static bool is_random(const Design *design)
{
    for (const Variant *variant = design->variants.items; variant < VEC_END(design->variants); variant++)
        if (variant->model->scheme || model_has_random_call(variant->model))
            return true;
    return false;
}

void study_rows_begin(StudyRows *rows, const char *title, size_t sections)
{
    const Design *design = rows->design;
    const double *percents = rows->request->percents.items;
    const size_t count = rows->request->percents.count;
    name_columns(rows, design->variants.items->model->arena);
    begin_section(rows, title);
    Section *section = rows->section;
    rows->cells = NEW_ARRAY(section->arena, TableCell, section->headings.count);
    if (rows->versus)
        rows->cells[section->headings.count - 1] = TEXT_CELL(rows->versus);
    rows->shares = NEW_ARRAY(section->arena, double, count);
    rows->quantiles = NEW_ARRAY(section->arena, double, count);
    for (size_t i = 0; i < count; i++)
        rows->shares[i] = percents[i] / 100;
    rows->charts = study_charts_new(rows->output, section, design, percents, count, rows->versus);
    rows->heat_maps = study_heat_maps_new(rows->output, section, design, rows->versus != NULL, sections);
    rows->is_random = is_random(design);
    rows->verdicts = (Verdicts){section, design, &rows->operands, .is_random = rows->is_random};
    rows->overview = count || (rows->request->each && design->drawn.count)
                         ? NULL
                         : overview_new(section, design, rows->request->each, rows->versus != NULL);
    rows->means = NEW_ARRAY(section->arena, double, design_row_width(design));
    rows->margins = NEW_ARRAY(section->arena, double, design_row_width(design));
    if (!rows->request->each || rows->charts || rows->request->precision)
        rows->accumulator = accumulator_new(study_rows_width(rows), count > 0);
    if (rows->accumulator && rows->versus)
        rows->operands.baseline = accumulator_new(study_rows_width(rows), false);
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
        rows->means[column] = isnan(of.min)  ? NAN
                              : rows->versus ? operands_clean_mean(&rows->operands, of, 0, column)
                                             : of.mean;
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
    const char *caption = rows->overview ? name->text : rows->captions[column];
    if (caption == name->text) {
        write_row(rows);
        return;
    }
    output_row_for(rows->output, rows->cells, AUDIENCE_PROGRAMS);
    *name = TEXT_CELL(caption);
    rows->outputs_failed |= !output_row_for(rows->output, rows->cells, AUDIENCE_PEOPLE);
}

/* So many values that no one would read their table are not kept. A point whose runs all failed has only a time, which
 * is NaN. */
static void keep_final_values(const StudyRows *rows)
{
    const Design *design = rows->design;
    Section *section = rows->section;
    const uint64_t points = design_run_count(design) / design->replications;
    if ((double)points * (double)study_rows_width(rows) > MAX_FINAL_VALUES)
        return;
    const char *point = design_point_name(section->arena, design, rows->point, design->factors.count);
    const bool has_means = accumulator_row_count(rows->accumulator) > 0;
    for (size_t column = 0; column < (has_means ? study_rows_width(rows) : rows->failed > 0); column++) {
        const Statistics of =
            has_means ? accumulator_statistics(rows->accumulator, 0, column) : (Statistics){.mean = NAN};
        const char *name = arena_copy_string(section->arena, rows->captions[column]);
        if (!has_means || !isnan(of.mean))
            VEC_PUSH(section->arena, section->final_values,
                     (FinalValue){name, point, of.mean, has_means ? (of.high - of.low) / 2 : NAN, rows->finished,
                                  rows->failed});
    }
}

/* The accumulator is closed, and has `count` rows, which is not 0. */
static void write_point(StudyRows *rows, size_t count)
{
    for (size_t row = 0; row < count && !rows->outputs_failed; row++)
        for (size_t column = 0; column < study_rows_width(rows); column++)
            write_statistics(rows, row, column);
    if (rows->overview)
        add_point_to_overview(rows);
    if (rows->versus)
        verdicts_take(&rows->verdicts, rows->point, baseline_of(rows->request, rows->point), rows->accumulator);
}

static void leave_point(StudyRows *rows)
{
    if (!rows->accumulator)
        return;
    const size_t count = accumulator_close(rows->accumulator);
    if (rows->operands.baseline)
        accumulator_close(rows->operands.baseline);
    if (count && !rows->request->each)
        write_point(rows, count);
    if (rows->request->final && !rows->request->each)
        keep_final_values(rows);
    if (rows->heat_maps)
        study_heat_maps_take(rows->heat_maps, rows->point, rows->accumulator, &rows->operands, rows->failed > 0);
    const size_t points = rows->graph_accumulator ? accumulator_close(rows->graph_accumulator) : 0;
    /* Where PLTPER is 0, the rows are still drawn. */
    if (rows->charts)
        study_charts_take(rows->charts, rows->point, points ? rows->graph_accumulator : rows->accumulator,
                          points ? points : count);
    accumulator_clear(rows->accumulator);
    if (rows->graph_accumulator)
        accumulator_clear(rows->graph_accumulator);
    if (rows->operands.baseline)
        accumulator_clear(rows->operands.baseline);
}

static void write_run(StudyRows *rows, uint64_t replication, const Record *record)
{
    const Design *design = rows->design;
    TableCell *cell = rows->cells + design->factors.count;
    *cell++ = NUMBER_CELL((double)(replication + 1));
    cell = put_numbers(cell, record->values, design->drawn.count);
    for (size_t row = 0; row < record->row_count && !rows->outputs_failed; row++) {
        put_numbers(cell, record_row(design, record, row), design_row_width(design));
        write_row(rows);
        if (rows->overview)
            overview_add(rows->overview, rows->point, replication + 1, record_row(design, record, row), NULL);
    }
}

static void accumulate_rows(const Design *design, Accumulator *accumulator, const Record *record, const double *values)
{
    for (size_t i = 0; accumulator && i < record->row_count; i++, values += design_row_width(design))
        accumulator_add(accumulator, design->final ? 0 : *record_row(design, record, i),
                        design->final ? values : values + 1);
}

void study_rows_take(StudyRows *rows, uint64_t point, uint64_t replication, const Record *record,
                     const double *subtracted)
{
    const Design *design = rows->design;
    if (point != rows->point) {
        leave_point(rows);
        enter_point(rows, point);
    }
    if (rows->request->each)
        write_run(rows, replication, record);
    rows->failed += record->outcome == OUTCOME_FAILED;
    if (record->outcome != OUTCOME_FINISHED)
        return;
    rows->finished++;
    if (record->steps > rows->operands.steps)
        rows->operands.steps = record->steps;
    accumulate_rows(design, rows->accumulator, record, record_row(design, record, 0));
    accumulate_rows(design, rows->operands.baseline, record, subtracted);
    for (size_t i = 0; rows->graph_accumulator && i < record->point_count; i++) {
        const double *point = record_row(design, record, record->row_count + i);
        accumulator_add(rows->graph_accumulator, point[0], point + 1);
    }
}

void study_rows_finish(StudyRows *rows)
{
    leave_point(rows);
    if (rows->charts)
        study_charts_finish(rows->charts);
    if (rows->heat_maps)
        study_heat_maps_finish(rows->heat_maps);
    verdicts_finish(&rows->verdicts);
}

void study_rows_release(StudyRows *rows)
{
    accumulator_free(rows->accumulator);
    accumulator_free(rows->graph_accumulator);
    accumulator_free(rows->operands.baseline);
    rows->accumulator = rows->graph_accumulator = rows->operands.baseline = NULL;
}
