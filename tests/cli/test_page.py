"""The HTML page in Chromium: on a desktop, on a phone, by keyboard, without scripts and on paper."""
import itertools
import re

from browser_support import PHONE, PageCase
from support import EXAMPLES, needs

HOSTILE = '=1+1 </script><img src=x onerror="document.title=1"> & \'q\' \\N'
RAMP = f"""* {HOSTILE}
L X.K=X.J+DT*2  # {HOSTILE}
A Y.K=100-TIME*TIME
N X=0
C LENGTH=10
PRINT X,Y
PLOT X(0,20)/Y
"""
# Run number n draws a level line at n, on a scale from 0 to 30.
LEVELS = "A X.K=K\nC LENGTH=4\nPLOT X(0,30)\n" + "".join(f"C K={n}\nRUN level {n}\n" for n in range(1, 28))
# Part n arrives at 4n, is sawn until 4n + 1, and is turned until 4n + 4. The run ends while part 10 is being turned.
LINE = """SOURCE INTERVAL=4
AGGREGATE SAW
  SERVE DELAY=1
END
AGGREGATE LATHE
  SERVE DELAY=3
END
LINK ENV->SAW->LATHE->ENV
C LENGTH=43
"""
# Column n holds 1000 n + TIME.
WIDE = "".join(f"A COLUMN{n}.K={1000 * n}+TIME\n" for n in range(1, 41)) + "C LENGTH=2\nPLOT COLUMN1\nPRINT " + ",".join(
    f"COLUMN{n}" for n in range(1, 41)) + "\n"
PAIR = "A X.K=K*TIME\nA Y.K=-TIME\nC K=1, LENGTH=1001\nPRINT X,Y\n"
CHAIN = "L S0.K=S0.J+DT\nN S0=0\nC LENGTH=1\nPRINT S0\n" + "".join(
    f"R F{n}.KL=S{n - 1}.K\nL S{n}.K=S{n}.J+DT*F{n}.JK\nN S{n}=0\n" for n in range(1, 13))


class Document(PageCase):
    def test_text_stays_text_and_nothing_is_fetched(self):
        self.visit(RAMP.replace("PLOT", f"RUN {HOSTILE[1:]}\nPLOT") + f"RUN {HOSTILE[1:]}\nRUN other\n")
        self.assertEqual((self.browser.title, self.texts("h2")[0], self.texts("nav a")[0]), (HOSTILE, HOSTILE[1:], HOSTILE[1:]))
        self.assertIn(HOSTILE[1:], self.hover(self.place(self.all("figure > svg")[-1])))
        self.assertEqual(self.evaluate("[document.images.length, performance.getEntriesByType('resource')]"), [0, []])

    def test_a_scheme_has_its_summary_matrices_equations_and_command(self):
        self.visit(LINE, "--seed", "42")
        text = self.one("main").text
        for part in ("Gantt chart (phase trajectories)", "Summary from time 0 to 43", "Adjacency matrix", "SERVE DELAY=3"):
            self.assertIn(part, text)
        self.assertRegex(self.one("#command").text, "^imitak run m.imt .*--seed 42")

    def test_the_seed_is_given_only_if_the_model_is_random(self):
        self.visit(LINE)
        self.assertNotIn("Seed", self.one("footer").text)
        self.visit(LINE.replace("DELAY=3", "DELAY=EXPON(3)") + "RUN a\nRUN b\n", "--seed", "42")
        self.assertEqual(self.texts("footer p:not(.note)"), ["Seed of the random numbers: 42."])
        self.visit("A X.K=NOISE()\nC LENGTH=1, SEED=1\nRUN a\nC SEED=2\nRUN b\n", "--replication", "3")
        self.assertEqual(self.texts("footer p:not(.note)"), [
            f"{title} — Seed of the random numbers: {seed}. Number of the replication: 3." for title, seed in ("a1", "b2")])

    def test_the_contents_lead_to_every_run_and_figure_and_back(self):
        self.visit(LEVELS)
        self.assertEqual(self.one("nav").accessible_name, "Contents")
        self.assertEqual(self.texts("nav li > :first-child"), self.texts("h2"))
        self.assertEqual(self.evaluate("[...document.querySelectorAll('nav a')].map(link => document.querySelector(link.hash))"),
                         self.all("h2, h3, figure"))
        self.press(self.browser.find_element("link text", "level 20"), "ENTER")
        self.assertAlmostEqual(self.box(self.all("h2")[19])["top"], 0, delta=1)
        self.one("#to-contents").click()
        self.assertAlmostEqual(self.box(self.one("nav"))["top"], 0, delta=1)

    def test_it_reads_without_scripts(self):
        self.forbid_scripts()
        self.visit(RAMP)
        self.assertEqual(self.all("button, select, input"), [])
        self.assertEqual((len(self.all("figure polyline")), self.rows("Table")[3]), (2, ["3", "6", "91"]))


