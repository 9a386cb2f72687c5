/* The arithmetic of columns in plain text, which whole tables and streamed rows share. */
#ifndef IMITAK_REPORT_SPACING_H
#define IMITAK_REPORT_SPACING_H

#include <stdio.h>

static inline size_t larger(size_t a, size_t b)
{
    return a > b ? a : b;
}

/* Returns the first place for a text on a line that is filled up to `cursor`. Two texts never touch. */
static inline size_t spacing_first_free(size_t cursor)
{
    return cursor + (cursor > 0);
}

/* Writes the blanks before a text, so that its first `lead` characters end at `anchor`, or as soon after it as they
 * can. Returns the place where the text starts. */
static inline size_t spacing_pad(FILE *stream, size_t cursor, size_t anchor, size_t lead)
{
    const size_t start = larger(spacing_first_free(cursor) + lead, anchor) - lead;
    for (; cursor < start; cursor++)
        putc_unlocked(' ', stream);
    return start;
}

#endif
