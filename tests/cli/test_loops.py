"""`imitak loops`, causal diagrams and :loops. The answers come from closed forms, hand traces, and `reference` below."""
import itertools
import json
import math
import random
import re
import signal
import zipfile

from support import Case, column, needs, rows

LOGISTIC = """\
L POP.K=POP.J+DT*(BORN.JK-DEAD.JK)
R BORN.KL=0.5*POP.K
R DEAD.KL=0.005*POP.K*POP.K
N POP=10
C LENGTH=12
"""


def ring(names):
    """A loop's members, whichever of them comes first."""
    return min(tuple(names[i:] + names[:i]) for i in range(len(names)))


def reference(levels, others, steps, dt):
    """Loops That Matter, straight from its rules: each loop's signed share at each step.

    `levels` maps a name to its start and its flows with their signs, and `others` to its inputs and its function."""
    def complete(values):
        for name, (inputs, function) in others.items():
            values[name] = function(*(values[x] for x in inputs))
        return values

    def net(values, level):
        return sum(sign * values[flow] for flow, sign in levels[level][1].items())

    def link(x, z, old, new):
        if z in levels:
            change = net(new, z) - net(old, z)
            return levels[z][1][x] * abs((new[x] - old[x]) / change) if change else 0
        inputs, function = others[z]
        if new[x] == old[x] or new[z] == old[z]:
            return 0
        partial = new[z] - function(*(old[x] if y == x else new[y] for y in inputs))
        return math.copysign(partial / (new[z] - old[z]), partial / (new[x] - old[x]))

    def cycles(path):
        for x in causes[path[0]]:
            if x == path[-1]:
                yield path
            elif x not in path and x > path[-1]:
                yield from cycles([x, *path])

    def upstream(name):
        found = [name]
        for z in found:
            found += [x for x in causes[z] if x not in found]
        return found

    causes = {**{name: list(flows) for name, (_, flows) in levels.items()}, **{name: list(of[0]) for name, of in others.items()}}
    loops = [loop for name in causes for loop in cycles([name])]
    part = {name: min(x for x in upstream(name) if name in upstream(x)) for name in causes}
    shares = {ring(loop): [] for loop in loops}
    new = complete({name: start for name, (start, _) in levels.items()})
    for _ in range(steps):
        old, new = new, complete({name: new[name] + dt * net(new, name) for name in levels})
        scores = [math.prod(link(x, z, old, new) for x, z in zip(loop, loop[1:] + loop[:1])) for loop in loops]
        for loop, score in zip(loops, scores):
            total = sum(abs(other) for members, other in zip(loops, scores) if part[members[0]] == part[loop[0]])
            shares[ring(loop)].append(100 * score / total if total else 0)
    return shares


FORMS = [
    ("{k}*{0}+{1}", lambda k: lambda a, b: k * a + b),
    ("{0}-{k}*{1}", lambda k: lambda a, b: a - k * b),
    ("{k}*{0}*{1}", lambda k: lambda a, b: k * a * b),
    ("{0}/({k}+{1}*{1})", lambda k: lambda a, b: a / (k + b * b)),
    ("SIN({0})+{k}*{1}", lambda k: lambda a, b: math.sin(a) + k * b),
    ("MAX({0},{k}*{1})", lambda k: lambda a, b: max(a, k * b)),
]


def random_model(chance):
    stocks = [f"S{i}" for i in range(chance.randint(2, 4))]
    readable, others, lines = list(stocks), {}, ["C DT=0.125, LENGTH=1"]
    flows = [f"F{i}" for i in range(len(stocks) + 2)]
    for name in [f"A{i}" for i in range(chance.randint(1, 4))] + flows:
        inputs, (text, make), k = chance.sample(readable, 2), chance.choice(FORMS), round(chance.uniform(0.2, 0.9), 3)
        others[name] = inputs, make(k)
        lines.append(f"{'R' if name in flows else 'A'} {name}.{'KL' if name in flows else 'K'}="
                     + text.format(*(x + ".K" for x in inputs), k=k))
        readable += [] if name in flows else [name]
    levels = {name: (round(chance.uniform(0.3, 1.5), 3), {flow: chance.choice([1, -1]) for flow in chance.sample(flows, 2)})
              for name in stocks}
    for name, (start, own) in levels.items():
        net = "".join(f"{'+' if sign > 0 else '-'}{flow}.JK" for flow, sign in own.items()).lstrip("+")
        lines += [f"L {name}.K={name}.J+DT*({net})", f"N {name}={start}"]
    return "\n".join(lines) + "\n", levels, others


def dense(count):
    """Every level reads every level."""
    chance = random.Random(count)
    lines = ["C DT=0.1, LENGTH=0.5"]
    for i in range(count):
        change = "+".join(f"{chance.uniform(0.01, 0.1):.4f}*X{k}.J" for k in range(count))
        lines += [f"L X{i}.K=X{i}.J+DT*({change})", f"N X{i}={i + 1}"]
    return "\n".join(lines) + "\n"


