"""The Python package: rows of parameters, the commands, threads, processes and Ctrl-C."""
import json
from concurrent.futures import ThreadPoolExecutor

from python_support import PythonCase, imitak, np, pd
from support import column

# The stock at time t is START*GROWTH^t.
GROWTH = "L STOCK.K=STOCK.J*GROWTH\nN STOCK=START\nC START=1, GROWTH=2, LENGTH=3\n"
COOLING = "L TEA.K=TEA.J+DT*(ROOM-TEA.J)/TAU\nN TEA=HOT\nC HOT=90, ROOM=20, TAU=10, DT=0.25, LENGTH=40\n"
MINUTES, DEGREES = [0, 2.6, 5, 15, 20, 30, 40], [90, 79.8, 71.3, 48.4, 42.5, 32.9, 28.4]
BOUNDS = {"HOT": (50, 100), "ROOM": (0, 40), "TAU": (1, 100)}


class Evaluate(PythonCase):
    def test_axes(self):
        model, names = self.load(GROWTH), ["START", "GROWTH"]
        self.same(model.evaluate(names, [[1, 2], [5, 3]], of=["STOCK", "STOCK/START"]), [[8, 8], [135, 27]])
        self.same(model.evaluate(names, [5, 3], of="STOCK"), 135)
        self.same(model.evaluate(names, [[5, 3]], of=["STOCK"], at=[2, 0, 0.5, 2]), [[[45], [5], [10], [45]]])
        self.same(model.evaluate("GROWTH", [[1, 2], [3, 4]], of="STOCK", at=2), [[1, 4], [9, 16]])
        self.same(model.evaluate(names, [[5, 3]], of=["STOCK", "TIME", "STOCK"], runs=2), [[[135, 3, 135]] * 2])
        self.same(model.evaluate(names, np.empty((0, 2)), of=["STOCK"]), np.empty((0, 1)))
        self.same(model.evaluate([], [], of="STOCK", set={"START": 2}, until=1), 4)

    def test_titled_columns_are_taken_by_title(self):
        model, frame = self.load(GROWTH), pd.DataFrame({"GROWTH": [2, 3], "note": ["a", "b"], "START": [1, 5]})
        self.same(model.evaluate(["START", "GROWTH"], frame, of="STOCK"), [8, 135])
        self.same(model.evaluate("GROWTH", frame, of="STOCK"), [8, 27])
        self.assertRaisesRegex(imitak.UsageError, "no column START", model.evaluate, ["START", "GROWTH"], frame[["GROWTH"]], of="STOCK")

    def test_many_rows_keep_their_order(self):
        values = np.random.default_rng(1).integers(1, 1000, (70000, 2))
        self.same(self.load(GROWTH).evaluate(["START", "GROWTH"], values, of="STOCK"), values[:, 0] * values[:, 1] ** 3)

    def test_elements_and_sizes(self):
        model = self.load("FOR I=1,N\nC N=2, LENGTH=0, W(I)=1\nA X.K(I)=I*W(I)\n")
        self.same(model.evaluate("W(2)", [1, 5], of="SUM(X)"), [3, 11])
        sizes = np.arange(1, 400)
        self.same(model.evaluate("N", sizes, of=["SUM(X)", "X(N)"]), np.column_stack([sizes * (sizes + 1) / 2, sizes]))

    def test_replications_are_those_of_single_runs(self):
        model = self.load("A X.K=NORMAL(M,1)\nC M=0, LENGTH=2\n")
        singles = [[model.run(set={"M": mean}, seed=5, replication=number)["X"][-1] for number in (2, 3, 4)] for mean in (0, 9)]
        self.same(model.evaluate("M", [0, 9], of="X", runs=3, seed=5, replication=2), singles)

    def test_a_failed_run_is_nan_and_each_call_says_why(self):
        model = self.load("A X.K=6/K\nC K=1, LENGTH=1\n")
        for _ in range(7):
            with self.assertWarnsRegex(imitak.ModelWarning, r"(?s)2 runs of 4 failed.*K=0.*division by zero"):
                self.same(model.evaluate("K", [0, 2, np.nan, 3], of="X"), [np.nan, 3, np.nan, 2])

    def test_each_call_gives_its_warnings(self):
        model = self.load("A X.K=TABLE(Y,K,0,1,1)\nT Y=0/1\nC K=1, LENGTH=1\n")
        for value in 5, 6:
            self.assertWarnsRegex(imitak.ModelWarning, f"{value}", model.evaluate, "K", [value], of="X")
        self.assertRaisesRegex(imitak.ModelError, "X has an equation", model.evaluate, "X", [1], of="K")

    def test_a_time_outside_the_run_is_nan(self):
        for times, values in ([-1, 1], [np.nan, 2]), ([1, 3.5], [2, np.nan]):
            with self.assertWarnsRegex(imitak.ModelWarning, "outside the run"):
                self.same(self.load(GROWTH).evaluate("START", 1, of="STOCK", at=times), values)

    def test_wrong_questions(self):
        model = self.load(GROWTH)
        for names, values, options, cause in (
                (["START", "GROWTH"], [1, 2, 3], {}, "must end with 2"), (["START", "start"], [1, 2], {}, "twice"),
                ("STRAT", 1, {}, "did you mean START"), ("START", 1, {"of": "STOK"}, "did you mean STOCK"),
                ("START", ["1"], {}, "must be a number"), ("START", 1, {"at": [np.nan]}, "finite"), ("START", 1, {"of": []}, "no outcome"),
                ("LENGTH", 1, {"until": 2}, "twice"), ("START", 1, {"runs": False}, "whole number"),
                ("START", 1, {"draw": {"GROWTH": (1, 2)}}, "UNIFORM")):
            with self.subTest(cause):
                self.assertRaisesRegex(imitak.Error, cause, model.evaluate, names, values, **{"of": "STOCK", **options})


