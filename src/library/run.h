/* A run of the library keeps alive all that the runtime's run points to. */
#ifndef IMITAK_LIBRARY_RUN_H
#define IMITAK_LIBRARY_RUN_H

#include "src/library/model.h"

struct ImitakRun {
    const ImitakModel *model;
    Diagnostics *diagnostics; /* Its arena also holds the settings, and `told_late`. */
    Run *state;
    bool exhausted;    /* Memory ran out in the middle of a step. */
    uint64_t next_row; /* imitak_record has passed every step before this one. */
    bool *told_late;   /* Unless it is NULL, it marks by number the constants whose change has been warned of. */
};

/* Fills in the options of a run from the model's own and from `start`, which may be NULL. The settings are put in
 * `arena`. Returns false after reporting a wrong argument. */
bool run_read_start(ImitakContext *context, const ImitakModel *model, const ImitakStart *start, Arena *arena,
                    RunOptions *options);

/* Reports a handle that is not the model's, and returns IMITAK_REFUSED. */
ImitakStatus run_refuse_handle(ImitakContext *context);

/* Returns false, with an error, if the value is not finite, unless it is for a hole and so will not be used. */
bool run_check_value(ImitakContext *context, const Variable *variable, size_t element, double value);

/* Returns IMITAK_OK if the run can be used. */
ImitakStatus run_health(const ImitakRun *run);

/* Does what context_call does, for work on a run. The context can interrupt the run, and gets its messages. If the run
 * has failed already, the work is not done, and its error is given again. */
ImitakStatus run_call(ImitakContext *context, ImitakRun *run, ContextWork *work, void *data);

#endif
