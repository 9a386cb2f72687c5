#include "src/cli/progress.h"

#include "runtime/base/i18n.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static const double QUIET_SECONDS = 1, REDRAW_SECONDS = 0.2, LONGEST_ESTIMATE = 1000 * 3600;

#define ERASE_TO_END "\033[K"
#define WRAPPING_OFF "\033[?7l"
#define WRAPPING_ON "\033[?7h"

static double now(void)
{
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return (double)time.tv_sec + (double)time.tv_nsec * 1e-9;
}

Progress progress_start(void)
{
    const double started = now();
    /* A job in the background must not draw over what the user is typing. */
    const pid_t foreground = tcgetpgrp(STDERR_FILENO);
    const bool enabled = isatty(STDERR_FILENO) && (foreground <= 0 || foreground == getpgrp());
    return (Progress){.enabled = enabled, .started = started, .due = started + QUIET_SECONDS};
}

bool progress_is_due(const Progress *progress)
{
    return progress->enabled && now() >= progress->due;
}

static void show_time_left(double seconds)
{
    if (!(seconds < LONGEST_ESTIMATE))
        return;
    const long whole = lround(ceil(seconds));
    fputs("  ", stderr);
    fprintf(stderr, _("%ld:%02ld:%02ld left"), whole / 3600, whole / 60 % 60, whole % 60);
}

void progress_show(Progress *progress, double share, const char *format, ...)
{
    if (!progress->enabled)
        return;
    const double time = now();
    fputs("\r" WRAPPING_OFF, stderr);
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    if (share >= 0 && share <= 1) {
        fprintf(stderr, "  %.0f%%", floor(100 * share));
        show_time_left((time - progress->started) * (1 - share) / share);
    }
    fputs(ERASE_TO_END WRAPPING_ON, stderr);
    fflush(stderr);
    progress->drawn = true;
    progress->due = time + REDRAW_SECONDS;
}

void progress_clear(Progress *progress)
{
    if (!progress->drawn)
        return;
    fputs("\r" ERASE_TO_END, stderr);
    fflush(stderr);
    progress->drawn = false;
}
