/* Each task has a thread, which serves only to keep its place in the solver. The last task to ask, or to end, wakes the
 * caller. A task for which the system has no thread is run alone afterwards. */
#include "src/study/search/lockstep.h"

#include "runtime/base/memory.h"
#include "runtime/base/signal_mask.h"

#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>

enum { STACK_BYTES = 1 << 20 };

typedef struct Lockstep Lockstep;

typedef struct {
    Lockstep *lockstep;
    size_t number;
    Oracle oracle;
    Arena *arena;
    pthread_t thread;
    bool has_thread, had_memory;

    sem_t answered;
    Evaluation *questions; /* It is NULL unless the task waits. */
    size_t count;
} LockstepClient;

struct Lockstep {
    Oracle oracle;
    LockstepTask *task;
    void *data;
    LockstepClient *clients;
    size_t count;

    atomic_size_t busy; /* So many have yet to ask or to end. */
    sem_t asked;
    bool answer;
    Batch gathered;
};

/* The wait fails only when a signal comes. */
static void wait_for(sem_t *semaphore)
{
    while (sem_wait(semaphore) != 0)
        ;
}

static void become_idle(Lockstep *lockstep)
{
    if (--lockstep->busy == 0)
        sem_post(&lockstep->asked);
}

static bool ask(void *data, Evaluation *evaluations, size_t count)
{
    LockstepClient *client = data;
    if (!count)
        return true;
    client->questions = evaluations;
    client->count = count;
    become_idle(client->lockstep);
    wait_for(&client->answered);
    return client->lockstep->answer;
}

static void run_task(void *data)
{
    LockstepClient *client = data;
    client->arena = arena_new();
    client->lockstep->task(client->lockstep->data, client->number, client->oracle, client->arena);
}

static void run_client(LockstepClient *client)
{
    client->had_memory = memory_guard(run_task, client);
    arena_free(client->arena);
}

static void *run_thread(void *data)
{
    LockstepClient *client = data;
    run_client(client);
    become_idle(client->lockstep);
    return NULL;
}

/* The caller counts as busy until all threads are made. */
static void start_threads(Lockstep *lockstep)
{
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    const sigset_t usual = signal_mask_block_all();
    lockstep->busy = lockstep->count + 1;
    for (size_t i = 0; i < lockstep->count; i++) {
        LockstepClient *client = &lockstep->clients[i];
        *client = (LockstepClient){lockstep, i, .oracle = {ask, client}};
        sem_init(&client->answered, 0, 0);
        client->has_thread =
            lockstep->count > 1 && pthread_create(&client->thread, &attributes, run_thread, client) == 0;
        lockstep->busy -= !client->has_thread;
    }
    signal_mask_restore(&usual);
    pthread_attr_destroy(&attributes);
    become_idle(lockstep);
}

static void answer_all(void *data)
{
    Lockstep *lockstep = data;
    LockstepClient *const end = lockstep->clients + lockstep->count;
    lockstep->gathered.size = 0;
    for (const LockstepClient *client = lockstep->clients; client < end; client++)
        for (size_t i = 0; client->questions && i < client->count; i++)
            *(Evaluation *)batch_extend(&lockstep->gathered, sizeof(Evaluation)) = client->questions[i];
    Evaluation *all = (Evaluation *)lockstep->gathered.bytes;
    lockstep->answer = oracle_evaluate(lockstep->oracle, all, lockstep->gathered.size / sizeof *all);
    for (const LockstepClient *client = lockstep->clients; client < end; client++)
        for (size_t i = 0; client->questions && i < client->count; i++)
            client->questions[i].status = all++->status;
}

/* Waits for the next questions, and returns how many tasks have asked. */
static size_t await_questions(Lockstep *lockstep)
{
    wait_for(&lockstep->asked);
    size_t waiting = 0;
    for (size_t i = 0; i < lockstep->count; i++)
        waiting += lockstep->clients[i].questions != NULL;
    return waiting;
}

/* Returns false if the oracle ran out of memory. The tasks are then refused until they end. */
static bool serve_rounds(Lockstep *lockstep)
{
    bool had_memory = true;
    for (size_t waiting; (waiting = await_questions(lockstep));) {
        lockstep->answer = false;
        had_memory = had_memory && memory_guard(answer_all, lockstep);
        lockstep->busy = waiting;
        for (LockstepClient *client = lockstep->clients; client < lockstep->clients + lockstep->count; client++)
            if (client->questions) {
                client->questions = NULL;
                sem_post(&client->answered);
            }
    }
    return had_memory;
}

void lockstep_run(Oracle oracle, size_t count, LockstepTask *task, void *data)
{
    Lockstep lockstep = {oracle, task, data, memory_alloc(count, sizeof(LockstepClient)), .count = count};
    sem_init(&lockstep.asked, 0, 0);
    start_threads(&lockstep);
    bool had_memory = serve_rounds(&lockstep);
    for (LockstepClient *client = lockstep.clients; client < lockstep.clients + count; client++) {
        client->oracle = oracle;
        if (client->has_thread)
            pthread_join(client->thread, NULL);
        else if (had_memory)
            run_client(client);
        had_memory &= client->had_memory;
        sem_destroy(&client->answered);
    }
    sem_destroy(&lockstep.asked);
    batch_free(&lockstep.gathered);
    free(lockstep.clients);
    if (!had_memory)
        memory_exhausted();
}
