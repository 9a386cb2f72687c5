/* Inputs, flows and couplings of small models. The expected values were traced from the equations, not taken from a
 * run. */
#include "runtime/base/memory.h"
#include "runtime/base/text.h"
#include "runtime/scheme/layout.h"
#include "src/analyse/couplings.h"
#include "src/analyse/flows.h"
#include "src/analyse/inputs.h"
#include "src/compile/compile.h"
#include "src/compile/program/internal.h"
#include "src/compile/program/target.h"
#include "tests/unit/suite.h"

#include <string.h>

typedef struct {
    Arena *arena;
    Diagnostics *diagnostics;
    Program *program;
    const Model *model;
} Fixture;

/* The model is the two texts, each on lines of its own. */
static Fixture open_model(const char *first, const char *second)
{
    Fixture fixture = {.arena = arena_new(), .diagnostics = diagnostics_new()};
    const char *text = arena_printf(fixture.arena, "%s\n%s\n", first, second);
    fixture.program = program_from_text("test.imt", text, strlen(text), &(ReadOptions){0}, fixture.diagnostics);
    const Plan plan = program_plan(fixture.program, 0, NULL, fixture.arena, fixture.diagnostics);
    fixture.model = compile(&plan, fixture.arena, fixture.diagnostics);
    if (!fixture.model)
        diagnostics_print(fixture.diagnostics, stderr);
    ck_assert_ptr_nonnull(fixture.model);
    return fixture;
}

static void close_model(const Fixture *fixture)
{
    diagnostics_free(fixture->diagnostics);
    program_free(fixture->program);
    arena_free(fixture->arena);
}

static const Variable *variable(const Fixture *fixture, const char *name)
{
    return map_get(&fixture->model->variables, text_key(fixture->arena, name, strlen(name)));
}

static const char *append(const Fixture *fixture, const char *list, const char *prefix, const char *word)
{
    return arena_printf(fixture->arena, "%s%s%s%s", list, *list ? " " : "", prefix, word);
}

static const char *object_name(const Fixture *fixture, int object)
{
    return fixture->model->scheme->objects.items[object].name;
}

static const char surroundings[] = "R IN.KL=3\nR OUT.KL=2\nA GOAL.K=5\nL Y.K=Y.J+1\nC T=4, MINUS=-1, DT=0.5, LENGTH=1\n"
                                   "N Y=0\nC CURVE(*)=1/2/4";

static const struct {
    const char *value, *flows;
    bool is_accumulation;
} levels[] = {
    {"X.J+DT*(IN.JK-OUT.JK)", "+IN -OUT", true},
    {"IN.JK+X.J", "+IN", true},
    {"X.J", "", true},
    {"X.J-(OUT.JK-IN.JK)*DT/T", "-OUT +IN", true},
    {"X.J+DT*(-(IN.JK+GOAL.J))", "-IN -GOAL", true},
    {"X.J+(-2)*IN.JK-OUT.JK/(-2)", "-IN +OUT", true},
    {"X.J+MINUS*IN.JK", "+IN", true}, /* The sign of a constant is not known before a run. */
    {"X.J+IN.JK+IN.JK", "+IN +IN", true},
    {"(X.J+IN.JK)-OUT.JK", "+IN -OUT", true},
    {"X.J+Y.J+T", "", true},
    {"X.J+DT*IN.JK*GOAL.J-OUT.JK", "-OUT", true},
    {"X.J+T/IN.JK", "", true},
    {"X.J+DT*(GOAL.J-X.J)/T", "", true},
    {"MAX(0,X.J-DT*OUT.JK)", "-OUT", false},
    {"MIN(X.J+IN.JK,T)", "+IN", false},
    {"MIN(X.J+IN.JK,GOAL.J)", "", false},
    {"0.9*X.J+IN.JK", "+IN", false},
    {"IN.JK-X.J", "+IN", false},
    {"X.J*IN.JK", "", false},
    {"Y.J+IN.JK", "", false},
};

static const char *flows_text(const Fixture *fixture, const Equation *equation)
{
    const Flows flows = flows_find(equation, fixture->arena);
    const char *text = "";
    for (size_t i = 0; i < flows.count; i++)
        text = append(fixture, text, flows.items[i].outflow ? "-" : "+", flows.items[i].rate->variable->name);
    return text;
}

START_TEST(a_level_has_its_flows)
{
    char level[100];
    snprintf(level, sizeof level, "L X.K=%s\nN X=1", levels[_i].value);
    const Fixture fixture = open_model(level, surroundings);
    ck_assert_str_eq(flows_text(&fixture, variable(&fixture, "X")->equations.items[0]), levels[_i].flows);
    ck_assert_int_eq(flows_is_accumulation(program_statements(fixture.program), target_identity, fixture.arena),
                     levels[_i].is_accumulation);
    close_model(&fixture);
}
END_TEST

START_TEST(each_part_of_an_array_has_its_own_flows)
{
    const Fixture fixture = open_model("L X.K(1)=X.J(1)-MOVE.JK(2)\nL X.K(2)=X.J(1)+IN.JK\n"
                                       "DIM X(2), MOVE(2)\nR MOVE.KL=1\nN X=0",
                                       surroundings);
    const Equations *parts = &variable(&fixture, "X")->equations;
    ck_assert_str_eq(flows_text(&fixture, parts->items[0]), "-MOVE");
    ck_assert_str_eq(flows_text(&fixture, parts->items[1]), "+IN");
    const Flows flows = flows_find(parts->items[0], fixture.arena);
    ck_assert(flows.count == 1 && flows.items[0].rate->subscripts[0].offset == 1);

    const Statement *first = program_statements(fixture.program);
    ck_assert(flows_is_accumulation(first, target_identity, fixture.arena));
    ck_assert(!flows_is_accumulation(first->next, target_identity, fixture.arena));
    close_model(&fixture);
}
END_TEST

