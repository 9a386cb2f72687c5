/* What is served, and on what terms. It does not change once the server has started. */
#ifndef IMITAK_SERVE_WORKBENCH_H
#define IMITAK_SERVE_WORKBENCH_H

#include "src/command/options.h"

typedef struct {
    bool is_classroom;

    /* For one person this is the served folder. In a classroom it is that of the teacher's model, or NULL. */
    const char *folder;
    const char *model; /* The page opens this file of the folder first. It may be NULL. */
    Words words;       /* These options, such as --data, go with that model. Their paths start from the folder. */

    const char *library, *examples;
    uint64_t seconds, memory; /* A job may take so long, and so many MiB. */
} Workbench;

/* All the paths in the result are absolute and have no links. Returns false after an error. */
bool workbench_prepare(Workbench *workbench, const Options *options, Arena *arena, Diagnostics *diagnostics);

/* Returns the path of an existing file from the folder, whose own path has no links, or NULL if it is not below it. */
const char *workbench_relative_path(const char *folder, const char *path, Arena *arena);

#endif
