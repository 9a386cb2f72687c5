"""Rates, tallies and the examples of a course against theory and independent programs, and what cannot work."""
import heapq
import json
import math
import random
import re
import statistics

from support import EXAMPLES, Case, needs, rows

DESK = "AGGREGATE A {}\nSERVE {}\nEND\nLINK ENV->A->ENV\n"


class Course(Case):
    def last_row(self, model, *arguments):
        row = rows(self.imitak("run", model, "--format", "csv", *arguments).stdout)[-1]
        return {name: float(value) for name, value in row.items() if value}

    def measures(self, text, *arguments):
        return self.last_row(self.write("m.imt", text), *arguments)

    def statistics_of(self, model, *arguments):
        done = self.imitak("study", model, "--final", "--format", "csv", *arguments)
        return {row["VARIABLE"]: (float(row["MEAN"]), float(row["SD"])) for row in rows(done.stdout)}

    def assert_near(self, got, want, relative):
        self.assertAlmostEqual(got, want, delta=relative * want)


def quantile(values, share):
    place = share * (len(values) - 1)
    low = math.floor(place)
    return values[low] + (place - low) * (values[min(low + 1, len(values) - 1)] - values[low])


class Tallies(Course):
    """The observations are the same function of the serial number here and in the model. It has both signs and many zeros."""
    SHARES, LIMITS = (0, 0.1, 25, 50, 90, 99.9, 100), (-3, 0, 0.01, 7.5)

    def check(self, count, tolerance):
        values = sorted(0 if n % 5 == 0 else math.tan(n) * math.exp(n % 7 - 3) for n in range(1, count + 1))
        got = self.measures(
            f"PROCESS P INTERVAL=1 COUNT={count}\nTALLY W=IF(MOD(SERIAL(),5)==0,0,TAN(SERIAL())*EXP(MOD(SERIAL(),7)-3))\n"
            f"ACTIVITY A\nEND\nT SHARES={'/'.join(map(str, self.SHARES))}\nT LIMITS={'/'.join(map(str, self.LIMITS))}\n"
            "DIM Q(7), S(4)\nA Q.K=PERCENTILE(W,SHARES)\nA S.K=WITHIN(W,LIMITS)\nA MOVING.K=WITHIN(W,1+0*TIME)\n"
            "A MEAN.K=TMEAN(W)\nA SD.K=TSD(W)\nC DT=37\n")
        for i, share in enumerate(self.SHARES, 1):
            want = quantile(values, share / 100)
            self.assertAlmostEqual(got[f"Q({i})"], want, delta=tolerance * abs(want))
        for i, limit in enumerate(self.LIMITS, 1):
            self.assertEqual(got[f"S({i})"], sum(value <= limit for value in values) / count)
        low, high = (sum(value <= 1 + side * tolerance for value in values) / count for side in (-1, 1))
        self.assertTrue(low <= got["MOVING"] <= high)
        self.assertAlmostEqual(got["MEAN"], statistics.fmean(values), 9)
        self.assert_near(got["SD"], statistics.stdev(values), 1e-9)

    def test_exact_up_to_ten_thousand(self):
        for count in 2, 100, 10000:
            self.check(count, 1e-9)

    def test_close_after_that(self):
        for count in 10001, 200000:
            self.check(count, 0.004)

    def test_waits_of_m_m_1(self):
        """At a load of 1/2, P(wait > t) = exp(-t/2)/2. The node, the resource, the process and the scheme see the same."""
        got = self.measures("RESOURCE R=1\nPROCESS P RATE=0.5\nACTIVITY A USE=R DELAY=EXPON(1)\nEND\nC DT=1E6, LENGTH=1E6\nPRINT "
                            + ",".join(f"PERCENTILE({x},90),WITHIN({x},0)" for x in ("A", "R", "P", "ENV")) + "\n")
        for x in "A", "R", "P", "ENV":
            self.assert_near(got[f"PERCENTILE({x},90)"], 2 * math.log(5), 0.02)
            self.assert_near(got[f"WITHIN({x},0)"], 0.5, 0.01)

    def test_reports(self):
        model = self.write("m.imt", "PROCESS P COUNT=4\nTALLY W=SERIAL()\nACTIVITY A\nEND\n")
        self.assertRegex(self.imitak("run", model).stdout, r"Tallies\n.*\nW +4 +2.5 +1.29099 +1 +2.5 +3.7 +3.85 +4\n")
        [run] = json.loads(self.imitak("run", model, "--format", "json").stdout)["runs"]
        self.assertEqual([(row["TALLY"], row["TCOUNT"], row["P50"]) for row in run["tallies"]], [("W", 4, 2.5)])
        self.assertEqual(self.statistics_of(model, "--runs", "2")["PERCENTILE(W,90)"], (3.7, 0))
        self.imitak("run", model, "-o", "m.svg")
        self.assertIn("Histogram of W", self.read("m.svg"))

    def test_the_repl_knows_waits_that_the_model_does_not_ask_for(self):
        model = self.write("m.imt", "SOURCE INTERVAL=2 COUNT=3\n" + DESK.format("", "DELAY=3"))
        self.assertRegex(self.imitak("repl", model, stdin=":run\nPERCENTILE(A,75)\n").stdout, r"\b1\.5\n")


