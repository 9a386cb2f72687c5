/* The files of the served folder. Only those that are named as models and data are listed, opened and saved. A version
 * is a hash of a file's bytes. */
#include "src/serve/worker/tasks.h"

#include "runtime/base/confinement.h"
#include "runtime/base/encoding.h"
#include "runtime/base/i18n.h"
#include "src/report/file.h"
#include "src/serve/quotas.h"
#include "src/serve/worker/answer.h"
#include "stdlib/data/supplied.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <string.h>
#include <strings.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

/* A home folder may hold millions of files, of which only so many are looked at. */
enum { MAX_VISITED = 50000 };

static bool is_model_or_data(const BrowserTask *task, const char *name)
{
    return path_tells_dialect(name) || data_file_is_known(name) || strcasecmp(file_extension(name), ".cin") == 0 ||
           (task->workbench->model && strcmp(name, task->workbench->model) == 0);
}

static bool enter_served_folder(BrowserTask *task)
{
    if (task->workbench->is_classroom)
        task_refuse();
    return task_enter_folder(task);
}

typedef struct {
    Words folders, names; /* Each folder is empty, or ends with a slash. */
    size_t visited;
    bool is_cut;
} FolderSearch;

/* A link to a folder is not followed, so the search cannot go in a circle. */
static void search_folder(const BrowserTask *task, FolderSearch *search, const char *folder)
{
    DIR *entries = opendir(*folder ? folder : ".");
    for (const struct dirent *entry; entries && !search->is_cut && (entry = readdir(entries));) {
        const size_t length = strlen(entry->d_name);
        if (*entry->d_name == '.' || encoding_valid_length(entry->d_name, length) != length)
            continue;
        const char *name = arena_printf(task->arena, "%s%s", folder, entry->d_name);
        if (entry->d_type == DT_DIR)
            VEC_PUSH(task->arena, search->folders, arena_printf(task->arena, "%s/", name));
        else if (is_model_or_data(task, name) && confinement_finds(name))
            VEC_PUSH(task->arena, search->names, name);
        search->is_cut = ++search->visited == MAX_VISITED || search->names.count == MAX_FILES;
    }
    if (entries)
        closedir(entries);
}

/* The search is breadth first, so it is the deepest files that a limit leaves out. */
void task_list(BrowserTask *task)
{
    if (!enter_served_folder(task))
        return;
    FolderSearch search = {0};
    VEC_PUSH(task->arena, search.folders, "");
    for (size_t i = 0; i < search.folders.count && !search.is_cut; i++)
        search_folder(task, &search, search.folders.items[i]);
    answer_words(task, "names", &search.names);
    answer_flag(task, "cut", search.is_cut);
}

/* A model may read the library, but a link must not let a page write there. */
static bool is_in_library(const BrowserTask *task, const char *name)
{
    const char *library = task->workbench->library;
    char *part = arena_printf(task->arena, "./%s", name);
    while (access(part, F_OK) != 0 && strchr(part, '/'))
        *strrchr(part, '/') = '\0';
    return file_is_same(part, library) || workbench_relative_path(library, part, task->arena);
}

/* Returns why the page may not have the file, or NULL if it may. A link must lead to such a file too. */
static const char *refusal_reason(const BrowserTask *task, const char *name)
{
    if (!confinement_allows(name))
        return confinement_cause();
    struct stat status;
    const bool exists = lstat(name, &status) == 0;
    const char *target = exists ? workbench_relative_path(task->workbench->folder, name, task->arena) : name;
    if (!target)
        return confinement_cause();
    if (!is_model_or_data(task, name) || !is_model_or_data(task, target))
        return _("its name does not end as that of a model or of data does, such as .imt, .mdl or .csv");
    if (exists && (stat(name, &status) != 0 || !S_ISREG(status.st_mode)))
        return _("it is not an ordinary file");
    return NULL;
}

static const char *version_of(const BrowserTask *task, const char *path)
{
    return arena_printf(task->arena, "%" PRIx64, file_digest(path));
}

/* The version is taken first, so that if the file changes meanwhile the next save finds a conflict. A file that does
 * not exist has none. */
void task_open(BrowserTask *task)
{
    const char *name = task_text(task, "name");
    if (!enter_served_folder(task) || !task_check_name(task, name))
        return;
    const char *cause = refusal_reason(task, name);
    if (cause) {
        task_report_unreadable(task, name, cause);
    } else if (access(name, F_OK) == 0) {
        answer_text(task, "version", version_of(task, name));
        const Payload content = task_read_file(task, name);
        if (content.bytes)
            answer_attach(task, content);
    }
}

/* The old file is looked at as late as can be, and the lock keeps another worker from saving between that and the
 * renaming. It lasts until the worker ends. A file system that has no locks goes without. */
static void replace_if_unchanged(const BrowserTask *task, OutputFile *file)
{
    const char *expected = json_string_value(json_object_get(task->request, "version"));
    const char *version = version_of(task, file->path);
    const int folder = open(".", O_RDONLY | O_CLOEXEC);
    if (folder >= 0)
        flock(folder, LOCK_EX);
    const char *present = access(file->name, F_OK) == 0 ? version_of(task, file->name) : version;
    if (strcmp(present, version) != 0 && !(expected && strcmp(present, expected) == 0)) {
        file_discard(file);
        answer_flag(task, "conflict", true);
    } else if (file_close(file, true)) {
        answer_text(task, "version", version);
    }
}

void task_save(BrowserTask *task)
{
    const char *name = task_text(task, "name");
    if (!enter_served_folder(task) || !task_check_name(task, name))
        return;
    const char *cause = refusal_reason(task, name);
    if (cause || is_in_library(task, name)) {
        file_report(task->job.diagnostics, name, cause ? cause : confinement_cause());
        return;
    }
    task_make_folders(task, name);
    OutputFile *file = file_open(name, NULL, 0, task->job.diagnostics);
    if (!file)
        return;
    fwrite(task->rest.bytes, 1, task->rest.length, file->stream);
    fflush(file->stream);
    if (file_check(file) && fsync(fileno(file->stream)) != 0)
        file->error = errno;
    if (!file->error)
        replace_if_unchanged(task, file);
    else
        file_close(file, true);
}

void task_recode(BrowserTask *task)
{
    const char *encoding = task_text(task, "encoding");
    const bool is_back = task_flag(task, "back");
    const Recoded result = (is_back ? encoding_encode : encoding_decode)(task->rest.bytes, task->rest.length, encoding);
    if (!result.text)
        diagnose_error(task->job.diagnostics, NO_SPAN, _("%s %s: there is no such encoding"), "--encoding", encoding);
    else if (result.whole)
        answer_attach(task, (Payload){result.text, result.length});
    else if (is_back)
        diagnose_error(task->job.diagnostics, NO_SPAN, _("the text has a character that %s lacks"), encoding);
    else
        diagnose_error(task->job.diagnostics, NO_SPAN, _("the file is not a text in %s"), encoding);
}