class LoopCase(Case):
    def report(self, model, *options, name="m.imt", status=0):
        self.done = self.imitak("loops", self.write(name, model), "--format", "json", *options, status=status)
        return json.loads(self.done.stdout)

    def loops(self, model, *options, **more):
        return {ring(loop["members"]): loop for loop in self.report(model, *options, **more)["loops"]}

    def polarities(self, model, *options, **more):
        return {" ".join(loop["members"]): loop["polarity"] for loop in self.loops(model, *options, **more).values()}

    def assert_shares(self, loop, expected, places=7):
        self.assertEqual(len(loop["shares"]), len(expected))
        for (time, share), wanted in zip(loop["shares"], expected):
            self.assertAlmostEqual(share, abs(wanted), places, f"{loop['members']} at {time}")

    def table(self, model, *options):
        return self.imitak("loops", self.write("m.imt", model), *options).stdout

    def values(self, model, name, *options):
        printed = self.imitak("run", self.write("run.imt", model), "--print", name, "--format", "csv", *options)
        return column(printed.stdout, name)


class Scores(LoopCase):
    def test_logistic_growth(self):
        """Births change by 0.5 ΔP and deaths by 0.005 (P + P') ΔP, whatever the method."""
        for method in "euler", "rk2", "rk4":
            values = self.values(LOGISTIC, "POP", "--method", method)
            growth = [100 * 0.5 / (0.5 + 0.005 * (a + b)) for a, b in zip(values, values[1:])]
            loops = self.loops(LOGISTIC, "--method", method)
            self.assert_shares(loops["BORN", "POP"], growth)
            self.assert_shares(loops["DEAD", "POP"], [100 - share for share in growth])
            self.assertAlmostEqual(loops["BORN", "POP"]["share"], sum(growth) / 12)

    def test_random_models_agree_with_the_reference(self):
        for seed in range(40):
            text, levels, others = random_model(random.Random(seed))
            expected = {loop: shares for loop, shares in reference(levels, others, 8, 0.125).items() if any(shares)}
            with self.subTest(seed=seed, model=text):
                loops = self.loops(text)
                self.assertEqual(set(loops), set(expected))
                for members, shares in expected.items():
                    self.assert_shares(loops[members], shares, 6)
                    self.assertEqual(loops[members]["polarity"], "R" if sum(shares) > 0 else "B")
                    self.assertEqual(loops[members]["polarity_changes_at"] is not None, min(shares) < 0 < max(shares))

    def test_a_delay_passes_on_the_product_of_its_stages(self):
        """The loops of the stages themselves are not listed, so the others share their part."""
        model = "L S.K=S.J+DT*(IN.JK-OUT.JK)\nR OUT.KL=0.1*S.K\nR WANT.KL=(100-S.K)/4\nN S=10\nC DT=0.5, LENGTH=8\n"
        levels = {"S": (10, {"IN": 1, "OUT": -1}), "D1": (45, {"WANT": 1, "E1": -1}), "D2": (45, {"E1": 1, "E2": -1}),
                  "D3": (45, {"E2": 1, "IN": -1})}
        others = {"OUT": (["S"], lambda s: 0.1 * s), "WANT": (["S"], lambda s: (100 - s) / 4),
                  **{flow: ([level], lambda d: d / 2) for flow, level in [("E1", "D1"), ("E2", "D2"), ("IN", "D3")]}}
        written = reference(levels, others, 16, 0.5)
        long, short = max(written.items(), key=lambda item: len(item[0]))[1], written["OUT", "S"]
        for call in "DELAY3(WANT.JK,6)", "DELAYN(WANT.JK,6,3)", "DLINF3(WANT.JK,6)":
            loops = self.loops(model + f"R IN.KL={call}\n")
            self.assertEqual(set(loops), {("IN", "S", "WANT"), ("OUT", "S")})
            self.assert_shares(loops["IN", "S", "WANT"], [100 * a / (abs(a) + abs(b)) for a, b in zip(long, short)])

    def test_a_level_and_an_auxiliary_that_read_their_past(self):
        """The level's net flow, 10 - X/2, falls as it rises. The auxiliary rises with its own past."""
        for kind, polarity in ("L", "B"), ("A", "R"):
            self.assertEqual(self.polarities(f"{kind} X.K=0.5*X.J+10\nN X=0\nC LENGTH=5\n"), {"X": polarity})

    def test_levels_that_are_not_canonical(self):
        for equation, polarity in [("X.J*(1+0.1)", "R"), ("X.J*0.9", "B"), ("X.J+DT*(100-X.J)/4", "B"), ("X.J/(1+X.J)", "B")]:
            self.assertEqual(self.polarities(f"L X.K={equation}\nN X=5\nC LENGTH=5\n"), {"X": polarity})

    def test_a_bound_is_a_loop_only_if_it_acts(self):
        model = "L X.K=MAX(0,X.J+DT*(IN.JK-OUT.JK))\nR IN.KL=0.1*X.K\nR OUT.KL=3\nN X=10\nC LENGTH=8\n"
        self.assertEqual(self.polarities(model, "--until", "2"), {"X IN": "R"})
        self.assertEqual(self.polarities(model), {"X IN": "R", "X": "B"})

    def test_a_lagged_read_is_scored_where_it_acts(self):
        """X goes 1, 2, 3.5 and Y goes 1, 1, 2, so at time 2 F changes by 0.75 through X and by 0.5 through Y."""
        model = "L X.K=X.J+DT*F.JK\nA Y.K=X.J\nN Y=1\nR F.KL=(X.K+Y.K)/2\nN X=1\nC LENGTH=2\n"
        self.assert_shares(self.loops(model)["F", "X", "Y"], [0, 100 * 1 / 2.5])

    def test_a_table_gives_the_sign_of_its_slope(self):
        model = "L X.K=X.J+DT*F.JK\nR F.KL=TABHL(HUMP,X.K,0,20,10)\nT HUMP=1/3/1\nN X=0\nC LENGTH=8\n"
        values = self.values(model, "X")
        flows = [1 + 0.2 * min(x, 20 - x) for x in values]
        [loop] = self.loops(model).values()
        self.assertEqual(loop["polarity_changes_at"], next(i for i in range(1, 9) if flows[i] < flows[i - 1]))
        self.assertIn("R1 changes its polarity", self.done.stderr)
        self.assertIn("mostly reinforcing", self.table(model))

    def test_draws_are_those_of_the_run(self):
        """With the draw e kept, a change in X changes the births by e ΔX, and the deaths by 0.1 ΔX."""
        for births in "X.K*UNIFORM(0.1,0.3)", "UNIFORM(0.1*X.K,0.3*X.K)":
            model = f"L X.K=X.J+DT*(B.JK-D.JK)\nR B.KL={births}\nR D.KL=0.1*X.K\nN X=10\nC LENGTH=20\n"
            draws = [b / x for b, x in zip(self.values(model, "B", "--seed", "7"), self.values(model, "X", "--seed", "7"))]
            for evaluator in "bytecode", "native":
                loops = self.loops(model, "--seed", "7", "--evaluator", evaluator)
                self.assert_shares(loops["B", "X"], [100 * e / (e + 0.1) for e in draws[1:]])

    def test_a_count_follows_its_mean(self):
        """Each mean is in proportion to X, so a change in X changes each flow by the same fraction of its draw."""
        for deaths in "BINOMIAL(X.K,0.2)", "STREAM(BINOMIAL(X.K,0.2),3)", "REDRAW(POISSON(0.2*X.K),0,1E6)":
            model = f"L X.K=X.J+DT*(B.JK-D.JK)\nR B.KL=POISSON(0.3*X.K)\nR D.KL={deaths}\nN X=1000\nC LENGTH=20\n"
            b, d = (self.values(model, name) for name in "BD")
            loops = self.loops(model)
            self.assertEqual(self.done.stderr, "")
            for time, share in loops["B", "X"]["shares"]:
                i = int(time)
                if b[i] != b[i - 1] and d[i] != d[i - 1] and b[i] - d[i] != b[i - 1] - d[i - 1]:
                    self.assertAlmostEqual(share, 100 * b[i] / (b[i] + d[i]))

    def test_no_sampler_changes_the_polarity(self):
        rising = ["BINOMIAL(1000,X.K/(X.K+500))", "BINOMIAL(INT(X.K),0.2)", "POISSON(X.K)", "NEGBINOMIAL(0.5,INT(X.K))", "GAMMA(X.K/100,2)",
                  "GAMMA(2,X.K)", "ERLANG(3,X.K)", "BETA(X.K/100,2)", "EXPON(X.K)", "NORMAL(X.K,30)", "LOGNORMAL(X.K,1)", "WEIBULL(2,X.K)",
                  "TRIANG(0,X.K,9000)", "UNIFORM(0,X.K)", "REDRAW(NORMAL(X.K,99),X.K-50,X.K+50)", "REDRAW(NORMAL(X.K,99),150,9000)"]
        falling = ["NEGBINOMIAL(X.K/9000,3)", "BETA(2,X.K/100)"]
        for call in rising + falling:
            with self.subTest(call=call):
                [loop] = self.loops(f"L X.K=X.J+DT*(7+F.JK/1000)\nR F.KL={call}\nN X=50\nC LENGTH=200\n").values()
                self.assertEqual((loop["polarity"], loop["polarity_changes_at"]), ("R" if call in rising else "B", None))
                self.assertEqual("other random numbers" in self.done.stderr, call.endswith("150,9000)"))

    def test_rounding_near_equilibrium_gives_no_scores(self):
        model = "L X.K=X.J+DT*(IN.JK-OUT.JK)\nR IN.KL=(7-X.K)/3\nR OUT.KL=X.K/11\nN X=0\nC LENGTH=500\n"
        self.assertEqual(self.polarities(model), {"X IN": "B", "X OUT": "B"})
        self.assertEqual(self.done.stderr, "")

    def test_a_long_loop_does_not_underflow(self):
        """Each link carries about a hundredth of the change, so the score is near 1e-800."""
        model = ("FOR I=2,400\nDIM A(400)\nL X.K=X.J+DT*A.J(400)\nA A.K(1)=X.K\nA A.K(I)=0.01*A.K(I-1)+TIME.K\n"
                 "N X=1\nC LENGTH=3\n")
        [loop] = self.loops(model).values()
        self.assertEqual((len(loop["members"]), loop["shares"][-1][1]), (401, 100))


