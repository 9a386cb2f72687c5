"""The laws that any scheme must obey, on seeded random ones, and random processes against a naive simulator."""
import json
import math
import random

from support import Case, rows

UNITS = {"HAND": 2, "CRANE": 1, "BAY(1)": 1, "BAY(2)": 2}
PREAMBLE = ["RESOURCE HAND=2, CRANE=1, BAY(2)=1/2", "ATTRIBUTE NO, SIDE", "MEMORY BEGUN=0"]
MARKS = "SET NO=SERIAL(), SIDE=1+BERNOULLI(0.5)"
USES = ["", "", "USE=HAND", "USE=(HAND,CRANE)", "USE=SIDE*HAND", "USE=BAY(SIDE)"]
DELAYS = ["0", "1", "EXPON(1)", "UNIFORM(0,3)"]
GATES = ["", "", "", "WHEN=MOD(TIME,7)>2", "WHEN=MOD(TIME+NO,3)>=1", "WHEN=BERNOULLI(0.7)"]
LOSSES = ["", "PATIENCE=EXPON(4)", "LEAVE=WAITED()>3", "LEAVE=MOD(BEGUN,9)==8"]


def arrivals(chance, finite):
    timing = chance.choice(["INTERVAL=EXPON(3)", "INTERVAL=2", "RATE=IF(MOD(TIME,20)<10,0.7,0)"])
    return f"{timing} BATCH={chance.randint(1, 2)} " + (chance.choice(["COUNT=60", "UNTIL=100"]) if finite else "")


def random_aggregate(chance, finite, loops):
    """Returns the clauses of the aggregate, those of its operation, and its FAIL."""
    head = [chance.choice(["SERVERS=1", "SERVERS=2", "SERVERS=3", "SERVERS=2-(MOD(TIME,9)>5) OVERTIME=0"]),
            chance.choice(["", "DISCIPLINE=LIFO", "DISCIPLINE=RANDOM"]),
            chance.choice(["", "", "PRIORITY=TYPE()", "PRIORITY=RAND() PREEMPT=1"])]
    work = [f"DELAY={chance.choice(DELAYS)}", chance.choice(USES), chance.choice(GATES)]
    failure = ["FAIL UPTIME=" + chance.choice(["EXPON(20)", "9"]), "REPAIR=2", chance.choice(["", "USE=CRANE", "USE=HAND"]),
               "WORK=" + chance.choice(["RESUME", "RESTART"] + ([] if finite else ["LOSE"]))]
    if not finite:
        limits = ["", "CAPACITY=2", "CAPACITY=0"] + ([] if loops else ["CAPACITY=1 FULL=BLOCK", "CAPACITY=0 FULL=BLOCK"])
        head.append(limit := chance.choice(limits))
        work += [chance.choice(LOSSES), chance.choice(["", "", "" if "=0" in limit else "BATCH=2"]), chance.choice(["", "ELSE=0"])]
    return head, work, chance.choice(["", " ".join(failure)])


def random_line(chance, finite):
    """A line of aggregates, some of which send signals back. Blocking goes only with no way back, to keep off deadlocks."""
    count, loops = chance.randint(1, 5), chance.random() < 0.5
    lines = ["TYPE X, Y"] + [f"SOURCE {kind} {arrivals(chance, finite)}\n{MARKS}" for kind in "XY"]
    for i in range(count):
        head, work, failure = random_aggregate(chance, finite, loops)
        way = chance.choice(["1", "1", "IF(BERNOULLI(0.1),0,1)"] + (["IF(BERNOULLI(0.2),2,1)"] if loops else []))
        joins = not finite and "=0" not in head[-1] and "BATCH=2" not in work and chance.random() < 0.25
        operation = "ASSEMBLE X FROM=(X,Y) " + chance.choice(["", "MATCH=SIDE"]) if joins else "SERVE"
        lines += [f"AGGREGATE A{i} " + " ".join(head), f"{operation} OUTPUT={way} " + " ".join(work),
                  chance.choice(["", "ONSTART BEGUN=BEGUN+1"]), f"TALLY W{i}=WAITED()", failure, "END",
                  f"LINK A{i}(1)->" + (f"A{i + 1}" if i + 1 < count else "ENV")]
        if "2,1" in way:
            lines.append(f"LINK A{i}(2)->A{chance.randint(0, i)}")
    return lines + ["LINK ENV(1)->A0"] + (["LINK ENV(1)->A1"] if count > 1 and chance.random() < 0.3 else [])


