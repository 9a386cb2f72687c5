#include "src/session/repl/columns.h"

#include "grammar/parse.h"
#include "src/compile/range/title.h"
#include "src/report/section.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"

enum { TIME_WIDTH = 8 };

static void add_heading(Session *session, Columns *columns, Heading heading)
{
    heading.width = heading.kind == COLUMN_EXACT ? TIME_WIDTH : 0;
    heading.digits = session->options.digits;
    VEC_PUSH(session->scratch, columns->headings, heading);
}

static void start_with_time(Session *session, Columns *columns)
{
    *columns = (Columns){0};
    add_heading(session, columns, time_heading(session->running->model));
}

/* An item whose subscripts are labels and ranges has its columns named as the elements are. */
static void add_item(Session *session, Columns *columns, const Expr *expr, Probe *probe, size_t limit)
{
    const Variable *variable =
        expr->kind == EXPR_NAME ? map_get(&session->running->model->variables, expr->name.key) : NULL;
    const Variable as_typed = {.name = span_text(session->scratch, expr->span),
                               .units = variable ? variable->units : NULL,
                               .shape = probe_shape(probe)};
    const size_t count = shape_count(as_typed.shape);
    ElementList selection = {0};
    const bool whole = variable && !expr->index && !expr->brackets && variable->count == count;
    const bool labelled = variable && !expr->index && variable->shape.rank && value_has_only_labels(session, expr) &&
                          value_select(session, expr, variable, &selection) && selection.count == count;
    const Variable *named = whole || labelled ? variable : &as_typed;
    ColumnGroup group = {.probe = probe};
    for (size_t i = 0; i < count && group.elements.count < limit; i++) {
        const size_t element = labelled ? selection.items[i] : i;
        if (variable_has_hole(named, element))
            continue;
        const char *title = named == variable
                                ? NULL
                                : title_with_labels(session->running->model, expr, named->shape, i, session->scratch);
        add_heading(session, columns,
                    (Heading){title ? title : variable_element_caption(session->scratch, named, element),
                              .description = group.elements.count ? NULL : named->description, .units = named->units});
        VEC_PUSH(session->scratch, group.elements, i);
    }
    VEC_PUSH(session->scratch, columns->groups, group);
}

bool columns_from_list(Session *session, Columns *columns, const Source *list, size_t limit)
{
    start_with_time(session, columns);
    const size_t errors = session->diagnostics->errors;
    for (const Item *item = parse_print_list(list, session->scratch, session->diagnostics); item; item = item->next) {
        Probe *probe = value_probe(session, item->value);
        if (probe)
            add_item(session, columns, item->value, probe, limit);
    }
    columns->cells = NEW_ARRAY(session->scratch, TableCell, columns->headings.count);
    return session->diagnostics->errors == errors;
}

void columns_from_model(Session *session, Columns *columns, size_t limit)
{
    const Model *model = session->running->model;
    start_with_time(session, columns);
    for (; columns->model_column_count < model->columns.count && columns->model_column_count < limit;
         columns->model_column_count++)
        add_heading(session, columns, column_heading(&model->columns.items[columns->model_column_count]));
    columns->cells = NEW_ARRAY(session->scratch, TableCell, columns->headings.count);
}

void columns_save_previous(const Session *session, const Columns *columns)
{
    for (size_t i = 0; i < columns->groups.count; i++)
        probe_take_past(columns->groups.items[i].probe, session->timeline.run, false);
}

const TableCell *columns_row(const Session *session, const Columns *columns)
{
    const Run *run = session->timeline.run;
    TableCell *cell = columns->cells;
    *cell++ = NUMBER_CELL(timeline_time(&session->timeline));
    for (size_t i = 0; i < columns->model_column_count; i++)
        *cell++ = NUMBER_CELL(run->slots[run->model->columns.items[i].slot]);
    for (const ColumnGroup *group = columns->groups.items; group != VEC_END(columns->groups); group++) {
        const double *values = probe_evaluate(group->probe, run);
        for (size_t k = 0; k < group->elements.count; k++)
            *cell++ = NUMBER_CELL(values[group->elements.items[k]]);
    }
    return columns->cells;
}

void columns_print(const Session *session, Columns *columns)
{
    const TableCell *cells = columns_row(session, columns);
    if (!columns->printer.headings)
        columns->printer = row_printer_begin(&columns->headings, cells, session->scratch, session->out);
    row_printer_print(&columns->printer, cells);
}
