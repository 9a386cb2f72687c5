"""Named ranges against plain dictionaries, their mistakes, and their labels in each command."""
import itertools
import json
import random

from support import Case, rows

REGIONS = "RANGE REGION=NORTH,SOUTH,WEST\nRANGE COAST=WEST,NORTH\nRANGE GOODS=FOOD,FUEL\nC PRICE(REGION)=1/2/3\nC LENGTH=0\n"
TRADE = REGIONS + "A COST.K(REGION)=PRICE(REGION)*10\n"


def random_model(chance):
    """A model with scattered subranges, a mapping and exceptions, and the value of each of its columns."""
    towns, goods = [f"T{i}" for i in range(chance.randint(2, 7))], [f"G{i}" for i in range(chance.randint(2, 4))]
    some, few = (chance.sample(labels, chance.randint(1, len(labels) - 1)) for labels in (towns, goods))
    made = {town: chance.choice(goods) for town in towns}
    sales = {pair: chance.randint(1, 99) for pair in itertools.product(towns, goods)}
    weight = {town: chance.randint(1, 9) for town in some}
    lines = [f"RANGE TOWN=T0:{towns[-1]}", f"RANGE GOODS={','.join(goods)}", f"RANGE SOME={','.join(some)}", f"RANGE FEW={','.join(few)}",
             "RANGE REST=TOWN EXCEPT SOME", "RANGE OTHER=TOWN", f"RANGE MADE={','.join(made.values())} -> TOWN",
             "C SALES(TOWN,GOODS)=" + "/".join(map(str, sales.values())), "C WEIGHT(SOME)=" + "/".join(map(str, weight.values())),
             "A OWN.K(SOME)=SALES(SOME,MADE)*WEIGHT(SOME)\nA OWN.K(REST)=-REST",
             "A TAX.K(TOWN,GOODS) EXCEPT (SOME,FEW)=SALES(TOWN,GOODS)+OWN.K(TOWN)",
             "A SUMS.K(FEW)=SUM(WEIGHT(SOME!)*SALES(SOME!,FEW))", "A ALL.K=SUM(SALES(REST!,FEW!))",
             "A MAKERS.K(GOODS)=SUM(SALES(TOWN!,GOODS)*(MADE==GOODS))", "A SHARE.K(SOME)=WEIGHT(SOME)/SUM(WEIGHT(SOME!))",
             "A RUNNING.K(SOME)=CUMSUM(WEIGHT)*OWN.K(SOME)", "A BEST.K=ARGMAX(OWN.K(SOME!))", "A OTHERS.K(TOWN)=SUM((OTHER!==TOWN)*OTHER!)",
             "A GAP.K(SOME,OTHER)=OWN.K(SOME)-OWN.K(OTHER)+(SOME==OTHER)", "C LENGTH=0"]
    chance.shuffle(lines)
    own = {t: sales[t, made[t]] * weight[t] if t in some else -1 - towns.index(t) for t in towns}
    expected = {"TIME": 0, "ALL": sum(sales[t, g] for t in towns if t not in some for g in few)}
    expected |= {f"OWN({t})": own[t] for t in towns}
    expected |= {f"TAX({t},{g})": sales[t, g] + own[t] for t, g in sales if not (t in some and g in few)}
    expected |= {f"SUMS({g})": sum(weight[t] * sales[t, g] for t in some) for g in few}
    expected |= {f"MAKERS({g})": sum(sales[t, g] for t in towns if made[t] == g) for g in goods}
    expected |= {f"SHARE({t})": weight[t] / sum(weight.values()) for t in some}
    expected |= {f"RUNNING({t})": total * own[t] for t, total in zip(some, itertools.accumulate(weight.values()))}
    expected |= {"BEST": towns.index(max(some, key=own.get)) + 1} | {f"OTHERS({t})": i for i, t in enumerate(towns, 1)}
    expected |= {f"GAP({a},{b})": own[a] - own[b] + (a == b) for a in some for b in towns}
    return "\n".join(lines) + "\n", expected


