"""The Python package: models, whole runs and stepped ones."""
import doctest
import functools
import pickle
import re
import warnings
from xml.etree import ElementTree

from python_support import PythonCase, imitak, np, pd
from support import ROOT, column, examples, needs, rows

TANK = """L WATER.K=WATER.J-DT*LEAK.JK    # in the tank
R LEAK.KL=WATER.K/TAU
N WATER=FULL
C FULL=64, TAU=2, LENGTH=3
UNITS WATER=litre, FULL=litre, TAU=hour, TIME=hour
"""
TRADE = """RANGE REGION=NORTH,SOUTH
RANGE GOODS=FOOD,FUEL,TOYS
C PRICE(REGION,GOODS)=1/2/3/4/5/6
A COST.K(REGION,GOODS)=10*PRICE(REGION,GOODS)+TIME
A TOTAL.K=SUM(COST.K)
C LENGTH=1
PRINT TOTAL
"""
TEA = """Cup Heat = INTEG(-"Loss, per hour", Start Heat) ~ degree ~ How hot it is |
"Loss, per hour" = Cup Heat / Cooling Time ~ degree/hour ~ |
Start Heat = 64 ~ degree ~ |
Cooling Time = 2 ~ hour ~ |
INITIAL TIME = 0 ~~|
FINAL TIME = 2 ~ hour ~|
TIME STEP = 1 ~~|
SAVEPER = 1 ~~|
"""
# Signals come at 2, 4, 6, 8 and 10, and the desk is free again at 5, 8, 11, 14 and 17, so they wait 0, 1, 2, 3 and 4.
DESK = """SOURCE INTERVAL=2 COUNT=5
AGGREGATE DESK
  SERVE DELAY=WORK
END
LINK ENV->DESK->ENV
C WORK=3
"""


