"""imitak optimise, against optima that are known in closed form, and what --save writes."""
import itertools
import json
import math

from support import Case, rows


def over(term, count):
    return "+".join(term.format(i=i, next=i + 1) for i in range(1, count + 1))


class Optimise(Case):
    def search(self, model, *options, status=0, name="m.imt"):
        self.done = self.imitak("optimise", self.write(name, model), *options, "--format", "json", status=status)
        self.result = json.loads(self.done.stdout)["runs"][0] if self.done.stdout else None
        return self.result and [row[1] for row in self.result["rows"]]

    def minimise(self, formula, ranges, *options, **more):
        names = [f"X{i}" for i in range(1, len(ranges) + 1)]
        return self.search(f"A F.K={formula}\nC {'=1, '.join(names)}=1, LENGTH=0\n", "--minimise", "F",
                           *(f"--free={name}={text}" for name, text in zip(names, ranges)), *options, **more)

    def assert_near(self, got, wanted, delta=1e-5):
        self.assertEqual(len(got), len(wanted))
        for a, b in zip(got, wanted):
            self.assertLessEqual(abs(a - b), delta * max(1, abs(b)), (got, wanted))


class KnownOptima(Optimise):
    def test_a_curved_valley(self):
        self.assert_near(self.minimise(over("100*(X{next}-X{i}^2)^2+(X{i}-2)^2*({i}==1)", 2), ["-5:20"] * 3), [2, 4, 16, 0])
        self.assertEqual(self.done.stderr, "")

    def test_many_valleys(self):
        found = self.minimise(over("10+(X{i}-0.7*{i})^2-10*COS(2*PI*(X{i}-0.7*{i}))", 4), ["-5:5"] * 4)
        self.assert_near(found, [0.7, 1.4, 2.1, 2.8, 0])

    def test_a_narrow_well_beside_a_wide_one(self):
        found = self.minimise("-EXP(-(X1^2+X2^2)/50)-2*EXP(-((X1-31)^2+(X2+27)^2))", ["-40:40"] * 2)
        self.assert_near(found, [31, -27, -2])

    def test_the_cheapest_can(self):
        radius = (500 / math.pi) ** (1 / 3)
        for relation in ">=", "==":
            found = self.minimise("2*PI*X1*(X1+X2)", ["0.1:100"] * 2, "--where", f"PI*X1^2*X2{relation}1000")
            self.assert_near(found, [radius, 2 * radius, 6 * math.pi * radius ** 2], 2e-3)
            self.assertGreaterEqual(math.pi * found[0] ** 2 * found[1], 1000 if relation == ">=" else 999.998)

    def test_a_corner_of_conditions(self):
        found = self.minimise("-(4*X1+3*X2)", ["0:100"] * 2, "--where", "2*X1+X2<=10 AND 15>=X1+3*X2")
        self.assert_near(found, [3, 4, -24])

    def test_discrete_values_agree_with_enumeration(self):
        points = [point for point in itertools.product(range(41), repeat=3) if 3 * point[0] + 5 * point[1] + 7 * point[2] < 101]
        best = max(points, key=lambda point: point[0] ** 0.5 * point[1] ** 0.3 * point[2] ** 0.4)
        for budget, says_all in ("70000", True), ("20000", False):
            found = self.minimise("-(X1^0.5*X2^0.3*X3^0.4)", ["0:40:1"] * 3, "--where", "3*X1+5*X2+7*X3<101", "--budget", budget)
            self.assertEqual(found[:3], list(best))
            self.assertEqual(self.result["finished"] == 41 ** 3, says_all)

    def test_levels_are_the_decimals_that_were_meant(self):
        self.assertEqual(self.minimise("-X1", ["0:0.95:0.1"], "--where", "3*X1<=2.1")[0], 0.7)

    def test_discrete_and_continuous_together(self):
        self.assert_near(self.minimise("(X1-6.3)^2+(X2-X1/4)^2+X2", ["0:20:1", "0:9"]), [6, 1, 1.34])

    def test_an_objective_that_is_undefined_at_the_start(self):
        model = "L MADE.K=MADE.J+DT*SPEED\nL COST.K=COST.J+DT*(9+SPEED^2)\nN MADE=0, COST=0, SPEED=1, LENGTH=5\n"
        for evaluator in "block", "bytecode", "native":
            self.assert_near(self.search(model, "--minimize", "COST/MADE", "--free", "SPEED=0.5:9", "--evaluator", evaluator), [3, 6])
            self.assertEqual(self.done.stderr, "")

    def test_the_time_at_which_a_run_stops(self):
        model = "L X.K=X.J+DT*(10-(V-4)^2)\nA E.K=STOP(X.K>=100)\nN X=0, V=2, LENGTH=1000\n"
        self.assertEqual(self.search(model, "--minimise", "TIME", "--free", "V=1:7:1"), [4, 10])

    def test_the_newsvendor_is_measured_again(self):
        model = "A PROFIT.K=5*MIN(BUY,WANT)-3*BUY\nC BUY=100, WANT=100, LENGTH=0\n"
        options = "--draw", "WANT=UNIFORM(50,150)"
        found = self.search(model, "--maximise", "PROFIT", "--free", "BUY=50:150:10", "--runs", "2000", *options)
        outcome = self.result["outcomes"][0]
        self.assertEqual(found, [90, outcome["VALUE"]])
        self.assertLess(outcome["CI_LOW"], 140)
        self.assertGreater(outcome["CI_HIGH"], 140)
        each = rows(self.imitak("study", "m.imt", "--set", "BUY=90", "--runs", "4000", "--each", "--format", "csv", *options).stdout)
        profits = [min(90, float(row["WANT"])) * 5 - 270 for row in each]
        self.assert_near([outcome["IN_SEARCH"], outcome["VALUE"]], [sum(profits[:2000]) / 2000, sum(profits[2000:]) / 2000], 1e-12)

    def test_the_size_of_a_resource(self):
        # With arrivals every 1 and work of 3.5, four units are the fewest with which no one waits.
        model = "RESOURCE CREW=1\nPROCESS JOB INTERVAL=1\n ACTIVITY WORK USE=CREW DELAY=3.5\nEND\nC LENGTH=50\n"
        self.search(model, "--minimise", "QWAIT(JOB)", "--free", "CREW=1:8:1", "--save", "o.imt")
        self.assertEqual(self.read("o.imt"), model.replace("CREW=1\n", "CREW=4\n"))
        self.assertIn("other values of CREW, between 4 and 8, are just as good", self.done.stderr)


