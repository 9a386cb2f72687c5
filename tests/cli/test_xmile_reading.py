"""XMILE files: equations, stocks, arrays, modules, conveyors and faults. Every value is traced by hand."""
from itertools import permutations
from xml.sax.saxutils import escape

from support import Case, column, rows


def dimensions(*names):
    return "<dimensions>" + "".join(f'<dim name="{name}"/>' for name in names) + "</dimensions>"


def aux(name, equation, more="", tag="aux"):
    return f'<{tag} name="{name}"><eqn>{escape(str(equation))}</eqn>{more}</{tag}>'


def flow(name, equation, more=""):
    return aux(name, equation, more, "flow")


def stock(name, start, inflows="", outflows="", more=""):
    tags = [f"<inflow>{flow}</inflow>" for flow in inflows.split()] + [f"<outflow>{flow}</outflow>" for flow in outflows.split()]
    return aux(name, start, "".join(tags) + more, "stock")


def xmile(*variables, head="", tail="", stop=2, dt=1, specs=""):
    """The variables start on line 3, and have a line each."""
    return (f'<xmile version="1.0"><sim_specs {specs}><start>0</start><stop>{stop}</stop><dt>{dt}</dt></sim_specs>{head}\n'
            + "<model><variables>\n" + "\n".join(variables) + f"\n</variables></model>{tail}</xmile>\n")


class Xmile(Case):
    def holds(self, text, expected):
        """An expected number is the last row's, and a list is the whole column. The .imt form must print the same figures."""
        command = ["--print", "all", "--constants", "--format", "csv"]
        output = self.imitak("run", self.write("m.stmx", text), *command).stdout
        for name, values in expected.items():
            with self.subTest(name):
                self.assertIn(name, rows(output)[0])
                self.assertEqual(column(output, name) if isinstance(values, list) else column(output, name)[-1], values)
        self.imitak("convert", "m.stmx", "--to", "imt", "-o", "m.imt")
        self.assertEqual(self.imitak("run", "m.imt", *command).stdout.splitlines()[1:], output.splitlines()[1:])

    def refuses(self, text, line, *words):
        errors = self.imitak("run", self.write("m.stmx", text), status=1).stderr
        self.assertEqual(errors.count("error:"), 1, errors)
        for word in f"m.stmx:{line}:", *words:
            self.assertIn(word, errors)

    def warnings(self, text):
        return self.imitak("run", self.write("m.stmx", text)).stderr


