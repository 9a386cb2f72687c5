/* Questions about the layout of a scheme, which both the compiler and a run ask. */
#include "runtime/scheme/layout.h"

#include "runtime/base/i18n.h"
#include "runtime/base/number.h"

void scheme_refuse_capacity(Diagnostics *diagnostics, const Object *node, double size)
{
    diagnose_error(diagnostics, node->capacity->span,
                   _("the ЕМКОСТЬ (CAPACITY) of %s is too small for its ПАРТИЯ (BATCH) or its parts: its work takes %s "
                     "signals at once"),
                   node->name, number_short(size).text);
    diagnose_hint(diagnostics, _("all but the last of them must wait, so give it a capacity of at least %s"),
                  number_short(size - 1).text);
}

int object_contact_to(const Object *from, int aggregate)
{
    int low = 0, high = from->receiver_count;
    while (low < high) {
        const int middle = (low + high) / 2;
        if (from->receivers[middle].aggregate == aggregate)
            return from->receivers[middle].number;
        if (from->receivers[middle].aggregate < aggregate)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}

bool scheme_has_link(const Scheme *scheme, Contact from, Contact to)
{
    const int link = scheme->objects.items[to.aggregate].inputs[to.number - 1];
    const Contact feeder = link < 0 ? (Contact){0} : scheme->links.items[link].from;
    return feeder.aggregate == from.aggregate && feeder.number == from.number;
}

bool scheme_is_input_pole(const Scheme *scheme, int aggregate)
{
    return object_contact_to(&scheme->objects.items[0], aggregate) != 0;
}

bool scheme_is_output_pole(const Scheme *scheme, int aggregate)
{
    return object_contact_to(&scheme->objects.items[aggregate], 0) != 0;
}
