/* The table of contents of a page: a line for each chapter, with links to its figures and tables. */
#ifndef IMITAK_REPORT_FORMAT_PAGE_CONTENTS_H
#define IMITAK_REPORT_FORMAT_PAGE_CONTENTS_H

#include "runtime/base/arena.h"

#include <stdbool.h>
#include <stdio.h>

typedef struct {
    const char *id, *title;
    bool is_chapter;
} ContentsEntry;

typedef VEC(ContentsEntry) PageContents;

/* Returns the id that the entry's element must have. The first entry is a chapter. The title is not copied. */
const char *page_contents_add(PageContents *contents, Arena *arena, const char *title, bool is_chapter);

/* Writes the contents, and a link to them that stays in a corner of the window. */
void page_contents_put(const PageContents *contents, FILE *stream);

#endif