class DelaysWrittenOut(LoopCase):
    """A link through a smooth or a delay has the score of the strongest path through its stages."""
    MODEL = ("L S.K=S.J+DT*(OUT.JK-LOSS.JK)\nR LOSS.KL=0.1*S.K\nA IN.K=12+STEP(3,1)+{by_input}*S.K\nA T.K=4+{by_time}*S.K\n"
             "N S=20\nC DT=0.25, LENGTH=10\n")
    TANK = "MACRO TANK(X,STAY)\nL W.K=W.J+DT*(X.J-TANK.J)\nN W=8*STAY\nA TANK.K=W.K/STAY.K\nMEND\n"

    def written_out(self, material, order, by_input, by_time, pipe=False):
        """Returns the signed share of the loops through IN, T and LOSS at each step."""
        levels = {"S": (20, {"OUT": 1, "LOSS": -1}), "CLOCK": (0, {"ONE": 1})}
        others = {"ONE": ([], lambda: 1), "LOSS": (["S"], lambda s: 0.1 * s), "T": (["S"], lambda s: 4 + by_time * s),
                  "IN": (["S", "CLOCK"], lambda s, time: 12 + 3 * (time >= 1) + by_input * s)}
        last = "IN"
        for i in range(order):
            stage, flow = f"W{i}", f"E{i}"
            if material:
                levels[stage] = 8 * (4 + by_time * 20) / order, {last: 1, flow: -1}
                others[flow] = [stage, "T"], lambda held, time: held / (time / order)
            else:
                levels[stage] = 8, {flow: 1}
                others[flow] = [last, stage, "T"], lambda goal, now, time: (goal - now) / (time / order)
            last = flow if material else stage
        if pipe:
            levels["PIPE"] = 8 * (4 + by_time * 20), {"IN": 1, last: -1}
        others["OUT"] = (["PIPE"], lambda held: held / 5) if pipe else ([last], lambda x: x)
        shares = {loop: own for loop, own in reference(levels, others, 40, 0.25).items() if not {"IN", "W0", "PIPE"} <= set(loop)}
        strongest = {name: [max(step, key=abs) for step in zip(*(own for loop, own in shares.items() if name in loop))]
                     for name in ("IN", "T", "LOSS")}
        totals = [sum(map(abs, step)) for step in zip(*strongest.values())]
        return {name: [100 * a / total for a, total in zip(own, totals)] for name, own in strongest.items() if any(own)}

    def check(self, loops, expected):
        self.assertEqual(len(loops), len(expected))
        for name, shares in expected.items():
            [loop] = [loop for members, loop in loops.items() if name in members]
            self.assert_shares(loop, shares, 5)
            self.assertEqual(loop["polarity"], "R" if sum(shares) > 0 else "B")
            self.assertEqual(loop["polarity_changes_at"] is not None, min(shares) < 0 < max(shares))

    def test_by_input_and_by_time(self):
        calls = [("DELAY1(IN.K,T.K,8)", True, 1), ("DELAY3(IN.K,T.K,8)", True, 3), ("DELAYN(IN.K,T.K,1,8)", True, 1),
                 ("DELAYN(IN.K,T.K,5,8)", True, 5), ("TANK(IN.K,T.K)", True, 1), ("SMOOTH(IN.K,T.K,8)", False, 1),
                 ("DLINF3(IN.K,T.K,8)", False, 3), ("SMOOTHN(IN.K,T.K,4,8)", False, 4)]
        for (call, material, order), (by_input, by_time) in itertools.product(calls, [(0.1, 0), (0, 0.05), (0, -0.02), (-0.05, 0.03)]):
            with self.subTest(call=call, by_input=by_input, by_time=by_time):
                model = self.TANK + self.MODEL.format(by_input=f"({by_input})", by_time=f"({by_time})") + f"R OUT.KL={call}\n"
                self.check(self.loops(model), self.written_out(material, order, by_input, by_time))

    def test_the_amount_on_its_way(self):
        """It is scored as a level that the input fills and the last stage drains, whether it has a name or not."""
        macros = ("MACRO HELD(X,STAY)\nR GONE.KL=DELAYP(X.K,STAY.K,P.K)\nN GONE=8\nA HELD.K=P.K\nMEND\n"
                  "MACRO TANKS(X,STAY)\nL U.K=U.J+DT*(X.J-E.JK)\nL V.K=V.J+DT*(E.JK-F.JK)\nL W.K=W.J+DT*(F.JK-G.JK)\n"
                  "R E.KL=3*U.K/STAY.K\nR F.KL=3*V.K/STAY.K\nR G.KL=3*W.K/STAY.K\nN U=8*STAY/3,V=U,W=U\nA TANKS.K=U.K+V.K+W.K\nMEND\n")
        forms = ["R DONE.KL=DELAYP(IN.K,T.K,PIPE.K)\nN DONE=8\nR OUT.KL=PIPE.K/5\n", "R OUT.KL=HELD(IN.K,T.K)/5\n",
                 "A PIPE.K=TANKS(IN.K,T.K)\nR OUT.KL=PIPE.K/5\n", "R OUT.KL=TANKS(IN.K,T.K)/5\n"]
        for form, (by_input, by_time) in itertools.product(forms, [(0.1, 0), (0, 0.05), (0, -0.02), (0.1, 0.05), (-0.05, 0.03)]):
            with self.subTest(form=form, by_input=by_input, by_time=by_time):
                model = macros + self.MODEL.format(by_input=f"({by_input})", by_time=f"({by_time})") + form
                self.check(self.loops(model), self.written_out(True, 3, by_input, by_time, pipe=True))

    def test_a_supply_line_agrees_with_its_twin(self):
        """The twin keeps the pipe as a level. Its loop from the orders through the stages is inside the pipe of DELAYP."""
        for (by_orders, by_time), sizes in itertools.product([(0.2, 0), (0, 0.03), (0.2, 0.03)], ["", "DIM I(2),O(2),T(2),P(2)\n"]):
            with self.subTest(by_orders=by_orders, by_time=by_time, sizes=sizes):
                start = (f"{sizes}R I.KL=10+STEP(10,1)+{by_orders}*(30-P.K)\nA T.K=3+{by_time}*(P.K-30)\nN I=10,T=3\n"
                         "C DT=0.125, LENGTH=10\n")
                twin = self.loops(start + "R O.KL=DELAY3(I.JK,T.K)\nL P.K=P.J+DT*(I.JK-O.JK)\nN P=30\n")
                loops = self.loops(start + "R O.KL=DELAYP(I.JK,T.K,P.K)\n")
                self.assertEqual(self.done.stderr, "")
                self.assertEqual(len(loops), (bool(by_orders) + bool(by_time)) * (2 if sizes else 1))
                for (cause, pipe), loop in ((sorted(members, key=lambda name: name[0] == "P"), loop) for members, loop in loops.items()):
                    same = {"I": twin.get(ring([pipe, "I" + pipe[1:]])), "T": twin.get(ring([pipe, "T" + pipe[1:], "O" + pipe[1:]]))}
                    self.assertEqual(loop["polarity"], {"I": "B", "T": "R"}[cause[0]])
                    self.assertEqual(loop["polarity"], same[cause[0]]["polarity"])
                    totals = [sum(share for _, share in step) for step in zip(*(own["shares"] for own in same.values() if own))]
                    self.assert_shares(loop, [total and 100 * a / total for (_, a), total in zip(same[cause[0]]["shares"], totals)], 5)

    def test_a_transfer_acts_on_a_total_only_through_the_outflow(self):
        """The faster the first tank empties into the second, the sooner the total drains."""
        model = ("MACRO TANKS(K)\nL U.K=U.J+DT*(10-F.JK)\nL V.K=V.J+DT*(F.JK-V.J/2)\nR F.KL=K.K*U.K\nN U=0,V=0\n"
                 "A TANKS.K=U.K+V.K\nMEND\nA ALL.K=TANKS(SPEED.K)\nA SPEED.K=0.2+ALL.K/100\nC DT=0.25, LENGTH=10\n")
        self.assertEqual(list(self.polarities(model).values()), ["B"])
        self.assertEqual(self.done.stderr, "")

    def test_a_longer_delay_ships_less(self):
        """So a backlog that lengthens the delay reinforces itself, in an array and in a foreign model too."""
        model = ("DIM B(2),SHIP(2),LEAD(2)\nT GAIN=0.05/-0.01\nL B.K=B.J+DT*(ORD.JK-SHIP.JK)\nR ORD.KL=10+STEP(2,1)\n"
                 "R SHIP.KL=DELAY3(ORD.JK,LEAD.K)\nA LEAD.K=2+GAIN*B.K\nN B=40\nC DT=0.1, LENGTH=10\n")
        self.assertEqual(self.polarities(model), {"B(1) LEAD(1) SHIP(1)": "R", "B(2) LEAD(2) SHIP(2)": "B"})
        self.assertEqual(self.done.stderr, "")
        for call in "DELAY1(o, lead)", "DELAY3(o, lead)", "DELAY1I(o, lead, 10)", "DELAY3I(o, lead, 10)":
            model = (f"b = INTEG(o - ship, 40) ~~|\no = 10 + STEP(2, 1) ~~|\nship = {call} ~~|\nlead = 2 + b / 20 ~~|\n"
                     "INITIAL TIME = 0 ~~|\nFINAL TIME = 10 ~~|\nTIME STEP = 0.125 ~~|\nSAVEPER = 1 ~~|\n")
            self.assertEqual(self.polarities(model, name="m.mdl"), {"b lead ship": "R"})
            self.assertEqual(self.done.stderr, "")


