#include "src/report/chart/gantt.h"

#include "runtime/base/i18n.h"
#include "src/report/table.h"

#include <string.h>

Gantt *gantt_new(Arena *arena)
{
    Gantt *gantt = NEW(arena, Gantt);
    gantt->arena = arena;
    return gantt;
}

static size_t find_style(Gantt *gantt, const GanttChange *change)
{
    size_t colour = 0;
    for (size_t i = 0; i < gantt->styles.count; i++) {
        const GanttStyle *style = &gantt->styles.items[i];
        if (style->kind == change->kind && strcmp(style->title, change->title) == 0)
            return i;
        colour += style->kind == GANTT_BUSY;
    }
    VEC_PUSH(gantt->arena, gantt->styles,
             (GanttStyle){arena_copy_string(gantt->arena, change->title), change->kind, colour});
    return gantt->styles.count - 1;
}

static bool precedes(const GanttLane *lane, const GanttChange *change)
{
    return lane->object != change->object ? lane->object < change->object : lane->channel < change->channel;
}

/* Adds the lane if it is new. Returns NULL if there is no room for it. */
static GanttLane *find_lane(Gantt *gantt, const GanttChange *change)
{
    size_t place = 0;
    while (place < gantt->lanes.count && precedes(&gantt->lanes.items[place], change))
        place++;
    if (place < gantt->lanes.count && gantt->lanes.items[place].object == change->object &&
        gantt->lanes.items[place].channel == change->channel)
        return &gantt->lanes.items[place];
    if (gantt->lanes.count == MAX_LANES) {
        gantt->lanes_omitted = true;
        return NULL;
    }
    VEC_PUSH(gantt->arena, gantt->lanes, (GanttLane){0});
    GanttLane *lane = &gantt->lanes.items[place];
    memmove(lane + 1, lane, (gantt->lanes.count - 1 - place) * sizeof *lane);
    *lane = (GanttLane){change->object, change->channel,
                        .object_name = arena_copy_string(gantt->arena, change->object_name)};
    return lane;
}

/* An interval that took no time could not be seen, so it is dropped. */
static void end_interval(GanttLane *lane, double time, bool is_cut)
{
    if (!lane->open)
        return;
    GanttInterval *last = &lane->intervals.items[lane->intervals.count - 1];
    last->to = time;
    last->is_cut = is_cut;
    lane->open = false;
    if (last->to <= last->from)
        lane->intervals.count--;
}

void gantt_change(Gantt *gantt, const GanttChange *change)
{
    GanttLane *lane = gantt->truncated ? NULL : find_lane(gantt, change);
    if (!lane)
        return;
    end_interval(lane, change->time, false);
    if (!change->title)
        return;
    if (lane->intervals.count == MAX_INTERVALS) {
        gantt->truncated = true;
        gantt->time.high = change->time;
        return;
    }
    VEC_PUSH(gantt->arena, lane->intervals,
             (GanttInterval){change->time, NAN, find_style(gantt, change), change->serial, false});
    lane->open = true;
}

void gantt_finish(Gantt *gantt, Range run, Chart *chart)
{
    gantt->time = (Range){run.low, gantt->truncated ? gantt->time.high : run.high};
    for (size_t i = 0; i < gantt->lanes.count; i++)
        end_interval(&gantt->lanes.items[i], gantt->time.high, true);
    const char *truncated = !gantt->truncated
                                ? ""
                                : arena_printf(gantt->arena, _("The chart shows the run up to time %s of %s."),
                                               number_short(gantt->time.high).text, number_short(run.high).text);
    const char *lanes_omitted =
        gantt->lanes_omitted ? arena_printf(gantt->arena, _("Channels past the first %d are not drawn."), MAX_LANES)
                             : "";
    chart->gantt = gantt;
    if (*truncated || *lanes_omitted)
        chart->note =
            arena_printf(gantt->arena, "%s%s%s", truncated, *truncated && *lanes_omitted ? " " : "", lanes_omitted);
}
