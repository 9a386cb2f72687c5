/* What a page needs to know once, and the help that it asks for. */
#include "src/serve/worker/tasks.h"

#include "runtime/base/i18n.h"
#include "runtime/base/memory.h"
#include "src/serve/quotas.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/samples.h"
#include "src/session/help.h"
#include "src/session/topics.h"
#include "stdlib/builtin.h"

#include <string.h>

static void put_translations(const BrowserTask *task)
{
    const json_t *texts = json_object_get(task->request, "texts");
    Words translations = {0};
    for (size_t i = 0; i < json_array_size(texts); i++) {
        const char *text = json_string_value(json_array_get(texts, i));
        VEC_PUSH(task->arena, translations, text && *text ? _(text) : "");
    }
    answer_words(task, "texts", &translations);
}

typedef struct {
    FILE *stream;
    size_t count;
} VocabularyWriter;

/* An entry is the word, its kind, its usage and its help. The last two may be null. */
static void put_entry(VocabularyWriter *writer, const char *word, const char *kind, const char *usage, const char *help)
{
    const char *const texts[] = {word, kind, usage, help ? _(help) : NULL};
    fputs(writer->count++ ? "," : "", writer->stream);
    answer_put_texts(writer->stream, texts, COUNT_OF(texts));
}

static void put_functions(VocabularyWriter *writer, Arena *arena)
{
    for (const Family *const *family = builtin_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++) {
            const Builtin *builtin = &(*family)->builtins[i];
            for (char *rest = arena_text(arena, builtin->names, strlen(builtin->names)); rest;)
                put_entry(writer, strsep(&rest, " "), "function", builtin_usage(arena, builtin), builtin->help);
        }
}

static void put_topics(VocabularyWriter *writer)
{
    const char *words[MAX_TOPIC_WORDS];
    for (const Topic *topic = topics; topic->help; topic++)
        for (size_t i = 0, count = topic_words(topic, words); i < count; i++)
            put_entry(writer, words[i], topic->keyword ? "statement" : "quantity", NULL, topic->help);
}

static void put_other_keywords(VocabularyWriter *writer)
{
    for (const KeywordRow *row = keyword_rows; row->keyword; row++) {
        const bool is_other = row->place != PLACE_STATEMENT && row->place != PLACE_CARD && row->place != PLACE_INDEX;
        for (Language language = 0; is_other && language < LANGUAGE_COUNT; language++)
            if (row->words[language])
                put_entry(writer, row->words[language], "keyword", NULL, NULL);
    }
}

static void put_vocabulary(const BrowserTask *task)
{
    VocabularyWriter writer = {answer_member(task, "vocabulary"), 0};
    putc('[', writer.stream);
    put_functions(&writer, task->arena);
    put_topics(&writer);
    put_other_keywords(&writer);
    putc(']', writer.stream);
}

void task_start(BrowserTask *task)
{
    const Workbench *workbench = task->workbench;
    answer_text(task, "folder", workbench->is_classroom ? NULL : workbench->folder);
    answer_text(task, "model", workbench->model);
    answer_words(task, "words", &workbench->words);
    answer_number(task, "seconds", (double)workbench->seconds);
    answer_number(task, "memory", (double)workbench->memory);
    answer_number(task, "requestBytes", MAX_REQUEST_BYTES);
    answer_number(task, "answerBytes", MAX_ANSWER_BYTES);
    answer_number(task, "fileCount", MAX_FILES);
    put_translations(task);
    samples_list(task);
    put_vocabulary(task);
}

void task_help(BrowserTask *task)
{
    const char *word = task_text(task, "word");
    Capture capture;
    FILE *stream = capture_open(&capture);
    if (*word)
        help_explain(stream, task->arena, word, task->job.diagnostics);
    else
        help_list_all(stream, task->arena);
    answer_text(task, "text", capture_close(&capture, task->arena));
}
