"""Studies: their statistics against Python's own, and the same bytes however the work is shared out."""
import random
import re
import statistics
import unittest
import zipfile

from support import BUILD, SANITIZED, Case, call, needs, rows
from test_evaluators import array_models, scalar_model

WALK = "L X.K=X.J+NORMAL(DRIFT,1)\nN X=0\nC DRIFT=0, LENGTH=4\n"
QUEUE = "SOURCE INTERVAL=EXPON(1)\nAGGREGATE A SERVERS=N\nSERVE DELAY=EXPON(0.8)\nEND\nLINK ENV->A->ENV\nC N=1, LENGTH=50\n"
ELEMENTS = """A GAP.K=WAIT(EXPON(2))
A Q.K=FIFO(EXPON(3),BUSY(GAP),BUSY(DESK),3)
A DESK.K=WAIT(Q.K)
A LATE.K=TRANSIT(Q.K,UNIFORM(1,4))
A END.K=STOP(LOST(Q)>2)
C DT=0.05, LENGTH=40, PRTPER=5
PRINT QLEN(Q),QWAIT(Q),UTIL(DESK),LATE
"""


class Study(Case):
    def study(self, text, *arguments, status=0):
        return self.imitak("study", self.write("m.imt", text), "--format", "csv", *arguments, status=status)


class Elements(Study):
    LIST = "T W=1/2/3\nA S.K=SUM(W)\nC LENGTH=0\nPRINT S\n"

    def test_a_factor_that_would_be_overwritten_is_refused(self):
        parts = self.LIST.replace("T W=1/2/3", "C W(1)=1, W(2)=2")
        for model, *options in ((self.LIST, "--vary", "W(2)=10/20", "--vary", "W=0/1"),
                                (self.LIST, "--vary", "W(2)=1/2", "--vary", "w(02)=5/6"),
                                (parts, "--draw", "W(2)=RAND()", "--vary", "W=0/1")):
            self.assertIn("W(2) would have no effect", self.study(model, *options, status=1).stderr)
        result = self.study(self.LIST, "--vary", "W=0/1", "--vary", "W(2)=10/20", "--each")
        self.assertEqual([row["S"] for row in rows(result.stdout)], ["10", "20", "12", "22"])

    def test_an_element_has_many_spellings(self):
        model = "FOR AGE=1,3=YOUNG,ADULT,OLD\n" + self.LIST
        for spelling in "W(adult)", "W (2)", "W(2.0)", "W( 2 )":
            self.assertIn("no effect", self.study(model, "--vary", "W(2)=5/6", "--vary", f"{spelling}=7/8", status=1).stderr)
            result = self.study(model, "--vary", f"{spelling}=1:10001:1", "--each")
            self.assertEqual([int(row["S"]) for row in rows(result.stdout)], list(range(5, 10006)), spelling)

    def test_an_element_with_a_computed_subscript_is_changed_as_in_a_single_run(self):
        model = self.LIST.replace("T W=1/2/3", "C K=1, W(1)=1, W(K+1)=2")
        result = self.study(model, "--vary", "W(1)=10/20", "--vary", "W(K+1)=3/4", "--each")
        self.assertEqual([row["S"] for row in rows(result.stdout)], ["13", "14", "23", "24"])

    def test_an_element_is_changed_however_its_array_is_defined(self):
        for definition, element, others in (("DIM W(3)\nN W=5", "W(2)", 10), ("DIM W(2,2)\nC W=1/2/3/4", "W(2,1)", 7),
                                            ("FOR I=1,3\nC W(I)=I", "W(2)", 4), ("FOR I=1,3\nC W(I)=I", "W(4)", 6)):
            model = self.LIST.replace("T W=1/2/3", definition)
            for option, value, sums in (("--vary", "10/20", [others + 10, others + 20]), ("--draw", "2*15", [others + 30])):
                result = self.study(model, option, f"{element}={value}", "--each", "--runs", "1")
                self.assertEqual([int(row["S"]) for row in rows(result.stdout)], sums, (definition, option))

    def test_the_later_of_two_changes_to_an_element_prevails(self):
        for definition, changes, total in (("FOR I=1,3\nC W(I)=I", ("W(2)=50", "W(I)=1"), 3),
                                           ("FOR I=1,3\nC W(I)=I", ("W(2)=5", "W(I)=1", "W(2)=7"), 9),
                                           ("DIM W(2,2)\nC W(1,*)=1/2, W(2,*)=3/4", ("W(1,2)=50", "W(1,*)=10/20"), 37),
                                           ("FOR I=1,4\nC W(I)=I", ("W(2:3)=10",), 25),
                                           ("T W=1/2/3", ("W(2:3)=10", "W(3)=20"), 31),
                                           ("DIM W(3)\nN W=5", ("W(2)=50", "W=1", "W(3)=2"), 4)):
            sets = [word for change in changes for word in ("--set", change)]
            result = self.study(self.LIST.replace("T W=1/2/3", definition), *sets, "--each")
            self.assertEqual(int(rows(result.stdout)[0]["S"]), total, changes)

    def test_an_element_that_cannot_be_changed_is_blamed_and_not_the_model(self):
        single = self.LIST.replace("T W=1/2/3", "C W=5")
        for model, option, value, said in ((self.LIST, "--vary", "W(4)=1/2", "from 1 to 3"), (self.LIST, "--set", "W(0)=1", "from 1 to 3"),
                                           (single, "--vary", "W(2)=1/2", "takes no subscripts")):
            stderr = self.study(model, option, value, status=1).stderr
            self.assertRegex(stderr, f"^{option}:1:1: error: .*{said}")
            self.assertEqual(stderr.count("error"), 1, stderr)
        result = self.study(self.LIST, "--set", "W(4)=1", "--set", "W=1/2/3/4", "--each")
        self.assertEqual(rows(result.stdout)[0]["S"], "10")


