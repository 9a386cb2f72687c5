"""An assertion fails the run at its first false step, however the run is made."""
import shlex

from support import Case, column

STORE = 'L STOCK.K=STOCK.J-DT*SALES\nN STOCK=10, SALES=4, LENGTH=5\nASSERT STOCK.K>=-1 "the store is empty"\n'


class Assertions(Case):
    def test_every_evaluator_stops_at_the_first_false_step(self):
        for arguments in ["--evaluator", "bytecode"], ["--evaluator", "native"], ["--method", "rk4"]:
            done = self.imitak("run", self.write("m.imt", STORE), "--format", "csv", *arguments, status=1)
            self.assertIn("m.imt:3:1: error: the assertion fails at time 3: the store is empty", done.stderr)
            self.assertIn("it is -2>=-1", done.stderr)
            self.assertEqual(column(done.stdout, "STOCK"), [10, 6, 2])

    def test_it_is_checked_between_rows_and_at_the_start(self):
        for line, time in ("ПРОВЕРКА TIME<>7", 7), ("ПЕРЕВІРКА TIME>0", 0), ("ASSERT LENGTH<5", 0):
            done = self.imitak("run", self.write("m.imt", f"A X.K=1\nC LENGTH=20, PRTPER=10\n{line}\n"), status=1)
            self.assertIn(f"fails at time {time}\n", done.stderr)

    def test_a_true_one_changes_nothing(self):
        text = "A X.K=NORMAL(0,1)\nC LENGTH=20\n"
        self.assertEqual(self.imitak("run", self.write("a.imt", "ASSERT UNIFORM(0,1)+ABS(X.K)<99\n" + text)).stdout,
                         self.imitak("run", self.write("b.imt", text)).stdout)

    def test_the_element_is_named(self):
        for condition in "X.K(R)<5", "X.K<5":
            text = f"RANGE R=A,B,C\nC V(R)=1/3/2\nA X.K(R)=V(R)*TIME\nC LENGTH=9\nASSERT {condition}\n"
            done = self.imitak("run", self.write("m.imt", text), status=1)
            self.assertIn("fails for B at time 2", done.stderr)
            self.assertIn("it is 6<5", done.stderr)

    def test_an_index_is_named_by_its_value(self):
        done = self.imitak("run", self.write("m.imt", "FOR I=2,3\nT V=9/0/9\nASSERT V(I)>0\nC LENGTH=1\n"), status=1)
        self.assertIn("fails for 2 at time 0", done.stderr)

    def test_a_fault_in_the_condition_is_explained(self):
        done = self.imitak("run", self.write("m.imt", "T V=1/2\nA I.K=TIME\nASSERT V(I.K)>0\nC LENGTH=1\n"), status=1)
        self.assertIn("the index 0 is out of range", done.stderr)

    def test_a_study_gives_the_command_that_repeats_the_failure(self):
        for evaluator in "block", "bytecode":
            done = self.imitak("study", self.write("m.imt", STORE), "--vary", "SALES=1/2/6", "--method", "rk2", "--evaluator", evaluator,
                               status=1)
            [command] = [shlex.split(line[line.index("imitak run"):]) for line in done.stderr.splitlines() if "imitak run" in line]
            self.assertIn("rk2", command)
            self.assertIn("fails at time 2", self.imitak(*command[1:], status=1).stderr)

    def test_typing_it_again_replaces_it(self):
        done = self.imitak("repl", self.write("m.imt", STORE), stdin='ASSERT STOCK.K>=-1 "gone"\n:run\nSTOCK\n', status=1)
        self.assertIn("at time 3: gone", done.stderr)
        self.assertEqual(done.stdout.splitlines()[-1], "-2")
