/* The server has one thread, so a worker is simply a fork of it, which is much quicker than starting a program. Each
 * worker leads a process group, so that a signal reaches Graphviz too. */
#include "src/serve/scheduler.h"

#include "src/serve/private_folder.h"
#include "src/serve/worker/worker.h"
#include "src/session/clock.h"
#include "src/study/thread_pool.h"

#include <limits.h>
#include <math.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

static const double FOREGROUND_SECONDS = 0.1, TURN_SECONDS = 0.1;

/* A worker that is told to stop has this long to remove a half-written file from the served folder. */
static const double STOPPING_SECONDS = 1;

enum { FOREGROUND_PLACES_A_CORE = 2, LOWEST_PRIORITY = 19 };

bool scheduler_open(JobScheduler *scheduler, const Workbench *workbench, bool behind_proxy, Arena *arena,
                    Diagnostics *diagnostics)
{
    *scheduler = (JobScheduler){.workbench = workbench,
                                .folder = private_folder_make_parent(arena, diagnostics),
                                .cores = thread_pool_default_size(),
                                .client_shares = behind_proxy ? 1 : 2};
    return scheduler->folder != NULL;
}

static void set_paused(ScheduledJob *job, bool is_paused)
{
    if (job->is_paused != is_paused)
        kill(-job->worker, is_paused ? SIGSTOP : SIGCONT);
    job->is_paused = is_paused;
}

static void finish(JobScheduler *scheduler, size_t index, JobEnding ending)
{
    ScheduledJob *job = scheduler->jobs[index];
    memmove(&scheduler->jobs[index], &scheduler->jobs[index + 1], (--scheduler->count - index) * sizeof job);
    job->ending = ending;
    job->finish(job);
}

/* A job that has no worker is finished at once, so a loop that calls this must go backwards. */
static void stop(JobScheduler *scheduler, size_t index, JobEnding ending)
{
    ScheduledJob *job = scheduler->jobs[index];
    if (job->stage == STAGE_WAITING) {
        finish(scheduler, index, ending);
    } else if (job->stage != STAGE_STOPPING) {
        kill(-job->worker, SIGTERM);
        set_paused(job, false);
        job->stage = STAGE_STOPPING;
        job->ending = ending;
        job->deadline = job->spent + (clock_seconds(CLOCK_MONOTONIC) - scheduler->time) + STOPPING_SECONDS;
    }
}

bool scheduler_have_same_client(const ScheduledJob *a, const ScheduledJob *b)
{
    return memcmp(&a->client, &b->client, sizeof a->client) == 0;
}

static bool have_same_page(const ScheduledJob *a, const ScheduledJob *b)
{
    return a->page == b->page && scheduler_have_same_client(a, b);
}

static bool goes_before(const ScheduledJob *a, const ScheduledJob *b)
{
    return a->ticket < b->ticket && scheduler_have_same_client(a, b);
}

typedef bool JobRelation(const ScheduledJob *a, const ScheduledJob *b);

enum { ANY_STAGE = -1 };

/* Counts the jobs at a stage that are related so to the given one, or all those at that stage if `relation` is NULL. */
static size_t count_jobs(const JobScheduler *scheduler, int stage, JobRelation *relation, const ScheduledJob *job)
{
    size_t count = 0;
    for (size_t i = 0; i < scheduler->count; i++)
        count += (stage == ANY_STAGE || (int)scheduler->jobs[i]->stage == stage) &&
                 (!relation || relation(scheduler->jobs[i], job));
    return count;
}

void scheduler_submit(JobScheduler *scheduler, ScheduledJob *job)
{
    job->ending = JOB_ANSWERED;
    for (size_t i = scheduler->count; i-- > 0;) {
        const ScheduledJob *other = scheduler->jobs[i];
        if (!have_same_page(other, job) || other->channel != job->channel)
            continue;
        if (other->number > job->number)
            job->ending = JOB_CANCELLED;
        else
            stop(scheduler, i, JOB_CANCELLED);
    }
    if (scheduler->count == MAX_JOBS ||
        count_jobs(scheduler, ANY_STAGE, scheduler_have_same_client, job) >= MAX_JOBS / scheduler->client_shares)
        job->ending = JOB_REFUSED;
    if (job->ending == JOB_ANSWERED)
        scheduler->jobs[scheduler->count++] = job;
    else
        job->finish(job);
}

