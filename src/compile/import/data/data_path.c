#include "src/compile/import/data/data_path.h"

#include "runtime/base/confinement.h"
#include "runtime/base/text.h"

#include <ctype.h>
#include <dirent.h>
#include <string.h>
#include <unistd.h>

/* Returns the entry of a folder that has this name in any case, or NULL. The folder is empty or ends with a slash. */
static const char *find_entry(Arena *arena, const char *folder, const char *name)
{
    const char *path = arena_printf(arena, "%s%s", folder, name);
    if (!confinement_allows(path))
        return NULL;
    if (access(path, F_OK) == 0)
        return name;
    const char *key = text_key(arena, name, strlen(name)), *found = NULL;
    DIR *entries = opendir(*folder ? folder : ".");
    for (const struct dirent *entry; entries && (entry = readdir(entries));)
        if (strcmp(text_key(arena, entry->d_name, strlen(entry->d_name)), key) == 0 &&
            (!found || strcmp(entry->d_name, found) < 0))
            found = arena_copy_string(arena, entry->d_name);
    if (entries)
        closedir(entries);
    return found;
}

static const char *find_below(Arena *arena, const char *folder, const char *path)
{
    while (folder && *(path += strspn(path, "/"))) {
        const size_t length = strcspn(path, "/");
        const char *entry = find_entry(arena, folder, arena_text(arena, path, length));
        path += length;
        folder = entry ? arena_printf(arena, "%s%s%s", folder, entry, *path ? "/" : "") : NULL;
    }
    return folder;
}

const char *data_path_find(Arena *arena, const Source *model, const char *written)
{
    enum { LONGEST_PATH = 4096 };
    char *path = arena_text(arena, written, strnlen(written, LONGEST_PATH));
    for (char *at = path; (at = strchr(at, '\\'));)
        *at = '/';
    const char *folder = source_path_beside(arena, model, "");
    const bool has_drive = isalpha((unsigned char)*path) && path[1] == ':';
    if (!has_drive && *path != '/') {
        const char *found = find_below(arena, folder, path);
        return found ? found : source_path_beside(arena, model, path);
    }
    if (!has_drive && confinement_finds(path))
        return path;
    for (const char *rest = has_drive ? path + 2 : path; rest; rest = strchr(rest + (*rest != '\0'), '/')) {
        const char *found = find_below(arena, folder, rest);
        if (found)
            return found;
    }
    const char *slash = strrchr(path, '/');
    return source_path_beside(arena, model, slash ? slash + 1 : path + 2);
}
