#include "src/serve/private_folder.h"

#include "src/report/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

const char *private_folder_make_parent(Arena *arena, Diagnostics *diagnostics)
{
    char *path = arena_printf(arena, "%s/imitak-serve-XXXXXX", file_temporary_folder());
    const int folder = mkdtemp(path) ? open(path, O_RDONLY | O_CLOEXEC) : -1;
    if (folder < 0) {
        file_report(diagnostics, file_temporary_folder(), strerror(errno));
        return NULL;
    }
    /* systemd removes an old temporary folder unless it is locked. The lock lasts as long as the server. */
    flock(folder, LOCK_SH);
    return file_resolve(arena, path);
}

PrivateFolder private_folder_name(const char *parent, uint64_t number)
{
    PrivateFolder folder;
    snprintf(folder.path, sizeof folder.path, "%s/%" PRIu64, parent, number);
    return folder;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place)
{
    (void)status, (void)kind, (void)place;
    remove(path);
    return 0;
}

void private_folder_remove(const char *path)
{
    enum { OPEN_FOLDERS = 16 };
    nftw(path, remove_entry, OPEN_FOLDERS, FTW_DEPTH | FTW_PHYS);
}

void private_folder_remove_later(const char *path)
{
    if (rmdir(path) == 0 || errno == ENOENT || fork() != 0)
        return;
    closefrom(STDERR_FILENO + 1);
    private_folder_remove(path);
    _exit(EXIT_SUCCESS);
}