class Tables(PageCase):
    def test_extremes_between_the_rows_and_the_points(self):
        self.visit("A X.K=(TIME-2.25)*(TIME-2.25)+1/3\nA Y.K=MIN(TIME,3)\nC DT=0.25, LENGTH=4, PRTPER=2, PLTPER=1\n"
                   "PRINT X\nPLOT X,Y\n", "--digits", "3")
        self.assertEqual(self.rows("Lowest"), [["X", "0.333", "2.25", "5.4", "0"], ["Y", "0", "0", "3", "3"]])
        self.assertEqual(self.rows("Table"), [["0", "5.4"], ["2", "0.396"], ["4", "3.4"]])

    def test_a_page_changes_no_other_output(self):
        sparse = self.write("m.imt", "L X.K=X.J+DT*(NOISE()-X.J)\nN X=1\nC DT=0.01, LENGTH=50, PRTPER=10, PLTPER=5\n"
                                     "PRINT X\nPLOT X\n")
        for model, form in (EXAMPLES / "office.imt", "table"), (sparse, "table"), (sparse, "csv"):
            arguments = "run", model, "--format", form
            self.assertEqual(self.imitak(*arguments, "-o", "out.html").stdout, self.imitak(*arguments).stdout)

    def test_each_rerun_has_its_own_extremes(self):
        self.visit("A X.K=K*TIME\nC K=3, LENGTH=4\nPRINT X\nRUN up\nC K=-1\nRUN down\n")
        self.assertEqual(self.texts(".extremes + .scroll td"), ["X", "0", "0", "12", "4", "X", "-4", "4", "0", "0"])

    def test_the_extremes_of_a_failed_run_end_at_its_last_good_step(self):
        self.visit("A X.K=6/(3-TIME)\nC LENGTH=10, PRTPER=5\nPRINT X\n", page="out.partial.html", status=1)
        self.assertEqual(self.rows("Lowest"), [["X", "2", "0", "6", "2"]])

    def test_the_extremes_say_how_they_differ_from_a_summary(self):
        self.visit(LINE + "C WARMUP=10\nPRINT QLEN(SAW)\nPLOT QLEN( SAW )\n")
        self.assertRegex(self.one(".extremes").text, "between steps.*warm-up")
        self.assertEqual([row[0] for row in self.rows("Lowest")], ["QLEN(SAW)"])
        self.visit(LINE + "PRINT QLEN(SAW)\n")
        self.assertNotRegex(self.one(".extremes").text, "warm-up|left out")

    def test_the_extremes_say_that_variables_are_left_out(self):
        self.visit("DIM V(101)\nA V.K=TIME\nA X.K=1\nC LENGTH=1\nPRINT V\nPLOT X\n")
        self.assertEqual([row[0] for row in self.rows("Lowest")[-2:]], ["V(100)", "X"])
        self.assertIn("miss them. Some variables are left out: the limit is 100 printed", self.one(".extremes").text)

    def test_a_long_table_is_thinned_evenly_and_keeps_its_last_row(self):
        self.visit("A X.K=TIME\nC LENGTH=3001\n")
        self.assertEqual([int(row[0]) for row in self.rows("Table")], [*range(0, 3001, 4), 3001])
        self.assertIn("rows, 752 of 3002", self.one("main").text)

    def test_a_study_is_thinned_by_time_at_each_point(self):
        self.visit(PAIR, "--vary", "K=1/2/3", command="study")
        self.assertEqual([row[:3] for row in self.rows("Table")],
                         [[k, str(time), name] for k in "123" for time in [*range(0, 1001, 8), 1001] for name in "XY"])

    def test_each_run_of_a_study_keeps_its_ends(self):
        self.visit(PAIR, "--runs", "3", "--each", command="study")
        self.assertEqual([row[:2] for row in self.rows("Table")],
                         [[run, str(time)] for run in "123" for time in [*range(0, 1001, 4), 1001]])

    def test_too_many_points_are_dropped_whole(self):
        self.visit(PAIR, "--vary", "K=1:600:1", "--final", "--until", "1", command="study")
        self.assertEqual([row[:2] for row in self.rows("Table")],
                         [[str(k), name] for k in [*range(1, 600, 2), 600] for name in ("TIME", "X", "Y")])

    def test_a_thinned_grid_keeps_every_value_of_its_faster_factors(self):
        model = "A X.K=A*B\nA Y.K=1\nA Z.K=2\nC A=1, B=1, LENGTH=2\nPRINT X,Y,Z\n"
        # A point has 6 rows, and with --each a run has 2, so 170 points or 512 runs fit.
        for last, stride, options, fast in ((100, 2, ["--vary", "B=0/1"], "01"), (50, 2, ["--vary", "B=1:4:1"], "1234"),
                                            (600, 4, ["--runs", "2", "--each"], "12")):
            self.visit(model, "--vary", f"A=1:{last}:1", *options, command="study")
            self.assertEqual([point for point, _ in itertools.groupby(row[:2] for row in self.rows("Table"))],
                             [[str(a), b] for a in [*range(1, last, stride), last] for b in fast])
            self.assertIn(f"A: one value in {stride} is shown, and the last. TIME: only the first and the last",
                          self.texts(".note")[0])

    def test_a_short_factor_stays_whole_while_a_long_one_is_thinned(self):
        self.visit("A X.K=A*B\nC A=1, B=1, LENGTH=1\nPRINT X\n", "--vary", "A=1:3:1", "--vary", "B=1:300:1", command="study")
        self.assertEqual([row[:2] for row in self.rows("Table")[::2]],
                         [[a, str(b)] for a in "123" for b in [*range(1, 300, 2), 300]])

    def test_many_factors_of_two_values_are_thinned_evenly(self):
        names = "ABCDEFGHIJ"
        self.visit(f"A X.K={'+'.join(names)}\nC LENGTH=1, " + ", ".join(f"{name}=0" for name in names) + "\nPRINT X\n",
                   *(f"--vary={name}=0/1" for name in names), command="study")
        rows = self.rows("Table")
        self.assertLessEqual(len(rows), 1024)
        for column in range(len(names)):
            self.assertAlmostEqual(sum(int(row[column]) for row in rows) / len(rows), 0.5, delta=0.1)
        self.assertIn("Only some combinations", self.texts(".note")[0])

    def test_a_column_of_several_variables_is_aligned_to_the_right(self):
        self.visit("A X.K=1200000\nA Y.K=1/3\nC DT=0.5, LENGTH=1\nPRINT X,Y\n", "--runs", "2", command="study")
        self.assertEqual(self.texts("td[data-pad]"), ["0", "0", "1", "1"])

    def test_more_variables_than_rows_are_all_kept(self):
        self.visit("DIM V(1100)\nA V.K=TIME\nC LENGTH=5\nPRINT V\n", "--runs", "2", command="study")
        self.assertEqual([row[:2] for row in self.rows("Table")], [[time, f"V({n})"] for time in "05" for n in range(1, 1101)])

    def test_numbers_are_aligned_on_their_points(self):
        self.visit("A X.K=1200000/8**(4*TIME)\nC LENGTH=2\n")
        self.assertEqual([row[1] for row in self.rows("Table")], ["1200000", "292.969", "0.0715256"])
        points = self.evaluate("""[...arguments[0].querySelectorAll('td:last-child')].map(({firstChild: text}) => {
            const range = new Range();
            range.setStart(text, 0);
            range.setEnd(text, text.data.split('.')[0].length);
            return range.getBoundingClientRect().right;
        })""", self.table("Table"))
        self.assertLess(max(points) - min(points), 1)

    def test_the_summary_of_the_shop_is_whole(self):
        for language, title in ("", "Summary"), ("ru", "Итоги"):
            self.visit(EXAMPLES / "shop-aggregates.imt", "--until", "480", env={"LANGUAGE": language})
            box = self.table(title)
            self.assertEqual(self.evaluate("[arguments[0].scrollWidth, arguments[0].scrollHeight]", box),
                             self.evaluate("[arguments[0].clientWidth, arguments[0].clientHeight]", box))
            self.assertLessEqual(self.box(box)["right"], 1280)