class Statistics(Study):
    def test_they_are_those_of_the_runs(self):
        ends = [float(row["X"]) for row in rows(self.study(WALK, "--runs", "11", "--each").stdout) if row["TIME"] == "4"]
        last = rows(self.study(WALK, "--runs", "11", "--quantiles", "50,90").stdout)[-1]
        mean, deviation = statistics.mean(ends), statistics.stdev(ends)
        half = 2.228138852 * deviation / 11**0.5  # Student's t for 10 degrees of freedom
        want = [11, mean, deviation, mean - half, mean + half, min(ends), max(ends), sorted(ends)[5], sorted(ends)[9]]
        for got, expected in zip(list(last.values())[2:], want, strict=True):
            self.assertAlmostEqual(float(got), expected, places=7)

    def test_intervals_cover_the_mean_95_times_in_100(self):
        """Each of 2000 elements is an experiment of 5 runs. Three deviations of the share are 0.015."""
        table = rows(self.study("DIM X(2000)\nA X.K=NORMAL(3,2)\nC LENGTH=0\n", "--runs", "5").stdout)
        covered = [float(row["CI_LOW"]) <= 3 <= float(row["CI_HIGH"]) for row in table]
        self.assertEqual(len(covered), 2000)
        self.assertAlmostEqual(statistics.mean(covered), 0.95, delta=0.015)

    def test_a_grid_changes_its_last_name_fastest(self):
        table = rows(self.study("A Y.K=10*P+Q\nC P=0, Q=0, LENGTH=0\n", "--vary", "P=1:2:1", "--vary", "Q=3/5").stdout)
        self.assertEqual([row["MEAN"] for row in table], ["13", "15", "23", "25"])

    def test_a_size_can_be_varied(self):
        table = rows(self.study("DIM V(N)\nA V.K=2\nA S.K=SUM(V.K)\nC N=1, LENGTH=0\nPRINT S\n", "--vary", "N=1/4").stdout)
        self.assertEqual([row["MEAN"] for row in table], ["2", "8"])

    def test_a_drawn_constant(self):
        table = rows(self.study("A Y.K=2*P\nC P=0, LENGTH=0\n", "--runs", "200", "--each", "--draw", "P=UNIFORM(1,2)").stdout)
        self.assertTrue(all(1 <= float(row["P"]) < 2 and float(row["Y"]) == 2 * float(row["P"]) for row in table))
        self.assertEqual(len({row["P"] for row in table}), 200)

    def test_a_scheme_gives_its_summary(self):
        text = QUEUE.replace("EXPON(1)", "1").replace("EXPON(0.8)", "0.5")
        means = {row["VARIABLE"]: row["MEAN"] for row in rows(self.study(text, "--final", "--runs", "3").stdout)}
        self.assertEqual((means["SERVED(A)"], means["UTIL(A)"]), ("49", "0.49"))

    def test_a_failed_run_is_named_with_the_command_that_repeats_it(self):
        done = self.study("A Y.K=1/P\nC P=1, LENGTH=0\n", "--vary", "P=1/0/2", status=1)
        self.assertEqual([row["MEAN"] for row in rows(done.stdout)], ["1", "0.5"])
        self.assertRegex(done.stderr, r"imitak run m.imt .*--set P=0")

    def test_every_format(self):
        names = [f"out.{extension}" for extension in ("txt", "csv", "json", "xlsx", "svg", "html")]
        self.imitak("study", self.write("m.imt", WALK), "--runs", "5", *(word for name in names for word in ("-o", name)))
        self.assertEqual(len(rows(self.read("out.csv"))), 5)
        self.assertIn("<polygon", self.read("out.svg"))
        self.assertIn("<svg", self.read("out.html"))

    def test_ctrl_c_reports_the_finished_runs(self):
        terminal = self.terminal("study", self.write("m.imt", WALK), "--runs", "1000000000", "--format", "csv")
        terminal.expect(r"\d+%")
        terminal.send("\x03")
        status, said = terminal.finish()
        self.assertEqual(status, 1)
        self.assertRegex(said, r"\n4,X,[1-9]\d+,")


