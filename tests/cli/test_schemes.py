"""Schemes against queueing theory, and their columns, order and structure."""
import json
import random

from support import Case, rows

LONG = "C DT=1000, LENGTH=400000, WARMUP=1000\n"


def desk(source, clauses, operation):
    return f"SOURCE INTERVAL={source}\nAGGREGATE A {clauses}\nSERVE {operation}\nEND\nLINK ENV->A->ENV\n"


def occupancy(servers, load, most):
    """The chance of each number inside an M/M/c/K queue."""
    weights = [1.0]
    for n in range(1, most + 1):
        weights.append(weights[-1] * load / min(n, servers))
    return [weight / sum(weights) for weight in weights]


class Schemes(Case):
    def measures(self, text, *arguments):
        [row] = rows(self.imitak("run", self.write("m.imt", text), "--format", "csv", *arguments).stdout)
        return {name: float(value) for name, value in row.items() if value}

    def assert_near(self, got, want, relative=0.04):
        self.assertAlmostEqual(got, want, delta=relative * want)


class Theory(Schemes):
    def test_m_m_c(self):
        got = self.measures(desk("EXPON(1)", "SERVERS=3", "DELAY=EXPON(2)") + LONG)
        queue = sum(max(0, n - 3) * p for n, p in enumerate(occupancy(3, 2, 200)))
        self.assert_near(got["QMEAN(A)"], queue)
        self.assert_near(got["QWAIT(A)"], queue)
        self.assert_near(got["UTIL(A)"], 2 / 3, 0.01)

    def test_m_m_c_k_both_ways(self):
        process = "RESOURCE R=2\nPROCESS P INTERVAL=EXPON(1)\nACTIVITY A USE=R CAPACITY=3 DELAY=EXPON(2.5)\nEND\n"
        for text in desk("EXPON(1)", "SERVERS=2 CAPACITY=3", "DELAY=EXPON(2.5)"), process:
            got = self.measures(text + LONG)
            self.assert_near(got["LOST(A)"] / (got["LOST(A)"] + got["SERVED(A)"]), occupancy(2, 2.5, 5)[-1], 0.02)

    def test_pollaczek_khinchine(self):
        for delay, square in ("0.6", 0.36), ("UNIFORM(0,1.2)", 0.48), ("ERLANG(2,0.6)", 0.54):
            with self.subTest(delay):
                self.assert_near(self.measures(desk("EXPON(1)", "", f"DELAY={delay}") + LONG)["QWAIT(A)"], square / 0.8)

    def test_the_discipline_does_not_change_the_mean_wait(self):
        for discipline in "LIFO", "RANDOM":
            got = self.measures(desk("EXPON(1)", f"DISCIPLINE={discipline}", "DELAY=EXPON(0.5)") + LONG)
            self.assert_near(got["QWAIT(A)"], 0.5)

    def test_priorities(self):
        """Each class has the load 0.3. Cobham's waits are 0.6/0.7 and 0.6/(0.7*0.4)."""
        text = ("TYPE LOW, HIGH\nSOURCE LOW INTERVAL=EXPON(1/0.3)\nSOURCE HIGH INTERVAL=EXPON(1/0.3)\n"
                "AGGREGATE A PRIORITY=TYPE() PREEMPT={}\nSERVE DELAY=EXPON(1)\nEND\nLINK ENV->A->ENV\n" + LONG)
        got = self.measures(text.format(0))
        self.assert_near(got["QWAIT(A,HIGH)"], 0.6 / 0.7)
        self.assert_near(got["QWAIT(A,LOW)"], 0.6 / 0.28)
        got = self.measures(text.format(1))
        self.assert_near(got["SOJOURN(A,HIGH)"], 1 / 0.7)
        self.assert_near(got["SOJOURN(A,LOW)"], 1 / 0.28)

    def test_jackson_network(self):
        """A quarter go round again, so each station gets 4/3 a unit of time, and their loads are 2/3 and 1/3."""
        got = self.measures("SOURCE INTERVAL=EXPON(1)\nAGGREGATE A\nSERVE DELAY=EXPON(0.5)\nEND\nAGGREGATE B\n"
                            "SERVE DELAY=EXPON(0.25) OUTPUT=IF(BERNOULLI(0.25),A,ENV)\nEND\nLINK ENV->A->B->ENV, B->A\n" + LONG)
        self.assert_near(got["SOJOURN(ENV)"], 2 + 0.5)

    def test_closed_network(self):
        """Five machines that run for 8 share a fitter who takes 1: he is idle as often as Erlang's B(5,8) loses."""
        got = self.measures("SOURCE COUNT=5\nAGGREGATE RUN SERVERS=5\nSERVE DELAY=EXPON(8)\nEND\nAGGREGATE FIT\n"
                            "SERVE DELAY=EXPON(1)\nEND\nLINK ENV->RUN->FIT, FIT->RUN\n" + LONG)
        self.assert_near(got["UTIL(FIT)"], 1 - occupancy(5, 8, 5)[-1], 0.01)

    def test_share_of_time_broken(self):
        got = self.measures(desk("10", "", "DELAY=1\nFAIL UPTIME=EXPON(9) REPAIR=UNIFORM(0,6)") + LONG)
        self.assert_near(got["BROKEN(A)"], 3 / 12, 0.02)