class Structure(LoopCase):
    def test_arrays_have_loops_between_elements(self):
        model = ("RANGE TOWN=NORTH,SOUTH\nL P.K(TOWN)=P.J(TOWN)+DT*G.JK(TOWN)\nR G.KL(TOWN)=P.K(TOWN)*(1-ALL.K/100)\n"
                 "A ALL.K=SUM(P.K*1.5)\nN P(NORTH)=1\nN P(SOUTH)=2\nC LENGTH=3\n")
        self.assertEqual(self.polarities(model), {"P(NORTH) G(NORTH)": "R", "P(SOUTH) G(SOUTH)": "R",
                                                  "P(NORTH) ALL G(NORTH)": "B", "P(SOUTH) ALL G(SOUTH)": "B"})

    def test_a_computed_subscript_and_a_running_sum(self):
        start = "DIM X(3),F(3)\nT X0=1/2/3\nN X=X0\nL X.K=X.J+DT*F.JK\nC LENGTH=4\n"
        self.assertEqual(set(self.polarities(start + "R F.KL=X.K(IF(TIME.K<3,1,3))\n")), {"X(1) F(1)", "X(3) F(3)"})
        self.assertEqual(set(self.polarities(start + "R F.KL=CUMSUM(X.K)\n")), {f"X({i}) F({i})" for i in (1, 2, 3)})

    def test_a_macro_changes_nothing(self):
        macro = "MACRO CROWDING(X,Y)\nA SQUARE.K=X.K*Y.K\nA CROWDING.K=0.005*SQUARE.K\nEND\n"
        loops = self.loops(macro + LOGISTIC.replace("0.005*POP.K*POP.K", "CROWDING(POP.K,1*POP.K)"))
        for members, loop in self.loops(LOGISTIC).items():
            self.assert_shares(loops[members], [share for _, share in loop["shares"]])

    def test_parts_have_their_own_shares(self):
        loops = self.loops(LOGISTIC + "L SEEN.K=SEEN.J+DT*(POP.J-SEEN.J)/3\nN SEEN=0\n")
        self.assertEqual([loops[("SEEN",)][key] for key in ("name", "part", "share")], ["B1", 2, 100])

    def test_vensim_helpers_are_not_members(self):
        model = ("Stock Level = INTEG(SMOOTH(gap, 2) / 4, 0) ~~|\ngap = 10 - Stock Level ~~|\n"
                 "INITIAL TIME = 0 ~~|\nFINAL TIME = 5 ~~|\nTIME STEP = 0.5 ~~|\nSAVEPER = 1 ~~|\n")
        self.assertEqual(self.polarities(model, name="m.mdl"), {"Stock Level gap": "B"})

    def test_a_non_negative_stock_adds_a_loop_only_when_it_is_empty(self):
        model = """<xmile version="1.0" xmlns="http://docs.oasis-open.org/xmile/ns/XMILE/v1.0">
            <sim_specs><start>0</start><stop>8</stop><dt>1</dt></sim_specs><model><variables>
            <stock name="ore"><eqn>20</eqn><inflow>found</inflow><outflow>mined</outflow><non_negative/></stock>
            <flow name="found"><eqn>ore/100</eqn></flow><flow name="mined"><eqn>metal/2</eqn></flow>
            <stock name="metal"><eqn>2</eqn><inflow>mined</inflow></stock></variables></model></xmile>"""
        early = self.loops(model, "--until", "3", name="m.xmile")
        self.assertEqual({members: loop["share"] for members, loop in early.items()}, {("found", "ore"): 100, ("metal", "mined"): 100})
        self.assertEqual(self.polarities(model, name="m.xmile")["ore mined"], "B")

    def test_functions_with_memory(self):
        start = "L X.K=X.J+DT*F.JK\nN X=1\nC LENGTH=9\n"
        self.assertEqual(self.polarities(start + "R F.KL=(10-LAG(X.K,2,1))/8\n"), {"X F": "B"})
        self.assertRegex(self.done.stderr, "rough.*: LAG")
        self.assertEqual(self.polarities(start + "R F.KL=1+TSD(X.K)\n"), {})
        self.assertRegex(self.done.stderr, "not followed: TSD")

    def test_a_scheme_is_an_input(self):
        model = ("L STAFF.K=STAFF.J+DT*HIRED.JK\nR HIRED.KL=(QLEN(DESK)+3-STAFF.K)/5\nN STAFF=1\nC LENGTH=20\n"
                 "PROCESS CALLS INTERVAL=1\nACTIVITY DESK USE=CLERK DELAY=4/STAFF\nEND\nRESOURCE CLERK=1\n")
        self.assertEqual(self.polarities(model), {"STAFF HIRED": "B"})
        self.assertIn("loops through the scheme are not followed", self.done.stderr)

    def test_no_loop_and_equilibrium(self):
        self.assertIn("no feedback loop", self.table("L X.K=X.J+DT*SMOOTH(TIME.J,3)\nN X=0\nC LENGTH=5\n"))
        self.assertIn("at equilibrium", self.table(LOGISTIC, "--set", "POP=100"))
        self.assertEqual(self.report(LOGISTIC, "--set", "POP=100")["loops"], [])

    def test_a_model_that_moves_is_not_told_to_be_disturbed(self):
        start = "L X.K=X.J+DT*(IN.JK-OUT.JK)\nN X=10\nC LENGTH=9\n"
        self.assertIn("the effects on X cancel exactly", self.table(start + "R IN.KL=0.1*X.K+5\nR OUT.KL=0.1*X.K\n"))
        for flow in "MIN(1,X.K)", "TIME.K/9+0*X.K":
            self.assertIn("the model moves: no change goes all the way", self.table(start + f"R IN.KL=5\nR OUT.KL={flow}\n"))

    def test_a_model_with_no_loop_is_run_to_its_end(self):
        model = "L X.K=X.J+DT*SQRT(3-TIME.J)\nN X=1\nC LENGTH=10\n"
        self.assertEqual(self.report(model, status=1)["runs"][0]["status"], "failed")
        self.table(model, "--until", "2", "-o", "out.svg")
        self.assertIn("no feedback loop", self.read("out.svg"))


