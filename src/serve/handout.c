#include "src/serve/handout.h"

#include "runtime/base/i18n.h"

#include <string.h>
#include <unistd.h>

Program *handout_read(const Workbench *workbench, const char *model, const Words *words, Arena *arena)
{
    const char **list = NEW_ARRAY(arena, const char *, words->count + 1);
    for (size_t i = 0; i < words->count; i++)
        list[i] = words->items[i];
    Diagnostics *ignored = diagnostics_new();
    Options options = {.command = COMMAND_CHECK, .operand = model};
    options_amend(&options, list, ~(OptionSet)0, arena, ignored);
    options.read.library = workbench->library;
    Program *program = program_read(model, &options.read, ignored);
    diagnostics_free(ignored);
    return program;
}

static void check_file(const Workbench *workbench, const char *path, Arena *arena, Diagnostics *diagnostics)
{
    if (access(path, F_OK) != 0 || workbench_relative_path(workbench->library, path, arena))
        return;
    const char *name = workbench_relative_path(workbench->folder, path, arena);
    const bool leaves_folder = *path == '/' || strncmp(path, "../", strlen("../")) == 0;
    if (leaves_folder || !name || *name == '.' || strstr(name, "/."))
        diagnose_warning(
            diagnostics, NO_SPAN,
            _("the students will not get %s, whose path is hidden, absolute, or leaves the model's folder"), path);
}

void handout_check(const Workbench *workbench, Arena *arena, Diagnostics *diagnostics)
{
    if (!workbench->is_classroom || !workbench->model || chdir(workbench->folder) != 0)
        return;
    Program *program = handout_read(workbench, workbench->model, &workbench->words, arena);
    if (!program)
        return;
    size_t count;
    const Source *const *sources = program_sources(program, &count);
    for (size_t i = 0; i < count; i++)
        check_file(workbench, sources[i]->name, arena, diagnostics);
    const DataPaths paths = program_data_paths(program, arena);
    for (size_t i = 0; i < paths.count; i++)
        check_file(workbench, paths.items[i], arena, diagnostics);
    program_free(program);
}