class Rates(Course):
    def count(self, source, rest, *arguments):
        model = self.write("m.imt", f"SOURCE {source}\n" + DESK.format("", "") + rest + "\nPRINT SERVED(A)\n")
        return self.statistics_of(model, "--runs", "2000", *arguments)["SERVED(A)"]

    def test_counts_are_poisson(self):
        """Each has the integral 12 between its opening and its closing."""
        for source, rest in [("RATE=3 UNTIL=4", ""), ("RATE=3 START=5 UNTIL=9", ""), ("RATE=STEP(6,8) UNTIL=10", "C DT=1"),
                             ("RATE=R.K START=1.5", "A R.K=IF(TIME<2,4,IF(TIME<5,0,10))\nC DT=1, LENGTH=6")]:
            for clock in "event", "step":
                mean, deviation = self.count(source, rest, "--clock", clock)
                self.assert_near(mean, 12, 0.025)
                self.assert_near(deviation ** 2, 12, 0.12)

    def test_a_rate_follows_the_scheme(self):
        """Arrivals that are discouraged as 2/(n+1) leave a Poisson number inside, so the server is idle for exp(-2)."""
        got = self.measures("SOURCE RATE=2/(1+QLEN(A)+BUSY(A))\n" + DESK.format("", "DELAY=EXPON(1)") + "C LENGTH=1E5\n")
        self.assert_near(1 - got["UTIL(A)"], math.exp(-2), 0.03)

    def test_a_rate_follows_a_change_in_the_repl(self):
        model = self.write("m.imt", "SOURCE RATE=L\n" + DESK.format("", "") + "C L=0, LENGTH=200\n")
        shown = self.imitak("repl", model, stdin=":run 100\n:set L=100\n:run\nSERVED(A)\n").stdout
        self.assert_near(float(shown.split()[-1]), 10000, 0.04)