class Sizes(LoopCase):
    def test_every_loop_of_a_complete_graph(self):
        def count(size):
            return sum(math.comb(size, k) * math.factorial(k - 1) for k in range(1, size + 1))

        loops = self.loops(dense(6))
        self.assertEqual(len(loops), count(6))
        self.assertAlmostEqual(sum(loop["share"] for loop in loops.values()), 100)
        cut = self.report(dense(8))
        self.assertEqual((len(cut["loops"]), cut["runs"][0]["loops_found"]), (100, count(8)))
        self.assertIn(f"(listed: 100; active: {count(8)})", self.done.stderr)

    def test_a_search_finds_a_strong_loop_among_too_many(self):
        model = dense(14)
        for i, k in (3, 9), (9, 5), (5, 3):
            model = model.replace(f"L X{i}.K=X{i}.J+DT*(", f"L X{i}.K=X{i}.J+DT*(30*X{k}.J+")
        self.assertEqual(self.report(model)["loops"][0]["members"], ["X3", "X5", "X9"])
        self.assertIn("too many to enumerate", self.done.stderr)

    CROWD = "FOR I=1,{size}\nL X.K(I)=X.J(I)+DT*F.JK(I)\nR F.KL(I)={gain}*X.K(I)*(1-SUM(X.K)/100)\nN X(I)=1+I/10\n"

    def test_a_search_finds_the_loops_of_a_brief_episode(self):
        model = self.CROWD.format(size=12, gain="(TIME>=4)*(TIME<=9)*0.01") + "C LENGTH=3000\n"
        self.assertEqual(self.report(model)["loops"][0]["members"], ["X(1)", "F(1)"])

    def test_many_simple_parts_leave_a_tangled_one_its_enumeration(self):
        model = self.CROWD.format(size=7, gain=0.1) + "C LENGTH=3\nFOR A=1,60000\nL Y.K(A)=Y.J(A)*0.9\nN Y(A)=A\n"
        cycles = sum(math.comb(7, k) * math.factorial(k - 1) for k in range(1, 8))
        self.assertEqual(self.report(model)["runs"][0]["loops_found"], 60000 + cycles)

    def test_a_long_run_is_sampled(self):
        """The two loops always have the shares 3 to 1."""
        model = "L X.K=X.J+DT*(A.JK-B.JK)\nR A.KL=3*X.K\nR B.KL=X.K\nN X=1\nC DT=1E-6, LENGTH=0.25, PRTPER=0.05\n"
        self.assert_shares(self.loops(model)["A", "X"], [75] * 5, 5)
        self.assertIn("too long for every step", self.done.stderr)

    def test_sampling_does_not_fall_in_step_with_the_model(self):
        """Each loop acts on every other step, and the rows are all on those of one."""
        model = ("L X.K=X.J+DT*(A.JK-B.JK)\nR A.KL=1E-6*X.K*MOD(TIME.K+1,2)\nR B.KL=2E-6*X.K*MOD(TIME.K,2)\nN X=1\n"
                 "C LENGTH=250000, PRTPER=10\n")
        self.assertEqual([round(loop["share"] / 2) for loop in self.loops(model).values()], [25, 25])
        [turns] = re.findall(r"by turns.*: \w+ (.*)%, \w+ (.*)%", self.table(model))
        self.assertEqual([round(float(share) / 2) for share in turns], [25, 25])

    def test_a_huge_array_is_refused_only_if_it_has_feedback(self):
        start = "DIM X(300000)\nN X=1\nC LENGTH=2\n"
        done = self.imitak("loops", self.write("m.imt", start + "L X.K=X.J*0.9\n"), "-o", "out.csv", status=1)
        self.assertIn("at most 250000", done.stderr)
        self.assertFalse((self.folder / "out.csv").exists())
        self.assertIn("no feedback loop", self.table(start + "L X.K=X.J+DT*2\n"))