class Equations(Xmile):
    def test_operators(self):
        equations = {"a": "-2^2", "b": "2^3^2", "c": "-7 MOD 3", "d": "1 OR 1 AND 0", "e": "IF 1<>1 THEN 1 ELSE IF 2>=2 THEN 2 ELSE 3",
                     "f": "3 // 0", "g": "1 {a comment} + .5E1"}
        self.holds(xmile(*(aux(*item) for item in equations.items())), {"a": -4, "b": 512, "c": 2, "d": 1, "e": 2, "f": 0, "g": 6})

    def test_line_breaks_blanks_and_underscores_are_alike_in_names(self):
        self.holds(xmile(aux("birth\\nrate", 3), aux("x", 'Birth_Rate + "birth rate"')), {"x": 6, "birth rate": 3})

    def test_a_reciprocal_step_and_a_save_interval_with_an_undeclared_prefix(self):
        text = xmile(stock("s", 1, "f"), flow("f", "2*s"), dt=2, specs='isee:save_interval="1"')
        self.holds(text.replace("<dt>", '<dt reciprocal="true">'), {"s": [1, 4, 16]})

    def test_the_method(self):
        self.holds(xmile(stock("s", 1, "f"), flow("f", "s"), stop=1, specs='method="RK2"'), {"s": [1, 2.5]})

    def test_graphical_functions_of_each_type(self):
        graphs = [aux(kind, "TIME", f'<gf type="{kind}"><xscale min="0.5" max="1.5"/><ypts>2,4</ypts></gf>')
                  for kind in ("continuous", "extrapolate", "discrete")]
        named = '<gf name="curve"><xpts sep=";">0;4</xpts><ypts>0,2</ypts></gf>'
        self.holds(xmile(*graphs, named, aux("y", "curve(TIME)")),
                   {"continuous": [2, 3, 4], "extrapolate": [1, 3, 5], "discrete": [2, 2, 4], "y": [0, 0.5, 1]})

    def test_an_initial_equation_starts_the_stocks(self):
        self.holds(xmile(aux("wish", "s+1", "<init_eqn>10</init_eqn>"), stock("s", "wish")), {"s": 10, "wish": 11})

    def test_a_macro_with_a_default_and_a_stock(self):
        macro = ('<macro name="TOTAL"><parm>x</parm><parm default="1">gain</parm><eqn>sum_so_far</eqn><variables>'
                 + stock("sum so far", 0, "add") + flow("add", "x*gain") + "</variables></macro>")
        self.holds(xmile(aux("a", "TOTAL(2)"), aux("b", "TOTAL(2, 5)"), head=macro), {"a": [0, 2, 4], "b": [0, 10, 20]})

    def test_an_argument_that_a_translation_repeats_is_drawn_once(self):
        self.holds(xmile(aux("x", "ABS(ROOTN(2*INT(UNIFORM(0,2))*27 - 27, 3))"), stop=20), {"x": [3] * 21})

    def test_version_10_has_no_variables_tag(self):
        text = xmile(stock("s", 0, "f"), flow("f", 3), "<display><stock name='s' x='1'/></display>")
        self.holds(text.replace("<variables>", "").replace("</variables>", ""), {"s": [0, 3, 6]})

    def test_a_macro_or_a_graph_hides_a_built_in_only_from_the_model(self):
        macros = "".join(f'<macro name="{name}"><parm>a</parm><parm>b</parm><eqn>a+b</eqn></macro>' for name in ("max", "safediv", "integ"))
        self.holds(xmile(flow("f", -5, "<non_negative/>"), aux("own", "MAX(1,2)+SAFEDIV(3,4)+INTEG(5,6)"), aux("usual", "std.MAX(1,2)"),
                         aux("ratio", "8 // 4"), stock("s", 1, "own"), head=macros), {"f": 0, "own": 21, "usual": 2, "ratio": 2, "s": 43})
        self.holds(xmile('<gf name="int"><xpts>0,9</xpts><ypts>3,3</ypts></gf>', aux("x", "10*N", dimensions("N")), aux("y", "x[TIME+1]"),
                         aux("z", "INT(1)"), head=Arrays.HEAD), {"y": [10, 20, 30], "z": 3})

    def test_history_reaches_the_present(self):
        text = xmile(aux("x", "10+TIME"), aux("now", "HISTORY(x, TIME)"), aux("at one", "HISTORY(x, 1)"), aux("last", "HISTORY(x, TIME-1)"),
                     stock("s", 1, "f"), flow("f", "HISTORY(s, TIME)"), aux("count", "PREVIOUS(seen, 0)+1"),
                     aux("seen", "HISTORY(count, TIME)"),
                     aux("v", "N+TIME", dimensions("N")), aux("total", "SUM(HISTORY(v[*], 1))"), head=Arrays.HEAD)
        self.holds(text, {"now": [10, 11, 12], "at one": [0, 11, 11], "last": [0, 10, 11], "s": [1, 2, 4], "seen": [1, 2, 3],
                          "total": [0, 9, 9]})
        self.assertEqual(self.warnings(text), "")

    def test_history_in_a_loop_reads_the_step_before(self):
        self.holds(xmile(aux("x", "y+1"), aux("y", "HISTORY(x, TIME)")), {"y": [0, 1, 2]})
        self.holds(xmile(stock("s", "y+1", "y"), flow("y", "HISTORY(s, TIME)")), {"s": [1, 1, 2]})
        self.assertEqual(self.warnings(xmile(aux("x", "y+1"), aux("y", "HISTORY(x, 5)"))), "")

    def test_the_inverse_of_a_graph_has_no_value_beyond_it(self):
        text = xmile('<gf name="g"><xpts>0,2</xpts><ypts>0,4</ypts></gf>', aux("x", "LOOKUPINV(g, 2*TIME)"),
                     head="<header><product>Stella</product></header>")
        self.holds(text, {"x": [0, 1, 2]})
        self.refuses(text.replace("2*TIME", "3*TIME"), 4, "x is not a number at time 2")


