"""The methods of integration against closed forms and a plain integrator, and the check of the step."""
import json
import math
import random

from support import Case, column, rows

ORDERS = {"euler": 1, "rk2": 2, "rk4": 4}
END = 2

# Each has a model in which X is the answer, and the exact value of X at the end.
CLOSED_FORMS = {
    "decay": ("L X.K=X.J-DT*OUT.JK\nR OUT.KL=X.K/2\nN X=1", math.exp(-END / 2)),
    "a slope in the level itself": ("L X.K=X.J+DT*X.J*(1-X.J)\nN X=0.1", 1 / (1 + 9 * math.exp(-END))),
    "two terms with DT": ("L X.K=X.J+DT*3-X.J*DT/2\nN X=0", 6 * (1 - math.exp(-END / 2))),
    "an oscillator": ("L X.K=X.J+DT*V.J\nL V.K=V.J-DT*X.J\nN X=1, V=0", math.cos(END)),
    "the time": ("L X.K=X.J+DT*F.JK\nR F.KL=X.K*COS(TIME)\nN X=1", math.exp(math.sin(END))),
    "a smooth": ("A X.K=SMOOTH(TIME,2)", END - 2 * (1 - math.exp(-END / 2))),
    "a third-order delay": ("R IN.KL=1\nR X.KL=DELAY3(IN.JK,6)\nN X=0", 1 - math.exp(-END / 2) * (1 + END / 2 + END**2 / 8)),
    "a delay of order 4": ("A X.K=SMOOTHN(1,4,4)\nN X=0", 1 - math.exp(-END) * sum(END**k / math.factorial(k) for k in range(4))),
    "a smooth in a level": ("L X.K=X.J+DT*SMOOTH(TIME,1)\nN X=0", END**2 / 2 - END + 1 - math.exp(-END)),
    "a macro": ("MACRO GROW(R)\nL GROW.K=GROW.J+DT*R*GROW.J\nN GROW=1\nEND\nA X.K=GROW(0.5)", math.exp(END / 2)),
    "beside an amount in its array": ("DIM G(2)\nN G(1)=1/DT, G(2)=0.5, X=1\nL X.K=X.J-DT*F.JK\nR F.KL=G(2)*X.K", math.exp(-END / 2)),
    "steps that cancel": ("N STEPS=0.5/DT, X=1\nL X.K=X.J-DT*F.JK\nR F.KL=STEPS*DT*X.K", math.exp(-END / 2)),
    "seasons": ("L X.K=X.J+DT*F.JK\nR F.KL=IF(MOD(INT(TIME),2)==0,-X.K,X.K/2)\nN X=1", math.exp(-1 / 2)),
    "a chain over ranges": ("RANGE S=A,B,C\nRANGE LATER=B,C\nRANGE EARLIER=A,B -> LATER\nL Y.K(A)=Y.J(A)-DT*Y.J(A)\n"
                            "L Y.K(LATER)=Y.J(LATER)+DT*(Y.J(EARLIER)-Y.J(LATER))\nN Y(S)=1/0/0\nA X.K=Y.K(C)",
                            END**2 / 2 * math.exp(-END)),
}


def plain_step(method, slope, time, state, dt):
    def moved(k, share):
        return [x + share * dt * d for x, d in zip(state, k)]

    k1 = slope(time, state)
    if method == "euler":
        return moved(k1, 1)
    if method == "rk2":
        return moved([a + b for a, b in zip(k1, slope(time + dt, moved(k1, 1)))], 1 / 2)
    k2 = slope(time + dt / 2, moved(k1, 1 / 2))
    k3 = slope(time + dt / 2, moved(k2, 1 / 2))
    k4 = slope(time + dt, moved(k3, 1))
    return moved([a + 2 * b + 2 * c + d for a, b, c, d in zip(k1, k2, k3, k4)], 1 / 6)


def random_system(chance, size=4):
    """A model whose auxiliaries feed each other, and its slope as a function."""
    names, auxiliaries = ["TIME"] + [f"X{i}.K" for i in range(size)], []
    for i in range(6):
        form = chance.choice(["SIN({})*{}", "COS({}+{})", "{}-{}/3", "MAX({},{})"])
        auxiliaries.append(form.format(chance.choice(names), chance.choice(names)))
        names.append(f"A{i}.K")
    flows = [(chance.randrange(6), chance.randrange(6)) for _ in range(size)]
    lines = [f"A A{i}.K={text}" for i, text in enumerate(auxiliaries)]
    lines += [f"L X{i}.K=X{i}.J+DT*(A{a}.J-SIN(A{b}.J))\nN X{i}={i + 1}" for i, (a, b) in enumerate(flows)]

    def slope(time, state):
        known = {"TIME": time, "SIN": math.sin, "COS": math.cos, "MAX": max, **{f"X{i}": x for i, x in enumerate(state)}}
        for i, text in enumerate(auxiliaries):
            known[f"A{i}"] = eval(text.replace(".K", ""), known)
        return [known[f"A{a}"] - math.sin(known[f"A{b}"]) for a, b in flows]

    return "\n".join(lines) + "\nC DT=0.25, LENGTH=2\n", slope


