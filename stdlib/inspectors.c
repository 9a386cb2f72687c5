/* The inspectors of a scheme's objects and tallies. Those that also apply to FIFO and WAIT are listed in queue.c, which
 * calls this file for an object of a scheme. */
#include "stdlib/inspectors.h"

#include "stdlib/family.h"

/* The object comes first, as Routine.inspects promises. */
typedef struct {
    int object;
    bool computed; /* The call is on an array, and its first argument is the number of the object. */
    int what;      /* This is a Measure or a TallyStatistic. */
} InspectorQuery;

static int object_of(const Call *call)
{
    const InspectorQuery *query = call->site->data;
    return query->computed ? (int)call->arguments[0] : query->object;
}

static bool has_second_argument(const Call *call)
{
    return call->site->argument_count > ((const InspectorQuery *)call->site->data)->computed;
}

static double second_argument(const Call *call)
{
    return has_second_argument(call) ? call->arguments[call->site->argument_count - 1] : 0;
}

static Term *call_inspector(Expansion *expansion, const Routine *routine, int what)
{
    Term *objects = argument(expansion, 0), *operands[2];
    int count = 0;
    if (objects)
        operands[count++] = objects;
    if (expansion->count > 1)
        operands[count++] = argument(expansion, 1);
    InspectorQuery *query = NEW(expansion->system->arena, InspectorQuery);
    *query = (InspectorQuery){expansion->arguments[0].object.first, objects != NULL, what};
    return expansion_call(expansion, routine, query, count, operands);
}

/* `message` takes the function's name and its argument. */
static Term *refuse_argument(Expansion *expansion, const char *message)
{
    const Argument *subject = &expansion->arguments[0];
    diagnose_error(expansion->diagnostics, subject->span, message, expansion->name, subject->text);
    if (!subject->variable && subject->object.kind == OBJECT_TALLY)
        diagnose_hint(expansion->diagnostics,
                      _("a tally is read by TCOUNT, TMEAN, TSD, TMIN, TMAX, PERCENTILE and WITHIN"));
    return term_invalid(expansion->system);
}

static bool argument_is(const Expansion *expansion, ObjectKind kind)
{
    return !expansion->arguments[0].variable && expansion->arguments[0].object.kind == (int)kind;
}

static double read_measure(const Call *call)
{
    const InspectorQuery *query = call->site->data;
    const double type = second_argument(call);
    if (has_second_argument(call) &&
        (type < 1 || type > (double)call->run->model->scheme->types.count || type != floor(type)))
        return NAN;
    return scheme_measure(call->run, (Measure)query->what, object_of(call), (int)type);
}

#define MEASURE_ROUTINE                                                                                                \
    .call = read_measure, .impure = true, .inspects = true, .domain = N_("the second argument must be a type of signal")

static const Routine measure_routine = {MEASURE_ROUTINE};

#define NEEDS_AGGREGATE _("%s takes an aggregate, and %s is not one")

Term *inspectors_expand_measure(Expansion *expansion, Measure measure)
{
    const Argument *subject = &expansion->arguments[0];
    if (!subject->variable && measure_applies(measure, (ObjectKind)subject->object.kind))
        return call_inspector(expansion, &measure_routine, (int)measure);
    return refuse_argument(
        expansion, measure_applies(measure, OBJECT_ACTIVITY)
                       ? _("%s takes an aggregate, an activity, a process or a resource, and %s is none of them")
                       : NEEDS_AGGREGATE);
}

/* A row of the table says which measure it gives by the place of its routine in this array. */
static const Routine measures[] = {
    [MEASURE_SOJOURN] = {MEASURE_ROUTINE},
    [MEASURE_QMAX] = {MEASURE_ROUTINE},
    [MEASURE_BLOCKED] = {MEASURE_ROUTINE},
    [MEASURE_BROKEN] = {MEASURE_ROUTINE},
};

static Term *expand_measure(Expansion *expansion, const Routine *routine)
{
    return inspectors_expand_measure(expansion, (Measure)(routine - measures));
}

static double read_down(const Call *call)
{
    return scheme_is_down(call->run, object_of(call));
}

static Term *expand_down(Expansion *expansion, const Routine *routine)
{
    return argument_is(expansion, OBJECT_AGGREGATE) ? call_inspector(expansion, routine, 0)
                                                    : refuse_argument(expansion, NEEDS_AGGREGATE);
}

static double read_statistic(const Call *call)
{
    const TallyStatistic statistic = (TallyStatistic)((const InspectorQuery *)call->site->data)->what;
    const double value = second_argument(call);
    if (statistic == TALLY_PERCENTILE && (value < 0 || value > 100))
        return NAN;
    return scheme_statistic(call->run, statistic, object_of(call), value);
}

#define STATISTIC_ROUTINE .call = read_statistic, .impure = true, .inspects = true

static const Routine statistics[] = {
    [TALLY_COUNT] = {STATISTIC_ROUTINE},
    [TALLY_MEAN] = {STATISTIC_ROUTINE},
    [TALLY_DEVIATION] = {STATISTIC_ROUTINE},
    [TALLY_LEAST] = {STATISTIC_ROUTINE},
    [TALLY_GREATEST] = {STATISTIC_ROUTINE},
    [TALLY_PERCENTILE] = {STATISTIC_ROUTINE, .domain = N_("a percentage must be from 0 to 100")},
    [TALLY_WITHIN] = {STATISTIC_ROUTINE},
};

