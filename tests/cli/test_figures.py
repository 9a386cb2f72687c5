"""Numbers and figures for a report: digits, PNG and PDF, a file for each figure, titles, dashes and bands."""
import re
import struct
import subprocess
import xml.etree.ElementTree as ElementTree
import zipfile

from support import Case, needs, rows

MONEY = """A ROUBLES.K=800000+400000*TIME
A SHARE.K=(1+10*TIME*TIME)/3
A HUGE.K=10^(11+TIME)
C LENGTH=2
PRINT ROUBLES,SHARE,HUGE
"""
FIVE = "* Склад\nA X.K=TIME\nC LENGTH=4\n" + "".join(f"PLOT X  # ../график {n}\n" for n in range(1, 6))
SPREAD = "A X.K=K*TIME\nC K=1, LENGTH=4\nPLOT X\n"


def points_of(line):
    """The column at which the whole part of each number ends."""
    return [found.end(1) for found in re.finditer(r"(-?\d+)\S*", line)]


class Digits(Case):
    def table(self, *arguments, model=MONEY, **options):
        return self.imitak(*arguments, self.write("m.imt", model), **options).stdout.splitlines()

    def test_digits_are_plain_up_to_a_million_million(self):
        self.assertEqual([line.split()[1:] for line in self.table("run")[1:]],
                         [["800000", "0.333333", "100000000000"], ["1200000", "3.66667", "1000000000000"],
                          ["1600000", "13.6667", "1e+13"]])

    def test_rows_are_aligned_on_the_point(self):
        for command, options in ("run", {}), ("repl", {"stdin": ":step 2\n:table\n"}):
            lines = self.table(command, **options)[-3:]
            self.assertEqual([points_of(line) for line in lines], [points_of(lines[0])] * 3, lines)

    def test_a_column_that_runs_out_of_room_moves_once(self):
        lines = self.table("run", model="A A.K=TIME/3000\nA B.K=10^(7+TIME)*(TIME>0)\nC LENGTH=3\nPRINT A,B\n")[2:]
        self.assertEqual([line.split()[2] for line in lines], ["100000000", "1000000000", "10000000000"])
        self.assertEqual(len({points_of(line)[2] for line in lines}), 1)

    def test_digits_are_for_people_only(self):
        self.assertEqual(self.table("run", "--digits", "3")[3].split(), ["2", "1600000", "13.7", "1e+13"])
        self.assertIn("13.66666667", self.table("run", "--digits", "10")[3].split())
        self.assertIn("13.7", self.table("repl", "--digits", "3", stdin=":step 2\n")[-1].split())
        for form in "csv", "json":
            self.assertEqual(self.table("run", "--format", form, "--digits", "2"), self.table("run", "--format", form))
        for wrong in "0", "18", "x":
            self.assertIn("from 1 to 17", self.imitak("run", "m.imt", "--digits", wrong, status=2).stderr)

    def test_a_small_table_takes_the_digits_and_is_aligned(self):
        lines = self.table("study", "--final", "--digits", "3", model="A X.K=K/3\nC K=1, LENGTH=1\nRUN a\nC K=100\nRUN b\n")[-2:]
        self.assertEqual([line.split() for line in lines], [["a", "1", "0.333"], ["b", "1", "33.3"]])
        self.assertEqual(lines[0].index("."), lines[1].index("."))

    def test_print_replaces_the_plots(self):
        model = MONEY + "PLOT SHARE\n"
        self.assertEqual([line.split()[-1] for line in self.table("run", "--print", "ROUBLES", model=model)],
                         ["ROUBLES", "800000", "1200000", "1600000"])
        self.imitak("run", "m.imt", "--print", "ROUBLES", "-o", "m.svg")
        self.assertIn(">ROUBLES over time<", self.read("m.svg"))
        self.assertIn(">1600000<", self.read("m.svg"))
        self.assertNotIn("SHARE", self.read("m.svg"))


