/* Turns counters into measures. Nodes, processes and resources keep counters of their own. The environment counts only
 * the signals that leave or are lost, and its other measures are summed over the nodes on demand. */
#include "runtime/scheme/summary.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/state/counters.h"

const MeasureInfo measure_info[MEASURE_COUNT] = {
    [MEASURE_SERVED] = {"SERVED", N_("served"), true},     [MEASURE_LOST] = {"LOST", N_("lost"), true},
    [MEASURE_SOJOURN] = {"SOJOURN", N_("sojourn"), false}, [MEASURE_QWAIT] = {"QWAIT", N_("wait"), false},
    [MEASURE_QMEAN] = {"QMEAN", N_("queue"), false},       [MEASURE_QMAX] = {"QMAX", N_("longest"), true},
    [MEASURE_QLEN] = {"QLEN", N_("waiting"), true},        [MEASURE_BUSY] = {"BUSY", N_("busy"), true},
    [MEASURE_UTIL] = {"UTIL", N_("load"), false},          [MEASURE_BLOCKED] = {"BLOCKED", N_("blocked"), false},
    [MEASURE_BROKEN] = {"BROKEN", N_("broken"), false},
};

const TallyColumn tally_columns[TALLY_COLUMN_COUNT] = {
    {"TCOUNT", N_("observations"), "TCOUNT", TALLY_COUNT, 0},  {"TMEAN", N_("mean"), "TMEAN", TALLY_MEAN, 0},
    {"TSD", N_("deviation"), "TSD", TALLY_DEVIATION, 0},       {"TMIN", N_("least"), "TMIN", TALLY_LEAST, 0},
    {"P50", N_("median"), "PERCENTILE", TALLY_PERCENTILE, 50}, {"P90", "90%", "PERCENTILE", TALLY_PERCENTILE, 90},
    {"P95", "95%", "PERCENTILE", TALLY_PERCENTILE, 95},        {"TMAX", N_("greatest"), "TMAX", TALLY_GREATEST, 0},
};

/* A measure that is a plain count has the denominator 1. */
typedef struct {
    double numerator, denominator;
} Ratio;

static Ratio own_ratio(const SchemeState *state, Measure measure, int object, int type)
{
    const Counters *counters = counters_of(state, object, type);
    const ObjectState *node = &state->nodes[object];
    const double now = state->now, elapsed = now - state->warm_up;
    const ObjectKind kind = state_object(state, object)->kind;
    const bool unlimited = kind == OBJECT_ACTIVITY || kind == OBJECT_PROCESS;
    const double available = unlimited ? elapsed : integral_area(&node->available, now);
    switch (measure) {
    case MEASURE_SERVED:
        return (Ratio){(double)counters->served, 1};
    case MEASURE_LOST:
        return (Ratio){(double)counters->lost, 1};
    case MEASURE_SOJOURN:
        return (Ratio){counters->total_sojourn, (double)counters->left};
    case MEASURE_QWAIT:
        return (Ratio){counters->total_wait, (double)counters->started};
    case MEASURE_QMEAN:
        return (Ratio){integral_area(&counters->waiting, now), elapsed};
    case MEASURE_QMAX:
        return (Ratio){fmax(counters->max_waiting, counters->waiting.level), 1};
    case MEASURE_QLEN:
        return (Ratio){counters->waiting.level, 1};
    case MEASURE_BUSY:
        return (Ratio){counters->active.level, 1};
    case MEASURE_UTIL:
        return (Ratio){integral_area(unlimited ? &counters->any_active : &counters->active, now), available};
    case MEASURE_BLOCKED:
        return (Ratio){integral_area(&counters->blocked, now), available};
    default:
        return (Ratio){integral_area(&node->down, now), available};
    }
}

/* A scheme's load is that of its equipment: aggregates, or in a scheme of processes, resources. */
static ObjectKind equipment_kind(const Scheme *scheme)
{
    return scheme->aggregate_count > 1 ? OBJECT_AGGREGATE : scheme_last_object(scheme)->kind;
}