class RangeCase(Case):
    def first_row(self, text, *arguments, name="m.imt"):
        done = self.imitak("run", self.write(name, text), "--format", "csv", *arguments)
        return {title: float(value) for title, value in rows(done.stdout)[0].items()}


class Values(RangeCase):
    def test_random_models_agree_with_dictionaries(self):
        for seed in range(60):
            text, expected = random_model(random.Random(seed))
            self.assertEqual(self.first_row(text), expected, text)

    def test_they_survive_conversion(self):
        for seed in range(10):
            text, expected = random_model(random.Random(seed))
            cards = self.imitak("convert", self.write("m.imt", text), "--to", "dynamo").stdout
            self.assertEqual(self.first_row(cards, name="m.dyn"), expected, cards)
            self.assertEqual(self.first_row(self.imitak("convert", "m.dyn", "--to", "imt").stdout), expected, cards)

    def test_a_long_range_and_its_subrange_stay_loops(self):
        text = "RANGE CELL=C1:C400000\nRANGE INNER=C2:C399999\nA X.K(CELL)=CELL\nA Y.K(INNER)=2*X.K(INNER)\nC LENGTH=0\n"
        self.assertEqual(self.first_row(text, "--print", "SUM(Y.K)")["SUM(Y.K)"], 399999 * 400000 - 2)

    def test_a_share_of_a_scattered_total_is_gathered_once(self):
        odd = ",".join(f"C{i}" for i in range(1, 4000, 2))
        text = f"RANGE CELL=C1:C4000\nRANGE ODD={odd}\nC P(CELL)=CELL, LENGTH=0\nA X.K(ODD)=P(ODD)/SUM(P(ODD!))\nPRINT X(C3)\n"
        self.assertEqual(self.first_row(text)["X(C3)"], 3 / 2000**2)

    def test_each_element_draws_for_its_own_total(self):
        for draw in "UNIFORM(0,1)", "LUCK(1)":
            text = ("MACRO LUCK(TOP)\nA LUCK.K=UNIFORM(0,TOP)\nEND\nRANGE R=A1:A6\nRANGE S=A3,A1\nC W(R)=1, LENGTH=0\n"
                    f"A V.K(R) EXCEPT A2=SUM({draw}*W(S!))\nPRINT V\n")
            self.assertEqual(len(set(self.first_row(text).values())), 6, draw)

    def test_labels_pass_through_any_argument(self):
        for call in "MAX(Q,U)", "MAX(U,Q)", "IF(U>0,Q,U)", "LIMIT(Q,0,9*U)":
            self.assertEqual(self.first_row(REGIONS + f"C Q(COAST)=9/1\nT U=1/1\nA X.K=ARGMAX({call})\n")["X"], 3, call)

    def test_the_full_range_does_not_depend_on_the_order(self):
        for first in "RANGE BACK=A3,A2,A1\nRANGE AGE=A1:A3", "RANGE BACK=A3,A2,A1 -> AGE\nRANGE AGE=A1,A2,A3":
            self.assertEqual(self.first_row(first + "\nA X.K(AGE)=AGE\nC LENGTH=0\n"), {"TIME": 0, "X(A1)": 1, "X(A2)": 2, "X(A3)": 3})

    def test_whole_arrays_pair_with_ranges(self):
        self.write("p.csv", "food,fuel\n4,5\n6,7\n")
        text = TRADE + 'C FEE(COAST,GOODS)=XLREAD("p.csv","A2:B3"), W(COAST)=2/4\nA USE.K(GOODS)=MATMUL(W,FEE)\n'
        self.assertEqual(self.first_row(text, "--print", "USE,COST(COAST)/W,SUM(PRICE(COAST!)*W)"),
                         {"TIME": 0, "USE(FOOD)": 32, "USE(FUEL)": 38, "COST(WEST)/W": 15, "COST(NORTH)/W": 2.5,
                          "SUM(PRICE(COAST!)*W)": 10})

    def test_an_edit_replaces_just_the_elements_that_it_names(self):
        for edit, total in ("C COST(COAST)=3", 26), ("A COST.K(SOUTH)=7", 47), ("A COST.K(REGION)=1\nRUN b\nEDIT b\nC COST(WEST)=5", 7):
            text = TRADE + f"A ALL.K=SUM(COST.K)\nPRINT ALL\nRUN a\nEDIT a\n{edit}\nRUN last\n"
            self.assertEqual(float(rows(self.imitak("run", self.write("m.imt", text), "--format", "csv").stdout)[-1]["ALL"]), total)
        text = TRADE + "RUN a\nEDIT a\nA PRICE.K(COAST)=TIME\nRUN b\n"
        self.assertIn("PRICE(SOUTH) has no equation", self.imitak("check", self.write("m.imt", text), status=1).stderr)

    def test_a_level_that_is_partly_integrated_is_not_made_canonical(self):
        text = "RANGE R=A,B\nMETHOD RK4\nL X.K(A)=X.J(A)-DT*X.J(A)\nL X.K(B)=X.J(A)\nN X=1, LENGTH=1\n"
        done = self.imitak("convert", self.write("m.imt", text), "--canonical")
        self.assertEqual(done.stdout, text)
        self.assertIn("METHOD integrates a part of it", done.stderr)

    def test_changes_select_labels(self):
        for change, prices in (("PRICE(WEST)=7", [1, 2, 7]), ("price(coast)=7/8", [8, 2, 7]), ("PRICE=5", [5, 5, 5]),
                               ("PRICE(2)=9", [1, 9, 3])):
            self.assertEqual(list(self.first_row(TRADE, "--set", change).values())[1:], [10 * price for price in prices], change)

    def test_some_labels_of_a_rate_that_is_a_number_are_changed(self):
        for changes, values in ((["F(SOUTH)=9"], [3, 9, 3]), (["F(COAST)=1", "F(WEST)=2"], [1, 3, 2]),
                                (["F(WEST)=2", "F(REGION)=4"], [4, 4, 4]), (["F(WEST)=2", "F(WEST)=5"], [3, 3, 5]),
                                (["F=7/8/9"], [7, 8, 9])):
            row = self.first_row(REGIONS + "R F.KL(REGION)=3\nPRINT F\n", *(word for change in changes for word in ("--set", change)))
            self.assertEqual(list(row.values())[1:], values, changes)
        for text in "R F.KL(COAST)=3", "R F.KL(REGION) EXCEPT SOUTH=3":
            self.assertIn("SOUTH", self.imitak("run", self.write("m.imt", REGIONS + text + "\n"), "--set", "F(SOUTH)=9", status=1).stderr)

    def test_a_study_refuses_a_value_that_a_range_overwrites(self):
        model = self.write("m.imt", TRADE)
        for first, later in ("PRICE(WEST)", "PRICE(COAST)"), ("PRICE(COAST)", "PRICE(REGION)"), ("PRICE(COAST)", "PRICE"):
            said = self.imitak("study", model, "--vary", first + "=7/8", "--vary", later + "=5", status=1).stderr
            self.assertIn(f"{first} would have no effect, since {later} is given its value later", said)
            self.imitak("study", model, "--vary", later + "=5", "--vary", first + "=7/8")

    def test_a_study_varies_a_label(self):
        done = self.imitak("study", self.write("m.imt", TRADE), "--vary", "PRICE(WEST)=4/5", "--print", "COST(WEST)", "--final", "--each",
                           "--format", "csv")
        self.assertEqual([(row["PRICE(WEST)"], row["COST(WEST)"]) for row in rows(done.stdout)], [("4", "40"), ("5", "50")])

    def test_an_expression_has_its_labels_in_its_title(self):
        self.assertEqual(self.first_row(TRADE, "--print", "COST(COAST)/SIZE(COAST)"),
                         {"TIME": 0, "COST(WEST)/SIZE(COAST)": 15, "COST(NORTH)/SIZE(COAST)": 5})

    def test_resources_and_memory_take_ranges(self):
        text = (REGIONS.replace("C LENGTH=0\n", "") + "RESOURCE CRANE(COAST)=PRICE(COAST)\nMEMORY DONE(REGION)=PRICE(REGION)-REGION\n"
                "PROCESS SHIP COUNT=6\n"
                "ACTIVITY LOAD USE=CRANE(NORTH) DELAY=2\nSET DONE(WEST)=DONE(WEST)+1\nEND\nC LENGTH=5\nPRINT DONE,BUSY(CRANE(COAST))\n")
        last = rows(self.imitak("run", self.write("m.imt", text), "--set", "CRANE(COAST)=7/2", "--format", "csv").stdout)[-1]
        self.assertEqual(last, {"TIME": "5", "DONE(NORTH)": "0", "DONE(SOUTH)": "0", "DONE(WEST)": "4", "BUSY(CRANE(WEST))": "0",
                                "BUSY(CRANE(NORTH))": "2"})
        self.assertIn("5 wait in CRANE(NORTH)", self.imitak("repl", "m.imt", stdin=":step\n:queue CRANE(north)\n").stdout)

    def test_the_names_of_an_index_are_for_people_alone(self):
        model = self.write("m.imt", "FOR I=1,2=YOUNG,OLD\nA X.K(I)=I\nDIM Y(2)\nA Y.K=X.K\nC LENGTH=0\nPRINT X,Y(OLD)\nPLOT X\n")
        self.assertEqual(self.imitak("run", model).stdout.split()[:4], ["TIME", "X(YOUNG)", "X(OLD)", "Y(OLD)"])
        self.assertEqual(json.loads(self.imitak("run", model, "--format", "json", "-o", "m.svg").stdout)["runs"][0]["columns"],
                         ["TIME", "X(1)", "X(2)", "Y(2)"])
        self.assertIn("X(YOUNG)", self.read("m.svg"))