class Theory(Course):
    def test_a_random_choice_among_those_that_may_start(self):
        """The first to be served is any of the last n signals with the same chance, whichever resource it needs."""
        for count, n, use in (5, 4, ""), (60, 30, ""), (60, 3, ""), (60, 30, "USE=R(1+(SERIAL()>55))"):
            work = f"WHEN=SERIAL()>{count - n} {use} DELAY=1\nTALLY W=SERIAL()-{count - n}"
            model = self.write("m.imt", f"RESOURCE R(2)=1\nSOURCE COUNT={count}\nC LENGTH=1\n" + DESK.format("DISCIPLINE=RANDOM", work))
            mean, deviation = self.statistics_of(model, "--runs", "4000")["TMEAN(W)"]
            self.assert_near(mean, (n + 1) / 2, 0.03)
            self.assert_near(deviation ** 2, (n * n - 1) / 12, 0.06)

    def test_activities_pre_empt_as_aggregates_do(self):
        """Each class has the load 0.3."""
        got = self.measures("RESOURCE R=1\nPROCESS LOW RATE=0.3\nACTIVITY A USE=R DELAY=EXPON(1)\nEND\nPROCESS HIGH RATE=0.3\n"
                            "ACTIVITY B USE=R DELAY=EXPON(1) PRIORITY=1 PREEMPT=1\nEND\nC LENGTH=4E5\n")
        self.assert_near(got["SOJOURN(HIGH)"], 1 / 0.7, 0.02)
        self.assert_near(got["SOJOURN(LOW)"], 1 / 0.28, 0.04)

    def test_many_machines_share_fitters(self):
        """So many wait on lists. With 8 machines, 2 fitters and a load of 1/4 each, n are down in proportion to these weights."""
        weights = [math.prod((8 - k) / 4 / min(k + 1, 2) for k in range(n)) for n in range(9)]
        got = self.measures("RESOURCE F=2\nC LENGTH=1E5\n" + "".join(
            f"AGGREGATE M{i}\nSERVE\nFAIL UPTIME=EXPON(4) REPAIR=EXPON(1) USE=F\nEND\nLINK ENV->M{i}->ENV\n" for i in range(8)))
        self.assert_near(sum(got[f"BROKEN(M{i})"] for i in range(8)), sum(n * w for n, w in enumerate(weights)) / sum(weights), 0.02)


