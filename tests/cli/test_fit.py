"""imitak fit, against NIST's certified values, closed forms of regression, and data made from known constants."""
import json
import math
import random

from support import Case, rows

# These are Statistical Reference Datasets of the National Institute of Standards and Technology. Each has its formula, its
# step, its points, and for each constant a range, NIST's farther start, and the certified value and standard deviation.
NIST = {
    "Misra1a": ("B1*(1-EXP(-B2*TIME))", 0.1,
                "77.6 114.9 141.1 190.8 239.9 289.0 332.8 378.4 434.8 477.3 536.8 593.1 689.1 760.0",
                "10.07 14.73 17.94 23.93 29.61 35.18 40.02 44.82 50.76 55.05 61.01 66.40 75.47 81.78",
                [("0:10000", 500, 2.3894212918e2, 2.7070075241), ("0:1", 1e-4, 5.5015643181e-4, 7.2668688436e-6)]),
    "DanWood": ("B1*TIME^B2", 0.001, "1.309 1.471 1.490 1.565 1.611 1.680", "2.138 3.421 3.597 4.340 4.882 5.660",
                [("-10:10", 1, 7.6886226176e-1, 1.8281973860e-2), ("0:10", 5, 3.8604055871, 5.1726610913e-2)]),
    "Rat43": ("B1/(1+EXP(B2-B3*TIME))^(1/B4)", 1, " ".join(map(str, range(1, 16))),
              "16.08 33.83 65.80 97.20 191.55 326.20 386.87 520.53 590.03 651.92 724.93 699.56 689.96 637.56 717.41",
              [("0:2000", 100, 6.9964151270e2, 1.6302297817e1), ("0:20", 10, 5.2771253025, 2.0828735829),
               ("0:5", 1, 7.5962938329e-1, 1.9566123451e-1), ("0.1:10", 1, 1.2792483859, 6.8761936385e-1)]),
    "MGH10": ("B1*EXP(B2/(TIME+B3))", 5, " ".join(map(str, range(50, 130, 5))),
              "34780 28610 23650 19630 16370 13720 11540 9744 8261 7030 6005 5147 4427 3820 3307 2872",
              [("0:10", 2, 5.6096364710e-3, 1.5687892471e-4), ("0:500000", 400000, 6.1813463463e3, 2.3309021107e1),
               ("1:30000", 25000, 3.4522363462e2, 7.8486103508e-1)]),
}

LINE = "A Y.K=P+Q*TIME\nC P=1, Q=1, LENGTH=10\n"
FREE_LINE = "--free", "P=-50:50", "--free", "Q=-50:50"
POINTS = [(0, 2.3), (1, 2.9), (2, 5.4), (4, 7.7), (5, 9.9), (7, 12.2), (8, 14.6), (10, 16.8)]


def table(points, header="T,Y"):
    return header + "\n" + "".join(",".join(map(str, point)) + "\n" for point in points)


def regression(points, weights=None):
    """The intercept and the slope of weighted least squares, their standard errors, and their correlation."""
    weights = weights or [1] * len(points)
    total = sum(weights)
    x_mean, y_mean = (sum(w * point[axis] for w, point in zip(weights, points)) / total for axis in (0, 1))
    spread = sum(w * (x - x_mean) ** 2 for w, (x, _) in zip(weights, points))
    slope = sum(w * (x - x_mean) * y for w, (x, y) in zip(weights, points)) / spread
    intercept = y_mean - slope * x_mean
    variance = sum(w * (y - intercept - slope * x) ** 2 for w, (x, y) in zip(weights, points)) / (len(points) - 2)
    errors = math.sqrt(variance * (1 / total + x_mean ** 2 / spread)), math.sqrt(variance / spread)
    return (intercept, slope), errors, -x_mean * variance / spread / errors[0] / errors[1]