class Mistakes(Case):
    def test_each_has_one_message_at_its_line(self):
        for line, said in (("A X.K(GOODS)=PRICE(GOODS)", "PRICE takes a label of REGION here, and GOODS has none of those"),
                           ("A X.K=PRICE(FOOD)", "PRICE takes a label of REGION here, and FOOD is one of GOODS"),
                           ("A X.K=PRICE(REGION)", "the range REGION has no value here"),
                           ("A X.K=PRICE(REGION!)", "! stands after a range, inside a vector function"),
                           ("A X.K(REGION)=Y(REGION)\nC Y(COAST)=1", "Y has only the labels of COAST here, which lacks SOUTH"),
                           ("A X.K=SUM(Y(REGION!))\nC Y(WEST)=1, Y(NORTH)=2", "this reads Y(SOUTH), which is not defined"),
                           ("A X.K(COAST)=1\nDIM X(REGION)", "X(SOUTH) has no equation"),
                           ("A X.K=PRICE\nDIM X(BACK)\nRANGE BACK=WEST,SOUTH,NORTH", "(REGION)"),
                           ("A X.K=Y(PICK)\nC Y(COAST)=1/2, PICK=WEST", "so it takes none that is computed"),
                           ("A X.K(COAST)=Y(MIN(COAST,WEST))\nC Y(COAST)=1/2", "so it takes none that is computed"),
                           ("A X.K=SUMV(Y,NORTH,NORTH)\nC Y(COAST)=1/2", "so it takes none that is computed"),
                           ("A X.K=DOT(Y,Z)\nC Y(COAST)=1/2, Z(GOODS)=1/2", "DOT cannot take the shapes (COAST) and (GOODS)"),
                           ("A X.K=LOOKUP(Y,Z,1)\nC Y(COAST)=1/2, Z(GOODS)=1/2", "LOOKUP cannot take the shapes"),
                           ("A X.K=DISCRETE(Y,Z)\nC Y(COAST)=1/2, Z(GOODS)=1/2", "DISCRETE cannot take the shapes"),
                           ("A X.K(GOODS)=MATMUL(Y,Z)\nC Y(GOODS,COAST)=1, Z(GOODS)=1/2", "MATMUL cannot take the shapes"),
                           ("A X.K=SUM(F*Y*Z)\nFOR I=1,2=A,B\nC F(I)=1, Y(COAST)=1, Z(GOODS)=1", "where the shape (COAST) is needed"),
                           ("A X.K=SUM(PRICE(COAST!)*PRICE)", "where the shape (COAST) is needed"),
                           ("A X.K(HOME)=1\nRANGE HOME=WEST,WEST -> GOODS", "the range HOME lists a label twice"),
                           ("RANGE R=NORTH,SUOTH", "R has labels of REGION, and SUOTH is not one of those"),
                           ("RANGE R=A,B,A", "twice"),
                           ("RANGE R=A,R", "the range R lists itself"),
                           ("RANGE R=A3:B5", "these labels do not make a sequence"),
                           ("RANGE R=A1:A2000000", "at most 1000000 labels"),
                           ("RANGE R=1,2", "a label cannot begin with a digit"),
                           ("RANGE R=COAST EXCEPT REGION", "the range R has no labels left"),
                           ("RANGE R=A,B -> REGION", "the number of labels in R is 2, but the number in REGION is 3"),
                           ("A X.K(REGION) EXCEPT FOOD=1", "FOOD is not a label or a subrange of REGION")):
            with self.subTest(line):
                stderr = self.imitak("check", self.write("m.imt", REGIONS + line + "\n"), status=1).stderr
                errors = [text for text in stderr.splitlines() if ": error: " in text]
                self.assertEqual(len(errors), 1, stderr)
                self.assertRegex(errors[0], r"^m\.imt:6:")
                self.assertIn(said, errors[0])

    def test_what_does_nothing_is_reported(self):
        for line, said in (("A X.K(REGION)=CUMSUM(PRICE(REGION))", "CUMSUM is given a single number"),
                           ("A X.K(COAST) EXCEPT REGION=1\nA X.K(REGION)=PRICE(REGION)", "the exceptions leave nothing to define")):
            self.assertIn(said, self.imitak("check", self.write("m.imt", REGIONS + line + "\n")).stderr)
        for text in "C X(REGION) EXCEPT SOUTH=1", "L X.K(REGION) EXCEPT SOUTH=1\nN X(COAST)=1":
            for change in "X(SOUTH)=5", "X(2)=5":
                done = self.imitak("run", self.write("m.imt", REGIONS + text + "\n"), "--set", change, status=1)
                self.assertIn("the model has no X(SOUTH) to change", done.stderr)

    def test_too_many_parts_are_refused(self):
        scattered = ",".join(f"C{i}" for i in range(1, 1200, 2))
        text = f"RANGE CELL=C1:C1200\nRANGE A={scattered}\nRANGE B=A\nC X(CELL)=1\nA Y.K(A,B)=X(A)+X(B)\n"
        self.assertIn("into over 250000 parts", self.imitak("check", self.write("m.imt", text), status=1).stderr)

    def test_a_fault_names_the_label(self):
        done = self.imitak("run", self.write("m.imt", REGIONS + "A X.K(REGION)=1/(PRICE(REGION)-2)\n"), status=1)
        self.assertIn("X(SOUTH)", done.stderr)


