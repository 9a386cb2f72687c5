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
        self.assertIn(run["warnings"][0], done.stderr)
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

    def test_equal_values_do_not_end_it_early(self):
        self.assertGreaterEqual(int(self.table(NOISY, "--set S=0 --precision 1%")[0]["RUNS"]), 300)
        self.assertIn("too few to rule out rare other values of Y", self.study(NOISY, "--set S=0 --precision 1% --runs 50").stderr)

    def test_a_mean_of_zero_is_named(self):
        done = self.study(NOISY + "A Z.K=NORMAL(0,1)\n", "--precision 10% --runs 500 --format json")
        run = json.loads(done.stdout)["runs"][0]
        self.assertEqual((run["replications"], run["warnings"]), (500, ["after 500 runs, the precision of 10% is not reached for Z"]))
        self.assertIn(run["warnings"][0], done.stderr)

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