class Graphs(PageCase):
    def picked(self):
        """The name in the legend, which comes after the curve's label."""
        return self.texts(".picked text")[-1:]

    def test_hover_gives_the_values_under_the_pointer(self):
        self.visit(RAMP)
        self.assertEqual(self.hover(self.place(self.one("polyline"))), "time = 5\n● X = 10\n● Y = 75")
        self.assertEqual(self.hover(self.place(self.one("h1"))), "")

    def test_hover_gives_every_band_of_a_study(self):
        self.visit("A X.K=TIME\nC LENGTH=4\nPLOT X\n", "--runs", "3", "--quantiles", "5,25,50,75,95", command="study")
        self.assertRegex(self.hover(self.place(self.one("polyline"))), r"^time = 2\n● X.* = 2 \(2 … 2\) \(2 … 2\)$")

    def test_a_tooltip_has_units_after_its_values_and_the_digits_asked_for(self):
        self.visit("A X.K=TIME/3\nC LENGTH=4\nUNITS TIME=month, X=kg\nPLOT X\n", "--digits", "2")
        self.assertEqual(self.hover(self.place(self.one("polyline"))), "time = 2 month\n● X = 0.67 kg")

    def test_a_name_picks_its_own_curve_which_keeps_its_label_and_its_dashes(self):
        self.visit("A X.K=K*TIME\nC K=1, LENGTH=4\nPLOT X\nRUN same\nC K=2\nRUN same\n")
        svg = self.all("figure > svg")[-1]
        names = svg.find_elements("css selector", "[data-line]")
        curve = svg.find_elements("css selector", "polyline")[1]
        self.click(self.place(names[-1].find_element("css selector", "text")))
        bold = self.one(".overlay path")
        self.assertAlmostEqual(self.box(bold)["top"], self.box(curve)["top"], delta=1)
        self.assertEqual(bold.get_attribute("stroke-dasharray"), curve.get_attribute("stroke-dasharray"))
        self.assertEqual([name.value_of_css_property("opacity") for name in names], ["0.25", "1"] * 2)
        self.assertEqual((self.evaluate("arguments[0].previousSibling.className.baseVal", names[0]), self.all(".overlay text")),
                         ("overlay", []))

    def test_keys_move_along_the_curves(self):
        self.visit(RAMP)
        graph = self.one("figure > svg")
        self.press(graph, "END", "LEFT")
        self.assertEqual(self.tip(), "time = 9\n● X = 18\n● Y = 19")
        self.press(graph, "DOWN", "DOWN", "HOME", "RIGHT")
        self.assertEqual((self.tip(), self.picked()), ("time = 1\n● Y = 99", ["Y"]))
        self.press(graph, "ESCAPE")
        self.assertEqual((self.tip(), self.picked()), ("", []))

    def test_a_curve_among_27_is_picked_by_itself_by_its_legend_or_from_the_menu(self):
        self.visit(LEVELS)
        figure = self.all("figure")[-1]
        curve = figure.find_elements("css selector", ".wide polyline")[12]
        self.click(self.place(curve))
        self.assertEqual((self.tip(), self.picked()), ("time = 2\n● level 13 = 13", ["level 13"]))
        self.assertAlmostEqual(self.box(self.one(".overlay path"))["top"], self.box(curve)["top"], delta=1)
        self.click(self.place(figure.find_element("xpath", ".//*[name()='text'][.='level 2']")))
        self.assertEqual(self.picked(), ["level 2"])
        self.press(figure.find_element("tag name", "select"), "DOWN")
        self.assertEqual(self.picked(), ["level 3"])

    @needs("dot")
    def test_the_diagram_is_enlarged_about_the_place_of_the_click(self):
        self.visit(CHAIN)
        name = self.browser.find_element("xpath", "//div[@class='diagram']//*[name()='text'][.='S8']")
        point = self.place(name)
        before = self.box(name)
        self.click(point)
        after = self.box(name)
        self.assertGreater(after["width"], 1.8 * before["width"])
        self.assertAlmostEqual(after["left"] + after["width"] / 2, point["x"], delta=8)
        self.assertAlmostEqual(after["top"] + after["height"] / 2, point["y"], delta=8)
        self.press(self.one(".diagram"), "0")
        self.assertEqual(self.box(name), before)


