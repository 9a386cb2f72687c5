/* A path is judged twice. First its text must stay inside a folder at every component, so that the system is never
 * asked about a place outside. Then the place to which its links lead must be inside too. */
#include "runtime/base/confinement.h"

#include "runtime/base/i18n.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Confinement is a property of the process, as its working folder is. */
static const char *library_folder;
static char working_folder[PATH_MAX];

void confinement_begin(const char *library)
{
    library_folder = library;
    if (!getcwd(working_folder, sizeof working_folder))
        abort();
}

const char *path_after_folder(const char *path, const char *folder)
{
    const size_t length = strcmp(folder, "/") == 0 ? 0 : strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || !path[length]) ? path + length : NULL;
}

/* The library comes first, since it may lie in a hidden part of the working folder, such as .local. */
static const char *after_either_folder(const char *path)
{
    const char *rest = path_after_folder(path, library_folder);
    return rest ? rest : path_after_folder(path, working_folder);
}

static bool is_below_and_not_hidden(const char *path)
{
    size_t depth = 0;
    for (size_t length; *(path += strspn(path, "/")); path += length) {
        length = strcspn(path, "/");
        if (length == 2 && strncmp(path, "..", 2) == 0) {
            if (depth-- == 0)
                return false;
        } else if (*path != '.') {
            depth++;
        } else if (length > 1) {
            return false;
        }
    }
    return true;
}

/* A path that leads nowhere is judged by the longest part of it that does. */
static bool leads_inside(const char *path)
{
    char part[PATH_MAX], real[PATH_MAX];
    if (strlen(path) >= sizeof part)
        return false;
    memcpy(part, path, strlen(path) + 1);
    for (char *slash; !realpath(part, real); *slash = '\0')
        if (!(slash = strrchr(part, '/')))
            return *path != '/';
    const char *inside = after_either_folder(real);
    return inside && is_below_and_not_hidden(inside);
}

bool confinement_allows(const char *path)
{
    if (!library_folder)
        return true;
    const char *inside = *path == '/' ? after_either_folder(path) : path;
    return inside && is_below_and_not_hidden(inside) && leads_inside(path);
}

bool confinement_finds(const char *path)
{
    return confinement_allows(path) && access(path, F_OK) == 0;
}

const char *confinement_cause(void)
{
    return _("it is outside the files of the workbench");
}