class Cautions(Optimise):
    def test_no_point_meets_the_conditions(self):
        self.assert_near(self.minimise("X1", ["0:1"], "--where", "X1>=2", "--save", "o.imt", status=1), [1, 1])
        self.assertIn("X1>=2 does not hold there: its sides are 1 and 2", self.done.stderr)
        self.assertIs(self.result["feasible"], False)
        self.assertFalse((self.folder / "o.imt").exists())

    def test_the_budget_holds(self):
        for budget, runs in (1, 1), (9, 1), (60, 1), (12, 4), (203, 4):
            self.minimise("(X1-3)^2+ABS(X2-X1)+0*RAND()", ["0:9"] * 2, "--budget", str(budget), "--runs", str(runs))
            self.assertLessEqual(self.result["finished"], budget)
            self.assertIn("ran out of its budget", self.done.stderr)

    def test_a_bound_and_a_value_with_no_effect(self):
        self.minimise("-X1+0*X2", ["0:9"] * 2)
        self.assertIn("X1 is on its bound, 9", self.done.stderr)
        self.assertIn("X2 changes nothing", self.done.stderr)

    def test_a_whole_array_has_no_point_before(self):
        self.assertEqual(self.search("T W=1/2/3\nA F.K=(SUM(W)-12)^2\nC LENGTH=0\n", "--minimise", "F", "--free", "W=0:9:1"), [4, 0])
        self.assertIn("all its elements are given one value", self.done.stderr)
        self.assertIsNone(self.result["outcomes"][0]["BEFORE"])

    def test_before_has_the_same_luck(self):
        self.minimise("X1+NORMAL(0,9)", ["-3:9:1"], "--runs", "5")
        self.assertAlmostEqual(self.result["outcomes"][0]["BEFORE"] - self.result["outcomes"][0]["VALUE"], 4)

    def test_a_condition_that_holds_by_luck(self):
        self.minimise("X1", ["-9:9"], "--where", "X1+NORMAL(0,1)>=0", "--runs", "10")
        self.assertRegex(self.done.stderr, "does not hold on the fresh|only by chance")

    def test_failed_runs(self):
        self.assert_near(self.minimise("(LOGN(X1)-1)^2", ["-5:5"]), [math.e, 0])
        self.assertIn("the search counted them as bad points", self.done.stderr)
        self.minimise("LOGN(X1)", ["-5:-1"], "-o", "o.csv", status=1)
        self.assertIn("no answer is left", self.done.stderr)
        self.assertEqual([path.name for path in self.folder.iterdir()], ["m.imt"])

    def test_refusals(self):
        for options, status, text in [
            (("--where", "X1"), 1, "must compare two sides"), (("--where", "X1<1 OR X1>2"), 1, "must compare two sides"),
            (("--where", "0<X1<2"), 1, "must compare two sides"), (("--where", "X2<1"), 1, "X2 is not defined"),
            (("--maximise", "F"), 2, "only one objective"), (("--free", "LENGTH=0:1:5"), 2, "the step of"),
            (("--where", "RAND()<1", "--runs", "5", "--budget", "14"), 1, "at least 15"),
        ]:
            with self.subTest(options):
                self.assertIsNone(self.minimise("X1", ["0:1"], *options, status=status))
                self.assertIn(text, self.done.stderr)


