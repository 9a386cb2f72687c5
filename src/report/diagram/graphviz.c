/* The input goes through a temporary file, so that only one pipe has to be attended to. In the result, the characters
 * that stand for valves and clouds are replaced by drawings, since few fonts have them. */
#include "src/report/diagram/graphviz.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"
#include "runtime/base/signal_mask.h"
#include "src/report/capture.h"
#include "src/report/cleanup.h"
#include "src/report/diagram/graph.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Returns 0 and registers the child, or returns the error's number. */
static int spawn_dot(FILE *input, int output, Cleanup *running)
{
    char *const arguments[] = {"dot", "-q", "-Tsvg", NULL};
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    const sigset_t usual = signal_mask_block_all();
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    posix_spawnattr_setsigmask(&attributes, &usual);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    const int error = posix_spawnp(&running->child, "dot", &actions, &attributes, arguments, environ);
    if (!error)
        cleanup_register(running);
    signal_mask_restore(&usual);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&actions);
    return error;
}

/* Returns false if the pipe stayed silent for too long, or the wait was interrupted. */
static bool read_all(int pipe, int seconds, FILE *into)
{
    char buffer[BUFSIZ];
    while (poll(&(struct pollfd){.fd = pipe, .events = POLLIN}, 1, seconds * 1000) > 0) {
        const ssize_t length = read(pipe, buffer, sizeof buffer);
        if (length <= 0)
            return length == 0;
        fwrite(buffer, 1, (size_t)length, into);
    }
    return false;
}

static const char *collect(const Cleanup *running, int pipe, GraphvizLimit limit, Arena *arena,
                           Diagnostics *diagnostics)
{
    Capture capture;
    FILE *into = capture_open(&capture);
    const bool ended = read_all(pipe, limit.seconds, into);
    int status = 0;
    if (!ended)
        kill(running->child, SIGKILL);
    cleanup_withdraw(running);
    while (waitpid(running->child, &status, 0) < 0 && errno == EINTR)
        ;
    const char *svg = strstr(capture_close(&capture, arena), "<svg");
    if (ended && status == 0 && svg)
        return svg;
    if (ended)
        diagnose_error(diagnostics, NO_SPAN, _("Graphviz could not lay out the diagram"));
    else
        diagnose_error(diagnostics, NO_SPAN, _("Graphviz did not lay out the diagram in %d seconds"), limit.seconds);
    if (limit.hint)
        diagnose_hint(diagnostics, "%s", limit.hint);
    return NULL;
}

static const char *run_dot(const char *dot, GraphvizLimit limit, Arena *arena, Diagnostics *diagnostics)
{
    FILE *input = tmpfile();
    int ends[2], error;
    const char *svg = NULL;
    if (!input || fputs(dot, input) == EOF || fflush(input) != 0 || fseek(input, 0, SEEK_SET) != 0 ||
        pipe2(ends, O_CLOEXEC) != 0) {
        error = errno;
    } else {
        Cleanup running = {0};
        error = spawn_dot(input, ends[1], &running);
        close(ends[1]);
        svg = error ? NULL : collect(&running, ends[0], limit, arena, diagnostics);
        close(ends[0]);
    }
    if (input)
        fclose(input);
    if (error)
        diagnose_error(diagnostics, NO_SPAN, _("cannot run Graphviz's dot: %s"), strerror(error));
    if (error == ENOENT)
        diagnose_hint(diagnostics, _("install the package graphviz, or write a .dot file and lay it out elsewhere"));
    return svg;
}

typedef struct {
    double x, y;
} Position;

/* Returns the centre of a rectangle that is written as a polygon, halfway between its first and third corners. */
static Position centre_of(const char *line)
{
    double numbers[6] = {0};
    char *at = strstr(line, "points=\"");
    at = at ? at + strlen("points=") : NULL;
    for (int i = 0; at && *at && i < 6; i++)
        numbers[i] = number_read(at + 1, &at);
    return (Position){(numbers[0] + numbers[4]) / 2, (numbers[1] + numbers[5]) / 2};
}

static bool starts_with(const char *line, const char *start)
{
    return strncmp(line, start, strlen(start)) == 0;
}

/* Graphviz writes each element on a line of its own. Its titles are dropped, since they would show the nodes' numbers
 * as tooltips. */
static void put_line(FILE *stream, const char *line)
{
    if (starts_with(line, "<polygon fill=\"" VALVE_BACKGROUND))
        fprintf(stream,
                "<path d=\"M%.1f %.1fl24 20v-20l-24 20z\" fill=\"#fff\" stroke=\"#222\" stroke-width=\"1.4\" "
                "stroke-linejoin=\"round\"/>\n",
                centre_of(line).x - 12, centre_of(line).y - 10);
    else if (starts_with(line, "<polygon fill=\"" CLOUD_BACKGROUND))
        fprintf(stream,
                "<path d=\"M%.1f %.1fa7 7 0 0 1 -1 -14a9 9 0 0 1 16 -4a6 6 0 0 1 8 5a6.5 6.5 0 0 1 -1 13z\" "
                "fill=\"#fff\" stroke=\"#666\" stroke-width=\"1.2\"/>\n",
                centre_of(line).x - 10, centre_of(line).y + 9);
    else if (!starts_with(line, "<title>") && !starts_with(line, "<!--") && !strstr(line, ">" VALVE_GLYPH "</text>") &&
             !strstr(line, ">" CLOUD_GLYPH "</text>"))
        fprintf(stream, "%s\n", line);
}

const char *graphviz_svg(const char *dot, GraphvizLimit limit, Arena *arena, Diagnostics *diagnostics)
{
    const char *svg = run_dot(dot, limit, arena, diagnostics);
    if (!svg)
        return NULL;
    Capture capture;
    FILE *stream = capture_open(&capture);
    for (size_t length; *svg; svg += length + (svg[length] != '\0')) {
        length = strcspn(svg, "\n");
        put_line(stream, arena_text(arena, svg, length));
    }
    return capture_close(&capture, arena);
}
