#include "src/serve/worker/answer.h"

#include "src/report/escape.h"

#include <string.h>

/* Where the private folder is would mean nothing to the user. */
static const char *without_folder(const BrowserTask *task, const char *text)
{
    const char *folder = arena_printf(task->arena, "%s/", task->folder);
    for (const char *at; text && (at = strstr(text, folder));)
        text = arena_printf(task->arena, "%.*s%s", (int)(at - text), text, at + strlen(folder));
    return text;
}

static void put_place(FILE *stream, const char *key, Span place)
{
    fprintf(stream, ",\"%s\":[%zu,%zu]", key, span_line(place), span_column(place));
}

static void take_item(void *data, const Diagnostic *item)
{
    static const char *const severities[] = {
        [SEVERITY_ERROR] = "error", [SEVERITY_WARNING] = "warning", [SEVERITY_NOTE] = "note"};
    BrowserTask *task = data;
    FILE *stream = task->messages.stream;
    fprintf(stream, "%s{\"severity\":\"%s\",\"text\":", task->message_count++ ? "," : "", severities[item->severity]);
    json_put_text(stream, without_folder(task, item->message));
    fputs(",\"hint\":", stream);
    json_put_text(stream, without_folder(task, item->hint));
    if (item->span.source) {
        fputs(",\"file\":", stream);
        json_put_text(stream, item->span.source->name);
        put_place(stream, "start", item->span);
        put_place(stream, "end", (Span){item->span.source, item->span.end, item->span.end});
    }
    putc('}', stream);
}

static void take_text(void *data, Severity severity, const char *text)
{
    take_item(data, &(Diagnostic){severity, .message = text});
}

void answer_begin(BrowserTask *task)
{
    capture_open(&task->messages);
    task->job.request.listener = (MessageListener){take_text, task, take_item};
    putc('{', task->answer);
}

FILE *answer_member(const BrowserTask *task, const char *key)
{
    fprintf(task->answer, "%s\"%s\":", ftell(task->answer) > 1 ? "," : "", key);
    return task->answer;
}

void answer_end(BrowserTask *task)
{
    job_print_diagnostics(&task->job);
    fprintf(answer_member(task, "messages"), "[%s]}\n", capture_close(&task->messages, task->arena));
    for (size_t i = 0; i < task->attachments.count; i++)
        fwrite(task->attachments.items[i].bytes, 1, task->attachments.items[i].length, task->answer);
}

void answer_text(const BrowserTask *task, const char *key, const char *text)
{
    json_put_text(answer_member(task, key), text);
}

void answer_flag(const BrowserTask *task, const char *key, bool flag)
{
    fputs(flag ? "true" : "false", answer_member(task, key));
}

void answer_number(const BrowserTask *task, const char *key, double number)
{
    json_put_number(answer_member(task, key), number);
}

void answer_put_texts(FILE *stream, const char *const *texts, size_t count)
{
    putc('[', stream);
    for (size_t i = 0; i < count; i++) {
        fputs(i ? "," : "", stream);
        json_put_text(stream, texts[i]);
    }
    putc(']', stream);
}

void answer_words(const BrowserTask *task, const char *key, const Words *words)
{
    answer_put_texts(answer_member(task, key), words->items, words->count);
}

void answer_attach(BrowserTask *task, Payload bytes)
{
    VEC_PUSH(task->arena, task->attachments, bytes);
}
