/* A design says which runs to make, and what to record of each. A point is one choice of a value for every factor. The
 * runs are numbered from 0: all replications of the first point, then those of the next. All threads share the design,
 * so it must not change while runs are being made. */
#ifndef IMITAK_STUDY_DESIGN_H
#define IMITAK_STUDY_DESIGN_H

#include "runtime/evaluate/block/block.h"
#include "runtime/run.h"

/* A factor is a parameter with the values that it takes in the grid. They are called its levels. */
typedef struct {
    const char *name;
    uint64_t count;
    const double *list;   /* If this is NULL, the levels are those of `range`. */
    Clock range;          /* The levels are a clock's times, so that rounding errors do not add up along the range. */
    bool falling;         /* The levels are the clock's times with the sign changed. */
    const char *spelling; /* If this is set, a model must write the name so. */
    bool compiled;        /* Each level needs a model of its own. The making of a design finds this out. */

    /* The model is known to let it be set as a run starts, so the compiler is not told of it unless it proves
     * `compiled`. That serves an element which no change could name, such as one of `C W(I)=1`. */
    bool is_only_set;
} Factor;

typedef VEC(Factor) Factors;

/* A variant is the model that is compiled for one choice of the compiled factors. */
typedef struct {
    const Model *model;
    const Setting *settings;    /* There is one for each factor. It has no variable if the factor was compiled in. */
    VEC(Slot) drawn;            /* These slots hold the values that Design.drawn names. */
    VEC(size_t) result_indices; /* The model's column or measure i is the design's result number result_indices[i]. */
} Variant;

/* A result is a number that is recorded of every run. */
typedef struct {
    Column column; /* Its slot is not used. */
    bool plotted;  /* The model shows it in one of its own graphs. */
} Result;

/* This says how a point of a list differs from the others, apart from its factors. */
typedef struct {
    uint64_t skipped; /* Its first replication has the random streams of number skipped + 1. */
    Setting setting;  /* It is made after the factors' own, if it has a variable. That must be of the first variant. */
} PointDetail;

/* These times rise. */
typedef struct {
    const double *items;
    size_t count;
} SampleTimes;

/* A point list names its points one by one, so they need not lie on a grid. */
typedef struct {
    uint64_t count;
    const double *values;       /* Each point has a row, with a value for each factor. */
    const size_t *variants;     /* Each point has the number of its variant. */
    const PointDetail *details; /* There is one for each point, or this is NULL. */
} PointList;

typedef struct {
    Factors factors;         /* The grid runs through their levels with the last factor changing fastest. */
    VEC(Variant) variants;   /* Those of the grid come first, in the grid's order. */
    const PointList *points; /* Unless this is NULL, it takes the place of the grid. */
    uint64_t replications;
    uint64_t first_replication; /* So many are skipped: replication r has the streams of first_replication + r. */

    VEC(const char *) drawn; /* These are the names of the numbers that each replication draws at random. */
    VEC(Result) results;
    Map result_indices; /* It leads from a title to the result's number. */
    bool final;         /* Only the last row of a run is recorded. */
    bool measures;      /* The results are the measures of a scheme's summary, and not columns. It implies `final`. */

    /* If there are any, a row is recorded at each in place of the last row, and the run goes no further. It needs
     * `final`. */
    SampleTimes sample_times;
    bool silent; /* The runs give no warnings, and their failures are not explained. */

    /* Every plot_stride-th point of a run's graphs is recorded, and so is its last. With 0 none is. A model with no
     * graphs of its own has such a point at each row. */
    uint64_t plot_stride;

    RunOptions run_options; /* Every run has these options, apart from its replication and its settings. */
    bool block;             /* The block evaluator is used even for too few runs to repay it. */
} Design;

/* Returns the factor whose levels are low, low + step... as far as `high`. The step must not be 0, and must lead
 * towards `high`. The count is 0 if there would be over 2^53 levels. */
Factor factor_range(const char *name, double low, double high, double step);
const char *factor_assignment(Arena *arena, const Factor *factor, double value); /* It gives NAME=VALUE. */
double factor_value(const Factor *factor, uint64_t level);

/* Returns UINT64_MAX if there are over 2^53 runs. */
uint64_t design_run_count(const Design *design);

double design_value(const Design *design, uint64_t point, size_t factor);
const Variant *design_variant(const Design *design, uint64_t point);

/* Returns a text such as "A=1, B=2", which names those of the first `end` factors that have several levels. */
const char *design_point_name(Arena *arena, const Design *design, uint64_t point, size_t end);

bool design_has_compiled_factor(const Design *design);

static inline bool design_is_interrupted(const Design *design)
{
    return design->run_options.interrupt && *design->run_options.interrupt;
}

/* Returns room for the settings of one run. The caller frees it. */
Setting *design_new_settings(const Design *design);

/* Starts the run with this number. `settings` comes from design_new_settings, and must outlive the run. */
Run *design_start(const Design *design, uint64_t index, Setting *settings, const RunOptions *options);

/* Returns a block for the runs of one of the design's models, or NULL if they must be made one by one. */
Block *design_new_block(const Design *design, const Model *model);

/* Returns the plot_stride at which the first run has about as many points as a picture can show. */
uint64_t design_choose_stride(const Design *design);

/* A recorded row holds the time and then the results. A result that the run's variant lacks is NaN. */
static inline size_t design_row_width(const Design *design)
{
    return 1 + design->results.count;
}

void design_fill_row(const Design *design, const Variant *variant, const Run *run, double *row);

#endif