class Files(Case):
    def names(self):
        return sorted(path.name for path in self.folder.iterdir())

    def png_size(self, name):
        data = (self.folder / name).read_bytes()
        self.assertEqual(data[:8], b"\x89PNG\r\n\x1a\n")
        return struct.unpack(">II", data[16:24])

    def poppler(self, *arguments):
        return subprocess.run(arguments, cwd=self.folder, capture_output=True, text=True, check=True).stdout

    @needs("rsvg-convert")
    def test_a_png_has_three_pixels_for_each_of_the_svg(self):
        self.imitak("run", self.write("m.imt", SPREAD), "-o", "a.svg", "-o", "a.png")
        svg = ElementTree.parse(self.folder / "a.svg").getroot()
        self.assertEqual(self.png_size("a.png"), (2400, 3 * int(svg.get("height"))))

    @needs("rsvg-convert")
    @needs("pdftotext")
    def test_a_pdf_has_two_graphs_to_a_sheet_of_a4(self):
        self.imitak("run", self.write("m.imt", FIVE), "-o", "a.pdf")
        pages = self.poppler("pdftotext", "a.pdf", "-").split("\f")[:-1]
        self.assertEqual([re.findall(r"график (\d)", page) for page in pages], [["1", "2"], ["3", "4"], ["5"]])
        self.assertIn("(A4)", self.poppler("pdfinfo", "a.pdf"))

    @needs("rsvg-convert")
    @needs("pdftotext")
    @needs("dot")
    def test_a_diagram_is_a_png_or_a_pdf(self):
        self.imitak("diagram", self.write("m.imt", "Д ЦЕНА.Н=ВРЕМЯ\nИ ДЛИНА=1\n"), "-o", "d.png", "-o", "d.pdf", "-o", "d.svg")
        points = float(ElementTree.parse(self.folder / "d.svg").getroot().get("width")[:-2])
        self.assertAlmostEqual(self.png_size("d.png")[0], 4 * points, delta=3)
        self.assertIn("ЦЕНА", self.poppler("pdftotext", "d.pdf", "-"))

    def test_a_missing_converter_is_told_before_the_run(self):
        self.write("a.png", "old")
        for command in ("run", "--format", "csv", "-o", "a.csv"), ("diagram",):
            done = self.imitak(*command, self.write("m.imt", SPREAD), "-o", "a.png", status=1, env={"PATH": str(self.folder)})
            self.assertIn("librsvg2-bin", done.stderr)
            self.assertEqual((done.stdout, self.read("a.png"), self.names()), ("", "old", ["a.png", "m.imt"]))

    def test_a_converter_that_fails_loses_nothing(self):
        self.write("bin/rsvg-convert", '#!/bin/sh\necho junk\n[ "$1" = -v ]\n')
        (self.folder / "bin/rsvg-convert").chmod(0o755)
        self.write("a.pdf", "old")
        done = self.imitak("run", self.write("m.imt", SPREAD), "-o", "a.pdf", "-o", "a.csv", status=1,
                           env={"PATH": str(self.folder / "bin")})
        self.assertIn("cannot write a.pdf: rsvg-convert failed", done.stderr)
        self.assertEqual((self.read("a.pdf"), len(rows(self.read("a.csv")))), ("old", 5))

    def test_split_numbers_the_figures_whatever_their_titles(self):
        self.imitak("run", self.write("m.imt", FIVE), "--split", "-o", "a.svg", "-o", "a.csv")
        self.assertEqual(self.names(), [f"a-{n}.svg" for n in range(1, 6)] + ["a.csv", "m.imt"])
        for n in range(1, 6):
            self.assertEqual(re.findall(r"график (\d)", self.read(f"a-{n}.svg")), [str(n)])
        self.assertIn("--split needs -o", self.imitak("run", "m.imt", "--split", "-o", "a.csv", status=2).stderr)

    def test_split_spares_the_model_and_its_data(self):
        self.write("m.imt", FIVE)
        (self.folder / "b-2.svg").symlink_to("m.imt")
        self.assertIn("the model itself", self.imitak("run", "m.imt", "--split", "-o", "b.svg", status=1).stderr)
        self.assertEqual(self.read("m.imt"), FIVE)
        data = "TIME,D\n0,1\n4,2\n"
        (self.folder / "c-3.svg").symlink_to(self.write("d.csv", data))
        self.write("m.imt", FIVE + "A D.K=DATA()\n")
        done = self.imitak("run", "m.imt", "--data", "d.csv", "--split", "-o", "c.svg", status=1)
        self.assertIn("reads its data", done.stderr)
        self.assertEqual(self.read("d.csv"), data)

    def test_the_figures_of_a_failed_run_are_partial(self):
        self.imitak("run", self.write("m.imt", "A X.K=1/(3-TIME)\nC LENGTH=4\nPLOT X\nPLOT X\n"), "--split", "-o", "a.svg", status=1)
        self.assertEqual(self.names(), ["a-1.partial.svg", "a-2.partial.svg", "m.imt"])