class Commands(PythonCase):
    def test_scipy_finds_the_answer_of_imitak_fit(self):
        from scipy.optimize import least_squares

        model = self.load(COOLING)
        self.write("tea.csv", "Minute,Degrees\n" + "".join(f"{time},{value}\n" for time, value in zip(MINUTES, DEGREES)))
        free = [f"--free={name}={low}:{high}" for name, (low, high) in BOUNDS.items()]
        programs = column(self.imitak("fit", "m.imt", "--match=TEA=tea.csv:Degrees", *free, "--format=csv").stdout, "VALUE")

        def by_rows(x):
            return model.evaluate(list(BOUNDS), x, of="TEA", at=MINUTES) - DEGREES

        def by_runs(x):
            result = model.run(set=dict(zip(BOUNDS, x)))
            return np.interp(MINUTES, result.time, result["TEA"]) - DEGREES

        for residuals in by_rows, by_runs:
            scipys = least_squares(residuals, [90, 20, 10], bounds=np.transpose(list(BOUNDS.values())), xtol=1e-12, ftol=1e-12)
            np.testing.assert_allclose(scipys.x, programs, rtol=1e-5)
        for data in "tea.csv:Degrees", (MINUTES, DEGREES), pd.Series([*DEGREES, None], [*MINUTES, 10], "Float64"):
            fit = model.fit(match={"TEA": data}, free=BOUNDS)
            self.assertEqual(fit.values, dict(zip(BOUNDS, programs)))
            self.assertAlmostEqual(fit.squares, 2 * scipys.cost)

    def test_wrong_data(self):
        model = self.load(COOLING)
        dated = pd.Series([1, 2], pd.to_datetime(["2020-01-01", "2020-01-02"]))
        for data, cause in (DEGREES, "tuple of times"), ((MINUTES, DEGREES[1:]), "one finite time"), (dated, "not dates"), \
                (([50, 60], [1, 2]), "miss the run"):
            self.assertRaisesRegex(imitak.Error, cause, model.fit, match={"TEA": data}, free=BOUNDS)
        self.assertRaisesRegex(imitak.UsageError, "is empty", model.fit, match={"TEA": (MINUTES, DEGREES)}, free={"TAU": (2, 1)})

    def test_a_study(self):
        model = self.load(GROWTH)
        study = model.study(vary={"GROWTH": range(1, 4), "START": np.array([0.5])}, final=True, each=True, output="s.json")
        self.same(study["stock"], [0.5, 4, 13.5])
        self.assertEqual(study.rows, json.loads(self.read("s.json"))["runs"][0]["rows"])
        frame = model.study(draw={"START": "UNIFORM(1,1)"}, runs=1e2, quantiles=[5, 95], final=True).to_pandas().set_index("VARIABLE")
        self.assertEqual(frame.loc["STOCK", ["RUNS", "MEAN", "SD"]].tolist(), [100, 8, 0])
        self.assertIn("13.5", study.text())

    def test_a_study_outlives_some_failures(self):
        model = self.load("A X.K=6/K\nC K=1, LENGTH=0\n")
        with self.assertWarnsRegex(imitak.ModelWarning, "1 run of 2 failed"):
            self.same(model.study(vary={"K": [0, 2]}, each=True)["X"], [3])
        self.assertRaisesRegex(imitak.ModelError, "division by zero", model.study, vary={"K": [0]})
        self.assertRaisesRegex(imitak.ModelError, "absent", model.study, output="absent/s.csv")

    def test_an_optimum_and_sensitivities(self):
        model = self.load("A COST.K=DEMAND*50/LOT+LOT\nC LOT=100, DEMAND=800, LENGTH=0\n")
        best = model.optimise(minimise="COST", free={"LOT": (10, 1000, 10)})
        self.assertEqual((best.values, best.objective), ({"LOT": 200}, 400))
        swings = model.sensitivity(of="COST", by="50%").to_pandas().set_index("NAME")
        self.assertEqual(swings.loc["DEMAND", ["LOW", "HIGH"]].tolist(), [300, 700])

    def test_loops(self):
        # Births are three times the deaths, so their loops share the behaviour as 3 to 1.
        loops = self.load("L P.K=P.J+DT*(B.JK-D.JK)\nR B.KL=0.3*P.K\nR D.KL=0.1*P.K\nN P=10, LENGTH=5\n").loops()
        self.assertEqual(loops["LOOP"].tolist(), ["R1", "B1"])
        np.testing.assert_allclose(loops["SHARE"], [75, 25])
        self.assertEqual(loops.details["loops"][0]["members"], ["P", "B"])


