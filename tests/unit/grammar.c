/* The reader, seen through the printer: each case gives a text and its plain form, or the error that it must get. */
#include "grammar/parse.h"
#include "grammar/print.h"
#include "runtime/base/bounds.h"
#include "runtime/base/hash.h"
#include "runtime/base/memory.h"
#include "tests/unit/suite.h"

#include <string.h>

static Arena *arena;
static Diagnostics *diagnostics;

static const Style plain = {.dialect = DIALECT_IMT}, cards = {.dialect = DIALECT_DYNAMO};

static void set_up(void)
{
    arena = arena_new();
    diagnostics = diagnostics_new();
}

static void tear_down(void)
{
    diagnostics_free(diagnostics);
    arena_free(arena);
}

static const Source *source_of(const char *text)
{
    return source_new(arena, "test", text, strlen(text));
}

static const Statement *read_text(const char *text, Dialect dialect)
{
    const Statement *first = parse_statements(source_of(text), dialect, arena);
    for (const Statement *statement = first; statement; statement = statement->next)
        parse_report(statement, diagnostics);
    return first;
}

/* Shows the tree's shape, which the printer leaves to precedence. */
static const char *bracketed(const Expr *expr)
{
    static const char *const joints[] = {"", "+", "-", "*", "/", "^", "<", "<=", ">", ">=", "==", "<>", "&", "|"};
    if (expr->kind == EXPR_NEGATE || expr->kind == EXPR_NOT)
        return arena_printf(arena, "[%s%s]", expr->kind == EXPR_NOT ? "!" : "-", bracketed(expr->first));
    if (expr->kind != EXPR_CHAIN)
        return print_expr(arena, expr, &plain);
    const char *text = "";
    for (const Expr *child = expr->first; child; child = child->next)
        text = arena_printf(arena, "%s%s%s", text, joints[child->preceding_operator], bracketed(child));
    return arena_printf(arena, "[%s]", text);
}

static const char *const shapes[][2] = {
    {"1+2*3-4", "[1+[2*3]-4]"},
    {"-2^2", "[-[2^2]]"},
    {"2**3^-2", "[2^[3^[-2]]]"},
    {"-A*B", "[[-A]*B]"},
    {"A*-B^2*C", "[A*[-[B^2]]*C]"},
    {"(A+B)+C", "[[A+B]+C]"},
    {"(1+1)(3)/(2)(4)", "[[1+1]*3/2*4]"},
    {"F(X)(Y)", "[F(X)*Y]"},
    {"1<2 AND NOT 3<=2 OR 0", "[[[1<2]&[![3<=2]]]|0]"},
    {"a and not b != c", "[a&[![b<>c]]]"},
    {"2×3·4÷5−1–2 ≥ +1", "[[[2*3*4/5]-1-2]>=1]"},
    {".5+20000.+1.65E9+1е−3+2Е+2", "[0.5+20000+1650E6+0.001+200]"},
    {"Х.н(2:5,*)+$y.ПН", "[Х.K(2:5,*)+$y.JK]"},
    {"F(«а \"б\"»,“в”,„г“,\"#\")", "F(«а \"б\"»,\"в\",\"г\",\"#\")"},
    {"об’єм+m²+名", "[об’єм+m²+名]"},
};

START_TEST(expressions_have_their_shape)
{
    const Expr *expr = parse_expression(source_of(shapes[_i][0]), arena, diagnostics);
    ck_assert_ptr_nonnull(expr);
    ck_assert_str_eq(bracketed(expr), shapes[_i][1]);
}
END_TEST

