/* Whole equations are ordered first. Those that read each other in a cycle may still be no loop element by element, so
 * a cycle is tried as a recurrence, which sweeps along one axis; then, if it is small, point by point. Only what is
 * left is a loop. */
#include "src/compile/back/schedule.h"

#include "src/compile/back/digraph.h"
#include "src/compile/back/loops.h"

#include <assert.h>
#include <stdlib.h>

/* A cycle of more points is not split, since compilation would grow with the arrays. */
enum { MAX_SPLIT_POINTS = 100000 };

/* A read of all of a variable that has more writers than this goes through one shared node. */
enum { MAX_DIRECT_WRITERS = 8 };

/* How far a read reaches along an axis: the user's index at the point that writes an element, less that at the point
 * that reads it. Returns false if that is not the same for all elements. */
static bool find_distance(Part reader, const Reference *read, Part writer, int axis, int64_t *distance)
{
    const Reference *target = &writer.equation->target;
    for (int i = 0; i < read->variable->shape.rank; i++) {
        const Subscript from = read->subscripts[i], to = target->subscripts[i];
        if (from.axis == axis && to.axis == axis) {
            *distance = (writer.equation->domain.origins[axis] - to.offset) -
                        (reader.equation->domain.origins[axis] - from.offset);
            return true;
        }
    }
    return false;
}

/* Whether an earlier turn of a sweep has already written what is read. */
static bool is_swept(Part reader, const Reference *read, Part writer)
{
    int64_t distance;
    for (int axis = 0; axis < reader.equation->domain.count; axis++)
        if (reader.axes[axis].sweep >= 0 && find_distance(reader, read, writer, axis, &distance) && distance)
            return true;
    return false;
}

static const Reference *ordering_read(const Scheduler *scheduler, Part part, size_t term)
{
    const Reference *read = term_reference(part.equation->terms[term]);
    return read && reference_from(read, part.equation, scheduler->pass) == FROM_NOW ? read : NULL;
}

typedef struct {
    Digraph graph;
    Writers writers;
    Nodes hubs;     /* the variables that have a shared node, whose numbers follow those of the parts */
    size_t *hub_of; /* by the place of a variable's first writer: its node, or 0 */
} Dependencies;

static void add_read(Dependencies *found, Part reader, const Reference *read, int depth)
{
    const WriterRange range = found->writers.ranges[read->variable->number];
    const Reach extent = part_reach(reader, read);
    bool whole = !depth && range.end - range.first > MAX_DIRECT_WRITERS;
    whole = whole && extent.low == 0 && extent.high + 1 == read->variable->count;
    if (whole) {
        if (!found->hub_of[range.first]) {
            found->hub_of[range.first] = found->writers.count + found->hubs.count;
            VEC_PUSH(found->graph.arena, found->hubs, read->variable->number);
        }
        digraph_add_edge(&found->graph, found->hub_of[range.first]);
        return;
    }
    WriterSearch search = writers_search(&found->writers, reader, read);
    for (size_t writer; writers_next(&search, &writer);)
        if (!depth || !is_swept(reader, read, found->writers.parts[writer]))
            digraph_add_edge(&found->graph, writer);
}

/* An edge leads from each part to those that must come before it. */
static Digraph find_dependencies(const Scheduler *scheduler, const Parts *parts, int depth)
{
    Arena *arena = scheduler->arena;
    Dependencies found = {.graph = {.arena = arena},
                          .writers = writers_open(arena, parts->items, parts->count, scheduler->ranges),
                          .hub_of = NEW_ARRAY(arena, size_t, parts->count)};
    for (size_t i = 0; i < parts->count; i++) {
        digraph_add_node(&found.graph);
        for (size_t term = 0; term < parts->items[i].equation->term_count; term++) {
            const Reference *read = ordering_read(scheduler, parts->items[i], term);
            if (read)
                add_read(&found, parts->items[i], read, depth);
        }
    }
    for (size_t i = 0; i < found.hubs.count; i++) {
        digraph_add_node(&found.graph);
        const WriterRange range = scheduler->ranges[found.hubs.items[i]];
        for (size_t writer = range.first; writer < range.end; writer++)
            digraph_add_edge(&found.graph, found.writers.sorted[writer].part);
    }
    writers_close(&found.writers);
    return found.graph;
}