class Reports(LoopCase):
    def test_csv(self):
        table = rows(self.table(LOGISTIC, "--format", "csv", "--until", "1"))
        self.assertEqual([(row["LOOP"], row["POLARITY"], round(float(row["SHARE"]), 4), row["MEMBERS"]) for row in table],
                         [("R1", "R", 80.3213, "POP -> BORN"), ("B1", "B", 19.6787, "POP -> DEAD")])
        timed = self.table(LOGISTIC, "--format", "csv", "--over-time", "--every", "5")
        self.assertEqual(column(timed, "TIME"), [5, 10, 12])

    def test_the_lead_changes_at_half_the_capacity(self):
        values = self.values(LOGISTIC, "POP")
        last = max(i for i in range(1, 13) if values[i - 1] + values[i] < 100)
        self.assertRegex(self.table(LOGISTIC), f"From time 0 to {last}, R1 dominates.*\nFrom time {last} to 12, B1 dominates")

    def test_a_period_has_one_polarity(self):
        """The net flow of logistic growth rises until the mean of two values passes half the capacity."""
        model = "L POP.K=POP.J+DT*(0.5*POP.J-0.005*POP.J*POP.J)\nN POP=10\nC LENGTH=12\n"
        values = self.values(model, "POP")
        last = max(i for i in range(1, 13) if values[i - 1] + values[i] < 100)
        self.assertRegex(self.table(model), rf"0 to {last}, B1 \(while reinforcing\) dom.*\nFrom time {last} to 12, B1 \(while balancing\)")

    def test_loops_that_lead_by_turns(self):
        model = "L X.K=X.J+DT*W.JK\nL V.K=V.J+DT*(F.JK-D.JK)\nR W.KL=V.K\nR F.KL=-X.K\nR D.KL=0.2*V.K\nN X=1,V=0\nC DT=0.1, LENGTH=30\n"
        others = {"W": (["V"], lambda v: v), "F": (["X"], lambda x: -x), "D": (["V"], lambda v: 0.2 * v)}
        damping = reference({"X": (1, {"W": 1}), "V": (0, {"F": 1, "D": -1})}, others, 300, 0.1)["D", "V"]
        part = sum(abs(share) > 50 for share in damping) / 3
        self.assertIn(f"From time 0 to 30, loops lead by turns, for these parts of the time: B1 {100 - part:.3g}%, B2 {part:.3g}%.",
                      self.table(model))

    def test_turns_are_told_apart_where_other_loops_take_them(self):
        """A and B act on alternate steps up to time 40, and C and D after that."""
        flows = "".join(f"R {name}.KL=X.K/{100 + 7 * i}*MOD(TIME.K+{i},2)*(TIME.K{'<=' if i < 2 else '>'}40)\n"
                        for i, name in enumerate("ABCD"))
        text = self.table(flows + "L X.K=X.J+DT*(A.JK+B.JK+C.JK+D.JK)\nN X=1\nC LENGTH=80\n")
        self.assertEqual(re.findall(r"From time (.*), loops lead by turns.*: R. 50%, R. 50%", text), ["0 to 40", "40 to 80"])

    def test_files(self):
        self.table(LOGISTIC, *itertools.chain(*(["-o", f"out.{end}"] for end in ("svg", "html", "xlsx", "txt"))))
        self.assertIn("The shares of the loops", self.read("out.svg"))
        for name in "out.html", "out.txt":
            self.assertIn("POP → BORN → POP", self.read(name))
        with zipfile.ZipFile(self.folder / "out.xlsx") as book:
            self.assertTrue(any(b"B1 dominates" in book.read(name) for name in book.namelist()))

    def test_one_run_of_a_file_is_taken(self):
        model = LOGISTIC.replace("0.005", "CROWD") + "C CROWD=0\nRUN free\nC CROWD=0.005\nRUN crowded\n"
        self.assertEqual(self.polarities(model), {"POP BORN": "R"})
        self.assertIn("--run N", self.done.stderr)
        self.assertEqual(self.polarities(model, "--run", "2"), {"POP BORN": "R", "POP DEAD": "B"})
        self.assertEqual(self.done.stderr, "")

    def test_a_failed_run_is_reported_as_far_as_it_went(self):
        report = self.report(LOGISTIC + "A BAD.K=1/(TIME.K-4)\n", status=1)
        self.assertEqual((report["runs"][0]["status"], report["loops"][0]["shares"][-1][0]), ("failed", 3))

    def test_an_interrupt_gives_the_result_so_far(self):
        terminal = self.terminal("loops", self.write("m.imt", LOGISTIC), "--set", "DT=1E-9", "--until", "1E6")
        terminal.expect("time [0-9]")
        terminal.process.send_signal(signal.SIGINT)
        status, rest = terminal.finish()
        self.assertEqual(status, 1)
        self.assertIn("R1 dominates", rest)
        self.assertIn("the run was interrupted", rest)

    def test_the_repl_follows_a_change(self):
        model = self.write("m.imt", LOGISTIC.replace("0.005", "CROWD") + "C CROWD=0\n")
        first, second = self.imitak("repl", model, stdin=":step 2\n:loops\n1234*2\n:set CROWD=0.005\n:run\n:контуры\n").stdout.split("2468")
        self.assertIn("From time 0 to 2, R1 dominates, with a mean share of 100%", first)
        self.assertIn("POP → DEAD → POP", second)
        self.assertIn(":step or :run first", self.imitak("repl", model, stdin=":loops\n", status=1).stderr)


