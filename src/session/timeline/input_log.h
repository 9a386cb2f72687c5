/* Records what the user has put into a run, so that a replay can repeat it: answers to ASK, and changes made with :set.
 * Unlike a run's own journal it identifies them by time and by name, so it still applies after the model is edited. */
#ifndef IMITAK_SESSION_TIMELINE_INPUT_LOG_H
#define IMITAK_SESSION_TIMELINE_INPUT_LOG_H

#include "runtime/run.h"

/* An element is known by its labels where it has them, because an edit of a range may move it. */
typedef struct {
    const char *label; /* This is the label's key, or NULL. */
    uint32_t position;
} InputSubscript;

/* A record is a change if it has a key, and otherwise an answer. */
typedef struct {
    double time; /* This is the time of the step at which the input was given. */
    double value;

    const char *key; /* This names the variable that was changed. */
    int rank;
    const InputSubscript *subscripts; /* These select the element that was changed. */
    size_t element;                   /* It serves in their place after an edit of the number of dimensions. */
    size_t events;                    /* The scheme had done this many events between the step and the change. */

    uint64_t call_address; /* This identifies the call that was answered, as in Question. */
} InputRecord;

/* The records are in the order in which they happened. A zeroed value is an empty log. */
typedef struct {
    InputRecord *records;
    size_t count, capacity;
    Arena *arena; /* It holds the keys and the subscripts, and is NULL until there are some. */
} InputLog;

/* For both, the time must not be earlier than that of any record in the log. */
void input_log_add_answer(InputLog *log, const Question *question, double value);
void input_log_add_change(InputLog *log, double time, size_t events, const Variable *variable, size_t element,
                          double value);

/* Returns the variable that a record changes, and sets `element`. Returns NULL for an answer, and also if this model
 * lacks that element. */
const Variable *input_record_target(const InputRecord *record, const Model *model, size_t *element);

/* Returns the index of the first record that is later than `time`, or the number of records if none is. */
size_t input_log_first_after(const InputLog *log, double time);

/* Finds the last answer that the same call was given after time `from` and no later than the question's time. Returns
 * false if there is none. */
bool input_log_find_answer(const InputLog *log, double from, const Question *question, double *value);

/* Keeps only the first `count` records. */
void input_log_truncate(InputLog *log, size_t count);

/* Leaves the log empty and ready for use. */
void input_log_free(InputLog *log);

#endif
