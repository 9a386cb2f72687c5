"""Every example runs, with nothing to warn of, and the commands in the comments of the analyses do what those say."""
import re
import shlex
import shutil

from support import EXAMPLES, Case, column, examples, rows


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


class Analyses(Case):
    def follow_comments(self, name):
        """Runs in turn the commands that stand on comment lines of their own, and returns them with their CSV."""
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        lines = re.findall(r"(?m)^# +imitak (.*)", self.read(name).replace("\\\n#", ""))
        return [(words, self.imitak(*words, "--format", "csv")) for words in map(shlex.split, lines)]

    def test_the_fit_recovers_the_constants_of_its_data(self):
        (words, fit), (_, loops) = self.follow_comments("predators.imt")
        stated = re.search(r"(?m)^# +(BREEDING=.*)", self.read("predators.imt"))[1]
        truth = {name: float(value) for name, value in re.findall(r"(\w+)=([\d.]+)", stated)}
        self.assertEqual(fit.stderr, "")
        self.assertEqual([row["NAME"] for row in rows(fit.stdout)], list(truth))
        for row in rows(fit.stdout):
            with self.subTest(row["NAME"]):
                low, high, value = float(row["CI_LOW"]), float(row["CI_HIGH"]), truth[row["NAME"]]
                self.assertTrue(low < value < high, row)
                self.assertLess(high - low, value / 4)
        # Each of the four flows makes a loop with its own level, and one more loop joins the two levels.
        self.assertEqual(sorted(row["POLARITY"] for row in rows(loops.stdout)), list("BBBRR"))
        self.assertIn("warning:", self.imitak(*words, "--starts", "1").stderr)

    def test_the_best_quarantine_just_fills_the_beds(self):
        _, (_, sensitivity) = self.follow_comments("quarantine.imt")
        own, best = (self.imitak("run", name, "--print", "COST,PEAK/BEDS", "--format", "csv").stdout
                     for name in ("quarantine.imt", "best.imt"))
        self.assertLess(column(best, "COST")[-1], column(own, "COST")[-1])
        self.assertAlmostEqual(column(best, "PEAK/BEDS")[-1], 1, places=3)
        onset = next(row for row in rows(sensitivity.stdout) if row["NAME"] == "ONSET")
        self.assertGreater(min(float(onset["LOW"]), float(onset["HIGH"])), 200)

    def test_the_clinic_gets_the_least_staff_that_can_keep_up(self):
        (_, best), (_, study) = self.follow_comments("clinic.imt")
        # A patient comes every 5 minutes and takes 3, 9 and 16, so the loads are 0.6, 1.8 and 3.2 people.
        # With two nurses, the formula of Allen and Cunneen gives a steady wait of 29 minutes, and only 17 are to spare.
        staff = {row["NAME"]: float(row["VALUE"]) for row in rows(best.stdout)}
        self.assertEqual([staff[name] for name in ("CLERKS", "NURSES", "DOCTORS")], [1, 3, 4])
        saved = next(row for row in rows(study.stdout) if row["DOCTORS"] == "5" and "VISIT" in row["VARIABLE"])
        self.assertLess(float(saved["CI_HIGH"]), 0)
