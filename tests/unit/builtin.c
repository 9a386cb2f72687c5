/* The rows of the built-in functions. */
#include "stdlib/builtin.h"

#include "tests/unit/suite.h"

#include <ctype.h>
#include <string.h>

static size_t count_of(const char *text, int (*is_counted)(int))
{
    size_t count = 0;
    for (; *text; text++)
        count += is_counted((unsigned char)*text) != 0;
    return count;
}

static int is_comma(int character)
{
    return character == ',';
}

static void check_rule(const Builtin *builtin)
{
    const char *rule = builtin->units;
    ck_assert_msg(rule && !rule[strspn(rule, "abt1_/,=")], "%s has no valid rule", builtin->names);
    ck_assert_msg(strchr(rule, '=') && strchr(rule, '=') == strrchr(rule, '=') && strchr(rule, '=')[1],
                  "the rule of %s needs one value", builtin->names);
    ck_assert_msg((*rule == '=' ? 0 : count_of(rule, is_comma) + 1) == count_of(builtin->parameters, isalpha),
                  "the rule of %s does not fit its parameters", builtin->names);
}

START_TEST(each_has_a_rule_of_units_for_every_parameter)
{
    for (const Family *const *family = builtin_families; *family; family++)
        for (size_t i = 0; i < (*family)->count; i++)
            check_rule(&(*family)->builtins[i]);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, each_has_a_rule_of_units_for_every_parameter);
}
