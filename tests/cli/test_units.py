"""Units: a planted mistake is found at its line, a right model gets no warning, and reports show them."""
import json
import random
import re

from support import Case

BASES = ("kg", "m", "day")
TIME = (0, 0, 1)


def combined(a, b, sign):
    return tuple(x + sign * y for x, y in zip(a, b))


def spelt(powers):
    return "*".join(f"{base}^({power})" for base, power in zip(BASES, powers) if power) or "1"


def random_equation(chance, name, units):
    """An equation that is right, as a text with a place for a stray factor, and the units of its name."""
    a, b = chance.choice(list(units)), chance.choice(list(units))
    twin = chance.choice([other for other in units if units[other] == units[a]])
    return chance.choice([
        (f"A {name}.K={a}.K*{b}.K{{}}", combined(units[a], units[b], 1)),
        (f"A {name}.K={a}.K{{}}/{b}.K", combined(units[a], units[b], -1)),
        (f"A {name}.K={a}.K-{twin}.K{{}}", units[a]),
        (f"A {name}.K=MAX({a}.K,{twin}.K{{}})", units[a]),
        (f"A {name}.K=IF({b}.K{{}}>{b}.K,{a}.K,0)", units[a]),
        (f"A {name}.K={b}.K*EXP({a}.K/{twin}.K{{}})", units[b]),
        (f"A {name}.K=SMOOTH({a}.K,TAU{{}})", units[a]),
        (f"A {name}.K=DELAY3({a}.K{{}},TAU)", units[a]),
        (f"A {name}.K=SPEED({a}.K{{}},TAU)", combined(units[a], TIME, -1)),
        (f"A {name}.K=SQRT({a}.K*{twin}.K{{}})", units[a]),
        (f"L {name}.K={name}.J+DT*{a}.J{{}}", combined(units[a], TIME, 1))])


def random_model(chance, declare_all):
    """Gives the equations in a random order, and the lines that go after them."""
    units = {"V0": (1, 0, 0), "V1": (0, 1, 0), "V2": (1, 0, -1)}
    declared, equations = dict(units), []
    for i in range(3, 15):
        text, units[f"V{i}"] = random_equation(chance, f"V{i}", units)
        equations.append(text)
    chance.shuffle(equations)
    rest = ["MACRO SPEED(X,T)\nA SPEED.K=(X.K-SMOOTH(X.K,T))/T\nEND", "C V0=1, V1=2, V2=3, TAU=4, STRAY=1, LENGTH=1",
            "UNITS TIME=day, TAU=day, STRAY=mol", "PRINT STRAY,TAU," + ",".join(units)]
    rest += [f"N {text[2:text.index('.')]}=1" for text in equations if text.startswith("L")]
    rest += [f"UNITS {name}={spelt(powers)}" for name, powers in (units if declare_all else declared).items()]
    return equations, "\n" + "\n".join(rest) + "\n", units


def powers_of(text):
    above, _, below = text.replace("(", "").replace(")", "").partition("/")
    found = dict.fromkeys(BASES, 0)
    for side, sign in (above, 1), (below, -1):
        for base, power in re.findall(r"([a-z]+)(?:\^(-?\d+))?", side):
            found[base] += sign * int(power or 1)
    return tuple(found.values())


