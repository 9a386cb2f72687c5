"""Paired differences, the search for a precision, the table of policies and heat maps, against plain studies of each run."""
import json
import re
import statistics
import unittest
import xml.etree.ElementTree as ElementTree

from support import BUILD, SANITIZED, Case, call, needs, rows
from test_pictures import needs_module

WALK = "L X.K=X.J+A+B*NORMAL(0,1)\nN X=0\nC A=0, B=1, LENGTH=3\n"
NOISY = "A Y.K=NORMAL(M,S)\nC M=10, S=5, LENGTH=0\n"
FRAGILE = "A Y.K=SQRT(RAND()-P)\nC P=0, LENGTH=0\n"
QUEUE = "SOURCE INTERVAL=EXPON(1)\nAGGREGATE A SERVERS=N\nSERVE DELAY=EXPON(0.8)\nEND\nLINK ENV->A->ENV\nC N=1, LENGTH=50\n"
PRODUCT = "A Y.K=10*A+B\nC A=0, B=0, LENGTH=0\n"
POLICIES = "A COST.K=K*TIME\nA RISK.K=NORMAL(0,K)\nC K=1, LENGTH=2\nRUN low\nC K=3\nRUN high\n"
EPIDEMIC = ("L S.K=S.J-DT*INF.JK\nL I.K=I.J+DT*(INF.JK-I.J/G)\nL R.K=R.J+DT*I.J/G\nR INF.KL=B*S.K*I.K/1000*UNIFORM(0.9,1.1)\n"
            "A TOTAL.K=S.K+I.K+R.K\nN S=990, I=10, R=0, B=0.3, G=5, DT=0.1, LENGTH=100\nPRINT TOTAL,R\n")


class Study(Case):
    def study(self, model, arguments, status=0):
        return self.imitak("study", self.write("m.imt", model), *arguments.split(), status=status)

    def table(self, model, arguments, status=0):
        return rows(self.study(model, arguments + " --format csv", status).stdout)


