/* Gives each job a worker process, and shares the processors among the pages.
 *
 * A job starts in the foreground, where a few places are kept for quick work. If it has not ended soon it moves to the
 * background, at the lowest priority, and frees its place. There the jobs of one client take turns on the cores, and
 * the rest are paused, so that many of them slow no other client. A page has one job in each of its channels, so that a
 * slider cancels the run before it and leaves a fit alone. */
#ifndef IMITAK_SERVE_SCHEDULER_H
#define IMITAK_SERVE_SCHEDULER_H

#include "src/serve/quotas.h"
#include "src/serve/workbench.h"

#include <netinet/in.h>
#include <poll.h>
#include <sys/types.h>

typedef enum {
    JOB_ANSWERED,
    JOB_CANCELLED, /* A newer one took its place, its page hung up, or the server is stopping. */
    JOB_REFUSED,   /* The server is too busy. */
    JOB_OUT_OF_TIME,
    JOB_OUT_OF_MEMORY,
    JOB_TOO_LARGE, /* Its answer is over the limit. */
    JOB_MALFORMED,
    JOB_CRASHED,
} JobEnding;

/* Jobs in the channels from PAGE_CHANNEL_DIAGRAM on are seldom quick, and start in the background. */
typedef enum {
    PAGE_CHANNEL_RUN,
    PAGE_CHANNEL_WHY,
    PAGE_CHANNEL_HELP,
    PAGE_CHANNEL_EDIT,
    PAGE_CHANNEL_STAMP,
    PAGE_CHANNEL_FILE,
    PAGE_CHANNEL_DIAGRAM,
    PAGE_CHANNEL_ANALYSIS,
    PAGE_CHANNEL_DOWNLOAD,
    PAGE_CHANNEL_COUNT
} PageChannel;

typedef struct ScheduledJob ScheduledJob;
struct ScheduledJob {
    /* The caller sets these. */
    struct in6_addr client;
    uint64_t page; /* A page chooses this at random when it is loaded. */
    PageChannel channel;
    uint64_t number;     /* A page counts its requests, which may arrive in another order. */
    int request, answer; /* The worker reads the first of these files, and writes the second. */
    int socket;          /* If the client hangs up here, the job is cancelled. */

    /* It is called once, when `ending` is set and no worker is left. Until then the job must not be moved or freed. */
    void (*finish)(ScheduledJob *job);
    JobEnding ending;

    pid_t worker;    /* It is 0 while the job waits. */
    uint64_t serial; /* This numbers its private folder. */
    enum { STAGE_WAITING, STAGE_FOREGROUND, STAGE_BACKGROUND, STAGE_STOPPING } stage;
    bool is_paused;
    uint64_t ticket; /* In the background, a lower one goes first. */
    double turn_end; /* When it has spent this much, it takes a new ticket. */
    double spent;    /* The worker has had so many seconds in which it was not paused. */
    double deadline; /* When it has spent this much, the job leaves its stage. */
};

typedef struct {
    const Workbench *workbench;
    const char *folder; /* The jobs' private folders are in this one. */
    size_t cores;
    size_t client_shares;         /* One client may have one of so many parts of each limit. */
    ScheduledJob *jobs[MAX_JOBS]; /* They are in the order of their arrival. */
    size_t count;
    uint64_t started, tickets; /* These count the workers and the tickets so far. */
    double time;               /* Each job's `spent` is right as of this time. */
} JobScheduler;

/* Tells whether two jobs have come from one address. */
bool scheduler_have_same_client(const ScheduledJob *a, const ScheduledJob *b);

/* Returns false after an error. */
bool scheduler_open(JobScheduler *scheduler, const Workbench *workbench, bool behind_proxy, Arena *arena,
                    Diagnostics *diagnostics);

/* Ends every job, and waits for the workers. */
void scheduler_close(JobScheduler *scheduler);

/* The job may be finished before this returns. */
void scheduler_submit(JobScheduler *scheduler, ScheduledJob *job);

/* Finishes the jobs whose workers have ended, acts on deadlines and starts what may start. Returns the milliseconds
 * after which it must be called again, or -1. It must also be called after each SIGCHLD and each submission. */
int scheduler_advance(JobScheduler *scheduler);

/* The first fills an entry for poll for each job, and returns their count. The second, which must follow the poll at
 * once, cancels the jobs whose clients have hung up. */
size_t scheduler_watch(const JobScheduler *scheduler, struct pollfd entries[MAX_JOBS]);
void scheduler_notice(JobScheduler *scheduler, const struct pollfd entries[MAX_JOBS]);

#endif