class CausalDiagrams(LoopCase):
    def arrows(self, model, *options, **more):
        """Each arrow's sign, with a star if it is marked."""
        self.dot = self.imitak("diagram", self.write("m.imt", model), *options, **more).stdout
        names = dict(re.findall(r"(n\d+) \[.*?<b>(.*?)</b>", self.dot))
        return {f"{names[a]} {names[b]}": sign + "*" * ("penwidth" in rest)
                for a, b, sign, rest in re.findall(r'(n\d+) -> (n\d+) \[label="(.?)"(.*)', self.dot)}

    def test_signs_need_neither_a_loop_nor_a_change(self):
        model = LOGISTIC + "A ROOM.K=100-SMOOTH(POP.K,2)\nA UNUSED.K=0*POP.K\n"
        expected = {"POP BORN": "+", "BORN POP": "+", "POP DEAD": "+", "DEAD POP": "−", "POP ROOM": "−", "POP UNUSED": ""}
        self.assertEqual(self.arrows(model, "--causal"), expected)
        self.assertEqual(self.arrows(model, "--causal", "--set", "POP=100"), expected)

    def test_a_sign_that_changes(self):
        model = LOGISTIC + "A HUMP.K=POP.K*(100-POP.K)\n"
        self.assertEqual(self.arrows(model, "--causal")["POP HUMP"], "±")
        self.assertEqual(self.arrows(model, "--causal", "--until", "2")["POP HUMP"], "+")

    def test_a_loop_is_marked(self):
        self.assertEqual(self.arrows(LOGISTIC, "--loop", "b1"), {"POP BORN": "+", "BORN POP": "+", "POP DEAD": "+*", "DEAD POP": "−*"})
        self.assertIn("B1: a balancing loop", self.dot)
        self.assertEqual(self.arrows(LOGISTIC, "--loop", "\N{CYRILLIC CAPITAL LETTER VE}1")["POP DEAD"], "+*")
        self.assertIn("no loop named R2", self.imitak("diagram", "m.imt", "--loop", "R2", status=1).stderr)

    def test_the_time_of_a_delay_and_the_trials_of_a_count(self):
        model = LOGISTIC + "A LATE.K=DELAY3(5+STEP(2,1),POP.K)\nA SOME.K=BINOMIAL(INT(9*POP.K),0.2)\n"
        arrows = self.arrows(model, "--causal")
        self.assertEqual((arrows["POP LATE"], arrows["POP SOME"]), ("−", "+"))

    def test_each_question_is_asked_once(self):
        model = 'L X.K=X.J+DT*G.JK\nR G.KL=X.K*ASK(TIME.K==0,"Rate?",0.1)\nN X=1\nC LENGTH=3\n'
        self.assertEqual(self.arrows(model, "--causal", stdin="-0.1\n"), {"X G": "−", "G X": "+"})
        self.assertEqual(self.arrows(model, "--loop", "B1", stdin="-0.1\n0.5\n"), {"X G": "−*", "G X": "+*"})

    @needs("dot")
    def test_svg(self):
        self.assertIn("−", self.imitak("diagram", self.write("m.imt", LOGISTIC), "--causal", "--format", "svg").stdout)
