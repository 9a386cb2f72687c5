#include "src/session/repl/commands/queues.h"

#include "grammar/parse.h"
#include "runtime/base/i18n.h"
#include "runtime/base/name.h"
#include "runtime/base/number.h"
#include "runtime/scheme/scheme.h"
#include "runtime/scheme/summary.h"
#include "src/report/escape.h"
#include "src/report/table.h"
#include "src/session/repl/commands/stepping.h"
#include "src/session/repl/state.h"
#include "src/session/repl/values.h"
#include "stdlib/queue.h"

#include <math.h>
#include <string.h>

enum { ITEMS_SHOWN = 50 };

static Table *waiting_table(Session *session, const char *name, size_t count)
{
    const char *title =
        count ? arena_printf(session->scratch, P_("%zu waits in %s:", "%zu wait in %s:", count), count, name)
              : arena_printf(session->scratch, _("Nothing waits in %s."), name);
    Table *table = table_new(session->scratch, title, NULL);
    table_add_heading(table, (Heading){_("place"), .kind = COLUMN_EXACT});
    table_add_heading(table, (Heading){_("since"), .kind = COLUMN_NUMBER});
    return table;
}

static void print_waiting(Session *session, Table *table, size_t count)
{
    table_set_digits(table, session->options.digits);
    if (count) {
        table_print(table, session->out);
        fputs(count > ITEMS_SHOWN ? "…\n" : "", session->out);
    } else {
        plain_put_line(session->out, table->title);
    }
}

static void show_element(Session *session, const Variable *variable, size_t element)
{
    const Run *run = session->timeline.run;
    const size_t count = queue_length(run, variable, element);
    Table *table = waiting_table(session, variable_element_caption(session->scratch, variable, element), count);
    table_add_heading(table, (Heading){.title = _("value")});
    for (size_t i = 0; i < count && i < ITEMS_SHOWN; i++) {
        const QueueItem item = queue_item(run, variable, element, i);
        table_add_cell(table, NUMBER_CELL((double)i + 1));
        table_add_cell(table, NUMBER_CELL(clock_time(&run->clock, item.step)));
        table_add_cell(table, NUMBER_CELL(item.value));
    }
    print_waiting(session, table, count);
}

/* Returns a text such as "№7", or "BOLT №7" if the signal has a type. */
static const char *signal_text(Session *session, int type, uint64_t serial)
{
    const char *name = type ? session->running->model->scheme->types.items[type - 1] : NULL;
    return arena_printf(session->scratch, "%s%s№%llu", name ? name : "", name ? " " : "", (unsigned long long)serial);
}

static void show_object(Session *session, int object)
{
    const Run *run = session->timeline.run;
    const Scheme *scheme = run->model->scheme;
    size_t count;
    const WaitingSignal *waiting = scheme_waiting(run, object, session->scratch, &count);
    Table *table = waiting_table(session, scheme->objects.items[object].name, count);
    table_add_heading(table, (Heading){_("signal"), .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){_("object"), .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){.title = _("priority")});
    for (size_t k = 0; k < scheme->attributes.count; k++)
        table_add_heading(table, (Heading){.title = scheme->attributes.items[k]->name});
    for (size_t i = 0; i < count && i < ITEMS_SHOWN; i++) {
        table_add_cell(table, NUMBER_CELL((double)i + 1));
        table_add_cell(table, NUMBER_CELL(waiting[i].since));
        table_add_cell(table, TEXT_CELL(signal_text(session, waiting[i].type, waiting[i].serial)));
        table_add_cell(table, TEXT_CELL(scheme->objects.items[waiting[i].object].name));
        table_add_cell(table, NUMBER_CELL(waiting[i].priority));
        for (size_t k = 0; k < scheme->attributes.count; k++)
            table_add_cell(table, NUMBER_CELL(waiting[i].attributes[k]));
    }
    print_waiting(session, table, count);
}

static void add_queue_row(Table *table, const char *name, double waiting, double busy)
{
    table_add_cell(table, TEXT_CELL(name));
    table_add_cell(table, NUMBER_CELL(waiting));
    table_add_cell(table, NUMBER_CELL(busy));
}

static void show_all(Session *session)
{
    const Run *run = session->timeline.run;
    const System *system = &run->model->system;
    Table *table = table_new(session->scratch, NULL, NULL);
    table_add_heading(table, (Heading){_("object"), .kind = COLUMN_TEXT});
    table_add_heading(table, (Heading){_(measure_info[MEASURE_QLEN].title), .kind = COLUMN_EXACT});
    table_add_heading(table, (Heading){_(measure_info[MEASURE_BUSY].title), .kind = COLUMN_EXACT});
    for (int object = 1; run->scheme && object < run->model->scheme->tallies.first; object++)
        add_queue_row(table, run->model->scheme->objects.items[object].name,
                      scheme_measure(run, MEASURE_QLEN, object, 0), scheme_measure(run, MEASURE_BUSY, object, 0));
    for (size_t i = 0; i < system->variables.count; i++) {
        const Variable *variable = system->variables.items[i];
        for (size_t k = 0; !variable->hidden && queue_is_variable(variable) && k < variable->count && k < ITEMS_SHOWN;
             k++)
            add_queue_row(table, variable_element_caption(session->scratch, variable, k),
                          (double)queue_length(run, variable, k), NAN);
    }
    if (table_row_count(table))
        table_print(table, session->out);
    else
        session_notify(session, _("The model has no queues."));
}

