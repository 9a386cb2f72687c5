/* Each conversion switches the thread to the "C" locale, and back. */
#include "runtime/base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_PLAIN 1e12

/* Asking for the "C" locale allocates nothing and cannot fail. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

static void leave_c_locale(locale_t previous)
{
    freelocale(uselocale(previous));
}

static NumberText with_digits(double value, int digits)
{
    NumberText number;
    const locale_t previous = enter_c_locale();
    snprintf(number.text, sizeof number.text, "%.*g", digits, value == 0 ? 0 : isnan(value) ? NAN : value);
    leave_c_locale(previous);
    return number;
}

NumberText number_exact(double value)
{
    for (int digits = DBL_DIG;; digits++) {
        const NumberText number = with_digits(value, digits);
        if (digits == DBL_DECIMAL_DIG || number_read(number.text, NULL) == value)
            return number;
    }
}

NumberText number_rounded(double value, int digits)
{
    NumberText number = with_digits(value, digits);
    if (strchr(number.text, '+') && fabs(round(value)) <= LARGEST_PLAIN)
        snprintf(number.text, sizeof number.text, "%.0f", value);
    return number;
}

NumberText number_short(double value)
{
    return number_rounded(value, SHORT_DIGITS);
}

double number_read(const char *text, char **end)
{
    const locale_t previous = enter_c_locale();
    const double value = strtod(text, end);
    leave_c_locale(previous);
    return value;
}
