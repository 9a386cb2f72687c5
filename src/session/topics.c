#include "src/session/topics.h"

#include "runtime/base/i18n.h"
#include "src/compile/quantity.h"

#include <string.h>

const Topic topics[] = {
    {KEYWORD_LEVEL, .example = "L STOCK.K=STOCK.J+DT*(IN.JK-OUT.JK)",
     N_("A level. It keeps its value from step to step, and its equation reads previous values: .J and .JK.")},
    {KEYWORD_RATE, .example = "R OUT.KL=STOCK.K/4", N_("A rate: a flow over the coming step.")},
    {KEYWORD_AUXILIARY, .example = "A GAP.K=GOAL-STOCK.K", N_("An auxiliary, which is computed afresh at each step.")},
    {KEYWORD_INITIAL, .example = "N STOCK=100, GOAL=2*STOCK",
     N_("The initial value of a variable, or a constant if the name has no equation.")},
    {KEYWORD_CONSTANT, .example = "C PRICE=5, DT=0.25", N_("A constant. In a rerun it holds for that run only.")},
    {KEYWORD_TABLE, .example = "T CURVE=0/0.5/0.9/1",
     N_("A list: a table, or the values of an array. If the name has a time index, it is a rate.")},
    {KEYWORD_LASTING_CONSTANT, .example = "CP PRICE=6",
     N_("In a rerun, a constant that holds for all later runs too.")},
    {KEYWORD_LASTING_TABLE, .example = "TP CURVE=0/0.4/0.8/1",
     N_("In a rerun, a list that holds for all later runs too.")},
    {KEYWORD_SPEC, .example = "SPEC DT=0.5, LENGTH=50, PRTPER=5", N_("Constants, by custom those of the clock.")},
    {KEYWORD_DIM, .example = "DIM STOCK(3), FLOW(3,4)", N_("The sizes of arrays.")},
    {KEYWORD_FOR, .example = "FOR I=1,3=NORTH,SOUTH,WEST",
     N_("An index, with its first and last values and perhaps their names. An equation with it on the left holds for "
        "each value.")},
    {KEYWORD_PRINT, .example = "PRINT STOCK,OUT,STOCK/GOAL", N_("The columns of the table.")},
    {KEYWORD_PLOT, .example = "PLOT STOCK,GOAL(0,200)/OUT",
     N_("One graph. Names joined by commas share a scale, and / starts a new one.")},
    {KEYWORD_SECTION_END, .example = "E", N_("The end of a section. It may be left out.")},
    {KEYWORD_RUN, .example = "RUN base",
     N_("The end of a run, with its title. The lines up to the next one change the model for one more run.")},
    {KEYWORD_EDIT, .example = "EDIT base",
     N_("Starts a rerun from the run with that title, and lets it add and replace equations.")},
    {KEYWORD_MACRO, .example = "MACRO SHARE(PART,WHOLE)\nA SHARE.K=ZIDZ(PART.K,WHOLE.K)\nMEND",
     N_("A function written in the language. One of its statements defines its own name.")},
    {KEYWORD_PRIVATE, .example = "INTRN HELD",
     N_("Names that are a macro's own. All that it defines are, so this may be left out.")},
    {KEYWORD_END, .example = "END", N_("The end of a macro, an aggregate or a process.")},
    {KEYWORD_INCLUDE, .example = "INCLUDE \"finance\"",
     N_("The statements of another file, which is sought beside this one and then in the library.")},
    {KEYWORD_CALENDAR, .example = "CALENDAR \"2024-01-01\" DAY",
     N_("The date that is time 0, and the unit: DAY, WEEK, MONTH or YEAR. Dates in data files then become times.")},
    {KEYWORD_RANGE,
     .example = "RANGE REGION=NORTH,SOUTH,WEST\nRANGE INLAND=REGION EXCEPT WEST\nRANGE PORT=RIVER,LAKE -> INLAND",
     N_("Labels for the elements of arrays. A range is a size and an index, and with ! a vector function runs over it. "
        "Known labels make a subrange, and -> pairs the labels with those of another range.")},
    {KEYWORD_EXCEPT, .example = "A TAX.K(REGION,GOODS) EXCEPT (WEST,FOOD)=0.2",
     N_("Leaves labels out of a range, or elements out of a definition.")},
    {KEYWORD_METHOD, .example = "METHOD RK4",
     N_("How levels of the form X.J+DT*(…), smooths and delays are integrated: EULER, which is the default, RK2 or "
        "RK4.")},
    {KEYWORD_UNITS, .example = "UNITS STOCK=kg, FLOW=kg/day, TIME=day\nUNITS person==people",
     N_("The units of some names, or synonyms among units. The rest are inferred, and a mismatch gets a warning.")},
    {KEYWORD_ASSERT, .example = "ASSERT STOCK.K>=0 \"the store is empty\"",
     N_("Fails the run at the first step at which the condition is false. The text may be left out.")},
    {KEYWORD_NOTE, .example = "NOTE A shop and its store", N_("A comment, as * is. The first is the model's title.")},
    {KEYWORD_CONTINUE, .example = "A NEED.K=BASE\nX +STEP(20,5)", N_("Continues the statement before it.")},
    {KEYWORD_TYPE, .example = "TYPE BOLT, NUT", N_("The types of the signals in a scheme.")},
    {KEYWORD_ATTRIBUTE, .example = "ATTRIBUTE WEIGHT", N_("Numbers that each signal carries.")},
    {KEYWORD_MEMORY, .example = "MEMORY MADE=0, STOCK(5)=10",
     N_("A number or an array that a scheme changes with SET, and that equations may read.")},
    {KEYWORD_RESOURCE, .example = "RESOURCE FITTER=2, TELLER(5)=1",
     N_("So many units of something that work takes with USE, or an array of such resources.")},
    {KEYWORD_SOURCE,
     .example = "SOURCE BOLT INTERVAL=EXPON(10) START=0 COUNT=50 BATCH=1 OUTPUT=1\nSOURCE NUT RATE=DEMAND.K UNTIL=480",
     N_("A stream of signals from the environment.")},
    {KEYWORD_SET, .example = "SET MADE=MADE+1",
     N_("Changes memory or attributes when the signal above it is made, or the work above it ends.")},
    {KEYWORD_ONSTART, .example = "ONSTART STOCK=STOCK-1",
     N_("Acts as SET does, but when the work or the repair above it starts.")},
    {KEYWORD_TALLY, .example = "TALLY STAY=AGE()",
     N_("Records an observation where SET would act. The summary gives their mean, spread and percentiles.")},
    {KEYWORD_FINISH, .example = "FINISH SERVED(DESK)>=1000",
     N_("Ends the run of a scheme with the event after which the condition holds.")},
    {KEYWORD_AGGREGATE,
     .example = "AGGREGATE DESK SERVERS=2 CAPACITY=10 FULL=LOSE DISCIPLINE=FIFO PRIORITY=WEIGHT PREEMPT=0 OVERTIME=1",
     N_("A station with a queue and channels. Its operations follow, up to END.")},
    {KEYWORD_SERVE,
     .example = "SERVE BOLT DELAY=EXPON(8) WHEN=TIME>5 USE=FITTER PATIENCE=20 LEAVE=CLOSED ELSE=2 OUTPUT=1",
     N_("An operation of an aggregate, which works on a signal for a time.")},
    {KEYWORD_ASSEMBLE, .example = "ASSEMBLE JOINT FROM=(BOLT,NUT) MATCH=ORDER DELAY=2",
     N_("An operation of an aggregate, which joins several signals into one.")},
    {KEYWORD_RECEIVE, .example = "RECEIVE ORDER OUTPUT=1",
     N_("An operation of an aggregate, which takes a control signal at once, with no channel.")},
    {KEYWORD_FAIL, .example = "FAIL UPTIME=EXPON(100) REPAIR=5 USE=FITTER WORK=RESTART",
     N_("The breakdowns of an aggregate, and the time that a repair takes.")},
    {KEYWORD_PROCESS, .example = "PROCESS PART INTERVAL=EXPON(10)",
     N_("A kind of signal with its own route. Its activities follow, up to END.")},
    {KEYWORD_ACTIVITY,
     .example = "ACTIVITY LOAD USE=2*HAND HOLD=PALLET DELAY=1 PRIORITY=1 PREEMPT=1\n"
                "ACTIVITY CUT USE=LATHE KEEP=LATHE FREE=PALLET DELAY=2 NEXT=POLISH",
     N_("A stage of a process, which takes resources for a time.")},
    {KEYWORD_LINK, .example = "LINK ENV->DESK->ENV",
     N_("The channels between the aggregates of a scheme, and its environment.")},
    {KEYWORD_INPUTS, .example = "INPUTS DESK=(0,1)",
     N_("A row of the matrix of a scheme's channels: where each input of an aggregate is fed from.")},
    {KEYWORD_OUTPUTS, .example = "OUTPUTS DESK=(0,1)",
     N_("A row of the matrix of a scheme's channels: where each output of an aggregate leads.")},
    {.quantity = QUANTITY_TIME,
     "N TIME=1900",
     N_("The model's time. Its initial value is the start, and is 0 by default.")},
    {.quantity = QUANTITY_DT, "C DT=0.25", N_("The step, a positive constant. It is 1 by default.")},
    {.quantity = QUANTITY_LENGTH, "C LENGTH=50", N_("The time at which the run ends, not its duration.")},
    {.quantity = QUANTITY_PRINT_PERIOD,
     "C PRTPER=5",
     N_("The time between rows of the table, or 0 for none. It is DT by default.")},
    {.quantity = QUANTITY_PLOT_PERIOD,
     "C PLTPER=1",
     N_("The time between points of a graph, or 0 for none. It is DT by default.")},
    {.quantity = QUANTITY_SEED, "C SEED=7", N_("The seed of the random streams. It is 1 by default.")},
    {.quantity = QUANTITY_WARMUP,
     "C WARMUP=100",
     N_("The time from which statistics are gathered. It is the start by default.")},
    {.help = NULL},
};