class InTheRepl(Case):
    def said(self, text, lines, *arguments, status=0):
        done = self.imitak("repl", self.write("m.imt", text), *arguments, stdin=lines, status=status)
        return " ".join((done.stdout + done.stderr).split())

    def test_why_follows_ranges_and_mappings(self):
        text = TRADE + "RANGE BEST=FUEL,FOOD -> COAST\nC FEE(GOODS)=5/7\nA X.K(COAST)=COST.K(COAST)*FEE(BEST)/SUM(PRICE(COAST!))\n"
        self.assertIn("X(WEST) = 30*7/4 = 52.5", self.said(text, ":why X(WEST)\n"))
        self.assertIn("PRICE(COAST)=6 PRICE(WEST) = 6", self.said(text, ":why PRICE(WEST)\n", "--set", "PRICE(COAST)=6"))

    def test_set_and_show_take_subranges(self):
        self.assertEqual(self.said(TRADE, ":set PRICE(COAST)=7/8\n:show PRICE(COAST),PRICE(SOUTH)\n"),
                         "PRICE(WEST) 7 PRICE(NORTH) 8 PRICE(SOUTH) 2")

    def test_a_hole_is_not_shown(self):
        text = REGIONS + "A X.K(REGION) EXCEPT SOUTH=PRICE(REGION)\n"
        self.assertEqual(self.said(text, ":show X\n"), "X(NORTH) 1 X(WEST) 3")
        self.assertIn("X(SOUTH) is not defined", self.said(text, ":why X(SOUTH)\n", status=1))
        self.assertIn("this reads X(SOUTH), which is not defined", self.said(text, "SUM(X)\n", status=1))

    def test_a_change_follows_its_label_when_the_range_is_edited(self):
        text = "RANGE R=P,Q,`Z, far`\nL X.K(R)=X.J(R)\nN X(R)=1\nC LENGTH=5\n"
        for labels, total in ("NEW,P,Q,`Z, far`", 99 * 4 + 6), ("`Z, far`,Q,P", 99 + 5), ("P,Q,OTHER", 6):
            said = self.said(text, f":step\n:set X(`Z, far`)=99\nRANGE R={labels}\nSUM(X(R!)*R!)\n")
            self.assertEqual(said.split()[-1], str(total), labels)

    def test_a_range_is_replaced_by_typing_it(self):
        self.assertEqual(self.said(TRADE, "RANGE COAST=SOUTH,WEST\nSUM(COST(COAST!))\n"), "50")


