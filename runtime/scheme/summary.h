/* What a scheme has measured: one value for an inspector, or all of them as the summary of a run. */
#ifndef IMITAK_RUNTIME_SCHEME_SUMMARY_H
#define IMITAK_RUNTIME_SCHEME_SUMMARY_H

#include "runtime/run.h"
#include "runtime/scheme/layout.h"

typedef enum {
    MEASURE_SERVED,
    MEASURE_LOST,
    MEASURE_SOJOURN,
    MEASURE_QWAIT,
    MEASURE_QMEAN,
    MEASURE_QMAX,
    MEASURE_QLEN,
    MEASURE_BUSY,
    MEASURE_UTIL,
    MEASURE_BLOCKED,
    MEASURE_BROKEN,
    MEASURE_COUNT,
} Measure;

typedef struct {
    const char *key;   /* CSV and JSON use this name, which is that of the inspector. */
    const char *title; /* It is untranslated, and short enough to head a column. */
    bool is_count;     /* The measure is a count. */
} MeasureInfo;

extern const MeasureInfo measure_info[MEASURE_COUNT];

/* Tells whether objects of a kind have a measure for all types together. */
bool measure_applies(Measure measure, ObjectKind kind);

/* Type 0 means all types. Returns NaN if the object lacks the measure. */
double scheme_measure(const Run *run, Measure measure, int object, int type);

/* Tells whether an aggregate is broken now. */
bool scheme_is_down(const Run *run, int object);

typedef enum {
    TALLY_COUNT,
    TALLY_MEAN,
    TALLY_DEVIATION,
    TALLY_LEAST,
    TALLY_GREATEST,
    TALLY_PERCENTILE,  /* It takes the percentage. */
    TALLY_WITHIN,      /* It takes a limit, and gives the share of the observations that are at most that. */
    TALLY_COUNT_BELOW, /* It takes a limit, and counts the observations that are less. */
} TallyStatistic;

/* Describes the observations of a tally, or the waits at any other object. It gives 0 while there are none, and NaN if
 * the run does not record those waits. */
double scheme_statistic(const Run *run, TallyStatistic statistic, int object, double argument);

/* This is a column of the summary's table of tallies. */
typedef struct {
    const char *key;   /* JSON's table uses this name. */
    const char *title; /* It is untranslated. */
    const char *inspector;
    TallyStatistic statistic;
    int percentage;
} TallyColumn;

enum { TALLY_COLUMN_COUNT = 8 };

extern const TallyColumn tally_columns[TALLY_COLUMN_COUNT];

typedef struct {
    int object;
    const char *name;
    double values[TALLY_COLUMN_COUNT];
} TallyRow;

typedef struct {
    int object;
    int type; /* It is 0 in the row for all types. */
    const char *name;
    const char *type_name; /* It is NULL in the row for all types. */
    bool omitted;          /* Reports omit the row, because its type has not been here or is the only one that has. */
    double values[MEASURE_COUNT];
} SummaryRow;

/* These count signals over the whole run, warm-up included, so that entered + copied = left + lost + absorbed +
 * assembled + inside. */
typedef struct {
    uint64_t entered, copied, left, lost, absorbed, assembled, inside;
} Balance;

typedef struct {
    double from, to; /* The measures cover this span of time. */
    VEC(SummaryRow) rows;
    VEC(TallyRow) tallies;
    Balance balance;
} Summary;

/* Each object but a tally has a row for all types and, if the scheme has several, a row for each type that can reach
 * it. Which rows there are depends on the model alone. The rows are in `arena`, and their names in the model. If `run`
 * is NULL, or failed before its scheme started, the values are 0. */
Summary scheme_summary(const Model *model, const Run *run, Arena *arena);

/* These take a summary as one list of values: those of its rows, and then those of its tallies. A value's title is
 * written as its inspector would be called: "QWAIT(A)", "QWAIT(A,B)" or "PERCENTILE(W,90)". */
size_t summary_value_count(const Summary *summary);
double summary_value(const Summary *summary, size_t index);
bool summary_value_is_count(const Summary *summary, size_t index);
const char *summary_value_title(const Summary *summary, size_t index, Arena *arena);

#endif