def random_processes(chance, finite):
    """Only the first activity holds a resource, and no other takes that one, to keep off deadlocks."""
    lines, number = ["RESOURCE PALLET=3"], 0
    for process in "PQ":
        lines += [f"PROCESS {process} {arrivals(chance, finite)}", MARKS]
        holds, count = chance.random() < 0.5, chance.randint(1, 3)
        for i in range(count):
            use = chance.choice(USES)
            work = [f"DELAY={chance.choice(DELAYS)}", use, chance.choice(GATES), "HOLD=PALLET" if holds and i == 0 else "",
                    "FREE=PALLET" if holds and i == 1 else "",
                    chance.choice(["", "PRIORITY=SIDE", "PRIORITY=RAND() PREEMPT=1" if use else ""])]
            if not finite:
                work += [chance.choice(["", "CAPACITY=1", "CAPACITY=2"]), chance.choice(LOSSES),
                         chance.choice(["", "", "BATCH=2"]), chance.choice(["", "ELSE=0"])]
            lines += [f"ACTIVITY A{number} " + " ".join(work), chance.choice(["", "ONSTART BEGUN=BEGUN+1"]),
                      f"TALLY W{number}=WAITED()"]
            number += 1
        lines.append("END")
    return lines


def random_scheme(seed, finite):
    chance = random.Random(seed)
    lines = PREAMBLE + (random_processes if seed % 3 == 2 else random_line)(chance, finite)
    return "\n".join(lines) + ("\nC DT=0.5\n" if finite else "\nC DT=0.5, LENGTH=200\n")


def statement_of(text, node):
    """The lines that give the clauses of an aggregate or an activity."""
    start = text.index(f" {node} ")
    return text[start:text.index("TALLY", start)]