class GanttCase(PageCase):
    def work(self, lane, signal):
        return self.one(f".gantt [data-lane='{lane}'] [data-signal='{signal}']")

    def marked(self):
        return [box.get_attribute("aria-label") for box in self.all(".gantt .marked")]


class Gantt(GanttCase):
    def test_the_number_on_a_box_does_not_hide_its_tooltip(self):
        self.visit(LINE)
        number = self.browser.find_element("xpath", "//*[@class='numbers']/*[.='2'][last()]")
        point = self.place(number)
        self.assertEqual(self.evaluate("document.elementFromPoint(arguments[0].x, arguments[0].y)", point), self.work("LATHE", 2))
        self.assertEqual(self.hover(point), "active #2: 9 – 12")

    def test_a_box_that_the_edge_cuts_has_no_end(self):
        self.visit(LINE)
        self.assertEqual(self.hover(self.place(self.work("LATHE", 10))), "active #10: from 41, cut off by the chart's edge")
        self.assertEqual(len(self.all(".gantt .cut")), 1)

    def test_a_chart_that_ends_before_its_run_cuts_boxes_too(self):
        self.visit(LINE.replace("DELAY=3", "DELAY=1000").replace("43", "2000"))
        self.assertEqual(self.hover(self.place(self.work("LATHE", 1))), "active #1: from 5, cut off by the chart's edge")

    def test_a_signal_is_marked_in_every_lane(self):
        self.visit(LINE)
        self.click(self.place(self.work("SAW", 3)))
        self.assertEqual(self.marked(), ["active #3: 12 – 13", "active #3: 13 – 16"])
        self.press(self.one("figure input"), "UP")
        self.assertEqual(self.one("output").text, "SAW: 16 – 17 → LATHE: 17 – 20")
        self.press(self.one("figure > svg"), "ESCAPE")
        self.assertEqual(self.marked(), [])

    def test_a_route_names_blocking_and_breakdowns(self):
        # Part 2 is sawn by 9, and waits there until the lathe, which stands from 7 to 8, ends part 1 at 12.
        self.visit(LINE.replace("LATHE\n  SERVE DELAY=3", "LATHE CAPACITY=0 FULL=BLOCK\n  SERVE DELAY=6\n  FAIL UPTIME=7 REPAIR=1"))
        field = self.one("figure input")
        self.press(field, "1")
        self.assertEqual(self.one("output").text, "SAW: 4 – 5 → LATHE: 5 – 7; broken 7 – 8; 8 – 12")
        self.press(field, "UP")
        self.assertRegex(self.one("output").text, "^SAW: 8 – 9; blocked 9 – 12 → LATHE: 12 – ")
        self.press(field, "9", "9")
        self.assertEqual(self.one("output").text, "No signal in the chart has this number.")

    def test_times_have_the_digits_asked_for_and_enough_for_a_short_box(self):
        self.visit(LINE.replace("DELAY=1", "DELAY=0.25").replace("43", "100043") + "N TIME=100000\n")
        self.assertEqual(self.work("SAW", 1).get_attribute("aria-label"), "active #1: 100004 – 100004.25")
        self.assertEqual(self.work("LATHE", 1).get_attribute("aria-label"), "active #1: 100004.25 – 100007.25")
        self.visit(LINE.replace("DELAY=1", "DELAY=4/3"), "--digits", "3")
        self.assertEqual(self.work("SAW", 1).get_attribute("aria-label"), "active #1: 4 – 5.33")

    def test_a_type_has_one_colour_in_every_run(self):
        self.visit("TYPE NUT, BOLT\nSOURCE NUT INTERVAL=K\nSOURCE BOLT INTERVAL=3\nAGGREGATE SAW\n  SERVE DELAY=0.5\nEND\n"
                   "LINK ENV->SAW->ENV\nC K=2, LENGTH=5\nRUN nuts first\nC K=4\nRUN bolts first\n")
        self.assertEqual(len({box.get_attribute("fill") for box in self.all("rect[aria-label^=NUT]")}), 1)
        self.assertEqual(self.texts(".gantt ~ text"), ["NUT", "BOLT"] * 2)

    def test_an_object_in_which_nothing_takes_time_has_no_lane(self):
        self.visit(LINE.replace("DELAY=1", "DELAY=0"))
        self.assertEqual([lane.get_attribute("data-lane") for lane in self.all("[data-lane]")], ["LATHE"])

    def test_zoom_keeps_the_boxes_true_to_the_axis(self):
        self.visit(LINE)
        box, chart = self.work("LATHE", 5), self.one("figure > svg")
        width = self.box(box)["width"]
        self.one("figure [name=in]").click()
        self.press(chart, "+")
        self.assertAlmostEqual(self.box(box)["width"], 4 * width, delta=4)
        point = self.place(box)
        self.drag(point, {**point, "x": point["x"] - 100})
        tick = self.box(self.browser.find_element("xpath", "//*[@class='axis']/*[.='24']"))
        self.assertAlmostEqual(self.place(box)["x"], point["x"] - 100, delta=1)
        self.assertAlmostEqual(self.box(box)["right"], tick["left"] + tick["width"] / 2, delta=2)
        self.assertEqual(self.marked(), [])
        self.press(chart, "0")
        self.assertAlmostEqual(self.box(box)["width"], width, delta=0.2)


