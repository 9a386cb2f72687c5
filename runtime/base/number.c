/* A conversion by the C library switches the thread to the "C" locale, and back. */
#include "runtime/base/number.h"

#include <float.h>
#include <locale.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LARGEST_PLAIN 1e12

/* A number that is scaled to so many whole digits is still right to a thousandth. */
enum { MAX_SCALED_DIGITS = 12 };

/* Asking for the "C" locale allocates nothing and cannot fail. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", NULL));
}

static void leave_c_locale(locale_t previous)
{
    freelocale(uselocale(previous));
}

/* Writes a whole number divided by 10 to the power of `places`, with no zeros at the end of its fraction. */
static void put_decimal(char *text, bool is_negative, uint64_t scaled, int places)
{
    for (; places > 0 && scaled % 10 == 0; places--)
        scaled /= 10;
    char buffer[sizeof(NumberText)], *at = buffer + sizeof buffer;
    *--at = '\0';
    for (int place = 0; scaled || place <= places; place++, scaled /= 10) {
        if (place == places && places)
            *--at = '.';
        *--at = (char)('0' + scaled % 10);
    }
    if (is_negative)
        *--at = '-';
    memcpy(text, at, (size_t)(buffer + sizeof buffer - at));
}

/* Gives what "%g" does for a usual number, many times sooner, since a graph has thousands. Returns false if the number
 * needs an exponent, or is so near a tie that the error of scaling it could decide its last digit. */
static bool try_plain(NumberText *number, double value, int digits)
{
    static const double powers[] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    const double size = fabs(value);
    if (digits > DBL_DIG || !isfinite(size) || size < 1e-3 || size >= powers[digits] - 1)
        return false;
    int places = 0;
    if (size != floor(size)) {
        if (digits > MAX_SCALED_DIGITS)
            return false;
        while (size * powers[places] < powers[digits - 1])
            places++;
    }
    const double scaled = size * powers[places], nearest = rint(scaled);
    if (fabs(scaled - nearest) > 0.499)
        return false;
    put_decimal(number->text, value < 0, (uint64_t)nearest, places);
    return true;
}

static NumberText with_digits(double value, int digits)
{
    NumberText number;
    if (try_plain(&number, value, digits))
        return number;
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