class Sameness(Study):
    def test_a_replication_is_a_run(self):
        for text in WALK, ELEMENTS, QUEUE + "PRINT QLEN(A)\n":
            each = rows(self.study(text, "--runs", "70", "--each").stdout)
            for replication in "1", "69":
                alone = rows(self.imitak("run", "m.imt", "--replication", replication, "--format", "csv").stdout)
                self.assertEqual([{key: row[key] for key in alone[0]} for row in each if row["REPLICATION"] == replication], alone)

    def test_threads(self):
        for text in WALK, ELEMENTS, QUEUE:
            outputs = {self.study(text, "--runs", "300", "--quantiles", "50", "--threads", n).stdout for n in "137"}
            self.assertEqual(len(outputs), 1)

    def test_lanes_agree_with_the_bytecode_and_the_native_code(self):
        statuses = set()
        for seed in range(40):
            chance = random.Random(seed)
            text, level = (array_models(chance)[0], "X") if seed % 4 == 0 else (scalar_model(chance), "L0")
            common = ["--runs", "21", "--each", "--print", "all", "--draw", f"{level}=UNIFORM(-3,3)", "--evaluator"]
            outcomes = [self.study(text, *common, *way, status=None)
                        for way in (["bytecode"], ["native"], ["block"], ["block", "--avx2"], ["block", "--portable"])]
            for done in outcomes:
                errors = [line for line in done.stderr.splitlines() if "imitak run" not in line]
                wanted = [line for line in outcomes[0].stderr.splitlines() if "imitak run" not in line]
                self.assertEqual((done.returncode, done.stdout, errors), (outcomes[0].returncode, outcomes[0].stdout, wanted), text)
            statuses.add((outcomes[0].returncode, bool(outcomes[0].stdout)))
        self.assertLessEqual({(0, True), (1, True)}, statuses)

    @needs("mpiexec")
    @unittest.skipIf(SANITIZED, "MPICH is not built for the sanitizers")
    @unittest.skipUnless((BUILD / "imitak-mpi").exists(), "imitak-mpi is not built")
    def test_three_ranks(self):
        for text, more in (WALK, ["--vary", "DRIFT=0/1"]), (ELEMENTS, ["--each"]), (QUEUE, ["--final", "--quantiles", "5,95"]):
            expected = self.study(text, "--runs", "200", *more).stdout
            done = call(["mpiexec", "-n", "3", BUILD / "imitak-mpi", "m.imt", "--format", "csv", "--runs", "200", *more],
                        cwd=self.folder)
            self.assertEqual((done.returncode, done.stdout), (0, expected), done.stderr)

    @needs("mpiexec")
    @unittest.skipIf(SANITIZED, "MPICH is not built for the sanitizers")
    @unittest.skipUnless((BUILD / "imitak-mpi").exists(), "imitak-mpi is not built")
    def test_ranks_that_read_different_things(self):
        model = 'A X.K=XLREAD("d.csv","A1")\nC LENGTH=1\n'
        for text, data, status in (model, "1\n", 0), (model, "2\n", 1), (model.replace("=X", "=2*X"), "1\n", 1):
            self.write("a/m.imt", model), self.write("a/d.csv", "1\n"), self.write("b/m.imt", text), self.write("b/d.csv", data)
            first, second = (["-n", "1", BUILD / "imitak-mpi", f"{name}/m.imt", "--runs", "4"] for name in "ab")
            done = call(["mpiexec", *first, ":", *second], cwd=self.folder)
            self.assertEqual((done.returncode, "differ in their models" in done.stderr), (status, bool(status)), done.stderr)


class Graphs(Study):
    def plotted_times(self, clock, *options):
        self.write("m.imt", f"A X.K=100*TIME+0*RAND()\nC LENGTH=6, {clock}\nPLOT X\n")
        self.imitak("study", "m.imt", "--runs", "8", "-o", "o.xlsx", *options)
        book = zipfile.ZipFile(self.folder / "o.xlsx")
        names = re.findall(r'<sheet name="([^"]*)"', book.read("xl/workbook.xml").decode())
        sheet = book.read(f"xl/worksheets/sheet{names.index('Graph data') + 1}.xml").decode()
        return sorted({int(value) // 100 for value in re.findall(r"<v>(\d*00|0)</v>", sheet)})

    def test_points_follow_their_own_period(self):
        for evaluator in "block", "bytecode":
            self.assertEqual(self.plotted_times("PRTPER=3, PLTPER=2", "--evaluator", evaluator), [0, 2, 4, 6])
            self.assertEqual(self.plotted_times("PRTPER=0, PLTPER=5", "--evaluator", evaluator), [0, 5, 6])
            self.assertEqual(self.plotted_times("PRTPER=3, PLTPER=0", "--evaluator", evaluator), [0, 3, 6])