class Manual(PythonCase):
    def test_its_examples(self):
        page = (ROOT / "docs/python.md").read_text(encoding="utf-8")
        for name, text in re.findall(r"^```imt (\S+)\n(.*?)^```", page, re.MULTILINE | re.DOTALL):
            self.write(name, text)
        code = "\n".join(re.findall(r"^```pycon\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
        said = []
        test = doctest.DocTestParser().get_doctest(code, {}, "python.md", None, 0)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            counts = doctest.DocTestRunner(verbose=False).run(test, out=said.append)
        self.assertEqual((counts.failed, counts.attempted), (0, code.count(">>> ")), "".join(said))


class Models(PythonCase):
    def test_variables(self):
        model = self.load(TANK + "A SHARE.K=TABHL(CURVE,WATER.K/FULL,0,1,1)\nT CURVE=0/1\n")
        kinds = {name: variable.kind for name, variable in model.variables.items() if variable.kind != "system"}
        self.assertEqual(kinds, {"WATER": "level", "LEAK": "rate", "FULL": "constant", "TAU": "constant", "SHARE": "auxiliary",
                                 "CURVE": "table"})
        self.assertEqual(model.variables["DT"].kind, "system")
        water = model.variable("water")
        self.assertEqual((water.name, water.units, water.description, water.shape), ("WATER", "litre", "in the tank", ()))
        self.assertEqual(model.variables["LEAK"].units, "litre/hour")

    def test_labels(self):
        price = self.load(TRADE).variables["PRICE"]
        self.assertEqual((price.shape, price.labels), ((2, 3), (("NORTH", "SOUTH"), ("FOOD", "FUEL", "TOYS"))))
        self.assertEqual(self.load("C W=1/2, LENGTH=0\nA S.K=SUM(W)\n").variables["W"].labels, (None,))

    def test_reruns(self):
        model = self.load(TANK + "RUN full\nC FULL=8\nRUN low\n")
        self.assertEqual(model.reruns, ("full", "low"))
        self.assertEqual([model["WATER"], imitak.load("m.imt", run=2)["WATER"], imitak.load("m.imt", run="Low")["WATER"],
                          model.run(run="low")["WATER"][0]], [64, 8, 8, 8])
        self.same(model.study(run="low", final=True, each=True)["WATER"], [1])
        self.assertRaisesRegex(imitak.ModelError, "there is no run 3", imitak.load, "m.imt", run=3)
        self.assertRaisesRegex(imitak.UsageError, "'full', 'low'", imitak.load, "m.imt", run="high")

    def test_a_vensim_model_keeps_its_names(self):
        model = self.load(TEA, "tea.mdl")
        result = model.run(set={"start heat": 32, "Cooling_Time": 4})
        self.same(result["Cup Heat"], [32, 24, 18])
        self.same(result["Loss, per hour"], [8, 6, 4.5])
        self.assertEqual([name for name in model.variables if name not in model], [])
        self.same(model.evaluate("cooling time", [2, 4], of="Cup Heat"), [16, 36])
        self.assertEqual((model["FINAL TIME"], model["time step"]), (2, 1))
        self.assertRaisesRegex(KeyError, "did you mean Cup Heat", result.__getitem__, "Cup Haet")
        self.assertRaisesRegex(imitak.ModelError, "did you mean", model.run, set={"Start Haet": 1})

    def test_a_name_with_a_comma_or_an_operator_serves_everywhere(self):
        odd, loss = "Start, heat (t=0)", "Loss, per hour"
        model = self.load(TEA.replace("Start Heat", f'"{odd}"'), "tea.mdl")
        self.assertEqual(imitak.load("tea.mdl", set={odd: 8}, until=1).run(print=loss)[loss].tolist(), [4, 2])
        self.same(model.evaluate([odd], [8], of=[loss]), [1])
        self.same(model.study(vary={odd: [8]}, print=[loss], final=True, each=True)[loss], [1])
        fit = model.fit(match={loss: ([0, 1, 1.5, 2], [4, 2, 1.5, 1])}, free={odd: (1, 100)})
        self.assertAlmostEqual(model.change(set=fit.values)[odd], 8)

    def test_data_from_pandas(self):
        frame = pd.DataFrame({"SALES": [10, np.nan, 30], "цена": [1.234, 2, 3]}, [0, 1, 2])
        model = imitak.load(text="A SALES.K=DATA()\nA ЦЕНА.K=DATA()\nC LENGTH=2\n", data=frame)
        self.same(model.run().to_pandas(), [[10, 1.234], [20, 2], [30, 3]])
        untidy = frame.iloc[[1, 2, 0]].assign(EMPTY=np.nan)
        self.same(imitak.load(text="A ЦЕНА.K=DATA()\nC LENGTH=2\n", data=untidy, encoding="cp1251").run()["ЦЕНА"], [1.234, 2, 3])
        self.assertRaisesRegex(imitak.UsageError, "set_index", imitak.load, text="", data=frame.reset_index())
        self.assertRaisesRegex(imitak.UsageError, "two values of SALES", imitak.load, text="", data=frame["SALES"].iloc[[0, 0]])

    def test_an_odd_label_of_an_odd_name(self):
        model = self.load('r: n, "old (65+)" ~~|\nunit cost[r] = 4, 6 ~~|\n' + TEA + 'all = SUM(unit cost[r!]) ~~|', "m.mdl")
        self.assertEqual(model.change(set={"unit cost": {"old (65+)": 9}})["all"], 13)

    def test_a_later_final_time_prevails(self):
        self.same(self.load(TANK).change(set={"LENGTH": 6}).run(until=1).time, [0, 1])

    def test_a_long_chain_of_changes(self):
        model = self.load(TANK + "C W=1/2\nA S.K=SUM(W)\n").change(set={"W": [1, 2, 3]}, print="LEAK")
        for number in range(1, 300):
            model = model.change(set={"FULL": number, "W": 2}, until=number % 3, print="S")
        self.assertLess(len(pickle.dumps(model)), 1000)
        self.assertEqual((model["WATER"], model.run().to_pandas().to_dict("list")), (299, {"S": [6, 6, 6]}))

    def test_options_of_reading(self):
        text = "У ЗАПАС.Н=ЗАПАС.П*2\nИ ЗАПАС=1, ДЛИНА=2\n"
        self.same(self.load(text.encode("cp1251"), encoding="cp1251").run()["запас"], [1, 2, 4])
        self.same(imitak.load("нет такого.imt", text=text, encoding="cp1251").run()["ЗАПАС"], [1, 2, 4])
        self.assertRaisesRegex(imitak.UsageError, "--encoding cannot be given", self.load(text).run, encoding="cp1251")

    def test_the_files_are_read_once(self):
        self.write("d.csv", "T,X\n0,5\n2,9\n")
        model = self.load('A X.K=XLSERIES("d.csv","X")*K\nC K=1, LENGTH=2\n')
        for name in "m.imt", "d.csv":
            (self.folder / name).unlink()
        self.same(model.run(set={"K": "1+1"})["X"], [10, 14, 18])
        self.same(model.study(final=True, each=True)["X"], [9])

    def test_a_fault_has_the_usual_message(self):
        self.write("m.imt", "A X.K=Y\nC LENGTH=1\n")
        with self.assertRaises(imitak.ModelError) as caught:
            imitak.load("m.imt")
        self.assertEqual(f"{caught.exception}\n", self.imitak("check", "m.imt", status=1).stderr)
        self.assertRaisesRegex(imitak.ModelError, "absent.imt", imitak.load, "absent.imt")

    def test_a_warning_comes_once_and_names_the_callers_line(self):
        with self.assertWarnsRegex(imitak.ModelWarning, "m.imt:2:3: warning: .*SPARE") as caught:
            model = self.load("A X.K=1\nC SPARE=1, LENGTH=1\n")
        self.assertTrue(caught.filename.endswith("python_support.py"))
        model.run(until=5)
        model.study(runs=2)

    def test_messages_follow_the_environment(self):
        said = self.script("import imitak\nfor text, values in ('A X.K=Y', {}), ('C K=1, LENGTH=0\\nA X.K=K', {'K': None}):\n"
                           " try: imitak.load('m.imt', text=text).run(set=values)\n except imitak.Error as error: print(error)",
                           LANGUAGE="ru")
        self.assertIn("ошибка", said)
        self.assertRegex(said.splitlines()[-1], "K.*числ")

    def test_pickling(self):
        model = self.load(TANK).change(set={"FULL": 16})
        self.write("saved", pickle.dumps([model, model.run(), model.study(final=True, each=True)]))
        script = """import imitak, os, pickle
saved = open("saved", "rb")
os.chdir("/")
model, result, study = pickle.load(saved)
print(result["WATER"][0], study["WATER"][0])
try:
    print(model.run()["WATER"][-1], result["LEAK"][0], "WATER" in study.text())
except imitak.ModelError as error:
    print(error)"""
        self.assertEqual(self.script(script), "16.0 2.0\n2.0 8.0 True\n")
        self.write("m.imt", TANK.replace("TAU=2", "TAU=3"))
        self.assertRegex(self.script(script), "16.0 2.0\n.*m.imt, or a file that it reads, has changed")

    @needs("dot")
    def test_pictures_for_jupyter(self):
        model = self.load("* <b> & co\n" + TANK)
        for svg in model._repr_svg_(), model.run()._repr_svg_(), model.study(vary={"TAU": [2, 4]}).picture().svg:
            texts = " ".join(ElementTree.fromstring(svg).itertext())
            self.assertIn("WATER", texts)
            self.assertIn("<b> & co", texts)
        self.assertIn("WATER", self.script("import imitak, signal\nsignal.signal(signal.SIGALRM, lambda *_: None)\n"
                                           "signal.setitimer(signal.ITIMER_REAL, 0.001, 0.001)\nprint(imitak.load('m.imt').diagram().svg)\n"
                                           "signal.setitimer(signal.ITIMER_REAL, 0)"))


class Results(PythonCase):
    def test_every_example_gives_the_programs_table(self):
        warnings.simplefilter("ignore")
        for path in examples():
            with self.subTest(path.name):
                text = self.imitak("run", path, "--run", "1", "--format", "csv").stdout
                frame = imitak.load(path).run().to_pandas().reset_index()
                self.assertEqual(list(frame.columns), list(rows(text)[0]))
                self.same(frame.to_numpy(), [[float(cell or "nan") for cell in row.values()] for row in rows(text)])

    def test_a_constant_reaches_the_initial_value_that_reads_it(self):
        model = self.load(TANK)
        self.same(model.run(set={"FULL": 80})["WATER"], [80, 40, 20, 10])
        self.same(model.run(set={"WATER": np.int8(16), "TAU": np.float64(4)}, until=2)["WATER"], [16, 12, 9])
        self.same(model.run(set=pd.Series({"FULL": 8.0}), every=3)["WATER"], [8, 1])
        self.same(model.run(set={"WATER": "FULL/2", "FULL": 16, "LENGTH": 1})["WATER"], [8, 4])
        self.same(model.run()["WATER"], [64, 32, 16, 8])

    def test_arrays(self):
        model = self.load(TRADE)
        prices = np.arange(6).reshape(2, 3)
        frame = pd.DataFrame(prices[::-1, ::-1], ["SOUTH", "NORTH"], ["TOYS", "FUEL", "FOOD"])
        for given in prices, np.asfortranarray(prices), prices.ravel().tolist(), frame, frame.stack():
            self.same(model.run(set={"PRICE": given})["COST"], [10 * prices, 10 * prices + 1])
            self.same(model.change(set={"PRICE": given})["PRICE"], prices)
        self.same(model.run(set={"PRICE": 1, "PRICE(SOUTH,FUEL)": 2})["TOTAL"], [70, 76])
        self.same(model.run(set={"PRICE(SOUTH,FUEL)": 2, "PRICE": "1"})["TOTAL"], [60, 66])
        for call in model.run, model.change, model.study:
            self.assertRaisesRegex(imitak.UsageError, r"\(2, 3\).*\(3, 2\)", call, set={"PRICE": prices.T})

    def test_an_index_of_other_numbers_is_ambiguous(self):
        model = self.load("C W=1/2/3, LENGTH=0\nA S.K=SUM(W)\n")
        self.same(model.run(set={"W": {3: 30, 2: 20}})["W"], [[1, 20, 30]])
        for given in pd.Series([10, 20, 30])[1:], pd.DataFrame({"A": [1]}), pd.Series([1, 2], ["A", "A"]):
            self.assertRaisesRegex(imitak.UsageError, "distinct labels", model.run, set={"W": given})
        self.same(model.change(set={"W": pd.Series([7, 8, 9], dtype="Int64")})["W"], [7, 8, 9])
        self.same(model.run(set={"`W`(1)": 7, "W": "5"})["W"], [[5, 5, 5]])

    def test_a_size_is_compiled_in(self):
        model = self.load("FOR I=1,N\nC N=2, LENGTH=0, W(I)=1, K=1\nA S.K=K*SUM(W)\n")
        self.same([model.run(set={"N": size, "K": 2})["S"][0] for size in (3, 5, 3)], [6, 10, 6])
        self.same(model.run(set={"N": 3, "W(2)": 10})["S"], [12])

    def test_a_hole_is_nan(self):
        model = self.load("RANGE R=A1:A3\nC W(A1)=1, W(A3)=3, LENGTH=0\nA S.K=W(A1)+W(A3)\n")
        self.same(model.run(set={"W": [5, np.nan, 7]})["W"], [[5, np.nan, 7]])
        self.same(model.change(set={"W": [5, np.nan, 7]})["S"], 12)
        for call in model.run, model.change:
            self.assertRaisesRegex(imitak.UsageError, "not a finite number", call, set={"W": [np.nan, 1, 7]})

    def test_what_is_not_printed_comes_from_the_same_run(self):
        model = self.load("A X.K=NORMAL(0,1)*W(2)\nA Y.K=2*X.K\nC W=1/1, LENGTH=5\nPRINT X\n")
        weights = np.array([1.0, 3.0])
        result = model.run(set={"W": weights}, seed=7, replication=2)
        weights[:] = 0
        self.same(result["X"], column(self.imitak("m.imt", "--set=W=1/3", "--seed=7", "--replication=2", "--format=csv").stdout, "X"))
        self.same(result["y"], 2 * result["X"])
        self.same(result["X+Y"], result["X"] + result["Y"])
        self.assertRaisesRegex(KeyError, "no variable or element Z", result.__getitem__, "Z")

    def test_a_seed_is_given_once(self):
        model = self.load("A X.K=NORMAL(0,1)\nC LENGTH=2\n")
        for name in "SEED", "зерно":
            for call in model.run, model.start, model.change, functools.partial(model.study, runs=2):
                with self.subTest(name=name, call=call):
                    self.assertRaisesRegex(imitak.UsageError, "twice", call, seed=4, set={name: 5})
        self.same(model.change(set={"SEED": 5}).run(seed=4)["X"], column(self.imitak("m.imt", "--seed=4", "--format=csv").stdout, "X"))
        farm = self.load("L SEED.K=SEED.J*2\nN SEED=1, LENGTH=2\n")
        self.same(farm.run(seed=4, set={"SEED": "2+3"})["SEED"], [5, 10, 20])

    def test_a_long_table_and_one_that_only_plots(self):
        model = self.load("A X.K=TIME\nC LENGTH=10000\n")
        self.same(model.run()["X"], np.arange(10001))
        self.same(model.run(set={"PRTPER": 0, "PLTPER": 5000})["X"], [0, 5000, 10000])
        self.same(model.run(every=0)["X"], [10000])
        self.same(self.load("A X.K=TIME\nA PRTPER.K=STEP(1,5)\nC LENGTH=6, PLTPER=2\n").run()["X"], [0, 2, 4, 5, 6])

    def test_a_scheme(self):
        result = self.load(DESK).run()
        self.assertEqual([result.summary[name] for name in ("TIME", "SERVED(DESK)", "QWAIT(DESK)")], [17, 5, 2])
        self.same(result["qwait(desk)"], [2])
        self.same(result["WORK"], [3])
        self.assertEqual(self.load(TANK).run().summary, {})

    def test_a_fault_keeps_the_rows_before_it(self):
        with self.assertRaisesRegex(imitak.RunError, "division by zero") as caught:
            self.load("A X.K=6/(3-TIME)\nA Y.K=-X.K\nC LENGTH=5\nPRINT X\n").run()
        self.same(caught.exception.result["Y"], [-2, -3, -6])

    def test_saving(self):
        result = self.load(TANK).run(set={"FULL": 8})
        result.save(self.folder / "r.csv")
        self.assertEqual(column(self.read("r.csv"), "WATER"), [8, 4, 2, 1])
        self.assertRaisesRegex(imitak.UsageError, "which format", result.save, "r.doc")

    def test_wrong_arguments(self):
        model = self.load(TANK)
        for options, cause in (({"set": {"TAU": None}}, "TAU must be a number"), ({"set": {"TAU": 1j}}, "TAU must be a number"),
                               ({"set": {"TAU": np.nan}}, "TAU is not a finite"), ({"set": {1: 2}}, "must be a text"),
                               ({"set": "TAU=2"}, "takes a dict"), ({"set": {"TAU\0": 1}}, "NUL"), ({"untill": 3}, "did you mean --until"),
                               ({"until": np.inf}, "takes a number"), ({"seed": -1}, "whole number"), ({"runs": 2}, "no option --runs"),
                               ({"replication": 0}, "from 1"), ({"trace": "x.csv"}, "cannot be given"),
                               ({"until": 2, "set": {"ДЛИНА": 5}}, "twice")):
            with self.subTest(options):
                self.assertRaisesRegex(imitak.UsageError, cause, model.run, **options)


class Stepping(PythonCase):
    def test_steps_and_changes(self):
        with self.load("L STOCK.K=STOCK.J*K\nN STOCK=1, K=2, LENGTH=4\n").start() as run:
            self.assertTrue(run.step())
            run["STOCK"] = 5
            run.advance(until=2.5)
            self.assertEqual((run.time, run["stock"]), (2, 10))
            run["K"] = 3
            self.assertEqual([(time, run["STOCK"]) for time in run], [(2, 10), (3, 30), (4, 90)])
            self.assertTrue(run.finished)
            self.assertFalse(run.step())
        self.assertRaisesRegex(imitak.UsageError, "closed", run.step)

    def test_arrays_and_memory(self):
        run = self.load(TRADE).start()
        run["PRICE"] = np.zeros((2, 3))
        run["PRICE"] = {("SOUTH", "TOYS"): 7}
        run.step()
        self.same(run["COST"], [[1, 1, 1], [1, 1, 71]])
        run = self.load(DESK + "MEMORY SEEN=0\n").start()
        run["SEEN"] = 4
        run.advance(until=8)
        self.assertEqual((run["SEEN"], run.summary["SERVED(DESK)"]), (4, 2))

    def test_a_change_that_comes_too_late(self):
        run = self.load(TANK).start()
        run["FULL"] = 64
        run["TAU"] = 4
        with self.assertWarnsRegex(imitak.ModelWarning, "FULL is read only at the start"):
            run["FULL"] = 10

    def test_refusals(self):
        run = self.load(TANK).start()
        self.assertRaisesRegex(KeyError, "did you mean WATER", run.__getitem__, "WATTER")
        for name, value, cause in ("LEAK", 1, "cannot be changed"), ("DT", 2, "cannot be changed"), ("TIME", 2, "cannot be changed"), \
                ("TAU", np.inf, "finite"), ("TAU", [1, 2], "shape"), ("TAU", "3", "must be a number"):
            self.assertRaisesRegex(imitak.UsageError, cause, run.__setitem__, name, value)

    def test_a_failed_run_keeps_saying_why(self):
        run = self.load("A X.K=1/(1-TIME)\nC LENGTH=5\n").start()
        for call in run.step, run.step, lambda: run["X"]:
            self.assertRaisesRegex(imitak.RunError, "division by zero", call)