def flow(first, second="", types="X, Y, Z"):
    """A signal of the type X comes to A, whose outputs lead to B and C."""
    return (f"TYPE {types}\nSOURCE X COUNT=1\nAGGREGATE A\n{first}\nEND\nAGGREGATE B\n{second or 'SERVE'}\nEND\n"
            "AGGREGATE C\nSERVE\nEND\nLINK ENV->A, A(1)->B->ENV, A(2)->C->ENV\n")


def routes(last, other=""):
    """The clauses are those of the last activity of P, and of the first of Q."""
    return (f"TYPE X\nRESOURCE R=1\nATTRIBUTE WAY\nPROCESS P COUNT=1\nSET WAY=C\nACTIVITY A {last}\nEND\n"
            f"PROCESS Q COUNT=1\nACTIVITY B {other}\nACTIVITY C USE=R\nEND\n")


class Pairs(Schemes):
    def assert_pairs(self, text, want):
        """Checks which objects but the environment have columns for which types."""
        got = self.measures(text)
        pairs = {name[7:-1] for name in got if name.startswith("SERVED(") and "," in name and "ENV" not in name}
        self.assertEqual(pairs, set(want.split()), text)
        return got

    def test_outputs(self):
        for output, want in [("1", "B,X"), ("C", "C,X"), ("0", ""), ("IF(RAND()<2,C,0)", "C,X"), ("SWITCH(0,B,TIME)", "B,X"),
                             ("CLIP(1,2,TIME,0)", "B,X C,X"), ("SERIAL()", "B,X C,X"), ("WAY", "B,X C,X")]:
            self.assert_pairs(flow(f"SERVE OUTPUT={output}") + "C WAY=1\n", "A,X " + want)

    def test_a_macro_may_hide_if(self):
        got = self.assert_pairs("MACRO IF(P,Q,R)\nA IF.K=2\nEND\n" + flow("SERVE OUTPUT=IF(TIME,1,1)"), "A,X B,X C,X")
        self.assertEqual(got["SERVED(C,X)"], 1)

    def test_changes_of_type(self):
        """An IF whose condition has no value leaves the type as it was."""
        for value, want in ("Y", "B,Y"), ("3", "B,Z"), ("IF(TIME,Y,Y)", "B,X B,Y"), ("TYPE()+1", "B,X B,Y B,Z"):
            self.assert_pairs(flow(f"SERVE\nSET TYPE={value}"), "A,X " + want)

    def test_assemblies_and_control_signals(self):
        self.assert_pairs(flow("ASSEMBLE Z FROM=X"), "A,X A,Z B,Z")
        self.assert_pairs(flow("RECEIVE X OUTPUT=2\nSERVE"), "A,X C,X")

    def test_activities(self):
        own = "P,P A,P Q,Q B,Q C,Q R,Q"
        for clause in "", "NEXT=IF(TIME>9,A,0)", "NEXT=BERNOULLI(0)*1":
            self.assert_pairs(routes(clause), own)
        self.assert_pairs(routes("NEXT=C"), own + " Q,P C,P R,P")
        self.assertEqual(self.assert_pairs(routes("NEXT=WAY"), own + " Q,P B,P C,P R,P")["SERVED(C,P)"], 1)

    def test_a_process_counts_a_type_that_its_signal_got_in_another(self):
        got = self.assert_pairs(routes("NEXT=B", "\nSET TYPE=X"), "P,P A,P Q,P B,P Q,Q B,Q P,X Q,X C,X R,X")
        self.assertEqual((got["SERVED(P,X)"], got["SERVED(Q,X)"], got["SERVED(C,X)"]), (1, 1, 2))

    def test_types_far_apart(self):
        types = ", ".join(["X", *(f"T{i}" for i in range(40)), "Y", *(f"U{i}" for i in range(40)), "Z"])
        text = flow("SERVE Y DELAY=2\nSERVE DELAY=1", "SERVE Z DELAY=5\nSERVE", types)
        got = self.assert_pairs(text + "SOURCE Y COUNT=1 START=10\nSOURCE Z COUNT=1 START=20\n", "A,X A,Y A,Z B,X B,Y B,Z")
        self.assertEqual([got[f"SOJOURN({node},{kind})"] for node in "AB" for kind in "XYZ"], [1, 2, 1, 0, 0, 5])

    def test_inspectors(self):
        """The load of the scheme by X is taken over all three aggregates."""
        text = flow("SERVE DELAY=3") + "C LENGTH=4\nA U.K=UTIL(ENV,X)\nA N.K=SERVED(A,Y)+UTIL(C,X)\nPRINT U, N\n"
        last = rows(self.imitak("run", self.write("m.imt", text), "--format", "csv").stdout)[-1]
        self.assertEqual((float(last["U"]), float(last["N"])), (3 / 12, 0))