class Phone(GanttCase):
    screen = PHONE

    def test_the_text_of_figures_can_be_read_and_the_page_fits(self):
        self.forbid_scripts()
        for model in RAMP, LINE, EXAMPLES / "warehouse.imt":
            self.visit(model)
            sizes = self.evaluate("arguments[0].map(text => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a)",
                                  self.all("figure > svg text"))
            self.assertGreaterEqual(min(sizes), 10)
            self.assertEqual(self.evaluate("document.documentElement.scrollWidth"), 390)

    def test_a_tap_leaves_the_values_until_the_next(self):
        self.visit(RAMP)
        self.assertEqual(self.tap(self.place(self.one("polyline"))), "time = 5\n● X = 10\n● Y = 75")
        tip = self.box(self.one("#tip"))
        self.assertTrue(0 <= tip["left"] and tip["right"] <= 390 and tip["bottom"] <= 844, tip)
        self.assertEqual(self.tap(self.place(self.one("h1"))), "")

    def test_a_graph_that_is_split_by_its_scales_keeps_its_values(self):
        self.visit("A X.K=TIME\nA Y.K=2*TIME\nA Z.K=3*TIME\nC LENGTH=4\nPLOT X/Y/Z\n")
        self.assertRegex(self.tap(self.place(self.all("figure polyline")[2])), "^time = 2\n(.*\n)?● Z = 6$")

    def test_the_menu_leads_to_the_drawing_that_holds_a_curve(self):
        self.visit(WIDE.replace("PLOT COLUMN1", "PLOT " + "/".join(f"COLUMN{n}" for n in range(1, 7))))
        self.assertEqual(len({curve.get_attribute("stroke") for curve in self.all("figure polyline")}), 6)
        self.press(self.one("figure select"), "END")
        drawing = self.box(self.all("figure > svg")[2])
        self.assertTrue(0 <= drawing["top"] and drawing["bottom"] < 845, drawing)
        self.assertEqual(self.one(".overlay path").get_attribute("stroke"), self.all("figure polyline")[5].get_attribute("stroke"))

    def test_the_highest_value_is_on_the_screen(self):
        self.visit("A MONEY_IN_THE_ACCOUNT_OF_THE_FIRM.K=-1234567+TIME*2345678\nC DT=0.125, LENGTH=10.125\n"
                   "UNITS MONEY_IN_THE_ACCOUNT_OF_THE_FIRM=roubles\n")
        self.assertLess(self.box(self.one(".extremes + .scroll td:nth-child(4)"))["right"], 378)

    def test_a_tap_among_many_curves_tells_the_nearest(self):
        self.visit(LEVELS)
        self.assertEqual(self.tap(self.place(self.all("figure polyline")[-15])).splitlines(),
                         ["time = 2", *(f"● level {n} = {n}" for n in range(11, 16)), "… (+22)"])

    def test_a_tap_on_a_wrapped_name_picks_its_curve(self):
        title = "a run whose title is so long that the legend of a narrow graph must wrap it"
        self.visit(f"A X.K=K\nC K=1, LENGTH=4\nPLOT X\nRUN a run\nC K=2\nRUN {title}\n")
        last_line = self.all("figure > svg text")[-1]
        self.assertNotEqual(last_line.text, title)
        self.tap(self.place(last_line))
        self.assertEqual("".join(self.texts(".picked text")), title)

    def test_a_tap_on_a_box_tells_its_times_and_marks_its_signal(self):
        self.visit(LINE)
        self.assertEqual(self.tap(self.place(self.work("LATHE", 2))), "active #2: 9 – 12")
        self.assertEqual(self.marked(), ["active #2: 8 – 9", "active #2: 9 – 12"])

    def test_the_names_of_rows_stay_in_view(self):
        for model, command, title, names in ((LINE, "run", "Summary", ["SAW"]), (WIDE, "run", "Table", ["1"]),
                                             (PAIR.replace("1001", "1") + "C DT=0.5\n", "study", "Table", ["0", "Y"])):
            self.visit(model, *(["--runs", "2", "--quantiles", "5,50,95"] if command == "study" else []), command=command)
            box = self.table(title)
            cells = box.find_elements("css selector", "tbody tr:nth-child(2) td")
            self.evaluate("arguments[0].scrollLeft = 1e4", box)
            self.assertGreater(self.evaluate("arguments[0].scrollLeft", box), 100)
            for cell, name in zip(cells, names):
                self.assertEqual(self.evaluate("document.elementFromPoint(arguments[0].x, arguments[0].y).textContent",
                                               self.place(cell)), name)
            self.assertGreater(self.evaluate("arguments[0].scrollLeft", box), 100)


