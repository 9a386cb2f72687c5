"""SVG and workbooks, each read back by an independent program."""
import importlib.util
import unittest
import xml.etree.ElementTree as ElementTree
import zipfile

from support import Case

HOSTILE = '=1+1 </script><img src=x onerror="document.title=1"> & \'q\' \\N'
RAMP = f"""* {HOSTILE}
L X.K=X.J+DT*2  # {HOSTILE}
A Y.K=100-TIME*TIME
N X=0
C LENGTH=10
PRINT X,Y
PLOT X(0,20)/Y
"""
RERUNS = "A X.K=K*TIME\nC K=1, LENGTH=4\nPLOT X\nRUN <r>slow</r>\nC K=3\nRUN a/very:long[title]of*more?than thirty-one characters\n"
DESK = """TYPE BOLT
SOURCE BOLT INTERVAL=4
AGGREGATE DESK
  SERVE DELAY=3
  FAIL UPTIME=9 REPAIR=1
END
LINK ENV->DESK->ENV
C LENGTH=13
"""


def needs_module(name):
    return unittest.skipUnless(importlib.util.find_spec(name), f"Python's {name} is not installed")


class Svg(Case):
    def draw(self, model):
        self.imitak("run", self.write("m.imt", model), "-o", "out.svg")
        self.svg = ElementTree.parse(self.folder / "out.svg").getroot()

    def texts(self, tag="text"):
        return [element.text for element in self.svg.iterfind(f".//{{*}}{tag}")]

    def curves(self):
        return [[tuple(map(float, point.split(","))) for point in line.get("points").split()]
                for line in self.svg.iterfind(".//{*}polyline")]

    def test_text_stays_text(self):
        self.draw(RAMP)
        self.assertEqual(self.texts().count(HOSTILE), 2)

    def test_a_curve_passes_the_labels_of_its_values(self):
        self.draw("A X.K=5*TIME\nC LENGTH=4\nPLOT X(0,20)\n")
        ticks = {text.text: text for text in self.svg.iterfind(".//{*}text")}
        x, y = self.curves()[0][3]
        self.assertAlmostEqual(x, float(ticks["3"].get("x")), delta=1)
        self.assertAlmostEqual(y, float(ticks["15"].get("y")) - 4, delta=1)

    def test_a_million_points_make_a_small_file_with_every_spike(self):
        self.draw("A X.K=NOISE()+PULSE(50,12345,100003)\nC LENGTH=1E6, PRTPER=0\nPLOT X(-10,60)\n")
        self.assertLess((self.folder / "out.svg").stat().st_size, 30000)
        heights = [y for _, y in self.curves()[0]]
        self.assertEqual(sum(y < (min(heights) + max(heights)) / 2 for y in heights), 10)

    def test_reruns_are_compared_on_one_scale(self):
        self.draw(RERUNS)
        slow, fast = [curve[0][1] - curve[-1][1] for curve in self.curves()[2:]]
        self.assertAlmostEqual(fast / slow, 3, delta=0.01)

    def test_a_model_with_no_graph_gets_its_columns(self):
        self.draw("".join(f"A X{i}.K={i}*TIME\n" for i in range(1, 9)) + "C LENGTH=3\n")
        self.assertEqual(len(self.curves()), 8)

    def test_a_phase_portrait_of_a_circle_closes(self):
        self.draw("A X.K=PLOTXY(COS(2*PI*TIME),SIN(2*PI*TIME))\nC DT=0.01, LENGTH=1\nPLOT X\n")
        circle = self.curves()[1]
        self.assertEqual((len(circle), circle[0]), (101, circle[-1]))

    def test_bars_show_the_last_step(self):
        self.draw("DIM V(3), W(3)\nC V=1/-2/4\nA W.K=BARS(V*TIME)\nC LENGTH=2\n")
        self.assertEqual(self.texts("title"), ["(1): 2", "(2): -4", "(3): 8"])

    def test_a_gantt_chart_shows_work_that_a_failure_interrupts(self):
        self.draw(DESK)
        self.assertEqual([title.split(": ")[1] for title in self.texts("title")],
                         ["4 – 7", "8 – 9", "9 – 10", "10 – 12", "from 12, cut off by the chart's edge"])
        self.assertIn("broken", self.texts("title")[2])


@needs_module("openpyxl")
class Workbook(Case):
    def load(self, model, name="out.xlsx"):
        import openpyxl
        self.imitak("run", self.write("m.imt", model), "-o", "out.xlsx")
        return openpyxl.load_workbook(self.folder / name)

    def test_numbers_are_numbers_and_text_is_text(self):
        book = self.load(RAMP)
        self.assertEqual(list(book.worksheets[0].values), [("TIME", "X", "Y")] + [(t, 2 * t, 100 - t * t) for t in range(11)])
        self.assertEqual(book["About"]["A1"].value, HOSTILE)
        self.assertEqual({cell.data_type for sheet in book for row in sheet for cell in row}, {"n", "s"})

    def test_charts_are_native_and_point_at_their_numbers(self):
        book = self.load(RAMP)
        first, second = book["Graphs"]._charts
        self.assertEqual((first.y_axis.scaling.min, first.y_axis.scaling.max), (0, 20))
        sheet, cells = second.series[0].yVal.numRef.f.split("!")
        self.assertEqual([cell.value for [cell] in book[sheet.strip("'")][cells]], [100 - t * t for t in range(11)])

    def test_a_title_of_a_chart_is_no_formula(self):
        self.load("* =SUM(A1)\n" + RERUNS.replace("<r>slow</r>", "+SUM(A1)"))
        with zipfile.ZipFile(self.folder / "out.xlsx") as package:
            charts = [ElementTree.fromstring(package.read(name)) for name in package.namelist() if "charts/chart" in name]
        self.assertEqual(len(charts), 3)
        self.assertFalse([formula.text for chart in charts for formula in chart.iterfind(".//{*}f") if "SUM" in formula.text])

    def test_each_run_has_a_sheet_whatever_its_title(self):
        book = self.load(RERUNS + "RUN a/very:long[title]of*more?than thirty-one letters\n")
        self.assertEqual([sheet["B6"].value for sheet in book.worksheets[:3]], [4, 12, 4])
        self.assertIn("<r>slow</r>", [str(cell.value).strip() for cell in book["About"]["A"]])

    def test_a_summary(self):
        self.assertIn("DESK", [cell.value for cell in self.load(DESK)["Summary"]["A"]])

    def test_xlwrite(self):
        book = self.load('A A.K=XLWRITE(TIME/2,"a.xlsx","=половина")\nC LENGTH=1\n', "a.xlsx")
        self.assertEqual([list(sheet.values) for sheet in book], [[("TIME", "=половина"), (0, 0), (1, 0.5)]])
