/* imitak-mpi: the studies and analyses of imitak, on the processes that mpiexec starts. Each of the others sends its
 * batches to the first, as bytes, so all must run on one kind of processor. Only the main threads call MPI. Its own
 * ways of waiting spin, and would take a core from the runs, so all waiting here is done by polling with short sleeps.
 */
#include "src/cli/commands.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"

#include <limits.h>
#include <mpi.h>
#include <string.h>
#include <time.h>

enum { TAG_BATCH, TAG_END, TAG_DISMISSAL };
enum { POLL_NANOSECONDS = 200000, POLLS_A_WAIT = 500 };

static void sleep_briefly(void)
{
    nanosleep(&(struct timespec){.tv_nsec = POLL_NANOSECONDS}, NULL);
}

static void await(MPI_Request *request)
{
    for (int done = 0; MPI_Request_get_status(*request, &done, MPI_STATUS_IGNORE) == MPI_SUCCESS && !done;)
        sleep_briefly();
    MPI_Wait(request, MPI_STATUS_IGNORE);
}

/* The digests are all alike if each bit is set in all of them, or in all their complements. */
static Agreement agree(bool ready, uint64_t digest)
{
    uint64_t common[] = {ready, digest, ~digest};
    MPI_Allreduce(MPI_IN_PLACE, common, COUNT_OF(common), MPI_UINT64_T, MPI_BAND, MPI_COMM_WORLD);
    return !common[0]                              ? AGREEMENT_NOT_READY
           : (common[1] | common[2]) == UINT64_MAX ? AGREEMENT_FULL
                                                   : AGREEMENT_DIFFERENT;
}

/* The send is synchronous, so that batches do not pile up at the first process. */
static void send_batch(const Batch *batch, int tag)
{
    if (batch->size / sizeof(uint64_t) > INT_MAX)
        memory_exhausted();
    MPI_Request request;
    MPI_Issend(batch->bytes, (int)(batch->size / sizeof(uint64_t)), MPI_UINT64_T, 0, tag, MPI_COMM_WORLD, &request);
    await(&request);
}

static void serve(Executor *executor)
{
    MPI_Request dismissal;
    MPI_Irecv(NULL, 0, MPI_BYTE, 0, TAG_DISMISSAL, MPI_COMM_WORLD, &dismissal);
    for (const Batch *batch; executor && executor_next(executor, &batch);) {
        if (batch)
            send_batch(batch, TAG_BATCH);
        int dismissed;
        MPI_Request_get_status(dismissal, &dismissed, MPI_STATUS_IGNORE);
        if (dismissed)
            executor_stop(executor);
    }
    send_batch(&(Batch){0}, TAG_END);
    await(&dismissal);
}

static bool receive(size_t process, Batch *room, const Batch **batch)
{
    *batch = NULL;
    MPI_Status status;
    for (int polls = 0, arrived = 0; polls < POLLS_A_WAIT; polls++, sleep_briefly()) {
        MPI_Iprobe((int)process, MPI_ANY_TAG, MPI_COMM_WORLD, &arrived, &status);
        if (!arrived)
            continue;
        int words;
        MPI_Get_count(&status, MPI_UINT64_T, &words);
        room->size = 0;
        MPI_Recv(batch_extend(room, (size_t)words * sizeof(uint64_t)), words, MPI_UINT64_T, (int)process,
                 status.MPI_TAG, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        *batch = status.MPI_TAG == TAG_BATCH ? room : NULL;
        return *batch != NULL;
    }
    return true;
}

static Share own_share(void)
{
    int rank, size;
    MPI_Comm_rank(MPI_COMM_WORLD, &rank);
    MPI_Comm_size(MPI_COMM_WORLD, &size);
    return (Share){(size_t)rank, (size_t)size};
}

/* Each of the others has posted its receive before it does anything else, so this cannot block for long. */
static void dismiss(void)
{
    for (size_t process = 1; process < own_share().processes; process++)
        MPI_Send(NULL, 0, MPI_BYTE, (int)process, TAG_DISMISSAL, MPI_COMM_WORLD);
}

static void broadcast(Batch *message)
{
    uint64_t words = message->size / sizeof(uint64_t);
    MPI_Request request;
    MPI_Ibcast(&words, 1, MPI_UINT64_T, 0, MPI_COMM_WORLD, &request);
    await(&request);
    if (words > INT_MAX)
        memory_exhausted();
    if (own_share().process > 0) {
        message->size = 0;
        batch_extend(message, words * sizeof(uint64_t));
    }
    MPI_Ibcast(message->bytes, (int)words, MPI_UINT64_T, 0, MPI_COMM_WORLD, &request);
    await(&request);
}

typedef struct {
    Options options;
    Job *job;
    Status status;
} RankCall;

static void perform(void *data)
{
    static Command *const commands[COMMAND_COUNT] = {[COMMAND_STUDY] = command_study,
                                                     [COMMAND_FIT] = command_fit,
                                                     [COMMAND_OPTIMISE] = command_optimise,
                                                     [COMMAND_SENSITIVITY] = command_sensitivity};
    RankCall *task = data;
    task->status = commands[task->options.command](&task->options, task->job);
}

/* Unless --threads says otherwise, each process uses one thread. */
static Status command_shared(const Options *options, Job *job)
{
    const Cluster cluster = {own_share(), agree, serve, receive, dismiss, broadcast};
    job->request.cluster = arena_copy(job->arena, &cluster, 1, sizeof cluster);
    RankCall task = {*options, .job = job};
    task.options.threads = options->threads ? options->threads : 1;
    if (strcmp(options->operand, "-") == 0) {
        diagnose_error(job->diagnostics, NO_SPAN, _("several processes cannot read one standard input"));
        diagnose_hint(job->diagnostics, _("save the model in a file"));
        return STATUS_WRONG_CALL;
    }
    /* The others would wait for ever for a process that left in the middle. */
    if (!memory_guard(perform, &task)) {
        fprintf(stderr, "imitak: %s: %s\n", _("error"), _("out of memory"));
        MPI_Abort(MPI_COMM_WORLD, STATUS_FAULT);
    }
    return task.status;
}

/* The loops come from a single run, so there is nothing to share. */
static Status command_in_first(const Options *options, Job *job)
{
    return own_share().process == 0 ? command_loops(options, job) : STATUS_DONE;
}

/* The first process speaks for all, and gives the exit status. */
int main(int argc, char **argv)
{
    static Command *const commands[COMMAND_COUNT] = {[COMMAND_STUDY] = command_shared,
                                                     [COMMAND_FIT] = command_shared,
                                                     [COMMAND_OPTIMISE] = command_shared,
                                                     [COMMAND_SENSITIVITY] = command_shared,
                                                     [COMMAND_LOOPS] = command_in_first};
    int provided;
    MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &provided);
    const bool is_first = own_share().process == 0;
    if (!is_first && !(freopen("/dev/null", "w", stdout) && freopen("/dev/null", "w", stderr)))
        MPI_Abort(MPI_COMM_WORLD, STATUS_FAULT);
    const Status status = invocation_main(argc, argv, commands, COMMAND_STUDY);
    MPI_Finalize();
    return is_first ? (int)status : 0;
}