class Fit(Case):
    def fit(self, model, data, *options, name="m.imt", status=0):
        self.write(name, model), self.write("d.csv", data)
        self.done = self.imitak("fit", name, *options, "--format", "json", status=status)
        self.result = json.loads(self.done.stdout)["runs"][0] if self.done.stdout else None
        return self.result and {row[0]: row[1:] for row in self.result["rows"]}

    def line(self, *options, data=table(POINTS), model=LINE, **more):
        return self.fit(model, data, "--match", "Y=d.csv:Y", *options, **more)

    def assert_close(self, got, wanted, relative=1e-6):
        self.assertEqual(len(got), len(wanted))
        for a, b in zip(got, wanted):
            self.assertLessEqual(abs(a - b), relative * abs(b), (got, wanted))

    def assert_warns(self, text):
        self.assertIn(text, self.done.stderr)
        self.assertIn(text, " ".join(self.result["warnings"]))


class KnownAnswers(Fit):
    def test_nist_certified_values(self):
        for title, (formula, step, times, values, constants) in NIST.items():
            with self.subTest(title):
                starts = ", ".join(f"B{i}={constant[1]}" for i, constant in enumerate(constants, 1))
                found = self.fit(f"A Y.K={formula}\nC {starts}, DT={step}, LENGTH={times.split()[-1]}\nN TIME={times.split()[0]}\n",
                                 table(zip(times.split(), values.split())), "--match", "Y=d.csv",
                                 *(f"--free=B{i}={constant[0]}" for i, constant in enumerate(constants, 1)))
                self.assert_close([row[0] for row in found.values()], [constant[2] for constant in constants], 1e-6)
                self.assert_close([row[1] for row in found.values()], [constant[3] for constant in constants], 1e-5)

    def test_a_straight_line_and_its_goodness(self):
        found = self.line(*FREE_LINE)
        (intercept, slope), errors, correlation = regression(POINTS)
        student = 2.446911851  # This is the tabled quantile for 6 degrees of freedom.
        self.assert_close(found["Q"], [slope, errors[1], slope - student * errors[1], slope + student * errors[1]])
        self.assert_close(found["P"][:2], [intercept, errors[0]])
        self.assert_close([self.result["correlations"][0]["Q"]], [correlation])
        squares = sum((y - intercept - slope * x) ** 2 for x, y in POINTS)
        mean = sum(y for _, y in POINTS) / len(POINTS)
        r_squared = 1 - squares / sum((y - mean) ** 2 for _, y in POINTS)
        series = self.result["series"][0]
        # For a regression with an intercept, the model's spread is R times that of the data.
        self.assert_close([series["RMSE"], series["R2"], series["THEIL_VARIANCE"], self.result["freedom"]],
                          [math.sqrt(squares / 8), r_squared, (1 - math.sqrt(r_squared)) ** 2 / (1 - r_squared), 6], 1e-5)
        self.assertAlmostEqual(series["THEIL_BIAS"], 0, 9)
        self.assertEqual(self.done.stderr, "")

    def test_the_intervals_cover_the_truth_19_times_in_20(self):
        self.write("m.imt", "L X.K=X.J+DT*G*X.J*(1-X.J/TOP)\nN X=5\nC G=1, TOP=50, DT=0.5, LENGTH=20\n")
        truth, curve = {"G": 0.4, "TOP": 100}, [5]
        for _ in range(40):
            curve.append(curve[-1] + 0.5 * truth["G"] * curve[-1] * (1 - curve[-1] / truth["TOP"]))
        generator, sets, covered = random.Random(16), 300, {"G": 0, "TOP": 0}
        for _ in range(sets):
            self.write("d.csv", table(((step / 2, curve[step] + generator.gauss(0, 3)) for step in range(4, 41, 4)), "T,X"))
            done = self.imitak("fit", "m.imt", "--match", "X=d.csv", "--free", "G=0.01:2", "--free", "TOP=10:1000", "--starts", "2",
                               "--format", "csv")
            for row in rows(done.stdout):
                covered[row["NAME"]] += float(row["CI_LOW"]) <= truth[row["NAME"]] <= float(row["CI_HIGH"])
        for name, count in covered.items():
            self.assertLess(abs(count - 0.95 * sets), 2.6 * math.sqrt(sets * 0.95 * 0.05), name)

    def test_the_model_is_read_between_its_steps(self):
        # With steps of 1, the chords of T² are 0.5 at 0.5, 5.25 at 2.25, and 9 at 3.
        for evaluator in "block", "bytecode", "native":
            found = self.line("--free", "P=0:9", "--evaluator", evaluator, model="A Y.K=P*TIME^2\nC P=1, LENGTH=4, PRTPER=0\n",
                              data=table([(0.5, 1.5), (0.75, 2.25), (2.25, 15.75), (3, 27)]))
            self.assert_close([found["P"][0]], [3], 1e-12)

    def test_gaps_are_passed_over_without_a_word(self):
        clean = self.line(*FREE_LINE)
        self.assertEqual(self.line(*FREE_LINE, data=table(sorted(POINTS + [(3, ""), (6, "NA"), (9, "-")]))), clean)
        self.assertEqual(self.done.stderr, "")

    def test_weights(self):
        others = [(x, y + 1 - 0.3 * x) for x, y in POINTS]
        data = table([(x, y, z) for (x, y), (_, z) in zip(POINTS, others)], "T,A,B")
        model = LINE + "A Z.K=Y.K\n"
        found = self.fit(model, data, "--match", "Y=d.csv:A", "--match", "Z=d.csv:B", "--weight", "z=4", *FREE_LINE)
        values, errors, _ = regression(POINTS + others, [1] * 8 + [4] * 8)
        self.assert_close(found["P"][:2] + found["Q"][:2], [values[0], errors[0], values[1], errors[1]])
        found = self.fit(model, data, "--match", "Y=d.csv:A", "--match", "Z=d.csv:B", "--weight", "Z=0", *FREE_LINE)
        self.assert_close(found["Q"][:2], [regression(POINTS)[0][1], regression(POINTS)[1][1]])
        self.assertEqual(len(self.result["series"]), 2)

    def test_a_series_with_no_weight_may_be_undefined(self):
        found = self.line(*FREE_LINE, "--match", "1/TIME=d.csv:Y", "--weight", "1/TIME=0")
        self.assert_close(found["Q"][:2], [regression(POINTS)[0][1], regression(POINTS)[1][1]])

    def test_relative_errors_are_a_regression_of_logarithms(self):
        found = self.line(*FREE_LINE, "--errors", "relative", model=LINE.replace("P+Q*TIME", "EXP(P+Q*TIME)"))
        values, errors, _ = regression([(x, math.log(y)) for x, y in POINTS])
        self.assert_close(found["P"][:2] + found["Q"][:2], [values[0], errors[0], values[1], errors[1]])

    def test_counts_get_the_maximum_likelihood(self):
        counts = list(enumerate([0, 0, 3, 1, 7, 4, 9, 6, 12]))
        found = self.line("--free", "Q=0:50", "--errors", "poisson", model="A Y.K=Q*TIME\nC Q=9, LENGTH=8\n", data=table(counts))
        rate = 42 / 36
        pearson = sum((y - rate * x) ** 2 / (rate * x) for x, y in counts[1:]) / 8
        self.assert_close(found["Q"][:2], [rate, math.sqrt(pearson * rate / 36)])

    def test_predators_and_prey_from_far_away(self):
        truth = {"A": 0.55, "B": 0.028, "G": 0.8, "D": 0.024, "X": 33, "Y": 6}
        (a, b, g, d, x, y), points = truth.values(), []
        for step in range(801):
            points += [(step // 20, x, y)] * (step % 20 == 0)
            x, y = x + 0.05 * (a * x - b * x * y), y + 0.05 * (d * x * y - g * y)
        model = "L X.K=X.J+DT*(A-B*Y.J)*X.J\nL Y.K=Y.J+DT*(D*X.J-G)*Y.J\nN X=90, Y=90, A=2.5, B=0.1, G=2.5, D=0.1, DT=0.05, LENGTH=40\n"
        ranges = "A=0.05:3", "B=0.001:0.5", "G=0.05:3", "D=0.001:0.5", "X=1:100", "Y=1:100"
        found = self.fit(model, table(points, "T,X,Y"), "--match", "X=d.csv", "--match", "Y=d.csv", *(f"--free={text}" for text in ranges))
        self.assert_close([row[0] for row in found.values()], list(truth.values()))

    def test_a_frequency_from_sparse_data(self):
        generator = random.Random(5)
        for frequency in 0.7, 4.4, 8.9:
            times = [step / 20 for step in sorted(generator.sample(range(1000), 15))]
            found = self.line("--free", "P=0:10", "--free", "Q=0.01:10", model="A Y.K=P*SIN(Q*TIME)\nC P=1, Q=1, LENGTH=50, DT=0.05\n",
                              data=table((time, 2 * math.sin(frequency * time)) for time in times))
            self.assert_close([found["P"][0], found["Q"][0]], [2, frequency])

    def test_a_short_season_on_a_trend(self):
        model = "A Y.K=M+G*TIME+H*SIN(2*PI*TIME/P+Q)\nC M=0, G=0, H=1, P=50, Q=0, LENGTH=200\n"
        generator, free = random.Random(3), [f"--free={text}" for text in ("M=0:50", "G=0:1", "H=0:10", "P=2.1:100", "Q=-3.2:3.2")]
        for period in 3.3, 5, 5.72:
            data = table((t, 20 + 0.1 * t + 2 * math.sin(2 * math.pi * t / period + 1) + generator.gauss(0, 0.5)) for t in range(201))
            self.assert_close([self.line(*free, model=model, data=data)["P"][0]], [period], 0.002)
        self.line(*FREE_LINE, "--until", "200", data=data)
        self.assert_warns("have a cycle")

    def test_a_tiny_estimate_in_a_wide_range_is_not_on_its_bound(self):
        self.line("--free", "P=-50:50", "--free", "Q=0:1e9", model=LINE.replace("Q*", "1E9*Q*"))
        self.assertEqual(self.done.stderr, "")

    def test_the_time_of_a_step(self):
        model = "L Y.K=Y.J+DT*R.JK\nR R.KL=STEP(Q,P)\nN Y=0, P=5, Q=1, LENGTH=100\n"
        found = self.line("--free", "P=0:100", "--free", "Q=0:9", model=model,
                          data=table((time, 3 * max(0, time - 37)) for time in range(0, 101, 5)))
        # A step acts at the nearest whole time, so every P from 36.5 to 37.5 gives the same run.
        self.assert_close([found["P"][i] for i in (0, 2, 3)], [37, 36.5, 37.5])
        self.assert_close([found["Q"][0]], [3])
        self.assert_warns("P acts in steps")

    def test_elements_and_constants_that_follow(self):
        model = "A Y.K=W(1)+SLOPE*TIME\nT W=1/2/3\nN SLOPE=2*W(3)\nC LENGTH=10\n"
        found = self.line("--free", "W(1)=-9:9", "--free", "w(3)=-9:9", model=model)
        intercept, slope = regression(POINTS)[0]
        self.assert_close([found["W(1)"][0], found["W(3)"][0]], [intercept, slope / 2])

    def test_a_parameter_that_needs_compiling(self):
        found = self.line("--free", "W=0:9", model="A Y.K=SUM(W)*TIME\nT W=1/2/3\nC LENGTH=10\n")
        self.assert_close([found["W"][0]], [sum(x * y for x, y in POINTS) / sum(x * x for x, _ in POINTS) / 3])

    def test_a_scheme(self):
        model = "SOURCE RATE=P\nAGGREGATE DESK SERVERS=1000\n SERVE DELAY=0.001\nEND\nLINK ENV->DESK->ENV\nC P=1, LENGTH=10\n"
        found = self.fit(model, table((time, 12 * time) for time in range(1, 11)), "--match", "SERVED(DESK)=d.csv:Y", "--free", "P=1:40",
                         "--runs", "20", "--starts", "2")
        self.assert_close([found["P"][0]], [12], 0.08)

    def test_a_vensim_model_and_a_dat_file(self):
        model = "stock level = INTEG(in flow, first level) ~~|\nin flow = 1 ~~|\nfirst level = 0 ~~|\nFINAL TIME = 10 ~~|\n" \
                "INITIAL TIME = 0 ~~|\nTIME STEP = 1 ~~|\nSAVEPER = 1 ~~|\n"
        self.write("d.dat", "stock level\n" + "".join(f"{x} {y}\n" for x, y in POINTS))
        found = self.fit(model, "", "--match", "Stock Level=d.dat", "--free", "first level=-9:9", "--free", "in_flow=0:9", name="m.mdl")
        self.assert_close([found["first level"][0], found["in flow"][0]], regression(POINTS)[0])


class Data(Fit):
    def test_dates_and_a_named_column_of_times(self):
        clean = self.line(*FREE_LINE)
        lines = (f"{i};{x + 1:02}.03.2024;{str(y).replace('.', ',')}\n" for i, (x, y) in enumerate(POINTS, 1))
        data = "Sales of March\n\nNo;Day;Y\n" + "".join(lines)
        model = 'CALENDAR "2024-03-01" DAY\n' + LINE
        self.assertEqual(self.fit(model, data, "--match", "Y=d.csv:y:day", *FREE_LINE), clean)
        self.assertEqual(self.fit(LINE, table(POINTS, "T,Y: kg"), "--match", "Y=d.csv:Y: kg", *FREE_LINE), clean)

    def test_repeated_times_all_count(self):
        points = POINTS + [(2, 4.1), (7, 13)]
        found = self.line(*FREE_LINE, data=table(points))
        self.assert_close(found["Q"][:2], [regression(points)[0][1], regression(points)[1][1]])
        self.assertIn("repeated or out of order", self.done.stderr)

    def test_observations_past_the_run(self):
        found = self.line(*FREE_LINE, "--until", "7")
        self.assert_close([found["Q"][0]], [regression(POINTS[:6])[0][1]])
        self.assert_warns("2 observations of Y are left out")


class Cautions(Fit):
    def test_an_estimate_on_its_bound(self):
        found = self.line("--free", "P=-50:50", "--free", "Q=0:1")
        self.assert_close([found["P"][0], found["Q"][0]], [sum(y - x for x, y in POINTS) / 8, 1], 1e-9)
        self.assert_warns("Q is on its bound")

    def test_constants_that_cannot_be_told_apart(self):
        found = self.line(*FREE_LINE, "--free", "R=0.1:9", model="A Y.K=P+Q*R*TIME\nC P=1, Q=1, R=1, LENGTH=10\n")
        self.assert_warns("undone by the others: Q, R")
        self.assertEqual(found["R"][1:], [None] * 3)
        self.assert_close([found["P"][1]], [regression(POINTS)[1][0]])

    def test_a_constant_with_no_effect(self):
        self.line(*FREE_LINE, "--free", "R=0:9", model=LINE + "A Z.K=R\nC R=2\n")
        self.assert_warns("no observation depends on R")

    def test_too_few_observations(self):
        for count in 1, 2, 3:
            found = self.line(*FREE_LINE, data=table(POINTS[1:1 + count]))
            self.assert_warns("too few observations")
            self.assertEqual(found["P"][1] is None, count < 3)

    def test_a_rival_minimum(self):
        self.line(*FREE_LINE, model=LINE.replace("Q*", "Q^2*"))
        self.assert_warns("quite other values fit about as well")

    def test_residuals_that_follow_one_another(self):
        self.line(*FREE_LINE, data=table((x / 4, x + 3 * math.sin(x / 4)) for x in range(41)))
        self.assert_warns("follow one another")

    def test_series_that_need_weights(self):
        self.fit(LINE, table(((x, y, 100 * y) for x, y in POINTS), "T,A,B"), "--match", "Y=d.csv:A", "--match", "100*Y=d.csv:B",
                 *FREE_LINE)
        self.assert_warns("the errors of 100*Y are 100 times those of Y")
        self.assertIn("--weight Y=1e+04", self.done.stderr)

    def test_the_budget_holds(self):
        for budget in 1, 7, 40, 150:
            self.line(*FREE_LINE, "--budget", str(budget))
            self.assertLessEqual(self.result["finished"], budget)
            self.assert_warns("ran out of its budget")

    def test_failed_runs_are_bad_points(self):
        found = self.line(*FREE_LINE, "--set", "Q=-4", model=LINE.replace("Q*", "SQRT(Q)*"))
        self.assert_close([found["Q"][0]], [regression(POINTS)[0][1] ** 2])
        self.assert_warns("failed; the search counted them as bad points")
        self.assertRegex(self.done.stderr, r"imitak run m.imt .*--set Q=-4")
        self.assertNotIn("error:", self.done.stderr)

    def test_a_run_that_stops_before_the_data_do(self):
        self.line(*FREE_LINE, model=LINE + "A END.K=STOP(TIME>=3)\n", status=1)
        self.assertIn("ended at time 3, before an observation of Y", self.done.stderr)

    def test_a_random_model(self):
        self.line(*FREE_LINE, model=LINE.replace("P+", "P+NORMAL(0,0.1)+"))
        self.assert_warns("single replication")


class Refusals(Fit):
    def test_each_comes_before_any_work(self):
        match = "--match", "Y=d.csv:Y"
        for options, status, text in [
            ((*match, "--free", "PP=0:1"), 1, "the model has no PP"),
            (("--match", "YY=d.csv:Y", *FREE_LINE), 1, "YY is not defined"),
            (("--match", "Y=d.csv:Z", *FREE_LINE), 1, '"Z"'),
            (("--match", "Y=e.csv:Y", *FREE_LINE), 1, "cannot read e.csv"),
            (("--match", "W=d.csv:Y", *FREE_LINE), 1, "a single number is needed"),
            ((*match, *FREE_LINE, "--set", "TIME=20", "--until", "30"), 1, "miss the run"),
            ((*match, "--free", "Y=0:1"), 1, "Y has an equation"),
            ((*match, "--free", "DT=0.1:1"), 1, "DT controls the run"),
            ((*match, *FREE_LINE, "--set", "DT=Q/4"), 1, "Q controls the run"),
            (("--match", "Y=d.csv:Z", *FREE_LINE, "--errors", "linear"), 2, "absolute|relative|poisson"),
            (("--match", "Y=z.csv:Y", *FREE_LINE, "--errors", "relative"), 1, "is 0 at time 1"),
            (("--match", "Y=z.csv:Y", *FREE_LINE, "--errors", "poisson"), 1, "is negative at time 2"),
            ((*match, *FREE_LINE, "-o", "d.csv"), 1, "will not write over"),
            ((*match, *FREE_LINE, "--save", "d.csv"), 1, "will not write over"),
            ((*match, *FREE_LINE, "--save", "no/such.imt"), 1, "cannot write"),
            ((*match, "--free", "P=1:1"), 2, "is empty"),
            ((*match, "--free", "P=2:1"), 2, "lower bound first"),
            ((*match, "--free", "P=0,5:1"), 2, "write a point"),
            ((*match, "--free", "P=0:5:1"), 2, "no step"),
            ((*match, "--free", "P=0:5", "--free", "p=0:6"), 2, "twice"),
            ((*match, *FREE_LINE, "--weight", "Z=2"), 2, "which no --match does"),
            ((*match, *FREE_LINE, "--weight", "Y=0"), 2, "nothing to fit"),
            (match, 2, "needs --free"),
            (FREE_LINE, 2, "needs --match"),
        ]:
            with self.subTest(options):
                self.write("z.csv", table([(1, 0), (2, -1)]))
                self.fit(LINE + "T W=1/2\nA S.K=SUM(W)\n", table(POINTS), *options, "-o", "o.json", status=status)
                self.assertIn(text, self.done.stderr)
                self.assertEqual((self.done.stdout, self.read("d.csv")), ("", table(POINTS)))
                self.assertFalse(list(self.folder.glob("*o.*")))