class Versus(Study):
    def test_each_point_is_compared_with_the_one_that_differs_only_in_what_is_named(self):
        grid = "--vary A=0:2:1 --vary B=1/2/4 --runs 5"
        runs = {(row["A"], row["B"], row["TIME"], int(row["REPLICATION"])): float(row["X"]) for row in self.table(WALK, grid + " --each")}
        for named in {"A": "1"}, {"B": "4"}, {"A": "2", "B": "2"}:
            options = grid + "".join(f" --versus {name.lower()}={value}" for name, value in named.items())

            def difference(row, replication):
                other = {**row, **named}
                return runs[row["A"], row["B"], row["TIME"], replication] - runs[other["A"], other["B"], row["TIME"], replication]

            each, pooled = self.table(WALK, options + " --each"), self.table(WALK, options + " --quantiles 50")
            self.assertEqual((len(each), len(pooled)), (9 * 4 * 5, 9 * 4))
            for row in each:
                self.assertEqual(float(row["X"]), difference(row, int(row["REPLICATION"])))
            for row in pooled:
                sample = [difference(row, replication) for replication in range(1, 6)]
                for key, function in ("MEAN", statistics.mean), ("SD", statistics.stdev), ("Q50", statistics.median):
                    self.assertAlmostEqual(float(row[key]), function(sample))
                self.assertEqual(row["VERSUS"], ", ".join(f"{name}={value}" for name, value in named.items()))

    def test_a_baseline_off_the_grid_joins_it(self):
        table = self.table(PRODUCT, "--vary A=0.3:0.1:-0.1 --versus A=1 --each")
        self.assertEqual([(row["A"], float(row["Y"])) for row in table], [("1", 0), ("0.3", -7), ("0.2", -8), ("0.1", -9)])
        self.assertEqual(len(self.table(PRODUCT, "--vary A=0.3:0.1:-0.1 --versus A=0.1 --each")), 3)

    def test_more_points_than_one_round_holds(self):
        table = self.table(PRODUCT, "--vary A=1:100:1 --vary B=1:100:1 --versus A=7 --each")
        self.assertEqual([float(row["Y"]) for row in table], [10 * (a - 7) for a in range(1, 101) for _ in range(100)])

    def test_more_replications_than_can_be_kept(self):
        table = self.table(WALK, "--vary A=0/1 --versus A=0 --runs 300 --until 9000")
        self.assertEqual((table[-1]["TIME"], table[-1]["RUNS"]), ("9000", "300"))
        self.assertAlmostEqual(float(table[-1]["MIN"]), 9000)
        self.assertAlmostEqual(float(table[-1]["MAX"]), 9000)

    def test_a_pair_is_left_out_if_either_run_fails_and_each_failure_is_named_once(self):
        grid = "--vary P=0/0.3/0.6 --vary LENGTH=0/0.5 --runs 12 --final"
        plain = self.study(FRAGILE, grid + " --format csv", 1)
        paired = self.study(FRAGILE, grid + " --versus P=0.3 --format csv", 1)
        alone = {row["P"]: int(row["RUNS"]) for row in rows(plain.stdout)}
        self.assertLess(alone["0.3"], 12)
        self.assertEqual({row["P"]: int(row["RUNS"]) for row in rows(paired.stdout)}, {**alone, "0": alone["0.3"]})
        self.assertCountEqual(*(re.findall(r"replication \d+ failed.*", done.stderr) for done in (plain, paired)))

    def test_only_common_times_are_compared(self):
        done = self.study(WALK, "--vary LENGTH=1/3 --versus LENGTH=1 --format json")
        run = json.loads(done.stdout)["runs"][0]
        self.assertEqual([row[:2] for row in run["rows"]], [[1, 0], [1, 1], [3, 0], [3, 1]])
        self.assertIn("only one run of their pair has a row", run["warnings"][0])
        self.assertIn("only one run of their pair has a row", done.stderr)
        last = self.table(WALK, "--vary LENGTH=1/3 --versus LENGTH=1 --final")[-2]
        self.assertEqual((last["VARIABLE"], last["MEAN"]), ("TIME", "2"))

    def test_the_measures_of_a_scheme(self):
        runs = [float(row["QWAIT(A)"]) for row in self.table(QUEUE, "--vary N=1/2 --runs 4 --each")]
        found = [row for row in self.table(QUEUE, "--vary N=2 --versus N=1 --runs 4") if row["VARIABLE"] == "QWAIT(A)"]
        self.assertAlmostEqual(float(found[1]["MEAN"]), statistics.mean(runs[4:]) - statistics.mean(runs[:4]))

    def test_people_are_told_what_differs(self):
        model = "A UP.K=P+RAND()\nA DOWN.K=-UP.K\nA STILL.K=RAND()\nA SWING.K=P*NORMAL(0,1)\nC P=1, LENGTH=0\n"
        text = self.study(model, "--vary P=1/3 --versus P=1 --runs 50 --final").stdout
        self.assertTrue(text.startswith("The results are differences"))
        for sentence in ("ΔUP", "Higher at P=3 than at P=1: UP.", "Lower at P=3 than at P=1: DOWN.", "every replication: STILL.",
                         "told from chance: SWING."):
            self.assertIn(sentence, text)

    def test_rounding_is_no_difference(self):
        text = self.study(EPIDEMIC, "--vary B=0.5/0.7 --versus B=0.3 --final --runs 20").stdout
        self.assertEqual(re.findall(r"(Higher|Lower|chance|rounding).*: (.*)\.", text), [("Higher", "R"), ("rounding", "TOTAL")] * 2)

    def test_rounding_adds_up_over_the_steps(self):
        model = "L X.K=X.J+DT\nN X=0, DT=1, LENGTH=100000\n"
        self.assertIn("apart from rounding: X.", self.study(model, "--vary DT=0.1 --versus DT=1 --final --runs 2").stdout)

    def test_small_differences_are_not_rounding(self):
        model = "A TINY.K=1E-30*P\nA CLOSE.K=1+1E-10*P\nA COUNT.K=1E12+P\nC P=1, LENGTH=0\n"
        self.assertIn("Higher at P=2 than at P=1: TINY, CLOSE, COUNT.", self.study(model, "--vary P=2 --versus P=1 --runs 2").stdout)

    def test_the_largest_relative_differences_come_first(self):
        model = "A LEAST.K=1E6+100*P\nA MOST.K=P*P\nA MIDDLE.K=P\nC P=1, LENGTH=0\n"
        self.assertIn(": MOST, MIDDLE, LEAST.", self.study(model, "--vary P=2 --versus P=1 --runs 2").stdout)

    def test_every_difference_of_a_measure_has_its_margin(self):
        text = self.study(QUEUE, "--vary N=2 --versus N=1 --runs 4").stdout
        header = next(line for line in text.splitlines() if "Δserved" in line)
        self.assertEqual(header.count("Δ"), header.count("±"))
        self.assertNotRegex(text, "QLEN|BUSY|BROKEN")

    def test_an_element_that_one_run_lacks_is_named(self):
        model = "FOR I=1,N\nA X.K(I)=I*N\nC N=2, LENGTH=0\n"
        for baseline in 2, 3:
            self.assertIn("only one run of a pair has them: X(3)\n", self.study(model, f"--vary N=2/3 --versus N={baseline}").stderr)

    def test_other_seeds_are_not_the_same_random_numbers(self):
        for model, name in (NOISY + "C SEED=1\n", "SEED"), (NOISY + "N SEED=2*M\n", "M"):
            self.assertIn("Their seeds differ", self.study(model, f"--vary {name}=1/2 --versus {name}=1").stdout)
        self.assertIn("same random numbers", self.study(NOISY + "C SEED=1\n", "--vary SEED=1/2 --vary M=1/2 --versus M=1").stdout)

    def test_wrong_calls(self):
        for arguments, cause in (("--versus A=1", "nothing that is varied"), ("--vary A=1/2 --versus A=1/2", "one number"),
                                 ("--vary A=1/2 --versus A=1 --versus a=2", "twice"), ("--vary A=1 --versus A=1", "only itself"),
                                 ("--vary A=1:1E9:1 --versus A=0", "one of the varied values"), ("--precision 0.02", "with its sign"),
                                 ("--precision 0%", "above 0"), ("--precision 5% --runs 1", "no interval")):
            self.assertIn(cause, self.study(WALK, arguments, 2).stderr)