class Checking(Case):
    def warnings(self, text):
        stderr = self.imitak("check", self.write("m.imt", text)).stderr
        return [(int(line), said) for line, said in re.findall(r"^m\.imt:(\d+):\d+: warning: (.*)", stderr, re.M)]

    def test_a_planted_mistake_is_found_at_its_line_alone(self):
        for seed in range(80):
            chance = random.Random(seed)
            equations, rest, _ = random_model(chance, declare_all=True)
            self.assertEqual(self.warnings("\n".join(text.format("") for text in equations) + rest), [], seed)
            wrong = chance.randrange(len(equations))
            text = "\n".join(text.format("*STRAY" if i == wrong else "") for i, text in enumerate(equations)) + rest
            self.assertEqual([line for line, _ in self.warnings(text)], [wrong + 1], text)

    def test_the_rest_are_inferred(self):
        for seed in range(30):
            equations, rest, units = random_model(random.Random(seed), declare_all=False)
            model = self.write("m.imt", "\n".join(text.format("") for text in equations) + rest)
            run = json.loads(self.imitak("run", model, "--format", "json", "--until", "0", status=None).stdout)["runs"][0]
            found = {name: powers_of(text) for name, text in zip(run["columns"], run["units"]) if name in units}
            self.assertEqual(found, units, self.read("m.imt"))

    def test_a_warning_shows_both_sides(self):
        head = "C M=1, F=2, T=3, LENGTH=1\nUNITS M=kg, F=kg/day, T=day, TIME=day\nPRINT M,F,T\n"
        for line, said in (("A X.K=F+M", "kg is added to kg/day"),
                           ("A X.K=M>T", "day is compared with kg"),
                           ("ASSERT M<F", "kg/day is compared with kg"),
                           ("A X.K=LN(M)", "LN is given kg here, where it needs 1"),
                           ("A X.K=DELAY1(F,M)", "DELAY1 is given kg here, where it needs day"),
                           ("A X.K=M/T\nUNITS X=kg", "X is given a value in kg/day, but its units are kg"),
                           ("SOURCE INTERVAL=EXPON(M)\nAGGREGATE A\nSERVE DELAY=T\nEND\nLINK ENV->A->ENV",
                            "INTERVAL is given kg here, where it needs day"),
                           ("SOURCE RATE=T\nAGGREGATE A\nSERVE DELAY=T\nEND\nLINK ENV->A->ENV",
                            "RATE is given day here, where it needs 1/day")):
            self.assertEqual(self.warnings(head + line + "\n"), [(4, said)])

    def test_units_as_people_write_them(self):
        for first, second, more in (("person", "People", "UNITS person==people"), ("тыс. руб./год", "ТЫС. РУБ. / год", ""),
                                    ("metric ton", "metric_ton", ""), ("%", "`%`", ""), ("m/s/s", "m/s^2", ""), ("m×m", "m**2", ""),
                                    ("N", "m*kg/(s*s)", "UNITS N==kg*m/s^2"), ("1", "kg/kg", ""),
                                    ("Dmnl", "1", ""), ("m⁻¹⁰", "1/m^10", ""), ("м²*ч⁻¹", "м^2/ч", "")):
            text = f"A X.K=A+B\nC A=1, B=2, LENGTH=1\nUNITS A={first}, B={second}\n{more}\n"
            self.assertEqual(self.warnings(text), [], text)
            self.assertEqual(len(self.warnings(text.replace(", B=" + second, ", B=other"))), 1, text)

    def test_a_mistake_does_not_spread(self):
        text = ("L S.K=S.J+DT*(IN.JK-OUT.JK)\nR IN.KL=MEN/PACE\nR OUT.KL=ORDERS\nA GAP.K=ORDERS*COVER-S.K\n"
                "N S=1, MEN=1, PACE=1, ORDERS=1, COVER=1, LENGTH=1\nUNITS TIME=week, S=box, MEN=man, PACE=box/man/week, COVER=week\n")
        self.assertEqual([line for line, _ in self.warnings(text)], [1])

    def test_time_does_not_take_up_a_mistake(self):
        text = "L S.K=S.J+DT*B.JK\nR B.KL=S.K{}T\nN S=1, T=2, LENGTH=1\nUNITS S=kg, T=day\n"
        self.assertEqual(self.warnings(text.format("*")), [(1, "this line fits only if time is measured in 1/day")])
        self.assertEqual(self.warnings(text.format("/")), [])

    def test_the_library_takes_the_units_of_its_users(self):
        text = ('INCLUDE "erlang"\nINCLUDE "finance"\nINCLUDE "control"\nINCLUDE "forecast"\n'
                "A W.K=ERLANGW(N,LAM*T,T)\nA V.K=NPV(F,R)+PV(M,R,T)\nA G.K=TREND(M,T,R)\nA O.K=RESTOCK(M,M,FORECAST(F,T,T),T)\n"
                "A C.K=PID(M,R,R/T,1)\nC N=3, LAM=1, T=2, F=1, R=0.1, M=1, LENGTH=0\n"
                "UNITS TIME=h, N=clerks, LAM=calls/h, T=h, F=$/h, R=1/h, M=$, W=h, V=$, G=1/h, O=$/h, C=$/h\n")
        self.assertEqual(self.warnings(text), [])

    def test_a_plural_gets_a_hint(self):
        done = self.imitak("check", self.write("m.imt", "A X.K=A+B\nC A=1, B=1\nUNITS A=week, B=weeks\n"))
        self.assertIn("UNITS week==weeks", done.stderr)

    def test_a_wrong_declaration_is_an_error(self):
        for line, said in (("UNITS Y=kg", "Y is not defined"), ("UNITS X=kg, X=m", "X is given two different units"),
                           ("UNITS X=kg+m", "this cannot be part of a unit"), ("UNITS kg", "this gives no name its units"),
                           ("UNITS X=KG    THE STOCK", "a comment begins with #"), ("UNITS X.K=kg", "units are given to a name alone")):
            self.assertIn(said, self.imitak("check", self.write("m.imt", f"A X.K=1\n{line}\n"), status=1).stderr)

    def test_strict_fails_on_any_warning(self):
        model = self.write("m.imt", "A X.K=1\nC UNREAD=2, LENGTH=1\n")
        self.imitak("check", model)
        self.imitak("check", model, "--strict", status=1)


class Showing(Case):
    MODEL = "L S.K=S.J-DT*F.JK\nR F.KL=S.K/T\nN S=8, T=2, LENGTH=1\nUNITS S=kg, T=day, TIME=day\nPRINT S,F,S*T\nPLOT F\n"

    def test_reports(self):
        model = self.write("m.imt", self.MODEL)
        self.assertEqual(self.imitak("run", model).stdout.splitlines()[1].split(), ["day", "kg", "kg/day", "kg*day"])
        table = self.imitak("run", model, "--format", "csv", "-o", "m.svg", "-o", "m.html").stdout
        self.assertEqual(table.splitlines()[:2], ["TIME,S,F,S*T", "0,8,4,16"])
        for name in "m.svg", "m.html":
            self.assertIn("kg/day", self.read(name))
            self.assertIn("time, day", self.read(name))

    def test_the_repl(self):
        done = self.imitak("repl", self.write("m.imt", self.MODEL), stdin=":why F\nUNITS S=t\n:show F\n:delete T\n:list S\n", status=None)
        self.assertIn("F = 8/2 = 4 kg/day\n", done.stdout)
        self.assertRegex(done.stdout, r"F +4 +t/day\n")
        self.assertRegex(done.stdout, r"UNITS S=t\n")