/* Returns the index of the newest background job of the client that has most of them. */
static size_t newest_of_busiest_client(const JobScheduler *scheduler)
{
    size_t chosen = 0, most = 0;
    for (size_t i = 0; i < scheduler->count; i++) {
        const ScheduledJob *job = scheduler->jobs[i];
        const size_t count = job->stage == STAGE_BACKGROUND
                                 ? count_jobs(scheduler, STAGE_BACKGROUND, scheduler_have_same_client, job)
                                 : 0;
        if (count >= most) {
            most = count;
            chosen = i;
        }
    }
    return chosen;
}

static void move_to_background(JobScheduler *scheduler, ScheduledJob *job)
{
    setpriority(PRIO_PGRP, (id_t)job->worker, LOWEST_PRIORITY);
    job->stage = STAGE_BACKGROUND;
    job->deadline = (double)scheduler->workbench->seconds;
    if (count_jobs(scheduler, STAGE_BACKGROUND, NULL, NULL) > MAX_BACKGROUND_JOBS)
        stop(scheduler, newest_of_busiest_client(scheduler), JOB_REFUSED);
}

static void start(JobScheduler *scheduler, size_t index)
{
    ScheduledJob *job = scheduler->jobs[index];
    job->serial = ++scheduler->started;
    const pid_t worker = fork();
    if (worker < 0) {
        finish(scheduler, index, JOB_REFUSED);
        return;
    }
    /* Both processes make the group, since either may be the first to need it. */
    setpgid(worker, worker);
    if (worker == 0)
        worker_main(scheduler->workbench, private_folder_name(scheduler->folder, job->serial).path, job->request,
                    job->answer);
    job->worker = worker;
    job->stage = STAGE_FOREGROUND;
    job->deadline = FOREGROUND_SECONDS;
    if (job->channel >= PAGE_CHANNEL_DIAGRAM)
        move_to_background(scheduler, job);
}

/* Returns the index of the job to start next, or the count of the jobs if none may. A page has at most one place in the
 * foreground. The client that has fewest goes first, and among its jobs the oldest. */
static size_t next_to_start(const JobScheduler *scheduler)
{
    size_t chosen = scheduler->count, fewest = SIZE_MAX;
    if (count_jobs(scheduler, STAGE_FOREGROUND, NULL, NULL) >= FOREGROUND_PLACES_A_CORE * scheduler->cores)
        return chosen;
    for (size_t i = 0; i < scheduler->count && fewest > 0; i++) {
        const ScheduledJob *job = scheduler->jobs[i];
        if (job->stage != STAGE_WAITING || count_jobs(scheduler, STAGE_FOREGROUND, have_same_page, job))
            continue;
        const size_t count = count_jobs(scheduler, STAGE_FOREGROUND, scheduler_have_same_client, job);
        if (count < fewest) {
            fewest = count;
            chosen = i;
        }
    }
    return chosen;
}

static JobEnding ending_of(int status)
{
    switch (WIFEXITED(status) ? WEXITSTATUS(status) : -1) {
    case WORKER_ANSWERED:
        return JOB_ANSWERED;
    case WORKER_OUT_OF_MEMORY:
        return JOB_OUT_OF_MEMORY;
    case WORKER_TOO_LARGE:
        return JOB_TOO_LARGE;
    case WORKER_MALFORMED:
        return JOB_MALFORMED;
    default:
        return JOB_CRASHED;
    }
}

