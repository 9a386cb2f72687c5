/* A task is the work of one job. Its request is a line of JSON and then a payload of raw bytes, and so is its answer.
 * The request's "task" names it, and its "language" is that of the messages. tasks.h lists the other members. */
#ifndef IMITAK_SERVE_WORKER_TASK_H
#define IMITAK_SERVE_WORKER_TASK_H

#include "src/report/capture.h"
#include "src/serve/workbench.h"
#include "src/session/job.h"

#include <jansson.h>
#include <time.h>

typedef struct {
    const char *bytes;
    size_t length;
} Payload;

/* Nothing in a task is freed, since the process ends with it. */
typedef struct {
    const Workbench *workbench;
    const char *folder; /* It is private, and is removed after the job. */
    Arena *arena;

    json_t *request;
    Payload rest; /* This is the part of the request's payload that has not been taken. */

    struct timespec entered; /* The user's files were first looked at after this time. */
    Options options;
    Job job; /* Every task has its diagnostics, which become the messages of the answer. */

    FILE *answer;
    Capture messages;
    size_t message_count;
    VEC(Payload) attachments; /* These make up the payload of the answer. */
} BrowserTask;

/* Ends the process, for a request that our page would never send. */
_Noreturn void task_refuse(void);

/* These return a member of the request. The first refuses it if there is no such text, and the others give false or 0.
 */
const char *task_text(const BrowserTask *task, const char *key);
bool task_flag(const BrowserTask *task, const char *key);
double task_number(const BrowserTask *task, const char *key);

/* Takes as many bytes from the request's payload as the JSON number says. */
Payload task_take_bytes(BrowserTask *task, const json_t *count);

/* Returns false, with an error, unless the name is a plain relative path, no part of which is hidden. */
bool task_check_name(const BrowserTask *task, const char *name);

/* Makes the folders that a relative path needs, as far as it can. */
void task_make_folders(const BrowserTask *task, const char *path);

/* Reports why a file cannot be read, and returns a payload whose bytes are NULL. */
Payload task_report_unreadable(const BrowserTask *task, const char *path, const char *cause);

/* Reads a whole file. Its bytes are NULL after an error. */
Payload task_read_file(const BrowserTask *task, const char *path);

/* Goes to the folder in which the user's files are, and confines the process to it. In a classroom that is a private
 * one, which is filled with the request's "files". Each has a "name", and its "size" in the payload. Returns false
 * after an error. */
bool task_enter_folder(BrowserTask *task);

#endif
