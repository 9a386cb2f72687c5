/* Turns tallies into measures. Nodes, processes and resources keep tallies of their own. The environment keeps only
 * those of signals that leave or are lost, and its others are summed over the nodes when someone asks. */
#include "runtime/scheme/summary.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/tally.h"

const MeasureRow measure_rows[MEASURE_COUNT] = {
    [MEASURE_SERVED] = {"SERVED", N_("served"), true},     [MEASURE_LOST] = {"LOST", N_("lost"), true},
    [MEASURE_SOJOURN] = {"SOJOURN", N_("sojourn"), false}, [MEASURE_QWAIT] = {"QWAIT", N_("wait"), false},
    [MEASURE_QMEAN] = {"QMEAN", N_("queue"), false},       [MEASURE_QMAX] = {"QMAX", N_("longest"), true},
    [MEASURE_QLEN] = {"QLEN", N_("waiting"), true},        [MEASURE_BUSY] = {"BUSY", N_("busy"), true},
    [MEASURE_UTIL] = {"UTIL", N_("load"), false},          [MEASURE_BLOCKED] = {"BLOCKED", N_("blocked"), false},
    [MEASURE_BROKEN] = {"BROKEN", N_("broken"), false},
};

static Gauge restarted(Gauge gauge, double time)
{
    return (Gauge){gauge.level, time, 0};
}

void tally_restart(SchemeState *state)
{
    const double time = state->warm_up;
    const size_t objects = state->scheme->objects.count;
    for (Tally *tally = state->tallies; tally < state->tallies + objects * state->tally_width; tally++)
        *tally = (Tally){.waiting = restarted(tally->waiting, time),
                         .active = restarted(tally->active, time),
                         .blocked = restarted(tally->blocked, time),
                         .engaged = restarted(tally->engaged, time)};
    for (Node *node = state->nodes; node < state->nodes + objects; node++) {
        node->available = restarted(node->available, time);
        node->down = restarted(node->down, time);
    }
    state->warm = true;
}

/* A count has 1 below. */
typedef struct {
    double above, below;
} Ratio;

static Ratio own_ratio(const SchemeState *state, Measure measure, int object, int type)
{
    const Tally *tally = tally_of(state, object, type);
    const Node *node = &state->nodes[object];
    const double now = state->now, elapsed = now - state->warm_up;
    const ObjectKind kind = state_object(state, object)->kind;
    const bool unlimited = kind == OBJECT_ACTIVITY || kind == OBJECT_PROCESS;
    const double available = unlimited ? elapsed : gauge_area(&node->available, now);
    switch (measure) {
    case MEASURE_SERVED:
        return (Ratio){(double)tally->served, 1};
    case MEASURE_LOST:
        return (Ratio){(double)tally->lost, 1};
    case MEASURE_SOJOURN:
        return (Ratio){tally->stayed, (double)tally->left};
    case MEASURE_QWAIT:
        return (Ratio){tally->waited, (double)tally->started};
    case MEASURE_QMEAN:
        return (Ratio){gauge_area(&tally->waiting, now), elapsed};
    case MEASURE_QMAX:
        return (Ratio){fmax(tally->longest, tally->waiting.level), 1};
    case MEASURE_QLEN:
        return (Ratio){tally->waiting.level, 1};
    case MEASURE_BUSY:
        return (Ratio){tally->active.level, 1};
    case MEASURE_UTIL:
        return (Ratio){gauge_area(unlimited ? &tally->engaged : &tally->active, now), available};
    case MEASURE_BLOCKED:
        return (Ratio){gauge_area(&tally->blocked, now), available};
    default:
        return (Ratio){gauge_area(&node->down, now), available};
    }
}

/* A scheme's load is that of its equipment: aggregates, or in a scheme of processes, resources. */
static ObjectKind bearer_of_load(const Scheme *scheme)
{
    const ObjectKind last = scheme->objects.items[scheme->objects.count - 1].kind;
    return scheme->aggregate_count > 1 ? OBJECT_AGGREGATE : last;
}

