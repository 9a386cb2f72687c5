/* Compiles the models that a design needs. */
#ifndef IMITAK_STUDY_VARIANTS_H
#define IMITAK_STUDY_VARIANTS_H

#include "src/compile/program.h"
#include "src/study/design.h"

/* A request says which design to compile. Whatever it points to must outlive the design. Only `program` is required,
 * and each factor must have at least one level. */
typedef struct {
    const Program *program;
    size_t run;          /* It says which of the file's runs is varied, counting from 0. */
    Overrides overrides; /* Its `print` chooses the results. */
    Factors factors;
    const char *const *draws; /* Each is NAME=EXPRESSION, and is computed anew in each replication. */
    size_t draw_count;
    const char *factor_origin,
        *draw_origin; /* Messages call the factors and the draws by these names, if they are set. */

    /* These are as in Design, except that 0 replications mean 1. */
    uint64_t replications;
    bool final, block, silent;
    SampleTimes sample_times;
    RunOptions run_options;
} DesignRequest;

/* Makes the design of the request's grid in `arena`, with all its variants. Returns NULL after an error. */
Design *variants_compile_design(const DesignRequest *request, Arena *arena, Diagnostics *diagnostics);

/* Every variant is kept in memory, so their number has a limit. Returns false, with an error, if this one is past it.
 */
bool variants_check_count(uint64_t variants, Diagnostics *diagnostics);

/* Adds to that design the variant for a point that has these values, one for each factor. The variant may add results,
 * and may make more of the factors compiled ones.
 * Returns false after an error. */
bool variants_add(const DesignRequest *request, Design *design, const double *values, Arena *arena,
                  Diagnostics *diagnostics);

#endif
