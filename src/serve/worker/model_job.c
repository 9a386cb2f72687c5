#include "src/serve/worker/model_job.h"

#include "runtime/base/confinement.h"
#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "src/command/command.h"
#include "src/command/command_line.h"
#include "src/report/file.h"
#include "src/report/format/view.h"
#include "src/serve/quotas.h"
#include "src/serve/worker/answer.h"
#include "src/session/overwrite.h"

#include <inttypes.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MIN_VIEW_WIDTH = 300, MAX_VIEW_WIDTH = 2000 };

static const OptionSet refused_options =
    OPTION_BIT(OPTION_OUTPUT) | OPTION_BIT(OPTION_SPLIT) | OPTION_BIT(OPTION_TRACE) | OPTION_BIT(OPTION_SAVE) |
    OPTION_BIT(OPTION_FORMAT) | OPTION_BIT(OPTION_THREADS) | OPTION_BIT(OPTION_HELP) | OPTION_BIT(OPTION_VERSION);

static void add_words(Words *words, const json_t *array, Arena *arena)
{
    for (size_t i = 0; i < json_array_size(array); i++) {
        const char *word = json_string_value(json_array_get(array, i));
        if (!word)
            task_refuse();
        VEC_PUSH(arena, *words, word);
    }
}

static bool takes_option(CommandId command, const char *word)
{
    for (const OptionRow *row = option_rows; word && strncmp(word, "--", 2) == 0 && row->name; row++)
        if (option_is_for(row, command) && strcmp(word + 2, row->name) == 0)
            return true;
    return false;
}

/* The list ends with NULL. A setting that `run` does not take either is kept, so that it gets its error. */
static Words words_of(const BrowserTask *task, CommandId command)
{
    const json_t *settings = json_object_get(task->request, "settings");
    Words words = {0};
    for (size_t i = 0; i < json_array_size(settings); i++) {
        const json_t *setting = json_array_get(settings, i);
        const char *option = json_string_value(json_array_get(setting, 0));
        if (takes_option(command, option) || !takes_option(COMMAND_RUN, option))
            add_words(&words, setting, task->arena);
    }
    add_words(&words, json_object_get(task->request, "words"), task->arena);
    VEC_PUSH(task->arena, words, NULL);
    return words;
}

/* A report says how to get the same on the command line. */
static const char *command_line_of(const BrowserTask *task)
{
    Options whole = {0};
    VEC_PUSH(task->arena, whole.call, command_rows[task->options.command].name);
    VEC_PUSH(task->arena, whole.call, task->options.operand);
    for (size_t i = 0; i < task->options.call.count; i++)
        VEC_PUSH(task->arena, whole.call, task->options.call.items[i]);
    return command_line_as_typed(&whole, task->arena);
}

bool model_job_open(BrowserTask *task, CommandId command)
{
    Options *options = &task->options;
    Job *job = &task->job;
    const Payload text = task_take_bytes(task, json_object_get(task->request, "size"));
    *options = (Options){.command = command, .operand = task_text(task, "model")};
    if (!task_check_name(task, options->operand) || !task_enter_folder(task) ||
        !options_amend(options, words_of(task, command).items, ~refused_options, task->arena, job->diagnostics))
        return false;
    if (task->workbench->is_classroom)
        task_make_folders(task, options->operand);
    clock_gettime(CLOCK_REALTIME, &task->entered);
    options->threads = task->workbench->is_classroom ? CLASSROOM_THREADS : 0;
    options->read.library = task->workbench->library;
    options->read.text_is_utf8 = true;

    const MessageListener listener = job->request.listener;
    job->request = command_request(options);
    job->request.listener = listener;
    job->request.command = command_line_of(task);
    job->request.input = fmemopen((void *)text.bytes, text.length, "r");
    if (!job->request.input)
        memory_exhausted();
    return true;
}

const char *model_job_add_output(BrowserTask *task, const char *name)
{
    const char *path = arena_printf(task->arena, "%s/%s", task->folder, name);
    VEC_PUSH(task->arena, task->options.outputs, path);
    task->job.request.files = task->options.outputs;
    return path;
}

