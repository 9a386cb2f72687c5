"""imitak diagram. Graphviz itself reads the DOT text back."""
import json
import re
import subprocess
import xml.etree.ElementTree as ElementTree

from support import Case, examples, needs

TANKS = """L UPPER.K=UPPER.J+DT*(FILL.JK-POUR.JK)
L LOWER.K=LOWER.J+DT*POUR.JK
R FILL.KL=GAP.K/TAU
R POUR.KL=SMOOTH(UPPER.K,2)
A GAP.K=10-LOWER.K
N UPPER=0, LOWER=0, TAU=4, LENGTH=1
"""
LINE = """SOURCE INTERVAL=2
AGGREGATE SAW SERVERS=CREW.K
  SERVE DELAY=1 OUTPUT=1+BERNOULLI(0.5)
END
AGGREGATE DRILL
  SERVE DELAY=1
END
LINK ENV->SAW, SAW(1)->DRILL(3), SAW(2)->ENV(2), DRILL->ENV(1)
A CREW.K=1+QLEN(DRILL)
C LENGTH=1
"""


@needs("dot")
class Diagram(Case):
    def arrows(self, model, *arguments):
        """The solid arrows and the others, each as "from>to". A contact is added to its name, and a cloud is "~"."""
        dot = self.imitak("diagram", self.write("m.imt", model), *arguments).stdout
        graph = json.loads(subprocess.run(["dot", "-Tjson0"], input=dot, capture_output=True, text=True, check=True).stdout)
        names = [(re.search(r"<b>(.*?)</b>", node["label"]) or re.search(r"(☁|^[^< ]+|$)", node["label"]))[1].replace("☁", "~")
                 for node in graph["objects"]]
        solid, broken = set(), set()
        for edge in graph["edges"]:
            ends = [names[edge[end]] + re.sub(r"\D", "", edge.get(end + "port", "")) for end in ("tail", "head")]
            (broken if "style" in edge else solid).add(">".join(ends))
        return solid, broken

    def test_flows_clouds_and_information(self):
        self.assertEqual(self.arrows(TANKS), ({"~>FILL", "FILL>UPPER", "UPPER>POUR", "POUR>LOWER"},
                                              {"GAP>FILL", "TAU>FILL", "UPPER>POUR", "LOWER>GAP"}))

    def test_queues_and_servers(self):
        model = ("A LINE.K=FIFO(1,0,BUSY(CLERK),9)\nA CLERK.K=WAIT(2*LINE.K)\nA PILE.K=LIFO(QLEN(LINE),CLERK.K,TIME>2,9)\n"
                 "C LENGTH=1\n")
        self.assertEqual(self.arrows(model), ({"LINE>CLERK"}, {"CLERK>LINE", "LINE>PILE", "CLERK>PILE", "TIME>PILE"}))
        dot = self.imitak("diagram", "m.imt").stdout
        for pattern in r"<table.*LINE.*queue \(FIFO\)", r"shape=circle.*CLERK.*server \(WAIT\)", r"<table.*PILE.*queue \(LIFO\)":
            self.assertRegex(dot, pattern)

    def test_the_time_is_named_in_the_language(self):
        dot = self.imitak("diagram", self.write("m.imt", "Д Х.Н=ВРЕМЯ\nИ ДЛИНА=1\n"), env={"LANGUAGE": "ru"}).stdout
        self.assertIn("<ВРЕМЯ>", dot)

    def test_links_name_their_types(self):
        model = """TYPE A, B, C
SOURCE A INTERVAL=2
SOURCE B INTERVAL=2
AGGREGATE SORT
  SERVE A DELAY=1 OUTPUT=1
  SERVE B DELAY=1 OUTPUT=IF(UNIFORM(0,1)<0.5,1,2)
END
AGGREGATE PAINT
  SERVE DELAY=1
  SET TYPE=C
END
LINK ENV->SORT, SORT(1)->ENV(1), SORT(2)->PAINT, PAINT->ENV(2)
C LENGTH=1
"""
        dot = self.imitak("diagram", self.write("m.imt", model)).stdout
        self.assertEqual(re.findall(r":o(\d):e -> .*label=<(.*)>", dot),
                         [("1", "A<br/>B"), ("1", "A<br/>B?"), ("2", "B?"), ("1", "C?")])

    def routes(self, first, links, second=""):
        """The labels of the links of a scheme in which A and B come to M, and P and Q pass on what they get."""
        model = (f"TYPE A, B, C\nSOURCE A INTERVAL=1\nSOURCE B INTERVAL=1\nAGGREGATE M CAPACITY=2\n{first}\nEND\n"
                 f"AGGREGATE P\nSERVE DELAY=1 {second}\nEND\nAGGREGATE Q\nSERVE DELAY=1\nEND\nLINK ENV->M, {links}\nC LENGTH=1\n")
        dot = self.imitak("diagram", self.write("m.imt", model)).stdout
        return [" ".join(re.findall(r"[ABC]\??|…", "".join(re.findall("label=<(.*)>", link))))
                for link in re.findall(r":o\d:e -> .*", dot)[1:]]

    def test_the_parts_of_an_assembly_take_its_else(self):
        self.assertEqual(self.routes("ASSEMBLE C FROM=(A,B) DELAY=3 OUTPUT=P ELSE=Q", "M->P->ENV, M->Q->ENV"),
                         ["C", "A? B?", "C", "A? B?"])

    def test_a_type_that_is_always_replaced_goes_no_further(self):
        for value, label in (("IF(BERNOULLI(0.5),A,C)", "A? C?"), ("IF(TYPE()==A,C,A)", "A C"),
                             ("IF(BERNOULLI(0.5),C,TYPE())", "A? B? C? …")):
            self.assertEqual(self.routes(f"SERVE DELAY=1\nSET TYPE={value}", "M->P->Q->ENV")[0], label)

    def test_a_choice_by_type_is_followed(self):
        for choice in "IF(TYPE()==B,1,2)", "IF(A<>TYPE(),ENV,Q)":
            self.assertEqual(self.routes("SERVE DELAY=1", "M->P->ENV, P->Q->ENV", "OUTPUT=" + choice), ["A B", "B", "A", "A"])

    def test_several_inspectors_of_one_object_share_an_arrow(self):
        one, three = (self.imitak("diagram", self.write("m.imt", LINE.replace("QLEN(DRILL)", calls))).stdout.count("->")
                      for calls in ("QLEN(DRILL)", "QLEN(DRILL)+BUSY(DRILL)+UTIL(DRILL)"))
        self.assertEqual(one, three)

    def test_a_material_delay_is_part_of_its_flow(self):
        model = "L S.K=S.J+DT*GOT.JK\nR GOT.KL=DELAY3(SENT.JK,LAG)\nR SENT.KL=1\nN S=0, LAG=6, LENGTH=1\n"
        self.assertEqual(self.arrows(model), ({"~>SENT", "SENT>DELAY3", "DELAY3>GOT", "GOT>S"}, {"LAG>DELAY3"}))

    def test_a_system_quantity_is_no_end_of_a_flow(self):
        for model in ("R PRTPER.KL=1\nR X.KL=DELAY1(PRTPER.JK,3)\n", "R X.KL=1\nR PRTPER.KL=DELAY1(X.JK,3)+1\n",
                      "R X.KL=1\nL PRTPER.K=PRTPER.J+DT*X.JK\nN PRTPER=1\n"):
            self.assertEqual(self.arrows(model + "C LENGTH=2\n"), ({"~>X", "X>~"}, set()), model)

    def test_a_smoothing_and_a_non_canonical_level_take_information(self):
        model = "L S.K=S.J+DT/2*(R.JK-S.J)\nL P.K=P.J/R.JK\nR R.KL=2\nN S=0, P=1, LENGTH=1\n"
        self.assertEqual(self.arrows(model), ({"~>R", "R>~"}, {"R>S", "R>P"}))

    def test_a_neighbourhood(self):
        self.assertEqual(self.arrows(TANKS, "--around", "gap"), ({"~>FILL"}, {"GAP>FILL", "LOWER>GAP"}))
        self.assertEqual(self.arrows(TANKS, "--around", "GAP", "--depth", "2"), self.arrows(TANKS))
        self.assertIn("UPPER", self.imitak("diagram", "m.imt", "--around", "UPER", status=1).stderr)

    def test_a_scheme_has_its_contacts_and_its_couplings(self):
        self.assertEqual(self.arrows(LINE), ({"ENV1>SAW1", "SAW1>DRILL3", "SAW2>ENV2", "DRILL1>ENV1"}, {"CREW>SAW", "DRILL>CREW"}))

    def test_a_process(self):
        model = ("RESOURCE HAND=1\nPROCESS PART INTERVAL=5\n ACTIVITY CUT USE=HAND DELAY=1\n"
                 " ACTIVITY TEST DELAY=1 NEXT=IF(BERNOULLI(0.1),CUT,0)\nEND\nC LENGTH=1\n")
        self.assertEqual(self.arrows(model), ({"PART>CUT", "CUT>TEST", "TEST>CUT", "TEST>"}, {"HAND>CUT"}))

    def test_text_stays_text(self):
        words = ['</b>"];', "\\N\\G", "&amp;", "<img/>"]
        model = self.write("m.imt", f"* {' '.join(words)}\nA X.K=1 # {' '.join(words)}\nC LENGTH=1\n")
        self.imitak("diagram", model, "-o", "out.svg")
        texts = ElementTree.parse(self.folder / "out.svg").iterfind(".//{*}text")
        self.assertEqual(" ".join(text.text for text in texts).split(), [*words, "X", *words])

    def test_every_example_can_be_drawn(self):
        for path in examples():
            with self.subTest(path.name):
                ElementTree.fromstring(self.imitak("diagram", path, "--format", "svg").stdout)


