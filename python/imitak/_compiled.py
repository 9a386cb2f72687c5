"""One compilation of a model, and the finding of its variables."""
from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from ctypes import byref
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, get_args

import numpy as np

from . import _library
from ._cache import Cache
from ._library import OK, Handles, Pointer, Reply, VariableStruct, call, decode, encode
from ._options import to_name
from .variable import Kind, Variable

if TYPE_CHECKING:
    from ._experiment import Question

_KEPT_EXPERIMENTS = 8
_PLAIN_NAME = re.compile(r"\w+")


def quoted(name: str) -> str:
    return "`" + name.replace("`", "``") + "`"


def element_name(name: str, subscripts: Iterable[object]) -> str:
    return f"{name}({','.join(quoted(each) if isinstance(each, str) else str(each) for each in subscripts)})"


def subscripts_of(variable: Variable) -> list[Sequence[object]]:
    """Returns all the subscripts of each dimension."""
    return [labels or range(1, extent + 1) for labels, extent in zip(variable.labels, variable.shape)]


class Place(NamedTuple):
    """This says where a run keeps a variable, or one element."""

    variable: Variable
    handle: int
    size: int
    is_parameter: bool  # A run can start from other values of it.

    def handles(self) -> Handles:
        return np.arange(self.handle, self.handle + self.size, dtype=np.uintp)


class Compiled:
    def __init__(self, pointer: Pointer) -> None:
        self.pointer = pointer
        self.experiments: Cache[Question, Pointer] = Cache(_KEPT_EXPERIMENTS)
        self._places: dict[str, Place] = {}

    def _labels(self, found: VariableStruct, dimension: int) -> tuple[str, ...] | None:
        return _library.texts(lambda model, place: _library.label(model, found.handle, dimension, place), self.pointer) or None

    def _describe(self, found: VariableStruct) -> Variable:
        return Variable(decode(found.name), get_args(Kind)[found.kind], tuple(found.extents[:found.rank]),
                        tuple(self._labels(found, dimension) for dimension in range(found.rank)),
                        decode(found.units) if found.units else None, decode(found.description) if found.description else None)

    @cached_property
    def variables(self) -> dict[str, Variable]:
        found, listed = VariableStruct(), list[Variable]()
        while _library.variable(self.pointer, len(listed), byref(found)):
            listed.append(self._describe(found))
        return {variable.name: variable for variable in listed}

    @cached_property
    def columns(self) -> tuple[tuple[str, ...], Handles]:
        """These are the titles and the handles of the table, with the time first."""
        found, titles, handles = VariableStruct(), ["TIME"], [self.place("TIME").handle]
        while _library.column(self.pointer, len(titles) - 1, byref(found)):
            titles.append(decode(found.name))
            handles.append(found.handle)
        return tuple(titles), np.array(handles, np.uintp)

    def _look_up(self, name: str) -> Reply:
        found = VariableStruct()
        reply = call(_library.find, self.pointer, encode(name), byref(found))
        if reply.status == OK:
            self._places[name] = Place(self._describe(found), found.handle, found.count, bool(found.is_parameter))
        return reply

    def find(self, name: str) -> Place | None:
        if to_name(name) not in self._places:
            self._look_up(name)
        return self._places.get(name)

    def place(self, name: str) -> Place:
        """Does what `find` does, but raises UnknownName."""
        if to_name(name) not in self._places:
            self._look_up(name).check()
        return self._places[name]

    def respell(self, text: str) -> str:
        """Puts a name in backquotes, since a foreign one may hold a comma or an operator. Any other text stays as it is."""
        place = None if _PLAIN_NAME.fullmatch(text) else self.find(text)
        if not place or place.variable.kind == "system" or _PLAIN_NAME.fullmatch(place.variable.name):
            return text
        name = quoted(place.variable.name)
        whole = self.place(name)
        if whole.variable.shape == place.variable.shape:
            return name
        positions = np.unravel_index(place.handle - whole.handle, whole.variable.shape)
        return element_name(name, (subscripts[int(at)] for subscripts, at in zip(subscripts_of(whole.variable), positions)))
