#include "src/report/extremes.h"

#include "runtime/base/i18n.h"
#include "src/report/section.h"

/* These bound the work of a step. A page shows no more columns than the first. */
enum { MAX_PRINTED = 100, MAX_VARIABLES = 400 };

typedef struct {
    const Column *column;
    Point lowest, highest; /* The time is x. */
} VariableExtremes;

struct Extremes {
    Arena *arena;
    const Model *model;
    VEC(VariableExtremes) variables;
    bool has_step;
};

static void add_variable(Extremes *extremes, const Column *column)
{
    if (extremes->variables.count == MAX_VARIABLES)
        return;
    for (size_t i = 0; i < extremes->variables.count; i++)
        if (extremes->variables.items[i].column->slot == column->slot)
            return;
    VEC_PUSH(extremes->arena, extremes->variables, (VariableExtremes){column, {NAN, INFINITY}, {NAN, -INFINITY}});
}

Extremes *extremes_new(Arena *arena, const Model *model)
{
    /* A scheme with no equations skips its idle steps, and must not be made to stop at each. */
    if (model->system.equations.count == 0)
        return NULL;
    Extremes *extremes = NEW(arena, Extremes);
    *extremes = (Extremes){.arena = arena, .model = model};
    for (size_t i = 0; i < model->columns.count && i < MAX_PRINTED; i++)
        add_variable(extremes, &model->columns.items[i]);
    for (size_t i = 0; i < model->graphs.count; i++)
        for (size_t j = 0; j < model->graphs.items[i].curves.count && j < MAX_LINES; j++)
            add_variable(extremes, &model->graphs.items[i].curves.items[j].column);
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
    table_add_heading(table, (Heading){_("VARIABLE"), .kind = COLUMN_TEXT});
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
