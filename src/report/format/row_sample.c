/* Every row is appended. From time to time the groups that are off the strides are removed, and a stride is doubled for
 * as long as too many rows remain. */
#include "src/report/format/row_sample.h"

#include "runtime/base/i18n.h"
#include "runtime/base/map.h"
#include "src/report/format/row_names.h"

#include <stdint.h>
#include <string.h>

/* An axis with FEW_VALUES or fewer is kept whole for as long as a longer one can be thinned. */
enum { MAX_ROWS = 1024, MAX_COLUMNS = 100, FEW_VALUES = 5, END_VALUES = 2 };

/* This is 2⁶⁴ divided by the golden ratio. Its multiples spread evenly, with no period for a factor to share. */
#define FIBONACCI_MULTIPLIER UINT64_C(0x9e3779b97f4a7c15)

/* A value's *position* counts from 0, and starts again whenever an earlier axis moves on. */
typedef struct {
    uint64_t stride;
    uint64_t position, highest; /* These are of the newest group, and of any group so far. */
    uint64_t last;              /* mark_wanted keeps here the last position among the groups that it is passing. */
} SampleAxis;

typedef struct {
    uint64_t series; /* The groups of a series differ only in time. This counts from 0. */
    size_t row_count;
    bool has_new_variable, is_wanted;
} RowGroup;

struct RowSample {
    Table table;
    size_t column_count; /* This counts the columns past MAX_COLUMNS too. */
    uint64_t rows_seen;
    /* The time is the last axis, and the column of variables follows the axes. A table that has neither has one axis,
     * which is the number of the row. */
    bool has_time, has_variable;
    size_t axis_count;
    SampleAxis *axes;
    VEC(RowGroup) groups;
    VEC(uint64_t) positions; /* Each group has one on each axis. */
    uint64_t hash_limit;     /* A series whose hash is higher is dropped. */
    size_t row_limit;        /* The table is thinned when it has more rows. */
    Map texts;               /* Each distinct text of a cell is kept once, here. */
};

RowSample *row_sample_new(Arena *arena, const Headings *headings)
{
    RowSample *sample = NEW(arena, RowSample);
    *sample = (RowSample){.table = {.arena = arena, .headings = *headings},
                          .column_count = headings->count,
                          .hash_limit = UINT64_MAX,
                          .row_limit = MAX_ROWS};
    Headings *shown = &sample->table.headings;
    if (shown->count > MAX_COLUMNS)
        shown->count = MAX_COLUMNS;
    const size_t time = row_names_find(shown, "TIME"), variable = row_names_find(shown, "VARIABLE");
    sample->has_time = time < variable;
    sample->has_variable = variable < shown->count && (!sample->has_time || variable == time + 1);
    sample->axis_count = sample->has_time ? time + 1 : sample->has_variable ? variable : 1;
    sample->axes = NEW_ARRAY(arena, SampleAxis, sample->axis_count);
    for (size_t i = 0; i < sample->axis_count; i++)
        sample->axes[i].stride = 1;
    return sample;
}

/* It goes backwards, so that the last value of an axis is met before the others. */
static void mark_wanted(RowSample *sample)
{
    const size_t count = sample->groups.count, axes = sample->axis_count;
    for (size_t i = count; i-- > 0;) {
        RowGroup *group = &sample->groups.items[i];
        bool is_last = i + 1 == count;
        group->is_wanted = group->series * FIBONACCI_MULTIPLIER <= sample->hash_limit ||
                           group->series == sample->groups.items[count - 1].series;
        for (size_t j = 0; j < axes; j++) {
            SampleAxis *axis = &sample->axes[j];
            const uint64_t position = sample->positions.items[i * axes + j];
            axis->last = is_last ? position : axis->last;
            group->is_wanted &= position % axis->stride == 0 || position == axis->last;
            is_last = is_last || position != sample->positions.items[(i + 1) * axes + j];
        }
        group->is_wanted |= group->has_new_variable;
    }
}

static void remove_unwanted(RowSample *sample)
{
    mark_wanted(sample);
    TableCell *cells = sample->table.cells.items;
    const size_t axes = sample->axis_count;
    size_t groups_kept = 0, cells_kept = 0, cells_read = 0;
    for (size_t i = 0; i < sample->groups.count; i++) {
        const RowGroup group = sample->groups.items[i];
        const size_t count = group.row_count * sample->table.headings.count;
        if (group.is_wanted) {
            memmove(cells + cells_kept, cells + cells_read, count * sizeof *cells);
            cells_kept += count;
            for (size_t j = 0; j < axes; j++)
                sample->positions.items[groups_kept * axes + j] = sample->positions.items[i * axes + j];
            sample->groups.items[groups_kept++] = group;
        }
        cells_read += count;
    }
    sample->groups.count = groups_kept;
    sample->positions.count = groups_kept * axes;
    sample->table.cells.count = cells_kept;
}

