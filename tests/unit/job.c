/* Runs and studies with no command line and no terminal. Results and messages go to streams in memory, and nothing may
 * reach standard output or standard error. */
#include "src/session/job.h"
#include "src/session/analysis/optimise.h"
#include "src/session/run.h"
#include "src/session/study/study.h"
#include "tests/unit/suite.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct {
    Job job;
    char *results, *messages;
    size_t results_size, messages_size;
    FILE *stray; /* It stands in for both standard streams while the job is open. */
    int saved_output, saved_error;
} Fixture;

static void open_job(Fixture *fixture, const char *text)
{
    *fixture = (Fixture){.stray = tmpfile(), .saved_output = dup(STDOUT_FILENO), .saved_error = dup(STDERR_FILENO)};
    fflush(NULL);
    dup2(fileno(fixture->stray), STDOUT_FILENO);
    dup2(fileno(fixture->stray), STDERR_FILENO);
    fixture->job.request = (JobRequest){.path = "test.imt",
                                        .text = text,
                                        .stream = open_memstream(&fixture->results, &fixture->results_size),
                                        .format = FORMAT_CSV,
                                        .messages = open_memstream(&fixture->messages, &fixture->messages_size)};
    job_open(&fixture->job);
}

/* The texts are whole afterwards, and the caller frees them with free_texts. */
static void close_job(Fixture *fixture)
{
    job_print_diagnostics(&fixture->job);
    fclose(fixture->job.request.stream);
    fclose(fixture->job.request.messages);
    job_close(&fixture->job);
    fflush(NULL);
    dup2(fixture->saved_output, STDOUT_FILENO);
    dup2(fixture->saved_error, STDERR_FILENO);
    close(fixture->saved_output);
    close(fixture->saved_error);
    ck_assert_int_eq(lseek(fileno(fixture->stray), 0, SEEK_END), 0);
    fclose(fixture->stray);
}

static void free_texts(const Fixture *fixture)
{
    free(fixture->results);
    free(fixture->messages);
}

static const char DOUBLING[] = "L X.K=X.J+DT*G*X.J\nN X=3\nC G=1\nN DT=1, LENGTH=2, PRTPER=1\nPRINT X\n";

static StudyRequest varying(Job *job, const char *name, double low, double high)
{
    StudyRequest request = {.factor_origin = "factor", .replications = 1, .final = true, .threads = 2};
    VEC_PUSH(job->arena, request.factors, factor_range(name, low, high, 1));
    return request;
}

START_TEST(a_run_streams_its_rows)
{
    Fixture fixture;
    open_job(&fixture, DOUBLING);
    const bool written = run_job(&fixture.job, &(RunRequest){0});
    close_job(&fixture);
    ck_assert(written);
    ck_assert_str_eq(fixture.results, "TIME,X\r\n0,3\r\n1,6\r\n2,12\r\n");
    ck_assert_str_eq(fixture.messages, "");
    free_texts(&fixture);
}
END_TEST

START_TEST(a_model_may_come_from_a_stream)
{
    Fixture fixture;
    open_job(&fixture, NULL);
    FILE *input = fixture.job.request.input = fmemopen((void *)DOUBLING, strlen(DOUBLING), "r");
    run_job(&fixture.job, &(RunRequest){0});
    close_job(&fixture);
    fclose(input);
    ck_assert_str_eq(fixture.results, "TIME,X\r\n0,3\r\n1,6\r\n2,12\r\n");
    free_texts(&fixture);
}
END_TEST

START_TEST(a_hint_names_only_a_choice_that_the_front_end_has)
{
    Fixture fixture;
    open_job(&fixture, "C \xC0=1\n");
    fixture.job.request.read.names.encoding = _i ? "charset" : NULL;
    run_job(&fixture.job, &(RunRequest){0});
    close_job(&fixture);
    ck_assert_ptr_nonnull(strstr(fixture.messages, _i ? "as in charset cp1251\n" : "plain text in UTF-8\n"));
    free_texts(&fixture);
}
END_TEST

/* At time 2, X is 3(1+G)². */
START_TEST(a_study_gives_each_point_its_row)
{
    Fixture fixture;
    open_job(&fixture, DOUBLING);
    StudyRequest request = varying(&fixture.job, "G", 1, 3);
    request.each = true;
    const bool written = study_job(&fixture.job, &request);
    close_job(&fixture);
    ck_assert(written);
    ck_assert_str_eq(fixture.results, "G,REPLICATION,TIME,X\r\n1,1,2,12\r\n2,1,2,27\r\n3,1,2,48\r\n");
    free_texts(&fixture);
}
END_TEST

