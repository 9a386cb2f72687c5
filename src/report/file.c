/* The rows go to a hidden file in the target's own folder, so that the final rename cannot cross a file system. */
#include "src/report/file.h"

#include "runtime/base/hash.h"
#include "runtime/base/i18n.h"
#include "runtime/base/signal_mask.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

/* The kernel follows this many symbolic links. */
enum { MAX_LINKS = 40 };

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static const char *beside(Arena *arena, const char *path, const char *name)
{
    return arena_printf(arena, "%.*s%s", (int)(base_name(path) - path), path, name);
}

const char *file_extension(const char *path)
{
    const char *dot = strrchr(base_name(path), '.');
    return dot ? dot : path + strlen(path);
}

const char *file_temporary_folder(void)
{
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : P_tmpdir;
}

/* realpath alone will not do, since the file may not exist yet. */
const char *file_resolve(Arena *arena, const char *path)
{
    char buffer[PATH_MAX];
    for (int i = 0; i < MAX_LINKS; i++) {
        const ssize_t length = readlink(path, buffer, sizeof buffer);
        if (length < 0)
            break;
        const char *link = arena_text(arena, buffer, (size_t)length);
        path = *link == '/' ? link : beside(arena, path, link);
    }
    if (!realpath(beside(arena, path, "."), buffer))
        return NULL;
    return arena_printf(arena, "%s/%s", strcmp(buffer, "/") == 0 ? "" : buffer, base_name(path));
}

bool file_is_same(const char *a, const char *b)
{
    struct stat first, second;
    if (stat(a, &first) == 0 && stat(b, &second) == 0)
        return first.st_dev == second.st_dev && first.st_ino == second.st_ino;
    Arena *arena = arena_new();
    a = file_resolve(arena, a);
    b = file_resolve(arena, b);
    const bool same = a && b && strcmp(a, b) == 0;
    arena_free(arena);
    return same;
}

uint64_t file_digest(const char *path)
{
    FILE *stream = fopen(path, "rbe");
    if (!stream)
        return 0;
    uint64_t digest = 1, word = 0;
    for (size_t length; (length = fread(&word, 1, sizeof word, stream)); word = 0)
        digest = hash_number(digest + length, word);
    fclose(stream);
    return digest;
}

static void create_hidden(OutputFile *file)
{
    /* The numbers go on from file to file, so that the names of those that still wait are not tried again. */
    static atomic_uint number;
    const sigset_t usual = signal_mask_block_all();
    for (bool is_first = true; !file->stream && (is_first || errno == EEXIST); is_first = false) {
        const char *name = arena_printf(file->arena, ".imitak-%ld-%u.tmp", (long)getpid(), number++);
        file->path = beside(file->arena, file->target, name);
        file->stream = fopen(file->path, "wxe");
    }
    file->cleanup.path = file->path;
    if (file->stream)
        cleanup_register(&file->cleanup);
    signal_mask_restore(&usual);
}

/* Leaves the cause in errno if there is no stream afterwards. */
static void open_stream(OutputFile *file)
{
    struct stat status;
    const bool exists = stat(file->name, &status) == 0;
    if (exists && !S_ISREG(status.st_mode)) {
        file->path = file->name;
        file->stream = fopen(file->name, "we");
        return;
    }
    if (exists ? access(file->name, W_OK) != 0 : errno != ENOENT)
        return;
    file->target = file_resolve(file->arena, file->name);
    if (file->target)
        create_hidden(file);
    if (file->stream && exists)
        fchmod(fileno(file->stream), status.st_mode & (S_IRWXU | S_IRWXG | S_IRWXO));
}

void file_report(Diagnostics *diagnostics, const char *name, const char *cause)
{
    diagnose_error(diagnostics, NO_SPAN, _("cannot write %s: %s"), name, cause);
}

OutputFile *file_open(const char *name, const Source *const *sources, size_t source_count, Diagnostics *diagnostics)
{
    for (size_t i = 0; i < source_count; i++)
        if (file_is_same(name, sources[i]->name)) {
            file_report(diagnostics, name, _("it holds the model itself"));
            diagnose_hint(diagnostics, _("choose another name for the output"));
            return NULL;
        }
    Arena *arena = arena_new();
    OutputFile *file = NEW(arena, OutputFile);
    *file = (OutputFile){.name = arena_printf(arena, "%s", name), .arena = arena, .diagnostics = diagnostics};
    open_stream(file);
    if (file->stream)
        return file;
    const int error = errno;
    file_report(diagnostics, name, strerror(error));
    if (error == ENOENT)
        diagnose_hint(diagnostics, _("create its folder first"));
    arena_free(arena);
    return NULL;
}

