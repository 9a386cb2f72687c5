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