static const char *const lines[][2] = {
    {"у x.н = x.п + 1 # a  level", "L x.K=x.J+1    # a level\n"},
    {"10 Т X.НБ=1\nвход: T Y.KL=2", "10 R X.KL=1\nвход: R Y.KL=2\n"},
    {"Т X=1/-2/+3", "C X=1/-2/3\n"},
    {"И A=1/2*3, B=(1/4), C=1/2", "N A=1/2*3, B=(1/4), C=1/2\n"},
    {"SPEC DT=1/LENGTH=5", "SPEC DT=1, LENGTH=5\n"},
    {"А=1\nДЛИНА = 3\nТ =2", "N А=1\nN ДЛИНА=3\nN Т=2\n"},
    {"И A=1, # first\n B=2 # second", "N A=1    # first\nN B=2    # second\n"},
    {"Д A.Н=1+\n\n* why\n 2", "A A.K=1+2\n\n* why\n"},
    {"Д A.Н=(1\n * 2)", "A A.K=1*2\n"},
    {"Д A.Н=1\nX *3\nХ +2", "A A.K=1*3+2\n"},
    {"Д A.Н=1+\n X * 2+\n X - 1+\nX -3", "A A.K=1+X*2+X-1+-3\n"},
    {"Д A.Н=M*\n E", "A A.K=M*E\n"},
    {"Д A.Н=B AND\n A OR C", "A A.K=B AND A OR C\n"},
    {"* a title +\nПРОГОН a, b -\nE", "* a title +\nRUN a, b -\nE\n"},
    {"Г A,B(0,10)/C(1)(*,5)/D=#(0,1),F=*\nЕ", "PLOT A,B(0,10)/C(1)(*,5)/D=#(0,1),F=*\nE\n"},
    {"Е\nЕ\nА\nКОНЕЦ", "E\nE\nPRINT А\nPLOT А\nPRINT КОНЕЦ\nPLOT КОНЕЦ\n"},
    {"Р X(3), Y(3,N)\nДЛЯ Г=1,2=А,Б", "DIM X(3), Y(3,N)\nFOR Г=1,2=А,Б\n"},
    {"МАКРО F(A,B)\nINTRN S\nД F.Н=A\nMEND", "MACRO F(A,B)\n  INTRN S\n  A F.K=A\nEND\n"},
    {"ВКЛЮЧИТЬ«а б.imt» # data", "INCLUDE \"а б.imt\"    # data\n"},
    {"ПОТІК ВАЛ ІНТЕРВАЛ=2, ЧИСЛО=3\nЗВ’ЯЗОК А→Б(2)", "SOURCE ВАЛ INTERVAL=2 COUNT=3\nLINK А->Б(2)\n"},
    {"АГРЕГАТ А\n ОБРАБОТКА\n И К=1\n СБОРКА В ИЗ=(А,Б)\nКОНЕЦ А",
     "AGGREGATE А\n  SERVE\n  ASSEMBLE В FROM=(А,Б)\nEND\nN К=1\n"},
    {"ВХОДЫ В=(2,1)/-\nВЫХОДЫ В=(3,1)+(5,1)/\n(4,1)", "INPUTS В=(2,1)/-\nOUTPUTS В=(3,1)+(5,1)/(4,1)\n"},
    {"\xEF\xBB\xBFИ\u00A0A=1\t\r\nИ B=2\rИ C=3\n\x1A", "N A=1\nN B=2\nN C=3\n"},
};

START_TEST(lines_are_read)
{
    const Statement *first = read_text(lines[_i][0], DIALECT_IMT);
    ck_assert_uint_eq(diagnostics->list.count, 0);
    ck_assert_str_eq(print_statements(arena, first, &plain), lines[_i][1]);
}
END_TEST

static const char *const decks[][2] = {
    {"12R   F.K=(A)(B)EXP(C)", "R F.K=A*B*EXP(C)\n"},
    {"C     K=3 (WKS)    DELAY", "C K=3    # (WKS) DELAY\n"},
    {"A X.K=LO  FIRST\nX1 NG\n", "A X.K=LO    # FIRST NG\n"},
    {"A X.K=(LO  FIRST\nX1 NG.\nX2 K)\n", "A X.K=LONG.K    # FIRST\n"},
    {"A X.K=A  FIRST\nX +B\n", "A X.K=A+B    # FIRST\n"},
    {"A X.K=A\nNOTE WHY\nX NOT\nX +B", "A X.K=A+B\n* WHY\n* NOT\n"},
    {"A X.K=A+^\n  B^\nX C", "A X.K=A+BC\n"},
    {"PLOT X=*  STAR\nX AGAIN\nPLOT Y=^/Z=((0,*)", "PLOT X=*    # STAR AGAIN\nPLOT Y=^/Z=((0,*)\n"},
    {"C A=1/B=2,T*=3/4/D=-5", "C A=1, B=2, T=3/4\nC D=-5\n"},
    {"T A=1,2/3\nTP B=4\nN C=1/2", "C A=1/2/3\nTP B*=4\nN C=(1/2)\n"},
    {"PRINT 1)A,B(3.1)/2)*/3)(0.2)C(2),*", "PRINT A,B,C(2)\n"},
    {"NOTEGLUED\nOPT R\nrun a # b", "* GLUED\n# OPT R\nRUN a # b\n"},
    {"A OR.K=SAY(1,\"A B\",2) C", "A `OR`.K=SAY(1,\"A B\",2)    # C\n"},
    {"SOURCE INTERVAL=2\nX COUNT=3 # FEW", "SOURCE INTERVAL=2 COUNT=3    # FEW\n"},
};

