#include "src/serve/worker/samples.h"

#include "runtime/base/confinement.h"
#include "runtime/base/hash.h"
#include "src/report/escape.h"
#include "src/report/file.h"
#include "src/serve/handout.h"
#include "src/serve/worker/answer.h"
#include "src/serve/worker/model_job.h"
#include "src/serve/worker/tasks.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

static int is_model(const struct dirent *entry)
{
    return *entry->d_name != '.' && path_tells_dialect(entry->d_name);
}

static Words example_names(const BrowserTask *task)
{
    Words names = {0};
    struct dirent **entries;
    const int count = scandir(task->workbench->examples, &entries, is_model, alphasort);
    for (int i = 0; i < count; i++)
        VEC_PUSH(task->arena, names, entries[i]->d_name);
    return names;
}

/* Each example has its title on its first line, after an asterisk. */
static const char *title_of(const BrowserTask *task, const char *name)
{
    const char *text = task_read_file(task, arena_printf(task->arena, "%s/%s", task->workbench->examples, name)).bytes;
    if (!text || *text != '*')
        return NULL;
    text += strspn(text, "* ");
    return arena_text(task->arena, text, strcspn(text, "\r\n"));
}

void samples_list(const BrowserTask *task)
{
    const Words names = example_names(task);
    FILE *stream = answer_member(task, "examples");
    putc('[', stream);
    for (size_t i = 0; i < names.count; i++) {
        fputs(i ? "," : "", stream);
        answer_put_texts(stream, (const char *[]){names.items[i], title_of(task, names.items[i])}, 2);
    }
    putc(']', stream);
}

static bool has_word(const Words *words, const char *word)
{
    for (size_t i = 0; i < words->count; i++)
        if (strcmp(words->items[i], word) == 0)
            return true;
    return false;
}

static void put_files(BrowserTask *task, const Words *files)
{
    FILE *stream = answer_member(task, "files");
    putc('[', stream);
    for (size_t i = 0; i < files->count; i++) {
        const Payload content = task_read_file(task, files->items[i]);
        if (!content.bytes)
            break;
        fprintf(stream, "%s{\"size\":%zu,\"name\":", i ? "," : "", content.length);
        json_put_text(stream, files->items[i]);
        putc('}', stream);
        answer_attach(task, content);
    }
    putc(']', stream);
}

void task_sample(BrowserTask *task)
{
    const Workbench *workbench = task->workbench;
    const bool is_handout = task_flag(task, "handout");
    const char *folder = is_handout ? workbench->folder : workbench->examples;
    const char *model = is_handout ? workbench->model : task_text(task, "name");
    const Words examples = example_names(task);
    if (is_handout ? !model : !has_word(&examples, model))
        task_refuse();
    if (!task_check_name(task, model))
        return;
    if (chdir(folder) != 0 || access(model, R_OK) != 0) {
        task_report_unreadable(task, model, strerror(errno));
        return;
    }
    confinement_begin(workbench->library);
    FileGatherer files = model_job_gatherer(task);
    const Program *program = handout_read(workbench, model, is_handout ? &workbench->words : &(Words){0}, task->arena);
    model_job_gather(&files, model);
    if (program)
        model_job_gather_all(&files, program, NULL);
    /* An example that is meant to be fitted has its observations under its own name. */
    if (!is_handout)
        model_job_gather(&files, arena_printf(task->arena, "%.*s.csv", (int)(file_extension(model) - model), model));
    uint64_t stamp = 0;
    for (size_t i = 0; i < files.names.count; i++)
        stamp = hash_number(stamp, file_digest(files.names.items[i]));
    answer_text(task, "stamp", arena_printf(task->arena, "%" PRIx64, stamp));
    if (!task_flag(task, "brief"))
        put_files(task, &files.names);
}
