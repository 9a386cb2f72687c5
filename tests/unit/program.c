/* The plans of reruns and of the command line's changes, shown as the statements that they hold. */
#include "src/compile/program.h"
#include "grammar/print.h"
#include "runtime/base/memory.h"
#include "tests/unit/suite.h"

#include <string.h>

/* Each run as `title: statement; statement;`, with `!` for a faulty one, on a line of its own. */
static const char *plans_of(Arena *arena, const char *name, const char *text, const Overrides *overrides)
{
    Diagnostics *diagnostics = diagnostics_new();
    Program *program = program_from_text(name, text, strlen(text), &(ReadOptions){0}, diagnostics);
    const char *all = "";
    for (size_t run = 0; run < program_run_count(program); run++) {
        const Plan plan = program_plan(program, run, overrides, arena, diagnostics);
        all = arena_printf(arena, "%s%s%s:", all, run ? "\n" : "", plan.run_title ? plan.run_title : "");
        for (size_t i = 0; i < plan.statements.count && !plan.faulty; i++) {
            const char *line = print_statement(arena, plan.statements.items[i], &(Style){0});
            all = arena_printf(arena, "%s %.*s;", all, (int)strlen(line) - 1, line);
        }
        all = arena_printf(arena, "%s%s", all, plan.faulty ? " !" : "");
    }
    program_free(program);
    diagnostics_free(diagnostics);
    return all;
}

static const char *const reruns[][3] = {
    {"m.imt", "", ":"},
    {"m.imt", "C A=1,B=2\nRUN a\nC a=3\nRUN b\nCP B=4\nRUN c\nRUN d\nC B=5\nRUN e\nE\n* end",
     "a: C A=1; C B=2;\nb: C A=3; C B=2;\nc: C A=1; CP B=4;\nd: C A=1; CP B=4;\ne: C A=1; C B=5;"},
    {"m.imt", "C A=1\nRUN a\nC A=2", "a: C A=1;\n: C A=2;"},
    {"m.imt", "C A=1\nA\nRUN a\nPRINT A+1\nRUN b\nRUN c",
     "a: C A=1; PRINT A; PLOT A;\nb: C A=1; PRINT A+1; PLOT A;\nc: C A=1; PRINT A+1; PLOT A;"},
    {"m.imt", "A A.K=1\nRUN a\nC Z=2\nRUN b\nC A=(\nRUN c\nA B.K=1\nRUN d\nCP Z=1\nRUN e\nRUN f",
     "a: A A.K=1;\nb: !\nc: !\nd: !\ne: !\nf: A A.K=1;"},
    {"m.imt", "C A=1\nPRINT A\nRUN a\nPRINT Z\nRUN b\nRUN c",
     "a: C A=1; PRINT A;\nb: C A=1; PRINT Z;\nc: C A=1; PRINT A;"},
    {"m.imt", "C A=(\nRUN a\nRUN b", "a: !\nb: !"},
    {"m.imt",
     "A X.K=K\nC K=1\nRUN a\nEDIT A\nA X.K=M\nC M=2\nRUN b\nEDIT b\nA K.K=3\nC X=4\nRUN c\nRUN d\nEDIT z\nRUN e",
     "a: A X.K=K; C K=1;\nb: A X.K=M; C K=1; C M=2;\nc: C M=2; A K.K=3; C X=4;\nd: A X.K=K; C K=1;\ne: !"},
    {"m.imt", "Д ДЛИНА.Н=5\nRUN a\nC LENGTH=7\nRUN b", "a: A ДЛИНА.K=5;\nb: C LENGTH=7;"},
    {"m.imt", "FOR I=1,2=P,Q\nC T(*)=1/2, U(1)=3, U(2)=4\nRUN a\nC T(Q)=-5, U( 2 )=6\nRUN b",
     "a: FOR I=1,2=P,Q; C T(*)=1/2; C U(1)=3; C U(2)=4;\nb: FOR I=1,2=P,Q; C T(*)=1/-5; C U(1)=3; C U(2)=6;"},
    {"m.dyn", "RUN a\nA X.K=K\nC K=1\nRUN b\nSPEC DT=2\nC K=3\nRUN c",
     "b: A X.K=K; C K=3; SPEC DT=2;\nc: A X.K=K; C K=1; SPEC DT=2;"},
    {"m.dyn", "RUN a\nA X.K=1\nRUN b\nC DT=2", "a: A X.K=1;\nb: A X.K=1; C DT=2;"},
    {"m.dyn", "A X.K=1\nRUN a\nSPEC DT=2\nRUN b\nRUN c", "a: A X.K=1;\nb: A X.K=1; SPEC DT=2;\nc: A X.K=1;"},

    {"m.imt", "X.K=X.J+1\nY.K=X.J\nZ.KL=Z.J", ": L X.K=X.J+1; A Y.K=X.J; R Z.KL=Z.J;"},
    {"m.imt", "УА.Н=Б.П\nТБ.НБ=А.Н", ": L А.K=Б.J; R Б.KL=А.K;"},
    {"m.imt", "УА.Н=А\nА=1\nП УА", ": A УА.K=А; N А=1; PRINT УА;"},
    {"m.imt", "ДОХОД.Н=ОХОД.Н\nОХОД.Н=1", ": A ДОХОД.K=ОХОД.K; A ОХОД.K=1;"},
};

START_TEST(each_run_gets_its_statements)
{
    Arena *arena = arena_new();
    ck_assert_str_eq(plans_of(arena, reruns[_i][0], reruns[_i][1], NULL), reruns[_i][2]);
    arena_free(arena);
}
END_TEST

static const struct {
    const char *text, *set;
    Overrides overrides;
    const char *plan;
} changes[] = {
    {"И Норма=1 # stock", "НОРМА=2*3", .plan = ": N Норма=2*3    # stock;"},
    {"C A=1,T=1/2", "a=2,T=3/4/5", .plan = ": C A=2; C T=3/4/5;"},
    {"L X.K=X.J", "x=5", .plan = ": L X.K=X.J; N X=5;"},
    {"RESOURCE A=1, B=2", "B=3", .plan = ": RESOURCE A=1, B=3;"},
    {"C A=1", "B=2", .plan = ": !"},
    {"C A=1", "A=0,5", .plan = ": !"},
    {"C A=1", "A", .plan = ": !"},
    {"И ДЛИНА=1\nA SAVPER.K=2",
     NULL,
     {.until = {"9", "until"}, .every = {"3", "every"}},
     ": N ДЛИНА=9; C PRTPER=3; C PLTPER=3;"},
    {"C A=1\nA", NULL, {.print = {"A*2,B(2)", "print"}}, ": C A=1; PRINT A*2,B(2);"},
    {"C A=1\nPRINT A", NULL, {.print = {"all", "print"}}, ": C A=1;"},
};

START_TEST(overrides_change_a_plan)
{
    Arena *arena = arena_new();
    Overrides overrides = changes[_i].overrides;
    if (changes[_i].set)
        VEC_PUSH(arena, overrides.sets, (Override){changes[_i].set, "set"});
    ck_assert_str_eq(plans_of(arena, "m.imt", changes[_i].text, &overrides), changes[_i].plan);
    arena_free(arena);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, each_run_gets_its_statements, 0, COUNT_OF(reruns));
    tcase_add_loop_test(tests, overrides_change_a_plan, 0, COUNT_OF(changes));
}