/* Queues and busy channels add up, while waits and loads are pooled. */
static Ratio summed_ratio(const SchemeState *state, Measure measure, int type)
{
    const bool pooled = measure == MEASURE_QWAIT || measure == MEASURE_UTIL;
    Ratio sum = {0};
    for (int i = 1; i < (int)state->scheme->objects.count; i++) {
        const Object *object = state_object(state, i);
        if (measure == MEASURE_UTIL ? object->kind != bearer_of_load(state->scheme) : !object_is_node(object))
            continue;
        const Ratio part = own_ratio(state, measure, i, type);
        sum = (Ratio){sum.above + part.above, pooled ? sum.below + part.below : part.below};
    }
    return sum;
}

static bool has_measure(const Object *object, Measure measure, int type)
{
    if (measure == MEASURE_QMAX)
        return object->kind != OBJECT_ENVIRONMENT;
    if (measure == MEASURE_BLOCKED || measure == MEASURE_BROKEN)
        return object->kind == OBJECT_AGGREGATE && (measure == MEASURE_BLOCKED || !type);
    return true;
}

static double measure_of(const Scheme *scheme, const SchemeState *state, Measure measure, int object, int type)
{
    if (!has_measure(&scheme->objects.items[object], measure, type))
        return NAN;
    if (!state || (!state->warm && measure != MEASURE_QLEN && measure != MEASURE_BUSY))
        return 0;
    const bool summed = !object && measure > MEASURE_SOJOURN;
    const Ratio ratio = summed ? summed_ratio(state, measure, type) : own_ratio(state, measure, object, type);
    return ratio.below > 0 ? ratio.above / ratio.below : 0;
}

double scheme_measure(const Run *run, Measure measure, int object, int type)
{
    return measure_of(run->model->scheme, run->scheme, measure, object, type);
}

static bool can_meet(const Scheme *scheme, const Object *object, int type)
{
    if (object->kind != OBJECT_AGGREGATE || object->intakes[type - 1].station >= 0)
        return true;
    for (int i = 0; i < object->stations.count; i++)
        if (scheme->stations.items[object->stations.first + i].type == type)
            return true;
    return false;
}

static SummaryRow make_row(const Scheme *scheme, const SchemeState *state, int object, int type)
{
    SummaryRow row = {.object = object,
                      .type = type,
                      .name = scheme->objects.items[object].name,
                      .type_name = type ? scheme->types.items[type - 1] : NULL,
                      .empty = type != 0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        row.values[measure] = measure_of(scheme, state, measure, object, type);
        row.empty &= !(row.values[measure] > 0);
    }
    return row;
}

static void add_rows(Summary *summary, const Scheme *scheme, const SchemeState *state, int object, Arena *arena)
{
    VEC_PUSH(arena, summary->rows, make_row(scheme, state, object, 0));
    size_t met = 0, last_met = 0;
    for (int type = 1; scheme->types.count > 1 && type <= (int)scheme->types.count; type++) {
        if (!scheme->types.items[type - 1] || !can_meet(scheme, &scheme->objects.items[object], type))
            continue;
        const SummaryRow row = make_row(scheme, state, object, type);
        met += !row.empty;
        last_met = row.empty ? last_met : summary->rows.count;
        VEC_PUSH(arena, summary->rows, row);
    }
    if (met == 1)
        summary->rows.items[last_met].empty = true;
}

Summary scheme_summary(const Model *model, const Run *run, Arena *arena)
{
    const SchemeState *state = run ? run->scheme : NULL;
    Summary summary = {0};
    if (state)
        summary = (Summary){.from = fmin(state->warm_up, state->now), .to = state->now, .balance = state->balance};
    for (int object = 0; object < (int)model->scheme->objects.count; object++)
        add_rows(&summary, model->scheme, state, object, arena);
    return summary;
}
