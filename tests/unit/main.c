#include "tests/unit/suite.h"

#include <stdio.h>

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc ? argv[0] : "");
    TCase *tests = tcase_create("unit");
    tcase_set_timeout(tests, 300); /* only to end a hang: no test is timed */
    add_tests(tests);
    suite_add_tcase(suite, tests);

    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_NORMAL);
    const int failed = srunner_ntests_failed(runner);
    printf("unit: %d passed, %d failed\n", srunner_ntests_run(runner) - failed, failed);
    srunner_free(runner);
    return failed != 0;
}