static Term *expand_tally_statistic(Expansion *expansion, const Routine *routine)
{
    if (argument_is(expansion, OBJECT_TALLY))
        return call_inspector(expansion, routine, (int)(routine - statistics));
    Term *invalid = refuse_argument(expansion, _("%s takes a tally, and %s is not one"));
    diagnose_hint(expansion->diagnostics, _("a tally is made by ЗАМЕР (TALLY), as in TALLY W=WAITED()"));
    return invalid;
}

/* Returns a variable that holds the limits of WITHIN from the start of a run, or NULL if they can change. */
static const Variable *store_limits(Expansion *expansion)
{
    Term *limits = argument(expansion, 1);
    return limits->fixed ? frame_store(&expansion->frame, limits, expansion->name, expansion->span)->reference.variable
                         : NULL;
}

static void check_percentage(Expansion *expansion)
{
    const Term *percentage = argument(expansion, 1);
    if (percentage->kind != TERM_NUMBER || percentage->number <= 0 || percentage->number >= 1)
        return;
    diagnose_warning(expansion->diagnostics, expansion->arguments[1].span,
                     _("%s takes a percentage, so this is under 1%%"), expansion->name);
    diagnose_hint(expansion->diagnostics, _("for the value that nine in ten do not exceed, write 90"));
}

static Term *expand_distribution(Expansion *expansion, const Routine *routine)
{
    const Argument *subject = &expansion->arguments[0];
    if (subject->variable)
        return refuse_argument(expansion, _("%s takes a tally or another part of a scheme, and %s is neither"));
    const TallyStatistic statistic = (TallyStatistic)(routine - statistics);
    if (statistic == TALLY_PERCENTILE)
        check_percentage(expansion);
    const DistributionQuery query = {subject->object.first, subject->object.count,
                                     statistic == TALLY_WITHIN ? store_limits(expansion) : NULL};
    VEC_PUSH(expansion->system->arena, expansion->system->distribution_queries, query);
    return call_inspector(expansion, routine, (int)statistic);
}

#define OF_TALLY(statistic) "w", "q", 0, &statistics[statistic], expand_tally_statistic

const Builtin inspectors_tally_mean = {"TMEAN", OF_TALLY(TALLY_MEAN), .help = NULL};
const Builtin inspectors_tally_deviation = {"TSD", OF_TALLY(TALLY_DEVIATION), .help = NULL};
const Builtin inspectors_tally_least = {"TMIN", OF_TALLY(TALLY_LEAST), .help = NULL};
const Builtin inspectors_tally_greatest = {"TMAX", OF_TALLY(TALLY_GREATEST), .help = NULL};

#define TALLY_EXAMPLE(equation) EXAMPLE_SCHEME("DELAY=3\n  TALLY STAY=AGE()") "\n" equation
#define FAILURE_EXAMPLE(equation) EXAMPLE_SCHEME("DELAY=1\n  FAIL UPTIME=4 REPAIR=2") "\n" equation

static const Builtin builtins[] = {
    {"SOJOURN", "x,[type]", "qN", 0, &measures[MEASURE_SOJOURN], expand_measure, .units = "_,_=t",
     .help = N_("The mean time spent in x by the signals that have left it. x is an object of a scheme, or ENV for all "
                "of it."),
     .example = EXAMPLE_SCHEME("DELAY=3") "\nA CYCLE.K=SOJOURN(ENV)"},
    {"QMAX", "x,[type]", "qN", 0, &measures[MEASURE_QMAX], expand_measure, .units = "_,_=_",
     .help = N_("The greatest number that have waited at x together."),
     .example = EXAMPLE_SCHEME("DELAY=3") "\nA SEATS.K=QMAX(DESK)"},
    {"BLOCKED", "x,[type]", "qN", 0, &measures[MEASURE_BLOCKED], expand_measure, .units = "_,_=1",
     .help = N_("The share of the time for which the channels of the aggregate x have held finished work that could "
                "not leave."),
     .example = EXAMPLE_SCHEME("DELAY=3") "\nA STUCK.K=BLOCKED(DESK)"},
    {"BROKEN", "x", "q", 0, &measures[MEASURE_BROKEN], expand_measure, .units = "_=1",
     .help = N_("The share of the time for which the aggregate x has been broken."),
     .example = FAILURE_EXAMPLE("A OUTAGE.K=BROKEN(DESK)")},
    {"DOWN", "x", "q", 0, &(const Routine){.call = read_down, .impure = true, .inspects = true}, expand_down,
     .units = "_=_", .help = N_("1 while the aggregate x is broken, and otherwise 0."),
     .example = FAILURE_EXAMPLE("A ALARM.K=DOWN(DESK)")},
    {"TCOUNT", OF_TALLY(TALLY_COUNT), .units = "_=_", .help = N_("How many observations the tally w has."),
     .example = TALLY_EXAMPLE("A SEEN.K=TCOUNT(STAY)")},
    {"PERCENTILE", "x,p", "qn", 0, &statistics[TALLY_PERCENTILE], expand_distribution, .units = "a,_=a",
     .help = N_(
         "The value that p percent of the tally x do not exceed. For any other object of a scheme, that of its waits."),
     .example = TALLY_EXAMPLE("A LONG.K=PERCENTILE(STAY,90)")},
    {"WITHIN", "x,limit", "qn", 0, &statistics[TALLY_WITHIN], expand_distribution, .units = "a,a=1",
     .help =
         N_("The share of the tally x that is at most the limit. For any other object of a scheme, that of its waits."),
     .example = EXAMPLE_SCHEME("DELAY=3") "\nA SERVICE.K=WITHIN(DESK,1)"},
};

const Family inspectors_family = {N_("Measures of a scheme"), builtins, COUNT_OF(builtins)};