/* The ways in which reads reach along an axis. */
enum { REACH_BACK = 1, REACH_AHEAD = 2, REACH_BOTH = 3 };

static unsigned read_reach(const Writers *writers, Part reader, const Reference *read, int axis)
{
    unsigned reach = 0;
    WriterSearch search = writers_search(writers, reader, read);
    for (size_t writer; reach != REACH_BOTH && writers_next(&search, &writer);) {
        int64_t distance;
        if (is_swept(reader, read, writers->parts[writer]))
            continue;
        if (!find_distance(reader, read, writers->parts[writer], axis, &distance))
            return REACH_BOTH;
        reach |= distance < 0 ? REACH_BACK : distance > 0 ? REACH_AHEAD : 0;
    }
    return reach;
}

static unsigned cycle_reach(const Scheduler *scheduler, const Parts *cycle, int axis)
{
    for (size_t i = 0; i < cycle->count; i++)
        if (axis >= cycle->items[i].equation->domain.count || cycle->items[i].axes[axis].sweep >= 0)
            return REACH_BOTH;

    const Writers writers = writers_open(scheduler->arena, cycle->items, cycle->count, scheduler->ranges);
    unsigned reach = 0;
    for (size_t i = 0; i < cycle->count; i++)
        for (size_t term = 0; term < cycle->items[i].equation->term_count && reach != REACH_BOTH; term++) {
            const Reference *read = ordering_read(scheduler, cycle->items[i], term);
            if (read)
                reach |= read_reach(&writers, cycle->items[i], read, axis);
        }
    writers_close(&writers);
    return reach;
}

/* Gives each part's axis to the sweep, whose cursor runs up over all their indices. */
static Parts pin_axis(Arena *arena, const Parts *cycle, int axis, struct Recurrence *recurrence)
{
    Parts pinned = {0};
    recurrence->first = INT64_MAX;
    recurrence->last = INT64_MIN;
    for (size_t i = 0; i < cycle->count; i++) {
        const Equation *equation = cycle->items[i].equation;
        Axis *axes = arena_copy(arena, cycle->items[i].axes, (size_t)equation->domain.count, sizeof *axes);
        axes[axis].sweep = recurrence->depth;
        axes[axis].shift = equation->domain.origins[axis];
        const int64_t first = axes[axis].shift + axes[axis].first, last = first + axes[axis].count - 1;
        recurrence->first = first < recurrence->first ? first : recurrence->first;
        recurrence->last = last > recurrence->last ? last : recurrence->last;
        VEC_PUSH(arena, pinned, (Part){equation, axes});
    }
    return pinned;
}

/* What to do with a cycle that is no recurrence. */
typedef enum { CYCLE_GIVE_UP, CYCLE_SPLIT, CYCLE_REPORT } Fallback;

static bool order_parts(const Scheduler *scheduler, const Parts *parts, int depth, Fallback fallback, Tasks *tasks);

static bool order_recurrence(const Scheduler *scheduler, const Parts *cycle, int depth, Tasks *tasks)
{
    assert(cycle->count && cycle->items);
    for (int axis = 0; axis < cycle->items[0].equation->domain.count; axis++) {
        const unsigned reach = cycle_reach(scheduler, cycle, axis);
        if (reach != REACH_BACK && reach != REACH_AHEAD)
            continue;
        struct Recurrence *recurrence = NEW(scheduler->arena, struct Recurrence);
        recurrence->depth = depth;
        const Parts pinned = pin_axis(scheduler->arena, cycle, axis, recurrence);
        if (reach == REACH_AHEAD)
            *recurrence = (struct Recurrence){.depth = depth, .first = recurrence->last, .last = recurrence->first};

        /* Pinning one axis never spoils another, so if this one fails they all do. */
        if (!order_parts(scheduler, &pinned, depth + 1, CYCLE_GIVE_UP, &recurrence->body))
            return false;
        VEC_PUSH(scheduler->arena, *tasks, (Task){.recurrence = recurrence});
        return true;
    }
    return false;
}

