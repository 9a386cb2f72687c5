#include "src/session/progress.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"

#include <stdarg.h>
#include <stdio.h>

enum { LABEL_SIZE = 256 };

void progress_show(const ProgressDisplay *display, double share, const char *format, ...)
{
    char label[LABEL_SIZE];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(label, sizeof label, format, arguments);
    va_end(arguments);
    display->show(display->data, share, label);
}

void progress_show_run(const ProgressDisplay *display, const Run *run)
{
    const double start = run->clock.start, time = run_time(run);
    const double share = run->model->has_length ? (time - start) / (run_quantity(run, QUANTITY_LENGTH) - start) : NAN;
    progress_show(display, share, _("time %s"), number_short(time).text);
}