/* The order in which a call's arguments are found is not promised, so the variables are given as the model defines
 * them, without the system quantities. */
static const struct {
    const char *model, *variables, *stateful_calls;
    bool has_material_delay;
} readers[] = {
    {"A X.K=GOAL.K*GOAL.K+T", "GOAL T", "", false},
    {"L X.K=X.J+DT*IN.JK\nN X=T", "IN", "", false},
    {"A X.K=TABHL(CURVE,Y.K,0,2,1)", "Y CURVE", "", false},
    {"A X.K=SMOOTH(GOAL.K,T)", "GOAL T", "SMOOTH", false},
    {"R X.KL=DELAY3(IN.JK,2*T)", "IN T", "DELAY3 DELAY3 DELAY3", true},
    {"A X.K=WAIT(GOAL.K)", "GOAL", "", false},
    {"A X.K=LAG(GOAL.K,T,0)", "GOAL T", "LAG LAG", false}, /* It is a level, fed by a routine with memory. */
    {"A X.K=BUSY(DESK)\nA DESK.K=WAIT(GOAL.K)", "DESK", "", false},
    {"A X.K=TWICE(Y.K)\nMACRO TWICE(V)\nA TWICE.K=2*V.K\nMEND", "Y", "", false},
};

static const char *variables_text(const Fixture *fixture, const VariableInputs *inputs)
{
    const System *system = &fixture->model->system;
    const char *text = "";
    for (size_t number = 0; number < system->variables.count; number++)
        for (size_t i = 0; i < inputs->variables.count; i++)
            if (inputs->variables.items[i]->number == number && !system_is_quantity(system, inputs->variables.items[i]))
                text = append(fixture, text, "", inputs->variables.items[i]->name);
    return text;
}

START_TEST(inputs_are_found_through_hidden_variables)
{
    const Fixture fixture = open_model(readers[_i].model, surroundings);
    const VariableInputs *inputs = &inputs_find(&fixture.model->system, fixture.arena)[variable(&fixture, "X")->number];
    const char *calls = "";
    for (size_t i = 0; i < inputs->stateful_calls.count; i++)
        calls = append(&fixture, calls, "", inputs->stateful_calls.items[i]);
    ck_assert_str_eq(variables_text(&fixture, inputs), readers[_i].variables);
    ck_assert_str_eq(calls, readers[_i].stateful_calls);
    ck_assert_int_eq(inputs->material_delay != NULL, readers[_i].has_material_delay);
    ck_assert_uint_eq(inputs->objects.count, 0);
    close_model(&fixture);
}
END_TEST

static const char scheme[] = "MEMORY DONE=0\nSOURCE INTERVAL=T\n"
                             "AGGREGATE FRONT\nSERVE DELAY=GOAL.K+QLEN(BACK)\nEND\n"
                             "AGGREGATE BACK\nSERVE DELAY=1\nSET DONE=DONE+1\nEND\n"
                             "LINK ENV->FRONT->BACK->ENV\nA X.K=QLEN(FRONT)+DONE";

START_TEST(an_equation_inspects_an_object)
{
    const Fixture fixture = open_model(scheme, surroundings);
    const VariableInputs *inputs = &inputs_find(&fixture.model->system, fixture.arena)[variable(&fixture, "X")->number];
    ck_assert_str_eq(variables_text(&fixture, inputs), "DONE");
    ck_assert_uint_eq(inputs->objects.count, 1);
    ck_assert_str_eq(object_name(&fixture, inputs->objects.items[0]), "FRONT");
    close_model(&fixture);
}
END_TEST

/* Each coupling is written as the object's number, then < for a read, = for a setting or ? for an inspection. */
START_TEST(clauses_read_set_and_inspect)
{
    static const char *const signs[] = {
        [COUPLING_READS_VARIABLE] = "<", [COUPLING_SETS_MEMORY] = "=", [COUPLING_INSPECTS_OBJECT] = "?"};
    const Fixture fixture = open_model(scheme, surroundings);
    const Couplings couplings = couplings_find(fixture.model, fixture.arena);
    const char *text = "";
    for (size_t i = 0; i < couplings.count; i++) {
        const Coupling *coupling = &couplings.items[i];
        text = append(&fixture, text, arena_printf(fixture.arena, "%d%s", coupling->object, signs[coupling->kind]),
                      coupling->variable ? coupling->variable->name : object_name(&fixture, coupling->other_object));
    }
    ck_assert_str_eq(text, "1?BACK 1<GOAL 2=DONE 2<DONE 0<T");
    close_model(&fixture);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_level_has_its_flows, 0, COUNT_OF(levels));
    tcase_add_test(tests, each_part_of_an_array_has_its_own_flows);
    tcase_add_loop_test(tests, inputs_are_found_through_hidden_variables, 0, COUNT_OF(readers));
    tcase_add_test(tests, an_equation_inspects_an_object);
    tcase_add_test(tests, clauses_read_set_and_inspect);
}
