/* Several processes that share a design. Each compiles the model and makes its share of the runs, and the first gathers
 * them all. How the processes talk to each other is left to the program that supplies the functions. */
#ifndef IMITAK_STUDY_CLUSTER_H
#define IMITAK_STUDY_CLUSTER_H

#include "src/study/executor.h"

typedef enum { AGREEMENT_FULL, AGREEMENT_NOT_READY, AGREEMENT_DIFFERENT } Agreement;

/* With one process the functions are not called. */
typedef struct {
    Share share;

    /* Every process calls it, and learns whether all are ready and have the same digest. */
    Agreement (*agree)(bool ready, uint64_t digest);

    /* Each process but the first calls it, to send its batches until they end or it is dismissed. With NULL
     * it has none to send. */
    void (*serve)(Executor *executor);

    /* The first process calls it to receive another's next batch into `buffer`. It returns as executor_next does. */
    bool (*receive)(size_t process, Batch *buffer, const Batch **batch);

    /* The first process calls it once for each design, to tell the others that it wants no more batches. */
    void (*dismiss)(void);

    /* Every process calls it. The others wait for the first, and their `message` becomes a copy of its own. */
    void (*broadcast)(Batch *message);
} Cluster;

static inline bool cluster_leads(const Cluster *cluster)
{
    return cluster->share.process == 0;
}

static inline bool cluster_is_single(const Cluster *cluster)
{
    return cluster->share.processes == 1;
}

/* Every process calls it, with a hash of all that decides its results. Returns whether all are ready and agree. A
 * process that is ready itself reports why not. */
bool cluster_agree(const Cluster *cluster, bool ready, uint64_t digest, Diagnostics *diagnostics);

/* It is given the next batch, or NULL after a short wait for one. It returns whether more are wanted. */
typedef bool BatchReader(void *data, const Batch *batch);

/* The first process calls it, with its executor started, to read the batches of all in the order of the runs. Those
 * that were begun still come after the reader has had enough. `buffer` is the caller's to free. */
void cluster_gather(const Cluster *cluster, Executor *executor, Batch *buffer, BatchReader *read, void *data);

#endif
