/* Writes the text of a model to a file, for `convert -o`, `:save` and the saving of a search's values. */
#ifndef IMITAK_SESSION_MODEL_FILE_H
#define IMITAK_SESSION_MODEL_FILE_H

#include "src/compile/program.h"

/* The file must not be one of the program's includes, nor its own unless `in_place`, nor have the name of
 * another format. The text is written in program_shared_encoding. Returns false after an error. */
bool model_file_write(const Program *program, const char *path, const char *text, bool in_place,
                      Diagnostics *diagnostics);

/* Tells whether model_file_write_edited could write there, and changes nothing. Returns false after an error. */
bool model_file_can_write(const Program *program, const char *path, Diagnostics *diagnostics);

/* Writes in place, and also takes a text in the program's own dialect, whichever that is. Such a text keeps the
 * `encoding` in which it was read, which may be NULL for UTF-8. */
bool model_file_write_edited(const Program *program, const char *path, const char *text, const char *encoding,
                             Diagnostics *diagnostics);

#endif