class Methods(Case):
    def table(self, text, *arguments):
        done = self.imitak("run", self.write("m.imt", text + "\n"), "--format", "csv", *arguments)
        self.assertEqual(done.stderr, "")
        return done.stdout

    def test_each_has_its_order(self):
        for name, (text, exact) in CLOSED_FORMS.items():
            for method, order in ORDERS.items():
                with self.subTest(f"{name}, {method}"):
                    errors = [column(self.table(f"{text}\nC DT={dt}, LENGTH={END}\nPRINT X", "--method", method), "X")[-1] - exact
                              for dt in (1 / 32, 1 / 64)]
                    self.assertAlmostEqual(math.log2(errors[0] / errors[1]), order, delta=0.15)

    def test_random_systems_agree_with_a_plain_integrator(self):
        for seed in range(15):
            text, slope = random_system(random.Random(seed))
            for method in ORDERS:
                state = [1, 2, 3, 4]
                for step in range(8):
                    state = plain_step(method, slope, step / 4, state, 1 / 4)
                last = rows(self.table(f"METHOD {method}\n{text}"))[-1]
                for i, value in enumerate(state):
                    self.assertAlmostEqual(float(last[f"X{i}"]), value, places=11, msg=text)

    def test_what_acts_once_a_step_is_as_under_euler(self):
        text = ("L X.K=X.J+DT*(W.JK-X.J)\nR W.KL=NORMAL(0,1)+P.K+LAG(TIME,1,0)\nA P.K=PULSE(2,1,1,3)+STEP(1,2)\n"
                "L COUNT.K=COUNT.J+1\nN X=0, COUNT=0\nC DT=0.5, LENGTH=6\nPRINT W,P,COUNT")
        self.assertEqual(self.table(text, "--method", "rk4"), self.table(text))

    def test_a_draw_is_held_while_the_rest_of_its_equation_moves(self):
        table = self.table("METHOD RK4\nL X.K=X.J+DT*F.JK\nR F.KL=NORMAL(0,1)-X.K\nN X=1\nC LENGTH=5\nPRINT X,F")
        levels, rates = column(table, "X"), column(table, "F")
        for level, rate, following in zip(levels, rates, levels[1:]):
            self.assertAlmostEqual(following, level + rate * (1 - 1 / 2 + 1 / 6 - 1 / 24), places=12)

    def test_a_change_over_a_step_is_right_however_it_is_written(self):
        head = "L X.K=X.J+DT*X.J/10\nL KEPT.K=X.J\nA OLD.K=X.J\nA GAP.K=X.K-OLD.K\nL S.K=S.J+DT*G.J\nN X=1, KEPT=1, S=0\n"
        for growth in ("(X.K/X.J-1)/DT", "LN(X.K/X.J)/DT", "(X.K/DT-X.J/DT)/X.K", "(X.K/KEPT.K-1)*(1/DT)", "GAP.K/(2*DT)*2/X.K",
                       "100*GAP.K/X.K", "100*LN(X.K/KEPT.K)", "ZIDZ(X.K-X.J,TIME.K-TIME.J)/X.K"):
            for method in "rk2", "rk4":
                table = self.table(f"{head}A G.K={growth}\nC DT=0.01, LENGTH=10\nPRINT S", "--method", method)
                self.assertAlmostEqual(column(table, "S")[-1], 1, delta=0.003, msg=f"{growth}, {method}")

    def test_an_amount_for_one_step_is_moved_whole(self):
        for flow, end in (("IF(TIME==1,100/DT,0)", 200), ("(MOD(TIME,2)==1)*100/DT", 200), ("PULSE(-X.K/DT,1,0)", 0),
                          ("-PULSE(1,1,0)*X.K/DT", 0), ("-MIN(300,X.K/DT)", 0), ("IF(TIME==1,100/DT,0)*2/(1+TIME)", 200),
                          ("IF(TIME==1,400,0/(1+TIME))", 200), ("-IF(X.K>=50,X.K/DT,0)", 0), ("-(X.K>50)*(X.K/DT)", 0),
                          ("-IF(X.K>0,MIN(300,X.K/DT),0)", 0), ("-PULSE(1/DT,1,0)*X.K", 0), ("-MIN(300,ZIDZ(X.K,DT))", 0),
                          ("-SHARE.K*X.K\nA SHARE.K=PULSE(1,1,0)/DT", 0), ("-PULSE(1,1,0)*X.K/H\nN H=DT", 0),
                          ("-PULSE(ALL,1,0)*X.K\nN ALL=1/DT", 0), ("-IF(X.K>50,ALL.K,0)\nA ALL.K=X.K/DT", 0)):
            for method in ORDERS:
                table = self.table(f"L X.K=X.J+DT*F.JK\nR F.KL={flow}\nN X=100\nC DT=0.25, LENGTH=2", "--method", method)
                self.assertAlmostEqual(column(table, "X")[-1], end, places=9, msg=f"{flow}, {method}")

    def test_the_step_may_have_another_name(self):
        table = self.table("METHOD RK4\nL X.K=X.J-DT*F.JK\nR F.KL=X.K/H\nN X=8\nC H=0.5, DT=H, LENGTH=1")
        self.assertEqual(column(table, "X"), [8, 0, 0])

    def test_an_amount_is_held_for_each_element(self):
        table = self.table("METHOD RK4\nRANGE R=A,B\nL X.K(R)=X.J(R)-DT*F.JK(R)\nL Y.K=Y.J+DT\n"
                           "R F.KL(R)=IF(X.K(R)>5,X.K(R)/DT,0)+IF(Y.K>9,MIN(1,Y.K/DT),0)*X.K(R)\nN X(R)=8/2, Y=0, LENGTH=1")
        self.assertEqual((column(table, "X(A)"), column(table, "X(B)")), ([8, 0], [2, 2]))

    def test_a_guard_holds_in_every_stage(self):
        for flow, slopes in (("ZIDZ(1,TIME-1)", (-1, -2, 0)), ("IF(TIME==1,0,2/(TIME-1))", (-2, -4, -2)),
                             ("IF(TIME==1,0,LN(ABS(TIME-1)))", (0, math.log(0.5), 0)), ("IF(Y.K>0,1/Y.K/DT,0)", (0, 0, 0)),
                             ("IF(TIME==1,0,1/((1+Y.K)*(TIME-1)))", (-1, -4 / 3, -1)), ("IF(Y.K>0,UNIFORM(1/Y.K,9),0)", (0, 0, 0)),
                             ("IF(Y.K<0.7,SQRT(0.7-Y.K),Y.K/DT)", (0.7**0.5, 0.2**0.5, 0.7**0.5))):
            table = self.table(f"METHOD RK4\nL X.K=X.J+DT*F.JK\nL Y.K=Y.J+DT\nR F.KL={flow}\nN X=0, Y=0, LENGTH=1")
            self.assertAlmostEqual(column(table, "X")[-1], (slopes[0] + 4 * slopes[1] + slopes[2]) / 6, msg=flow)

    def test_the_flow_between_pulses_keeps_the_order(self):
        table = self.table("METHOD RK4\nL X.K=X.J+DT*F.JK\nR F.KL=IF(TIME==0,1/DT,-X.K/(1+TIME))\nN X=0, DT=0.125, LENGTH=2")
        self.assertAlmostEqual(column(table, "X")[-1], 1.125 / 3, places=6)

    def test_a_level_that_keeps_the_previous_time_is_a_lag(self):
        for method in ORDERS:
            table = self.table("L OLD.K=TIME.J\nL X.K=X.J+DT*(TIME.J-OLD.J)\nN X=0, OLD=-1, LENGTH=4", "--method", method)
            self.assertAlmostEqual(column(table, "X")[-1], 4, msg=method)

    def test_a_level_is_integrated_from_the_value_that_was_set(self):
        model = self.write("m.imt", "METHOD RK2\nL X.K=X.J-DT*X.J*K\nN X=0, K=0.5, LENGTH=9\n")
        self.assertEqual(self.imitak("repl", model, stdin=":step\n:set X=100\n:step\nX\n").stdout.splitlines()[-1], "62.5")

    def test_a_level_that_is_not_integrated_is_named(self):
        for value in "X.J-H*X.J/2\nC H=1, DT=H", "X.J-H*X.J\nN H=DT/2", "X.J-X.J/(2/DT)":
            self.assertIn("does not integrate", self.imitak("check", self.write("m.imt", f"METHOD RK4\nL X.K={value}\n")).stderr)
        model = self.write("m.imt", "METHOD RK4\nL X.K=MAX(0,X.J-DT*X.J/2)\nN X=8\nC LENGTH=2\n")
        done = self.imitak("run", model, "--format", "csv")
        self.assertIn("m.imt:2:3: warning: RK4 does not integrate the level X", done.stderr)
        self.assertEqual(column(done.stdout, "X"), [8, 4, 2])

    def test_the_option_and_a_rerun_replace_the_method(self):
        text = "МЕТОД РК2\nL X.K=X.J+DT*X.J\nN X=1, LENGTH=1\nRUN two\nMETHOD EULER\nRUN one\nRUN two again"
        self.assertEqual(column(self.table(text), "X")[1::2], [2.5, 2, 2.5])
        self.assertEqual(column(self.table(text, "--method", "эйлер"), "X")[1::2], [2, 2, 2])
        runs = json.loads(self.imitak("run", "m.imt", "--format", "json").stdout)["runs"]
        self.assertEqual([run.get("method") for run in runs], ["RK2", None, "RK2"])

    def test_the_repl_goes_back_and_says_what_it_computed(self):
        model = self.write("m.imt", "METHOD RK2\nL X.K=X.J+DT*X.J\nN X=1, LENGTH=9\n")
        done = self.imitak("repl", model, "--method", "rk2", stdin=":step 3\n:back 2\n:why X\nMETHOD EULER\nX\n")
        self.assertIn("X = 2.5 by RK2, where Euler's step would give 1+1*1", done.stdout)
        self.assertEqual(done.stdout.splitlines()[-1], "2")


