#include "src/session/study/overview.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/summary.h"
#include "src/session/study/baseline.h"

#include <string.h>

enum { MAX_ROWS = 50000 };

struct Overview {
    const Design *design;
    bool each, are_differences, has_margins, has_types;
    bool shown[MEASURE_COUNT];
    Table *runs, *objects, *tallies; /* The last is NULL if there are no tallies. */
};

/* These are the results of one run or point, and what identifies it. */
typedef struct {
    uint64_t point, number;
    const Variant *variant;
    const double *values, *margins;
} OverviewEntry;

/* To keep the tables narrow, only the chief measures have margins. But a difference means nothing without its own. */
static bool has_margin(const Overview *overview, Measure measure)
{
    return overview->are_differences || measure == MEASURE_SOJOURN || measure == MEASURE_QWAIT;
}

static bool tally_has_margin(const Overview *overview, const TallyColumn *column)
{
    return overview->are_differences || column->statistic == TALLY_MEAN || column->percentage == 90;
}

static Table *add_table(const Overview *overview, Section *section, const char *title)
{
    Table *table = section_add_table(section, title, NULL);
    for (size_t i = 0; i < overview->design->factors.count; i++)
        table_add_heading(table, (Heading){overview->design->factors.items[i].name, .kind = COLUMN_EXACT});
    if (overview->each)
        table_add_heading(table, (Heading){_("REPLICATION"), .kind = COLUMN_EXACT});
    return table;
}

static void add_headings(const Overview *overview, Table *table, const char *title, bool margin)
{
    table_add_heading(table, (Heading){.title = overview->are_differences
                                                    ? arena_printf(table->arena, DIFFERENCE_MARK "%s", title)
                                                    : title});
    if (margin && overview->has_margins)
        table_add_heading(table, (Heading){.title = "±"});
}

static bool is_momentary(Measure measure)
{
    return measure == MEASURE_QLEN || measure == MEASURE_BUSY;
}

bool overview_is_momentary(const char *title)
{
    const size_t length = strcspn(title, "(");
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (strlen(measure_info[measure].key) == length && strncmp(measure_info[measure].key, title, length) == 0)
            return is_momentary(measure);
    return false;
}

/* The counts of a single moment say little, and nor do shares that can only be 0. */
static void choose_columns(Overview *overview, const Scheme *scheme)
{
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        overview->shown[measure] = !is_momentary(measure) && measure != MEASURE_BLOCKED;
    overview->shown[MEASURE_BROKEN] = scheme->failures.count;
    for (int i = 0; i < scheme->aggregate_count; i++)
        overview->shown[MEASURE_BLOCKED] |= scheme->objects.items[i].blocks;
    overview->has_types = scheme->types.count > 1 && scheme->aggregate_count > 1;
}

static void add_tables(Overview *overview, Section *section, const Scheme *scheme)
{
    /* xgettext:no-c-format */
    const char *means = _("Means of the runs; ± is half of the 95% confidence interval");
    overview->runs = add_table(overview, section, overview->has_margins ? means : NULL);
    if (!overview->each)
        table_add_heading(overview->runs, (Heading){_("RUNS"), .kind = COLUMN_EXACT});
    if (overview->each)
        table_add_heading(overview->runs, (Heading){.title = _("TIME")});
    else
        add_headings(overview, overview->runs, _("TIME"), true);

    overview->objects = add_table(overview, section, _("Summary; CSV and JSON have every measure of every type"));
    table_add_heading(overview->objects, (Heading){_("object"), .kind = COLUMN_TEXT});
    if (overview->has_types)
        table_add_heading(overview->objects, (Heading){_("type"), .kind = COLUMN_TEXT});
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
        if (overview->shown[measure])
            add_headings(overview, overview->objects, _(measure_info[measure].title), has_margin(overview, measure));
    if (!scheme->tallies.count)
        return;
    overview->tallies = add_table(overview, section, _("Tallies"));
    table_add_heading(overview->tallies, (Heading){_("tally"), "TALLY", .kind = COLUMN_TEXT});
    for (const TallyColumn *column = tally_columns; column < tally_columns + TALLY_COLUMN_COUNT; column++)
        add_headings(overview, overview->tallies, _(column->title), tally_has_margin(overview, column));
}

Overview *overview_new(Section *section, const Design *design, bool each, bool are_differences)
{
    if (!design->measures)
        return NULL;
    const Scheme *scheme = design->variants.items->model->scheme;
    const uint64_t entries = design_run_count(design) / (each ? 1 : design->replications);
    if ((double)entries * (double)(scheme->objects.count + scheme->types.count) > MAX_ROWS)
        return NULL;
    Overview *overview = NEW(section->arena, Overview);
    *overview = (Overview){design, each, are_differences, .has_margins = !each && design->replications > 1};
    choose_columns(overview, scheme);
    add_tables(overview, section, scheme);
    return overview;
}

static void begin_row(const Overview *overview, Table *table, const OverviewEntry *entry)
{
    for (size_t i = 0; i < overview->design->factors.count; i++)
        table_add_cell(table, NUMBER_CELL(design_value(overview->design, entry->point, i)));
    if (overview->each || table == overview->runs)
        table_add_cell(table, NUMBER_CELL((double)entry->number));
}

static void add_cells(const Overview *overview, Table *table, const OverviewEntry *entry, size_t column, bool margin)
{
    table_add_cell(table, NUMBER_CELL(entry->values[column]));
    if (margin && overview->has_margins)
        table_add_cell(table, NUMBER_CELL(table_rough_margin(entry->margins[column])));
}

/* Returns the place in a recorded row of the summary's value with this index. */
static size_t column_of(const OverviewEntry *entry, size_t index)
{
    return 1 + entry->variant->result_indices.items[index];
}

static void add_objects(const Overview *overview, const OverviewEntry *entry, const Summary *summary)
{
    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        if (row->type && (row->object || !overview->has_types))
            continue;
        begin_row(overview, overview->objects, entry);
        table_add_cell(overview->objects, TEXT_CELL(row->name));
        if (overview->has_types)
            table_add_cell(overview->objects, TEXT_CELL(row->type_name));
        for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
            if (overview->shown[measure])
                add_cells(overview, overview->objects, entry, column_of(entry, i * MEASURE_COUNT + measure),
                          has_margin(overview, measure));
    }
}

static void add_tallies(const Overview *overview, const OverviewEntry *entry, const Summary *summary)
{
    size_t index = summary->rows.count * MEASURE_COUNT;
    for (const TallyRow *row = summary->tallies.items; row < VEC_END(summary->tallies); row++) {
        begin_row(overview, overview->tallies, entry);
        table_add_cell(overview->tallies, TEXT_CELL(row->name));
        for (const TallyColumn *column = tally_columns; column < tally_columns + TALLY_COLUMN_COUNT; column++)
            add_cells(overview, overview->tallies, entry, column_of(entry, index++),
                      tally_has_margin(overview, column));
    }
}

void overview_add(Overview *overview, uint64_t point, uint64_t number, const double *values, const double *margins)
{
    const OverviewEntry entry = {point, number, design_variant(overview->design, point), values, margins};
    Arena *scratch = arena_new();
    const Summary summary = scheme_summary(entry.variant->model, NULL, scratch);
    begin_row(overview, overview->runs, &entry);
    add_cells(overview, overview->runs, &entry, 0, true);
    add_objects(overview, &entry, &summary);
    add_tallies(overview, &entry, &summary);
    arena_free(scratch);
}
