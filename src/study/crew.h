/* A crew is the threads of one process. They make a design's batches in any order, and give them out in order. Only a
 * few batches exist at a time. */
#ifndef IMITAK_STUDY_CREW_H
#define IMITAK_STUDY_CREW_H

#include "src/study/batch.h"

typedef struct Crew Crew;

/* Several processes deal the batches among them in turn. Each has the same number of threads. */
typedef struct {
    size_t threads;
    size_t process, processes; /* this one, from 0, and how many there are */
} Share;

/* NULL, with errno set, if no thread can be started. */
Crew *crew_start(const Design *design, Share share);

/* Waits a fraction of a second for the next batch. Returns false if there will be no more. Otherwise `batch` is NULL if
 * that is not ready, or else lasts until the next call. */
bool crew_next(Crew *crew, const Batch **batch);

/* The runs under way are given up, and no more are begun. The batches that were begun still come. */
void crew_stop(Crew *crew);

/* From 0 to 1. */
double crew_progress(const Crew *crew);

/* Stops and frees the crew. Returns false if a thread ran out of memory, which ended the batches early. Accepts NULL.
 */
bool crew_finish(Crew *crew);

#endif
