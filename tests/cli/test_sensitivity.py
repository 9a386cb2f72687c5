"""imitak sensitivity, against elasticities and Sobol's indices that are known in closed form."""
import itertools
import json
import math

from support import Case


class Sensitivity(Case):
    def analyse(self, model, *options, status=0):
        self.done = self.imitak("sensitivity", self.write("m.imt", model), *options, "--format", "json", status=status)
        self.result = json.loads(self.done.stdout)["runs"][0] if self.done.stdout else None
        return self.result and {row[0]: row[1:] for row in self.result["rows"]}


class OneAtATime(Sensitivity):
    def assert_rows(self, found, wanted):
        self.assertEqual(list(found), list(wanted))
        for name, row in wanted.items():
            for got, number in zip(found[name], row, strict=True):
                self.assertAlmostEqual(got, number, 9, name)

    def test_powers_signs_and_another_share(self):
        found = self.analyse("A Y.K=P^2*Q/R\nC Q=-3, R=4, P=2, LENGTH=0\n", "--of", "Y", "--by", "20%")
        self.assert_rows(found, {"P": [-1.92, -4.32, 2], "R": [-3.75, -2.5, -1 / 0.96], "Q": [-2.4, -3.6, 1]})
        self.assertEqual(self.done.stderr, "")

    def test_computed_constants_follow(self):
        found = self.analyse("L Y.K=Y.J\nN Y=P*Q\nN Q=2*P\nC P=1, LENGTH=1\n", "--of", "Y")
        self.assert_rows(found, {"P": [1.62, 2.42, 2], "Q": [1.8, 2.2, 1]})

    def test_elements_and_bare_numbers(self):
        found = self.analyse("RANGE R=A,B,C\nC W(R)=1/0/3\nR F.KL=6\nA Y.K=SUM(W)+F.KL\nC LENGTH=0\n", "--of", "Y")
        self.assert_rows(found, {"F": [9.4, 10.6, 0.6], "W(C)": [9.7, 10.3, 0.3], "W(A)": [9.9, 10.1, 0.1]})

    def test_what_is_left_out(self):
        model = "SOURCE INTERVAL=GAP\nAGGREGATE DESK SERVERS=STAFF+CREW(1+(TIME>9))\n SERVE DELAY=1\nEND\nLINK ENV->DESK->ENV\n" \
                "DIM V(N)\nC V=1\nA Y.K=SERVED(DESK)+ZERO+TABHL(T,TIME,0,1,1)+LUCK+0*SUM(V)\nT T=1/2, CREW=1/2\n" \
                "N STAFF=2*PAIRS, DT=H, LUCK=2*COIN, COIN=RAND()\n" \
                "C GAP=2, PAIRS=1, N=1, ZERO=0, H=0.5, LENGTH=100\n"
        self.assertEqual(list(self.analyse(model, "--of", "Y")), ["GAP", "V(1)"])

    def test_warnings(self):
        found = self.analyse("A Y.K=(P-1)^2+0.01*SQRT(Q-0.95)\nC P=1, Q=1, LENGTH=0\n", "--of", "Y")
        self.assertIn("elasticities mislead: P", self.done.stderr)
        self.assertIn("may rank too low: Q", self.done.stderr)
        self.assertIn("--set Q=0.9", self.done.stderr)
        self.assertEqual((found["Q"][0], found["Q"][2]), (None, None))
        self.assertIsNone(self.analyse("A Y.K=P-1\nC P=1, LENGTH=0\n", "--of", "Y")["P"][2])
        self.assertIn("no elasticities", self.done.stderr)

    def test_chance_counts_only_where_it_reaches_the_outcome(self):
        model = "A Y.K=P*TIME\nA N.K=RAND()\nL Z.K=Z.J+N.J\nN Z=0\nC P=1, LENGTH=5\n"
        for more, outcome, warns in ("", "Y", False), ("", "Y+Z", True), ("A E.K=STOP(Z.K>1)\n", "Y", True):
            self.analyse(model + more, "--of", outcome)
            self.assertEqual("single replication" in self.done.stderr, warns)

    def test_an_element_that_is_not_defined(self):
        self.assertIsNone(self.analyse("RANGE R=A,B\nA Y.K(R) EXCEPT (B)=P\nC P=1, LENGTH=0\n", "--of", "Y(B)", status=1))
        self.assertIn("Y(B), which is not defined", self.done.stderr)

    def test_replications_are_paired(self):
        found = self.analyse("A Y.K=P+NORMAL(0,100)+Q*(RAND()-0.5)\nC P=1, Q=1, LENGTH=0\n", "--of", "Y", "--runs", "30")
        self.assertAlmostEqual(found["P"][1] - found["P"][0], 0.2, 9)
        self.assertIn("cannot be told from chance: Q\n", self.done.stderr)

    def test_refusals(self):
        for model, options, status, text in [
            ("C P=0", (), 1, "no constant that could be moved"), ("DIM W(20001)\nC W=1, P=1", (), 1, "over 20000 numbers"),
            ("C P=1", ("--by", "0.1"), 2, "with its sign"), ("C P=1", ("--by", "5%", "--free", "P=0:1"), 2, "does not go with"),
            ("C P=1", ("--runs", "5", "--free", "P=0:1"), 2, "base samples"), ("C P=-1", (), 1, "no answer is left"),
        ]:
            with self.subTest(model):
                self.assertIsNone(self.analyse(f"A Y.K=SQRT(P)\n{model}, LENGTH=0\n", "--of", "Y", *options, status=status))
                self.assertIn(text, self.done.stderr)


