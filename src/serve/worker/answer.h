/* Writes a task's answer. It always has "messages", each with its "severity", its "text" and any "hint". One that has a
 * place also has its "file", and its "start" and "end" as [line, column], counted from 1 and in characters.
 *
 * The JSON is written as a report's is, and not by Jansson, which refuses a text that is not UTF-8. A message may quote
 * such a text from a data file. */
#ifndef IMITAK_SERVE_WORKER_ANSWER_H
#define IMITAK_SERVE_WORKER_ANSWER_H

#include "src/serve/worker/task.h"

/* Between these two, the messages of the task's job are gathered. */
void answer_begin(BrowserTask *task);
void answer_end(BrowserTask *task);

/* Starts a member, and returns the stream to which the caller must write its value. */
FILE *answer_member(const BrowserTask *task, const char *key);

/* These write a whole member. A text may be NULL. */
void answer_text(const BrowserTask *task, const char *key, const char *text);
void answer_flag(const BrowserTask *task, const char *key, bool flag);
void answer_number(const BrowserTask *task, const char *key, double number);
void answer_words(const BrowserTask *task, const char *key, const Words *words);

/* Adds bytes to the payload. They must last until the answer ends. */
void answer_attach(BrowserTask *task, Payload bytes);

/* Writes a JSON array of texts, any of which may be NULL. */
void answer_put_texts(FILE *stream, const char *const *texts, size_t count);

#endif