class Order(Schemes):
    def test_rivals_for_a_resource(self):
        """The starts are those of a greedy pass over the signals that wait, by priority and then by arrival."""
        for seed in range(20):
            chance = random.Random(seed)
            jobs = [(chance.randint(0, 2), chance.randint(0, 9), chance.randint(1, 3), chance.randint(1, 4)) for _ in range(30)]
            got = self.measures("RESOURCE R=4\n" + "".join(
                f"PROCESS P{i} COUNT=1 START={start}\nACTIVITY A{i} PRIORITY={priority} USE=({','.join('R' * units)}) "
                f"DELAY={delay}\nEND\n" for i, (priority, start, units, delay) in enumerate(jobs)))
            waiting, ends, now = sorted(range(len(jobs)), key=lambda i: (-jobs[i][0], jobs[i][1])), {}, 0
            while waiting:
                for i in list(waiting):
                    _, start, units, delay = jobs[i]
                    if start <= now and units + sum(jobs[k][2] for k, end in ends.items() if end > now) <= 4:
                        self.assertEqual(got[f"QWAIT(A{i})"], now - start, seed)
                        ends[i] = now + delay
                        waiting.remove(i)
                now += 1


FORK = "AGGREGATE A\nEND\nAGGREGATE B\nEND\nAGGREGATE C\nEND\nLINK ENV->A, A(1)->B(2), A(1)->C, B->ENV\n"


class Structure(Case):
    def test_json(self):
        got = json.loads(self.imitak("scheme", self.write("m.imt", FORK), "--format", "json").stdout)
        self.assertEqual(got["inputs"], [[[2, 1]], [[0, 1]], [None, [1, 1]], [[1, 1]]])
        self.assertEqual(got["outputs"], [[[[1, 1]]], [[[2, 2], [3, 1]]], [[[0, 1]]], []])
        self.assertEqual((got["input_poles"], got["output_poles"], got["internal"]), (["A"], ["B"], ["C"]))
        names = [f"{c['aggregate']}{c['side'][0]}{c['contact']}" for c in got["contacts"]]
        arcs = {(names[i], names[j]) for i, row in enumerate(got["adjacency"]) for j, one in enumerate(row) if one}
        self.assertEqual(arcs, {("0o1", "1i1"), ("1o1", "2i2"), ("1o1", "3i1"), ("2o1", "0i1")})

    def test_tables_and_csv(self):
        self.assertRegex(self.imitak("scheme", self.write("m.imt", FORK)).stdout, r"(?s)B +- +\(1,1\).*A +\(2,2\)\+\(3,1\)")
        self.imitak("scheme", "m.imt", "-o", "links.csv")
        self.assertEqual(self.read("links.csv").split(), ["FROM,OUTPUT,TO,INPUT", "ENV,1,A,1", "A,1,B,2", "A,1,C,1", "B,1,ENV,1"])

    def test_a_model_of_equations_has_none(self):
        self.assertIn("has no aggregates", self.imitak("scheme", self.write("m.imt", "A X.K=1\n"), status=1).stderr)

    def test_trace(self):
        text = "SOURCE COUNT=1 START=1\nAGGREGATE A\nSERVE DELAY=2.5\nFAIL UPTIME=2 REPAIR=5\nEND\nLINK ENV->A->ENV\n"
        self.imitak("run", self.write("m.imt", text), "--trace", "t.csv")
        self.assertEqual([(row["TIME"], row["STATE"]) for row in rows(self.read("t.csv"))][:4],
                         [("1", "active"), ("2", "broken"), ("7", "active"), ("8.5", "idle")])
