/* An output file that appears under its name only when it is complete. It is written beside its final place and renamed
 * there, so a full disk leaves an existing file as it was. A symbolic link is followed and stays a link, an existing
 * file keeps its permissions, and a device or a pipe is written directly. */
#ifndef IMITAK_REPORT_FILE_H
#define IMITAK_REPORT_FILE_H

#include "runtime/base/diagnostics.h"
#include "src/report/cleanup.h"

typedef struct {
    FILE *stream;
    const char *name; /* This is the name as the user gave it. */
    const char *path; /* The stream writes to this path, which is usually a temporary one. */

    Arena *arena;
    const char *target; /* This is the name with its links followed, or NULL for a device or a pipe. */
    int error;          /* This is the errno of the first failed write that was noticed, or 0. */
    /* If the caller sets this, a replaced file that the program did not write is kept as NAME.bak.EXT. */
    bool backs_up;
    Diagnostics *diagnostics;
    Cleanup cleanup;
} OutputFile;

/* Returns NULL, having reported why, if the file cannot be written or is the file of one of the sources. */
OutputFile *file_open(const char *name, const Source *const *sources, size_t source_count, Diagnostics *diagnostics);

/* Tells whether two paths lead to the same file, which need not exist. */
bool file_is_same(const char *a, const char *b);

/* Returns the absolute path with every link followed, or NULL if the file's folder does not exist. */
const char *file_resolve(Arena *arena, const char *path);

/* Returns a hash of the file's bytes, or 0 if it cannot be read. */
uint64_t file_digest(const char *path);

/* Returns a pointer into `path`: to the last dot of the file's name, or else to the end. */
const char *file_extension(const char *path);

/* Returns the name under which an incomplete file is kept. */
const char *file_partial_name(Arena *arena, const char *name);

const char *file_temporary_folder(void);

/* Adds the error that the file cannot be written. */
void file_report(Diagnostics *diagnostics, const char *name, const char *cause);

/* Tells whether every write so far succeeded. Call it right after writing, since it takes the cause from errno. */
bool file_check(OutputFile *file);

/* Closes the stream, so that many files can wait for their names at once. Returns false, having reported it, if any
 * write failed; then only file_discard may follow. */
bool file_end_writing(OutputFile *file);

/* Closes and frees the file. If it is not `complete`, it is kept as NAME.partial.EXT, with a warning that says so.
 * Returns false, having reported it, if any write failed. */
bool file_close(OutputFile *file, bool complete);

/* Closes the file, removes what was written and frees it, with no message. It accepts NULL. */
void file_discard(OutputFile *file);

#endif
