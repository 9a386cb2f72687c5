#include "src/cli/progress_line.h"

#include "runtime/base/i18n.h"
#include "src/session/clock.h"

#include <math.h>
#include <stdio.h>
#include <unistd.h>

static const double QUIET_SECONDS = 1, REDRAW_SECONDS = 0.2, LONGEST_ESTIMATE = 1000 * 3600;

#define ERASE_TO_END "\033[K"
#define WRAPPING_OFF "\033[?7l"
#define WRAPPING_ON "\033[?7h"

static void begin(void *data)
{
    ProgressLine *line = data;
    const double started = clock_seconds(CLOCK_MONOTONIC_COARSE);
    /* A job in the background must not draw over what the user is typing. */
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    const bool enabled = isatty(STDERR_FILENO) && (foreground <= 0 || foreground == getpgrp());
    *line = (ProgressLine){.enabled = enabled, .started = started, .due = started + QUIET_SECONDS};
}

static bool is_due(void *data)
{
    const ProgressLine *line = data;
    return line->enabled && clock_seconds(CLOCK_MONOTONIC_COARSE) >= line->due;
}

static void show_time_left(double seconds)
{
    if (!(seconds < LONGEST_ESTIMATE))
        return;
    const long whole = lround(ceil(seconds));
    fputs("  ", stderr);
    fprintf(stderr, _("%ld:%02ld:%02ld left"), whole / 3600, whole / 60 % 60, whole % 60);
}

static void show(void *data, double share, const char *label)
{
    ProgressLine *line = data;
    const double time = clock_seconds(CLOCK_MONOTONIC_COARSE);
    fputs("\r" WRAPPING_OFF, stderr);
    fputs(label, stderr);
    if (share >= 0 && share <= 1) {
        fprintf(stderr, "  %.0f%%", floor(100 * share));
        show_time_left((time - line->started) * (1 - share) / share);
    }
    fputs(ERASE_TO_END WRAPPING_ON, stderr);
    fflush(stderr);
    line->drawn = true;
    line->due = time + REDRAW_SECONDS;
}

static void clear(void *data)
{
    ProgressLine *line = data;
    if (!line->drawn)
        return;
    fputs("\r" ERASE_TO_END, stderr);
    fflush(stderr);
    line->drawn = false;
}

ProgressDisplay progress_line_display(ProgressLine *line, bool rows_on_stdout)
{
    return (ProgressDisplay){begin, is_due, show, clear, line, .among_rows = rows_on_stdout && isatty(STDOUT_FILENO)};
}