class CheckOfTheStep(Case):
    DECAY = "L X.K=X.J-DT*X.J/2\nL T.K=T.J+DT\nN X=1, T=0\nC DT=1, LENGTH=4\nPRINT T,X\n"

    def test_the_change_is_that_of_the_closed_forms(self):
        table = rows(self.imitak("check", self.write("m.imt", self.DECAY), "--dt", "--format", "csv").stdout)
        self.assertEqual([(row["VARIABLE"], float(row["CHANGE"])) for row in table], [("X", 0.75**4 - 0.5**2), ("T", 0)])
        self.assertEqual(table[0]["TIME"], "2")

    def test_the_advice_holds_when_it_is_taken(self):
        model = self.write("m.imt", self.DECAY)
        said = self.imitak("check", model, "--dt", "--strict", status=1).stdout
        self.assertIn("DT=0.125 would bring the change under 1%", said)
        self.assertIn("METHOD RK4 would", said)
        self.imitak("check", model, "--dt", "--strict", "--set", "DT=0.25", status=1)
        for change in ["--set", "DT=0.125"], ["--method", "rk4"]:
            self.assertIn("is small enough", self.imitak("check", model, "--dt", "--strict", *change).stdout)

    def test_no_step_helps_a_level_without_dt(self):
        said = self.imitak("check", self.write("m.imt", "L X.K=X.J+1\nN X=0, LENGTH=4\n"), "--dt").stdout
        self.assertIn("A smaller step does not help", said)

    def test_runs_that_stop_at_different_times_are_compared(self):
        model = self.write("m.imt", "L X.K=X.J+DT*X.J\nA D.K=STOP(X.K>1000)\nN X=1, LENGTH=100, PRTPER=50\n")
        [row] = rows(self.imitak("check", model, "--dt", "--strict", "--format", "csv", status=1).stdout)
        self.assertAlmostEqual(float(row["CHANGE"]), 1 - 2**10 / 1.5**18)

    def test_a_step_that_avoids_a_failure_is_found(self):
        model = self.write("m.imt", "L X.K=X.J-DT*X.J\nN X=1, DT=4, LENGTH=8\nASSERT X.K>=0\n")
        self.assertIn("with DT=1 the run does not fail", self.imitak("check", model, "--dt", status=1).stderr)

    def test_a_lagged_rate_is_named(self):
        model = self.write("m.imt", "METHOD RK4\nL X.K=X.J+DT*IN.JK\nR IN.KL=OUT.JK/2\nR OUT.KL=-X.K\nN X=1, LENGTH=8\n")
        self.assertIn("IN reads a rate of the step before", self.imitak("check", model, "--dt").stdout)

    def test_a_failure_of_the_finer_run_is_put_down_to_it(self):
        done = self.imitak("check", self.write("m.imt", "A X.K=1/(TIME-0.5)\nC LENGTH=2\n"), "--dt", status=1)
        self.assertIn("that is in the run with DT=0.5", done.stderr)
