/* The build puts a folder `share` beside the program. An installation has none there, and keeps the same files at the
 * paths that the Makefile gives relative to the program's folder. */
#include "src/cli/folders.h"

#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <unistd.h>

static const char *find(Arena *arena, const char *in_build_tree, const char *when_installed)
{
    char program[PATH_MAX];
    const char *folder = realpath("/proc/self/exe", program) ? dirname(program) : BINDIR;
    const char *path = arena_printf(arena, "%s/%s", folder, in_build_tree);
    if (access(path, F_OK) != 0)
        path = arena_printf(arena, "%s/%s", folder, when_installed);
    char plain[PATH_MAX]; /* Messages show the path, so it should have no "..". */
    return realpath(path, plain) ? arena_printf(arena, "%s", plain) : path;
}

const char *folders_library(Arena *arena)
{
    return find(arena, "share/imitak", BINDIR_TO_PKGDATADIR);
}

const char *folders_locale(Arena *arena)
{
    return find(arena, "share/locale", BINDIR_TO_LOCALEDIR);
}

const char *folders_examples(Arena *arena)
{
    return find(arena, "share/examples", arena_printf(arena, "%s/examples", BINDIR_TO_DOCDIR));
}

const char *folders_workbench(Arena *arena)
{
    return find(arena, "share/workbench", arena_printf(arena, "%s/workbench", BINDIR_TO_PKGDATADIR));
}

const char *folders_grammars(Arena *arena)
{
    return find(arena, "share/textmate", arena_printf(arena, "%s/textmate", BINDIR_TO_PKGDATADIR));
}

const char *folders_program(Arena *arena, const char *name)
{
    return find(arena, name, name);
}
