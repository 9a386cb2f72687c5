"""A converted model gives the same figures, to the last bit."""
import shutil
import unittest

from support import EXAMPLES, ROOT, Case, examples, rows

LISTINGS = ROOT.parent / "shared" / "listings"
EXTENSIONS = {"imt": ".imt", "dynamo": ".dyn"}


class Conversion(Case):
    def figures(self, name, *arguments):
        done = self.imitak("run", name, "--format", "csv", *arguments, status=None, stdin="")
        return done.returncode, [list(row.values()) for row in rows(done.stdout)]

    def convert(self, path, spelling, *arguments):
        done = self.imitak("convert", path, "--to", spelling, *arguments)
        return self.write(f"{path}-{spelling}{len(arguments)}{EXTENSIONS[spelling]}", done.stdout)

    def assert_same_figures(self, path, *arguments):
        own, other = ("dynamo", "imt") if path.endswith(".dyn") else ("imt", "dynamo")
        expected = self.figures(path, *arguments)
        there = self.convert(path, other)
        for converted in (there, self.convert(there, own), self.convert(path, own, "--canonical")):
            self.assertEqual(self.figures(converted, *arguments), expected, self.read(converted))
        return expected

    def assert_converts(self, text, name="m.imt"):
        status, figures = self.assert_same_figures(self.write(name, text))
        self.assertEqual(status, 0)
        self.assertTrue(figures)

    def test_examples(self):
        shutil.copytree(EXAMPLES, self.folder, dirs_exist_ok=True)
        for path in examples():
            with self.subTest(path.name):
                self.assert_same_figures(str(path.relative_to(EXAMPLES)))

    @unittest.skipUnless(LISTINGS.is_dir(), "there are no listings beside the project")
    def test_listings(self):
        for path in sorted(LISTINGS.glob("*.dyn")):
            with self.subTest(path.name):
                name = self.write(path.name, path.read_bytes())
                self.assert_same_figures(name, "--every", "5")

    def test_comments_are_kept(self):
        model = self.write("m.imt", "* Бак\n# вода\nУ БАК.Н=БАК.П+1 # литры\n\nИ БАК=0, ДЛИНА=(1/2) # -срок\n")
        cards = self.convert(model, "dynamo")
        self.assertEqual(self.read(cards), "*     Бак\nNOTE  вода\nL     БАК.K=БАК.J+1    литры\nNOTE\n"
                                           "N     БАК=0,LENGTH=(1/2)    # -срок\n")
        self.assertEqual(self.read(self.convert(cards, "imt")),
                         "* Бак\n* вода\nУ БАК.Н=БАК.П+1    # литры\n*\nИ БАК=0, LENGTH=(1/2)    # -срок\n")

    def test_logic_becomes_arithmetic(self):
        self.assert_converts("Д А.Н=ВРЕМЯ-1 AND NOT ВРЕМЯ==3 OR NOT (ВРЕМЯ OR RAND()<.5)\nИ ДЛИНА=4\n")

    def test_columns_keep_their_meaning(self):
        self.assert_converts("Д А.Н=ВРЕМЯ\nИ ДЛИНА=2\nП А/2, SQRT(2.25), 3, (А)*2\n")

    def test_a_long_equation_is_continued(self):
        self.assert_converts("Д А.Н=" + "+".join(["ВРЕМЯ^2*1E-7"] * 40) + " # sum\nИ ДЛИНА=2\n")
        self.assertLess(max(map(len, self.read("m.imt-dynamo0.dyn").splitlines())), 80)

    def test_k_in_a_level_card_is_the_past(self):
        self.assert_converts("L X.K=X.K/2+Y.K+TIME.K\nL Y.K=Y.J+1\nN X=1/3,Y=0\nT ONE=5\nC LENGTH=3\n", "m.dyn")

    def test_what_has_no_form_is_named(self):
        for name, text, spelling, said in (
                ("m.imt", "У А.Н=А.П+Б.Н\nУ Б.Н=Б.П+1\n", "dynamo", "m.imt:1:11: error: an L card cannot read Б"),
                ("m.imt", "Д А.Н=(\n", "dynamo", "never closed")):
            with self.subTest(text):
                done = self.imitak("convert", self.write(name, text), "--to", spelling, status=1)
                self.assertIn(said, done.stderr)
                self.assertEqual(done.stdout, "")

    def test_a_slip_in_a_rerun_stays_a_slip(self):
        model = self.write("m.dyn", "A X.K=A+B\nC A=1,B=2,LENGTH=0\nRUN ONE\nC A=3, B=4\nRUN TWO\n")
        self.assertEqual(self.assert_same_figures(model), (1, [["ONE", "0", "3"]]))

    def test_a_level_becomes_a_level_and_two_rates(self):
        model = self.write("m.imt", "У А.Н=А.П/В.ПН\nТ В.НБ=COS(ВРЕМЯ)\n")
        self.assertEqual(self.imitak("convert", model, "--canonical").stdout,
                         "У А.Н=А.П-А_ОТТОК.ПН+А_ПРИТОК.ПН\nТ А_ПРИТОК.НБ=А.Н/В.НБ\nТ А_ОТТОК.НБ=А.Н\nТ В.НБ=COS(ВРЕМЯ)\n")

    def test_canonical_levels_keep_every_bit(self):
        for text in ("L X.K=X.J*1E-20+TIME*0\nN X=1/3*1",
                     "L X.K=MAX(X,F)*K+X_IN\nR F.KL=SIN(TIME)\nA X_IN.K=TIME\nN X=0, K=.5",
                     "DIM X(2)\nL X.K=X.J*K\nN X=1/2\nN K=3/.1",
                     "FOR I=2,3\nL X.K(1)=X.J(1)+1\nL X.K(I)=X.J(I-1)\nN X=1/2/3",
                     "MACRO F(A)\nL F.K=A.J*F.J\nN F=1\nEND\nA Y.K=F(TIME+1)",
                     "L X.K=X.J+1\nN X=1\nN LENGTH=4\nRUN a\nEDIT a\nL X.K=X.J*3\nRUN b"):
            with self.subTest(text):
                self.assert_converts(text if "RUN" in text else text + "\nN LENGTH=4\n")
                self.assertIn("_OUT", self.read("m.imt-imt1.imt"))

    def test_a_level_that_a_rate_cannot_stand_for_is_left(self):
        for reading in ("RAND()", "STEP(1,2)", "PULSE(1,1,2)", "SMOOTH(Y.J,2)", "Y.K", "TMEAN(Y.J)"):
            with self.subTest(reading):
                text = f"L X.K=X.J*{reading}\nA Y.K=TIME\n"
                done = self.imitak("convert", self.write("m.imt", text), "--canonical")
                self.assertEqual(done.stdout, text)
                self.assertIn("is left as it is", done.stderr)

    def test_the_file_to_write(self):
        model = self.write("m.imt", "Д А.Н=1\n")
        self.imitak("convert", model, "-o", "m.dyn")
        self.assertEqual(self.read("m.dyn"), "A     А.K=1\n")
        self.imitak("convert", model, "--to", "imt", "-o", "other.dyn", status=2)
        self.imitak("convert", model, "--canonical", "-o", model, status=1)
        self.imitak("convert", model, status=2)


if __name__ == "__main__":
    unittest.main()