def call_centre_day(chance):
    """Returns the service level and the share that hung up. An agent who is not needed any more finishes the call in hand."""
    calls, agents = (30, 90, 150, 120, 45), (3, 7, 11, 9, 4)
    arrivals, time = [], 0
    while (time := time + chance.expovariate(max(calls) / 60)) < 600:
        if chance.random() < calls[int(time // 120)] / max(calls):
            arrivals.append(time)
    ends, waits, earliest = [], [], 0
    for arrival in arrivals:
        start = max(arrival, earliest)
        while True:
            while ends and ends[0] <= start:
                heapq.heappop(ends)
            period = min(4, int(start // 120))
            if len(ends) < agents[period]:
                break
            start = min(ends[0], 120 * (period + 1) if period < 4 else math.inf)
        earliest = start
        if start - arrival <= chance.expovariate(1 / 3):
            waits.append(start - arrival)
            heapq.heappush(ends, start + chance.expovariate(1 / 4))
    return sum(wait <= 1 / 3 for wait in waits) / len(waits), 1 - len(waits) / len(arrivals)


def reserve_channel_moves(main, up, reserve):
    """The rates and targets of a Markov chain. While the main channel is down, only its three places can be filled."""
    spilt = min(reserve + 1, 2)
    yield 1 / 9, (main + 1, up, reserve) if main < 3 + up else (main, up, spilt)
    yield (1 / 200, (max(main - 1, 0), 0, spilt if main else reserve)) if up else (1 / 23, (main, 1, reserve))
    if up and main:
        yield 1 / 7, (main - 1, up, reserve)
    if reserve:
        yield 1 / 15, (main, up, reserve - 1)


class Examples(Course):
    def test_call_centre(self):
        chance = random.Random(1)
        days = [call_centre_day(chance) for _ in range(300)]
        got = self.statistics_of(EXAMPLES / "call-centre.imt", "--runs", "1000")
        for name, values in zip(("SERVICE", "HUNG_UP"), zip(*days)):
            self.assertAlmostEqual(got[name][0], statistics.fmean(values), delta=4 * statistics.stdev(values) / math.sqrt(230))

    def test_bank(self):
        """No teller is idle while a guest waits, so the mean wait is that of Erlang's C."""
        load, tellers = 0.9 * 4.5, 5
        all_busy = load ** tellers / math.factorial(tellers) / (1 - load / tellers)
        delayed = all_busy / (all_busy + sum(load ** n / math.factorial(n) for n in range(tellers)))
        got = self.last_row(EXAMPLES / "bank.imt", "--until", "600000")
        self.assert_near(got["QWAIT(GUEST)"], delayed * 4.5 / (tellers - load), 0.04)

    def test_fitter(self):
        """This is the machine-repairman model. Work of the length d that restarts needs 20(exp(d/20)-1) of uptime, and
        of the attempts that a breakdown would spoil, exp(-d/20) succeed."""
        weights = [math.perm(3, n) / 4 ** n for n in range(4)]
        broken = sum(n * w for n, w in enumerate(weights)) / sum(weights) / 3
        got = self.last_row(EXAMPLES / "fitter.imt", "--until", "2E6")
        self.assert_near(got["UTIL(FITTER)"], 1 - 1 / sum(weights), 0.01)
        self.assert_near(got["SERVED(LATHE)"], 2e6 * (1 - broken), 0.01)
        self.assert_near(got["SERVED(FURNACE)"], 2e6 * (1 - broken) / (20 * math.expm1(8 / 20)), 0.01)
        self.assert_near(got["LOST(PRESS)"] / got["SERVED(PRESS)"], math.expm1(2 / 20), 0.02)

    def test_reserve_channel(self):
        chances = {(0, 1, 0): 1.0}
        for _ in range(3000):
            later = dict(chances)
            for state, chance in chances.items():
                for rate, target in reserve_channel_moves(*state):
                    later[state] -= rate * chance
                    later[target] = later.get(target, 0) + rate * chance
            chances = later
        delivered = sum(p * ((up and main > 0) / 7 + (reserve > 0) / 15) for (main, up, reserve), p in chances.items())
        got = self.last_row(EXAMPLES / "reserve-channel.imt", "--set", "СООБЩЕНИЙ=1E6")
        self.assert_near(got["ПОТЕРИ"], 1 - 9 * delivered, 0.03)
        self.assert_near(got["UTIL(РЕЗЕРВНЫЙ)"], sum(p for state, p in chances.items() if state[2]), 0.02)


def process(clauses, rest=""):
    return f"RESOURCE R=2, BAY(2)=1\nPROCESS P INTERVAL=1 COUNT=3\nACTIVITY A {clauses}\nEND\n{rest}\n"


def desk(head, operation, rest="", source="INTERVAL=1 COUNT=9"):
    return f"SOURCE {source}\n" + DESK.format(head, operation) + rest + "\n"


ERRORS = [
    (desk("CAPACITY=1", "BATCH=3"), "CAPACITY) of A is too small"),
    (desk("CAPACITY=N", "BATCH=3", "C N=1"), "capacity of at least 2"),
    (process("CAPACITY=0 BATCH=2"), "CAPACITY) of A is too small"),
    (desk("", "", source="RATE=1 INTERVAL=1"), "INTERVAL or RATE, and not both"),
    (desk("", "", source="RATE=-1"), "RATE of ENV must be at least 0"),
    (desk("", "", "C DT=1", source="RATE=2-TIME"), "is negative, -1, at time 3"),
    (desk("", "", source="RATE=1 UNTIL=SERVED(A)>3"), "UNTIL takes a time that is known at the start"),
    (desk("", "MATCH=1"), "SERVE has no clause MATCH"),
    (desk("", "HOLD=R", "RESOURCE R=1"), "SERVE has no clause HOLD"),
    (desk("", "PATIENCE=1 ELSE=2"), "the output A(2) has no channel"),
    (desk("", "\nFAIL UPTIME=1 REPAIR=1 WORK=SCRAP"), "WORK must be one of these words: RESUME, RESTART, LOSE"),
    (desk("", "\nFAIL UPTIME=1 REPAIR=1 USE=2*R", "RESOURCE R=1"), "its USE takes more units of R"),
    (desk("", "\nFAIL UPTIME=1 REPAIR=1\nTALLY W=WAITED()"), "this reads a signal"),
    (desk("", "", "FINISH AGE()>1"), "this reads a signal"),
    (desk("", "", source="COUNT=1\nONSTART TYPE=1"), "ONSTART must follow an operation"),
    (desk("", "DELAY(2)=1"), "the clause DELAY takes no subscripts"),
    (desk("", "\nTALLY W(1)=1"), "W is not an array"),
    (desk("", "\nTALLY A=1"), "A is"),
    (desk("", "\nTALLY W=1", "PRINT QLEN(W)"), "a tally is read by"),
    (desk("", "", "PRINT TCOUNT(A)"), "TCOUNT takes a tally"),
    (desk("", "", "PRINT PERCENTILE(A,101)"), "from 0 to 100"),
    (desk("", "", "PRINT QMAX(ENV)"), "QMAX takes an aggregate, an activity"),
    (desk("", "", "PRINT TMEAN(A)"), "TMEAN takes a tally"),
    (desk("CAPACITY=1", "BATCH=4", source="INTERVAL=1 BATCH=2"), "is too small"),
    (desk("CAPACITY=0 FULL=BLOCK", "USE=BERNOULLI(0.5)*R", "RESOURCE R=1"), "USE cannot be random"),
    (desk("", "", "FINISH 100"), "FINISH takes a condition"),
    (desk("", "CAPACITY=1"), "it belongs on the line of AGGREGATE"),
    (desk("", "\nTALLY AGE()"), "written like this: TALLY A=AGE()"),
    (desk("", "", source="RATE=1 START=8 UNTIL=4"), "UNTIL is before START"),
    (process("USE=R,BAY(1) DELAY=1"), "stands in brackets"),
    (process("USE=BAY(1) DELAY=9 CAPACITY=0 ELSE=A"), "(ELSE) sends a signal on at once"),
    (process("", "PRINT DOWN(A)"), "DOWN takes an aggregate"),
    (process("FREE=R"), "FREE names R, which no activity takes with HOLD"),
    (process("PRIORITY=1 PREEMPT=1"), "PREEMPT in A needs the clause USE"),
    (process("HOLD=3*R"), "its HOLD takes more units of R"),
    (process("USE=SERIAL()*R"), "A needs 3 of R at time 3, but that has only 2"),
    (process("USE=1.5*R"), "a quantity in USE must be a whole number"),
    (process("USE=SERIAL()/2*R"), "asks for 0.5 units"),
    (process("USE=2/R"), "USE takes a name"),
    (process("USE=R(2)"), "to ask for several of a kind, write 2*R"),
    (process("USE=BAY"), "BAY is an array, and USE must say which"),
    (process("USE=BAY(3)"), "the subscript 3 of BAY is out of the range"),
    (process("\nSET N(SERIAL())=1", "MEMORY N(2)=0"), "the index 3 is out of range"),
    (process("", "RESOURCE S(3)=1/2"), "the number of elements in S is 3"),
    (process("", "RESOURCE S(2,2)=1"), "S takes one whole number"),
    (process("", "RESOURCE S(1E9)=1"), "from 1 to 100000"),
    ("TYPE X, Y, Z\nSOURCE X COUNT=1\nAGGREGATE A\nASSEMBLE Z FROM=(X,Y) MATCH=1\nASSEMBLE Y FROM=(X,Z)\nEND\nLINK ENV->A->ENV\n",
     "shares the part X with another, so it cannot have this MATCH"),
    ("A X.K=TIME\nFINISH X.K>3\n", "this model has none"),
]

WARNINGS = [
    (desk("", "", "A M.K=1+TIME\nC DT=1", source="INTERVAL=EXPON(M.K) COUNT=3"), "write RATE="),
    (desk("", "", "A M.K=2*N\nC N=1", source="INTERVAL=EXPON(M.K) COUNT=3"), None),
    (desk("", "", "A M.K=1+TIME\nC DT=1", source="INTERVAL=M.K COUNT=3"), None),
    (desk("SERVERS=2", "WHEN=N>0\nSET N=N-1", "MEMORY N=99"), "write ONSTART in place of SET"),
    (desk("", "WHEN=N>0\nSET N=N-1", "MEMORY N=99"), None),
    (process("USE=BAY(1) WHEN=N>0\nSET N=N-1", "MEMORY N=99"), None),
    (process("DELAY=X.K", "A X.K=TIME"), "gives no step DT"),
    (process("LEAVE=WAITED()>0.5"), "gives no step DT"),
    (process("DELAY=TIME/9+AGE()"), None),
    (process("WHEN=TIME>0.5", "C DT=1"), None),
    (process("ELSE=0"), "ELSE has no effect"),
    (process("LEAVE=5"), "write PATIENCE"),
    (process("HOLD=R\nACTIVITY B USE=2*R"), "need not ask for again"),
    (process("HOLD=R DELAY=1", "PROCESS Q COUNT=1\nACTIVITY B USE=R PRIORITY=1 PREEMPT=1\nEND"),
     "cannot take R from those that have it by HOLD"),
    (desk("FULL=BLOCK", ""), "FULL has no effect"),
    (desk("", "DELAY=0.25", source="COUNT=1"), "lowers the loads"),
    (desk("OVERTIME=0", ""), "OVERTIME has no effect"),
    (process("", "PRINT PERCENTILE(A,0.9)"), "write 90"),
    (desk("CAPACITY=0", "BATCH=3", source="INTERVAL=1 BATCH=3 COUNT=9"), None),
]


class Messages(Case):
    def test_what_cannot_work(self):
        for text, message in ERRORS:
            with self.subTest(message):
                self.assertIn(message, self.imitak("run", self.write("m.imt", text), status=1).stderr)

    def test_what_was_probably_not_meant(self):
        for text, message in WARNINGS:
            with self.subTest(text):
                said = self.imitak("run", self.write("m.imt", text)).stderr
                self.assertIn(message, said) if message else self.assertEqual(said, "")


class ForPeople(Case):
    def test_a_scheme_with_no_step_shows_its_last_row(self):
        model = self.write("m.imt", desk("", "DELAY=3", "PRINT SERVED(A)"))
        self.assertRegex(self.imitak("run", model).stdout, r"^TIME +SERVED\(A\)\n +28 +9\n\nSummary")
        self.assertEqual(len(rows(self.imitak("run", model, "--format", "csv").stdout)), 29)
        self.assertRegex(self.imitak("run", model, "--every", "14").stdout, r"\n +14 +4\n")
        self.assertEqual(self.imitak("study", model, "--runs", "2").stdout.count("SERVED(A)"), 1)
        self.assertEqual(len(rows(self.imitak("study", model, "--runs", "2", "--format", "csv").stdout)), 29)

    def test_a_study_has_a_row_for_each_object(self):
        """The parts wait 0, 2, 4... or nothing."""
        model = self.write("m.imt", desk("SERVERS=N", "DELAY=3\nTALLY W=WAITED()", "C N=1"))
        shown = self.imitak("study", model, "--runs", "3", "--vary", "N=1/3").stdout
        self.assertRegex(shown, r"\n1 +A +9 +0 +11 +0 +8 +0 .*\n(.*\n)+3 +A +9 +0 +3 +0 +0 +0 (.*\n)+1 +W +9 +8 +0 ")
        self.assertLess(len(shown.splitlines()), 20)
        self.assertIn("QWAIT(A)", self.imitak("study", model, "--runs", "3", "--format", "csv").stdout)

    def test_the_queue_of_an_array(self):
        model = self.write("m.imt", process("USE=BAY(1+(SERIAL()==2)) DELAY=9"))
        shown = self.imitak("repl", model, stdin=":run 4\n:queue BAY\n:queue BAY(2)\n").stdout
        self.assertEqual(re.findall(r"(1 waits|Nothing waits) in (BAY...)", shown),
                         [("1 waits", "BAY(1)"), ("Nothing waits", "BAY(2)"), ("Nothing waits", "BAY(2)")])

    @needs("dot")
    def test_diagrams(self):
        bank = self.imitak("diagram", EXAMPLES / "bank.imt", "--around", "TELLER").stdout
        self.assertEqual(bank.count("TELLER(1:5)"), 1)
        self.assertIn("if lost: CHOOSE", bank)
        self.assertIn("shape=note", self.imitak("diagram", EXAMPLES / "call-centre.imt").stdout)
        self.assertEqual(self.imitak("diagram", EXAMPLES / "fitter.imt").stdout.count("dotted"), 3)