static uint64_t values_shown(const SampleAxis *axis)
{
    return (axis->highest + axis->stride - 1) / axis->stride + 1;
}

/* Doubles the stride of the first axis, from `first` on, that shows more than `most` values, if there is one. */
static bool double_a_stride(RowSample *sample, size_t first, uint64_t most)
{
    for (size_t i = first; i < sample->axis_count; i++)
        if (values_shown(&sample->axes[i]) > most) {
            sample->axes[i].stride *= 2;
            return true;
        }
    return false;
}

/* Many factors make too many points even with two values each. Returns false if no series could be dropped. */
static bool halve_the_series(RowSample *sample)
{
    const RowGroup *last = &sample->groups.items[sample->groups.count - 1];
    for (const RowGroup *group = sample->groups.items; group < last; group++)
        if (!group->has_new_variable && group->series > 0 && group->series < last->series) {
            sample->hash_limit /= 2;
            return true;
        }
    return false;
}

/* The time is thinned first, and then the slowest factor. Returns false if nothing more could be dropped. */
static bool keep_fewer(RowSample *sample)
{
    return (sample->has_time && double_a_stride(sample, sample->axis_count - 1, END_VALUES)) ||
           double_a_stride(sample, 0, FEW_VALUES) || double_a_stride(sample, 0, END_VALUES) || halve_the_series(sample);
}

static void thin(RowSample *sample)
{
    do
        remove_unwanted(sample);
    while (table_row_count(&sample->table) > MAX_ROWS && keep_fewer(sample));
    /* The limit grows with what must be kept, so that thinning takes constant time for each row. */
    sample->row_limit = 2 * table_row_count(&sample->table) + MAX_ROWS;
}

static bool are_equal(TableCell a, TableCell b)
{
    return a.text && b.text ? strcmp(a.text, b.text) == 0 : a.number == b.number;
}

/* Returns the first axis on which the row differs from the one before, or `axis_count` if it is of the same group. */
static size_t moving_axis(const RowSample *sample, const TableCell *cells)
{
    const TableCell *previous = table_row(&sample->table, table_row_count(&sample->table) - 1);
    const size_t end = sample->axis_count - !sample->has_variable;
    size_t axis = 0;
    while (axis < end && are_equal(cells[axis], previous[axis]))
        axis++;
    return axis;
}

static void move_on(RowSample *sample, size_t moving)
{
    SampleAxis *axis = &sample->axes[moving];
    if (++axis->position > axis->highest)
        axis->highest++;
    for (size_t i = moving + 1; i < sample->axis_count; i++)
        sample->axes[i].position = 0;
}

/* Returns the group that the row belongs to, which may be a new one. */
static RowGroup *group_of(RowSample *sample, const TableCell *cells)
{
    RowGroup group = {0};
    if (sample->groups.count > 0) {
        RowGroup *last = &sample->groups.items[sample->groups.count - 1];
        const size_t moving = moving_axis(sample, cells);
        if (moving == sample->axis_count)
            return last;
        move_on(sample, moving);
        group.series = last->series + (moving + sample->has_time < sample->axis_count);
    }
    for (size_t i = 0; i < sample->axis_count; i++)
        VEC_PUSH(sample->table.arena, sample->positions, sample->axes[i].position);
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
    const char *variable = sample->has_variable ? cells[sample->axis_count].text : NULL;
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

static const char *axis_omission(const RowSample *sample, size_t number)
{
    const SampleAxis *axis = &sample->axes[number];
    const char *name = heading_caption(&sample->table.headings.items[number]);
    return values_shown(axis) > END_VALUES
               ? arena_printf(sample->table.arena, _("%s: one value in %llu is shown, and the last."), name,
                              (unsigned long long)axis->stride)
               : arena_printf(sample->table.arena, _("%s: only the first and the last value are shown."), name);
}

const char *row_sample_omission(const RowSample *sample)
{
    const Table *table = &sample->table;
    if (table_row_count(table) == sample->rows_seen && table->headings.count == sample->column_count)
        return NULL;
    const char *text = arena_printf(
        table->arena, _("Shown here: rows, %zu of %llu; columns, %zu of %zu. A .csv or .xlsx file holds them all."),
        table_row_count(table), (unsigned long long)sample->rows_seen, table->headings.count, sample->column_count);
    for (size_t i = 0; (sample->has_time || sample->has_variable) && i < sample->axis_count; i++)
        if (sample->axes[i].stride > 1)
            text = arena_printf(table->arena, "%s %s", text, axis_omission(sample, i));
    if (sample->hash_limit < UINT64_MAX)
        text = arena_printf(table->arena, "%s %s", text, _("Only some combinations of the factors are shown."));
    return text;
}