class Precision(Study):
    def test_each_point_gets_about_as_many_runs_as_it_needs(self):
        for row in self.table(NOISY, "--vary S=2/6 --precision 2%"):
            needed = (1.96 * float(row["S"]) / 0.2) ** 2
            self.assertTrue(0.8 * needed < int(row["RUNS"]) < 1.5 * needed, row)
            self.assertLessEqual(float(row["CI_HIGH"]), 1.02 * float(row["MEAN"]))
            self.assertEqual(self.table(NOISY, f"--vary S={row['S']} --runs {row['RUNS']}"), [row])

    def test_the_last_time_counts_unless_print_leaves_it_out(self):
        # The end is geometric with a deviation of about its mean, so 5% takes some 1,500 runs. Y needs only the first 32.
        model = "A Y.K=NORMAL(100,1)\nA E.K=STOP(RAND()<0.1)\nC LENGTH=1000\n"
        self.assertEqual(self.table(model, "--final --precision 5% --print Y")[0]["RUNS"], "32")
        self.assertGreater(int(self.table(model, "--final --precision 5% --print Y,time")[0]["RUNS"]), 1000)

    def test_equal_values_do_not_end_it_early(self):
        self.assertGreaterEqual(int(self.table(NOISY, "--set S=0 --precision 1%")[0]["RUNS"]), 300)
        self.assertIn("too few to rule out rare other values of Y", self.study(NOISY, "--set S=0 --precision 1% --runs 50").stderr)

    def test_a_mean_of_zero_is_named(self):
        done = self.study(NOISY + "A Z.K=NORMAL(0,1)\n", "--precision 10% --runs 500 --format json")
        run = json.loads(done.stdout)["runs"][0]
        warning = "after 500 runs, the precision of 10% is not reached for Z"
        self.assertEqual((run["replications"], run["warnings"]), (500, [f"Warning: {warning}."]))
        self.assertIn(warning, done.stderr)

    def test_a_warning_names_its_rerun_and_point(self):
        self.assertIn("for RISK [high, LENGTH=1]", self.study(POLICIES, "--vary LENGTH=1/2 --final --precision 1% --runs 40").stderr)

    def test_rounding_is_no_spread(self):
        """The runs are equal but for rounding, so the rule of three asks for 3/0.01 of them."""
        for model, arguments in ("A Y.K=P+RAND()\nC P=1, LENGTH=0\n", "--vary P=2.1 --versus P=1"), (EPIDEMIC, "--print TOTAL"):
            self.assertEqual(self.table(model, arguments + " --precision 1% --final")[-1]["RUNS"], "320")

    def test_rounding_does_not_use_up_the_runs(self):
        done = self.study(EPIDEMIC, "--vary B=0.5 --versus B=0.3 --final --precision 5% --runs 5000 --format json")
        self.assertLess(json.loads(done.stdout)["runs"][0]["replications"], 1300)
        self.assertEqual(done.stderr, "")

    def test_it_is_not_claimed_for_what_never_varied(self):
        text = self.study(NOISY, "--set S=0 --precision 10%").stdout
        self.assertIn("never varied in 32 runs, so an event rarer than about 1 in 10 may have been missed: Y.", text)
        self.assertNotIn("is reached", text)
        self.assertIn("reached for the results that varied.", self.study(NOISY + "A Z.K=1\n", "--precision 10%").stdout)
        self.assertIn("The precision of 1% is reached.", self.study(PRODUCT, "--precision 1% --runs 32").stdout)

    def test_a_result_of_zero_gets_more_runs(self):
        self.assertGreaterEqual(int(self.table("A Y.K=BERNOULLI(1E-9)\nC LENGTH=0\n", "--precision 10%")[0]["RUNS"]), 1000)

    def test_too_few_runs_prove_nothing(self):
        for model, arguments, status in (NOISY, "--set S=0.001 --runs 29", 0), (FRAGILE, "--set P=0.8 --runs 64", 1):
            done = self.study(model, arguments + " --precision 50%", status)
            self.assertIn("cannot be judged from fewer than 30", done.stderr)
            self.assertNotIn("is reached", done.stdout)

    def test_it_gives_up_where_all_runs_fail(self):
        self.assertIn("32 runs of 32 failed", self.study(FRAGILE, "--set P=2 --precision 1%", 1).stderr)

    def test_differences_with_drawn_values(self):
        options = "--vary A=1/2 --versus A=1 --draw B=UNIFORM(0,1) --final"
        model = "A Y.K=A*B\nC A=0, B=0, LENGTH=0\n"
        row = self.table(model, options + " --precision 5%")[-1]
        self.assertLessEqual(float(row["CI_HIGH"]), 1.05 * float(row["MEAN"]))
        self.assertEqual(self.table(model, f"{options} --runs {row['RUNS']}")[-1], row)


