/* Turns SVG into PNG and PDF with librsvg's program rsvg-convert. Linking the library would slow the start of every
 * run. */
#ifndef IMITAK_REPORT_FORMAT_RSVG_H
#define IMITAK_REPORT_FORMAT_RSVG_H

#include "runtime/base/diagnostics.h"

/* Tells whether the program can be run, and reports why not. Call it before any long work. */
bool rsvg_check(Diagnostics *diagnostics);

/* Both return NULL, or the translated cause of a failure. An SVG document must give its width and its height in its
 * first element, in pixels or points. The PNG has three pixels for each of those of the SVG, or fewer if it is huge. */
const char *rsvg_put_png(const char *svg, FILE *stream, Arena *arena);

/* Each document becomes a page of its own size. */
const char *rsvg_put_pdf(const char *const *pages, size_t count, FILE *stream, Arena *arena);

#endif
