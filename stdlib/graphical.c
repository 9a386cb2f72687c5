/* Defines the functions that add a chart to a run's plots. Each puts its arguments in hidden variables and adds a
 * Request, from which the report draws. */
#include "runtime/base/number.h"
#include "stdlib/family.h"

enum { MAX_BINS = 10000 };

static Term *expand_phase_portrait(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    if (!family_require_one_value(expansion, 0) || !family_require_one_value(expansion, 1))
        return term_invalid(expansion->system);
    return family_add_request(expansion, (Request){.kind = REQUEST_PHASE_PORTRAIT,
                                                   .y = expansion_variable(expansion, argument(expansion, 1)),
                                                   .x_title = expansion->arguments[0].text,
                                                   .y_title = expansion->arguments[1].text});
}

static Term *expand_histogram(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    double low, high, bins;
    if (!family_require_one_value(expansion, 0) || !family_require_constant(expansion, 1, &low) ||
        !family_require_constant(expansion, 2, &high) || !family_require_constant(expansion, 3, &bins))
        return term_invalid(expansion->system);
    if (!(low < high) || !isfinite(high - low)) {
        diagnose_error(expansion->diagnostics, expansion->span, _("a histogram cannot run from %s to %s"),
                       number_short(low).text, number_short(high).text);
        return term_invalid(expansion->system);
    }
    if (!(bins >= 1 && bins <= MAX_BINS) || bins != floor(bins)) {
        diagnose_error(expansion->diagnostics, expansion->arguments[3].span,
                       _("the number of bins must be a whole number from 1 to %d, and it is %s"), MAX_BINS,
                       number_short(bins).text);
        return term_invalid(expansion->system);
    }
    return family_add_request(expansion, (Request){.kind = REQUEST_HISTOGRAM,
                                                   .x_title = expansion->arguments[0].text,
                                                   .low = low,
                                                   .high = high,
                                                   .bins = (size_t)bins});
}

static Term *expand_bars(Expansion *expansion, const Routine *routine)
{
    (void)routine;
    return family_add_request(expansion, (Request){.kind = REQUEST_BARS, .x_title = expansion->arguments[0].text});
}

static const Builtin builtins[] = {
    {"PLOTXY", "x,y", "nn", BUILTIN_STEPPED, .expand = expand_phase_portrait, .units = "a,_=a",
     .help = N_("Draws y against x, a phase portrait. It gives x."),
     .example = "A ORBIT.K=PLOTXY(COS(TIME),SIN(TIME))"},
    {"HIST", "x,lo,hi,bins", "nnnn", BUILTIN_STEPPED, .expand = expand_histogram, .units = "a,a,a,_=a",
     .help = N_("Draws a histogram of x over the steps, with that many bins from lo to hi. It gives x."),
     .example = "A DEMAND.K=HIST(NORMAL(100,15),50,150,20)"},
    {"BARS", "v", "n", BUILTIN_STEPPED, .expand = expand_bars, .units = "a=a",
     .help = N_("Draws the array v at the last step as bars. It gives v."),
     .example = "DIM SHOWN(3)\nA SHOWN.K=BARS(STOCK*TIME)\nT STOCK=40/10/25"},
};

const Family graphical_family = {N_("Graphical functions"), builtins, COUNT_OF(builtins)};