class Sharing(Study):
    CALLS = ((WALK, "--vary A=1/2 --vary B=1/2 --versus A=2 --precision 5% --runs 700"), (QUEUE, "--vary N=1/2 --versus N=2 --runs 40"),
             (FRAGILE, "--vary P=0/0.1/0.2 --versus P=0.1 --precision 10% --each"), (POLICIES, "--final --precision 20% --runs 200"))

    def test_threads(self):
        for model, arguments in self.CALLS:
            one, many = (self.study(model, f"{arguments} --format json --threads {threads}", None) for threads in (1, 5))
            self.assertEqual((one.stdout, one.stderr), (many.stdout, many.stderr))

    @needs("mpiexec")
    @unittest.skipIf(SANITIZED, "MPICH is not built for the sanitizers")
    @unittest.skipUnless((BUILD / "imitak-mpi").exists(), "imitak-mpi is not built")
    def test_processes(self):
        for model, arguments in self.CALLS:
            alone = self.study(model, arguments + " --format json", None)
            shared = call(["mpiexec", "-n", "3", BUILD / "imitak-mpi", "m.imt", "--format", "json", *arguments.split()], cwd=self.folder)
            self.assertEqual((shared.stdout, shared.returncode), (alone.stdout, alone.returncode))


class Overviews(Study):
    def test_policies_make_one_table_for_people_only(self):
        text = self.study(POLICIES, "--final --runs 3 -o m.html -o m.json --format table").stdout
        header, low, high = (line.split() for line in text.splitlines()[-3:])
        self.assertEqual((header, low[:3], high[:3]), (["RUN", "TIME", "COST", "RISK", "±"], ["low", "2", "2"], ["high", "2", "6"]))
        self.assertIn("The runs compared", self.read("m.html"))
        self.assertNotIn("±", self.read("m.json"))

    def test_policies_show_their_failures(self):
        model = FRAGILE + "RUN safe\nC P=0.5\nRUN risky\nC P=2\nRUN broken\n"
        finished = int(self.table(FRAGILE, "--set P=0.5 --runs 40", 1)[0]["RUNS"])
        text = self.study(model, "--final --runs 40 -o m.txt --format table", 1).stdout
        safe, risky, broken = (line.split() for line in text.splitlines()[-3:])
        self.assertEqual((safe[:3], risky[:3], broken),
                         (["safe", "40", "0"], ["risky", str(finished), str(40 - finished)], ["broken", "0", "40"]))
        self.assertIn("Runs failed", self.read("m.partial.txt"))

    def test_a_long_table_of_policies_has_the_first_points_of_each(self):
        text = self.study(PRODUCT + "RUN one\nRUN two\n", "--vary A=1:30:1 --vary B=1:30:1 --final").stdout
        self.assertEqual((text.count("\none, A="), text.count("\ntwo, A=")), (150, 150))
        self.assertIn("Only the first points", text)

    def test_a_change_that_the_study_replaces_is_named(self):
        for arguments, notes in ("--vary K=1/2", 1), ("--draw K=UNIFORM(1,2)", 1), ("--vary LENGTH=1/2", 0):
            self.assertEqual(self.study(POLICIES, arguments).stderr.count("this change has no effect"), notes)

    def test_the_maps_of_a_page_share_its_cells(self):
        model = "".join(f"A Y{i}.K=A*B+{i}\n" for i in range(16)) + "C A=0, B=0, LENGTH=0\nRUN one\nRUN two\n"
        self.study(model, "--vary A=1:50:1 --vary B=1:50:1 --final -o m.html")
        # A page draws each map at two widths.
        self.assertEqual(len(re.findall(r"<title>A=\d+, B=\d+: ", self.read("m.html"))), 2 * 2 * 16 * 25 * 25)

    def test_a_heat_map_marks_its_failures(self):
        text = self.study(FRAGILE + "C Q=0\nPLOT Y\n", "--vary Q=1/2 --vary P=0/0.5/2 --final --runs 30 -o m.svg --format table", 1).stdout
        self.assertEqual(len(re.findall(r"\|\d{8}\d{7}\*\?{7}\*\n", text)), 2)
        self.assertEqual(self.read("m.svg").count(">*<"), 4)
        for output in text, self.read("m.svg"):
            self.assertIn("A star marks", output)

    def test_a_heat_map_shows_no_rounding(self):
        for versus, row in ("--versus B=0.3", "|" + "." * 16), ("", "|" + "5" * 16):
            text = self.study(EPIDEMIC + "PLOT TOTAL\n", "--vary G=4/5 --vary B=0.3/0.5 --final " + versus).stdout
            self.assertEqual(text.count(row), 2)

    def test_a_heat_map_has_its_levels_in_order(self):
        self.study(PRODUCT, "--vary A=2/1 --vary LENGTH=0 --vary B=3/5/4 --final -o m.svg")
        cells = [(float(box.get("y")), float(box.get("x")), box[0].text)
                 for box in ElementTree.parse(self.folder / "m.svg").iterfind(".//{*}rect") if len(box)]
        self.assertEqual([cell[2] for cell in sorted(cells)], [f"A={a}, B={b}: {10 * a + b}" for a in (2, 1) for b in (3, 4, 5)])

    @needs_module("openpyxl")
    def test_a_heat_map_in_a_workbook(self):
        import openpyxl
        self.study(PRODUCT, "--vary A=1/2 --vary B=3/4 --final -o m.xlsx")
        sheet = openpyxl.load_workbook(self.folder / "m.xlsx")["Heat maps"]
        self.assertEqual(list(sheet.values)[2:5], [("A", 3, 4), (2, 23, 24), (1, 13, 14)])
        self.assertEqual([str(block.sqref) for block in sheet.conditional_formatting], ["B4:C5"])
        self.study(FRAGILE + "C Q=0\n", "--vary Q=1/2 --vary P=0/0.5 --final --runs 30 -o m.xlsx", 1)
        sheet = openpyxl.load_workbook(self.folder / "m.xlsx")["Heat maps"]
        self.assertEqual([sheet[cell].number_format for cell in ("B4", "C4")], ["General", 'General"*"'])
