#include "src/report/format/rsvg.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/base/signal_mask.h"
#include "src/report/cleanup.h"
#include "src/report/file.h"
#include "src/report/subprocess.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* The program is looked for on the path by this name. */
#define PROGRAM "rsvg-convert"

/* Without this option the program refuses a document with very many elements, such as a cloud of dots. */
#define UNLIMITED "-u"

/* At this zoom a chart across a sheet of A4 has 360 dots an inch. Cairo draws no side longer than 32,767 pixels, and
 * the limit on the area keeps a picture within 400 MB of memory. */
enum { ZOOM = 3, MAX_SIDE = 32000, MAX_AREA = 100000000, TIMEOUT_SECONDS = 120 };

static const char *cause_of(SubprocessResult result, Arena *arena)
{
    if (result.error)
        return arena_printf(arena, _("cannot run rsvg-convert, which makes PNG and PDF: %s"), strerror(result.error));
    if (result.stopped)
        return _("rsvg-convert was interrupted, or took too long");
    if (!result.succeeded)
        return _("rsvg-convert failed");
    return result.printed ? NULL : _("rsvg-convert wrote nothing");
}

bool rsvg_check(Diagnostics *diagnostics)
{
    static const char *const arguments[] = {PROGRAM, "-v", NULL};
    const SubprocessResult result = subprocess_run(arguments, "", NULL, TIMEOUT_SECONDS);
    if (result.succeeded)
        return true;
    Arena *arena = arena_new();
    diagnose_error(diagnostics, NO_SPAN, "%s", cause_of(result, arena));
    diagnose_hint(diagnostics, _("install the package librsvg2-bin, or write an .svg file"));
    arena_free(arena);
    return false;
}

/* Returns the first such attribute, in pixels. */
static double length_of(const char *svg, const char *attribute)
{
    char *unit;
    const double length = number_read(strstr(svg, attribute) + strlen(attribute), &unit);
    return strncmp(unit, "pt", 2) == 0 ? length * 96 / 72 : length;
}

const char *rsvg_put_png(const char *svg, FILE *stream, Arena *arena)
{
    const double width = length_of(svg, " width=\""), height = length_of(svg, " height=\"");
    const double zoom = fmin(ZOOM, fmin(MAX_SIDE / fmax(width, height), sqrt(MAX_AREA / (width * height))));
    if (zoom < 1)
        return _("the picture is too large for PNG; write it in parts, or as PDF");
    const NumberText factor = number_short(zoom);
    const char *const arguments[] = {PROGRAM, UNLIMITED, "-f", "png", "-z", factor.text, NULL};
    return cause_of(subprocess_run(arguments, svg, stream, TIMEOUT_SECONDS), arena);
}

/* Sets file->path if it has made a file. Returns false, with the cause in errno, if the text is not all there. */
static bool write_temporary(Cleanup *file, char *name_template, const char *text)
{
    const sigset_t usual = signal_mask_block_all();
    const int descriptor = mkstemp(name_template);
    if (descriptor >= 0) {
        file->path = name_template;
        cleanup_register(file);
    }
    signal_mask_restore(&usual);
    if (descriptor < 0)
        return false;
    const bool written = dprintf(descriptor, "%s", text) >= 0;
    return close(descriptor) == 0 && written;
}

/* The program takes several pages only as files. A relative path gets "./" before it, so that it is no option. */
const char *rsvg_put_pdf(const char *const *pages, size_t count, FILE *stream, Arena *arena)
{
    static const char *const start[] = {PROGRAM, UNLIMITED, "-f", "pdf"};
    const size_t first = sizeof start / sizeof *start;
    const char **arguments = memcpy(NEW_ARRAY(arena, const char *, first + count + 1), start, sizeof start);
    Cleanup *files = NEW_ARRAY(arena, Cleanup, count);
    char **names = NEW_ARRAY(arena, char *, count);
    const char *folder = file_temporary_folder();
    for (size_t i = 0; i < count; i++)
        arguments[first + i] = names[i] = arena_printf(arena, "%s%s/imitak-XXXXXX", *folder == '/' ? "" : "./", folder);
    size_t written = 0;
    while (written < count && write_temporary(&files[written], names[written], pages[written]))
        written++;
    const char *cause =
        written == count
            ? cause_of(subprocess_run(arguments, "", stream, TIMEOUT_SECONDS), arena)
            : arena_printf(arena, _("cannot keep its pages in the temporary folder %s: %s"), folder, strerror(errno));
    for (size_t i = 0; i < count && files[i].path; i++) {
        unlink(files[i].path);
        cleanup_withdraw(&files[i]);
    }
    return cause;
}
