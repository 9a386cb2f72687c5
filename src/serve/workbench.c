#include "src/serve/workbench.h"

#include "runtime/base/confinement.h"
#include "runtime/base/i18n.h"
#include "src/cli/folders.h"
#include "src/serve/quotas.h"

#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

const char *workbench_relative_path(const char *folder, const char *path, Arena *arena)
{
    char real[PATH_MAX];
    const char *rest = realpath(path, real) ? path_after_folder(real, folder) : NULL;
    return rest && *rest ? arena_copy_string(arena, rest + 1) : NULL;
}

static bool find_folder(Workbench *workbench, const char *path, Arena *arena, Diagnostics *diagnostics)
{
    char real[PATH_MAX];
    struct stat status;
    if (!realpath(path, real) || stat(real, &status) != 0) {
        diagnose_error(diagnostics, NO_SPAN, _("cannot read %s: %s"), path, strerror(errno));
        return false;
    }
    if (S_ISDIR(status.st_mode) && workbench->is_classroom) {
        diagnose_error(diagnostics, NO_SPAN, _("a classroom hands out one model, and %s is a folder"), path);
        return false;
    }
    if (!S_ISDIR(status.st_mode))
        workbench->model = arena_copy_string(arena, strrchr(real, '/') + 1);
    workbench->folder = arena_copy_string(arena, workbench->model ? dirname(real) : real);
    return true;
}

static void add_option(Workbench *workbench, const char *name, const char *value, Arena *arena)
{
    if (!value)
        return;
    VEC_PUSH(arena, workbench->words, name);
    VEC_PUSH(arena, workbench->words, value);
}

static bool add_file(Workbench *workbench, const char *name, const char *path, Arena *arena, Diagnostics *diagnostics)
{
    const char *relative = workbench_relative_path(workbench->folder, path, arena);
    if (!relative)
        diagnose_error(diagnostics, NO_SPAN, _("there is no file %s in the model's folder or below it"), path);
    add_option(workbench, name, relative, arena);
    return relative != NULL;
}

static bool add_read_options(Workbench *workbench, const ReadOptions *read, Arena *arena, Diagnostics *diagnostics)
{
    if (!workbench->model) {
        const bool has_any = read->encoding || read->data_encoding || read->has_dialect || read->data_files.count ||
                             read->change_files.count;
        if (has_any)
            diagnose_error(diagnostics, NO_SPAN, _("the options for reading a model need the file of a model"));
        return !has_any;
    }
    add_option(workbench, "--encoding", read->encoding, arena);
    add_option(workbench, "--data-encoding", read->data_encoding, arena);
    add_option(workbench, "--dialect", read->has_dialect ? options_dialect_name(read->dialect) : NULL, arena);
    bool found = true;
    for (size_t i = 0; i < read->data_files.count; i++)
        found &= add_file(workbench, "--data", read->data_files.items[i], arena, diagnostics);
    for (size_t i = 0; i < read->change_files.count; i++)
        found &= add_file(workbench, "--changes", read->change_files.items[i], arena, diagnostics);
    return found;
}

bool workbench_prepare(Workbench *workbench, const Options *options, Arena *arena, Diagnostics *diagnostics)
{
    const bool is_classroom = options->listen != NULL;
    *workbench = (Workbench){.is_classroom = is_classroom,
                             .library = folders_library(arena),
                             .examples = folders_examples(arena),
                             .seconds = is_classroom ? CLASSROOM_SECONDS : PERSONAL_SECONDS,
                             .memory = is_classroom ? CLASSROOM_MEMORY : PERSONAL_MEMORY};
    if (options->time_limit)
        workbench->seconds = options->time_limit;
    if (options->memory_limit)
        workbench->memory = options->memory_limit;
    const char *path = options->operand ? options->operand : is_classroom ? NULL : ".";
    return (!path || find_folder(workbench, path, arena, diagnostics)) &&
           add_read_options(workbench, &options->read, arena, diagnostics);
}