class Laws(Case):
    seeds = range(90)

    def report(self, text, *arguments):
        done = self.imitak("run", self.write("m.imt", text), "--format", "json", *arguments, status=None)
        self.assertEqual(done.returncode, 0, done.stderr + text)
        [run] = json.loads(done.stdout)["runs"]
        run["nodes"] = [row for row in run["summary"] if row["OBJECT"].startswith("A") and not row.get("TYPE")]
        return run

    def test_signals_balance(self):
        """The counts are checked against those that the nodes keep by themselves."""
        for seed in self.seeds:
            text = random_scheme(seed, finite=False)
            run = self.report(text, "--clock", "step" if seed % 4 == 0 else "event")
            [b] = run["balance"]
            self.assertEqual(b["ENTERED"] + b["COPIED"],
                             b["LEFT"] + b["LOST"] + b["ABSORBED"] + b["ASSEMBLED"] + b["INSIDE"], text)
            lost = sum(row["LOST"] for row in run["nodes"] if "ELSE" not in statement_of(text, row["OBJECT"]))
            self.assertEqual(lost, b["LOST"], text)
            present = sum(row["QLEN"] + row["BUSY"] for row in run["nodes"])
            self.assertLessEqual(present, b["INSIDE"], text)
            if not any(word in text for word in ("BLOCK", "FAIL")) and not any(
                    "BATCH" in statement_of(text, row["OBJECT"]) for row in run["nodes"]):
                self.assertEqual(present, b["INSIDE"], text)

    def test_littles_law(self):
        """It is exact for a run that starts and ends empty, at nodes, processes and resources alike."""
        for seed in self.seeds:
            text = random_scheme(seed, finite=True)
            run = self.report(text)
            self.assertEqual(run["balance"][0]["INSIDE"], 0, text)
            for row in run["summary"]:
                if row["OBJECT"] != "ENV" and not (row["OBJECT"] in UNITS and "REPAIR=2 USE" in text and not row["TYPE"]):
                    self.assertTrue(math.isclose(row["QMEAN"] * run["rows"][0][0], row["QWAIT"] * row["SERVED"],
                                                 rel_tol=1e-9, abs_tol=1e-9), f"{row}\n{text}")
            for node, tally in zip(run["nodes"], run["tallies"]):
                self.assertEqual(tally["TCOUNT"], node["SERVED"], text)
                self.assertAlmostEqual(tally["TMEAN"], node["QWAIT"], 9, text)

    def test_no_queue_is_above_its_capacity(self):
        """Interrupted work needs no place, so nodes that can have any are passed over."""
        checked = 0
        for seed in self.seeds:
            text = random_scheme(seed, finite=False)
            for row in self.report(text, "--clock", "step" if seed % 4 == 0 else "event")["nodes"]:
                own = statement_of(text, row["OBJECT"])
                robbed = "USE" in own and ("REPAIR=2 USE" in text or ("ACTIVITY" in text and "PREEMPT" in text))
                if "CAPACITY" in own and not robbed and "PREEMPT" not in own and "OVERTIME" not in own:
                    self.assertLessEqual(row["QMAX"], int(own.split("CAPACITY=")[1][0]), f"{row}\n{text}")
                    checked += 1
        self.assertGreater(checked, len(self.seeds) / 2)

    def test_no_queue_is_above_its_capacity_when_events_coincide(self):
        for seed in range(40):
            chance = random.Random(seed)
            capacities = [chance.randrange(3) for _ in range(3)]
            lines = ["SOURCE INTERVAL=1 BATCH=3", "AGGREGATE FEED SERVERS=9", "SERVE DELAY=1+BINOMIAL(2,0.5)", "END"]
            for i, capacity in enumerate(capacities):
                order = chance.choice(["", "DISCIPLINE=LIFO", "DISCIPLINE=RANDOM", "PRIORITY=RAND()", "PRIORITY=SERIAL()"])
                work = chance.choice(["DELAY=0", "DELAY=1", "DELAY=BINOMIAL(3,0.5)", "DELAY=2 LEAVE=MOD(SERIAL(),3)==0"])
                lines += [f"AGGREGATE A{i} SERVERS={chance.randint(1, 4)} CAPACITY={capacity} {order}",
                          "FULL=BLOCK" if i and chance.random() < 0.3 else "", f"SERVE {work}", "END"]
            text = "\n".join(lines).replace("\nFULL", " FULL") + "\nLINK ENV->FEED->A0->A1->A2->ENV\nC LENGTH=100\n"
            for row, capacity in zip(self.report(text)["nodes"], capacities, strict=True):
                self.assertLessEqual(row["QMAX"], capacity, f"{row}\n{text}")

    def test_no_resource_is_above_its_size(self):
        """With the step clock every event is at a step, so the rows show every state that lasts."""
        for seed in self.seeds:
            text = random_scheme(seed, finite=False) + "PRINT " + ",".join(f"BUSY({name})" for name in UNITS) + "\n"
            for row in self.report(text, "--clock", "step")["rows"]:
                self.assertTrue(all(0 <= busy <= size for busy, size in zip(row[1:], UNITS.values())), f"{row}\n{text}")

    def test_leaping_changes_nothing(self):
        """An equation makes the clock take every step."""
        for seed in range(30):
            text = random_scheme(seed, finite=seed % 2)
            leaping, stepping = self.report(text), self.report(text + "A CLOCK.K=TIME\n")
            for key in "summary", "tallies", "balance":
                self.assertEqual(leaping[key], stepping[key], text)

    def test_going_back_changes_nothing(self):
        for seed in range(15):
            self.write("m.imt", random_scheme(seed, finite=False))
            show = ":queue ENV\nQWAIT(ENV)\nQMEAN(HAND)\nPERCENTILE(W0,70)\nPERCENTILE(A0,90)\nBEGUN\n"
            straight = self.imitak("repl", "m.imt", stdin=":step 300\n" + show).stdout
            back = self.imitak("repl", "m.imt", stdin=":step 350\n:back 250\n:next 3\n:run 150\n" + show).stdout
            self.assertEqual(straight.splitlines()[-5:], back.splitlines()[-5:], seed)

    def test_conversion_changes_nothing(self):
        for seed in range(15):
            text = random_scheme(seed, finite=False)
            want = self.report(text)["summary"]
            self.imitak("convert", "m.imt", "-o", "m.dyn")
            again = self.report(self.imitak("convert", "m.dyn", "--to", "imt").stdout)["summary"]
            self.assertEqual([list(row.values())[1:] for row in again], [list(row.values())[1:] for row in want], text)


