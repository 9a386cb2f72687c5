#include "src/serve/worker/task.h"

#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "src/report/file.h"
#include "src/serve/quotas.h"
#include "src/serve/worker/worker.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MAX_NAME_BYTES = 1024, MAX_FOLDER_DEPTH = 16 };

_Noreturn void task_refuse(void)
{
    _exit(WORKER_MALFORMED);
}

const char *task_text(const BrowserTask *task, const char *key)
{
    const char *text = json_string_value(json_object_get(task->request, key));
    if (!text)
        task_refuse();
    return text;
}

bool task_flag(const BrowserTask *task, const char *key)
{
    return json_is_true(json_object_get(task->request, key));
}

double task_number(const BrowserTask *task, const char *key)
{
    return json_number_value(json_object_get(task->request, key));
}

Payload task_take_bytes(BrowserTask *task, const json_t *count)
{
    const size_t length = (size_t)json_integer_value(count);
    if (!json_is_integer(count) || length > task->rest.length)
        task_refuse();
    const Payload taken = {task->rest.bytes, length};
    task->rest = (Payload){task->rest.bytes + length, task->rest.length - length};
    return taken;
}

static bool is_plain_name(const char *name)
{
    size_t depth = 0;
    for (const char *at = name; *at; at++) {
        const bool starts_part = at == name || at[-1] == '/';
        depth += starts_part;
        if ((unsigned char)*at < ' ' || (starts_part && (*at == '.' || *at == '/')) || (*at == '/' && !at[1]))
            return false;
    }
    return *name && strlen(name) <= MAX_NAME_BYTES && depth <= MAX_FOLDER_DEPTH;
}

bool task_check_name(const BrowserTask *task, const char *name)
{
    if (is_plain_name(name))
        return true;
    diagnose_error(task->job.diagnostics, NO_SPAN, _("the workbench cannot have a file named \"%s\""), name);
    diagnose_hint(task->job.diagnostics, _("no part of a name may be empty or start with a dot"));
    return false;
}

void task_make_folders(const BrowserTask *task, const char *path)
{
    for (const char *slash = path; (slash = strchr(slash, '/')); slash++)
        mkdir(arena_text(task->arena, path, (size_t)(slash - path)), S_IRWXU | S_IRWXG | S_IRWXO);
}

Payload task_report_unreadable(const BrowserTask *task, const char *path, const char *cause)
{
    diagnose_error(task->job.diagnostics, NO_SPAN, _("cannot read %s: %s"), path, cause);
    return (Payload){0};
}

Payload task_read_file(const BrowserTask *task, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return task_report_unreadable(task, path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return task_report_unreadable(task, path, _("it is not an ordinary file"));
    if (status.st_size > MAX_ANSWER_BYTES)
        return task_report_unreadable(task, path,
                                      arena_printf(task->arena, _("it is larger than %d MiB"), MAX_ANSWER_BYTES >> 20));
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return task_report_unreadable(task, path, strerror(errno));
    char *bytes = arena_alloc(task->arena, (size_t)status.st_size + 1, 1);
    const size_t length = fread(bytes, 1, (size_t)status.st_size, stream);
    const Payload file =
        ferror(stream) ? task_report_unreadable(task, path, strerror(errno)) : (Payload){bytes, length};
    fclose(stream);
    return file;
}

static bool unpack(BrowserTask *task, const json_t *file)
{
    const char *name = json_string_value(json_object_get(file, "name"));
    const Payload content = task_take_bytes(task, json_object_get(file, "size"));
    if (!task_check_name(task, name ? name : ""))
        return false;
    task_make_folders(task, name);
    FILE *stream = fopen(name, "wxe");
    const bool is_written = stream && fwrite(content.bytes, 1, content.length, stream) == content.length;
    if (stream && fclose(stream) == 0 && is_written)
        return true;
    file_report(task->job.diagnostics, name, strerror(errno));
    return false;
}

bool task_enter_folder(BrowserTask *task)
{
    const bool is_private = task->workbench->is_classroom;
    const char *folder = is_private ? arena_printf(task->arena, "%s/files", task->folder) : task->workbench->folder;
    const json_t *files = json_object_get(task->request, "files");
    if (json_array_size(files) > (is_private ? MAX_FILES : 0))
        task_refuse();
    if ((is_private && mkdir(folder, S_IRWXU) != 0) || chdir(folder) != 0) {
        task_report_unreadable(task, folder, strerror(errno));
        return false;
    }
    confinement_begin(task->workbench->library);
    for (size_t i = 0; i < json_array_size(files); i++)
        if (!unpack(task, json_array_get(files, i)))
            return false;
    return true;
}