class Drawing(Case):
    def draw(self, command, model, *arguments):
        done = self.imitak(command, self.write("m.imt", model), *arguments, "-o", "m.svg", "--format", "csv")
        self.svg = ElementTree.parse(self.folder / "m.svg").getroot()
        return rows(done.stdout)

    def all(self, tag):
        return self.svg.findall(f".//{{*}}{tag}")

    def texts(self):
        return [element.text for element in self.all("text")]

    def test_titles_and_units(self):
        self.draw("run", "A X.K=V*TIME\nA Y.K=V\nA P.K=PLOTXY(X.K,Y.K)\nC V=2, LENGTH=4\nUNITS TIME=s, V=m/s\n"
                         "PLOT X/Y\nPLOT X  # The way so far\n")
        self.assertLessEqual({"X, Y over time", "The way so far", "m", "m/s", "time, s", "X.K, m", "Y.K, m/s"}, set(self.texts()))
        self.imitak("run", "m.imt", "-o", "m.xlsx")
        with zipfile.ZipFile(self.folder / "m.xlsx") as book:
            self.assertIn(b">Y over time<", book.read("xl/charts/chart2.xml"))

    def test_a_tally_has_units(self):
        self.draw("run", "SOURCE INTERVAL=2\nAGGREGATE DESK\n  SERVE DELAY=1\n  TALLY STAY=3\nEND\nLINK ENV->DESK->ENV\n"
                         "C LENGTH=9\nUNITS STAY=min\n")
        self.assertIn("STAY, min", self.texts())

    def test_curves_that_coincide_have_different_dashes_which_the_legend_repeats(self):
        self.draw("run", "DIM X(9)\nA X.K=TIME\nC LENGTH=4\nPLOT X\n")
        curves = [(line.get("stroke"), line.get("stroke-dasharray")) for line in self.all("polyline")]
        self.assertEqual((len({dashes for _, dashes in curves[:7]}), len(set(curves))), (7, 9))
        self.assertEqual([(path.get("stroke"), path.get("stroke-dasharray")) for path in self.all("path") if path.get("opacity")],
                         curves)

    def test_five_quantiles_draw_two_bands(self):
        arguments = "--runs", "40", "--draw", "K=UNIFORM(1,2)", "--quantiles", "50,95,25,5,75"
        last = self.draw("study", SPREAD, *arguments)[-1]
        bands = [[float(point.split(",")[1]) for point in band.get("points").split()] for band in self.all("polygon")]
        self.assertEqual(len(bands), 2)
        # Each band starts at 0, and its two edges end in the middle of its list of points.
        heights = [band[0] - band[len(band) // 2 + side] for band in bands for side in (-1, 0)]
        for height, name in zip(heights, ("Q5", "Q95", "Q25", "Q75")):
            self.assertAlmostEqual(height / heights[1], float(last[name]) / float(last["Q95"]), delta=0.002)
        self.assertLessEqual({"from the 5% to the 95% quantile", "from the 25% to the 75% quantile"}, set(self.texts()))
        self.assertIn(".  from the 5% to the 95% quantile\n:  from the 25%", self.imitak("study", "m.imt", *arguments).stdout)

    def test_the_bars_of_a_study_have_whole_labels_and_intervals(self):
        labels = [f"DEPARTMENT_NUMBER_{n}" for n in range(8)]
        model = f"RANGE D={','.join(labels)}\nA COST.K(D)=UNIFORM(1,9)\nC LENGTH=1\nPRINT COST\n"
        table = self.draw("study", model, "--runs", "5", "--final")[-8:]
        self.assertLessEqual({f"COST({label})" for label in labels} | {"95% interval of the mean"}, set(self.texts()))
        bars = [bar for bar in self.all("rect") if bar.get("x")]
        lines = [list(map(float, re.findall(r"[-\d.]+", path.get("d")))) for path in self.all("path")]
        self.assertEqual(len(bars), 8)
        for bar, row in zip(bars, table):
            middle, unit = float(bar.get("y")) + float(bar.get("height")) / 2, float(bar.get("width")) / float(row["MEAN"])
            (left, _, right, _), = [line for line in lines if line[1] == line[3] == middle]
            for end, name in (left, "CI_LOW"), (right, "CI_HIGH"):
                self.assertAlmostEqual((end - float(bar.get("x"))) / unit, float(row[name]), delta=0.02)