/* Lengths of queues and busy channels are added up. For waits and loads, the denominators are added too. */
static Ratio summed_ratio(const SchemeState *state, Measure measure, int type)
{
    const bool pooled = measure == MEASURE_QWAIT || measure == MEASURE_UTIL;
    const IntList *objects = &state->scheme->objects_by_type[type];
    Ratio sum = {0};
    for (size_t i = 0; i < objects->count; i++) {
        const Object *object = state_object(state, objects->items[i]);
        if (measure == MEASURE_UTIL ? object->kind != equipment_kind(state->scheme) : !object_is_node(object))
            continue;
        const Ratio part = own_ratio(state, measure, objects->items[i], type);
        sum = (Ratio){sum.numerator + part.numerator, pooled ? sum.denominator + part.denominator : part.denominator};
    }
    return sum;
}

bool measure_applies(Measure measure, ObjectKind kind)
{
    if (measure == MEASURE_BLOCKED || measure == MEASURE_BROKEN)
        return kind == OBJECT_AGGREGATE;
    return kind != OBJECT_TALLY && (measure != MEASURE_QMAX || kind != OBJECT_ENVIRONMENT);
}

typedef struct {
    const Scheme *scheme;
    /* It is NULL before the scheme has started. */
    const SchemeState *state;
    /* All the equipment was available for this long. The scheme's load by one type is a share of it. */
    double available;
} MeasureContext;

static double available_time(const SchemeState *state)
{
    return state ? summed_ratio(state, MEASURE_UTIL, 0).denominator : 0;
}

static double measure_of(const MeasureContext *context, Measure measure, int object, int type)
{
    const SchemeState *state = context->state;
    if (!measure_applies(measure, context->scheme->objects.items[object].kind) || (measure == MEASURE_BROKEN && type))
        return NAN;
    if (!state || (!state->warmed_up && measure != MEASURE_QLEN && measure != MEASURE_BUSY))
        return 0;
    const bool summed = !object && measure > MEASURE_SOJOURN;
    const Ratio ratio = summed ? summed_ratio(state, measure, type) : own_ratio(state, measure, object, type);
    const double denominator = summed && type && measure == MEASURE_UTIL ? context->available : ratio.denominator;
    return denominator > 0 ? ratio.numerator / denominator : 0;
}

/* A clause that looks for the shortest line asks for QLEN and BUSY many times at each event, so they go first. */
double scheme_measure(const Run *run, Measure measure, int object, int type)
{
    if ((measure == MEASURE_QLEN || measure == MEASURE_BUSY) && object && !type && run->scheme) {
        const Counters *counters = &run->scheme->nodes[object].counters;
        return measure == MEASURE_QLEN ? counters->waiting.level : counters->active.level;
    }
    const bool load_by_type = !object && type && measure == MEASURE_UTIL;
    const MeasureContext context = {run->model->scheme, run->scheme, load_by_type ? available_time(run->scheme) : 0};
    return measure_of(&context, measure, object, type);
}

bool scheme_is_down(const Run *run, int object)
{
    return run->scheme && run->scheme->nodes[object].broken;
}

double scheme_statistic(const Run *run, TallyStatistic statistic, int object, double argument)
{
    if (!run || !run->scheme)
        return 0;
    if (!run->scheme->nodes[object].distribution)
        return NAN;
    Distribution *distribution = &run->scheme->distributions[run->scheme->nodes[object].distribution];
    switch (distribution->count ? statistic : TALLY_COUNT) {
    case TALLY_COUNT:
        return (double)distribution->count;
    case TALLY_MEAN:
        return fmin(fmax(distribution->mean, distribution->least), distribution->greatest);
    case TALLY_DEVIATION:
        return distribution_deviation(distribution);
    case TALLY_LEAST:
        return distribution->least;
    case TALLY_GREATEST:
        return distribution->greatest;
    case TALLY_PERCENTILE:
        return distribution_quantile(distribution, argument / 100);
    case TALLY_WITHIN:
        return distribution_count_within(distribution, argument) / (double)distribution->count;
    default:
        return distribution_count_below(distribution, argument);
    }
}