class Stocks(Xmile):
    def test_outflows_are_cut_in_the_order_of_their_tags(self):
        self.holds(xmile(stock("s", 7, "i", "first second", "<non_negative/>"), stock("caught", 0, "second"),
                         flow("second", 3), flow("first", 3), flow("i", 1)),
                   {"s": [7, 2, 0], "first": [3, 3, 1], "second": [3, 0, 0], "caught": [0, 3, 3]})

    def test_a_limited_flow_that_is_a_number_can_be_changed(self):
        self.write("m.stmx", xmile(stock("s", 5, "", "drain", "<non_negative/>"), flow("drain", 1)))
        self.assertEqual(column(self.imitak("run", "m.stmx", "--set", "drain=3", "--format", "csv").stdout, "s"), [5, 2, 0])
        study = self.imitak("study", "m.stmx", "--vary", "drain=2/4", "--final", "--each", "--format", "csv").stdout
        self.assertEqual(column(study, "s"), [1, 0])

    def test_behavior_sets_the_default_and_a_variable_overrides_it(self):
        self.holds(xmile(flow("one way", "TIME-1"), flow("both", "TIME-1", "<non_negative>false</non_negative>"),
                         head="<behavior><flow><non_negative/></flow></behavior>"), {"one way": [0, 0, 1], "both": [-1, 0, 1]})

    def test_a_conveyor_empties_its_start_and_then_passes_its_inflow(self):
        self.holds(xmile(stock("belt", 6, "on", "off", "<conveyor><len>2</len></conveyor>"), flow("on", "10+TIME"), '<flow name="off"/>',
                         stop=3), {"off": [3, 3, 10, 11], "belt": [6, 13, 21, 23]})

    def test_a_linear_leak_takes_its_fraction_over_the_transit(self):
        self.holds(xmile(stock("belt", 0, "on", "off lost", "<conveyor><len>2</len></conveyor>"), flow("on", 8), '<flow name="off"/>',
                         flow("lost", 0.25, "<leak/>"), stop=4), {"off": 6, "lost": 2})

    def test_a_conveyor_keeps_its_material_under_runge_kutta(self):
        self.write("m.stmx", xmile(stock("s", 8, "", "on"), flow("on", "s/2"), '<flow name="off"/>', stock("z", 0, "off"),
                                   stock("belt", 0, "on", "off", "<conveyor><len>1</len></conveyor>"), stop=3))
        output = self.imitak("run", "m.stmx", "--method", "rk4", "--format", "csv").stdout
        self.assertEqual([column(output, name) for name in ("s", "belt", "z")], [[8, 4, 2, 1], [0, 4, 2, 1], [0, 0, 4, 6]])

    def test_an_inflow_limit(self):
        self.holds(xmile(stock("belt", 0, "on", "off", "<conveyor><len>5</len><in_limit>3</in_limit></conveyor>"), flow("on", 8),
                         '<flow name="off"/>'), {"on": 3, "belt": [0, 3, 6]})

    def test_what_leaves_a_conveyor_enters_the_next_in_full_and_first(self):
        # The first belt gives 6 for two steps. The second has room for 8, then for 0, and then for the 8 that leave it.
        self.holds(xmile(stock("a", 12, "", "ab", "<conveyor><len>2</len></conveyor>"), '<flow name="ab"/>', flow("direct", 5),
                         stock("b", 0, "direct ab", "out", "<conveyor><len>2</len><capacity>8</capacity></conveyor>"),
                         '<flow name="out"/>'),
                   {"ab": [6, 6, 0], "direct": [2, 0, 2], "b": [0, 8, 14]})

    def test_the_number_of_a_limited_flow_is_a_constant(self):
        text = xmile(stock("tank", 5, "", "drain", "<non_negative/>"), flow("drain", 3), flow("on", 8), '<flow name="off"/>',
                     stock("belt", 0, "on", "off", "<conveyor><len>5</len><in_limit>3</in_limit></conveyor>"))
        output = self.imitak("run", self.write("m.stmx", text), "--set", "drain_wanted=2", "--set", "on_wanted=1", "--format", "csv").stdout
        self.assertEqual((column(output, "tank"), column(output, "belt")), ([5, 3, 1], [0, 1, 2]))

    def test_single_elements_may_be_non_negative(self):
        def elements(value):
            return (dimensions("Kind") + f'<element subscript="oak"><eqn>{value}</eqn><non_negative/></element>'
                    f'<element subscript="ash"><eqn>{value}</eqn></element>')
        self.holds(xmile(f'<stock name="s">{elements(5)}<outflow>f</outflow></stock>', flow("f", 3, dimensions("Kind")),
                         f'<flow name="g">{elements(-1)}</flow>', head=Arrays.HEAD),
                   {"s(oak)": [5, 2, 0], "s(ash)": [5, 2, -1], "g(oak)": 0, "g(ash)": -1})

    def test_outflows_that_wait_for_one_another_do_not_overdraw(self):
        def model(first, second, third):
            return xmile(stock("s", 4, "back", "a b c", "<non_negative/>"), flow("a", first), flow("b", second), flow("c", third),
                         flow("back", "c/2"), stop=1)
        self.holds(model(3, 0, 3), {"a": [3, 0.5], "c": [1, 0], "s": [4, 0.5]})
        self.holds(model("c/3", 3, 3), {"a": [1, 0], "b": [0, 0], "c": [3, 1.5], "s": [4, 1.5]})


