/* The calls of libimitak that take a context, through its public header and the shared library alone. */
#include "src/library/imitak.h"

#include "tests/unit/suite.h"

#include <math.h>
#include <pthread.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static const char tank[] =
    "L WATER.K=WATER.J-DT*LEAK.JK\nR LEAK.KL=WATER.K/TAU\nN WATER=FULL\nC FULL=64, TAU=2, LENGTH=3\n";

static _Thread_local ImitakContext *context;

static void open_context(void)
{
    context = imitak_context_new();
}

static void close_context(void)
{
    imitak_context_free(context);
}

static ImitakModel *load(const char *name, const char *text, const char *const *options)
{
    ImitakModel *model;
    const ImitakStatus status = imitak_load(context, name, text, options, &model);
    ck_assert_msg(status == IMITAK_OK, "%s", imitak_message(context, 0, NULL));
    return model;
}

static ImitakHandle handle_of(const ImitakModel *model, const char *name)
{
    ImitakVariable found;
    ck_assert_int_eq(imitak_find(context, model, name, &found), IMITAK_OK);
    return found.handle;
}

static ImitakRun *begin(const ImitakModel *model, const ImitakStart *start)
{
    ImitakRun *run;
    ck_assert_int_eq(imitak_begin(context, model, start, &run), IMITAK_OK);
    return run;
}

static double value_of(const ImitakRun *run, const char *name)
{
    double value = NAN;
    ck_assert_int_eq(imitak_get(run, name, &value), IMITAK_OK);
    return value;
}

static bool said(const char *words)
{
    const char *text = imitak_message(context, 0, NULL);
    return text && strstr(text, words);
}

START_TEST(fills_a_small_buffer_by_turns)
{
    ImitakModel *model = load("m.imt", tank, NULL);
    const ImitakHandle full = handle_of(model, "FULL"),
                       columns[] = {handle_of(model, "TIME"), handle_of(model, "LEAK")};
    ImitakRun *run = begin(model, &(ImitakStart){&full, &(double){80}, .count = 1});
    imitak_model_free(model);
    double rows[3][2];
    size_t count;
    ck_assert_int_eq(imitak_record(context, run, columns, 2, rows[0], 3, &count), IMITAK_OK);
    ck_assert_uint_eq(count, 3);
    ck_assert_mem_eq(rows, ((double[]){0, 40, 1, 20, 2, 10}), sizeof rows);
    ck_assert_int_eq(imitak_record(context, run, columns, 2, rows[0], 3, &count), IMITAK_FINISHED);
    ck_assert_uint_eq(count, 1);
    ck_assert_double_eq(rows[0][1], 5);
    ck_assert_int_eq(imitak_record(context, run, columns, 2, rows[0], 3, &count), IMITAK_FINISHED);
    ck_assert_uint_eq(count, 0);
    imitak_run_free(run);
}

START_TEST(a_changed_model_leaves_the_first_alone)
{
    ImitakModel *model = load("m.imt", tank, WORDS("--set", "FULL=8", "--print", "LEAK")), *slow, *quick;
    ck_assert_int_eq(imitak_change(context, model, WORDS("--set", "TAU=8", "--print=WATER"), &slow), IMITAK_OK);
    ck_assert_int_eq(imitak_change(context, model, WORDS("--set", "TAU=1"), &quick), IMITAK_OK);
    ImitakModel *const models[] = {model, slow, quick};
    const double leaks[] = {4, 1, 8};
    for (size_t i = 0; i < 3; i++) {
        ImitakVariable column;
        ck_assert(imitak_column(models[i], 0, &column) && !imitak_column(models[i], 1, &column));
        ck_assert_str_eq(column.name, i == 1 ? "WATER" : "LEAK");
        ImitakRun *run = imitak_start(models[i], 0);
        ck_assert_double_eq(value_of(run, "LEAK"), leaks[i]);
        imitak_run_free(run);
        imitak_model_free(models[i]);
    }
}

