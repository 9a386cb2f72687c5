/* A session is the REPL without its terminal. It is given lines, and writes results and messages to two streams. */
#ifndef IMITAK_SESSION_REPL_SESSION_H
#define IMITAK_SESSION_REPL_SESSION_H

#include "runtime/run.h"
#include "src/compile/program.h"
#include "src/report/output.h"
#include "src/session/words.h"

typedef struct Session Session;

/* Whatever the options point to must outlive the session. */
typedef struct {
    FILE *out, *err;        /* Results go to the first, and diagnostics and notices to the second. */
    StreamWidth *out_width; /* :plot fits its charts to the answer. It may be NULL. */
    int digits;             /* It is as in OutputOptions. */
    ReadOptions read;
    Overrides overrides;
    size_t run;             /* This selects one of the model's runs, counted from 0. */
    RunOptions run_options; /* Its interrupt flag also stops the session's own long commands. */
    bool interactive; /* A person is typing, so each statement is applied at once, and notices say what was done. */
    bool no_files;    /* The commands that name a file are refused. */

    /* Asks a question, and returns whether the answer is yes. If it is NULL, the session goes ahead without asking,
     * except that it refuses to save over a file that another program has changed. */
    bool (*confirm)(const char *question);
} SessionOptions;

/* The session starts with an empty model. */
Session *session_new(const SessionOptions *options);

/* Does nothing if `session` is NULL. */
void session_free(Session *session);

/* Replaces the model with `text`, which is the content of the file `path` in UTF-8. Returns false if the model has
 * errors, but keeps it even then, so that the user can fix it. */
bool session_load_text(Session *session, const char *path, const char *text);

/* Loads the model of a paused run from `source`, and brings the session to the same step with the same answers and
 * changes. Returns false if it cannot. */
bool session_load_paused_run(Session *session, const Source *source, const Run *run);

/* Applies to the run that was given to session_load_paused_run the changes that :set has since made at that run's step.
 */
void session_apply_changes(const Session *session, Run *run);

/* Executes one line, given without its line end, or stores it if it leaves a statement unfinished. Returns false after
 * printing an error. Unless the session is interactive, the error in a statement for a large model may be reported only
 * at a later line. */
bool session_execute(Session *session, const char *line);

/* Tells whether a statement is unfinished, so that the next line will continue it. */
bool session_is_continuing(const Session *session);

/* Discards the unfinished statement, if there is one. */
void session_cancel(Session *session);

bool session_has_quit(const Session *session);

/* Call this at the end of the input. It executes the last statement and, unless the session is interactive, reports
 * what the model still lacks. Returns false if that or any earlier line failed. */
bool session_finish(Session *session);

/* Returns the current run, or NULL if none has started. */
const Run *session_run(const Session *session);

/* Returns the time that the run has reached, which is that of an event after :next. The run must have started. */
double session_time(const Session *session);

/* Tells whether the word that is being typed is the name of a file, which the caller must then complete itself.
 * `before` is the line up to that word. */
bool session_wants_file(const char *before, Arena *arena);

/* Tells whether a line ends inside a name in backquotes. The word to complete is then all that follows the backquote.
 */
bool session_is_in_backquotes(const char *before);

/* Returns the words that start with `word` and may follow `before`. */
Words session_complete(const Session *session, const char *before, const char *word, Arena *arena);

#endif
