#include "runtime/base/number.h"
#include "runtime/base/hash.h"
#include "tests/unit/suite.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static void agrees_with_printf(double value, int digits)
{
    char expected[64];
    snprintf(expected, sizeof expected, "%.*g", digits, value);
    /* A large number is written out in full on purpose. */
    if (!strchr(expected, '+') && strcmp(number_rounded(value, digits).text, expected) != 0)
        ck_abort_msg("%a to %d digits is %s, not %s", value, digits, expected, number_rounded(value, digits).text);
}

START_TEST(random_numbers_are_rounded_as_printf_does)
{
    for (uint64_t i = 0; i < 4000; i++) {
        const uint64_t random = hash_number(_i, i);
        agrees_with_printf(((double)(random >> 11) * 0x1p-52 - 1) * pow(10, (double)(i % 22) - 6), _i);
    }
}
END_TEST

/* These are ties, their neighbours, and the numbers at which one more digit is needed. */
START_TEST(edges_are_rounded_as_printf_does)
{
    static const double edges[] = {
        1, 1.5, 2.5, 1.25, 1.0000005, 9.5, 9.99999, 9.999995, 9.9999999999995, 1.000000000005};
    for (size_t i = 0; i < sizeof edges / sizeof *edges; i++)
        for (int power = -5; power <= 16; power++) {
            const double value = edges[i] * pow(10, power);
            agrees_with_printf(value, _i);
            agrees_with_printf(nextafter(value, 0), _i);
            agrees_with_printf(-nextafter(value, INFINITY), _i);
        }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, random_numbers_are_rounded_as_printf_does, 1, 18);
    tcase_add_loop_test(tests, edges_are_rounded_as_printf_does, 1, 18);
}
