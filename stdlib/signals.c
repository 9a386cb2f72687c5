/* The functions that give the properties of a clause's current signal. */
#include "runtime/scheme/view.h"
#include "stdlib/family.h"
#include "stdlib/inspectors.h"

static double read_type(const Call *call)
{
    return view_signal_property(call->run, PROPERTY_TYPE);
}

static double read_serial(const Call *call)
{
    return view_signal_property(call->run, PROPERTY_SERIAL);
}

static double read_age(const Call *call)
{
    return view_signal_property(call->run, PROPERTY_AGE);
}

static double read_waited(const Call *call)
{
    return view_signal_property(call->run, PROPERTY_WAITED);
}

static double read_input(const Call *call)
{
    return view_signal_property(call->run, PROPERTY_INPUT);
}

#define PROPERTY(read)                                                                                                 \
    "", "", BUILTIN_SIGNAL, &(const Routine){.call = (read), .impure = true, .reads_signal = true}, NULL

static const Builtin builtins[] = {
    {"TYPE", PROPERTY(read_type), .units = "=_", .help = N_("In a clause of a scheme: the type of the signal, from 1."),
     .example = EXAMPLE_SCHEME("DELAY=3*TYPE()")},
    {"SERIAL", PROPERTY(read_serial), .units = "=_",
     .help = N_("In a clause of a scheme: the number of the signal, from 1. A source counts its own arrivals."),
     .example = EXAMPLE_SCHEME("DELAY=IF(SERIAL()==1,5,3)")},
    {"AGE", PROPERTY(read_age), .units = "=t",
     .help = N_("In a clause of a scheme: how long the signal has been in it."),
     .example = EXAMPLE_SCHEME("DELAY=3+AGE()/10")},
    {"WAITED", PROPERTY(read_waited), .units = "=t",
     .help = N_("In a clause of a scheme: how long the signal has waited for the work in hand."),
     .example = EXAMPLE_SCHEME("DELAY=3\n  TALLY WAIT=WAITED()")},
    {"INPUT", PROPERTY(read_input), .units = "=_",
     .help = N_("In a clause of a scheme: the input contact that the signal came by."),
     .example = EXAMPLE_SCHEME("DELAY=2+INPUT()")},
};

const Family signals_family = {N_("Signals of a scheme"), builtins, COUNT_OF(builtins)};
