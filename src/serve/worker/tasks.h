/* Declares the tasks, with the members of their requests and answers. An answer that has an error among its messages
 * may lack any other member. */
#ifndef IMITAK_SERVE_WORKER_TASKS_H
#define IMITAK_SERVE_WORKER_TASKS_H

#include "src/serve/worker/task.h"

typedef void BrowserTaskFunction(BrowserTask *task);

/* start.c: "start" translates the page's "texts", and tells of the workbench, its samples and the language's words.
 * "help" explains a "word", or lists them all if that is empty. */
BrowserTaskFunction task_start, task_help;

/* samples.c: "sample" gives the example with this "name", or with "handout" the teacher's model. The answer has a
 * "stamp" of its files. Unless the request is "brief" it also lists those "files", the model first, with their bytes as
 * its payload. */
BrowserTaskFunction task_sample;

/* files.c, for one person only: "list" gives the "names" in the served folder. "open" gives the file with this "name",
 * and its "version". "save" writes the payload under the "name" and gives the new "version", or else says "conflict" if
 * the file exists and is not at the request's "version". */
BrowserTaskFunction task_list, task_open, task_save;

/* files.c: "recode" converts the payload from an "encoding" to UTF-8, or with "back" the other way. */
BrowserTaskFunction task_recode;

/* The rest work on a model, as model_job.h describes.
 *
 * check.c: "check" gives the titles of the "runs", says whether they all "compile", and gives the "files" that they
 * read with their "stamp". For the "chosen" run it gives the "variables", the "sliders" and what else the model has.
 * "stamp" gives that of the files with these "names", as they are now. "put values" gives the "text" with the request's
 * "values" in it, each a pair of a name and a number. */
BrowserTaskFunction task_check, task_stamp, task_put_values;

/* run.c: "run" gives a view with panes as its payload, and the "values" of the sliders that are computed from others.
 * It takes the "width", "rows", "separate" and "earlier" of that view. "export" makes the runs for their XLWRITE. */
BrowserTaskFunction task_run, task_export;

/* why.c: "why" explains a "name" at a "time". It gives the "name" and the "time" that it took, and the "text". */
BrowserTaskFunction task_why;

/* reports.c: "analyse" gives a view of a "command", at a "width", and its "files" and "stamp". For a fit or a search it
 * also gives the "json" of that. "diagram" gives a piece of HTML. "download" gives the file that a "command" writes
 * under this "name", or with "trace" a run's trace. The "name" in the answer tells if the file is partial. */
BrowserTaskFunction task_analyse, task_diagram, task_download;

#endif
