/* A job is a model's file, the changes to make to it, and the places for its results. A front end fills in the request,
 * and then hands the job to run.h or study/study.h, or loads the model for work of its own. The job owns all that it
 * makes, so that work may be left at any point, even when memory runs out. */
#ifndef IMITAK_SESSION_JOB_H
#define IMITAK_SESSION_JOB_H

#include "runtime/run.h"
#include "src/compile/program.h"
#include "src/report/output.h"
#include "src/session/progress.h"
#include "src/session/words.h"
#include "src/study/cluster.h"

/* A zeroed member asks for the default. Whatever the request points to must outlive the job. */
typedef struct {
    const char *path;
    const char *text; /* If it is set, it is the model's text, and the path only names it. */
    FILE *input;      /* If it is set, the model is read from it, and again the path only names it. */
    Program *program; /* If it is set, the model has been read already, and the job only borrows it. */
    ReadOptions read;
    Overrides overrides;
    uint64_t run;           /* It chooses one of the file's runs, counting from 1. With 0 all are made. */
    RunOptions run_options; /* Its diagnostics are not used, since each run gets the job's. */

    FILE *stream;              /* It receives the results, as a table, CSV or JSON. It may be NULL. */
    Format format;             /* This is the stream's format. */
    StreamWidth *stream_width; /* This and the next are as in OutputOptions. */
    const ViewOptions *view;
    Words files;         /* Each receives the results too, in the format that its extension tells. */
    const char *command; /* Reports quote it as the way to repeat the job. It may be NULL. */
    int digits;          /* This and the next are as in OutputOptions. */
    bool splits_figures;

    /* One of these receives the diagnostics as the work goes on. If neither is set they stay in the job's list, and a
     * study only counts its failed runs. */
    FILE *messages;
    MessageListener listener;
    ProgressDisplay progress;
    const Cluster
        *cluster; /* A study or an analysis spreads its runs over it. It is NULL if this process works alone. */

    /* If it is set, it is called once, when a model has compiled and before any file is opened. It returns the flag
     * that takes the place of `run_options.interrupt`. Before that call no file is open, so a signal may simply end the
     * program. */
    const atomic_int *(*catch_interrupts)(void);
} JobRequest;

typedef struct {
    JobRequest request;
    Arena *arena; /* It lasts as long as the job. */
    Diagnostics *diagnostics;

    Program *program; /* It is set by job_read. */

    /* These are set by job_compile, and last until its next call. */
    Arena *model_arena;
    Plan plan;
    Model *model;
} Job;

/* Prepares a job that is zeroed, apart from its request. The request may also be filled in afterwards. */
void job_open(Job *job);

/* Frees all that the job owns, even if job_open ran out of memory. It prints nothing. */
void job_close(Job *job);

/* Reads the model, and checks that it has the run that was asked for. Returns false after an error. */
bool job_read(Job *job);

/* These give the runs that were asked for. The first is counted from 0. */
size_t job_first_run(const Job *job);
size_t job_run_count(const Job *job);

/* Frees the present model, and leaves an empty model_arena. */
void job_forget_model(Job *job);

/* Compiles a run, counted from 0, and prints the diagnostics. Returns NULL after an error. */
Model *job_compile(Job *job, size_t run);

/* Does the same, but the diagnostics go to the given list and nothing is printed. */
Model *job_compile_into(Job *job, size_t run, Diagnostics *diagnostics);

/* Reads the model and compiles the first run that was asked for. Returns NULL after an error. */
Model *job_load(Job *job);

/* These print the diagnostics that are new, after the results so far: the job's own, and those of another list. */
void job_print_diagnostics(Job *job);
void job_print_list(const Job *job, Diagnostics *diagnostics);

/* Does the same for a message that has been turned into text already. */
void job_print_text(const Job *job, Severity severity, const char *text);

/* Calls the request's catch_interrupts, unless that has been done. */
void job_catch_interrupts(Job *job);
bool job_is_interrupted(const Job *job);

#endif