class Concurrency(PythonCase):
    def test_threads_share_a_model(self):
        self.write("d.csv", "T,X\n0,0\n3,0\n")
        model = self.load(GROWTH + 'A Z.K=STOCK.K+XLSERIES("d.csv","X")\n')

        def work(start):
            with model.start(set={"START": start}) as run:
                run.advance()
                return [run["Z"], model.run(set={"START": f"{start}+0"})["Z"][-1], *model.evaluate("START", [start] * 300, of="Z")[-1:],
                        model.study(set={"START": start}, final=True, each=True, print="Z")["Z"][0]]

        with ThreadPoolExecutor(8) as pool:
            self.same(list(pool.map(work, range(200))), [[8 * start] * 4 for start in range(200)])

    def test_a_forked_process_goes_on_with_an_experiment(self):
        self.write("m.imt", GROWTH)
        self.assertEqual(self.script("""
import imitak, multiprocessing
model = imitak.load("m.imt")
def total(model):
    return model.evaluate("START", [1] * 50000, of="STOCK", threads=2).sum()
total(model)
with multiprocessing.get_context("fork").Pool(2) as pool:
    print(pool.map(total, [model] * 2))"""), "[400000.0, 400000.0]\n")

    def test_a_process_may_fork_while_a_thread_compiles(self):
        self.write("d.csv", "T,X\n0,1\n1000,1\n")
        self.write("m.imt", "".join(f'A X{i}.K=XLSERIES("d.csv","X")\n' for i in range(300)) + "C LENGTH=1\nPRINT X0")
        self.assertEqual(self.script("""
import imitak, itertools, os, threading
model = imitak.load("m.imt")
threading.Thread(target=lambda: [model.change(until=1 / i) and None for i in itertools.count(1)], daemon=True).start()
for i in range(10):
    if not (child := os.fork()):
        os._exit(len(model.run(until=i + 2).time))
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]) - i, end="", flush=True)
os._exit(0)"""), "3" * 10)

    def test_ctrl_c_interrupts_each_long_call(self):
        self.write("m.imt", "L X.K=X.J+DT*(K-X.J)/2\nN X=0, K=1, LENGTH=1E14, PRTPER=1E13\n")
        self.write("q.imt", "SOURCE INTERVAL=1\nAGGREGATE A\nSERVE DELAY=0.5\nEND\nLINK ENV->A->ENV\nC LENGTH=1E14, DT=1E14\n")
        said = self.script("""
import imitak, os, signal, threading
signal.signal(signal.SIGINT, signal.default_int_handler)
model, scheme = imitak.load("m.imt"), imitak.load("q.imt")
run = model.start()
for call in (model.run, scheme.run, run.advance, lambda: model.evaluate("K", [1, 2], of="X"), model.study, model.loops,
             lambda: model.optimise(maximise="X", free={"K": (0, 1)}), lambda: model.fit(match={"X": ([1e14], [1])}, free={"K": (0, 1)})):
    threading.Timer(0.1, os.kill, (os.getpid(), signal.SIGINT)).start()
    try:
        call()
    except KeyboardInterrupt:
        print("interrupted")
time = run.time
print(run.step(), run.time - time, model.run(until=1, every=1)["X"][-1], signal.getsignal(signal.SIGINT) is signal.default_int_handler)""")
        self.assertEqual(said, "interrupted\n" * 8 + "True 1.0 0.5 True\n")

    def test_a_warning_that_is_an_error_leaves_the_model_usable(self):
        model = self.load("A X.K=6/K\nC K=1, LENGTH=1\n")
        self.assertRaises(imitak.ModelWarning, model.evaluate, "K", [0], of="X")
        self.same(model.evaluate("K", [2], of="X"), [3])