START_TEST(a_study_gives_statistics)
{
    Fixture fixture;
    open_job(&fixture, DOUBLING);
    StudyRequest request = varying(&fixture.job, "G", 2, 2);
    request.replications = 4;
    const bool written = study_job(&fixture.job, &request);
    close_job(&fixture);
    ck_assert(written);
    ck_assert_ptr_nonnull(strstr(fixture.results, "\r\n2,X,4,27,0,27,27,27,27\r\n"));
    free_texts(&fixture);
}
END_TEST

/* W(1) can be set at the start only while M is 1, and the sum is W(1)·(2^M-1). */
START_TEST(a_study_may_vary_a_size_and_an_element_together)
{
    Fixture fixture;
    open_job(&fixture, "C M=1\nDIM W(M)\nFOR I=2,M\nC W(1)=1\nC W(I)=2*W(I-1)\nA Y.K=SUM(W)\nN LENGTH=1\nPRINT Y\n");
    StudyRequest request = varying(&fixture.job, "M", 1, 2);
    VEC_PUSH(fixture.job.arena, request.factors, factor_range("W(1)", 4, 5, 1));
    request.each = true;
    study_job(&fixture.job, &request);
    close_job(&fixture);
    ck_assert_str_eq(fixture.results,
                     "M,W(1),REPLICATION,TIME,Y\r\n1,4,1,1,4\r\n1,5,1,1,5\r\n2,4,1,1,12\r\n2,5,1,1,15\r\n");
    free_texts(&fixture);
}
END_TEST

START_TEST(a_failed_run_of_a_study_is_named_in_the_messages)
{
    Fixture fixture;
    open_job(&fixture, "C D=1\nA Y.K=6/(D-2)\nN LENGTH=1\nPRINT Y\n");
    StudyRequest request = varying(&fixture.job, "D", 1, 3);
    request.each = true;
    study_job(&fixture.job, &request);
    close_job(&fixture);
    ck_assert_str_eq(fixture.results, "D,REPLICATION,TIME,Y\r\n1,1,1,-6\r\n3,1,1,6\r\n");
    ck_assert_ptr_nonnull(strstr(fixture.messages, "replication 1 failed at D=2"));
    ck_assert_ptr_nonnull(strstr(fixture.messages, "1 run of 3 failed"));
    ck_assert_ptr_null(strstr(fixture.messages, "--"));
    free_texts(&fixture);
}
END_TEST

/* At time 2, X is 3(1+G)², which reaches 40 from G=3 on. */
START_TEST(a_search_gives_the_least_value_that_meets_its_condition)
{
    static const AnalysisNames names = {"free",   "draw",   "runs", "budget", "starts",
                                        "weight", "errors", "run",  "until",  "set"};
    Fixture fixture;
    open_job(&fixture, DOUBLING);
    OptimiseRequest request = {.common = {.threads = 2, .budget = 900, .names = &names},
                               .objective = {"X", "objective"}};
    VEC_PUSH(fixture.job.arena, request.common.free, (FreeParameter){"G", 0, 1000, 1});
    VEC_PUSH(fixture.job.arena, request.conditions, (Override){"X>=40", "condition"});
    const bool written = optimise_job(&fixture.job, &request);
    close_job(&fixture);
    ck_assert(written);
    ck_assert_str_eq(fixture.results, "NAME,VALUE\r\nG,3\r\nOBJECTIVE,48\r\n");
    ck_assert_str_eq(fixture.messages, "");
    free_texts(&fixture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_run_streams_its_rows);
    tcase_add_test(tests, a_model_may_come_from_a_stream);
    tcase_add_loop_test(tests, a_hint_names_only_a_choice_that_the_front_end_has, 0, 2);
    tcase_add_test(tests, a_study_gives_each_point_its_row);
    tcase_add_test(tests, a_study_gives_statistics);
    tcase_add_test(tests, a_study_may_vary_a_size_and_an_element_together);
    tcase_add_test(tests, a_failed_run_of_a_study_is_named_in_the_messages);
    tcase_add_test(tests, a_search_gives_the_least_value_that_meets_its_condition);
}
