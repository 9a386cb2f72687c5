/* From the options of a study to its design. */
#ifndef IMITAK_CLI_STUDY_DESIGN_H
#define IMITAK_CLI_STUDY_DESIGN_H

#include "src/cli/job.h"
#include "src/study/design.h"

/* What --vary and --quantiles say. */
typedef struct {
    VEC(Factor) factors;
    VEC(double) percents;
} StudyRequest;

/* Needs no model. Returns false after reporting a wrong call. */
bool study_read_request(Job *job, StudyRequest *request);

/* Compiles the models for one run of the file, from 0, into `arena`. Returns NULL after an error. */
Design *study_design(Job *job, const StudyRequest *request, size_t run, Arena *arena, Diagnostics *diagnostics);

/* As "A=1, B=2", for the factors before `end` that have several values. */
const char *study_point_name(Arena *arena, const Design *design, uint64_t point, size_t end);

#endif