class Saving(Optimise):
    VENSIM = "{UTF-8}\r\nplace: north, south ~~|\r\nlot size = 2 ~ kg ~ a note |\r\nw[place] = 1, 5 ~~|\r\n" \
             "cost = (lot size-7)^2 + (w[south]-3)^2 + w[north] ~~|\r\n" \
             "FINAL TIME = 1 ~~|\r\nINITIAL TIME = 0 ~~|\r\nTIME STEP = 1 ~~|\r\nSAVEPER = 1 ~~|\r\n"

    def save(self, model, *free, objective="F", to="o.imt", **more):
        self.search(model, "--minimise", objective, *(f"--free={name}=0:9:1" for name in free), "--save", to, **more)
        return (self.folder / to).read_bytes().decode() if (self.folder / to).exists() else None

    def test_only_the_values_change(self):
        head = "* A title\r\nA F.K=(Y.K-7)^2\r\nC LENGTH=0\r\n"
        for name, before, after in [
            ("K", "A Y.K=K\r\nC J=1,  K = (1+2)*J, M=2  # a note\r\n", "A Y.K=K\r\nC J=1,  K = 7, M=2  # a note\r\n"),
            ("Y", "L Y.K=Y.J\nN Y=-1\n", "L Y.K=Y.J\nN Y=7\n"),
            ("Y", "R Y.KL=3 # flow\n", "R Y.KL=7 # flow\n"),
            ("W(2)", "A Y.K=W(2)\nT W=1/2/3.5\n", "A Y.K=W(2)\nT W=1/7/3.5\n"),
            ("W(3)", "A Y.K=W(3)\nT W=1.50/-2E0/ # 5 more\n  3\n", "A Y.K=W(3)\nT W=1.50/-2E0/ # 5 more\n  7\n"),
            ("W(2)", "FOR I=1,3\nA Y.K=W(2)\nC W(I)=-4\n", "FOR I=1,3\nA Y.K=W(2)\nC W(I)=-4/7/-4\n"),
            ("W(B)", "RANGE R=A,B\nA Y.K=W(B)\nC W(R)=4\n", "RANGE R=A,B\nA Y.K=W(B)\nC W(R)=4/7\n"),
            ("W(B)", "RANGE R=A,B\nA Y.K=W(B)\nC W(A)=4, W(B)=5\n", "RANGE R=A,B\nA Y.K=W(B)\nC W(A)=4, W(B)=7\n"),
            ("ЦЕНА", "A Y.K=ЦЕНА\nИ цена=1\n", "A Y.K=ЦЕНА\nИ цена=7\n"),
        ]:
            with self.subTest(before):
                self.assertEqual(self.save(head + before, name), head + after)

    def test_a_rerun_and_the_file_itself(self):
        model = "A F.K=(K-7)^2\nC K=1, LENGTH=0\nRUN one\nC K=2\nRUN two\n"
        self.search(model, "--minimise", "F", "--free", "K=0:9:1", "--run", "2", "--save", "m.imt")
        self.assertEqual(self.read("m.imt"), model.replace("K=2", "K=7"))

    def test_a_reruns_own_element_stays_its_own(self):
        model = "T P=1/2/3\nA F.K=(P(3)-6)^2+P(2)\nC LENGTH=0\nRUN one\nC P(2)=9\nRUN two\n"
        self.search(model, "--minimise", "F", "--free", "P(3)=0:9:1", "--run", "2", "--save", "o.imt")
        self.assertEqual(self.read("o.imt"), model.replace("1/2/3", "1/2/6"))

    def test_a_whole_array_is_saved_whole_or_not_at_all(self):
        model = "A F.K=(SUM(W)-21)^2\nC LENGTH=0\nT W=1/1/2\n"
        self.assertEqual(self.save(model, "W"), model.replace("1/1/2", "7/7/7"))
        self.write("part.imt", "C W(B)=3\n")
        model = 'RANGE R=A,B\nC W(A)=1, LENGTH=0\nINCLUDE "part.imt"\nA F.K=(SUM(W)-14)^2\n'
        self.assertIsNone(self.save(model, "W", to="p.imt", status=1))
        self.assertIn("no number of its own for W", self.done.stderr)

    def test_a_formula_that_elements_share_is_not_frozen(self):
        self.assertIsNone(self.save("RANGE R=A,B\nC W(R)=BASE*R, BASE=2, LENGTH=0\nA F.K=SUM(W)\n", "BASE", "W(B)", status=1))
        self.assertIn("no number of its own for W(B)", self.done.stderr)
        self.assertIsNone(self.result)

    def test_a_vensim_model_in_each_form(self):
        free, options = ("lot size", "w[south]"), {"objective": "cost", "name": "m.mdl"}
        self.assertEqual(self.save(self.VENSIM, *free, to="o.mdl", **options), self.VENSIM.replace("= 2", "= 7").replace("1, 5", "1, 3"))
        self.assertEqual(self.save(self.VENSIM, *free, to="o.cin", **options), "lot size = 7\nw[south] = 3\n")
        self.save(self.VENSIM, *free, to="o.imt", **options), self.save(self.VENSIM, *free, to="o.xmile", **options)
        for call in ["o.mdl"], ["m.mdl", "--changes", "o.cin"], ["o.imt"], ["o.xmile"]:
            self.assertEqual(self.imitak("run", *call, "--print", "cost", "--format", "csv").stdout.split()[1], "0,1")

    def test_a_value_of_an_included_file_is_refused_at_once(self):
        self.write("part.imt", "C K=1\n")
        self.assertIsNone(self.save('INCLUDE "part.imt"\nA F.K=(K-7)^2\nC LENGTH=0\n', "K", status=1))
        self.assertIn("no number of its own for K", self.done.stderr)
        self.assertIsNone(self.result)
