"""Every example runs, with nothing to warn of."""
from support import Case, examples


class Examples(Case):
    def test_each_runs_without_a_warning(self):
        self.assertTrue(examples())
        for path in examples():
            with self.subTest(path.name):
                done = self.imitak("run", path)
                self.assertNotIn("warning:", done.stderr)
                self.assertRegex(done.stdout, r"\d")

    def test_each_has_its_units_and_passes_the_strict_check(self):
        for path in examples():
            with self.subTest(path.name):
                self.assertRegex(path.read_text(encoding="utf-8"), "(?m)^(UNITS|ЕДИНИЦЫ) ")
                self.imitak("check", path, "--strict")
