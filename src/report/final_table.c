/* A case is one section at one point. The cases are the rows and the results the columns, unless the results are so
 * many that the table is narrower the other way round. */
#include "src/report/final_table.h"

#include "runtime/base/i18n.h"
#include "runtime/base/map.h"
#include "src/report/compare.h"

enum { FEW_RESULTS = 6, MAX_CASES = 300, MAX_RESULTS = 300 };

typedef struct {
    const char *title;
    Map values; /* It leads from a result's name to its FinalValue. */
} FinalCase;

typedef struct {
    Arena *arena;
    VEC(FinalCase) cases;
    VEC(const char *) names;
    Map known_names;
    size_t points_each; /* Only so many of a section's first points become cases. */
    bool has_failures;  /* The counts of runs then lead the results. */
    bool is_cut;        /* Some cases or results are left out. */
    bool is_turned;     /* The cases are the columns. */
} FinalGrid;

static void add_value(FinalGrid *grid, FinalValue *value)
{
    if (!map_get(&grid->known_names, value->name)) {
        if (grid->names.count == MAX_RESULTS) {
            grid->is_cut = true;
            return;
        }
        VEC_PUSH(grid->arena, grid->names, value->name);
        map_put(&grid->known_names, grid->arena, value->name, value);
    }
    map_put(&grid->cases.items[grid->cases.count - 1].values, grid->arena, value->name, value);
}

static void add_count(FinalGrid *grid, const char *name, uint64_t count)
{
    FinalValue *value = NEW(grid->arena, FinalValue);
    *value = (FinalValue){name, .mean = (double)count, .margin = NAN};
    add_value(grid, value);
}

static void add_case(FinalGrid *grid, const char *title, const FinalValue *first)
{
    VEC_PUSH(grid->arena, grid->cases,
             (FinalCase){.title = *first->point ? arena_printf(grid->arena, "%s, %s", title, first->point) : title});
    if (grid->has_failures) {
        add_count(grid, _("Runs finished"), first->finished);
        add_count(grid, _("Runs failed"), first->failed);
    }
}

static void take_section(FinalGrid *grid, const Section *section, const char *title)
{
    const char *point = NULL;
    size_t points = 0;
    for (FinalValue *value = section->final_values.items; value < VEC_END(section->final_values); value++) {
        if (value->point != point) {
            if (points++ == grid->points_each || grid->cases.count == MAX_CASES) {
                grid->is_cut = true;
                return;
            }
            add_case(grid, title, value);
        }
        point = value->point;
        add_value(grid, value);
    }
}

static bool has_failures(const Section *section)
{
    for (const FinalValue *value = section->final_values.items; value < VEC_END(section->final_values); value++)
        if (value->failed)
            return true;
    return false;
}

static size_t count_along(const FinalGrid *grid, bool cases)
{
    return cases ? grid->cases.count : grid->names.count;
}

static const char *title_along(const FinalGrid *grid, bool cases, size_t number)
{
    return cases ? grid->cases.items[number].title : grid->names.items[number];
}

static FinalValue value_at(const FinalGrid *grid, size_t row, size_t column)
{
    const FinalValue *value = map_get(&grid->cases.items[grid->is_turned ? column : row].values,
                                      grid->names.items[grid->is_turned ? row : column]);
    return value ? *value : (FinalValue){.mean = NAN, .margin = NAN};
}

/* Returns a flag for each column, which is set if some mean in it is uncertain. */
static const bool *find_margins(const FinalGrid *grid, bool *has_any)
{
    const size_t columns = count_along(grid, grid->is_turned);
    bool *has_margins = NEW_ARRAY(grid->arena, bool, columns);
    for (size_t column = 0; column < columns; column++) {
        for (size_t row = 0; row < count_along(grid, !grid->is_turned); row++)
            has_margins[column] |= value_at(grid, row, column).margin > 0;
        *has_any |= has_margins[column];
    }
    return has_margins;
}

static Table *table_of(const FinalGrid *grid)
{
    bool has_any = false;
    const bool *has_margins = find_margins(grid, &has_any);
    const size_t columns = count_along(grid, grid->is_turned);
    /* xgettext:no-c-format */
    const char *means = _("Means at the end of each run; ± is half of the 95% confidence interval");
    const char *title = has_any ? means : _("Values at the end of each run");
    if (grid->is_cut)
        title =
            arena_printf(grid->arena, "%s. %s", title, _("Only the first points and variables of each run are shown."));
    Table *table = table_new(grid->arena, title, NULL);
    table_add_heading(table, (Heading){grid->is_turned ? _("VARIABLE") : _("RUN"), grid->is_turned ? "VARIABLE" : NULL,
                                       .kind = COLUMN_TEXT});
    for (size_t column = 0; column < columns; column++) {
        table_add_heading(table, (Heading){.title = title_along(grid, grid->is_turned, column)});
        if (has_margins[column])
            table_add_heading(table, (Heading){.title = "±"});
    }
    for (size_t row = 0; row < count_along(grid, !grid->is_turned); row++) {
        table_add_cell(table, TEXT_CELL(title_along(grid, !grid->is_turned, row)));
        for (size_t column = 0; column < columns; column++) {
            const FinalValue value = value_at(grid, row, column);
            table_add_cell(table, NUMBER_CELL(value.mean));
            if (has_margins[column])
                table_add_cell(table, NUMBER_CELL(table_rough_margin(value.margin)));
        }
    }
    return table;
}

Table *final_table(Arena *arena, const Sections *sections)
{
    size_t with_values = 0;
    for (size_t i = 0; i < sections->count; i++)
        with_values += sections->items[i]->final_values.count > 0;
    if (with_values < 2)
        return NULL;
    FinalGrid grid = {.arena = arena, .points_each = with_values < MAX_CASES ? MAX_CASES / with_values : 1};
    for (size_t i = 0; i < sections->count; i++)
        grid.has_failures |= has_failures(sections->items[i]);
    for (size_t i = 0; i < sections->count; i++)
        take_section(&grid, sections->items[i], compare_section_title(arena, sections, i));
    grid.is_turned = grid.names.count > FEW_RESULTS && grid.names.count > grid.cases.count;
    Table *table = table_of(&grid);
    table_set_digits(table, sections->items[0]->digits);
    return table;
}
