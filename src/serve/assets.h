/* The files of the page itself: ours, the editor's and the grammars that colour a model. */
#ifndef IMITAK_SERVE_ASSETS_H
#define IMITAK_SERVE_ASSETS_H

#include "runtime/base/diagnostics.h"

typedef struct {
    const char *type; /* This is its media type. */
    const char *bytes;
    size_t length;
} Asset;

/* Reads them all, so that no request ever names a file to open. The map takes a name such as "main.js" to its Asset.
 * Returns false after an error. */
bool assets_load(Map *assets, Arena *arena, Diagnostics *diagnostics);

#endif