START_TEST(cards_are_read)
{
    const Statement *first = read_text(decks[_i][0], DIALECT_DYNAMO);
    ck_assert_uint_eq(diagnostics->list.count, 0);
    ck_assert_str_eq(print_statements(arena, first, &plain), decks[_i][1]);
}
END_TEST

static const struct {
    Dialect dialect;
    const char *text;
    size_t line, column;
    const char *said; /* in the message or in its hint */
} mistakes[] = {
    {DIALECT_IMT, "Д А.Н=(0,25+1)", 1, 8, "0.25"},
    {DIALECT_IMT, "П А*0,5", 1, 5, "0.5"},
    {DIALECT_IMT, "ПОТОК ИНТЕРВАЛ=1,5", 1, 16, "1.5"},
    {DIALECT_IMT, "Д А.Н=2*(Б+F(1)\nД Б.Н=1", 1, 9, "never closed"},
    {DIALECT_IMT, "Д А.Н=(1\nБ.Н=1", 1, 7, "never closed"},
    {DIALECT_IMT, "Д А.Н=1)", 1, 8, "closes nothing"},
    {DIALECT_IMT, "Д А.Н=1+\nИ Б=1", 1, 8, "missing after +"},
    {DIALECT_IMT, "И А=1,\nЕ", 1, 6, "missing after ,"},
    {DIALECT_IMT, "Д А.Н=1*/2", 1, 9, "missing before /"},
    {DIALECT_IMT, "Д А.Н=2Б", 1, 8, "2*X"},
    {DIALECT_IMT, "И А=1 000", 1, 7, "no blanks"},
    {DIALECT_IMT, "И А=1 Б=2", 1, 7, "comma is missing"},
    {DIALECT_IMT, "Д А.Н=IF(Б=1,2,3)", 1, 11, "=="},
    {DIALECT_IMT, "Д А.Н=Б(1).Н", 1, 11, "before the subscripts"},
    {DIALECT_IMT, "Д А.Н=Б.НП", 1, 8, "not a time index"},
    {DIALECT_IMT, "Д А.П=1", 1, 3, "previous value"},
    {DIALECT_IMT, "Д А.Н", 1, 6, "= and a value"},
    {DIALECT_IMT, "А=Б.Н/2", 1, 1, "А.НБ"},
    {DIALECT_IMT, "А=Б.Н/2", 1, 1, "А.Н"},
    {DIALECT_IMT, "Д А.Н=MAX(1;2)", 1, 12, "commas"},
    {DIALECT_IMT, "И А=5%", 1, 6, "0.05"},
    {DIALECT_IMT, "И А=1E999", 1, 5, "too large"},
    {DIALECT_IMT, "И А\u00ADБ=1", 1, 3, "U+00AD"},
    {DIALECT_IMT, "Д А.Н=F(\"б)", 1, 9, "closing quote"},
    {DIALECT_IMT, "И OR=1", 1, 3, "cannot be names"},
    {DIALECT_IMT, "Р А", 1, 3, "А(3)"},
    {DIALECT_IMT, "ДЛЯ I=1:3", 1, 8, "ДЛЯ I=1,N"},
    {DIALECT_IMT, "ПОТОГ ЧИСЛО=1", 1, 1, "ПОТОК"},
    {DIALECT_IMT, "X +1", 1, 1, "none before it"},
    {DIALECT_IMT, "МАКРО F(A+1)\nКОНЕЦ", 1, 9, "plain name"},
    {DIALECT_IMT, "МАКРО F(A)\nП A\nКОНЕЦ", 2, 1, "inside a macro"},
    {DIALECT_IMT, "АГРЕГАТ А\nАГРЕГАТ Б\nКОНЕЦ", 1, 1, "КОНЕЦ"},
    {DIALECT_IMT, "SERVE DELAY=1", 1, 1, "between AGGREGATE and END"},
    {DIALECT_IMT, "КОНЕЦ", 1, 1, "to end here"},
    {DIALECT_IMT, "ВКЛЮЧИТЬ \"а", 1, 1, "in quotes"},
    {DIALECT_DYNAMO, "A X.K=A+ B", 1, 8, "first blank"},
    {DIALECT_DYNAMO, "A X.K=A + B", 1, 9, "this is a comment"},
    {DIALECT_DYNAMO, "A X.K=A+\nX   B?", 2, 6, "?"},
    {DIALECT_DYNAMO, "X.K=1", 1, 1, "every card begins"},
    {DIALECT_DYNAMO, "T X=1/A", 1, 7, "A"},
    {DIALECT_DYNAMO, "37B BOX=BOXLIN(3,1)", 1, 1, "boxcar"},
    {DIALECT_DYNAMO, "EXTRN F", 1, 1, "EXTRN"},
};