size_t topic_words(const Topic *topic, const char *words[MAX_TOPIC_WORDS])
{
    size_t count = 0;
    for (const char *const *name = quantity_names[topic->quantity]; !topic->keyword && *name; name++)
        words[count++] = *name;
    for (const KeywordRow *row = keyword_rows; row->keyword; row++)
        for (Language language = 0; language < LANGUAGE_COUNT && row->keyword == topic->keyword; language++)
            if (row->words[language] && row->place != PLACE_CLAUSE && count < MAX_TOPIC_WORDS)
                words[count++] = row->words[language];
    return count;
}

static bool shows_clause(const Topic *topic, Keyword clause)
{
    const char *word = keyword_word(clause, LANGUAGE_ENGLISH), *at = strstr(topic->example, word);
    return at && at > topic->example && at[-1] == ' ' && at[strlen(word)] == '=';
}

bool topic_matches(const Topic *topic, const char *key)
{
    const char *words[MAX_TOPIC_WORDS];
    for (size_t i = topic_words(topic, words); i-- > 0;)
        if (text_is_key_of(key, words[i]))
            return true;
    if (topic->keyword == KEYWORD_METHOD && keyword_find(PLACE_METHOD, key))
        return true;
    const Keyword clause = keyword_find(PLACE_CLAUSE, key);
    return clause && shows_clause(topic, clause);
}
