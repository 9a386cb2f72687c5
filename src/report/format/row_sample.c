/* Every row is appended. From time to time the groups that are off the strides are removed, and a stride
 * is doubled for as long as too many rows remain. */
#include "src/report/format/row_sample.h"

#include "runtime/base/i18n.h"
#include "runtime/base/map.h"

#include <stdint.h>
#include <string.h>

enum { MAX_ROWS = 1024, MAX_COLUMNS = 100 };

typedef struct {
    uint64_t series, time; /* These number the series in the table, and the group in its series, from 0. */
    size_t row_count;
    bool ends_series; /* No later group of its series has come. */
    bool has_new_variable;
} RowGroup;

struct RowSample {
    Table table;
    size_t column_count; /* This counts the columns past MAX_COLUMNS too. */
    uint64_t rows_seen;
    /* The rows of a series agree in so many leading columns, and those of a group in so many. */
    size_t series_columns, group_columns;
    bool has_time, has_variable; /* The column of variables is the one after `group_columns`. */
    VEC(RowGroup) groups;
    uint64_t time_stride, series_stride;
    size_t row_limit; /* The table is thinned when it has more rows. */
    Map texts;        /* Each distinct text of a cell is kept once, here. */
};

static bool has_key(const Headings *headings, size_t column, const char *key)
{
    return column < headings->count && headings->items[column].key && strcmp(headings->items[column].key, key) == 0;
}

RowSample *row_sample_new(Arena *arena, const Headings *headings)
{
    RowSample *sample = NEW(arena, RowSample);
    *sample = (RowSample){.table = {.arena = arena, .headings = *headings},
                          .column_count = headings->count,
                          .time_stride = 1,
                          .series_stride = 1,
                          .row_limit = MAX_ROWS};
    Headings *shown = &sample->table.headings;
    if (shown->count > MAX_COLUMNS)
        shown->count = MAX_COLUMNS;
    size_t column = 0;
    while (column < shown->count && !has_key(shown, column, "TIME") && !has_key(shown, column, "VARIABLE"))
        column++;
    sample->series_columns = column;
    sample->has_time = has_key(shown, column, "TIME");
    sample->group_columns = column + sample->has_time;
    sample->has_variable = has_key(shown, sample->group_columns, "VARIABLE");
    return sample;
}

static bool is_wanted(const RowSample *sample, const RowGroup *group, uint64_t last_series)
{
    return group->has_new_variable || ((group->series % sample->series_stride == 0 || group->series == last_series) &&
                                       (group->time % sample->time_stride == 0 || group->ends_series));
}

static void remove_unwanted(RowSample *sample)
{
    const uint64_t last_series = sample->groups.items[sample->groups.count - 1].series;
    TableCell *cells = sample->table.cells.items;
    size_t groups_kept = 0, cells_kept = 0, cells_read = 0;
    for (size_t i = 0; i < sample->groups.count; i++) {
        const RowGroup group = sample->groups.items[i];
        const size_t count = group.row_count * sample->table.headings.count;
        if (is_wanted(sample, &group, last_series)) {
            memmove(cells + cells_kept, cells + cells_read, count * sizeof *cells);
            cells_kept += count;
            sample->groups.items[groups_kept++] = group;
        }
        cells_read += count;
    }
    sample->groups.count = groups_kept;
    sample->table.cells.count = cells_kept;
}

/* Returns false if no stride could drop anything more. */
static bool double_a_stride(RowSample *sample)
{
    const RowGroup *last = &sample->groups.items[sample->groups.count - 1];
    bool has_inner_time = false, has_inner_series = false;
    for (const RowGroup *group = sample->groups.items; group < last; group++) {
        has_inner_time |= !group->has_new_variable && group->time > 0 && !group->ends_series;
        has_inner_series |= !group->has_new_variable && group->series > 0 && group->series < last->series;
    }
    if (has_inner_time)
        sample->time_stride *= 2;
    else if (has_inner_series)
        sample->series_stride *= 2;
    return has_inner_time || has_inner_series;
}

static void thin(RowSample *sample)
{
    do
        remove_unwanted(sample);
    while (table_row_count(&sample->table) > MAX_ROWS && double_a_stride(sample));
    sample->row_limit = table_row_count(&sample->table) + MAX_ROWS;
    if (sample->row_limit < 2 * table_row_count(&sample->table))
        sample->row_limit = 2 * table_row_count(&sample->table);
}

static bool are_equal(const TableCell *a, const TableCell *b, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (a[i].text && b[i].text ? strcmp(a[i].text, b[i].text) != 0 : a[i].number != b[i].number)
            return false;
    return true;
}

/* Returns the group that the row belongs to, which may be a new one. */
static RowGroup *group_of(RowSample *sample, const TableCell *cells)
{
    RowGroup group = {.ends_series = true};
    if (sample->groups.count > 0) {
        RowGroup *last = &sample->groups.items[sample->groups.count - 1];
        const TableCell *previous = table_row(&sample->table, table_row_count(&sample->table) - 1);
        if (sample->has_variable && are_equal(cells, previous, sample->group_columns))
            return last;
        const bool continues = sample->has_time && are_equal(cells, previous, sample->series_columns);
        last->ends_series = !continues;
        group.series = last->series + !continues;
        group.time = continues ? last->time + 1 : 0;
    }
    VEC_PUSH(sample->table.arena, sample->groups, group);
    return &sample->groups.items[sample->groups.count - 1];
}

static TableCell keep_cell(RowSample *sample, TableCell cell)
{
    if (cell.text && !map_get(&sample->texts, cell.text)) {
        char *copy = arena_text(sample->table.arena, cell.text, strlen(cell.text));
        map_put(&sample->texts, sample->table.arena, copy, copy);
    }
    cell.text = cell.text ? map_get(&sample->texts, cell.text) : NULL;
    return cell;
}

void row_sample_add(RowSample *sample, const TableCell *cells)
{
    Table *table = &sample->table;
    RowGroup *group = group_of(sample, cells);
    const char *variable = sample->has_variable ? cells[sample->group_columns].text : NULL;
    group->has_new_variable |= variable && !map_get(&sample->texts, variable);
    group->row_count++;
    sample->rows_seen++;
    for (size_t i = 0; i < table->headings.count; i++)
        VEC_PUSH(table->arena, table->cells, keep_cell(sample, cells[i]));
    if (table_row_count(table) > sample->row_limit)
        thin(sample);
}

const Table *row_sample_finish(RowSample *sample)
{
    if (sample->rows_seen == 0)
        return NULL;
    thin(sample);
    return &sample->table;
}

const char *row_sample_omission(const RowSample *sample)
{
    const Table *table = &sample->table;
    if (table_row_count(table) == sample->rows_seen && table->headings.count == sample->column_count)
        return NULL;
    return arena_printf(
        table->arena, _("Shown here: rows, %zu of %llu; columns, %zu of %zu. A .csv or .xlsx file holds them all."),
        table_row_count(table), (unsigned long long)sample->rows_seen, table->headings.count, sample->column_count);
}
