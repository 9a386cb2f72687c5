"""Random array models give the same bits as the same models written out element by element.

An expression is built as a pair: its text in an array's equation, and a function that gives its text for one element.
"""
import itertools
import random
import re

from support import Case, rows

MODELS = 120

FORMS = ["({}+{})", "({}-{})", "({}*{})", "({}/(2+ABS({})))", "MIN({},{})", "MAX({},{})", "(-{})", "SIN({})",
         "SQRT(ABS({}))", "({}<{})", "IF({}>0,{},{})", "CLIP({},{},{},0.5)", "ZIDZ({},ROUND({}))", "MOD({},3)",
         "TABHL(CURVE,{},-2,2,1)", "TABXT(CURVE,{},-2,2,1)", "STEP({},1)"]
FORMS_WITH_MEMORY = ["SMOOTH({},2)", "DELAY3({},3+ABS({}))", "LAG({},1,0.25)", "TRANSIT({},ABS({}))", "TMEAN({})",
                     "RAMP({},0.5)", "SAMPLE({},1,0)", "WAIT(ABS({}))", "FIFO({},0,{}>0,3)"]


def element(name, place):
    return "_".join([name, *map(str, place)])


class Generator:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.shape = self.random.choice([(2,), (5,), (9,), (37,), (2, 3), (4, 4), (3, 2, 2)])
        self.indices = "IJK"[:len(self.shape)]
        self.places = list(itertools.product(*(range(1, size + 1) for size in self.shape)))
        self.arrays, self.scalars = [], []
        self.names = []
        self.readable = []  # names, each with the time index that it may be read by

    def both(self, line):
        self.arrays.append(line)
        self.scalars.append(line)

    def reference(self, subscripts):
        """In an equation with no indices, `subscripts` is None. Otherwise it tells how far the first may be shifted."""
        name, when = self.random.choice(self.readable)
        kind = self.random.choice(["own", "own", "own", "fixed", "sum", "moved", "moved", "row"])
        if kind == "fixed":
            fixed = self.random.choice(self.places)
            return f"{name}{when}({','.join(map(str, fixed))})", lambda place: element(name, fixed) + when
        if kind == "sum":
            return f"SUM({name}{when})", lambda place: self.sum(name, when, self.places)
        if subscripts is None:
            return name + when, lambda place: element(name, place) + when
        if kind == "row":
            return (f"SUM({name}{when}({','.join([*self.indices[:-1], '*'])}))",
                    lambda place: self.sum(name, when, [other for other in self.places if other[:-1] == place[:-1]]))
        size = self.shape[0]
        moves = [(f"I{shift:+}", lambda i, shift=shift: i + shift) for shift in subscripts]
        moves += [(f"{size + 1}-I", lambda i: size + 1 - i), (f"1+MOD(I,{size})", lambda i: 1 + i % size)]
        first, move = self.random.choice(moves) if kind == "moved" else ("I", lambda i: i)
        return (f"{name}{when}({','.join([first, *self.indices[1:]])})",
                lambda place: element(name, (move(place[0]), *place[1:])) + when)

    @staticmethod
    def sum(name, when, places):
        return "(0+" + "+".join(element(name, place) + when for place in places) + ")"

    def expression(self, depth, subscripts, forms):
        if depth == 0:
            kind = self.random.random()
            if kind < 0.1 and subscripts is not None:
                return "I", lambda place: str(place[0])
            if kind < 0.25:
                text = self.random.choice(["0.3", "2", "GAIN", "TIME"])
                return text, lambda place: text
            return self.reference(subscripts)
        form = self.random.choice(forms)
        parts = [self.expression(self.random.randrange(depth), subscripts, forms) for _ in range(form.count("{}"))]
        return form.format(*(text for text, _ in parts)), lambda place: form.format(*(at(place) for _, at in parts))

    def equation(self, kind, name, low, high, indexed, recurrent=False):
        """Defines the elements whose first index is from low to high, which no other equation of the model has."""
        shifts = [shift for shift in (-1, 1) if low + shift >= 1 and high + shift <= self.shape[0]]
        text, at = self.expression(3, shifts if indexed else None, FORMS + FORMS_WITH_MEMORY)
        now = ".KL" if kind == "R" else ".K"
        own = f"({','.join(self.indices)})" if indexed else ""
        before = f"+{name}.K({','.join(['I-1', *self.indices[1:]])})/2" if recurrent else ""
        line = f"{kind} {name}{now}{own}=LIMIT({text},-9,9){before}"
        first = f"I{len(self.arrays)}"
        if indexed:
            self.arrays.append(f"FOR {first}={low},{high}")
        self.arrays.append(re.sub(r"\bI\b", first, line))
        for place in self.places:
            if low <= place[0] <= high:
                before = f"+{element(name, (place[0] - 1, *place[1:]))}.K/2" if recurrent else ""
                self.scalars.append(f"{kind} {element(name, place)}{now}=LIMIT({at(place)},-9,9){before}")

    def define(self, kind, name):
        size, style = self.shape[0], self.random.choice(["whole", "indexed", "split"])
        if style == "split":
            cut = self.random.randrange(1, size)
            self.equation(kind, name, 1, cut, True)
            self.equation(kind, name, cut + 1, size, True, kind == "A" and self.random.random() < 0.5)
        else:
            self.equation(kind, name, 1, size, style == "indexed")
        self.names.append(name)

    def data(self, name):
        numbers = [round(self.random.uniform(-3, 3), 2) for _ in self.places]
        self.arrays.append(f"N {name}=" + "/".join(map(str, numbers)))
        self.scalars += [f"N {element(name, place)}={number}" for place, number in zip(self.places, numbers)]

    def build(self):
        levels, others = ["LV1", "LV2"], [("A", "AUX1"), ("R", "FLOW"), ("A", "AUX2")]
        extents = ",".join(map(str, self.shape))
        self.arrays += [f"DIM {name}({extents})" for name in ["DATA", *levels, *(name for _, name in others)]]
        self.arrays += [f"FOR {index}=1,{size}" for index, size in zip(self.indices[1:], self.shape[1:])]
        self.both("N CURVE=1/-0.5/0.2/3/2, GAIN=0.7, DT=0.5, LENGTH=4")
        for name in ["DATA", *levels]:
            self.data(name)
        self.readable = [("DATA", ""), *((name, when) for name in levels for when in (".K", ".J"))]
        for kind, name in others:
            self.define(kind, name)
            self.readable += [(name, ".KL"), (name, ".JK")] if kind == "R" else [(name, ".K"), (name, ".J")]
        self.readable = [(name, when) for name, when in self.readable if when in ("", ".J", ".JK")]
        for name in levels:
            self.define("L", name)
        self.arrays.append("PRINT " + ",".join(self.names))
        self.scalars.append("PRINT " + ",".join(element(name, place) for name in self.names for place in self.places))
        return "\n".join(self.arrays) + "\n", "\n".join(self.scalars) + "\n"


class ArraysAsScalars(Case):
    def figures(self, name, model):
        """The texts of a CSV file read back to the same doubles, so equal texts are equal bits."""
        done = self.imitak("run", self.write(name, model), "--format", "csv")
        return [list(row.values()) for row in rows(done.stdout)]

    def test_same_bits(self):
        for seed in range(MODELS):
            arrays, scalars = Generator(seed).build()
            with self.subTest(seed=seed):
                wanted = self.figures("scalars.imt", scalars)
                self.assertEqual(len(wanted), 9)
                self.assertTrue(self.figures("arrays.imt", arrays) == wanted, arrays)
