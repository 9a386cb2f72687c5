/* A list of names for a sentence, of which only the first few are written out. It is empty when zeroed. */
#ifndef IMITAK_RUNTIME_BASE_NAME_LIST_H
#define IMITAK_RUNTIME_BASE_NAME_LIST_H

#include "runtime/base/arena.h"

enum { MAX_LISTED_NAMES = 12 };

typedef struct {
    const char *names[MAX_LISTED_NAMES];
    size_t count; /* This counts the others too. */
} NameList;

/* The name is not copied. */
void name_list_add(NameList *list, const char *name);

/* Returns a text such as "A, B, C", or "A, B and 3 more". The list must not be empty. */
const char *name_list_text(const NameList *list, Arena *arena);

#endif
