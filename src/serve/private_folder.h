/* Each job has a temporary folder for a student's files and for its own results. They all lie in one that only the
 * server's account can enter. */
#ifndef IMITAK_SERVE_PRIVATE_FOLDER_H
#define IMITAK_SERVE_PRIVATE_FOLDER_H

#include "runtime/base/diagnostics.h"

#include <limits.h>

typedef struct {
    char path[PATH_MAX];
} PrivateFolder;

/* Makes the folder that holds them all, and returns its absolute path, or NULL after an error. */
const char *private_folder_make_parent(Arena *arena, Diagnostics *diagnostics);

/* The folder is not made. */
PrivateFolder private_folder_name(const char *parent, uint64_t number);

/* Removes a folder with all that is in it. */
void private_folder_remove(const char *path);

/* Does the same without waiting, in a child process, which the caller must reap. */
void private_folder_remove_later(const char *path);

#endif
