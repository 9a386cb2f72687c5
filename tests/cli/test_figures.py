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
RERUNS = "A X.K=K*UNIFORM(1,2)\nA Y.K=K\nC K=1, LENGTH=1\nPRINT X,Y\nPLOT X\nRUN low\nC K=5\nRUN high\n"
DESK = """SOURCE INTERVAL=EXPON(2)
AGGREGATE DESK SERVERS=N
  SERVE DELAY=3
  TALLY STAY=AGE()
END
LINK ENV->DESK->ENV
C N=2, LENGTH=50
UNITS TIME=min
"""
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

    def test_a_value_always_stands_under_its_heading(self):
        model = "A A.K=-100*1000^TIME\n" + "".join(f"A {name}.K=A.K*{n}/7\n" for n, name in enumerate("BCDEF", 2))
        for command, options in ("run", {}), ("repl", {"stdin": ":step 3\n:table\n"}):
            for digits in "1", "6", "17":
                lines = self.table(command, "--digits", digits, model=model + "C LENGTH=3\nPRINT A,B,C,D,E,F\n", **options)
                ends, count = None, 0
                for line in filter(None, lines):
                    if line.split()[0] == "TIME":
                        ends = [found.end() for found in re.finditer(r"\S+", line)]
                    elif ends:
                        self.assertEqual(points_of(line), ends, lines)
                        count += 1
                self.assertGreaterEqual(count, 4)

    def test_fewer_digits_leave_the_room_for_the_whole_part(self):
        model = "A A.K=10^(3*TIME)\nA B.K=A.K\nC LENGTH=3\nPRINT A,B\n"
        self.assertEqual(self.table("run", "--digits", "1", model=model), self.table("run", model=model))
        self.assertEqual(len(self.table("run", model=model)), 5)

    def test_charts_take_the_digits(self):
        model = "DIM X(2), B(2)\nA X.K=K*J/3\nA Y.K=K/3+J\nA B.K=BARS(X.K)\nC K=1, J=1, LENGTH=1\nPLOT X\n"
        for call in (("run",), ("study", "--final"), ("study", "--final", "--vary", "K=1/2", "--vary", "J=1/2"),
                     ("study", "--final", "--runs", "3", "--draw", "K=UNIFORM(1,2)"),
                     ("sensitivity", "--of", "Y")):
            shown = self.table(*call, "--digits", "2", "-o", "m.svg", "--format", "table", model=model)
            labels = re.findall(r">([^<]+)<", self.read("m.svg"))
            self.assertRegex("\n".join(shown), r"0\.\d\d", call)
            # The sentence that ends a sensitivity keeps its digits.
            self.assertEqual([text for text in shown + labels if re.search(r"\d\.\d{4}", text) and "Y is" not in text], [], call)

    def test_print_draws_what_it_cannot_print(self):
        model = "A X.K=TIME\nA Y.K=2*TIME\nC LENGTH=10, PRTPER=0\nPLOT Y\n"
        lines = self.table("run", "--print", "X", model=model)
        self.assertEqual((lines[0].split()[:2], lines[-1]), (["10", "+"], "*  X"))
        for form, options in ("csv", ("--print", "X")), ("table", ("--set", "PLTPER=0", "--print", "X")):
            done = self.imitak("run", "m.imt", "--format", form, *options)
            self.assertRegex(done.stderr, "the run has no rows.*\n.*--every")
            self.assertEqual(done.stdout.split(), ["TIME,X"] if form == "csv" else [])
        self.assertEqual(self.imitak("run", "m.imt").stderr, "")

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

    def test_the_final_time_is_named_in_the_language_of_people_only(self):
        call, russian = ("study", "--final", "--vary", "K=1/2", "--versus", "K=1"), {"LANGUAGE": "ru"}
        self.assertIn("ΔВРЕМЯ", " ".join(self.table(*call, model=SPREAD, env=russian)))
        self.assertIn(",TIME,", " ".join(self.table(*call, "--format", "csv", model=SPREAD, env=russian)))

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

    def test_split_spares_the_trace_and_changes_all_files_or_none(self):
        self.write("m.imt", FIVE + "SOURCE INTERVAL=2\nAGGREGATE DESK\n  SERVE DELAY=1\nEND\nLINK ENV->DESK->ENV\n")
        self.write("a-2.svg", "old")
        for trace in "a-1.svg", "a-3.svg":
            done = self.imitak("run", "m.imt", "--split", "-o", "a.svg", "--trace", trace, "--format", "csv", status=1)
            self.assertIn(f"cannot write {trace}: the trace is written", done.stderr)
            self.assertEqual((self.names(), self.read("a-2.svg")), (sorted([trace, "a-2.svg", "m.imt"]), "old"))
            self.assertTrue(self.read(trace).startswith("TIME"))
            (self.folder / trace).unlink()

    def test_a_converter_that_stops_half_way_changes_no_figure(self):
        self.write("bin/rsvg-convert", '#!/bin/sh\n[ "$1" = -v ] && exit\n[ -e bin/once ] || echo new\n: >bin/once\n')
        (self.folder / "bin/rsvg-convert").chmod(0o755)
        self.write("a-1.png", "old")
        done = self.imitak("run", self.write("m.imt", FIVE), "--split", "-o", "a.png", status=1, env={"PATH": str(self.folder / "bin")})
        self.assertIn("cannot write a-2.png: rsvg-convert wrote nothing", done.stderr)
        self.assertEqual((self.names(), self.read("a-1.png")), (["a-1.png", "bin", "m.imt"], "old"))

    @needs("rsvg-convert")
    def test_the_pages_of_a_pdf_wait_in_tmpdir(self):
        done = self.imitak("run", self.write("m.imt", FIVE), "-o", "a.pdf", status=1, env={"TMPDIR": "-pages"})
        self.assertIn("cannot write a.pdf: cannot keep its pages in the temporary folder -pages", done.stderr)
        (self.folder / "-pages").mkdir()
        self.imitak("run", "m.imt", "-o", "a.pdf", env={"TMPDIR": "-pages"})
        self.assertEqual(list((self.folder / "-pages").iterdir()), [])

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

    def test_the_final_values_of_reruns_stand_side_by_side(self):
        table = self.draw("study", RERUNS, "--runs", "5", "--final", "--quantiles", "5,95")
        self.assertEqual([text for text in self.texts() if text.endswith("at the end") or text in ("low", "high")],
                         ["X at the end", "low", "high", "Y at the end", "low", "high"])
        self.assertLessEqual({"Each bar is the mean of the runs.", "from the 5% to the 95% quantile"}, set(self.texts()))
        heights = [float(bar.get("height")) for bar in self.all("rect") if bar.get("x")]
        low, high = (float(row["MEAN"]) for row in table if row["VARIABLE"] == "X")
        self.assertAlmostEqual(heights[0] / heights[1], low / high, delta=0.002)
        self.assertAlmostEqual(heights[2] / heights[3], 1 / 5, delta=0.002)
        self.assertRegex(self.imitak("study", "m.imt", "--final").stdout, r"X at the end\n.*\n low .*#\nhigh .*#\n")

    def test_the_reruns_of_a_grid_are_compared_for_each_variable(self):
        self.draw("study", RERUNS + "EDIT low\nC K=2\nRUN mid\n", "--vary", "LENGTH=1/2")
        self.assertLessEqual({"X, LENGTH=1", "Y, LENGTH=1"}, set(self.texts()))

    def test_the_figures_of_a_scheme_have_the_words_of_its_summary(self):
        self.draw("study", DESK, "--runs", "2")
        self.assertLessEqual({"Summary: wait", "DESK", "min", "STAY: mean"}, set(self.texts()))
        self.assertNotRegex(" ".join(self.texts()), "QWAIT|SOJOURN|TMEAN")

    def test_a_lone_curve_keeps_its_object_and_a_count_has_whole_ticks(self):
        self.draw("study", DESK, "--runs", "2", "--vary", "N=20:22:1", "--final", "--print", "QLEN(DESK)")
        self.assertLessEqual({"QLEN(DESK) at the end", "Each line is the mean of the runs.", "21"}, set(self.texts()))
        self.assertNotRegex(" ".join(self.texts()), r"\d\.\d")

    def test_compared_bars_name_a_rerun_that_failed(self):
        model = self.write("m.imt", "A X.K=6/K\nC K=1, LENGTH=1\nPLOT X\nRUN sound\nC K=0\nRUN broken\nC K=2\nRUN other\n")
        self.imitak("study", model, "--runs", "2", "--final", "-o", "m.svg", "--split", status=1)
        (figure,) = self.folder.glob("m*.svg")
        self.assertIn("broken: Runs that finished: 0 of 2.", " ".join(ElementTree.parse(figure).getroot().itertext()))

    def test_text_compares_a_result_that_only_one_rerun_plots(self):
        model = self.write("m.imt", "A X.K=K\nA Y.K=1\nC K=1, LENGTH=1\nPRINT X,Y\nPLOT X\nRUN first\nC K=7\nPLOT Y\nRUN second\n")
        self.assertRegex(self.imitak("study", model, "--final").stdout, r"X at the end\n\n.*first .*\n.*second .*7")

    def test_the_seventh_type_has_a_colour_of_its_own(self):
        scheme = "TYPE A,B,C,D,E,F,G\nSOURCE A INTERVAL=3\nSOURCE G INTERVAL=4\nAGGREGATE S\nSERVE DELAY=W\nEND\nLINK ENV->S->ENV\n"
        self.draw("run", scheme + "C W=1, LENGTH=9\n")
        self.assertEqual(len({box.get("fill") for box in self.all("rect") if box.find("{*}title") is not None}), 2)
        self.draw("run", scheme + "C W=0, LENGTH=9\n")
        self.assertIn("S", self.texts())

    def test_a_switch_fills_its_scale(self):
        self.draw("run", "A ON.K=STEP(1,20)\nC LENGTH=50\nPLOT ON\n")
        self.assertEqual({"0", "1", "2"} & set(self.texts()), {"0", "1"})

    def test_the_ticks_of_a_histogram_are_whole_counts_and_edges(self):
        for low, high, bins, edges in (0, 9, 3, [0, 3, 6, 9]), (0.5, 2.5, 2, [0.5, 1.5, 2.5]), (0, 100, 20, range(0, 101, 10)):
            self.draw("run", f"A H.K=HIST(TIME,{low},{high},{bins})\nC LENGTH=9\n")
            texts = self.texts()[self.texts().index("Histogram of TIME") + 1:]
            counts, ticks = texts[:texts.index("count")], texts[texts.index("count") + 1:texts.index("TIME")]
            self.assertTrue(counts and all(text.isdigit() for text in counts), counts)
            self.assertEqual(list(map(float, ticks)), list(edges))


class Warnings(Case):
    def test_quantiles_that_look_like_shares(self):
        call = "study", self.write("m.imt", RERUNS), "--runs", "3", "--quantiles"
        self.assertRegex(self.imitak(*call, "0.05,0.95").stderr, "0.95% quantile\n.*for the 95% quantile, write 95")
        self.assertEqual(self.imitak(*call, "0.5,99.5").stderr, "")

    def test_a_wrong_set_is_told_once_for_all_reruns(self):
        for command in "run", "study":
            done = self.imitak(command, self.write("m.imt", RERUNS), "--set", "K=0,2", "--set", "LENGTH=0,2", status=1)
            self.assertEqual(done.stderr.count("decimal comma"), 2)

    def test_a_set_that_undoes_a_rerun(self):
        for command in "run", "study":
            done = self.imitak(command, self.write("m.imt", RERUNS), "--set", "K=2")
            self.assertEqual(re.findall(r"m.imt:(\d+).*no effect, because --set gives K", done.stderr), ["7"])
        for options in ("--set", "LENGTH=2"), ("--set", "K=2", "--run", "2"):
            self.assertEqual(self.imitak("run", "m.imt", *options).stderr, "")