class SobolIndices(Sensitivity):
    def indices(self, formula, ranges, *options):
        names = [f"X{i}" for i in range(len(ranges))]
        return list(self.analyse(f"A Y.K={formula}\nC {'=0, '.join(names)}=0, LENGTH=0\n", "--of", "Y",
                                 *(f"--free={name}={text}" for name, text in zip(names, ranges)), *options).values())

    def assert_within_errors(self, found, wanted, largest):
        """Of the 95% intervals a few may miss, but none by much."""
        misses = [abs(row[k] - truth[k]) / (row[2 + k] + 1e-12) for row, truth in zip(found, wanted, strict=True) for k in (0, 1)]
        self.assertLess(max(misses), 2.5, found)
        self.assertLessEqual(sum(miss > 1 for miss in misses), 1 + len(misses) // 8, found)
        self.assertLess(max(error for row in found for error in row[2:]), largest)

    def test_sobols_product_function(self):
        # Past 20 inputs the points are no longer all quasi-random.
        for weights, runs in ([0, 1, 4.5, 99], "8192"), ([99] * 20 + [0, 1, 3], "4096"):
            parts = [1 / (3 * (1 + weight) ** 2) for weight in weights]
            product = math.prod(1 + part for part in parts)
            found = self.indices("*".join(f"(ABS(4*X{i}-2)+{a})/(1+{a})" for i, a in enumerate(weights)), ["0:1"] * len(weights),
                                 "--runs", runs)
            self.assert_within_errors(found, [(part / (product - 1), part * product / (1 + part) / (product - 1)) for part in parts], 0.08)

    def test_a_large_mean_and_a_discrete_input(self):
        # Six equally likely whole numbers have the variance 35/12, and a range of 1 has 1/12.
        self.assert_within_errors(self.indices("1E9+X0+X1", ["1:6:1", "0:1"]), [(35 / 36,) * 2, (1 / 36,) * 2], 0.01)
        self.assertAlmostEqual(self.result["variance"], 3, 1)

    def test_chance_is_an_input(self):
        self.assert_within_errors(self.indices("X0+NORMAL(0,1)", ["0:6"]), [(0.75, 0.75), (0.25, 0.25)], 0.03)
        self.assertEqual(self.result["rows"][1][0], "(chance)")

    def test_ishigamis_function_in_any_order_and_with_any_seed(self):
        first, second, joint = 0.5 * (1 + 0.1 * math.pi ** 4 / 5) ** 2, 49 / 8, 0.01 * math.pi ** 8 * 8 / 225
        whole, estimates = first + second + joint, set()
        wanted = [(first / whole, (first + joint) / whole), (second / whole,) * 2, (0, joint / whole)]
        for seed, (a, b, c) in enumerate(itertools.permutations(range(3))):
            found = self.indices(f"SIN(X{a})*(1+0.1*X{c}^4)+7*SIN(X{b})^2", [f"{-math.pi}:{math.pi}"] * 3, "--seed", str(seed))
            self.assert_within_errors([found[a], found[b], found[c]], wanted, 0.04)
            estimates.add(found[a][0])
        self.assertEqual(len(estimates), 6)

    def test_outcomes_whose_squares_would_overflow(self):
        for scale in "1E170", "1E-170":
            self.assert_within_errors(self.indices(f"{scale}*(X0+X1)", ["0:2", "0:1"]), [(0.8, 0.8), (0.2, 0.2)], 0.01)

    def test_warnings(self):
        self.assertEqual(self.indices("5+0*X0", ["0:1"]), [[None] * 4])
        self.assertIn("does not vary", self.done.stderr)
        self.indices("SQRT(X0)*X1", ["-0.1:1", "0:1"], "--runs", "64")
        self.assertIn("biases the indices", self.done.stderr)
        self.assertIn("uncertain by more than 0.05", self.done.stderr)
