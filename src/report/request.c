#include "src/report/request.h"

#include "runtime/base/i18n.h"

/* More bars than this would be thinner than a pixel, so their heights are drawn as a curve. */
enum { MAX_BARS = 1000 };

struct RequestedChart {
    const Request *request;
    Chart *chart;
    double *counts; /* A histogram has a count for each bin. */
    uint64_t below, above;
};

const char *request_element_title(Arena *arena, const char *title, const Variable *variable, size_t element)
{
    Variable renamed = *variable;
    renamed.name = title;
    return variable_element_caption(arena, &renamed, element);
}

static void begin_portrait(Chart *chart, const Request *request)
{
    chart->y_title = arena_copy_string(chart->arena, request->y_title);
    chart->title = arena_printf(chart->arena, _("Phase portrait of %s against %s"), request->y_title, request->x_title);
    const Variable *larger = request->x->count > request->y->count ? request->x : request->y;
    for (size_t i = 0; i < larger->count && i < MAX_LINES; i++)
        chart_add_line(chart, (ChartLine){.title = request_element_title(chart->arena, request->y_title, larger, i)});
    chart->omitted = larger->count - chart->lines.count;
}

RequestedChart *request_chart_new(Section *section, const Request *request)
{
    RequestedChart *requested = NEW(section->arena, RequestedChart);
    requested->request = request;
    if (request->kind == REQUEST_PHASE_PORTRAIT) {
        requested->chart = section_add_chart(section, CHART_PHASE, NULL, request->x_title);
        requested->chart->x_units = section_units_of(section, request->x_title);
        requested->chart->y_units = section_units_of(section, request->y_title);
        begin_portrait(requested->chart, request);
    } else if (request->kind == REQUEST_HISTOGRAM) {
        const char *title = arena_printf(section->arena, _("Histogram of %s"), request->x_title);
        requested->chart = section_add_chart(section, CHART_HISTOGRAM, title, request->x_title);
        requested->chart->x_units = section_units_of(section, request->x_title);
        requested->chart->y_title = _("count");
        requested->counts = NEW_ARRAY(section->arena, double, request->bins);
    } else {
        requested->chart = section_add_chart(section, CHART_BARS, NULL, NULL);
        requested->chart->y_units = section_units_of(section, request->x_title);
    }
    return requested;
}

/* A single number stands for every element. */
static double element_of(const Run *run, const Variable *variable, size_t element)
{
    return run->slots[variable->slot + (variable->count > 1 ? element : 0)];
}

static double bin_edge(const Request *request, size_t bin)
{
    return request->low + (request->high - request->low) * (double)bin / (double)request->bins;
}

/* A bin holds its lower edge, even where rounding puts a value such as 0.3 just below it. The last holds both. */
static void count_value(RequestedChart *requested, double value)
{
    const Request *request = requested->request;
    const double bins = (double)request->bins, place = (value - request->low) / (request->high - request->low) * bins;
    if (value < request->low)
        requested->below++;
    else if (value > request->high)
        requested->above++;
    else if (place >= 0)
        requested->counts[(size_t)fmin(place + 1e-9, bins - 1)]++;
}

void request_chart_take(RequestedChart *requested, const Run *run)
{
    const Request *request = requested->request;
    Chart *chart = requested->chart;
    if (request->kind == REQUEST_PHASE_PORTRAIT)
        for (size_t i = 0; i < chart->lines.count; i++)
            chart_add_point(chart, chart->lines.items[i], element_of(run, request->x, i),
                            element_of(run, request->y, i));
    else if (request->kind == REQUEST_HISTOGRAM &&
             clock_horizon(&run->clock, run_time(run)) >= run_quantity(run, QUANTITY_WARMUP))
        for (size_t i = 0; i < request->x->count; i++)
            count_value(requested, element_of(run, request->x, i));
}

static void add_bar(Chart *chart, size_t count, const char *title, Bar bar)
{
    if (count <= MAX_BARS) {
        VEC_PUSH(chart->arena, chart->bars, bar);
        return;
    }
    chart->kind = CHART_LINES;
    ChartLine *line = chart->lines.count ? chart->lines.items[0] : chart_add_line(chart, (ChartLine){.title = title});
    chart_add_point(chart, line, (bar.from + bar.to) / 2, bar.height);
}

static void finish_histogram(const RequestedChart *requested)
{
    const Request *request = requested->request;
    Chart *chart = requested->chart;
    for (size_t i = 0; i < request->bins; i++)
        add_bar(chart, request->bins, chart->title,
                (Bar){bin_edge(request, i), bin_edge(request, i + 1), .height = requested->counts[i]});
    if (requested->below || requested->above)
        chart->note = arena_printf(chart->arena, _("Values outside the range: %llu below %s, and %llu above %s."),
                                   (unsigned long long)requested->below, number_short(request->low).text,
                                   (unsigned long long)requested->above, number_short(request->high).text);
}

static void finish_bars(const RequestedChart *requested, const Run *run)
{
    const Variable *array = requested->request->x;
    Chart *chart = requested->chart;
    chart->title =
        arena_printf(chart->arena, _("%s at time %s"), requested->request->x_title, number_short(run_time(run)).text);
    for (size_t i = 0; i < array->count; i++) {
        const char *label = array->count <= MAX_BARS ? request_element_title(chart->arena, "", array, i) : NULL;
        add_bar(chart, array->count, requested->request->x_title,
                (Bar){(double)i + 0.5, (double)i + 1.5, element_of(run, array, i), .label = label});
    }
}

void request_chart_finish(RequestedChart *requested, const Run *run)
{
    if (requested->request->kind == REQUEST_HISTOGRAM)
        finish_histogram(requested);
    else if (requested->request->kind == REQUEST_BARS && !run->failed)
        finish_bars(requested, run);
}