static TallyRow make_tally_row(const Scheme *scheme, const Run *run, int object)
{
    TallyRow row = {.object = object, .name = scheme->objects.items[object].name};
    for (int i = 0; i < TALLY_COLUMN_COUNT; i++)
        row.values[i] = scheme_statistic(run, tally_columns[i].statistic, object, tally_columns[i].percentage);
    return row;
}

static SummaryRow make_row(const MeasureContext *context, int object, int type)
{
    SummaryRow row = {.object = object,
                      .type = type,
                      .name = context->scheme->objects.items[object].name,
                      .type_name = type ? context->scheme->types.items[type - 1] : NULL,
                      .omitted = type != 0};
    for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
        row.values[measure] = measure_of(context, measure, object, type);
        row.omitted &= !(row.values[measure] > 0);
    }
    return row;
}

static void add_rows(Summary *summary, const MeasureContext *context, int object, Arena *arena)
{
    const Scheme *scheme = context->scheme;
    const IntList *types = &scheme->objects.items[object].types;
    VEC_PUSH(arena, summary->rows, make_row(context, object, 0));
    size_t nonempty = 0, last_nonempty = 0;
    for (size_t i = 0; scheme->types.count > 1 && i < types->count; i++) {
        if (!scheme->types.items[types->items[i] - 1])
            continue;
        const SummaryRow row = make_row(context, object, types->items[i]);
        nonempty += !row.omitted;
        last_nonempty = row.omitted ? last_nonempty : summary->rows.count;
        VEC_PUSH(arena, summary->rows, row);
    }
    if (nonempty == 1)
        summary->rows.items[last_nonempty].omitted = true;
}

Summary scheme_summary(const Model *model, const Run *run, Arena *arena)
{
    const SchemeState *state = run ? run->scheme : NULL;
    const MeasureContext context = {model->scheme, state, available_time(state)};
    Summary summary = {0};
    if (state)
        summary = (Summary){.from = fmin(state->warm_up, state->now), .to = state->now, .balance = state->balance};
    const IndexRange tallies = model->scheme->tallies;
    for (int object = 0; object < tallies.first; object++)
        add_rows(&summary, &context, object, arena);
    for (int object = tallies.first; object < tallies.first + tallies.count; object++)
        VEC_PUSH(arena, summary.tallies, make_tally_row(model->scheme, run, object));
    return summary;
}

static size_t measure_count(const Summary *summary)
{
    return summary->rows.count * MEASURE_COUNT;
}

size_t summary_value_count(const Summary *summary)
{
    return measure_count(summary) + summary->tallies.count * TALLY_COLUMN_COUNT;
}

double summary_value(const Summary *summary, size_t index)
{
    if (index < measure_count(summary))
        return summary->rows.items[index / MEASURE_COUNT].values[index % MEASURE_COUNT];
    index -= measure_count(summary);
    return summary->tallies.items[index / TALLY_COLUMN_COUNT].values[index % TALLY_COLUMN_COUNT];
}

bool summary_value_is_count(const Summary *summary, size_t index)
{
    if (index < measure_count(summary))
        return measure_info[index % MEASURE_COUNT].is_count;
    return tally_columns[(index - measure_count(summary)) % TALLY_COLUMN_COUNT].statistic == TALLY_COUNT;
}

const char *summary_value_title(const Summary *summary, size_t index, Arena *arena)
{
    if (index < measure_count(summary)) {
        const SummaryRow *row = &summary->rows.items[index / MEASURE_COUNT];
        return arena_printf(arena, "%s(%s%s%s)", measure_info[index % MEASURE_COUNT].key, row->name,
                            row->type_name ? "," : "", row->type_name ? row->type_name : "");
    }
    index -= measure_count(summary);
    const char *name = summary->tallies.items[index / TALLY_COLUMN_COUNT].name;
    const TallyColumn *column = &tally_columns[index % TALLY_COLUMN_COUNT];
    return column->percentage ? arena_printf(arena, "%s(%s,%d)", column->inspector, name, column->percentage)
                              : arena_printf(arena, "%s(%s)", column->inspector, name);
}
