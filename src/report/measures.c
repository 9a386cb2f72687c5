#include "src/report/measures.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

static ColumnKind kind_of(int measure)
{
    return measure_info[measure].is_count ? COLUMN_EXACT : COLUMN_NUMBER;
}

static void add_measures(Section *section, const Summary *summary)
{
    const char *title = arena_printf(section->arena, _("Summary from time %s to %s"), number_short(summary->from).text,
                                     number_short(summary->to).text);
    Table *table = section_add_table(section, title, "summary");
    bool typed = false;
    for (size_t i = 0; i < summary->rows.count; i++)
        typed |= summary->rows.items[i].type_name != NULL;
    table_add_heading(table, (Heading){_("object"), "OBJECT", .kind = COLUMN_TEXT});
    if (typed)
        table_add_heading(table, (Heading){_("type"), "TYPE", .kind = COLUMN_TEXT});
    for (int measure = 0; measure < MEASURE_COUNT; measure++)
        table_add_heading(
            table, (Heading){_(measure_info[measure].title), measure_info[measure].key, .kind = kind_of(measure)});

    for (size_t i = 0; i < summary->rows.count; i++) {
        const SummaryRow *row = &summary->rows.items[i];
        if (row->omitted)
            continue;
        table_add_cell(table, TEXT_CELL(row->name));
        if (typed)
            table_add_cell(table, TEXT_CELL(row->type_name));
        for (int measure = 0; measure < MEASURE_COUNT; measure++)
            table_add_cell(table, NUMBER_CELL(row->values[measure]));
    }
}

static void add_tallies(Section *section, const Summary *summary)
{
    Table *table = section_add_table(section, _("Tallies"), "tallies");
    table_add_heading(table, (Heading){_("tally"), "TALLY", .kind = COLUMN_TEXT});
    for (const TallyColumn *column = tally_columns; column < tally_columns + TALLY_COLUMN_COUNT; column++)
        table_add_heading(table, (Heading){_(column->title), column->key,
                                           .kind = column->statistic == TALLY_COUNT ? COLUMN_EXACT : COLUMN_NUMBER});
    for (const TallyRow *row = summary->tallies.items; row < VEC_END(summary->tallies); row++) {
        table_add_cell(table, TEXT_CELL(row->name));
        for (int i = 0; i < TALLY_COLUMN_COUNT; i++)
            table_add_cell(table, NUMBER_CELL(row->values[i]));
    }
}

static void add_balance(Section *section, const Balance *balance)
{
    const struct {
        const char *title, *key;
        uint64_t count;
    } terms[] = {
        {_("entered"), "ENTERED", balance->entered},
        {_("copied"), "COPIED", balance->copied},
        {_("left"), "LEFT", balance->left},
        {_("lost"), "LOST", balance->lost},
        {_("absorbed"), "ABSORBED", balance->absorbed},
        {_("assembled"), "ASSEMBLED", balance->assembled},
        {_("inside"), "INSIDE", balance->inside},
    };
    Table *table = section_add_table(
        section, _("Balance of signals: entered + copied = left + lost + absorbed + assembled + inside"), "balance");
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        table_add_heading(table, (Heading){terms[i].title, terms[i].key, .kind = COLUMN_EXACT});
    for (size_t i = 0; i < COUNT_OF(terms); i++)
        table_add_cell(table, NUMBER_CELL((double)terms[i].count));
}

void measures_add_tables(Section *section, const Summary *summary)
{
    add_measures(section, summary);
    if (summary->tallies.count)
        add_tallies(section, summary);
    add_balance(section, &summary->balance);
}

void measures_add_headings(Section *section, const Summary *summary)
{
    for (size_t i = 0; i < summary_value_count(summary); i++)
        section_add_heading(section,
                            (Heading){summary_value_title(summary, i, section->arena),
                                      .kind = summary_value_is_count(summary, i) ? COLUMN_EXACT : COLUMN_NUMBER});
}

void measures_fill_row(const Summary *summary, TableCell *cells)
{
    for (size_t i = 0; i < summary_value_count(summary); i++)
        cells[i] = NUMBER_CELL(summary_value(summary, i));
}
