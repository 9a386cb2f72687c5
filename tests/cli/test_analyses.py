"""What fit, optimise and sensitivity share: their threads and processes, their formats, and Ctrl-C."""
import unittest
import xml.etree.ElementTree as ElementTree
import zipfile

from support import BUILD, SANITIZED, Case, call, needs

GROWTH = "L X.K=X.J+DT*G*X.J*(1-X.J/TOP)\nA `<b>`.K=SQRT(TOP-20)*(G-0.6)^2\nN X=5\nC G=1, TOP=50, DT=0.002, LENGTH=12\n"
DATA = "T,X\n1,7.5\n2.3,11\n4,22\n6,36\n9,68\n12,85\n"
SHOP = "RESOURCE CREW=2\nPROCESS JOB INTERVAL=EXPON(1)\n ACTIVITY WORK USE=CREW DELAY=EXPON(SLOW)\nEND\nC SLOW=1.5, LENGTH=60\n"
FREE = "--free", "G=0.1:2", "--free", "TOP=10:200"
CALLS = [
    ("fit", "m.imt", "--match", "X=d.csv", *FREE),
    ("optimise", "m.imt", "--minimise", "`<b>`", "--where", "X>=60", *FREE, "--budget", "1500"),
    ("optimise", "shop.imt", "--minimise", "QWAIT(JOB)+3/SLOW", "--free", "CREW=1:3:1", "--free", "SLOW=0.5:3", "--runs", "3",
     "--budget", "300"),
    ("sensitivity", "m.imt", "--of", "X+`<b>`", *FREE, "--runs", "256"),
    ("sensitivity", "shop.imt", "--of", "QWAIT(JOB)", "--runs", "20"),
]


class Analyses(Case):
    def setUp(self):
        super().setUp()
        self.write("m.imt", GROWTH), self.write("d.csv", DATA), self.write("shop.imt", SHOP)

    def test_threads_and_evaluators_change_no_byte(self):
        for words in CALLS:
            with self.subTest(words):
                one = self.imitak(*words, "--format", "json", "--threads", "1")
                for more in ("--threads", "3"), ("--evaluator", "native"):
                    other = self.imitak(*words, "--format", "json", *more)
                    self.assertEqual((other.stdout, other.stderr), (one.stdout, one.stderr))

    @needs("mpiexec")
    @unittest.skipIf(SANITIZED, "MPICH is not built for the sanitizers")
    @unittest.skipUnless((BUILD / "imitak-mpi").exists(), "imitak-mpi is not built")
    def test_three_ranks_change_no_byte(self):
        for words in *CALLS, ("loops", "m.imt"), ("fit", "m.imt", "--match", "X=d.csv", "--free", "GG=0:1"):
            with self.subTest(words):
                one = self.imitak(*words, "--format", "json", status=None)
                done = call(["mpiexec", "-n", "3", BUILD / "imitak-mpi", *words, "--format", "json"], cwd=self.folder)
                self.assertEqual((done.returncode, done.stdout, done.stderr), (one.returncode, one.stdout, one.stderr))

    def test_every_format_has_its_pictures_and_warnings(self):
        for words in CALLS:
            with self.subTest(words):
                done = self.imitak(*words, *(f"-oo.{kind}" for kind in ("txt", "csv", "html", "svg", "xlsx")))
                page, book = self.read("o.html"), zipfile.ZipFile(self.folder / "o.xlsx")
                self.assertTrue(self.read("o.csv").startswith("NAME,"))
                self.assertGreater(len(list(ElementTree.fromstring(self.read("o.svg")).iter())), 20)
                self.assertIn("xl/charts/chart1.xml", book.namelist())
                self.assertNotIn("<b>", page)
                sheets = b"".join(book.read(name) for name in book.namelist()).decode(errors="replace")
                warnings = done.stderr.count("imitak: warning:")
                self.assertEqual([text.count("Warning: ") for text in (page, self.read("o.txt"), sheets)], [warnings] * 3)

    def test_ctrl_c_gives_the_best_so_far(self):
        for words in [("fit", "m.imt", "--match", "X=d.csv", *FREE, "--starts", "10000"),
                      ("optimise", "m.imt", "--maximise", "X", *FREE, "--budget", "100000000"),
                      ("sensitivity", "m.imt", "--of", "X", *FREE, "--runs", "100000000")]:
            with self.subTest(words):
                terminal = self.terminal(*words, "--format", "csv", "-o", "o.csv")
                terminal.expect(r"runs: [1-9]\d{3}")
                terminal.send("\x03")
                status, rest = terminal.finish()
                self.assertEqual(status, 1)
                self.assertRegex(rest, r"(?s)\nG,\d.*the work was interrupted.*the best so far")
                self.assertIn("\nTOP,", self.read("o.partial.csv"))

    def test_a_model_that_has_the_name_of_a_command_still_runs(self):
        self.write("fit", "A X.K=7\nC LENGTH=0\n")
        self.assertEqual(self.imitak("fit", "--format", "csv").stdout.split(), ["TIME,X", "0,7"])
        self.assertIn("P,", self.imitak("sensitivity", self.write("p.imt", "A X.K=P\nC P=1, LENGTH=0\n"), "--of=X", "--format=csv").stdout)