class Rings(Xmile):
    @staticmethod
    def ring(starts, equations, more=""):
        """The flow called f0 runs from s0 to s1, and so on round."""
        count = len(starts)
        return ([stock(f"s{i}", start, f"f{(i - 1) % count}", f"f{i}", more + "<non_negative/>") for i, start in enumerate(starts)]
                + [flow(f"f{i}", equation, more + "<non_negative/>") for i, equation in enumerate(equations)])

    def test_flows_that_no_limit_binds_are_not_cut_in_any_order(self):
        variables = self.ring([100, 0, 0], [10, 5, 2])
        for stocks in permutations(variables[:3]):
            self.holds(xmile(*stocks, *variables[3:]), {"s0": [100, 92, 84], "s1": [0, 5, 10], "s2": [0, 3, 6]})

    def test_a_ring_that_holds_less_than_passes_through_it(self):
        self.holds(xmile(*self.ring([1, 0], [4, 3])), {"f0": [4, 3, 3], "f1": [3, 3, 3], "s0": [1, 0, 0], "s1": [0, 1, 1]})

    def test_limits_that_bind_in_succession_wherever_the_material_is(self):
        for full in range(4):
            variables = self.ring([9 * (i == full) for i in range(4)], [1 if i == full else 2 + (i - full) % 4 for i in range(4)])
            self.holds(xmile(*variables), {f"f{i}": [1, 1, 1] for i in range(4)})

    def test_each_element_has_its_own_ring(self):
        self.holds(xmile(*self.ring(["N-1", 0], [4, 3], dimensions("N")), head=Arrays.HEAD),
                   {"f0(1)": [3, 3, 3], "f0(3)": [4, 4, 3], "s1(3)": [0, 1, 2]})

    def test_an_equation_that_reads_a_flow_of_the_ring(self):
        self.holds(xmile(*self.ring([100, 0, 0], [10, "f0/2", 2])), {"s0": [100, 92, 84], "s2": [0, 3, 6]})

    def test_a_stock_that_starts_from_a_flow_of_the_ring(self):
        self.holds(xmile(*self.ring([8, "2*f0"], ["s0/4", "s1/2"])), {"s0": [8, 8, 8], "s1": [4, 4, 4]})

    def test_a_draw_is_made_once(self):
        text = xmile(*self.ring([1, 0, 0], ["UNIFORM(0,3)"] * 3), stop=200)
        for row in rows(self.imitak("run", self.write("m.stmx", text), "--format", "csv").stdout):
            stocks = [float(row[f"s{i}"]) for i in range(3)]
            self.assertGreater(min(stocks), -1e-12)
            self.assertAlmostEqual(sum(stocks), 1)