/* Returns the object that a name stands for, or -1. An element of an array of resources has its number in its key, and
 * any label in its name. */
static int find_object(const Session *session, const Scheme *scheme, const Expr *name)
{
    Arena *arena = session->scratch;
    if (name->count == 1 && name->first->kind == EXPR_NUMBER)
        return scheme_find_object(
            scheme, arena_printf(arena, "%s(%s)", name->name.key, number_exact(name->first->number).text));
    const int first = scheme_find_object(scheme, name->name.key);
    if (first < 0 || name->count != 1)
        return first;
    const char *key =
        name->first->kind == EXPR_NAME ? arena_printf(arena, "%s(%s)", name->name.key, name->first->name.key) : "";
    for (int i = 0; i < scheme->objects.items[first].array.count; i++) {
        const char *own = scheme->objects.items[first + i].name;
        if (strcmp(name_key(arena, own, strlen(own)), key) == 0)
            return first + i;
    }
    return -1;
}

/* An array that is named as a whole shows each of its elements. */
static void show_objects(Session *session, const Expr *name, int first)
{
    const int elements = name->brackets ? 0 : session->running->model->scheme->objects.items[first].array.count;
    for (int i = 0; (i == 0 || i < elements) && i < ITEMS_SHOWN; i++)
        show_object(session, first + i);
}

void queues_command_queue(Session *session, const Source *argument)
{
    if (!session_require_run(session))
        return;
    if (!argument->length) {
        show_all(session);
        return;
    }
    const Expr *name = parse_expression(argument, session->scratch, session->diagnostics);
    const Scheme *scheme = session->running->model->scheme;
    const int object = name && name->kind == EXPR_NAME && scheme ? find_object(session, scheme, name) : -1;
    const Variable *variable = name && object < 0 ? value_find_variable(session, name) : NULL;
    size_t element;
    if (object >= 0) {
        show_objects(session, name, object);
    } else if (variable && !queue_is_variable(variable)) {
        diagnose_error(session->diagnostics, name->span, _("%s is not a queue"), variable->name);
        diagnose_hint(session->diagnostics, _(":queue alone lists the queues"));
    } else if (variable && value_find_element(session, name, variable, &element)) {
        show_element(session, variable, element);
    }
}

static const char *event_text(Session *session, const UpcomingEvent *event)
{
    Arena *arena = session->scratch;
    const Scheme *scheme = session->running->model->scheme;
    const char *object = scheme->objects.items[event->object].name;
    const char *type = event->type ? scheme->types.items[event->type - 1] : NULL;
    switch (event->kind) {
    case UPCOMING_END:
        return arena_printf(arena, _("%s ends its work on %s"), object,
                            signal_text(session, event->type, event->serial));
    case UPCOMING_REPAIR:
        return arena_printf(arena, _("%s is repaired"), object);
    case UPCOMING_FAILURE:
        return arena_printf(arena, _("%s breaks down"), object);
    case UPCOMING_ARRIVAL:
        return type ? arena_printf(arena, _("an arrival of %s"), type) : _("an arrival");
    case UPCOMING_CLOSING:
        return type ? arena_printf(arena, _("the arrivals of %s end"), type) : _("the arrivals end");
    case UPCOMING_OVERFLOW:
        return arena_printf(arena, _("%s is turned away at %s, unless it has a place"),
                            signal_text(session, event->type, event->serial), object);
    default:
        return arena_printf(arena, _("%s gives up waiting at %s"), signal_text(session, event->type, event->serial),
                            object);
    }
}

/* Takes the steps before the next event, and returns false if the run stops first. The event is looked up again after
 * each step, because the equations may put another one before it. */
static bool advance_to_event(Session *session, UpcomingEvent *event)
{
    Timeline *timeline = &session->timeline;
    for (;;) {
        const Run *run = timeline->run;
        const bool found = scheme_upcoming(run, event);
        if (run->last || session_is_interrupted(session))
            return false;
        if (found && event->step == run->step + 1)
            return true;
        const bool can_skip = !run->model->system.equations.count && scheme_next_step(run) > run->step + 1;
        if (!timeline_advance(timeline, !can_skip ? 1
                                        : found   ? event->step - run->step - 1
                                                  : UINT64_MAX) ||
            timeline->run->paused)
            return false;
    }
}

void queues_command_next(Session *session, const Source *argument)
{
    uint64_t count;
    if (!stepping_parse_count(session, argument, &count) || !stepping_can_advance(session))
        return;
    if (!session->timeline.run->scheme) {
        diagnose_error(session->diagnostics, NO_SPAN,
                       _("the model has no aggregates or processes, so it has no events"));
        diagnose_hint(session->diagnostics, _(":step takes a step of the equations"));
        return;
    }
    UpcomingEvent event;
    for (bool succeeded = true; succeeded && count && !ferror(session->out) && advance_to_event(session, &event);
         count--) {
        fprintf(session->out, _("[time %s]"), number_short(event.time).text);
        fputc(' ', session->out);
        plain_put_line(session->out, event_text(session, &event));
        succeeded = timeline_do_event(&session->timeline);
    }
    if (session->watch)
        stepping_print_row(session);
    else if (!session->timeline.run->failed)
        show_all(session);
    stepping_report_stop(session);
}