START_TEST(refuses_wrong_arguments)
{
    ImitakModel *model = load("m.imt", tank, NULL), *none;
    ck_assert_int_eq(imitak_load(context, "m.imt", tank, WORDS("--trace", "t.csv"), &none), IMITAK_REFUSED);
    ck_assert(!none && said("--trace"));
    ck_assert_int_eq(imitak_load(context, "m.imt", "A X.K=Y", NULL, &none), IMITAK_FAILED);
    ck_assert(said("m.imt:1:7"));
    ck_assert_int_eq(imitak_change(context, none, NULL, &none), IMITAK_REFUSED);

    ImitakRun *run;
    const ImitakHandle wrong[] = {handle_of(model, "LEAK"), handle_of(model, "DT"), SIZE_MAX};
    double values[2] = {1, 1};
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(imitak_begin(context, model, &(ImitakStart){&wrong[i], values, .count = 1}, &run),
                         IMITAK_REFUSED);
    run = begin(model, NULL);
    for (size_t i = 0; i < 3; i++)
        ck_assert_int_eq(imitak_write(context, run, wrong[i], values, 1), IMITAK_REFUSED);
    size_t count;
    ck_assert_int_eq(imitak_read(run, handle_of(model, "TAU"), values, 2), IMITAK_REFUSED);
    ck_assert_int_eq(imitak_record(context, run, &wrong[2], 1, values, 1, &count), IMITAK_REFUSED);
    ck_assert_int_eq(imitak_command(context, model, "repl", NULL, "txt", NULL), IMITAK_REFUSED);
    ck_assert_int_eq(imitak_command(context, model, "study", NULL, "xlsx", NULL), IMITAK_REFUSED);
    imitak_run_free(run);
    imitak_model_free(model);
}

static const struct {
    const char *text;
    int steps;
    const char *warning;
} changes_of_k[] = {
    {"L X.K=X.J/2\nN X=K", 0, "only at the start"},
    {"L X.K=X.J/2\nN X=K", 1, "only at the start"},
    {"A X.K=TWICE\nC TWICE=2*K", 1, "only at the start"},
    {"A X.K=INITIAL(K+TIME)", 1, "only at the start"},
    {"L X.K=X.J+K\nN X=K", 0, "old value of K"},
    {"L X.K=X.J\nN X=Y\nA Y.K=K+TIME", 0, "old value of K"},
    {"L X.K=X.J+K\nN X=K", 1, NULL},
    {"L X.K=X.J*EXP(2*K)\nN X=1", 0, NULL},
    {"N X=K\nL X.K=X.J\nSOURCE INTERVAL=K\nAGGREGATE A\nSERVE DELAY=1\nEND\nLINK ENV->A->ENV", 1, NULL},
};

START_TEST(warns_of_a_change_that_comes_too_late)
{
    char text[256];
    snprintf(text, sizeof text, "C K=1, LENGTH=5\n%s\n", changes_of_k[_i].text);
    ImitakModel *model = imitak_compile("m.imt", text);
    ImitakRun *run = imitak_start(model, 0);
    ck_assert_ptr_nonnull(run);
    for (int step = 0; step < changes_of_k[_i].steps; step++)
        imitak_step(run);
    ck_assert_int_eq(imitak_set(run, "K", 2), IMITAK_OK);
    ck_assert_int_eq(imitak_set(run, "K", 3), IMITAK_OK);
    ImitakDiagnostic found;
    ck_assert_int_eq(imitak_run_diagnostic(run, 0, &found), changes_of_k[_i].warning != NULL);
    ck_assert(!changes_of_k[_i].warning ||
              (found.severity == IMITAK_WARNING && strstr(found.message, changes_of_k[_i].warning)));
    ck_assert(!imitak_run_diagnostic(run, 1, &found));
    imitak_run_free(run);
    imitak_model_free(model);
}

static void *interrupt_soon(void *target)
{
    usleep(1000);
    imitak_interrupt(target);
    return NULL;
}

/* The desk is free for each of the signals, which come at 1, 2 and so on, all within one step. */
START_TEST(an_interrupted_run_goes_on_to_the_same_end)
{
    ImitakModel *model = load(
        "m.imt",
        "SOURCE INTERVAL=1\nAGGREGATE DESK\nSERVE DELAY=0.5\nEND\nLINK ENV->DESK->ENV\nC DT=500000, LENGTH=DT\n", NULL);
    ImitakRun *run = begin(model, NULL);
    imitak_interrupt(context);
    ck_assert_int_eq(imitak_advance(context, run, 1, INFINITY), IMITAK_INTERRUPTED);
    pthread_t thread;
    ck_assert_int_eq(pthread_create(&thread, NULL, interrupt_soon, context), 0);
    while (imitak_advance(context, run, 1, INFINITY) == IMITAK_INTERRUPTED)
        ;
    pthread_join(thread, NULL);
    const ImitakMeasure *measures;
    size_t count, place = 0;
    ck_assert_int_eq(imitak_summary(context, run, &measures, &count), IMITAK_OK);
    while (place + 1 < count && strcmp(measures[place].name, "SERVED(DESK)") != 0)
        place++;
    ck_assert_double_eq(measures[0].value, 500000);
    ck_assert_double_eq(measures[place].value, 499999);
    imitak_run_free(run);
    imitak_model_free(model);
}