class Arrays(Xmile):
    HEAD = '<dimensions><dim name="N" size="3"/><dim name="Kind"><elem name="oak"/><elem name="ash"/></dim></dimensions>'
    HEIGHT = ('<aux name="h">' + dimensions("Kind") + '<element subscript="oak"><eqn>10</eqn></element>'
              '<element subscript="ash"><eqn>20+TIME</eqn></element></aux>')

    def test_an_option_may_name_a_label_with_a_blank_as_its_column_does(self):
        self.write("m.stmx", xmile(aux("tree height", 4, dimensions("Kind")), head=self.HEAD.replace("oak", "old oak")))
        done = self.imitak("run", "m.stmx", "--set", "tree height[Old Oak]=7", "--print", "tree height(old oak)", "--format", "csv")
        self.assertEqual(column(done.stdout, "tree height(old oak)"), [7] * 3)

    def test_equations_for_all_and_for_each(self):
        self.holds(xmile(self.HEIGHT, aux("v", "h*N", dimensions("Kind", "N")), aux("all", "SUM(v)"), aux("oaks", "SUM(v[oak,*])"),
                         aux("late", "SUM(v[Kind,2:3])", dimensions("Kind")), aux("mean", "MEAN(h[*])"), head=self.HEAD),
                   {"v(ash,3)": 66, "all": 192, "oaks": 60, "late(oak)": 50, "mean": 16})

    def test_a_subscript_outside_its_array_reads_zero(self):
        self.holds(xmile(aux("x", "N*N", dimensions("N")), aux("before", "x[N-1]", dimensions("N")), aux("now", "x[2*TIME]"),
                         head=self.HEAD), {"before(1)": 0, "before(3)": 4, "now": [0, 4, 0]})

    def test_transposition(self):
        self.holds(xmile(self.HEIGHT, aux("v", "h+N", dimensions("Kind", "N")), aux("t", "v'", dimensions("N", "Kind")), head=self.HEAD),
                   {"t(3,oak)": 13})

    SQUARE = ('<dimensions><dim name="D"><elem name="a"/><elem name="b"/><elem name="c"/></dim>'
              '<dim name="S"><elem name="a"/><elem name="b"/></dim>'
              '<dim name="Late"><elem name="b"/><elem name="c"/><elem name="d"/></dim>'
              '<dim name="Other"><elem name="p"/><elem name="q"/><elem name="r"/></dim></dimensions>')
    MATRIX, VECTOR = aux("m", "1,2,3,4,5,6,7,8,9", dimensions("D", "D")), aux("v", "1,10,100", dimensions("D"))

    def test_the_subscripts_of_one_read_run_on_their_own(self):
        self.holds(xmile(self.MATRIX, self.VECTOR, aux("spans", "SUM(m[1:2,1:2])"), aux("parts", "SUM(m[*:S,*:S])"),
                         aux("pairs", "SUM(m[1:2,1:2]*m[2:3,2:3])"), aux("rows", "SUM(m[D,*]*v[*])", dimensions("D")),
                         aux("columns", "SUM(v[*]*m[*,D])", dimensions("D")), head=self.SQUARE),
                   {"spans": 12, "parts": 12, "pairs": 5 + 12 + 32 + 45, "rows(b)": 654, "columns(b)": 852})

    def test_dimensions_match_by_position_only_if_they_share_no_name(self):
        self.holds(xmile(self.VECTOR, aux("y", "v[Other]", dimensions("Other")), head=self.SQUARE), {"y(q)": 10})
        for equation in "v", "v[Late]", "v[Late]+v[Late-1]":
            self.refuses(xmile(self.VECTOR, aux("y", equation, dimensions("Late")), head=self.SQUARE), 4, "Late has others")

    def test_a_subscript_is_drawn_once(self):
        text = xmile(self.VECTOR, aux("y", "v[UNIFORM(0,6)]"), aux("z", "v[UNIFORM(0,6)]+v[UNIFORM(1,2)]", dimensions("S")),
                     head=self.SQUARE, stop=200)
        output = self.imitak("run", self.write("m.stmx", text), "--print", "y,z", "--format", "csv").stdout
        self.assertEqual((set(column(output, "y")), set(column(output, "z(b)"))), ({0, 1, 10, 100}, {1, 2, 11, 101}))

    def test_an_empty_span_serves_only_as_a_sum(self):
        self.holds(xmile(self.VECTOR, aux("y", "SUM(v[1:D-1])", dimensions("D")), head=self.SQUARE), {"y(a)": 0, "y(c)": 11})
        for equation in "PROD(v[3:2])", "SUM(v[5:6]+1)":
            self.refuses(xmile(self.VECTOR, aux("y", equation), head=self.SQUARE), 4, "no element of v")


