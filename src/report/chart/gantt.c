#include "src/report/chart/gantt.h"

#include "runtime/base/i18n.h"
#include "src/report/table.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH_DIGITS = 2 };

Gantt *gantt_new(Arena *arena)
{
    Gantt *gantt = NEW(arena, Gantt);
    gantt->arena = arena;
    return gantt;
}

static size_t find_style(Gantt *gantt, const GanttChange *change)
{
    for (size_t i = 0; i < gantt->styles.count; i++) {
        const GanttStyle *style = &gantt->styles.items[i];
        if (style->kind == change->kind && style->colour == change->colour && strcmp(style->title, change->title) == 0)
            return i;
    }
    VEC_PUSH(gantt->arena, gantt->styles,
             (GanttStyle){arena_copy_string(gantt->arena, change->title), change->kind, change->colour});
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
             (GanttInterval){change->time, NAN, find_style(gantt, change), .serial = change->serial});
    lane->open = true;
}

/* Returns enough digits for the ends of a period to show how long it is. */
static int digits_for(const Gantt *gantt, double from, double to)
{
    const double largest = fmax(fabs(from), fabs(to));
    const double needed = to > from ? floor(log10(largest)) - floor(log10(to - from)) + LENGTH_DIGITS : 0;
    return (int)fmax(gantt->digits ? gantt->digits : SHORT_DIGITS, fmin(needed, DBL_DECIMAL_DIG));
}

static int compare_by_signal_then_most_digits(const void *first, const void *second)
{
    const GanttInterval *a = *(GanttInterval *const *)first, *b = *(GanttInterval *const *)second;
    return a->serial != b->serial ? (a->serial > b->serial) - (a->serial < b->serial) : b->digits - a->digits;
}

/* The intervals of one signal get the same digits, or its route could seem to go back in time. */
static void choose_digits(Gantt *gantt)
{
    VEC(GanttInterval *) all = {0};
    for (GanttLane *lane = gantt->lanes.items; lane < VEC_END(gantt->lanes); lane++)
        for (GanttInterval *interval = lane->intervals.items; interval < VEC_END(lane->intervals); interval++) {
            interval->digits = digits_for(gantt, interval->from, interval->to);
            if (interval->serial)
                VEC_PUSH(gantt->arena, all, interval);
        }
    if (all.count == 0)
        return;
    qsort(all.items, all.count, sizeof(GanttInterval *), compare_by_signal_then_most_digits);
    for (size_t i = 1; i < all.count; i++)
        if (all.items[i]->serial == all.items[i - 1]->serial)
            all.items[i]->digits = all.items[i - 1]->digits;
}

/* A channel that was never used stays beside those of its object that were, since that is worth seeing. If nothing at
 * all took time, every lane stays, to show that. */
static void drop_empty_objects(Gantt *gantt)
{
    GanttLane *lanes = gantt->lanes.items;
    size_t kept = 0;
    for (size_t first = 0, end = 0; first < gantt->lanes.count; first = end) {
        size_t intervals = 0;
        for (; end < gantt->lanes.count && lanes[end].object == lanes[first].object; end++)
            intervals += lanes[end].intervals.count;
        for (size_t i = first; intervals > 0 && i < end; i++)
            lanes[kept++] = lanes[i];
    }
    gantt->lanes.count = kept ? kept : gantt->lanes.count;
}

void gantt_finish(Gantt *gantt, Range run, Chart *chart)
{
    gantt->time = (Range){run.low, gantt->truncated ? gantt->time.high : run.high};
    for (size_t i = 0; i < gantt->lanes.count; i++)
        end_interval(&gantt->lanes.items[i], gantt->time.high, true);
    drop_empty_objects(gantt);
    choose_digits(gantt);
    const int digits = digits_for(gantt, gantt->time.low, gantt->time.high);
    const char *truncated =
        !gantt->truncated
            ? ""
            : arena_printf(gantt->arena, _("The chart shows the run up to time %s of %s."),
                           number_rounded(gantt->time.high, digits).text, number_rounded(run.high, digits).text);
    const char *lanes_omitted =
        gantt->lanes_omitted ? arena_printf(gantt->arena, _("Channels past the first %d are not drawn."), MAX_LANES)
                             : "";
    chart->gantt = gantt;
    if (*truncated || *lanes_omitted)
        chart->note =
            arena_printf(gantt->arena, "%s%s%s", truncated, *truncated && *lanes_omitted ? " " : "", lanes_omitted);
}