START_TEST(a_mistake_gets_one_message_at_its_place)
{
    read_text(mistakes[_i].text, mistakes[_i].dialect);
    ck_assert_uint_eq(diagnostics->list.count, 1);
    const Diagnostic *got = diagnostics->list.items;
    const char *all = arena_printf(arena, "%s; %s", got->message, got->hint ? got->hint : "");
    ck_assert_msg(strstr(all, mistakes[_i].said), "%s", all);
    ck_assert_uint_eq(span_line(got->span), mistakes[_i].line);
    ck_assert_uint_eq(span_column(got->span), mistakes[_i].column);
}
END_TEST

START_TEST(a_faulty_line_keeps_its_names)
{
    const Statement *first = read_text("И A=0,5, B(1)=2\nД C.Н=(\nД D.Н=1", DIALECT_IMT);
    const char *names = "";
    for (; first->kind == STATEMENT_FAULTY; first = first->next)
        names = arena_printf(arena, "%s%s", names, first->name.text);
    ck_assert_str_eq(names, "ABC");
    ck_assert_str_eq(first->target->name.text, "D");
    ck_assert_uint_eq(diagnostics->errors, 2);
}
END_TEST

START_TEST(unfinished_texts_are_told)
{
    static const char *const open[] = {"A X.K=1+", "N A=1,\n", "F(1", "MACRO F(A)\nA F.K=A\n", "A AND", "LINK A->"};
    static const char *const whole[] = {"", "A X.K=1", "* a+", "PLOT X=*", "INPUTS A=-", "1)", "PROCESS P\nEND"};
    for (size_t i = 0; i < COUNT_OF(open); i++)
        ck_assert_msg(parse_is_unfinished(open[i], DIALECT_IMT), "%s", open[i]);
    for (size_t i = 0; i < COUNT_OF(whole); i++)
        ck_assert_msg(!parse_is_unfinished(whole[i], DIALECT_IMT), "%s", whole[i]);
}
END_TEST

static char *repeated(const char *piece, size_t count)
{
    char *text = arena_alloc(arena, count * strlen(piece) + 1, 1), *end = text;
    while (count--)
        end = stpcpy(end, piece);
    return text;
}

static const char *const nests[][2] = {{"(", ")"}, {"F(1,", ")"}, {"-", ""}, {"2^", ""}, {"1 OR 1 AND 1<1+1*(", ")"}};

START_TEST(nesting_has_its_limit)
{
    for (size_t depth = MAX_NESTING; depth <= MAX_NESTING + 1; depth++) {
        const char *text = arena_printf(arena, "%s1%s", repeated(nests[_i][0], depth), repeated(nests[_i][1], depth));
        ck_assert_int_eq(parse_expression(source_of(text), arena, diagnostics) != NULL, depth == MAX_NESTING);
    }
    ck_assert_ptr_nonnull(strstr(diagnostics->list.items[0].message, "256"));
}
END_TEST

START_TEST(a_long_sum_is_one_chain)
{
    const Statement *sum = read_text(arena_printf(arena, "A X.K=%s1", repeated("-1+\n", 100000)), DIALECT_IMT);
    ck_assert_uint_eq(sum->value->count, 100001);
}
END_TEST

