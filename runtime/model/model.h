/* A compiled model is immutable, lives in one arena, and may be shared by any number of runs and threads. It points
 * into the sources that it was compiled from, which must outlive it. */
#ifndef IMITAK_RUNTIME_MODEL_MODEL_H
#define IMITAK_RUNTIME_MODEL_MODEL_H

#include "runtime/model/system.h"

typedef struct Epoch Epoch;
typedef struct Scheme Scheme;

/* A column is one number to print or plot. An array gives a column for each element. */
typedef struct {
    const char *title;
    const char *caption;             /* People are shown this in place of the title. */
    const char *description, *units; /* Either may be NULL. */
    Slot slot;
    const char *variable_name; /* It is NULL if the column shows an expression. */
} Column;

typedef struct {
    Column column;
    const char *symbol; /* The curve is plotted with this character. It is NULL if the model names none. */
    size_t scale;       /* This is an index into Graph.scales. */
} Curve;

/* The range of a graph's vertical axis. A limit that is NaN is taken from the data. */
typedef struct {
    double low, high;
} Scale;

typedef struct {
    const char *title; /* It is NULL if the user gave none. */
    VEC(Curve) curves;
    VEC(Scale) scales;
} Graph;

/* A preset is a sequence of numbers that are copied to consecutive slots before any code runs. */
typedef struct {
    Slot slot;
    size_t count;
    const double *numbers;
} Preset;

/* A stage is a part of the start pass that computes all or some of one variable. A recurrence may compute several. */
typedef struct {
    const Variable *const *variables;
    size_t count;
    Code code;
} Stage;

/* Most clauses of a scheme are just one call: of a random routine on one or two slots, or of one that reads the signal.
 * This holds what is needed to make that call directly, with no interpreter. */
typedef struct {
    double (*call)(const Call *call); /* It is NULL if the clause is anything else. */
    size_t site, memory;
    Slot arguments[2];
} DirectCall;

/* A formula is an expression that is evaluated on demand: run its code, and then read its slot. */
typedef struct {
    Code code;
    Slot slot;
    DirectCall direct; /* If direct.call is set, it gives the same value faster than the code does. */
    Span span;
    bool random;          /* It calls a random routine. */
    bool reads_time;      /* It reads the time itself, and not just through some variable. */
    bool reads_signal;    /* It reads an attribute or a property of the current signal. */
    bool reads_variables; /* It reads a variable that the equations may change. */
    bool fixed;           /* It has one value for the whole run. */
} Formula;

typedef struct {
    Arena *arena;
    System system;
    const char *title, *run_title; /* Either may be NULL. */
    const Epoch *epoch;            /* The dates in data files become times by this. */

    /* This maps the key of each name to its Variable. A system quantity is there under each of its names. */
    Map variables;
    Map index_values;   /* This maps the key of each named value of an index to its number, as a double. */
    Map ranges, labels; /* These map the key of each named range to its NamedRange, and of each label to its Label. */

    size_t slot_count;
    VEC(Preset) presets;

    /* The start pass computes the constants, the initial values, and whatever else those and step 0 need. */
    VEC(Stage) start;

    /* This computes what has been hoisted out of the steps. It runs after the start pass, and whenever a constant is
     * changed. */
    Code fixed;

    Code first; /* This computes step 0. */
    Code step;  /* This computes each later step. */

    /* The slots from this one up are reused for intermediate results. Only `step` itself reads them, never a loop or a
     * sweep. */
    Slot first_scratch_slot;
    VEC(Loop) loops;
    VEC(Sweep) sweeps;
    VEC(Site) sites;

    /* A run fails if one of these variables stops being finite. They are in the order in which a step computes them,
     * and fill the `watched_count` slots from `watched_slot`. */
    VEC(const Variable *) watched;
    Slot watched_slot;
    size_t watched_count;

    /* The constants and the derived variables fill the `fixed_count` slots from `fixed_slot`. */
    Slot fixed_slot;
    size_t fixed_count;

    bool has_length;     /* The model defines LENGTH. If it does not, QUANTITY_LENGTH has its default value. */
    bool has_step;       /* The model defines DT. */
    bool ends_by_itself; /* The model has no LENGTH, and its scheme has a FINISH or only finite sources. */

    /* The model is a scheme with no equations of its own, and gives neither DT nor PRTPER. Its steps then mean nothing
     * to its author, so people are shown only the last row. */
    bool shows_last_row;
    const Scheme *scheme; /* It is NULL if the model has no scheme. */

    VEC(Column) columns; /* These are the columns of the table, apart from the time. */
    VEC(Graph) graphs;
} Model;

static inline Slot model_slot(const Model *model, Quantity quantity)
{
    return model->system.quantities[quantity]->slot;
}

static inline bool model_has_random_call(const Model *model)
{
    for (size_t i = 0; i < model->sites.count; i++)
        if (model->sites.items[i].routine && model->sites.items[i].routine->random)
            return true;
    return false;
}

static inline bool model_watches(const Model *model, Slot slot)
{
    return slot >= model->watched_slot && slot - model->watched_slot < model->watched_count;
}

/* Returns the table of an OP_TABLE or an OP_LOOKUP. That of an OP_TABLE has no xs of its own, so they are its ys. */
static inline LookupTable model_table(const Model *model, const Instruction *code)
{
    return code->op == OP_TABLE ? (LookupTable){code->b, code->b, code->c} : model->sites.items[code->c].table;
}

/* Tells whether that table changes only when a constant does. */
static inline bool model_table_is_fixed(const Model *model, const Instruction *code)
{
    const LookupTable table = model_table(model, code);
    const size_t first = model->fixed_slot, end = first + model->fixed_count;
    return table.xs >= first && table.xs < end && table.ys >= first && table.ys < end;
}

#endif
