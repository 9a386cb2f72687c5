/* Makes the job of a task that works on a model. The request has the "model"'s name, its "size" in the payload, where
 * it is in UTF-8, and two lists of options. The "settings" are options of `run`, each a list of its words, and one that
 * the command does not take is passed over. The "words" follow them as they are. */
#ifndef IMITAK_SERVE_WORKER_MODEL_JOB_H
#define IMITAK_SERVE_WORKER_MODEL_JOB_H

#include "src/serve/worker/task.h"

/* Enters the user's folder, and fills in the task's options and its job's request. Options that write files or choose
 * threads are refused. Returns false after an error. */
bool model_job_open(BrowserTask *task, CommandId command);

/* Makes the job write a file of this name in the private folder, and returns its path. */
const char *model_job_add_output(BrowserTask *task, const char *name);

/* Makes the job write its results as a view, whose width the request gives. The caller may add to the options before
 * the work, and must call model_job_attach_view after it. */
ViewOptions *model_job_open_view(BrowserTask *task, Capture *capture);
void model_job_attach_view(BrowserTask *task, Capture *capture);

/* This lists files by their paths from the working folder. */
typedef struct {
    const char *folder;
    Arena *arena;
    Map seen_paths, seen_names;
    Words names;
} FileGatherer;

FileGatherer model_job_gatherer(const BrowserTask *task);

/* Adds a file, unless it is listed already or there is no such file below the folder. */
void model_job_gather(FileGatherer *gatherer, const char *path);

/* Adds the files that the program has read, and those from which it or the model takes data. The model may be NULL. */
void model_job_gather_all(FileGatherer *gatherer, const Program *program, const Model *model);

/* Gives the answer its "files", without the model's own, and a "stamp" that changes whenever one of them does. */
void model_job_answer_files(const BrowserTask *task, const FileGatherer *gatherer);

#endif
