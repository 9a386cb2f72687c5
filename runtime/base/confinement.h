/* Keeps a process that works on an untrusted model to its working folder and the library of macros, and away from their
 * hidden files, which in a home folder hold keys. Whatever opens or looks for a file that a model names must ask here
 * first. A process that is not confined may reach anything. */
#ifndef IMITAK_RUNTIME_BASE_CONFINEMENT_H
#define IMITAK_RUNTIME_BASE_CONFINEMENT_H

#include <stdbool.h>

/* Call it before any thread is started, and do not change the working folder afterwards. The library's path must be
 * absolute, have no links in it, and last as long as the process. */
void confinement_begin(const char *library);

/* Tells whether the path may be used. The answer tells nothing of what exists outside the two folders. */
bool confinement_allows(const char *path);

/* Tells whether the path may be used and leads to something. */
bool confinement_finds(const char *path);

/* Returns the translated cause of a refusal, to follow "cannot read NAME: ". */
const char *confinement_cause(void);

/* Returns the rest of an absolute path after the folder, which is empty or starts with a slash. It is NULL if the path
 * does not start with the folder. Only the texts are compared. */
const char *path_after_folder(const char *path, const char *folder);

#endif
