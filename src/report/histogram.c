/* The bins have round edges, and there are more of them for more observations. A bin holds its lower edge. */
#include "src/report/histogram.h"

#include "runtime/base/i18n.h"
#include "runtime/scheme/layout.h"

enum { FEWEST_BINS = 5, MOST_BINS = 50, MOST_HISTOGRAMS = 48 };

/* Returns the least of 1, 2, 5, 10, 20... and their tenths that is at least `width`. */
static double round_width(double width)
{
    const double power = pow(10, floor(log10(width))), digit = width / power;
    return power * (digit <= 1 ? 1 : digit <= 2 ? 2 : digit <= 5 ? 5 : 10);
}

/* Numbers far from 0 get bins that are wide enough for their edges to differ. */
static double bin_width(double least, double greatest, double count)
{
    const double bins = fmin(fmax(2 * cbrt(count), FEWEST_BINS), MOST_BINS), size = fmax(fabs(least), fabs(greatest));
    return round_width(least < greatest ? fmax(fmax(greatest / bins - least / bins, 1e-6 * size), 1e-300)
                                        : fmax(1, size / 100));
}

static void add_histogram(Section *section, const TallyRow *tally, const Run *run)
{
    const double count = scheme_statistic(run, TALLY_COUNT, tally->object, 0),
                 least = scheme_statistic(run, TALLY_LEAST, tally->object, 0),
                 greatest = scheme_statistic(run, TALLY_GREATEST, tally->object, 0);
    if (count == 0)
        return;
    Chart *chart = section_add_chart(section, CHART_HISTOGRAM,
                                     arena_printf(section->arena, _("Histogram of %s"), tally->name), tally->name);
    chart->x_units = arena_copy_string(section->arena, run->model->scheme->objects.items[tally->object].units);
    chart->y_title = _("count");
    chart->automatic = true;
    const double width = bin_width(least, greatest, count), first = floor(least / width + 1e-9);
    double counted = 0;
    for (int i = 0; counted < count && i <= 2 * MOST_BINS; i++) {
        const double to = (first + i + 1) * width, below = scheme_statistic(run, TALLY_COUNT_BELOW, tally->object, to);
        VEC_PUSH(chart->arena, chart->bars, (Bar){(first + i) * width, to, .height = below - counted});
        counted = below;
    }
}

void histogram_add_tallies(Section *section, const Summary *summary, const Run *run)
{
    for (size_t i = 0; i < summary->tallies.count && i < MOST_HISTOGRAMS; i++)
        add_histogram(section, &summary->tallies.items[i], run);
}