class Modules(Xmile):
    POND = ('<model name="pond"><variables><aux name="rain" access="input"><eqn>100</eqn></aux>'
            + stock("water", 0, "fill") + flow("fill", "rain") + "</variables></model>")

    def test_each_use_of_a_model_has_its_own_variables(self):
        east = '<module name="east" model_name="pond"><connect to="east.rain" from=".weather"/></module>'
        self.holds(xmile(aux("weather", 2), east, '<module name="pond"/>', aux("both", "east.water + pond.water"), tail=self.POND),
                   {"east.water": [0, 2, 4], "pond.water": [0, 100, 200], "both": 204})

    def test_the_root_is_the_model_that_no_module_uses(self):
        text = xmile('<module name="east" model_name="pond"/>', aux("y", "east.water"), head=self.POND)
        self.holds(text.replace("<model>", '<model name="main">'), {"y": 200})

    def test_a_module_has_no_run_of_its_own(self):
        def model(step):
            specs = f"<sim_specs><stop>2.0</stop><dt>{step}</dt></sim_specs>"
            return xmile('<module name="pond"/>', tail=self.POND.replace("<variables>", specs + "<variables>"))
        self.assertIn("times and the method of the whole model", self.warnings(model(0.5)))
        self.assertEqual(self.warnings(model(1)), "")

    def test_a_module_cannot_hold_itself(self):
        self.refuses(xmile('<module name="a"/>', tail='\n<model name="a"><variables><module name="a"/></variables></model>'), 5, "itself")

    def test_modules_that_double_at_each_level_are_refused(self):
        models = "".join(f'<model name="m{i}"><variables><module name="a" model_name="m{i + 1}"/><module name="b" model_name="m{i + 1}"/>'
                         "</variables></model>" for i in range(30))
        last = f'<model name="m30"><variables>{aux("x", 1)}</variables></model>'
        self.refuses(xmile('<module name="m0"/>', tail=models + last), 4, "MiB")