static bool order_points(const Scheduler *scheduler, const Parts *cycle, Tasks *tasks)
{
    size_t total = 0;
    for (size_t i = 0; i < cycle->count; i++)
        total += part_points(cycle->items[i]);
    if (total == cycle->count || total - cycle->count > MAX_SPLIT_POINTS)
        return false;

    Parts points = {0};
    for (size_t i = 0; i < cycle->count; i++)
        for (size_t point = 0, count = part_points(cycle->items[i]); point < count; point++)
            VEC_PUSH(scheduler->arena, points, part_point(scheduler->arena, cycle->items[i], point));
    return order_parts(scheduler, &points, 0, CYCLE_REPORT, tasks);
}

/* The parts among some nodes, without the shared ones. */
static Parts parts_among(Arena *arena, const Parts *parts, const size_t *nodes, size_t count)
{
    Parts found = {0};
    for (size_t i = 0; i < count; i++)
        if (nodes[i] < parts->count)
            VEC_PUSH(arena, found, parts->items[nodes[i]]);
    return found;
}

static int compare_nodes(const void *left, const void *right)
{
    const size_t a = *(const size_t *)left, b = *(const size_t *)right;
    return (a > b) - (a < b);
}

/* Returns false only if it gives up. */
static bool order_parts(const Scheduler *scheduler, const Parts *parts, int depth, Fallback fallback, Tasks *tasks)
{
    Arena *arena = scheduler->arena;
    const Digraph graph = find_dependencies(scheduler, parts, depth);
    const Components components = digraph_components(&graph);
    for (size_t i = 0, first = 0; i < components.ends.count; first = components.ends.items[i++]) {
        size_t *nodes = components.nodes.items + first;
        const size_t count = components.ends.items[i] - first;
        if (count == 1 && !digraph_has_self_edge(&graph, nodes[0])) {
            if (nodes[0] < parts->count)
                VEC_PUSH(arena, *tasks, (Task){.part = parts->items[nodes[0]]});
            continue;
        }
        qsort(nodes, count, sizeof *nodes, compare_nodes);
        const Parts cycle = parts_among(arena, parts, nodes, count);
        if (fallback != CYCLE_REPORT && order_recurrence(scheduler, &cycle, depth, tasks))
            continue;
        if (fallback == CYCLE_GIVE_UP)
            return false;
        if (fallback == CYCLE_SPLIT && order_points(scheduler, &cycle, tasks))
            continue;
        const Nodes loop = digraph_cycle(&graph, &components, nodes[0]);
        const Parts members = parts_among(arena, parts, loop.items, loop.count);
        report_loop(scheduler->diagnostics, &members, scheduler->pass, arena);
    }
    return true;
}

Scheduler scheduler_new(const System *system, Arena *arena, Diagnostics *diagnostics)
{
    return (Scheduler){arena, diagnostics, PASS_STEP, NEW_ARRAY(arena, WriterRange, system->variables.count)};
}

Tasks schedule(Scheduler scheduler, const Equations *equations, Pass pass)
{
    Arena *arena = scheduler.arena;
    scheduler.pass = pass;
    const Parts parts = {NEW_ARRAY(arena, Part, equations->count), equations->count, equations->count};
    for (size_t i = 0; i < equations->count; i++)
        parts.items[i] = part_whole(arena, equations->items[i]);
    Tasks tasks = {0};
    order_parts(&scheduler, &parts, 0, CYCLE_SPLIT, &tasks);
    return tasks;
}

void task_each_part(const Task *task, void (*visit)(Part part, void *data), void *data)
{
    if (!task->recurrence) {
        visit(task->part, data);
        return;
    }
    for (size_t i = 0; i < task->recurrence->body.count; i++)
        task_each_part(&task->recurrence->body.items[i], visit, data);
}