START_TEST(every_keyword_is_found_by_each_of_its_words)
{
    for (const KeywordRow *row = keyword_rows; row->keyword; row++)
        for (Language language = 0; language < LANGUAGE_COUNT; language++) {
            const char *word = row->words[language];
            const Keyword found = word ? keyword_find(row->place, text_key(arena, word, strlen(word))) : row->keyword;
            ck_assert_msg(found == row->keyword || strcmp(word, "Т") == 0, "%s", word);
        }
}
END_TEST

static uint64_t draws;

static size_t draw(size_t count)
{
    return hash_number(7, draws++) % count;
}

static const char *random_expression(int depth)
{
    static const char *const atoms[] = {"1", "2.5", "1E-7", "X", "Y.J", "Z.KL(2)"};
    static const char *const joints[] = {"+", "-", "*", "/", "^", "<=", "==", " AND ", " OR "};
    if (depth == 0)
        return atoms[draw(COUNT_OF(atoms))];
    const char *left = random_expression((int)draw((size_t)depth)), *right = random_expression(depth - 1);
    switch (draw(7)) {
    case 0:
        return arena_printf(arena, "(%s)", right);
    case 1:
        return arena_printf(arena, "-%s", right);
    case 2:
        return arena_printf(arena, "(NOT %s)", right);
    default:
        return arena_printf(arena, "%s%s%s", left, joints[draw(COUNT_OF(joints))], right);
    }
}

START_TEST(a_printed_expression_reads_back_as_the_same_tree)
{
    for (int i = 0; i < 3000; i++) {
        const Expr *expr = parse_expression(source_of(random_expression(6)), arena, NULL);
        const Expr *again = parse_expression(source_of(print_expr(arena, expr, &plain)), arena, NULL);
        ck_assert_str_eq(bracketed(again), bracketed(expr));
    }
}
END_TEST

/* Whatever the text, each faulty line has its error, and what was read without one can be printed and read again. */
START_TEST(any_text_is_read_or_refused)
{
    static const char *const pieces[] = {
        "\n",     "\n",    "\nL ",      "\nИ ",     "\nT ",     "\nX ",    "\nPLOT ",   "\nPRINT ", "\nFOR ",
        "\nDIM ", "\nEND", "\nE",       "\nMACRO ", "\nSERVE ", "\nLINK ", "\nINPUTS ", "\nRUN",    "\nAGGREGATE ",
        " ",      "A",     "Б.Н",       "A=",       "A=1",      "1",       "2.5",       "(",        ")",
        ",",      "/",     "*",         "-",        "=",        "^",       "->",        ":",        "\"",
        "#",      "«",     "\nINCLUDE "};
    const Dialect dialect = _i;
    for (int i = 0; i < 20000; i++) {
        const char *text = "";
        for (size_t count = draw(9); count > 0; count--)
            text = arena_printf(arena, "%s%s", text, pieces[draw(COUNT_OF(pieces))]);
        const size_t errors = diagnostics->errors;
        const Statement *first = read_text(text, dialect);
        if (diagnostics->errors > errors)
            continue;
        for (const Statement *statement = first; statement; statement = statement->next)
            ck_assert_msg(statement->kind != STATEMENT_FAULTY, "%s", text);
        const char *printed = print_statements(arena, first, dialect == DIALECT_IMT ? &plain : &cards);
        read_text(printed, dialect);
        ck_assert_msg(diagnostics->errors == errors, "%s\nwas printed as\n%s", text, printed);
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_loop_test(tests, expressions_have_their_shape, 0, COUNT_OF(shapes));
    tcase_add_loop_test(tests, lines_are_read, 0, COUNT_OF(lines));
    tcase_add_loop_test(tests, cards_are_read, 0, COUNT_OF(decks));
    tcase_add_loop_test(tests, a_mistake_gets_one_message_at_its_place, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_faulty_line_keeps_its_names);
    tcase_add_test(tests, unfinished_texts_are_told);
    tcase_add_loop_test(tests, nesting_has_its_limit, 0, COUNT_OF(nests));
    tcase_add_test(tests, a_long_sum_is_one_chain);
    tcase_add_test(tests, every_keyword_is_found_by_each_of_its_words);
    tcase_add_test(tests, a_printed_expression_reads_back_as_the_same_tree);
    tcase_add_loop_test(tests, any_text_is_read_or_refused, DIALECT_IMT, DIALECT_DYNAMO + 1);
}
