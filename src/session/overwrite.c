#include "src/session/overwrite.h"

#include "runtime/base/i18n.h"
#include "src/report/file.h"

DataPaths overwrite_data_paths(const Program *program, const Model *model, Arena *arena)
{
    DataPaths paths = program_data_paths(program, arena);
    for (size_t i = 0; model && i < model->system.files_read.count; i++)
        VEC_PUSH(arena, paths, model->system.files_read.items[i]);
    return paths;
}

bool overwrite_is_allowed(const Program *program, const Model *model, const char *path, Diagnostics *diagnostics)
{
    Arena *arena = arena_new();
    const DataPaths paths = overwrite_data_paths(program, model, arena);
    bool read = false;
    for (size_t i = 0; i < paths.count && !read; i++)
        read = file_is_same(path, paths.items[i]);
    arena_free(arena);
    if (read)
        diagnose_error(diagnostics, NO_SPAN, _("will not write over \"%s\": the model reads its data from it"), path);
    return !read;
}