class NaiveShop:
    """Jobs of one activity each. It keeps plain lists, and looks at all of them whenever anything happens."""

    def __init__(self, jobs, sizes):
        self.jobs, self.sizes, self.now = jobs, sizes, 0
        self.waiting, self.working, self.ends = [], [], {}
        self.short = dict.fromkeys(sizes, 0.0)

    def free(self, resource, without=()):
        return self.sizes[resource] - sum(job["needs"].get(resource, 0) for job in self.working if job not in without)

    def victims_for(self, job):
        """None if the job cannot start."""
        victims = []
        for resource, units in job["needs"].items():
            rivals = [other for other in reversed(self.working) if resource in other["needs"] and job["preempts"]
                      and other["priority"] < job["priority"] and other not in victims]
            rivals.sort(key=lambda other: other["priority"])
            while self.free(resource, victims) < units and rivals:
                victims.append(rivals.pop(0))
            if self.free(resource, victims) < units:
                return None
        return victims

    def start_one(self):
        for job in sorted(self.waiting, key=lambda job: (-job["priority"], job["arrival"])):
            if (victims := self.victims_for(job)) is not None:
                self.working = [other for other in self.working if other not in victims] + [job]
                self.waiting = [other for other in self.waiting if other is not job] + victims
                job["deadline"] = math.inf
                return True
        return False

    def run(self):
        coming = sorted(self.jobs, key=lambda job: job["arrival"])
        while coming or self.waiting or self.working:
            time = min([job["arrival"] for job in coming[:1]] + [self.now + job["work"] for job in self.working]
                       + [job["deadline"] for job in self.waiting])
            for resource in self.short:
                self.short[resource] += (time - self.now) * sum(
                    job["needs"].get(resource, 0) > self.free(resource) for job in self.waiting)
            for job in self.working:
                job["work"] -= time - self.now
                self.ends[job["name"]] = time
            self.now = time
            self.working = [job for job in self.working if job["work"] > 1e-9]
            if coming and coming[0]["arrival"] == time:
                self.waiting.append(coming.pop(0))
            while self.start_one():
                pass
            self.waiting = [job for job in self.waiting if job["deadline"] > time]


class Naive(Case):
    def test_jobs_that_compete_and_pre_empt(self):
        """Times are drawn from a continuum, so that no two events coincide."""
        sizes = {"R": 3, "S": 2, "U": 1}
        for seed in range(40):
            chance, jobs, text = random.Random(seed), [], "RESOURCE R=3, S=2, U=1\nC LENGTH=1000, ONE=1\n"
            for i in range(25):
                needs = {name: chance.randint(1, sizes[name]) for name in chance.sample(sorted(sizes), chance.randint(1, 2))}
                arrival, patience = chance.uniform(0, 20), chance.choice([500, chance.uniform(0, 9)])
                job = {"name": f"P{i}", "needs": needs, "arrival": arrival, "deadline": arrival + patience,
                       "work": chance.uniform(0, 3), "priority": chance.randint(0, 3), "preempts": seed % 2 and chance.randint(0, 1)}
                use = ",".join(f"{units}*{chance.choice(['', 'ONE*'])}{name}" for name, units in needs.items())
                text += (f"PROCESS P{i} COUNT=1 START={arrival}\nACTIVITY A{i} USE=({use}) DELAY={job['work']} "
                         f"PATIENCE={patience} PRIORITY={job['priority']} PREEMPT={job['preempts']}\nEND\n")
                jobs.append(job)
            shop = NaiveShop(jobs, sizes)
            shop.run()
            [got] = rows(self.imitak("run", self.write("m.imt", text), "--format", "csv").stdout)
            for job in jobs:
                stay = shop.ends.get(job["name"], job["arrival"]) - job["arrival"]
                self.assertAlmostEqual(float(got[f"SOJOURN({job['name']})"]), stay, 6, text)
            for resource, area in shop.short.items():
                self.assertAlmostEqual(1000 * float(got[f"QMEAN({resource})"]), area, 6, text)