ViewOptions *model_job_open_view(BrowserTask *task, Capture *capture)
{
    ViewOptions *view = NEW(task->arena, ViewOptions);
    view->width = fmin(fmax(round(task_number(task, "width")), MIN_VIEW_WIDTH), MAX_VIEW_WIDTH);
    task->job.request.view = view;
    task->job.request.format = FORMAT_VIEW;
    task->job.request.stream = capture_open(capture);
    return view;
}

void model_job_attach_view(BrowserTask *task, Capture *capture)
{
    const char *text = capture_close(capture, task->arena);
    task->job.request.stream = NULL;
    answer_attach(task, (Payload){text, strlen(text)});
}

FileGatherer model_job_gatherer(const BrowserTask *task)
{
    return (FileGatherer){.folder = getcwd(NULL, 0), .arena = task->arena};
}

static bool is_new(Map *seen, const char *key, Arena *arena)
{
    if (map_get(seen, key))
        return false;
    map_put(seen, arena, arena_copy_string(arena, key), seen);
    return true;
}

/* A file keeps the name by which the model reads it, even if that is a link. The path must not climb out of its folder.
 */
static const char *without_dots(const char *path, Arena *arena)
{
    char *name = arena_alloc(arena, strlen(path) + 2, 1), *end = name;
    for (char *rest = arena_text(arena, path, strlen(path)), *part; (part = strsep(&rest, "/"));)
        if (strcmp(part, "..") == 0)
            end = memrchr(name, '/', (size_t)(end - name));
        else if (*part && strcmp(part, ".") != 0)
            end = stpcpy(stpcpy(end, "/"), part);
    return arena_text(arena, name + 1, end > name ? (size_t)(end - name - 1) : 0);
}

void model_job_gather(FileGatherer *gatherer, const char *path)
{
    Arena *arena = gatherer->arena;
    if (!is_new(&gatherer->seen_paths, path, arena) || !confinement_allows(path))
        return;
    struct stat status;
    const bool is_file = stat(path, &status) == 0 && S_ISREG(status.st_mode);
    const char *name = is_file ? workbench_relative_path(gatherer->folder, path, arena) : NULL;
    name = name && *path != '/' ? without_dots(path, arena) : name;
    if (name && is_new(&gatherer->seen_names, name, arena))
        VEC_PUSH(arena, gatherer->names, name);
}

void model_job_gather_all(FileGatherer *gatherer, const Program *program, const Model *model)
{
    size_t count;
    const Source *const *sources = program_sources(program, &count);
    for (size_t i = 0; i < count; i++)
        model_job_gather(gatherer, sources[i]->name);
    const DataPaths paths = overwrite_data_paths(program, model, gatherer->arena);
    for (size_t i = 0; i < paths.count; i++)
        model_job_gather(gatherer, paths.items[i]);
}

static bool has_changed_since(const char *name, struct timespec time)
{
    struct stat status;
    return stat(name, &status) != 0 || status.st_ctim.tv_sec > time.tv_sec ||
           (status.st_ctim.tv_sec == time.tv_sec && status.st_ctim.tv_nsec > time.tv_nsec);
}

/* A file that has changed during the job may have been read as it was before, so it gives a stamp that no other has. */
void model_job_answer_files(const BrowserTask *task, const FileGatherer *gatherer)
{
    Words names = {0};
    uint64_t stamp = 0;
    for (size_t i = 0; i < gatherer->names.count; i++) {
        const char *name = gatherer->names.items[i];
        if (strcmp(name, task->options.operand) == 0)
            continue;
        VEC_PUSH(task->arena, names, name);
        stamp = hash_number(stamp, has_changed_since(name, task->entered) ? (uint64_t)getpid() : file_digest(name));
    }
    answer_words(task, "files", &names);
    answer_text(task, "stamp", arena_printf(task->arena, "%" PRIx64, stamp));
}
