/* The first process's part in the study of one design. It reads the records of all the rounds in order, writes them to
 * a section, and tells the user how the study went. */
#ifndef IMITAK_SESSION_STUDY_READER_H
#define IMITAK_SESSION_STUDY_READER_H

#include "src/session/study/failures.h"
#include "src/session/study/pairs.h"
#include "src/session/study/precision.h"
#include "src/session/study/rounds.h"

/* The caller sets the first three members, and zeroes the rest. */
typedef struct {
    Job *job;
    const Rounds *rounds;
    const Executor *executor;

    StudyRows rows;
    Failures failures;
    Pairs pairs;
    Precision precision;
    Map failed_baselines;      /* It leads from a baseline's number to the last replication known to fail there. */
    uint64_t finished, failed; /* These count the reported runs. A pair of runs counts as one. */
    uint64_t seed, most_replications;
    bool has_rows;
} StudyReader;

/* Begins the section of one of the file's runs, which is counted from 0. */
void study_reader_begin(StudyReader *reader, Output *output, size_t run);

/* Reads the present round from the executor and the other processes. Returns whether another round would be of use. */
bool study_reader_gather(StudyReader *reader, const Cluster *cluster, Executor *executor, Batch *buffer);

/* Call it at each checkpoint. It tells whether the present point needs no more replications. */
bool study_reader_judge(StudyReader *reader);

/* Ends the section, and reports what went wrong. Returns false if no further design is wanted. */
bool study_reader_end(StudyReader *reader);

/* Frees what is in no arena. It may be called at any stage, and more than once. */
void study_reader_release(StudyReader *reader);

#endif