@needs("pdftotext")
class Paper(PageCase):
    def test_a_wide_table_keeps_every_column_with_the_names_of_its_rows(self):
        self.forbid_scripts()
        self.visit(WIDE)
        lines = [line.split() for sheet in self.print_a4("-layout") for line in sheet.splitlines()]
        cells = [cell for line in lines if line[:1] == ["1"] for cell in line[1:] if cell.isdigit()]
        self.assertEqual(cells, [str(1000 * n + 1) for n in range(1, 41)])

    def test_the_summary_of_the_shop_is_whole_and_is_not_shrunk(self):
        self.visit(EXAMPLES / "shop-aggregates.imt", env={"LANGUAGE": "ru"})
        headings = self.evaluate("[...arguments[0].querySelectorAll('th')].map(each => each.textContent.trim())", self.table("Итоги"))
        upright = re.findall(r'<page width="59.*?</page>', "".join(self.print_a4("-bbox")), re.DOTALL)
        words = re.findall(r'yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', "".join(upright))
        self.assertLessEqual(set(headings), {word for *_, word in words})
        # A4 is 595 points wide, and the margin is 42.
        self.assertLess(max(float(right) for _, right, _, _ in words), 595 - 41)
        self.assertGreater(min(float(bottom) - float(top) for top, _, bottom, word in words if word in headings), 7)

    def test_a_figure_taller_than_a_sheet_stays_with_its_legend(self):
        self.visit("TYPE WIDGET\nSOURCE WIDGET INTERVAL=1\nAGGREGATE HALL SERVERS=60\n  SERVE DELAY=60\nEND\n"
                   "LINK ENV->HALL->ENV\nC LENGTH=70\n")
        [sheet] = [sheet for sheet in self.print_a4() if "Gantt chart" in sheet]
        for text in "Results", "HALL · 1\n", "HALL · 60", "WIDGET":
            self.assertIn(text, sheet)
        self.assertNotIn("Show all", sheet)

    def test_a_graph_is_not_split_by_the_end_of_a_sheet(self):
        self.visit("".join(f"A V{n}.K=TIME  # legend{n}\nPLOT V{n}  # title{n}\n" for n in range(7)) + "C LENGTH=2\n")
        sheets = [sheet for sheet in self.print_a4() if re.search(r"title\d", sheet)]
        self.assertGreater(len(sheets), 2)
        for sheet in sheets:
            self.assertLessEqual(set(re.findall(r"title(\d)", sheet)), set(re.findall(r"legend(\d)", sheet)))

    def test_a_study_with_five_quantiles_is_whole_and_wider_tables_are_split_evenly(self):
        self.visit("A REVENUE.K=1E7+TIME\nA SHARE.K=1/3\nC LENGTH=1\nUNITS REVENUE=roubles/month\nPRINT REVENUE,SHARE\n",
                   "--runs", "2", "--quantiles", "5,25,50,75,95", command="study")
        self.assertRegex("".join(self.print_a4("-layout")), "VARIABLE.*MEAN.*Q95")
        self.visit(WIDE)
        counts = self.evaluate("[...document.querySelectorAll('.paper thead tr')].map(row => row.cells.length)")
        self.assertLessEqual(max(counts) - min(counts), 2)

    def test_the_footer_never_has_a_sheet_to_itself(self):
        self.visit("A X.K=TIME\nC LENGTH=1\n" + "# a remark\n" * 5)
        # The footer would just fit on a sheet without the listing.
        self.evaluate("document.querySelector('footer').style.height = '245mm'")
        self.evaluate("document.querySelector('footer').previousElementSibling.style.breakBefore = 'page'")
        [sheet] = [sheet for sheet in self.print_a4() if "To repeat this" in sheet]
        self.assertIn("a remark", sheet)

    @needs("dot")
    def test_a_wide_diagram_gets_a_sheet_in_landscape(self):
        self.visit("SOURCE INTERVAL=4\nC LENGTH=1\nLINK ENV->" + "".join(f"MACHINE{n}->" for n in range(8)) + "ENV\n" +
                   "".join(f"AGGREGATE MACHINE{n}\n  SERVE DELAY=1\nEND\n" for n in range(8)))
        sheets = re.findall(r'<page width="(.*?)" height="(.*?)">(.*?)</page>', "".join(self.print_a4("-bbox")), re.DOTALL)
        [turned] = [words for width, height, words in sheets if float(width) > float(height)]
        self.assertRegex(turned, "(?s)Structure.*MACHINE7")
