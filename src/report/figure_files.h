/* Writes each figure of a picture NAME.EXT to a file of its own: NAME-1.EXT, NAME-2.EXT and so on. */
#ifndef IMITAK_REPORT_FIGURE_FILES_H
#define IMITAK_REPORT_FIGURE_FILES_H

#include "src/report/file.h"
#include "src/report/format/writer.h"

/* No figure may replace this file, for a cause that is already translated. */
typedef struct {
    const char *path, *cause;
} ProtectedFile;

typedef VEC(ProtectedFile) ProtectedFiles;

/* The caller fills the first three members, which must outlive the set, and zeroes the rest. */
typedef struct {
    Arena *arena;
    const char *path; /* This is NAME.EXT. */
    const OutputOptions *options;
    VEC(OutputFile *) files; /* These are written, and wait for their names. */
} FigureFiles;

/* Returns the name of a figure's file, by its number from 0. */
const char *figure_files_path(const FigureFiles *figures, size_t number);

/* Becomes the owner of the first figure's file, which the writer has finished, and writes the other figures. Only then
 * do the files get their names, as in file_close. Returns false, having reported it, if one cannot be written. */
bool figure_files_write(FigureFiles *figures, OutputFile *first, Writer *writer, const ProtectedFiles *protected_files,
                        bool complete);

/* Removes the files that have not got their names. */
void figure_files_discard(FigureFiles *figures);

#endif
