#include "src/report/extremes.h"

#include "runtime/base/i18n.h"
#include "src/report/section.h"

#include <string.h>

/* Each variable is looked at in every step, so their number is limited. The printed ones have a lower limit, so that a
 * large array leaves room for those that are plotted. */
enum { MAX_PRINTED = 100, MAX_VARIABLES = 400 };

typedef struct {
    const Column *column;
    Point lowest, highest; /* The time is x. */
} VariableExtremes;

struct Extremes {
    Arena *arena;
    const Model *model;
    VEC(VariableExtremes) variables;
    bool has_step, omits_variables;
};

static bool differ_only_in_blanks(const char *a, const char *b)
{
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a != *b || !*a)
            return *a == *b;
    }
}

/* An expression gets a slot of its own wherever it is written, so it is known by its text. */
static bool is_listed(const Extremes *extremes, const Column *column)
{
    for (size_t i = 0; i < extremes->variables.count; i++) {
        const Column *listed = extremes->variables.items[i].column;
        if (listed->slot == column->slot || differ_only_in_blanks(listed->title, column->title))
            return true;
    }
    return false;
}

static void add_variable(Extremes *extremes, const Column *column)
{
    if (is_listed(extremes, column))
        return;
    if (extremes->variables.count == MAX_VARIABLES)
        extremes->omits_variables = true;
    else
        VEC_PUSH(extremes->arena, extremes->variables, (VariableExtremes){column, {NAN, INFINITY}, {NAN, -INFINITY}});
}

Extremes *extremes_new(Arena *arena, const Model *model)
{
    /* A scheme with no equations skips its idle steps, and must not be made to stop at each. */
    if (model->system.equations.count == 0)
        return NULL;
    Extremes *extremes = NEW(arena, Extremes);
    *extremes = (Extremes){.arena = arena, .model = model};
    for (size_t i = 0; i < model->columns.count && extremes->variables.count < MAX_PRINTED; i++)
        add_variable(extremes, &model->columns.items[i]);
    for (size_t i = 0; i < model->graphs.count; i++)
        for (size_t j = 0; j < model->graphs.items[i].curves.count && j < MAX_LINES; j++)
            add_variable(extremes, &model->graphs.items[i].curves.items[j].column);
    for (size_t i = 0; i < model->columns.count && !extremes->omits_variables; i++)
        extremes->omits_variables = !is_listed(extremes, &model->columns.items[i]);
    return extremes->variables.count > 0 ? extremes : NULL;
}

void extremes_take(Extremes *extremes, const Run *run)
{
    const double time = run_time(run);
    extremes->has_step = true;
    for (size_t i = 0; i < extremes->variables.count; i++) {
        VariableExtremes *variable = &extremes->variables.items[i];
        const double value = run->slots[variable->column->slot];
        if (value < variable->lowest.y)
            variable->lowest = (Point){time, value};
        if (value > variable->highest.y)
            variable->highest = (Point){time, value};
    }
}

Table *extremes_table(const Extremes *extremes)
{
    if (!extremes->has_step)
        return NULL;
    Table *table = table_new(extremes->arena, _("Lowest and highest values"), NULL);
    const Heading time = {_("at time"), .kind = COLUMN_EXACT, .units = time_heading(extremes->model).units};
    table_add_heading(table, (Heading){_("VARIABLE"), "VARIABLE", .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){.title = _("lowest")});
    table_add_heading(table, time);
    table_add_heading(table, (Heading){.title = _("highest")});
    table_add_heading(table, time);
    for (size_t i = 0; i < extremes->variables.count; i++) {
        const VariableExtremes *variable = &extremes->variables.items[i];
        const Heading heading = column_heading(variable->column);
        table_add_cell(table, TEXT_CELL(with_units(extremes->arena, heading_caption(&heading), heading.units)));
        table_add_cell(table, NUMBER_CELL(variable->lowest.y));
        table_add_cell(table, NUMBER_CELL(variable->lowest.x));
        table_add_cell(table, NUMBER_CELL(variable->highest.y));
        table_add_cell(table, NUMBER_CELL(variable->highest.x));
    }
    return table;
}

const char *extremes_note(const Extremes *extremes, bool has_warm_up)
{
    Arena *arena = extremes->arena;
    const char *note =
        _("These are taken over every step. A table or a graph that shows only some steps may miss them.");
    if (extremes->model->scheme)
        note = arena_printf(arena, "%s %s", note,
                            _("What happens between steps is not seen here, so the summary, which counts every event, "
                              "may show a longer queue."));
    if (has_warm_up)
        note = arena_printf(arena, "%s %s", note, _("They include the warm-up, which the summary leaves out."));
    if (!extremes->omits_variables)
        return note;
    return arena_printf(arena, "%s %s", note,
                        arena_printf(arena,
                                     _("Some variables are left out: the limit is %d printed ones, and %d in all."),
                                     MAX_PRINTED, MAX_VARIABLES));
}