/* Returns false if no child has ended. One that is no worker, such as the browser's opener, is passed over. */
static bool reap(JobScheduler *scheduler)
{
    int status;
    const pid_t child = waitpid(-1, &status, WNOHANG);
    for (size_t i = 0; child > 0 && i < scheduler->count; i++) {
        const ScheduledJob *job = scheduler->jobs[i];
        if (job->worker != child)
            continue;
        kill(-child, SIGKILL);
        private_folder_remove_later(private_folder_name(scheduler->folder, job->serial).path);
        finish(scheduler, i, job->stage == STAGE_STOPPING ? job->ending : ending_of(status));
        break;
    }
    return child > 0;
}

static void pass_deadline(JobScheduler *scheduler, size_t index)
{
    ScheduledJob *job = scheduler->jobs[index];
    if (job->stage == STAGE_FOREGROUND) {
        move_to_background(scheduler, job);
    } else if (job->stage == STAGE_BACKGROUND) {
        stop(scheduler, index, JOB_OUT_OF_TIME);
    } else {
        kill(-job->worker, SIGKILL);
        job->deadline = INFINITY;
    }
}

/* The background jobs of one client go round robin, as many at a time as there are cores. */
static void take_turns(JobScheduler *scheduler)
{
    for (size_t i = 0; i < scheduler->count; i++) {
        ScheduledJob *job = scheduler->jobs[i];
        if (job->stage == STAGE_BACKGROUND && job->spent >= job->turn_end) {
            job->ticket = ++scheduler->tickets;
            job->turn_end = job->spent + TURN_SECONDS;
        }
    }
    for (size_t i = 0; i < scheduler->count; i++) {
        ScheduledJob *job = scheduler->jobs[i];
        if (job->stage == STAGE_BACKGROUND)
            set_paused(job, count_jobs(scheduler, STAGE_BACKGROUND, goes_before, job) >= scheduler->cores);
    }
}

static void keep_time(JobScheduler *scheduler)
{
    const double time = clock_seconds(CLOCK_MONOTONIC);
    for (size_t i = 0; i < scheduler->count; i++)
        if (scheduler->jobs[i]->worker && !scheduler->jobs[i]->is_paused)
            scheduler->jobs[i]->spent += time - scheduler->time;
    scheduler->time = time;
}

static int milliseconds_to_wait(const JobScheduler *scheduler)
{
    double least = INFINITY;
    for (size_t i = 0; i < scheduler->count; i++) {
        const ScheduledJob *job = scheduler->jobs[i];
        if (job->worker)
            least = fmin(least, job->is_paused ? TURN_SECONDS : job->deadline - job->spent);
    }
    return isfinite(least) ? (int)fmin(INT_MAX, ceil(1000 * fmax(0, least))) : -1;
}

int scheduler_advance(JobScheduler *scheduler)
{
    while (reap(scheduler))
        ;
    keep_time(scheduler);
    for (size_t i = 0; i < scheduler->count; i++)
        if (scheduler->jobs[i]->worker && scheduler->jobs[i]->deadline <= scheduler->jobs[i]->spent)
            pass_deadline(scheduler, i);
    for (size_t next; (next = next_to_start(scheduler)) < scheduler->count;)
        start(scheduler, next);
    take_turns(scheduler);
    return milliseconds_to_wait(scheduler);
}

size_t scheduler_watch(const JobScheduler *scheduler, struct pollfd entries[MAX_JOBS])
{
    for (size_t i = 0; i < scheduler->count; i++) {
        const ScheduledJob *job = scheduler->jobs[i];
        entries[i] = (struct pollfd){.fd = job->stage == STAGE_STOPPING ? -1 : job->socket, .events = POLLRDHUP};
    }
    return scheduler->count;
}

void scheduler_notice(JobScheduler *scheduler, const struct pollfd entries[MAX_JOBS])
{
    for (size_t i = scheduler->count; i-- > 0;)
        if (entries[i].revents)
            stop(scheduler, i, JOB_CANCELLED);
}

void scheduler_close(JobScheduler *scheduler)
{
    for (size_t i = scheduler->count; i-- > 0;)
        stop(scheduler, i, JOB_CANCELLED);
    while (scheduler->count) {
        scheduler_advance(scheduler);
        poll(NULL, 0, 1);
    }
    private_folder_remove(scheduler->folder);
}