class WithoutLayout(Case):
    def test_without_graphviz_there_is_dot_and_a_page(self):
        model, bare = self.write("m.imt", TANKS), {"PATH": str(self.folder)}
        self.assertIn("graphviz", self.imitak("diagram", model, "-o", "out.svg", env=bare, status=1).stderr)
        self.assertFalse((self.folder / "out.svg").exists())
        self.assertTrue(self.imitak("diagram", model, env=bare).stdout.startswith("digraph"))
        self.assertEqual(self.imitak("run", model, "-o", "out.html", env=bare).stderr, "")

    def test_a_large_model_is_refused_with_a_way_out(self):
        model = self.write("m.imt", "A X0.K=1\nC LENGTH=1\n" + "".join(f"A X{i + 1}.K=X{i}.K\n" for i in range(700)))
        self.assertIn("--around", self.imitak("diagram", model, "--format", "svg", status=1).stderr)
        self.assertEqual(self.imitak("diagram", model, "--around", "X350", "--depth", "3").stdout.count("->"), 6)


class Brackets(Case):
    @needs("dot")
    def test_a_text_that_is_only_a_bracket(self):
        self.write("m.imt", "* ]\nL X.K=X.J+1    # ]\nN X=0, LENGTH=1\n")
        texts = [element.text for element in ElementTree.fromstring(self.imitak("diagram", "m.imt", "--format", "svg").stdout).iter()]
        self.assertIn("]", texts)