START_TEST(an_interrupted_experiment_can_be_used_again)
{
    ImitakModel *model = load("m.imt", tank, NULL);
    ImitakExperiment *experiment;
    ck_assert_int_eq(imitak_experiment_new(context, model, WORDS("TAU"), WORDS("WATER", "LEAK"), (double[]){0.5, 2}, 2,
                                           WORDS("--threads=2"), &experiment),
                     IMITAK_OK);
    imitak_model_free(model);
    double results[2][2][2];
    imitak_interrupt(context);
    ck_assert_int_eq(imitak_evaluate(context, experiment, (double[]){2, 4}, 2, results[0][0]), IMITAK_INTERRUPTED);
    ck_assert_int_eq(imitak_evaluate(context, experiment, (double[]){2, 4}, 2, results[0][0]), IMITAK_OK);
    ck_assert_mem_eq(results, ((double[]){48, 24, 16, 8, 56, 14, 36, 9}), sizeof results);
    imitak_experiment_free(experiment);
}

static const char tea[] = "Cup Heat = INTEG(-Cup Heat / Cooling Time, 64) ~~|\nCooling Time = 2 ~~|\n"
                          "INITIAL TIME = 0 ~~|\nFINAL TIME = 2 ~~|\nTIME STEP = 1 ~~|\nSAVEPER = 1 ~~|\n";

static void *use_shared_model(void *model)
{
    enum { ROWS = 20000 };
    static _Thread_local double rows[ROWS], results[ROWS];
    for (size_t i = 0; i < ROWS; i++)
        rows[i] = 4;
    open_context();
    ImitakModel *changed;
    ImitakExperiment *experiment;
    const char *text;
    bool right = imitak_change(context, model, WORDS("--until=1"), &changed) == IMITAK_OK &&
                 imitak_report(context, changed, NULL, NULL, "csv", &text) == IMITAK_OK && strstr(text, "1,32");
    right &=
        imitak_command(context, model, "study", WORDS("--vary=cooling time=4", "--each"), "csv", &text) == IMITAK_OK &&
        strstr(text, "4,1,2,36");
    right &= imitak_command(context, model, "loops", NULL, "csv", &text) == IMITAK_OK && strstr(text, "B1");
    right &= imitak_experiment_new(context, model, WORDS("cooling time"), WORDS("Cup Heat"), NULL, 0, NULL,
                                   &experiment) == IMITAK_OK &&
             imitak_evaluate(context, experiment, rows, ROWS, results) == IMITAK_OK && results[ROWS - 1] == 36;
    imitak_experiment_free(experiment);
    imitak_model_free(changed);
    close_context();
    return right ? model : NULL;
}

START_TEST(threads_share_a_model_for_every_kind_of_work)
{
    enum { THREADS = 4 };
    ImitakModel *model = load("tea.mdl", tea, NULL);
    pthread_t threads[THREADS];
    for (size_t i = 0; i < THREADS; i++)
        ck_assert_int_eq(pthread_create(&threads[i], NULL, use_shared_model, model), 0);
    for (size_t i = 0; i < THREADS; i++) {
        void *answer;
        pthread_join(threads[i], &answer);
        ck_assert_ptr_eq(answer, model);
    }
    imitak_model_free(model);
}

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, open_context, close_context);
    tcase_add_test(tests, fills_a_small_buffer_by_turns);
    tcase_add_test(tests, a_changed_model_leaves_the_first_alone);
    tcase_add_test(tests, refuses_wrong_arguments);
    tcase_add_loop_test(tests, warns_of_a_change_that_comes_too_late, 0, sizeof changes_of_k / sizeof *changes_of_k);
    tcase_add_test(tests, an_interrupted_run_goes_on_to_the_same_end);
    tcase_add_test(tests, an_interrupted_experiment_can_be_used_again);
    tcase_add_test(tests, threads_share_a_model_for_every_kind_of_work);
}