class Faults(Xmile):
    def test_unsupported_features_are_named(self):
        self.refuses(xmile(aux("x", 1), stock("s", 0, more="<queue/>"), aux("y", "s")), 4, "queue")
        self.refuses(xmile(aux("x", "1 + CYCLETIME(2)"), aux("y", "x")), 3, "CYCLETIME")
        self.refuses(xmile(aux("x", 1, dimensions("N")), aux("y", "ARRAYMAXIDX(x[*])"), head=Arrays.HEAD), 4, "ARRAYMAXIDX")
        self.refuses(xmile(aux("x", 1), specs='method="Gear"'), 1, "Gear")

    def test_the_column_of_a_fault_counts_the_escapes_before_it(self):
        line = aux("x", "IF 1 < 2 THEN missing ELSE 0")
        self.refuses(xmile(line), 3, f":3:{line.index('missing') + 1}:", "missing is not defined")

    def test_a_flow_must_exist(self):
        self.refuses(xmile(stock("s", 0, "gone")), 3, "gone")

    def test_a_graph_needs_as_many_xs_as_ys(self):
        self.refuses(xmile(aux("y", "TIME", "<gf><xpts>0,1,2</xpts><ypts>0,1</ypts></gf>")), 3, "xs is 3")

    def test_more_features_are_named(self):
        belt = "<conveyor><len>2</len></conveyor>"
        self.refuses(xmile(stock("s", 0, more=dimensions("N") + f'<element subscript="1">{belt}</element>'), head=Arrays.HEAD), 3,
                     "<conveyor> within")
        self.refuses(xmile(stock("s", "1,2", "", "f", belt), '<flow name="f"/>'), 3, "starts from a list")
        self.refuses(xmile(aux("x", "CLOCKTIME")), 3, "not supported: CLOCKTIME")

    def test_what_is_passed_over_gets_a_warning(self):
        event = '<event_poster><threshold value="1"><event sim_action="stop"/></threshold></event_poster>'
        self.assertIn("does not stop the run", self.warnings(xmile(aux("x", "TIME", event), stock("s", 0))))
        self.assertIn("outside v", self.warnings(xmile(aux("v", 1, dimensions("N")), stock("s", "v[4]"), head=Arrays.HEAD)))
        text = xmile(stock("s", 0, "on", "off", "<conveyor><len>2</len></conveyor>"), '<flow name="off"/>',
                     '<flow name="on" isee:spreadflow="even"><eqn>1</eqn></flow>')
        self.assertIn('isee:spreadflow="even"', self.warnings(text))
        self.assertEqual(self.warnings(text.replace("even", "beginning")), "")

    def test_damaged_input(self):
        self.refuses(xmile(aux("y", "TIME", "<gf><xpts>0,2,1</xpts><ypts>0,1,4</ypts></gf>")), 3, "rising order")
        self.refuses(xmile(aux("y", "TIME", '<gf><xscale min="1" max="1"/><ypts>0,1</ypts></gf>')), 3, "above its min")
        self.refuses(xmile(stock("s", 0, "", "f f"), flow("f", 1)), 3, "f twice")
        self.refuses(xmile(aux("x", 1, "<eqn>2</eqn>")), 3, "<eqn> is repeated")
        self.refuses(xmile(f'<aux name="v">{dimensions("Kind")}<element subscript="oak"><eqn>1</eqn></element></aux>', head=Arrays.HEAD),
                     3, "v[ash] has no equation")
        self.refuses(xmile(aux("x", 1), stop="self"), 1, "self is not defined")

    def test_a_decimal_comma(self):
        self.refuses(xmile(aux("x", 1), dt="0,25"), 1, "write 0.25")
        self.refuses(xmile(aux("x", "-1,05")), 3, "write -1.05")
        self.refuses(xmile(aux("x", 1), specs='isee:save_interval="2,5"'), 1, "write 2.5")

    def test_one_flow_cannot_drain_any_number_of_stocks(self):
        self.refuses(xmile(flow("f", 1), *(stock(f"s{i}", 1, "", "f", "<non_negative/>") for i in range(30000))), 3, "too many stocks")

    def test_broken_and_other_xml(self):
        self.refuses(xmile("<aux name='x'><eqn>1</aux>"), 3, "well-formed")
        self.refuses("<html/>", 1, "not XMILE")

    def test_entities_are_not_expanded(self):
        self.write("number.txt", "7")
        for declaration in '<!ENTITY e "7">', '<!ENTITY e SYSTEM "number.txt">':
            self.refuses(f"<!DOCTYPE xmile [{declaration}]>" + xmile('<aux name="x"><eqn>&e;</eqn></aux>'), 1, "DOCTYPE")

    def test_limits(self):
        self.refuses(xmile("<a>" * 100000 + "</a>" * 100000), 3, "nested more than")
        self.refuses(xmile(aux("x", "-" * 100000 + "1")), 3, "nested more than")
        self.refuses(xmile(aux("x", 1), head='<dimensions><dim name="N" size="1e12"/></dimensions>'), 1, "size from 1")
