#include "src/cli/dialogue.h"

#include "runtime/base/memory.h"
#include "tests/unit/suite.h"

static const struct {
    const char *typed;
    double meant;
} numbers[] = {
    {"2.5", 2.5},           {"2,5", 2.5},   {" 7 \r\n", 7}, {"−3", -3},
    {"+,5", 0.5},           {"1е3", 1000},  {"1E-2", 0.01}, {"1 000 000,25", 1000000.25},
    {"12\u00A0500", 12500}, {"\uFEFF4", 4},
};

static const char *const others[] = {"",    " ",   "five", "1 2",   "1 0000", "1,000.5", "1,2,3",
                                     "nan", "inf", "0x10", "1e999", "5 kg",   "--1",     "- 100"};

START_TEST(reads_numbers_as_people_type_them)
{
    double value = 0;
    ck_assert(dialogue_read_number(numbers[_i].typed, &value));
    ck_assert_double_eq(value, numbers[_i].meant);
}

START_TEST(refuses_all_else_and_keeps_the_value)
{
    double value = 42;
    ck_assert(!dialogue_read_number(others[_i], &value));
    ck_assert_double_eq(value, 42);
}

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, reads_numbers_as_people_type_them, 0, COUNT_OF(numbers));
    tcase_add_loop_test(tests, refuses_all_else_and_keeps_the_value, 0, COUNT_OF(others));
}