bool file_check(OutputFile *file)
{
    if (!file->error && ferror(file->stream))
        file->error = errno ? errno : EIO;
    return !file->error;
}

/* Turns NAME.EXT into NAME.WORD.EXT. */
static const char *name_with(Arena *arena, const char *name, const char *word)
{
    const char *extension = file_extension(name);
    return arena_printf(arena, "%.*s.%s%s", (int)(extension - name), name, word, extension);
}

const char *file_partial_name(Arena *arena, const char *name)
{
    return name_with(arena, name, "partial");
}

/* A file that this program wrote needs no backup. CSV has no room for a mark of its author, so the mark is in the time
 * of modification, whose last digits are made from the file's hash. An edit, a copy or a coarse clock loses the mark,
 * which only causes a needless backup. These constants are in nanoseconds. */
enum { MARK_UNIT = 100, MARK_PERIOD = 10000000, SECOND = 1000000000 };

static long mark_for(uint64_t digest)
{
    return (long)(digest % (MARK_PERIOD / MARK_UNIT)) * MARK_UNIT;
}

/* The time moves forward, by less than the period, so that the file is never older than what it was made from. */
static void mark_as_ours(const char *path, uint64_t digest)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    const long marked = now.tv_nsec + (mark_for(digest) - now.tv_nsec % MARK_PERIOD + MARK_PERIOD) % MARK_PERIOD;
    const struct timespec times[] = {{.tv_nsec = UTIME_OMIT}, {now.tv_sec + marked / SECOND, marked % SECOND}};
    utimensat(AT_FDCWD, path, times, 0);
}

static bool is_worth_keeping(const char *path, uint64_t new_digest)
{
    struct stat status;
    const uint64_t digest = file_digest(path);
    return stat(path, &status) == 0 && digest != new_digest && status.st_mtim.tv_nsec % MARK_PERIOD != mark_for(digest);
}

/* An earlier backup is never replaced. Leaves the cause in errno if it returns false. */
static bool back_up(OutputFile *file)
{
    const uint64_t digest = file_digest(file->path);
    mark_as_ours(file->path, digest);
    if (!is_worth_keeping(file->target, digest))
        return true;
    struct stat status;
    const char *word = "bak";
    for (int number = 2; lstat(name_with(file->arena, file->target, word), &status) == 0; number++)
        word = arena_printf(file->arena, "bak%d", number);
    const char *backup = name_with(file->arena, file->target, word);
    if (rename(file->target, backup) != 0)
        return false;
    diagnose_warning(file->diagnostics, NO_SPAN, _("%s held other data, which are kept beside it as %s"), file->name,
                     base_name(backup));
    return true;
}

static void put_in_place(OutputFile *file, bool complete)
{
    const char *partial = file_partial_name(file->arena, file->name);
    if ((complete && file->backs_up && !back_up(file)) || rename(file->path, complete ? file->target : partial) != 0)
        file->error = errno;
    else if (!complete)
        diagnose_warning(file->diagnostics, NO_SPAN, _("%s was not written; the results so far are in %s"), file->name,
                         partial);
}

static void release(OutputFile *file)
{
    cleanup_withdraw(&file->cleanup);
    arena_free(file->arena);
}

static void close_stream(OutputFile *file)
{
    if (!file->stream)
        return;
    fflush(file->stream);
    file_check(file);
    if (fclose(file->stream) != 0 && !file->error)
        file->error = errno;
    file->stream = NULL;
}

bool file_end_writing(OutputFile *file)
{
    close_stream(file);
    if (file->error)
        file_report(file->diagnostics, file->name, strerror(file->error));
    return !file->error;
}

bool file_close(OutputFile *file, bool complete)
{
    close_stream(file);
    if (!file->error && file->target)
        put_in_place(file, complete);
    const bool written = !file->error;
    if (!written) {
        file_report(file->diagnostics, file->name, strerror(file->error));
        if (file->target)
            unlink(file->path);
    }
    release(file);
    return written;
}

void file_discard(OutputFile *file)
{
    if (!file)
        return;
    close_stream(file);
    if (file->target)
        unlink(file->path);
    release(file);
}