class QuotedNames(RangeCase):
    ODD = 'GDP, $/year (<b>"real"</b>) #1'
    MODEL = f"A `{ODD}`.K=`tax rate`*2+`a``b`\nC TAX_RATE=3, `a``b`=1, LENGTH=1\nPLOT `{ODD}`\n"

    def test_a_name_holds_anything(self):
        self.assertEqual(self.first_row(self.MODEL, "--set", "Tax Rate=4"), {"TIME": 0, self.ODD: 9})
        cards = self.imitak("convert", "m.imt", "--to", "dynamo").stdout
        self.assertEqual(self.first_row(cards, name="m.dyn"), {"TIME": 0, self.ODD: 7})

    def test_it_stays_text_in_pictures(self):
        self.imitak("run", self.write("m.imt", self.MODEL + "UNITS TAX_RATE=`<b>`\n"), "-o", "m.html", "-o", "m.svg")
        for name in "m.html", "m.svg":
            self.assertNotIn("<b>", self.read(name).replace("<b></b>", ""))
            self.assertIn("(&lt;b&gt;", self.read(name))

    def test_a_name_is_told_from_an_element(self):
        self.assertEqual(self.first_row("DIM X(1)\nA X.K=1\nA `X(1)`.K=2\nC LENGTH=0\n"), {"TIME": 0, "X(1)": 1, "`X(1)`": 2})

    def test_an_operator_of_the_other_spelling_is_quoted(self):
        text = self.imitak("convert", self.write("m.dyn", "A OR.K=1\nC LENGTH=0\n"), "--to", "imt").stdout
        self.assertEqual(self.first_row(text), {"TIME": 0, "OR": 1})

    def test_no_new_word_is_reserved(self):
        text = "RANGE=2\nMETHOD=3\nUNITS.K=RANGE*METHOD\nC RK4=1, EXCEPT=4, LENGTH=0\nASSERT.K=UNITS.K+RK4+EXCEPT\nUNITS,ASSERT\n"
        self.assertEqual(self.first_row(text), {"TIME": 0, "UNITS": 6, "ASSERT": 11})
